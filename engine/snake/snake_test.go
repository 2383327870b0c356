package snake

import (
	"strconv"
	"strings"
	"testing"

	"example.com/arcade/engine"
	"example.com/arcade/engine/enginetest"
)

func TestContract(t *testing.T) {
	var field *Field
	enginetest.Contract(t, Rules(), func(game engine.Game, r *engine.Rand) engine.Move {
		if r.IntN(30) == 0 {
			return engine.Move{Kind: engine.Kind(r.IntN(2) * 3), Seat: engine.Seat(r.IntN(3)), Text: "\xff\x1b[sideways"}
		}
		switch game := game.(type) {
		case *solo:
			return engine.Move{Wait: game.Clock(), Text: greedy(game).Text()}
		case *duel:
			if r.IntN(20) == 0 {
				return engine.Move{Kind: engine.Allowance, Seat: engine.Seat(r.IntN(2)), Text: strconv.Itoa(r.IntN(500))}
			}
			if move, ok := game.BotMove(0, r); ok {
				return move
			}
			if r.IntN(6) == 0 {
				return engine.Move{Seat: 1, Wait: game.Clock() / 2, Text: compass[r.IntN(4)].Text()}
			}
			return engine.Move{Kind: engine.Timeout, Wait: game.Clock()}
		case *life:
			if game.begun {
				if field.ticks > 60 { // printing views of the arena is slow
					field.Remove(0)
				}
				return laggyStep(field, r)
			}
			for field = NewField(game.field.seed); !field.alive(0); {
				busyStep(field, r)
			}
		}
		return field.Scene()
	})
}

func TestSetupsAreRefusedWithTheReason(t *testing.T) {
	for _, c := range []struct {
		setup engine.Setup
		want  string
	}{
		{engine.Setup{Mode: "classic", Speed: 31}, "from 1 to 30"},
		{engine.Setup{Mode: "wrap", Speed: -1}, "from 1 to 30"},
		{engine.Setup{Mode: "duel", Speed: 10}, "other players"},
		{engine.Setup{Mode: "arena", Speed: 10}, "other players"},
		{engine.Setup{Mode: "classic", Digits: 4}, "digits"},
		{engine.Setup{Mode: "classic", Tries: 4}, "tries"},
		{engine.Setup{Mode: "classic", Seat: 1}, "seat"},
		{engine.Setup{Mode: "duel", Seat: 2}, "seat"},
		{engine.Setup{Mode: "arena", Seat: ArenaSeats}, "seat"},
		{engine.Setup{Mode: "arena", Seat: engine.Nobody}, "seat"},
		{engine.Setup{Mode: "\x1b[2J"}, "no such mode"},
	} {
		c.setup.Version = version
		_, err := Rules().New(c.setup)
		if err == nil || !strings.Contains(err.Error(), c.want) || strings.Contains(err.Error(), "\x1b") {
			t.Errorf("%+v: got %v, want an error about %q", c.setup, err, c.want)
		}
	}
}

func TestSummariesFitAMenu(t *testing.T) {
	for _, mode := range Rules().Modes {
		if n := len(mode.Summary); n == 0 || n > 36 {
			t.Errorf("the summary of %s has %d characters", mode.Name, n)
		}
	}
}
