package tui_test

import (
	"context"
	"strings"
	"testing"
	"time"

	"example.com/arcade/arcade/internal/arcadetest"
	"example.com/arcade/arcade/internal/games"
)

// holdAll makes reads wait too: each copy keeps a reading connection while it waits to write.
func holdAll(s *arcadetest.Simulation) (release func()) {
	releaseWrites := s.HoldDatabase()
	held, releaseReads := context.WithCancel(s.Context())
	for range 64 {
		go func() { _ = s.Store.CopyTo(held, s.Store) }()
	}
	s.Pass(0)
	return func() { releaseReads(); releaseWrites() }
}

func TestNoKeyWaitsForTheDatabaseOnTheEventLoop(t *testing.T) {
	const enter = arcadetest.Enter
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
		"saving a run":         {"4sdq", "y"},
	} {
		t.Run(name, func(t *testing.T) {
			arcadetest.Simulate(t, games.All(), func(s *arcadetest.Simulation) {
				ada := s.Connect(arcadetest.NewKey(s))
				ada.Run("guess --seed 1 --plain", "7356\n")
				screen := ada.Screen("")
				for _, key := range keys.before {
					screen.Press(string(key))
					s.Pass(100 * time.Millisecond)
				}

				defer holdAll(s)()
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
