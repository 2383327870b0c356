package tui

import (
	"cmp"
	"fmt"
	"slices"
	"time"

	tea "charm.land/bubbletea/v2"

	"example.com/arcade/arcade/internal/domain"
	"example.com/arcade/arcade/internal/feed"
	"example.com/arcade/arcade/internal/game"
	"example.com/arcade/arcade/internal/phrase"
	"example.com/arcade/arcade/internal/service"
	"example.com/arcade/arcade/internal/term"
	"example.com/arcade/engine"
)

func (s *session) leagueButton() button {
	screen := &leagues{session: s, dailies: game.With(s.arcade.Games, engine.Daily)}
	return button{key: 'l', title: "League", blurb: "A weekly table for your group", report: s.leagueReport, open: func() tea.Cmd {
		screen.day, screen.list, screen.managing = "", term.List{}, false
		return s.push(screen)
	}}
}

// leagueReport says where the player stands in their oldest league. It may wait.
func (s *session) leagueReport() buttonReport {
	all, err := s.visit.Leagues()
	if err != nil || len(all) == 0 {
		return buttonReport{}
	}
	week, err := s.visit.LeagueWeek(all[0].ID, "")
	me := s.visit.Player().ID
	i := slices.IndexFunc(week.Rows, func(row domain.LeagueRow) bool { return row.Player == me })
	if err != nil || i < 0 {
		return buttonReport{}
	}
	row, name := week.Rows[i], week.League.Name
	if row.Points == 0 {
		return buttonReport{news: name + ": play a daily for this week's first points"}
	}
	return buttonReport{
		status: fmt.Sprint("#", row.Rank),
		news:   fmt.Sprintf("You are #%d of %d in %s, with %s", row.Rank, len(week.Rows), name, phrase.Count(row.Points, "point", "points")),
	}
}

// leagues is the weekly table of each of the player's leagues, and the menu that manages them.
type leagues struct {
	*session
	dailies []*game.Definition
	leaguesMsg
	// chosen is the league to show, and day one of the week to show, or "" for this week.
	chosen domain.LeagueID
	day    domain.Day
	list   term.List

	// left is set from the player's own leaving or deleting until the next reading.
	left bool

	managing bool
	menu     term.List

	// Only the latest of the readings counts. outdated is set if the boards have changed since it began, at readAt.
	readings int
	readAt   time.Time
	outdated bool
}

// leaguesMsg is the player's leagues, and a week of one of them. A problem stands in for both.
type leaguesMsg struct {
	all     []domain.League
	week    service.LeagueWeek
	problem string
	reading int
}

func (l *leagues) Signals() []*feed.Signal { return []*feed.Signal{l.arcade.BoardsChanged()} }

func (l *leagues) Init() tea.Cmd { return l.await(l.read()) }

func (l *leagues) read() work {
	l.readings, l.readAt, l.outdated = l.readings+1, l.now, false
	chosen, day, msg := l.chosen, l.day, leaguesMsg{reading: l.readings}
	return func() (tea.Msg, error) {
		var err error
		if msg.all, err = l.visit.Leagues(); len(msg.all) > 0 {
			i := slices.IndexFunc(msg.all, func(league domain.League) bool { return league.ID == chosen })
			msg.week, err = l.visit.LeagueWeek(msg.all[max(i, 0)].ID, day)
		}
		if err != nil {
			msg = leaguesMsg{reading: msg.reading, problem: phrase.Sentence(l.visit.Explain(err))}
		}
		return msg, nil
	}
}

func (l *leagues) Update(msg tea.Msg) tea.Cmd {
	switch msg := msg.(type) {
	case term.Key:
		if l.managing || len(l.all) == 0 {
			return l.menuKey(msg)
		}
		return l.tableKey(msg)
	case leaguesMsg:
		if msg.reading == l.readings {
			l.take(msg)
		}
	case refreshMsg, tickMsg:
		l.outdated = true
	default:
		return nil
	}
	switch again := l.readAt.Add(rereadGap); {
	case l.reading != l.readings:
		return nil
	case !l.outdated:
		return l.timer.at(l.calendar().NextMidnight(l.now))
	case l.now.Before(again):
		return l.timer.at(again)
	}
	return l.load(l.read())
}

// take keeps the cursor on its member, wherever the new table has them.
func (l *leagues) take(msg leaguesMsg) {
	under, shown := l.selected().Player, l.week.League.ID
	if shown != 0 && msg.problem == "" && !slices.ContainsFunc(msg.all, func(league domain.League) bool { return league.ID == shown }) {
		if l.managing = false; !l.left {
			l.say(term.Warn, "You are no longer in that league: you were removed, or it was deleted.")
		}
	}
	l.left = false
	l.leaguesMsg, l.chosen = msg, cmp.Or(msg.week.League.ID, l.chosen)
	if l.list.Cursor > 0 || l.managing {
		l.list.Cursor = max(0, slices.IndexFunc(l.week.Rows, func(row domain.LeagueRow) bool { return row.Player == under }))
	}
}

// selected is the row under the cursor, or the zero row.
func (l *leagues) selected() domain.LeagueRow {
	if l.list.Cursor < len(l.week.Rows) {
		return l.week.Rows[l.list.Cursor]
	}
	return domain.LeagueRow{}
}

func (l *leagues) index() int {
	return slices.IndexFunc(l.all, func(league domain.League) bool { return league.ID == l.week.League.ID })
}

func (l *leagues) tableKey(key term.Key) tea.Cmd {
	switch letter, by := key.Letter(), term.Sideways(key)+dateStep(key); {
	case term.IsBack(key):
		return l.pop()
	case l.list.Key(key, len(l.week.Rows)):
	case by < 0 || by > 0 && l.week.Over:
		l.day, l.list = domain.Board{Period: domain.ThisWeek, Date: l.day}.Shifted(by, l.calendar().DayOf(l.now)).Date, term.List{}
		return l.Init()
	case key.Code == term.Tab:
		l.chosen, l.list = l.all[term.Cycle(l.index(), 1, len(l.all))].ID, term.List{}
		return l.Init()
	case (key.Code == term.Enter || letter == 'p') && l.selected().Name != "":
		return l.openPlayer(l.selected().Name)
	case letter == 'b':
		return l.push(&boards{session: l.session, board: l.firstBoard(), league: l.week.League})
	case letter == 'd' && len(l.dailies) > 0:
		return l.push(&daily{session: l.session, games: l.dailies})
	case letter == 'm':
		l.managing, l.menu = true, term.List{}
	}
	return nil
}

// firstBoard is where b opens: for an earlier week, on the daily that the league played most.
func (l *leagues) firstBoard() domain.Board {
	first := l.arcade.Games[0]
	board := service.BoardOf(first.Name, first.Featured)
	if l.week.Over {
		board.Period, board.Date = domain.ThisWeek, l.week.Week
		if _, err := l.arcade.Game(l.week.Played); err == nil {
			board.Game, board.Mode = l.week.Played, engine.Daily
		}
	}
	return board
}

func (l *leagues) Help() term.Help {
	return term.Help{Title: "Leagues", Text: []string{
		"A league is a private group, joined by a code. Only its members see its name and its tables.",
		"",
		service.LeagueRule + ", in " + l.calendar().ZoneWords() + ". Equal scores go by the shorter time, as on the boards. A * marks a program's run.",
		"",
		"← and → turn the weeks, and Tab goes to your next league. b opens the boards among the members, and d today's dailies.",
		"",
		"m has the code to share, and lets you join, start or leave a league. The owner, who is whoever has been a member longest, can also remove the member under the cursor, change the code, or rename or delete the league.",
	}}
}
