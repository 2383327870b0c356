package tui

import (
	"fmt"
	"slices"
	"strconv"

	tea "charm.land/bubbletea/v2"

	"example.com/arcade/arcade/internal/domain"
	"example.com/arcade/arcade/internal/phrase"
	"example.com/arcade/arcade/internal/service"
	"example.com/arcade/arcade/internal/term"
)

// attempts is the table of a run's challengers.
type attempts struct {
	baseScreen
	*session
	table service.Attempts
	list  term.List
	seen  bool
}

func (s *session) openAttempts(id string) tea.Cmd {
	return s.await(func() (tea.Msg, error) {
		table, err := s.visit.Attempts(id)
		return openMsg{screen: &attempts{session: s, table: table}}, err
	})
}

// Init reads the table again on coming back, since the player may have had a try.
func (a *attempts) Init() tea.Cmd {
	if !a.seen {
		a.seen = true
		return nil
	}
	id := a.table.Run.ID
	return a.load(func() (tea.Msg, error) { return a.visit.Attempts(id) })
}

func (a *attempts) Update(msg tea.Msg) tea.Cmd {
	if table, read := msg.(service.Attempts); read {
		a.table, a.list.Cursor = table, max(0, min(a.list.Cursor, len(table.Challengers)-1))
	}
	switch key, pressed := msg.(term.Key); {
	case !pressed, a.list.Key(key, len(a.table.Challengers)):
	case term.IsBack(key):
		return a.pop()
	case key.Letter() == 'c':
		return a.play(service.Request{Challenge: a.table.Run.ID})
	case len(a.table.Challengers) == 0:
	case key.Code == term.Enter:
		return a.openReplay(a.table.Challengers[a.list.Cursor].ID)
	case key.Letter() == 'p':
		return a.openPlayer(a.table.Challengers[a.list.Cursor].Name)
	}
	return nil
}

func (a *attempts) Draw(c *term.Canvas) {
	run := a.table.Run
	term.Header(c, "Attempts", phrase.Capital(run.Game)+" "+run.Mode)
	list := term.Body(c)
	if def, err := a.arcade.Game(run.Game); err == nil && !term.Narrow(c) {
		var card *term.Canvas
		list, card = splitForCard(list)
		drawScoreCard(card, def, run.Mode, run.Score, []term.Line{
			term.Say(term.Bold, term.Clip(run.Name, card.Width-4)), term.Say(term.Dim, "in "+phrase.Minutes(run.Elapsed)),
		})
	}
	a.drawAttempts(list, a.table, &a.list, true)
	if len(a.table.Challengers) == 0 {
		term.Keys(c, "c challenge", "? help", "q back")
		return
	}
	term.Keys(c, "↑↓ choose", "Enter replay", "p player", "c challenge", "? help", "q back")
}

// drawAttempts fills a canvas with a panel, whose list has its cursor in sight.
func (s *session) drawAttempts(c *term.Canvas, table service.Attempts, list *term.List, hasCursor bool) {
	const tries = 7
	score := strconv.Itoa(table.Run.Score)
	term.Panel(c, 0, 0, c.Width, c.Height, "To beat: "+score+" by "+term.Clip(table.Run.Name, c.Width-len(score)-19))
	if len(table.Challengers) == 0 {
		var advice []string
		if line, challenge := s.arcade.ShareCommand(table.Run); challenge {
			advice = []string{line, s.arcade.RunLink(table.Run)}
			advice = slices.DeleteFunc(advice, func(way string) bool { return way == "" })
		}
		drawEmptyShelf(c.Middle(c.Width-4, c.Height-2), joystick, "Nobody has challenged it yet.", advice...)
		return
	}
	rows, scoreEnd := c.Height-3, c.Width-2-tries
	c.Text(7, 1, term.Dim, "PLAYER")
	c.Right(scoreEnd, 1, term.Dim, "SCORE")
	c.Right(c.Width-2, 1, term.Dim, "TRIES")
	from, to := list.Window(len(table.Challengers), rows)
	for i := from; i < to; i++ {
		one, y, selected := table.Challengers[i], 2+i-from, hasCursor && i == list.Cursor
		main, lesser := term.Row(c, 1, y, c.Width-2, selected)
		name, score, scoreStyle := main, strconv.Itoa(one.Score), main.Heavy()
		if one.Player == s.player.ID && !selected {
			name = term.Good
		}
		if one.Score > table.Run.Score {
			if score = "★ " + score; !selected {
				scoreStyle = term.Gold
			}
		}
		c.Right(6, y, lesser, strconv.Itoa(one.Rank))
		c.Text(7, y, name, term.Clip(service.ChallengerName(one.Run), scoreEnd-term.Width(score)-8))
		c.Right(scoreEnd, y, scoreStyle, score)
		c.Right(c.Width-2, y, lesser, strconv.Itoa(one.Tries))
	}
	term.Arrows(c, c.Width-1, 2, rows, from > 0, to < len(table.Challengers))
}

func (a *attempts) Help() term.Help {
	return term.Help{Title: "Attempts", Text: []string{
		"Everyone who has raced this run's ghost, with their best attempt: the higher score first, and then the shorter time. A ★ marks those who beat it.",
		"",
		"Enter replays an attempt, p opens its player's page, and c has a try yourself.",
	}}
}

// readAttempts is for the result of a challenge. The table is a courtesy, and worth no error.
func (r *result) readAttempts() tea.Cmd {
	attempt := r.Run
	if attempt.ID == "" || attempt.Challenged == "" || r.attemptsAsked {
		return nil
	}
	r.attemptsAsked = true
	return r.load(func() (tea.Msg, error) {
		r.visit.ReportChallenge(attempt)
		if table, err := r.visit.Attempts(attempt.Challenged); err == nil {
			return table, nil
		}
		return nil, nil
	})
}

// ownAttempt is the player's row in the table; -1 if there is none.
func (r *result) ownAttempt() int {
	return slices.IndexFunc(r.attempts.Challengers, func(c domain.Challenger) bool { return c.Player == r.player.ID })
}

func (r *result) drawAttemptsPanel(c *term.Canvas) {
	r.drawAttempts(c, r.attempts, &term.List{Cursor: r.ownAttempt()}, false)
}

func (r *result) challengerRank() string {
	return fmt.Sprintf("You are #%d of its challengers.", r.attempts.Challengers[r.ownAttempt()].Rank)
}
