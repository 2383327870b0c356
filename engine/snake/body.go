package snake

// spareCells is how many ticks, at least, a body goes between two copies.
const spareCells = 64

// body is a snake's cells. It crawls toward the front of its buffer and writes
// each slot once, so that views can share the buffer and need no copy.
type body struct {
	buffer []Point
	// The cells are buffer[from:to], head first.
	from, to int
}

func newBody(cells []Point) body {
	spare := max(spareCells, len(cells))
	b := body{make([]Point, spare+len(cells)), spare, spare + len(cells)}
	copy(b.buffer[spare:], cells)
	return b
}

// straightBody trails behind a head that has the given heading.
func straightBody(head Point, heading Direction, length int) body {
	cells := make([]Point, length)
	for i := range cells {
		cells[i], head = head, head.step(heading.opposite())
	}
	return newBody(cells)
}

// cells is nil for the zero body.
func (b *body) cells() []Point { return b.buffer[b.from:b.to:b.to] }

// fork shares the cells but no spare slot, so it moves to a buffer of its own
// before it writes.
func (b *body) fork() body { return body{b.cells(), 0, b.len()} }

func (b *body) len() int { return b.to - b.from }

func (b *body) head() Point { return b.buffer[b.from] }

func (b *body) tail() Point { return b.buffer[b.to-1] }

func (b *body) pushHead(p Point) {
	if b.from == 0 {
		*b = newBody(b.cells())
	}
	b.from--
	b.buffer[b.from] = p
}

func (b *body) popTail() Point {
	b.to--
	return b.buffer[b.to]
}
