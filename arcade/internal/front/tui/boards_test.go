package tui_test

import (
	"fmt"
	"io"
	"strings"
	"testing"
	"time"

	"example.com/arcade/arcade/internal/arcadetest"
	"example.com/arcade/arcade/internal/domain"
	"example.com/arcade/arcade/internal/front/tui"
	"example.com/arcade/arcade/internal/game"
	"example.com/arcade/arcade/internal/games"
	"example.com/arcade/arcade/internal/service"
	"example.com/arcade/arcade/internal/term"
)

func TestDuelsBoardsAndListsAreNeverClipped(t *testing.T) {
	for _, count := range []int{4, 12} {
		var list []*game.Definition
		for n := range count {
			def := games.All()[n%4]
			if n >= 4 {
				def.Name, def.Title, def.Commands = fmt.Sprint("longishcopy", n), "A game with a rather long title", nil
				def.Screen.Poster, def.Screen.Color = nil, term.Plain
			}
			list = append(list, def)
		}
		arcadetest.Simulate(t, list, func(s *arcadetest.Simulation) {
			in, keyboard := io.Pipe()
			defer func() { _ = keyboard.Close() }()
			visit := enter(s)
			look := tui.Start(visit, newTerminal(in, io.Discard))
			step := func(screen, keys string) {
				t.Helper()
				_, _ = io.WriteString(keyboard, keys)
				s.Pass(time.Second)
				checkWindows(t, screen, look)
			}
			step("history", "h")
			step("liveList", "qw")
			step("boards", "qb")

			for _, def := range list {
				for _, mode := range def.Modes {
					for n := range 40 {
						entry := domain.Entry{Player: domain.PlayerID(n), Name: strings.Repeat("山", 16), Score: 1_000_000 - n, Run: "run", At: time.Now()}
						if n == 30 {
							entry.Player = visit.Player().ID
						}
						s.Players.Boards().Offer(domain.Board{Game: def.Name, Mode: mode.Name}, entry)
					}
				}
				seat, err := visit.Play(service.Request{Game: def.Name}, game.Plain)
				if err != nil {
					t.Fatal(err)
				}
				_ = seat.Send(game.Input{Text: "1234"}) // each game takes one of these
				_ = seat.Send(game.Input{Text: "s"})
				_ = seat.Send(game.Input{})
				s.Pass(time.Second)
				seat.Finish()
				s.Connect(nil).Lines(def.Name + " --plain")
			}
			step("boards", "m")
			step("boards", "1\x1b[D\x1b[D\x1b[D\t")
			step("liveList", "qw")
			step("history", "qh")
			for range 3 {
				step("review", "\t")
				step("history", "qj")
			}
			step("duelMenu", "qv")
			step("duelMenu", "\x1b[F\x1b[D")
			step("waiting", "r"+strings.Repeat("山", service.MaxRoom)+"\r")
			step("waiting", "q\x1b[D\r")
		})
	}
}
