package web

import (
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
			p.Board = s.boardPanel(def, board, limit)
		}
		if mode, ok := def.Mode(engine.Daily); ok {
			today := service.BoardOf(def.Name, mode.Name)
			p.Dailies = append(p.Dailies, dailyPanel{
				Game: def.Name, Title: def.Title, Summary: mode.Summary, Link: boardLink(today),
				Play: s.arcade.PlayCommand(def.Name, mode.Name, ""), Rows: s.rows(today, dailyShown),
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

func (s *site) boardPanel(def *game.Definition, board domain.Board, limit int) boardPanel {
	mode, _ := def.Mode(board.Mode)
	panel := boardPanel{
		Summary: mode.Summary, Unit: "Score", Play: s.arcade.PlayCommand(def.Name, mode.Name, ""),
		Rows: s.rows(board, limit), Size: s.arcade.BoardSize(board),
	}
	to := func(label string, other domain.Board) tab {
		return tab{Label: label, Link: boardLink(other), Game: other.Game, Current: other == board}
	}
	for _, other := range s.arcade.Games {
		t := to(other.Title, domain.Board{Game: other.Name, Mode: other.Featured, Period: board.Period, Bots: board.Bots})
		t.Current = other.Name == def.Name
		panel.Games = append(panel.Games, t)
	}
	for _, other := range def.Modes {
		if other.Ranked {
			usual := service.BoardOf(def.Name, other.Name)
			usual.Bots = board.Bots && !other.Shared
			t := to(other.Name, usual)
			t.Current = other.Name == mode.Name
			panel.Modes = append(panel.Modes, t)
		}
	}
	for _, period := range domain.Periods() {
		other := board
		other.Period = period
		panel.Periods = append(panel.Periods, to(phrase.Capital(period.Words()), other))
	}
	if board.Mode == engine.Duel {
		panel.Unit = "Rating"
		return panel
	}
	people, bots := board, board
	people.Bots, bots.Bots = false, true
	panel.Kinds = []tab{to("People", people), to("Bots", bots)}
	return panel
}

func (s *site) rows(board domain.Board, limit int) []row {
	entries, now := s.arcade.Entries(board, 0, limit), time.Now()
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
	return "/?" + values.Encode() + "#boards"
}

func countdown(left time.Duration) string {
	minutes := int(left.Minutes()) + 1
	if minutes < 60 {
		return fmt.Sprintf("%d min", minutes)
	}
	return fmt.Sprintf("%d h %d min", minutes/60, minutes%60)
}
