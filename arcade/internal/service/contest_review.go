package service

import (
	"cmp"
	"context"
	"slices"
	"time"

	"example.com/arcade/arcade/internal/domain"
	"example.com/arcade/arcade/internal/game"
)

// mostReviewed is as many questions as a lesson has time for.
const mostReviewed = 20

// Review lists the questions that the most entrants got wrong, once the contest is over. It may wait.
func (c *Contest) Review() ([]domain.MissedQuestion, error) {
	if c.Game.Contest == nil {
		return nil, domain.Refusef("%s has no questions to review", c.Game.Title)
	}
	if shared := c.live.Review.Load(); shared != nil {
		return *shared, nil
	}
	standings, err := c.Results()
	if err != nil {
		return nil, err
	}
	if !standings.Over(time.Now()) {
		return nil, domain.Refusal("no solution is shown until the contest ends")
	}
	var numbers []int
	for _, entrant := range standings.Entrants {
		numbers = append(numbers, entrant.Number)
	}
	slices.Sort(numbers)
	var tally questionTally
	for some := range slices.Chunk(numbers, runsAtOnce) {
		if shared := c.live.Review.Load(); shared != nil {
			return *shared, nil
		}
		err := c.visit.inTurn(func(ctx context.Context) error { return c.count(ctx, &tally, some) })
		if err != nil {
			return nil, err
		}
	}
	missed := tally.mostMissed()
	c.live.Review.Store(&missed)
	return missed, nil
}

// count replays the runs of some entrants, whose numbers are in order.
func (c *Contest) count(ctx context.Context, tally *questionTally, numbers []int) error {
	runs, err := c.visit.Service.players.ContestRecordings(ctx, c.Code, numbers[0], numbers[len(numbers)-1])
	for _, stored := range runs {
		if !slices.Contains(numbers, stored.Entrant.Number) {
			continue // the host has removed them
		}
		tape, err := game.NewTape(c.Game, stored)
		if err != nil {
			return err
		}
		tally.add(c.Game.Contest.Questions(tape.End()))
	}
	return err
}

// questionTally has a count for each question that anybody came to, in order.
type questionTally []questionCount

type questionCount struct {
	domain.MissedQuestion
	solution func() string
}

func (t *questionTally) add(questions []game.Question) {
	for i, question := range questions {
		if i == len(*t) {
			*t = append(*t, questionCount{domain.MissedQuestion{Number: i + 1, Text: question.Text}, question.Solution})
		}
		if (*t)[i].Tried++; question.Missed {
			(*t)[i].Missed++
		}
	}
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
