package snake

import (
	"errors"
	"reflect"
	"slices"
	"testing"
	"time"

	"example.com/arcade/engine"
)

func startDuel(t testing.TB, seed uint64) *duel { return start(t, setupOf(engine.Duel, seed)).(*duel) }

func runOut(t testing.TB, m *duel) {
	apply(t, m, engine.Move{Kind: engine.Timeout, Wait: m.Clock()})
}

func watch(m *duel) DuelView { return m.ViewFrom(engine.Nobody).(DuelView) }

// playRound has the loser turn to the near wall; in a draw both go straight on.
func playRound(t *testing.T, m *duel, winner engine.Seat) {
	if m.phase == Rest {
		runOut(t, m)
	}
	if loser := 1 - winner; winner != engine.Nobody {
		apply(t, m, engine.Move{Seat: loser, Text: []string{"up", "down"}[loser]})
	}
	for m.phase != Rest {
		runOut(t, m)
	}
}

func TestDuelStartsEven(t *testing.T) {
	for seed := range uint64(50) {
		view := watch(startDuel(t, seed))
		first, second := view.Snakes[0].Body, view.Snakes[1].Body
		if !slices.EqualFunc(first, second, func(p, q Point) bool { return p.X+q.X == 19 && p.Y+q.Y == 19 }) ||
			first[0].Y == second[0].Y || first[0].distance(view.Food) != second[0].distance(view.Food) {
			t.Fatalf("the start is uneven: %+v", view)
		}
	}
}

func TestDuelResults(t *testing.T) {
	const draw = engine.Nobody
	for _, c := range []struct {
		rounds []engine.Seat
		wins   [2]int
		winner engine.Seat
	}{
		{[]engine.Seat{0, 0}, [2]int{2, 0}, 0},
		{[]engine.Seat{1, 0, draw, 1}, [2]int{1, 2}, 1},
		{[]engine.Seat{draw, draw, 1, draw, draw}, [2]int{0, 1}, 1},
		{[]engine.Seat{0, 1, draw, draw, draw}, [2]int{1, 1}, draw},
	} {
		m := startDuel(t, 1)
		for _, winner := range c.rounds {
			playRound(t, m, winner)
		}
		runOut(t, m)
		view := watch(m)
		if view.Phase != Over || view.Forfeit || view.Winner != c.winner || m.Winner() != c.winner ||
			!slices.Equal(view.Rounds, c.rounds) || m.Round() != len(c.rounds) || view.Standing().Score != 0 {
			t.Errorf("%v ended as %+v", c.rounds, view)
		}
		for seat, wins := range c.wins {
			if got := m.ViewFrom(engine.Seat(seat)).Standing(); got != (engine.Standing{Score: wins, Over: true}) {
				t.Errorf("%v: seat %d stands at %+v", c.rounds, seat, got)
			}
		}
	}
}

func TestDuelViewIsFromTheSetupsSeat(t *testing.T) {
	setup := setupOf(engine.Duel, 1)
	setup.Seat = 1
	m := start(t, setup).(*duel)
	playRound(t, m, 1)
	if view := m.View().(DuelView); view.Seat != 1 || view.Standing().Score != 1 || view.Snakes[0].End != HitWall {
		t.Errorf("seat 1 sees %+v", view)
	}
}

func TestDuelClock(t *testing.T) {
	m := startDuel(t, 1)
	for _, c := range []struct {
		move        engine.Move
		err         error
		phase       Phase
		clock, left time.Duration
	}{
		{engine.Move{Wait: 1000 * ms, Text: "s"}, nil, Countdown, 2000 * ms, 2000 * ms},
		{engine.Move{Wait: 500 * ms, Text: "w"}, ErrIgnored, Countdown, 2000 * ms, 2000 * ms},
		{engine.Move{Wait: 500 * ms}, ErrIgnored, Countdown, 2000 * ms, 2000 * ms},
		{engine.Move{Text: "?"}, errNoDirection, Countdown, 2000 * ms, 2000 * ms},
		{engine.Move{Wait: -ms, Text: "a"}, errNegativeWait, Countdown, 2000 * ms, 2000 * ms},
		{engine.Move{Seat: 2, Text: "w"}, errNoSuchSeat, Countdown, 2000 * ms, 2000 * ms},
		{engine.Move{Kind: engine.Timeout, Wait: 1999 * ms}, errEarlyTimeout, Countdown, 2000 * ms, 2000 * ms},
		{engine.Move{Kind: engine.Timeout, Wait: 2000 * ms}, nil, Playing, 120 * ms, 90000 * ms},
		{engine.Move{Seat: 1, Wait: 50 * ms, Text: "w"}, nil, Playing, 70 * ms, 89950 * ms},
		{engine.Move{Seat: 1, Wait: 75 * ms, Text: "d"}, nil, Playing, ms, 89881 * ms},
		{engine.Move{Kind: engine.Timeout, Wait: ms}, nil, Playing, 120 * ms, 89880 * ms},
	} {
		err := m.Apply(c.move)
		if view := watch(m); !errors.Is(err, c.err) || view.Phase != c.phase || m.Clock() != c.clock || view.Left != c.left {
			t.Fatalf("%+v: got %v, a clock of %v and %+v", c, err, m.Clock(), view)
		}
	}
	if view := watch(m); view.Snakes[0].Heading != Down || view.Snakes[1].Heading != Up || view.Ticks != 1 {
		t.Errorf("one turn each should have been used: %+v", view)
	}
}

