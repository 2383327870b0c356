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
	"example.com/arcade/arcade/internal/games"
	"example.com/arcade/arcade/internal/names"
)

func TestLeaguesAndPastBoardsAreNeverClipped(t *testing.T) {
	arcadetest.Simulate(t, games.All(), func(s *arcadetest.Simulation) {
		must := func(err error) {
			if s.Helper(); err != nil {
				s.Fatal(err)
			}
		}
		in, keyboard := io.Pipe()
		defer func() { _ = keyboard.Close() }()
		visit := enter(s)
		look := tui.Start(visit, newTerminal(in, io.Discard))
		step := func(screen, keys string) {
			t.Helper()
			_, _ = io.WriteString(keyboard, keys)
			s.Pass(4 * time.Second)
			checkWindows(t, screen, look)
		}
		step("leagues", "l")
		step("leagues", "n"+strings.Repeat("山", names.MaxLeague)+"\r")
		// With the menu open, the cursor would follow its player down the table as the others score.
		step("leagues", "q")
		leagues, err := visit.Leagues()
		must(err)
		for n := range 25 {
			member := s.Players.Enter(s.Context(), fmt.Sprint("SHA256:", n))
			must(member.Rename(s.Context(), strings.Repeat("山", 14)+fmt.Sprint(n+10)))
			_, err := member.JoinLeague(s.Context(), leagues[0].Code)
			must(err)
			for _, def := range games.All() {
				claim, err := member.ClaimDaily(s.Context(), def.Name)
				must(err)
				_, err = member.Save(s.Context(), domain.Run{Game: def.Name, Mode: "daily", Day: claim.Day, Score: 2000 + n, Ranked: true, Bot: n == 0}, claim)
				must(err)
			}
		}
		s.Pass(4 * time.Second)
		step("leagues", "j")
		step("leagues", "m")
		step("leagueQuestion", "r")
		step("leagues", "nq\x1b[D")
		step("boards", "b[")
	})
}
