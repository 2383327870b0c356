package tui

import (
	tea "charm.land/bubbletea/v2"
	"rsc.io/qr"

	"example.com/arcade/arcade/internal/domain"
	"example.com/arcade/arcade/internal/feed"
	"example.com/arcade/arcade/internal/phrase"
	"example.com/arcade/arcade/internal/service"
	"example.com/arcade/arcade/internal/term"
)

// contestShow is a contest's screen for a projector, with its host's keys.
type contestShow struct {
	*session
	contest *service.Contest
	// ending is set while the host is asked whether to end it early.
	ending bool
	// qr is made when it is first drawn.
	qr *qr.Code
}

func (s *contestShow) Signals() []*feed.Signal { return []*feed.Signal{s.contest.Changed()} }
func (s *contestShow) Init() tea.Cmd           { return s.Update(refreshMsg{}) }
func (s *contestShow) Help() term.Help         { return contestRules(s.contest) }

func (s *contestShow) Update(msg tea.Msg) tea.Cmd {
	phase, until := s.contest.Standings().Phase(s.now)
	if phase == domain.Finished {
		s.contest.AllowIdling()
	}
	var cmd tea.Cmd
	if key, pressed := msg.(term.Key); pressed {
		if cmd = s.key(key, phase); s.top() != s {
			return cmd
		}
	}
	if s.ending = s.ending && phase <= domain.Underway; phase == domain.CountingDown || phase == domain.Underway {
		until = nextSecond(s.now, until)
	}
	return tea.Batch(cmd, s.timer.at(until))
}

func (s *contestShow) key(key term.Key, phase domain.ContestPhase) tea.Cmd {
	ending, runs := s.ending, s.contest.Hosted && phase <= domain.Underway
	switch s.ending = false; {
	case ending && key.Yes():
		return s.await(func() (tea.Msg, error) { return nil, s.contest.End() })
	case ending:
	case term.IsBack(key):
		s.contest.Close()
		return s.pop()
	case key.Code == term.Enter && runs && phase == domain.Gathering && len(s.contest.Standings().Entrants) == 0:
		s.say(term.Warn, "Nobody has joined yet.")
	case key.Code == term.Enter && runs && phase == domain.Gathering:
		return s.await(func() (tea.Msg, error) { return nil, s.contest.Start() })
	case key.Letter() == 'e' && runs:
		s.ending = true
	case key.Letter() == 'p':
		return s.push(&entrantList{session: s.session, contest: s.contest})
	case key.Letter() == 'r' && phase == domain.Finished:
		return s.openContestReview(s.contest)
	case key.Letter() == 'j' && phase <= domain.Underway:
		return s.open(service.Opening{Contest: s.contest.Code, Join: true}, false)
	case key.Letter() == 'c' && phase == domain.Finished:
		s.copy(s.csvCommand())
	case key.Letter() == 'c':
		s.copy(s.arcade.JoinCommand(s.contest.Code, "", true))
	}
	return nil
}

func (s *contestShow) csvCommand() string {
	return s.arcade.Command("contest results "+s.contest.Code+" --csv", false)
}

func (s *contestShow) Draw(c *term.Canvas) {
	standings, body := s.contest.Standings(), term.Body(c)
	title := s.arcade.ContestTitle(standings.Contest) + " · " + phrase.Length(standings.Length)
	term.Header(c, title, phrase.Count(len(standings.Entrants), "player", "players"))
	hints := []string{"p players", "j join", "q back"}
	phase, until := standings.Phase(s.now)
	switch phase {
	case domain.Gathering:
		s.drawInvitation(body)
	case domain.CountingDown:
		drawCountdown(body, s.contest.Game, until.Sub(s.now))
	case domain.Underway:
		s.drawLive(body)
	case domain.Settling:
		drawTimeUp(body)
	default:
		csv := term.Paragraph(term.Dim, "For a spreadsheet: "+s.csvCommand(), body.Width)
		if !s.contest.Hosted {
			csv = nil
		}
		drawFinal(body.Part(0, 0, body.Width, body.Height-len(csv)), standings, 0)
		term.CenterLines(body, body.Height-len(csv), csv)
		hints = append(endHints(s.contest), "c copy", "q back")
	}
	switch {
	case s.ending:
		hints = drawYesNo(c, "End the contest now?", "The scores so far count.", "y end it", "n go on")
	case s.contest.Hosted && phase == domain.Gathering:
		hints = append([]string{"Enter start", "c copy"}, hints...)
	case s.contest.Hosted && phase <= domain.Underway:
		hints = append([]string{"e end"}, hints...)
	}
	term.Keys(c, hints...)
}

func endHints(contest *service.Contest) []string {
	if contest.Game.Contest != nil {
		return []string{"r review", "p players"}
	}
	return []string{"p players"}
}

// drawLive has the clock over the leaders, in type that can be read from the back of a room.
func (s *contestShow) drawLive(c *term.Canvas) {
	standings := s.contest.Standings()
	late := term.Paragraph(term.Dim, "Late? "+s.arcade.JoinCommand(standings.Code, "", true), c.Width)
	if link := s.arcade.JoinLink(standings.Code); link != "" && len(late) == 1 && late[0].Width()+len(" or ")+term.Width(link) <= c.Width {
		late[0] = late[0].And(term.Dim, " or "+link)
	}
	term.CenterLines(c, c.Height-len(late), late)
	drawContestClock(c.Part(0, 0, c.Width, term.BigHeight), standings.Contest, s.now)
	drawLeaders(c.Part(1, term.BigHeight, c.Width-2, c.Height-term.BigHeight-len(late)), standings.Entrants)
}
