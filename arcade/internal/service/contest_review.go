package service

import (
	"cmp"
	"context"
	"maps"
	"slices"
	"time"

	"example.com/arcade/arcade/internal/domain"
	"example.com/arcade/arcade/internal/game"
)

// mostReviewed is as many questions as a lesson has time for.
const mostReviewed = 20

// Review goes through the runs of a contest of questions, once it is over. It may wait.
func (c *Contest) Review() (domain.ContestReview, error) {
	if c.Game.Contest == nil {
		return domain.ContestReview{}, domain.Refusef("%s has no questions to review", c.Game.Title)
	}
	// A whole class asks at once, and one of them does the work.
	if err := take(c.visit.ctx, c.live.Reviewing); err != nil {
		return domain.ContestReview{}, err
	}
	defer func() { <-c.live.Reviewing }()
	if shared := c.live.Review; shared != nil && len(shared.Missed) == len(c.Standings().Entrants) {
		return *shared, nil
	}
	standings, err := c.Results()
	if err != nil {
		return domain.ContestReview{}, err
	}
	if !standings.Over(time.Now()) {
		return domain.ContestReview{}, domain.Refusal("no solution is shown until the contest ends")
	}
	review := domain.ContestReview{Missed: map[int]int{}}
	for _, entrant := range standings.Entrants {
		review.Missed[entrant.Number] = 0
	}
	var tally questionTally
	for some := range slices.Chunk(slices.Sorted(maps.Keys(review.Missed)), runsAtOnce) {
		if err := c.visit.inTurn(func(ctx context.Context) error { return c.count(ctx, &tally, review.Missed, some) }); err != nil {
			return domain.ContestReview{}, err
		}
	}
	review.Questions = tally.mostMissed()
	c.live.Review = &review
	return review, nil
}

// count replays the runs of some entrants, whose numbers are in order.
func (c *Contest) count(ctx context.Context, tally *questionTally, missed map[int]int, numbers []int) error {
	runs, err := c.visit.Service.players.ContestRecordings(ctx, c.Code, numbers[0], numbers[len(numbers)-1])
	for _, stored := range runs {
		if !slices.Contains(numbers, stored.Entrant.Number) {
			continue // the host has removed them
		}
		tape, err := game.NewTape(c.Game, stored)
		if err != nil {
			return err
		}
		missed[stored.Entrant.Number] = tally.add(c.Game.Contest.Questions(tape.End()))
	}
	return err
}

// questionTally has a count for each question that anybody came to, in order.
type questionTally []questionCount

type questionCount struct {
	domain.MissedQuestion
	solution func() string
}

func (t *questionTally) add(questions []game.Question) (missed int) {
	for i, question := range questions {
		if i == len(*t) {
			*t = append(*t, questionCount{domain.MissedQuestion{Number: i + 1, Text: question.Text}, question.Solution})
		}
		if (*t)[i].Tried++; question.Missed || question.Open {
			(*t)[i].Missed++
		}
		if question.Missed {
			missed++
		}
	}
	return missed
}

func (t questionTally) mostMissed() (missed []domain.MissedQuestion) {
	slices.SortStableFunc(t, func(a, b questionCount) int {
		return cmp.Or(cmp.Compare(b.Missed, a.Missed), cmp.Compare(a.Tried, b.Tried))
	})
	for _, count := range t[:min(len(t), mostReviewed)] {
		if count.Missed > 0 {
			count.Solution = count.solution()
			missed = append(missed, count.MissedQuestion)
		}
	}
	return missed
}
