package snake

import (
	"slices"
	"time"

	"example.com/arcade/engine"
)

const (
	// ArenaSeats is how many snakes a [Field] holds.
	ArenaSeats = 16
	// ArenaTick is the time from one Step of a [Field] to the next.
	ArenaTick = sharedTick

	arenaWidth  = 64
	arenaHeight = 40

	// Food is topped up to leastFood. Past mostFood, the oldest goes.
	leastFood = 40
	mostFood  = 256
)

// Field is the arena: a walled board that snakes join and leave as it runs.
// It is not safe for concurrent use, and it ignores seats that it does not have.
//
// One life on it is a run. Its recording has the Arena mode, the field's seed
// and the seat; then the [Field.Scene] taken after the Step on which the snake
// appeared; then the move of every later Step, up to its death.
type Field struct {
	pit
	seed  engine.Seed
	ticks int
	// food is shared with views: it may be appended to, never written over.
	food []Point
	// lastLength is how long each dead snake was.
	lastLength [ArenaSeats]int

	joining, leaving seatSet
	// allowances are not recorded: a tick says only who waited.
	allowances [ArenaSeats]time.Duration
	// Nor are shields. safeUntil is the tick on which each seat's ends.
	shieldTicks int
	safeUntil   [ArenaSeats]int
	// deaths is shared with views, so it is replaced and never altered.
	deaths []Death
}

// NewField opens a field with food and no snakes.
func NewField(seed engine.Seed) *Field {
	f := bareField(seed)
	f.topUpFood()
	return f
}

func bareField(seed engine.Seed) *Field {
	return &Field{pit: newPit(arenaWidth, arenaHeight, ArenaSeats), seed: seed}
}

func inArena(seat engine.Seat) bool { return 0 <= seat && seat < ArenaSeats }

func (f *Field) alive(seat engine.Seat) bool { return inArena(seat) && f.snakes[seat].alive() }

func (f *Field) length(seat engine.Seat) int {
	if f.alive(seat) {
		return f.snakes[seat].body.len()
	}
	return f.lastLength[seat]
}

// Spawn asks for a new snake on a seat that has none, or whose snake is being
// removed. It appears on the next Step, unless that Step removes the old one
// or finds no safe spot: then the request stands. A Body in the view shows
// that it has been met.
func (f *Field) Spawn(seat engine.Seat) {
	if inArena(seat) && (!f.alive(seat) || f.leaving[seat]) {
		f.joining[seat] = true
	}
}

// Remove withdraws a seat's allowance and its request to spawn, and has the
// next Step turn its snake into food, with the cause [Quit].
func (f *Field) Remove(seat engine.Seat) {
	if inArena(seat) {
		f.joining[seat], f.leaving[seat] = false, f.alive(seat)
		f.allowances[seat] = 0
		f.forgetDeaths(seat)
	}
}

// Allow sets how long a seat's snakes may wait in front of a crash, for a turn
// that is still on its way. Less than 30 ms buys no wait, and more than 350 ms
// counts as 350. Waiting draws on a reserve of one second a life, which refills
// at a twentieth of the time spent moving.
//
// Lives on a field with allowances need version 2 of the rules.
func (f *Field) Allow(seat engine.Seat, allowance time.Duration) {
	if inArena(seat) {
		f.allowances[seat] = min(allowance, mostAllowance)
	}
}

// Turn queues a turn for a living snake, as [Steering] does.
func (f *Field) Turn(seat engine.Seat, to Direction) { f.TurnAfter(seat, to, 0) }

// TurnAfter is Turn, with the time since the last Step. A snake that waits in
// front of a crash ignores a turn that comes more than its allowance after the
// Step on which it would have crashed.
func (f *Field) TurnAfter(seat engine.Seat, to Direction, sinceStep time.Duration) {
	if f.alive(seat) && !f.snakes[seat].wait.tooLate(f.allowances[seat], max(0, sinceStep)) {
		f.snakes[seat].queueTurn(to)
	}
}

// Step plays one tick and returns the move that records it. The move's Text
// is packed bytes, not fit to print, and empty if nobody did anything.
func (f *Field) Step() engine.Move {
	var tick orders
	for i := range tick {
		switch s := &f.snakes[i]; {
		case f.leaving[i]:
			tick[i], f.leaving[i] = removeOrder, false
		case s.alive():
			// A turn is recorded on every tick until the snake has made it, for
			// the lives that begin while it waits.
			if s.takeTurn(); s.aim != s.heading {
				tick[i] = order(s.aim)
			}
		case f.joining[i]:
			tick[i] = spawnOrder
		}
	}
	remains := f.obey(tick)
	may, free := f.mayWait(f.allowances[:]), f.shielded()
	var spent [ArenaSeats]time.Duration
	for i := range may {
		may[i], spent[i] = may[i] || free[i], f.snakes[i].wait.spent
	}
	f.finish(tick, may, remains)
	waited := f.waiting()
	for i := range waited {
		if waited[i] && free[i] {
			f.snakes[i].wait = wait{spent: spent[i]}
		}
	}
	return engine.Move{Wait: ArenaTick, Text: tick.text(waited)}
}

// replay is a recorded tick. It lets just those wait who did, which comes to the same.
func (f *Field) replay(tick orders, waited seatSet) { f.finish(tick, waited, f.obey(tick)) }

// obey begins a tick. It aims the snakes, and clears away those who have left.
func (f *Field) obey(tick orders) (remains []Point) {
	for i, given := range tick {
		if s := &f.snakes[i]; given == removeOrder {
			s.end = Quit
		} else {
			s.aim = s.heading.turned(Direction(given))
		}
	}
	return f.clearDead(nil)
}

func (f *Field) finish(tick orders, mayWait seatSet, remains []Point) {
	f.ticks++
	if f.advance(mayWait) {
		f.forgetEaten()
	}
	f.scatter(f.clearDead(remains))
	f.spawnAll(tick)
	f.topUpFood()
}

// clearDead takes dead snakes off the field and adds every other cell of each
// to remains. If they gave back all that they ate, food would only pile up.
func (f *Field) clearDead(remains []Point) []Point {
	for i := range f.snakes {
		s := &f.snakes[i]
		if s.end == "" || s.body.len() == 0 {
			continue
		}
		f.noteDeath(engine.Seat(i))
		for n, p := range s.body.cells() {
			if f.grid.at(p) == tileOf(engine.Seat(i)) { // a head may have taken the tail's cell
				f.grid.set(p, emptyTile)
			}
			if n%2 == 0 {
				remains = append(remains, p)
			}
		}
		f.lastLength[i], s.body = s.body.len(), body{}
	}
	return remains
}

func (f *Field) forgetEaten() {
	left := make([]Point, 0, len(f.food))
	for _, p := range f.food {
		if f.grid.at(p) == foodTile {
			left = append(left, p)
		}
	}
	f.food = left
}

func (f *Field) scatter(remains []Point) {
	slices.SortFunc(remains, rowByRow) // so that seats do not decide whose go first
	for _, p := range remains {
		if f.grid.at(p) == emptyTile {
			f.grid.set(p, foodTile)
			f.food = append(f.food, p)
		}
	}
	if extra := len(f.food) - mostFood; extra > 0 {
		f.grid.fill(f.food[:extra], emptyTile)
		f.food = f.food[extra:]
	}
}

func (f *Field) topUpFood() {
	if len(f.food) >= leastFood {
		return
	}
	r := f.seed.Draw("food", f.ticks)
	for len(f.food) < leastFood {
		p, ok := f.grid.dropFood(r)
		if !ok {
			return
		}
		f.food = append(f.food, p)
	}
}
