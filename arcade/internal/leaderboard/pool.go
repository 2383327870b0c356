package leaderboard

import "encoding/binary"

// A million players must not be millions of pointers, which the collector would
// follow while every game waits. So entries and their text lie in pools, and
// refer to each other by number.

// ref is a place in a pool. 0 is none.
type ref uint32

const poolChunk = 1024

// pool holds values that have no pointers. It grows without copying.
type pool[T any] struct {
	chunks []*[poolChunk]T
	last   ref
	free   []ref
}

func (p *pool[T]) at(r ref) *T { return &p.chunks[r/poolChunk][r%poolChunk] }

func (p *pool[T]) add(value T) (r ref) {
	if n := len(p.free); n > 0 {
		r, p.free = p.free[n-1], p.free[:n-1]
	} else {
		p.last++
		if r = p.last; int(r/poolChunk) == len(p.chunks) {
			p.chunks = append(p.chunks, new([poolChunk]T))
		}
	}
	*p.at(r) = value
	return r
}

func (p *pool[T]) drop(r ref) { p.free = append(p.free, r) }

// text is a place among texts.
type text uint32

// textChunk is far more than any name or ID of a run.
const textChunk = 32 << 10

// texts holds short strings, each after its length. A dropped one makes room for the next of that length.
type texts struct {
	chunks [][]byte
	free   map[int][]text
}

func (t *texts) at(place text) []byte {
	from := t.chunks[place/textChunk][place%textChunk:]
	return from[2:][:binary.BigEndian.Uint16(from)]
}

func (t *texts) add(s string) text {
	if free := t.free[len(s)]; len(free) > 0 {
		place := free[len(free)-1]
		t.free[len(s)] = free[:len(free)-1]
		copy(t.at(place), s)
		return place
	}
	last := len(t.chunks) - 1
	if last < 0 || len(t.chunks[last])+2+len(s) > textChunk {
		t.chunks, last = append(t.chunks, make([]byte, 0, textChunk)), last+1
	}
	place := text(last*textChunk + len(t.chunks[last]))
	t.chunks[last] = append(binary.BigEndian.AppendUint16(t.chunks[last], uint16(len(s))), s...)
	return place
}

func (t *texts) drop(place text) {
	if t.free == nil {
		t.free = map[int][]text{}
	}
	length := len(t.at(place))
	t.free[length] = append(t.free[length], place)
}
