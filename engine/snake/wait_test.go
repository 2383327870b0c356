package snake

import (
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"slices"
	"strings"
	"testing"
	"time"

	"example.com/arcade/engine"
)

const ms = time.Millisecond

// Each picture is played for a tick, with its snakes on the seats in every order.
func TestWaitPictures(t *testing.T) {
	for _, c := range []struct{ name, mayWait, before, after, fates string }{
		{"at a wall", "A", `.>>A`, `.>>A`, "waits"},
		{"with nothing ahead", "A", `>>A.`, `.>>A`, "moves"},
		{"at itself", "A", `
			v<<.
			>A^.
			.>^.`, `
			v<<.
			>A^.
			.>^.`, "waits"},
		{"at a side", "B", `
			.>>A.
			..B..
			..^<.`, `
			..>>A
			..B..
			..^<.`, "moves, waits"},
		{"into one cell, both", "AB", `>>A.B<<`, `>>A.B<<`, "waits, waits"},
		{"into one cell, only one", "A", `>>A.B<<`, `.......`, "snake, snake"},
		{"onto one food", "AB", `>>A*B<<`, `>>A*B<<`, "waits, waits"},
		{"swapping, both", "AB", `>>AB<<`, `>>AB<<`, "waits, waits"},
		{"swapping, only one", "B", `>>AB<<`, `......`, "snake, snake"},
		{"three into one cell, only two", "AC", `
			...v<..
			...C...
			>>A.B<<`, `
			.......
			.......
			.......`, "snake, snake, snake"},
		{"into each other's sides, only one", "A", `
			>>v..
			.BA..
			.^<<.`, `
			.....
			.....
			.....`, "snake, snake"},
		{"into one cell of a third snake", "A", `
			...v...
			>>AvB<<
			...C...
			.......`, `
			.......
			>>Av...
			...v...
			...C...`, "waits, snake, moves"},
		{"into a waiting head", "A", `
			.>>A
			...B
			..>^`, `
			.>>A
			....
			....`, "waits, snake"},
		{"a line behind a waiting tail", "C", `>>A>>B>>C`, `>>A>>B>>C`, "stands, stands, waits"},
		{"an allowance is not spent behind a tail", "AB", `>>A>>B`, `>>A>>B`, "stands, waits"},
		{"behind a tail that would have stayed", "BC", `>>A>>B*C<<`, `...>>B*C<<`, "snake, waits, waits"},
		{"behind one that cannot wait", "A", `>>A>>B`, `.>>A..`, "moves, wall"},
		{"two into one waiting tail", "C", `
			>>A>>C
			...B..
			..>^..`, `
			...>>C
			......
			......`, "snake, snake, waits"},
	} {
		for _, seats := range [][]engine.Seat{{0, 1, 15}, {0, 15, 1}, {1, 0, 15}, {1, 15, 0}, {15, 0, 1}, {15, 1, 0}} {
			t.Run(fmt.Sprint(c.name, seats), func(t *testing.T) {
				after, fates := playPicture(readPicture(c.before), seats, c.mayWait)
				after.expect(t, c.after)
				if fates != c.fates {
					t.Errorf("the fates are %q, want %q", fates, c.fates)
				}
			})
		}
	}
}

// playPicture says of a snake that it "waits" if it pays for that, and "stands" if not.
func playPicture(pic picture, seats []engine.Seat, mayWait string) (picture, string) {
	var may seatSet
	for _, letter := range mayWait {
		may[seats[letter-'A']] = true
	}
	p := pic.pit(ArenaSeats, seats...)
	after := picture{width: pic.width, height: pic.height}
	if ate := p.advance(may); !ate {
		after.food = pic.food
	}
	var fates []string
	for i, was := range pic.bodies {
		s := &p.snakes[seats[i]]
		cells, fate := s.body.cells(), "moves"
		switch {
		case !s.alive():
			cells, fate = nil, string(s.end)
		case s.wait.spent > 0:
			fate = "waits"
		case slices.Equal(cells, was):
			fate = "stands"
		}
		after.bodies, fates = append(after.bodies, cells), append(fates, fate)
	}
	return after, strings.Join(fates, ", ")
}

