package tui_test

import (
	"fmt"
	"io"
	"strings"
	"testing"
	"time"

	"example.com/arcade/arcade/internal/arcadetest"
	"example.com/arcade/arcade/internal/front/tui"
	"example.com/arcade/arcade/internal/games"
)

func TestTheScreensForFriendsAreNeverClipped(t *testing.T) {
	arcadetest.Simulate(t, games.All(), func(s *arcadetest.Simulation) {
		named := func(name string) *arcadetest.Client {
			client := s.Connect(arcadetest.NewKey(s))
			client.Output("name " + name)
			return client
		}
		me, slides := enter(s), strings.Repeat("a\ns\nd\ns\n", 20)
		in, keyboard := io.Pipe()
		defer func() { _ = keyboard.Close() }()
		look := tui.Start(me, newTerminal(in, io.Discard))
		step := func(keys, screen string) {
			t.Helper()
			for _, key := range keys {
				_, _ = io.WriteString(keyboard, string(key))
				s.Pass(0)
			}
			if s.Pass(2 * time.Second); screen != "" {
				checkWindows(t, screen, look)
			}
		}
		step("4asdsasdsqy", "result")
		step("\rq", "lobby")
		runs, err := me.History(0, 1)
		if err != nil || len(runs) != 1 {
			t.Fatal(runs, err)
		}
		var others []*arcadetest.Client
		for i := range 3 {
			other := named(fmt.Sprint(strings.Repeat("長", 7), i))
			other.Run("challenge "+runs[0].ID, slides)
			other.Run("2048", slides)
			other.Lines("duel guess --room a-room-with-the-longest-code-of" + fmt.Sprint(i/2))
			others = append(others, other)
		}
		step("", "lobby")
		others[0].Lines("invite " + me.Player().Name + " guess")
		step("", "lobby")
		step("f", "friends")
		step("t", "attempts")
		step("q\t", "friends")
		step("\t", "friends")
		step("\r", "playerPage")
		step("i", "duelMenu")
		step("1", "waiting")
		step("q", "playerPage")
		step("qq", "lobby")
		step("vjjr", "guide")
		step("q", "prompt")
		step("a-room-with-the-longest-code-of0\r", "roomTaken")
	})
}