func TestTurnsInARestAreIgnored(t *testing.T) {
	m := startDuel(t, 1)
	playRound(t, m, engine.Nobody)
	if err := m.Apply(engine.Move{Text: "w"}); !errors.Is(err, ErrIgnored) || m.Clock() != 1500*time.Millisecond {
		t.Errorf("a turn in the rest gives %v, with %v left", err, m.Clock())
	}
}

func TestHeadOnIsADraw(t *testing.T) {
	for _, board := range []string{">>A.B<<*", ">>AB<<*"} {
		m := startDuel(t, 1)
		runOut(t, m)
		m.pit = readPicture(board).pit(duelSeats)
		runOut(t, m)
		view := watch(m)
		if !slices.Equal(view.Rounds, []engine.Seat{engine.Nobody}) || view.Snakes[0].End != HitSnake || view.Snakes[1].End != HitSnake {
			t.Errorf("%s ended as %+v", board, view)
		}
	}
}

func TestTheLongerSnakeWinsWhenTimeRunsOut(t *testing.T) {
	for board, want := range map[string]engine.Seat{
		">A.>B.* ^..^...": engine.Nobody,
		">A.>B.* ^<.^...": 0,
		">A.>B.* ^..^<..": 1,
	} {
		m := startDuel(t, 1)
		runOut(t, m)
		m.pit = readPicture(board).pit(duelSeats)
		var played time.Duration
		for m.phase == Playing {
			turn := []string{"s", "a", "w", "d"}[m.ticks%4]
			apply(t, m, engine.Move{Seat: 0, Text: turn})
			apply(t, m, engine.Move{Seat: 1, Text: turn})
			played += m.Clock()
			runOut(t, m)
		}
		if played != 90*time.Second || m.rounds[0] != want {
			t.Errorf("%s: after %v the round went to %d, want %d", board, played, m.rounds[0], want)
		}
	}
}

func TestLeaving(t *testing.T) {
	for name, c := range map[string]struct {
		play    func(*duel)
		winner  engine.Seat
		forfeit bool
	}{
		"in the countdown":  {func(*duel) {}, 1, true},
		"in play":           {func(m *duel) { runOut(t, m) }, 1, true},
		"while ahead":       {func(m *duel) { playRound(t, m, 0) }, 1, true},
		"after having won":  {func(m *duel) { playRound(t, m, 0); playRound(t, m, 0) }, 0, false},
		"after having lost": {func(m *duel) { playRound(t, m, 1); playRound(t, m, 1) }, 1, false},
	} {
		m := startDuel(t, 1)
		c.play(m)
		apply(t, m, engine.Move{Kind: engine.Leave, Seat: 0})
		if view := watch(m); view.Phase != Over || view.Winner != c.winner || view.Forfeit != c.forfeit {
			t.Errorf("%s: %+v", name, view)
		}
	}
}

func TestBotsAreAbleAndEvenlyMatched(t *testing.T) {
	var wins [duelSeats]int
	rounds, ticks, eaten := 0, 0, 0
	for seed := range uint64(100) {
		m, r := startDuel(t, seed), engine.NumberedSeed(seed).Draw("bot", 0)
		for m.phase != Over {
			for seat := range engine.Seat(duelSeats) {
				before := watch(m)
				move, ok := m.BotMove(seat, r)
				if m.ticks%16 == 0 && !reflect.DeepEqual(before, watch(m)) {
					t.Fatal("asking the bot changed the duel")
				}
				if ok {
					apply(t, m, move)
				}
				if again, ok := m.BotMove(seat, r); ok {
					t.Fatalf("asked twice in a tick, the bot came up with %+v", again)
				}
			}
			runOut(t, m)
		}
		wins[0], wins[1] = wins[0]+m.wins[0], wins[1]+m.wins[1]
		rounds, ticks, eaten = rounds+m.Round(), ticks+m.ticks, eaten+m.served
	}
	t.Logf("wins %v of %d rounds; a round has %d ticks and %d foods", wins, rounds, ticks/rounds, eaten/rounds)
	if min(wins[0], wins[1]) < rounds*4/10 || ticks/rounds < 100 || ticks/rounds > 500 || eaten/rounds < 8 {
		t.Error("the bots are uneven, hopeless or immortal")
	}
}
