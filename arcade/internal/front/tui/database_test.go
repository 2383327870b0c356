package tui_test

import (
	"context"
	"strings"
	"testing"
	"time"

	"example.com/arcade/arcade/internal/arcadetest"
	"example.com/arcade/arcade/internal/domain"
	"example.com/arcade/arcade/internal/games"
)

// holdReads takes every reading connection, which needs a stored run.
func holdReads(s *arcadetest.Simulation) (release func()) {
	held, release := context.WithCancel(s.Context())
	for range 64 {
		go func() { _ = s.Store.EachRun(held, func(domain.Run) error { <-held.Done(); return held.Err() }) }()
	}
	s.Pass(0)
	return release
}

func TestNoKeyWaitsForTheDatabaseOnTheEventLoop(t *testing.T) {
	const enter, down, right = arcadetest.Enter, arcadetest.Down, arcadetest.Right
	for name, keys := range map[string]struct{ before, last string }{
		"back to the lobby":    {"b", "q"},
		"the dailies":          {"", "d"},
		"a daily's attempt":    {"d", enter},
		"the history":          {"", "h"},
		"a replay":             {"h", enter},
		"a challenge":          {"h", "c"},
		"the coach":            {"h", "\t"},
		"the profile":          {"", "p"},
		"a setting":            {"p\t", enter},
		"a name":               {"pnGrace", enter},
		"a link code":          {"p\t\t", "l"},
		"entering a link code": {"p\t\teAAAA-BBBB-CCCC", enter},
		"removing a key":       {"p\t\tx", "y"},
		"saving a run":         {"4" + down + right + "q", "y"},
	} {
		t.Run(name, func(t *testing.T) {
			arcadetest.Simulate(t, games.All(), func(s *arcadetest.Simulation) {
				ada := s.Connect(arcadetest.NewKey(s))
				ada.Run("guess --seed 1 --plain", "7356\n")
				screen := ada.Screen("")
				screen.Press(keys.before)
				s.Pass(time.Second)

				defer s.HoldDatabase()()
				defer holdReads(s)()
				screen.Press(keys.last)
				s.Pass(500 * time.Millisecond)
				screen.Resize(20, 10)
				if s.Pass(100 * time.Millisecond); !strings.Contains(screen.Text(), "too small") {
					t.Errorf("the screen is frozen:\n%s", screen.Text())
				}
			})
		})
	}
}
