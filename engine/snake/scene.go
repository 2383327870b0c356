package snake

import (
	"encoding/binary"
	"errors"
	"math"
	"slices"

	"example.com/arcade/engine"
)

// A scene is a list of uvarints:
//
//	sceneMark, ticks, the number of foods, the cell of each
//	for each seat: length, and unless that is 0, heading and cause
//	  if dead:  killer + 1
//	  if alive: the head's cell, then the ways from each cell to the next,
//	            three to a number, two bits each, the first lowest
//
// A cell is y × width + x, and a cause its place in arenaCauses.
const (
	// sceneMark starts with a byte that no tick has.
	sceneMark = 1 << 7

	linkBits       = 2
	linksPerNumber = 3
)

var (
	arenaCauses = []Cause{"", HitWall, HitSelf, HitSnake, Quit}

	errDamagedScene = errors.New("the opening scene of the arena is damaged")
)

// Scene returns a move that holds the whole field as the last Step left it.
// Its Text is packed bytes, not fit to print. Requests, queued turns and
// waits are not in it: the moves of later Steps record what comes of those.
func (f *Field) Scene() engine.Move {
	var w sceneWriter
	w.put(sceneMark, f.ticks, len(f.food))
	for _, p := range f.food {
		w.put(f.grid.index(p))
	}
	for i := range f.snakes {
		s, length := &f.snakes[i], f.length(engine.Seat(i))
		w.put(length)
		if length == 0 {
			continue
		}
		w.put(int(s.heading), slices.Index(arenaCauses, s.end))
		if s.alive() {
			w.put(f.grid.index(s.body.head()))
			w.putLinks(s.body.cells())
		} else {
			w.put(int(s.killer) + 1)
		}
	}
	return engine.Move{Text: string(w)}
}

type sceneWriter []byte

func (w *sceneWriter) put(numbers ...int) {
	for _, n := range numbers {
		*w = binary.AppendUvarint(*w, uint64(n))
	}
}

func (w *sceneWriter) putLinks(cells []Point) {
	from := cells[0]
	for group := range slices.Chunk(cells[1:], linksPerNumber) {
		links := 0
		for i, to := range group {
			links |= int(from.toward(to)-Up) << (i * linkBits)
			from = to
		}
		w.put(links)
	}
}

// sceneReader builds a field. After damage it reads the least value allowed
// and changes no cell, so that one check at the end is enough.
type sceneReader struct {
	field   *Field
	data    []byte
	damaged bool
}

func readScene(seed engine.Seed, text string) (*Field, error) {
	f := bareField(seed)
	r := sceneReader{field: f, data: []byte(text)}
	r.number(sceneMark, sceneMark)
	f.ticks = r.number(0, math.MaxInt/2)
	for range r.number(0, mostFood) {
		f.food = append(f.food, r.claim(r.cell(), foodTile))
	}
	for seat := range engine.Seat(ArenaSeats) {
		r.snake(seat)
	}
	if r.damaged || len(r.data) > 0 {
		return nil, errDamagedScene
	}
	return f, nil
}

func (r *sceneReader) require(ok bool) bool {
	r.damaged = r.damaged || !ok
	return !r.damaged
}

func (r *sceneReader) number(least, most int) int {
	n, size := binary.Uvarint(r.data)
	if !r.require(size > 0 && uint64(least) <= n && n <= uint64(most)) {
		return least
	}
	r.data = r.data[size:]
	return int(n)
}

func (r *sceneReader) cell() Point {
	return r.field.grid.point(r.number(0, arenaWidth*arenaHeight-1))
}

// claim fills a cell, which must be on the field and empty.
func (r *sceneReader) claim(p Point, t tile) Point {
	if r.require(r.field.grid.at(p) == emptyTile) {
		r.field.grid.set(p, t)
	}
	return p
}

func (r *sceneReader) snake(seat engine.Seat) {
	length := r.number(0, arenaWidth*arenaHeight)
	if length == 0 || !r.require(length >= sharedLength) {
		return
	}
	s := &r.field.snakes[seat]
	s.heading = Direction(r.number(int(Up), int(Right)))
	s.end = arenaCauses[r.number(0, len(arenaCauses)-1)]
	if s.end != "" {
		s.killer = engine.Seat(r.number(0, ArenaSeats) - 1)
		r.require(s.killer != seat && (s.killer != engine.Nobody) == (s.end == HitSnake))
		r.field.lastLength[seat] = length
		return
	}
	cells := r.body(length, tileOf(seat))
	r.require(cells[1].step(s.heading) == cells[0])
	s.body, s.aim = newBody(cells), s.heading
}

func (r *sceneReader) body(length int, t tile) []Point {
	cells := make([]Point, length)
	at := r.claim(r.cell(), t)
	cells[0] = at
	for group := range slices.Chunk(cells[1:], linksPerNumber) {
		links := r.number(0, 1<<(len(group)*linkBits)-1)
		for i := range group {
			at = r.claim(at.step(compass[links%len(compass)]), t)
			group[i] = at
			links >>= linkBits
		}
	}
	return cells
}
