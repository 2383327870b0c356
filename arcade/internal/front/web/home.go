package web

import (
	"cmp"
	"fmt"
	"net/http"
	"net/url"
	"time"

	"example.com/arcade/arcade/internal/domain"
	"example.com/arcade/arcade/internal/game"
	"example.com/arcade/arcade/internal/phrase"
	"example.com/arcade/arcade/internal/service"
	"example.com/arcade/engine"
)

const (
	playersShown = 8
	dailyShown   = 5
)

type homePage struct {
	frame
	Welcome, Connect, Fingerprint string
	Titles                        []string

	Board   boardPanel
	Playing []service.Listing
	// Players counts all who are playing, and Others those of them not listed.
	Players, Others int
	Watch           string

	Today, NextDaily string
	Dailies          []dailyPanel
}

func (homePage) template() string { return "home.html" }

type boardPanel struct {
	Games, Modes, Periods, Kinds []tab
	Summary, Unit, Play          string
	Rows                         []row
	Size                         int
	// When names the day or the week, and Earlier and Later lead to those beside it. Any may be empty.
	When           string
	Earlier, Later tab
	Past           bool
}

type tab struct {
	Label, Link, Game string
	Current           bool
}

type row struct {
	domain.Entry
	Time, When string
	// Percent is the score as a share of the leader's.
	Percent int
}

type dailyPanel struct {
	Game, Title, Summary, Link, Play string
	Rows                             []row
}

func (s *site) home(w http.ResponseWriter, r *http.Request) {
	boards, limit, err := s.readQuery(r.URL.RawQuery)
	if err != nil {
		s.problem(w, http.StatusBadRequest, err)
		return
	}
	rankings, err := s.rankings(w, r, boards[:1], limit)
	if err != nil {
		s.problem(w, http.StatusServiceUnavailable, err)
		return
	}
	arcade, now, board := s.arcade, time.Now(), boards[0]
	p := homePage{
		frame:   s.frame("", "Games in your terminal: "+arcade.Command("", false)),
		Welcome: arcade.Welcome, Connect: arcade.Command("", false), Fingerprint: s.fingerprint,
		Today: now.UTC().Format("Monday 2 January"), NextDaily: countdown(domain.NextMidnight(now).Sub(now)),
	}
	p.Game = board.Game
	for _, def := range arcade.Games {
		p.Titles = append(p.Titles, def.Title)
		if def.Name == board.Game {
			p.Board = s.boardPanel(def, rankings[0], now)
		}
		if mode, ok := def.Mode(engine.Daily); ok {
			today := service.BoardOf(def.Name, mode.Name)
			p.Dailies = append(p.Dailies, dailyPanel{
				Game: def.Name, Title: def.Title, Summary: mode.Summary, Link: boardLink(today),
				Play: s.arcade.PlayCommand(def.Name, mode.Name, ""), Rows: rowsOf(arcade.Entries(today, 0, dailyShown), now),
			})
		}
	}
	listings := arcade.Listings()
	p.Playing = listings[:min(len(listings), playersShown)]
	for _, l := range p.Playing {
		if p.Watch == "" && !l.Private() {
			p.Watch = arcade.Command("watch "+l.Player().Name, true)
		}
	}
	p.Players, p.Others = len(listings), len(listings)-len(p.Playing)
	s.render(w, http.StatusOK, p)
}

func (s *site) boardPanel(def *game.Definition, ranking domain.Ranking, now time.Time) boardPanel {
	board := ranking.Board
	mode, _ := def.Mode(board.Mode)
	panel := boardPanel{
		Summary: mode.Summary, Unit: "Score", Play: s.arcade.PlayCommand(def.Name, mode.Name, ""),
		Rows: rowsOf(ranking.Entries, now), Size: ranking.Size, Past: board.Past(now),
	}
	to := func(label string, other domain.Board) tab {
		return tab{Label: label, Link: boardLink(other), Game: other.Game, Current: other == board}
	}
	for _, other := range s.arcade.Games {
		t := to(other.Title, domain.Board{Game: other.Name, Mode: other.Featured, Period: board.Period, Bots: board.Bots, Date: board.Date})
		t.Current = other.Name == def.Name
		panel.Games = append(panel.Games, t)
	}
	for _, other := range def.Modes {
		if other.Ranked {
			usual := service.BoardOf(def.Name, other.Name)
			usual.Bots = board.Bots && !other.Shared
			if panel.Past && other.Name != engine.Duel {
				usual.Period, usual.Date = board.Period, board.Date
			}
			t := to(other.Name, usual)
			t.Current = other.Name == mode.Name
			panel.Modes = append(panel.Modes, t)
		}
	}
	for _, period := range domain.Periods() {
		other := board
		other.Period = period
		label := period.Words()
		if other.Past(now) {
			label = string(period)
		}
		panel.Periods = append(panel.Periods, to(phrase.Capital(label), other))
	}
	if board.Mode == engine.Duel {
		panel.Unit = "Rating"
		return panel
	}
	people, bots := board, board
	people.Bots, bots.Bots = false, true
	panel.Kinds = []tab{to("People", people), to("Bots", bots)}
	if panel.addDates(board, now); ranking.Earliest {
		panel.Earlier = tab{}
	}
	return panel
}

func (p *boardPanel) addDates(board domain.Board, now time.Time) {
	unit, day := phrase.Capital(string(board.Period)), cmp.Or(board.Date, domain.DayOf(now))
	p.Earlier = tab{Label: unit + " before", Link: boardLink(board.Shifted(-1, now))}
	switch board.Period {
	case domain.AllTime:
		p.Earlier.Label = "Yesterday"
	case domain.ThisWeek:
		p.When = day.First(board.Period).Start().Format("Week of 2 January 2006")
	case domain.Today:
		p.When = day.Start().Format("Monday 2 January 2006")
	}
	if p.Past {
		p.Later = tab{Label: unit + " after", Link: boardLink(board.Shifted(1, now))}
	}
}

func rowsOf(entries []domain.Entry, now time.Time) []row {
	rows := make([]row, len(entries))
	for i, e := range entries {
		rows[i] = row{Entry: e, When: ago(e.At, now), Percent: max(0, 100*e.Score/max(1, entries[0].Score))}
		if e.Run != "" {
			rows[i].Time = phrase.Minutes(e.Elapsed)
		}
	}
	return rows
}

func boardLink(board domain.Board) string {
	values := url.Values{"game": {board.Game}, "mode": {board.Mode}, "period": {string(board.Period)}}
	if board.Bots {
		values.Set("bots", "true")
	}
	if board.Past(time.Now()) {
		values.Set("date", string(board.Date.First(board.Period)))
	}
	return "/?" + values.Encode() + "#boards"
}

func countdown(left time.Duration) string {
	minutes := int(left.Minutes()) + 1
	if minutes < 60 {
		return fmt.Sprintf("%d min", minutes)
	}
	return fmt.Sprintf("%d h %d min", minutes/60, minutes%60)
}
