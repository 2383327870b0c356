package snake

import (
	"errors"
	"reflect"
	"slices"
	"testing"
	"time"

	"example.com/arcade/engine"
)

func anyTime(r *engine.Rand, below time.Duration) time.Duration {
	return time.Duration(r.IntN(int(below.Milliseconds()))) * time.Millisecond
}

// laggyStep is busyStep with allowances that change, and many more fumbles.
func laggyStep(f *Field, r *engine.Rand) engine.Move {
	for seat := range engine.Seat(ArenaSeats) {
		if r.IntN(10) == 0 {
			f.Allow(seat, anyTime(r, 500*time.Millisecond))
		}
		if r.IntN(6) == 0 {
			f.TurnAfter(seat, compass[r.IntN(4)], anyTime(r, ArenaTick))
		}
	}
	return busyStep(f, r)
}

// checkStep reports whether a living snake stood. If not, it moved one cell.
func checkStep(t *testing.T, was, now []Point, heading Direction) (stood bool) {
	t.Helper()
	stood = slices.Equal(was, now)
	crawled := now[0].distance(was[0]) == 1 && len(now) >= len(was) && slices.Equal(now[1:], was[:len(now)-1])
	if !stood && !crawled || heading != headingOf(now) {
		t.Fatalf("%v became %v, heading %v", was, now, heading)
	}
	return stood
}

// follower replays one life, a tick at a time.
type follower struct {
	game      engine.Game
	recording engine.Recording
}

func TestALaggyFieldKeepsItsRulesAndReplays(t *testing.T) {
	var waits, stands, begunInATurn int
	for seed := range uint64(3) {
		f, r := busyField(seed, 0)
		var followers [ArenaSeats]*follower
		for range 1000 {
			before := f.View()
			move, view := laggyStep(f, r), f.View()
			checkCells(t, f, view)
			for seat, s := range view.Snakes {
				if was := before.Snakes[seat].Body; was != nil && s.Body != nil && checkStep(t, was, s.Body, s.Heading) {
					stands++
				}
				if f.snakes[seat].waiting() {
					waits++
				}
				if view.Seat = engine.Seat(seat); followers[seat] == nil && s.Body != nil {
					followers[seat] = newFollower(t, seed, view.Seat)
					followers[seat].follow(t, f.Scene(), view)
					if slices.ContainsFunc(f.snakes, func(s rival) bool { return s.waiting() && s.aim != s.heading }) {
						begunInATurn++
					}
				} else if followers[seat] != nil && followers[seat].follow(t, move, view) {
					followers[seat] = nil
				}
			}
		}
	}
	t.Logf("%d ticks of waiting, %d behind a tail; %d lives began while another snake waited to turn", waits, stands-waits, begunInATurn)
	if waits < 500 || stands == waits || begunInATurn < 10 {
		t.Error("the fields were too quiet to prove much")
	}
}

func newFollower(t *testing.T, seed uint64, seat engine.Seat) *follower {
	setup := setupOf(engine.Arena, seed)
	setup.Seat = seat
	return &follower{start(t, setup), engine.Recording{Setup: setup}}
}

func (f *follower) follow(t *testing.T, move engine.Move, want ArenaView) (over bool) {
	apply(t, f.game, move)
	f.recording.Moves.Append(move)
	got := f.game.View().(ArenaView)
	if !slices.EqualFunc(got.Snakes, want.Snakes, func(a, b ArenaSnake) bool {
		return a.Heading == b.Heading && a.End == b.End && a.Killer == b.Killer && slices.Equal(a.Body, b.Body)
	}) {
		t.Fatalf("the replay shows\n%+v\nand the field\n%+v", got, want)
	}
	if over = want.Standing().Over; over {
		checkLife(t, f.recording, want)
	}
	return over
}

