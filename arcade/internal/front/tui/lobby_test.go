package tui_test

import (
	"fmt"
	"io"
	"strings"
	"testing"
	"time"

	"example.com/arcade/arcade/internal/arcadetest"
	"example.com/arcade/arcade/internal/front/tui"
	"example.com/arcade/arcade/internal/game"
	"example.com/arcade/arcade/internal/games"
	"example.com/arcade/arcade/internal/term"
)

func TestTheLobbyItsFormsAndResultsAreNeverClipped(t *testing.T) {
	for _, count := range []int{1, 4, 12} {
		var list []*game.Definition
		for n := range count {
			def := games.All()[(n+3)%4]
			if n >= 4 {
				def.Name, def.Title, def.Commands, def.Screen.Poster = fmt.Sprint("longishcopy", n), "A game with a rather long title", nil, nil
			} else if poster := def.Screen.Poster; poster != nil {
				def.Screen.Poster = func(c *term.Canvas) {
					if poster(c); c.Width < 16 || c.Width > 46 || c.Height < 5 || c.Height > 20 {
						t.Errorf("a poster was given %v", c.Size())
					}
				}
			}
			list = append(list, def)
		}
		arcadetest.Simulate(t, list, func(s *arcadetest.Simulation) {
			if count == 12 {
				s.Service.Name, s.Service.Welcome = "The Pier Nine Amusement Pavilion", strings.Repeat("Mind the gap. ", 14)
			}
			in, keyboard := io.Pipe()
			defer func() { _ = keyboard.Close() }()
			look := tui.Start(enter(s), newTerminal(in, io.Discard))
			// Each step is the screen that some keys lead to.
			steps := [][2]string{{"lobby", ""}, {"lobby", "\x1b[F"}, {"lobby", "\x1b[H\x1b[D"}}
			if count == 4 {
				steps = append(steps, [][2]string{
					{"guide", "jj\r"}, {"setup", "q"}, {"", "qp"}, {"prompt", "n"}, {"", "\r"}, {"", "q1"},
					{"result", "asdwasdwasdwqy"}, {"result", "\r"}, {"", "\r"}, {"result", "asdwasqy"},
				}...)
			}
			for _, step := range steps {
				_, _ = io.WriteString(keyboard, step[1])
				if s.Pass(3 * time.Second); step[0] != "" {
					checkWindows(t, step[0], look)
				}
			}
		})
	}
}

func checkWindows(t *testing.T, screen string, look func(term.Viewport) (string, bool)) {
	t.Helper()
	for _, theme := range []term.Theme{{Palette: term.Dark}, {Palette: term.Mono, Charset: term.ASCIIOnly}} {
		for _, width := range []int{40, 60, 79, 80, 100, 120, 168, 200} {
			for _, height := range []int{20, 24, 30, 39, 40, 50, 60} {
				if kind, clipped := look(term.Viewport{Width: width, Height: height, Theme: theme}); clipped || kind != "*tui."+screen {
					t.Errorf("want a whole %s at %d×%d with ASCII %v; got a %s, clipped: %v", screen, width, height, theme.ASCII(), kind, clipped)
					return
				}
			}
		}
	}
}