// table is what a duel and a field have in common, for seat 0.
type table struct {
	*pit
	tick func()
	turn func(to Direction, sinceTick time.Duration)
}

// onBothTables sets a board up in a duel and in the arena. The second snake is
// out of the way, with a long road ahead.
func onBothTables(t *testing.T, board string, allowance time.Duration, test func(*testing.T, table)) {
	t.Helper()
	newBoard := func(seats int) pit {
		rows := strings.Fields(board)
		rows = append(rows, "", ">>B")
		for i, row := range rows {
			rows[i] = row + strings.Repeat("#", 200-len(row))
		}
		rows[len(rows)-1] = strings.ReplaceAll(rows[len(rows)-1], "#", ".")
		pic := readPicture(strings.Join(rows, " "))
		p := pic.pit(seats)
		p.grid.fill(pic.walls, wallTile)
		return p
	}
	t.Run(engine.Duel, func(t *testing.T) {
		m := duelWith(t, newBoard(duelSeats), allowance, 0)
		test(t, table{&m.pit, func() { runOut(t, m) }, func(to Direction, sinceTick time.Duration) {
			err := m.Apply(engine.Move{Wait: sinceTick - m.sinceTick(), Text: to.Text()})
			if err != nil && !errors.Is(err, ErrIgnored) {
				t.Fatal(err)
			}
		}})
	})
	t.Run(engine.Arena, func(t *testing.T) {
		f := &Field{pit: newBoard(ArenaSeats), food: make([]Point, leastFood)} // so that none is served
		f.Allow(0, allowance)
		test(t, table{&f.pit, func() { f.Step() }, func(to Direction, sinceTick time.Duration) { f.TurnAfter(0, to, sinceTick) }})
	})
}

// play reads a script: "." is a tick, "s" a turn, and "s@50" one that comes
// 50 ms after the tick. For each tick it gives the way that the snake moved,
// "-" if it stood, or "x" if it crashed.
func (tb table) play(script string) (moves string) {
	s := &tb.snakes[0]
	for word := range strings.FieldsSeq(script) {
		if word != "." {
			letter, at, _ := strings.Cut(word, "@")
			to, _ := ParseDirection(letter)
			since, _ := time.ParseDuration("0" + at + "ms")
			tb.turn(to, since)
			continue
		}
		from := s.body.head()
		switch tb.tick(); {
		case !s.alive():
			return moves + "x"
		case s.body.head() == from:
			moves += "-"
		default:
			moves += from.toward(s.body.head()).Text()
		}
	}
	return moves
}

