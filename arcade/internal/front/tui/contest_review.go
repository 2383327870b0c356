package tui

import (
	"fmt"

	tea "charm.land/bubbletea/v2"

	"example.com/arcade/arcade/internal/domain"
	"example.com/arcade/arcade/internal/game"
	"example.com/arcade/arcade/internal/phrase"
	"example.com/arcade/arcade/internal/service"
	"example.com/arcade/arcade/internal/term"
)

// contestReview goes through the questions that most got wrong. A solution
// waits for a key, so that a class can try once more together.
type contestReview struct {
	baseScreen
	*session
	game     *game.Definition
	missed   []domain.MissedQuestion
	current  int
	revealed bool
}

func (s *session) openContestReview(contest *service.Contest) tea.Cmd {
	return s.await(func() (tea.Msg, error) {
		review, err := contest.Review()
		if err == nil && len(review.Questions) == 0 {
			err = domain.Refusef("nobody played a %s, so there is nothing to review", contest.Game.Contest.Noun)
		}
		return openMsg{screen: &contestReview{session: s, game: contest.Game, missed: review.Questions}}, err
	})
}

func (r *contestReview) Update(msg tea.Msg) tea.Cmd {
	key, _ := msg.(term.Key)
	step, goesOn := term.Sideways(key), key.Code == term.Enter || key.Rune == ' '
	switch {
	case term.IsBack(key), goesOn && r.revealed && r.current == len(r.missed)-1:
		return r.pop()
	case goesOn && !r.revealed:
		r.revealed = true
	case goesOn:
		r.current, r.revealed = r.current+1, false
	case step != 0:
		r.current, r.revealed = term.Cycle(r.current, step, len(r.missed)), false
	}
	return nil
}

func (r *contestReview) Draw(c *term.Canvas) {
	q, body := r.missed[r.current], term.Body(c)
	term.Header(c, title(r.game, "review"), fmt.Sprintf("%d of %d", r.current+1, len(r.missed)))
	body = body.Middle(body.Width, 2*term.HugeHeight+6)
	term.Say(term.Bold, fmt.Sprintf("%s %d", phrase.Capital(r.game.Contest.Noun), q.Number)).And(term.Dim, ": ").
		And(term.Bad, fmt.Sprintf("%d of %d did not get it", q.Missed, q.Tried)).Center(body, 0)
	drawMeter(body.Part(0, 1, body.Width, 1).Middle(min(body.Width-4, 40), 1), term.Bad, q.Missed, q.Tried)
	term.Huge(body, body.Width/2, 3, body.Width-2, inkOf(r.game), q.Text)
	if !r.revealed {
		body.Center(term.HugeHeight+6, term.Dim, "Enter shows the solution.")
		term.Keys(c, "Enter solution", "←→ other", "q back")
		return
	}
	term.Huge(body, body.Width/2, term.HugeHeight+4, body.Width-2, term.Good.Heavy(), q.Solution)
	if term.BigWidth(q.Solution) > 0 && !c.ASCII() {
		body.Center(2*term.HugeHeight+5, term.Good, q.Solution)
	}
	term.Keys(c, "Enter next", "←→ other", "q back")
}

func (r *contestReview) Help() term.Help { return contestHelp() }