// A crowded pit has the rare meetings that a whole field seldom sees. It is
// played again with its seats reversed, knowing only who waited.
func TestWaitingInACrowdFavoursNoSeat(t *testing.T) {
	pic := readPicture(`
		>>A.v<<.
		.*..B..v
		>>>C.*.v
		..D<<..E
		.*......
		>>F.G<<<`)
	seats := len(pic.bodies)
	for seed := range uint64(3000) {
		r := engine.NumberedSeed(seed).Draw("crowd", 0)
		p, mirror := pic.pit(seats), pic.pit(seats, 6, 5, 4, 3, 2, 1, 0)
		allowances := make([]time.Duration, seats)
		for i := range allowances {
			allowances[i] = anyTime(r, mostAllowance)
		}
		for range 12 {
			was := slices.Clone(p.snakes)
			for i := range p.snakes {
				p.snakes[i].queueTurn(Direction(r.IntN(8)).known())
				p.snakes[i].takeTurn()
				mirror.snakes[seats-1-i].aim = p.snakes[i].aim
			}
			p.advance(p.mayWait(allowances))
			waited := p.waiting()
			slices.Reverse(waited[:seats])
			mirror.advance(waited)
			checkCrowd(t, was, p.snakes, mirror.snakes)
			(&Field{pit: p}).clearDead(nil)
			(&Field{pit: mirror}).clearDead(nil)
		}
	}
}

func checkCrowd(t *testing.T, was, now, mirrored []rival) {
	last, taken := len(now)-1, map[Point]bool{}
	for i := range now {
		s, twin := &now[i], &mirrored[last-i]
		sameKiller := s.killer == engine.Nobody && twin.killer == engine.Nobody || int(s.killer+twin.killer) == last
		if s.end != twin.end || !sameKiller || !slices.Equal(s.body.cells(), twin.body.cells()) {
			t.Fatalf("%+v fared as %+v on another seat", s, twin)
		}
		if !s.alive() {
			continue
		}
		checkStep(t, was[i].body.cells(), s.body.cells(), s.heading)
		for _, p := range s.body.cells() {
			if taken[p] {
				t.Fatalf("two snakes lie on %v", p)
			}
			taken[p] = true
		}
	}
}

func TestLaggyDuelsKeepTheirRulesAndReplay(t *testing.T) {
	waits := 0
	for seed := range uint64(100) {
		m, r := startDuel(t, seed), engine.NumberedSeed(seed).Draw("players", 0)
		recording := engine.Recording{Setup: setupOf(engine.Duel, seed)}
		for m.phase != Over {
			before, move := watch(m), laggyMove(m, r)
			if err := m.Apply(move); errors.Is(err, ErrIgnored) {
				continue
			} else if err != nil {
				t.Fatal(err)
			}
			recording.Moves.Append(move)
			if view := watch(m); view.Phase == Playing && view.Ticks > before.Ticks {
				waits += checkDuelTick(t, before, view)
			}
		}
		replay, err := engine.Replay(Rules(), recording)
		if err != nil || !reflect.DeepEqual(replay.View(), m.View()) {
			t.Fatalf("seed %d replays differently: %v", seed, err)
		}
	}
	if waits < 200 {
		t.Errorf("%d waits prove little", waits)
	}
}

func laggyMove(m *duel, r *engine.Rand) engine.Move {
	seat := engine.Seat(r.IntN(duelSeats))
	switch chance := r.IntN(20); {
	case chance == 0:
		return allowMove(seat, anyTime(r, 500*time.Millisecond))
	case chance < 4:
		return engine.Move{Seat: seat, Wait: anyTime(r, m.Clock()), Text: compass[r.IntN(4)].Text()}
	case chance < 14:
		if move, ok := m.BotMove(seat, r); ok {
			return move
		}
	}
	return engine.Move{Kind: engine.Timeout, Wait: m.Clock()}
}

func checkDuelTick(t *testing.T, before, view DuelView) (stood int) {
	taken := map[Point]bool{}
	for seat, s := range view.Snakes {
		if checkStep(t, before.Snakes[seat].Body, s.Body, s.Heading) {
			stood++
		}
		for _, p := range s.Body {
			if taken[p] {
				t.Fatalf("two snakes lie on %v", p)
			}
			taken[p] = true
		}
	}
	return stood
}
