package web

import (
	"context"
	"fmt"
	"net/http"
	"time"

	"example.com/arcade/arcade/internal/service"
	"example.com/arcade/engine"
)

const dailyShown = 5

type homePage struct {
	frame
	Welcome, Message, Connect, Fingerprint string
	// Games lead to each game's featured mode.
	Games []tab

	Board   boardPanel
	Playing playingPanel

	Today, NextDaily string
	Dailies          []dailyPanel
}

func (homePage) template() string { return "home.html" }

type dailyPanel struct {
	Game, Title, Summary, Link string
	Play                       action
	Rows                       []row
}

func (s *site) home(w http.ResponseWriter, r *http.Request) {
	request, err := s.readBoardRequest(r.URL)
	if err != nil {
		s.problem(w, http.StatusBadRequest, err)
		return
	}
	ctx, cancel := context.WithTimeout(r.Context(), patience)
	defer cancel()
	arcade, now, board := s.arcade, s.now(), request.board
	page, err := arcade.PageOfBoard(ctx, s.clientOf(r), board, request.page, request.size, request.name)
	if err != nil {
		s.fail(w, r, err)
		return
	}
	invitation := "Games in your terminal: "
	if s.playable {
		invitation = "Play in your browser, or in your terminal: "
	}
	p := homePage{
		frame: s.frame("", invitation+arcade.Command("", false)), Playing: s.playingPanel(),
		Welcome: arcade.Welcome, Message: arcade.Message(), Connect: arcade.Command("", false), Fingerprint: s.fingerprint,
		Today: request.today.Date().Format("Monday 2 January"), NextDaily: countdown(arcade.Calendar().NextMidnight(now).Sub(now)),
	}
	p.Game = board.Game
	for _, def := range arcade.Games {
		p.Games = append(p.Games, tab{Label: def.Title, Game: def.Name, Link: s.playAction(def.Name, def.Featured).Link})
		if def.Name == board.Game {
			if p.Board = s.boardPanel(def, request, page, now); r.URL.Query().Has("game") {
				p.Title = def.Title + " " + board.Mode + ": the board"
				p.Description = whoLeads(page) + p.Description
			}
		}
		if mode, ok := def.Mode(engine.Daily); ok {
			today := service.BoardOf(def.Name, mode.Name)
			p.Dailies = append(p.Dailies, dailyPanel{
				Game: def.Name, Title: def.Title, Summary: mode.Summary, Link: boardLink(today, request.today),
				Play: s.playAction(def.Name, mode.Name), Rows: rowsOf(arcade.Entries(today, 0, dailyShown), 0, now),
			})
		}
	}
	s.render(w, http.StatusOK, p)
}

// whoLeads is a sentence for a chat's preview of a board's first page.
func whoLeads(page service.BoardPage) string {
	if page.Number > 1 || len(page.Entries) == 0 {
		return ""
	}
	return fmt.Sprintf("%s is first, with %d. ", page.Entries[0].Name, page.Entries[0].Score)
}

func countdown(left time.Duration) string {
	minutes := int(left.Minutes()) + 1
	if minutes < 60 {
		return fmt.Sprintf("%d min", minutes)
	}
	return fmt.Sprintf("%d h %d min", minutes/60, minutes%60)
}
