package gametest_test

import (
	"strings"
	"time"

	"example.com/arcade/arcade/internal/arcadetest"
	"example.com/arcade/arcade/internal/term"
)

type arcade struct{ *arcadetest.Simulation }

func (a arcade) newPlayer() *arcadetest.Client { return a.Connect(arcadetest.NewKey(a)) }

func (a arcade) named(name string) *arcadetest.Client {
	player := a.newPlayer()
	player.Output("name " + name)
	return player
}

// screen is a person at a terminal.
type screen struct {
	*arcadetest.Screen
	arcade arcade
}

func (a arcade) sit(player *arcadetest.Client, window arcadetest.Terminal, command string) screen {
	s := screen{player.ScreenOn(window, command), a}
	a.Pass(0)
	return s
}

func (s screen) press(packets ...string) screen {
	for _, packet := range packets {
		s.Press(packet)
		s.arcade.Pass(0)
	}
	if len(packets) > 0 && packets[len(packets)-1] == arcadetest.Escape {
		s.arcade.Pass(term.EscapeWait)
	}
	return s
}

// has ignores where the lines are broken.
func (s screen) has(text string) bool {
	return strings.Contains(strings.Join(strings.Fields(s.Text()), " ")+" ", text)
}

func (s screen) shows(texts ...string) screen {
	s.arcade.Helper()
	for _, text := range texts {
		if !s.has(text) {
			s.arcade.Fatalf("the screen does not show %q:\n%s", text, s.Text())
		}
	}
	return s
}

func (s screen) hides(text string) {
	s.arcade.Helper()
	if s.has(text) {
		s.arcade.Fatalf("the screen shows %q:\n%s", text, s.Text())
	}
}

// hasPicture wants something between the header and the two rows of keys.
func (s screen) hasPicture() screen {
	s.arcade.Helper()
	if rows := strings.Split(strings.TrimSpace(s.Text()), "\n"); len(rows) < 4 || strings.TrimSpace(strings.Join(rows[1:len(rows)-2], "")) == "" {
		s.arcade.Fatalf("the game drew nothing:\n%s", s.Text())
	}
	return s
}

// quit ends a game with the key that its hints name.
func (s screen) quit() screen {
	s.arcade.Helper()
	switch {
	case s.has("Esc quit"):
		s.press(arcadetest.Escape)
	case s.has("q quit"), s.has("q leave"):
		s.press("q")
	default:
		s.arcade.Fatalf("the screen names no key to quit with:\n%s", s.Text())
	}
	s.shows("y quit").press("y")
	s.arcade.Pass(time.Second)
	return s
}