func TestWaitScripts(t *testing.T) {
	const (
		facing = "... >>A ... ..."
		corner = ">>A ... ..."
		beside = ">>A.. ..... ....."
	)
	for _, c := range []struct {
		name, board   string
		allowance     time.Duration
		script, moves string
	}{
		{"no allowance", facing, 0, ".", "x"},
		{"too little allowance", facing, 29 * ms, ".", "x"},
		{"the least allowance", facing, 30 * ms, ". .", "-x"},
		{"a whole tick", facing, 120 * ms, ". .", "-x"},
		{"just over a tick", facing, 121 * ms, ". . .", "--x"},
		{"more than the most", facing, time.Hour, ". . . .", "---x"},
		{"a turn just in time", facing, 50 * ms, ". s@50 .", "-s"},
		{"a turn just too late", facing, 50 * ms, ". s@51 .", "-x"},
		{"in time on the third tick", facing, time.Hour, ". . . s@110 .", "---s"},
		{"too late on the third tick", facing, time.Hour, ". . . s@111 .", "---x"},
		{"an earlier turn does not stop the clock", facing, 50 * ms, ". s@40 a@60 . .", "-ss"},
		{"a U-turn while waiting", facing, 50 * ms, ". s a . .", "-sa"},
		{"into the neck", facing, 350 * ms, ". a . . .", "---x"},
		{"from one crash into another", corner, 240 * ms, ". w . .", "--x"},
		{"and out of that one", corner, 240 * ms, ". w . s .", "--s"},
		{"a new crash, a new wait", facing, 120 * ms, ". w . . .", "-w-x"},
		{"a turn into a wall stands", beside, 240 * ms, "w . . .", "--x"},
		{"the opposite turn", beside, 120 * ms, "w . s .", "-s"},
		{"straight on after all", beside, 120 * ms, "w . d .", "-d"},
		{"into the neck by two turns", beside, 120 * ms, "w . a s .", "-s"},
		{"into the neck by two queued turns", beside, 120 * ms, "w a s . .", "-s"},
		{"a repeat takes no place in the queue", beside, 120 * ms, "w . w s .", "-s"},
	} {
		t.Run(c.name, func(t *testing.T) {
			onBothTables(t, c.board, c.allowance, func(t *testing.T, tb table) {
				if got := tb.play(c.script); got != c.moves {
					t.Errorf("%q gave %q, want %q", c.script, got, c.moves)
				}
			})
		})
	}
}

func TestTheReserveRunsOutAndRefills(t *testing.T) {
	// Eight ticks of waiting leave 40 ms, and each move adds 6: 14 moves buy a tick.
	const drain, drained = "w . . . d . w . . . d . w . . d . ", "---d---d--d"
	for more, end := range map[int]string{10: "x", 11: "-x"} {
		onBothTables(t, ">>A..."+strings.Repeat(".", more), 350*ms, func(t *testing.T, tb table) {
			got := tb.play(drain + strings.Repeat(". ", more+2))
			if want := drained + strings.Repeat("d", more) + end; got != want {
				t.Errorf("got %q, want %q", got, want)
			}
		})
	}
}

func TestTheReserveHoldsNoMoreThanASecond(t *testing.T) {
	onBothTables(t, ">>A"+strings.Repeat(".", 110), 350*ms, func(t *testing.T, tb table) {
		tb.play(strings.Repeat(". ", 100))
		if got := tb.play(strings.Repeat("w . . . d . ", 3)); got != "---d---d--x" {
			t.Errorf("got %q", got)
		}
	})
}

func TestAWaitingSnakeGoesOnWhenTheWayClears(t *testing.T) {
	p := readPicture(`
		..>>B..
		...A...
		..>^...`).pit(duelSeats)
	for range 2 {
		p.advance(p.mayWait([]time.Duration{30 * ms, 0}))
	}
	picture{width: 7, height: 3, bodies: [][]Point{p.snakes[0].body.cells(), p.snakes[1].body.cells()}}.expect(t, `
		...A>>B
		...^...
		...^...`)
}

func TestGoldensOfVersion2HoldWaits(t *testing.T) {
	for _, mode := range []string{engine.Duel, engine.Arena} {
		var golden struct{ Recording []byte }
		var recording engine.Recording
		data, err := os.ReadFile("testdata/" + mode + "-v2.json")
		if err := errors.Join(err, json.Unmarshal(data, &golden), recording.UnmarshalBinary(golden.Recording)); err != nil {
			t.Fatal(err)
		}
		game, waits := start(t, recording.Setup), 0
		for move := range recording.Moves.All() {
			apply(t, game, move)
			if m, ok := game.(*duel); ok && move.Kind == engine.Timeout && m.waiting() != (seatSet{}) {
				waits++
			} else if l, ok := game.(*life); ok && l.field.waiting() != (seatSet{}) {
				waits++
			}
		}
		if t.Logf("%s has %d ticks with a wait", mode, waits); waits < 3 {
			t.Error("that is too few to pin the rule")
		}
	}
}
