package snake

import (
	"errors"
	"reflect"
	"strconv"
	"testing"
	"time"

	"example.com/arcade/engine"
)

func allowMove(seat engine.Seat, allowance time.Duration) engine.Move {
	return engine.Move{Kind: engine.Allowance, Seat: seat, Text: strconv.FormatInt(allowance.Milliseconds(), 10)}
}

// duelWith is about to play its first tick.
func duelWith(t *testing.T, board pit, first, second time.Duration) *duel {
	m := startDuel(t, 1)
	apply(t, m, allowMove(0, first))
	apply(t, m, allowMove(1, second))
	runOut(t, m)
	m.pit = board
	return m
}

func TestWaitingWinsNoRound(t *testing.T) {
	const draw = engine.Nobody
	for _, c := range []struct {
		name, board   string
		first, second time.Duration
		ticksLeft     int
		ticks         int
		winner        engine.Seat
		ends          [2]Cause
	}{
		{"both at a wall", ">>A >>B", 350 * ms, 0, 9, 1, draw, [2]Cause{HitWall, HitWall}},
		{"the shorter wait ends both", ">>A >>B", 100 * ms, 350 * ms, 9, 2, draw, [2]Cause{HitWall, HitWall}},
		{"head-on", ">>A.B<<", 350 * ms, 100 * ms, 9, 2, draw, [2]Cause{HitSnake, HitSnake}},
		{"the other crashes meanwhile", "..>>A >>B..", 350 * ms, 0, 9, 3, draw, [2]Cause{HitWall, HitWall}},
		{"the wait runs out first", "..>>A >>B..", 100 * ms, 0, 9, 2, 1, [2]Cause{HitWall, ""}},
		{"the longer waits as time runs out", ".>>>A >>B..", 350 * ms, 0, 2, 2, 1, [2]Cause{HitWall, ""}},
		{"both wait as time runs out", ">>>A .>>B", 350 * ms, 350 * ms, 1, 1, draw, [2]Cause{HitWall, HitWall}},
		{"to stand behind a tail is no crash", ">>A>>>B", 0, 350 * ms, 1, 1, 0, [2]Cause{"", HitWall}},
	} {
		m := duelWith(t, readPicture(c.board).pit(duelSeats), c.first, c.second)
		for m.ticksLeft = c.ticksLeft; m.phase == Playing; {
			runOut(t, m)
		}
		view := watch(m)
		if view.Ticks != c.ticks || view.Rounds[0] != c.winner || [2]Cause{view.Snakes[0].End, view.Snakes[1].End} != c.ends {
			t.Errorf("%s: ended as %+v", c.name, view)
		}
	}
}

func TestALateTurnInADuelIsIgnored(t *testing.T) {
	m := duelWith(t, readPicture("..>>A >>B..").pit(duelSeats), 50*ms, 0)
	runOut(t, m)
	apply(t, m, engine.Move{Seat: 1, Wait: 40 * ms, Text: "w"})
	if err := m.Apply(engine.Move{Wait: 11 * ms, Text: "s"}); !errors.Is(err, ErrIgnored) || m.Clock() != 80*ms {
		t.Errorf("got %v, with %v on the clock", err, m.Clock())
	}
	apply(t, m, engine.Move{Wait: 10 * ms, Text: "s"})
}

func TestAllowanceMoves(t *testing.T) {
	m := startDuel(t, 1)
	for text, want := range map[string]time.Duration{"0": 0, "80": 80 * ms, "351": 350 * ms, "18446744073709551615": 350 * ms} {
		clock := m.Clock()
		apply(t, m, engine.Move{Kind: engine.Allowance, Seat: 1, Wait: 7 * ms, Text: text})
		if m.allowances != [2]time.Duration{0, want} || m.Clock() != clock-7*ms {
			t.Errorf("%s gave %v, with %v on the clock", text, m.allowances, m.Clock())
		}
	}
	for _, text := range []string{"", "-1", "+1", " 1", "1.5", "80ms", "0x10", "1_0", "18446744073709551616"} {
		before, allowances := watch(m), m.allowances
		err := m.Apply(engine.Move{Kind: engine.Allowance, Seat: 1, Wait: 7 * ms, Text: text})
		if !errors.Is(err, errBadAllowance) || m.allowances != allowances || !reflect.DeepEqual(watch(m), before) {
			t.Errorf("%q: got %v, or the duel changed", text, err)
		}
	}
}

func TestANewRoundKeepsTheAllowanceAndFillsTheReserve(t *testing.T) {
	m := startDuel(t, 1)
	apply(t, m, allowMove(0, 350*ms))
	for round := 1; round <= 2; round++ {
		playRound(t, m, 1)
		// Six cells to the wall, three ticks of waiting, and the crash.
		if spent := m.snakes[0].wait.spent; m.ticks != round*10 || spent != 3*duelTick {
			t.Errorf("round %d ended on tick %d, with %v of the reserve spent", round, m.ticks, spent)
		}
	}
}

func TestOnlyADuelOfVersion2TakesAnAllowance(t *testing.T) {
	for _, mode := range Rules().Modes {
		setup := setupOf(mode.Name, 1)
		for setup.Version = firstVersion; setup.Version <= version; setup.Version++ {
			err := start(t, setup).Apply(allowMove(0, 80*ms))
			if (err == nil) != (mode.Name == engine.Duel && setup.Version == waitingVersion) {
				t.Errorf("%s, version %d: got %v", mode.Name, setup.Version, err)
			}
		}
	}
}
