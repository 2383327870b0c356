package tui_test

import (
	"strings"
	"testing"
	"time"

	"example.com/arcade/arcade/internal/arcadetest"
	"example.com/arcade/arcade/internal/game"
	"example.com/arcade/arcade/internal/games"
	"example.com/arcade/arcade/internal/term"
	"example.com/arcade/engine"
)

func TestBlindKeysAreDroppedWhileSomethingLoads(t *testing.T) {
	def := game.With(games.All(), "marathon")[0]
	def.Screen.Verdict = func(engine.View) string { return "the verdict" }
	var coach chan struct{}
	def.Screen.Review = func(engine.View, int) (string, []term.Line) {
		<-coach
		return "", nil
	}
	arcadetest.Simulate(t, []*game.Definition{def}, func(s *arcadetest.Simulation) {
		coach = make(chan struct{})
		defer close(coach)
		link := &arcadetest.Link{}
		ada := s.ConnectOver(link, arcadetest.NewKey(s))
		ada.Output("name ada")
		screen := ada.Screen("guess --seed 1")
		// The first result's coach is still thinking when the second result comes.
		for _, keys := range []string{"7356\r", arcadetest.Enter, "7356\r"} {
			s.Pass(3 * time.Second)
			screen.Press(keys)
		}
		s.Pass(100 * time.Millisecond)
		link.Stall()
		screen.Press("q")
		s.Pass(5 * time.Second)
		link.Flow()
		if s.Pass(time.Second); !strings.Contains(screen.Text(), "the verdict") {
			t.Errorf("a blind key left the result for\n%s", screen.Text())
		}
	})
}
