package tui

import (
	"fmt"
	"time"

	tea "charm.land/bubbletea/v2"

	"example.com/arcade/arcade/internal/domain"
	"example.com/arcade/arcade/internal/service"
	"example.com/arcade/arcade/internal/term"
)

const (
	contestInk = term.Purple
	// mostCode and mostNickname leave room for spaces and slips, which get their own refusals.
	mostCode, mostNickname = 24, 24
)

func (s *session) contestButton() button {
	return button{
		key: 'c', title: "Contest", blurb: "Join one by its code, or host one",
		open: func() tea.Cmd { return s.push(&contestMenu{session: s}) },
		report: func() (report buttonReport) {
			contests, _ := s.visit.Contests() // not worth an error in the lobby
			open := 0
			for _, contest := range contests {
				if !contest.Over(time.Now()) {
					open++
				}
			}
			if open > 0 {
				report.status = fmt.Sprint(open, " open")
			}
			return report
		},
	}
}

// contestMenu has the two ways into a contest, over the player's own contests.
type contestMenu struct {
	baseScreen
	*session
	contests []domain.ListedContest
	list     term.List
}

var contestWays = []struct{ title, blurb string }{
	{"Join a contest", "with the code that your host shows"},
	{"Host a contest", "for a class, an office or a party"},
}

func (m *contestMenu) Init() tea.Cmd {
	return m.load(func() (tea.Msg, error) { return m.visit.Contests() })
}

func (m *contestMenu) Update(msg tea.Msg) tea.Cmd {
	if contests, loaded := msg.([]domain.ListedContest); loaded {
		m.contests = contests
	}
	switch key, pressed := msg.(term.Key); {
	case !pressed:
	case term.IsBack(key):
		return m.pop()
	case m.list.Choose(key, len(contestWays)+len(m.contests)):
		return m.choose()
	}
	return nil
}

func (m *contestMenu) choose() tea.Cmd {
	switch m.list.Cursor {
	case 0:
		return m.ask("Contest code", "Your host shows it: eight letters and digits.", mostCode, func(code string) tea.Cmd {
			return m.open(service.Opening{Contest: code, Join: true}, true)
		})
	case 1:
		return m.push(newContestForm(m.session))
	}
	contest := m.contests[m.list.Cursor-len(contestWays)]
	return m.open(service.Opening{Contest: contest.Code, Join: !contest.Hosted && !contest.Over(m.now)}, false)
}

// openContest makes the projector's screen, or a player's. It may wait.
func (s *session) openContest(opening service.Opening) (screen, error) {
	contest, err := s.visit.OpenContest(opening.Contest)
	switch {
	case err != nil:
		return nil, err
	case !opening.Join:
		return &contestShow{session: s, contest: contest}, nil
	case opening.Nickname == "" && !contest.Entered && !contest.Standings().Over(time.Now()):
		return newNicknameForm(s, contest), nil
	}
	place, err := contest.Join(opening.Nickname)
	if err != nil {
		contest.Close()
		return nil, err
	}
	return &contestRoom{session: s, place: place}, nil
}

func (m *contestMenu) Draw(c *term.Canvas) {
	term.Header(c, "Contests", m.player.Name)
	const wayRows = 3
	rows := wayRows*len(contestWays) - 1
	if len(m.contests) > 0 {
		rows += 2 + min(len(m.contests), 12)
	}
	form := drawForm(c, "Contests", contestInk, rows)
	for i, way := range contestWays {
		style, _ := term.Row(form, 0, i*wayRows, form.Width, m.list.Cursor == i)
		form.Text(2, i*wayRows, style.Heavy(), term.Numbered(i, way.title))
		form.Text(2, i*wayRows+1, term.Dim, term.Clip(way.blurb, form.Width-2))
	}
	if len(m.contests) > 0 {
		m.drawContests(below(form, wayRows*len(contestWays)))
	}
	term.Keys(c, "↑↓ choose", "Enter go", "? help", "q back")
}

func (m *contestMenu) drawContests(c *term.Canvas) {
	c.Text(2, 0, contestInk.Heavy(), "Yours")
	cursor := m.list.Cursor - len(contestWays)
	scroll := term.List{Cursor: max(0, cursor)}
	from, to := scroll.Window(len(m.contests), c.Height-1)
	for i, contest := range m.contests[from:to] {
		style, lesser := term.Row(c, 0, 1+i, c.Width, from+i == cursor)
		news := service.ContestNews(contest.Contest, m.now)
		if contest.Over(m.now) {
			news = m.calendar().Format(contest.Ends, "Jan 2")
		}
		x := c.Text(2, 1+i, style, contest.Code) + 1
		c.Text(x, 1+i, lesser, term.Clip(m.arcade.ContestTitle(contest.Contest), c.Width-x-term.Width(news)-2))
		c.Right(c.Width-1, 1+i, style, news)
	}
}

func (m *contestMenu) Help() term.Help { return contestHelp() }

func contestHelp() term.Help {
	return term.Help{Title: "Contests", Text: []string{
		"One person picks a game and a length, and puts the contest's screen on a projector. Up to 500 join with its code and a nickname, and need no key.",
		"",
		"Everyone gets the same luck, and plays at their own pace. Late joiners get the time that is left. Whoever is cut off joins again, and has their place back.",
		"",
		"The host may leave and come back. Results are kept for 30 days, and are on no public board.",
	}}
}
