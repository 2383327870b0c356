package snake

import (
	"slices"

	"example.com/arcade/engine"
)

// Point is a cell. X runs right and Y down from (0, 0).
type Point struct{ X, Y int16 }

func (p Point) step(d Direction) Point {
	return Point{p.X + offsets[d].X, p.Y + offsets[d].Y}
}

// distance counts the ticks from p to q on an empty board.
func (p Point) distance(q Point) int {
	return int(max(p.X-q.X, q.X-p.X) + max(p.Y-q.Y, q.Y-p.Y))
}

// toward is the direction of a neighbouring cell.
func (p Point) toward(q Point) Direction {
	for _, d := range compass {
		if p.step(d) == q {
			return d
		}
	}
	return Straight
}

func rowByRow(p, q Point) int {
	if p.Y != q.Y {
		return int(p.Y - q.Y)
	}
	return int(p.X - q.X)
}

// tile is what lies on a cell.
type tile uint8

const (
	emptyTile tile = iota
	foodTile
	wallTile
	// snakeTile is the snake of seat 0; those of the other seats follow it.
	snakeTile
)

func tileOf(seat engine.Seat) tile { return snakeTile + tile(seat) }

func (t tile) seat() engine.Seat { return engine.Seat(t - snakeTile) }

func (t tile) solid() bool { return t >= wallTile }

// grid answers what is on a cell without a search. All around it is wall.
type grid struct {
	width, height int16
	tiles         []tile
}

func newGrid(width, height int16) grid {
	return grid{width, height, make([]tile, int(width)*int(height))}
}

func (g *grid) index(p Point) int { return int(p.Y)*int(g.width) + int(p.X) }

func (g *grid) point(index int) Point {
	return Point{int16(index % int(g.width)), int16(index / int(g.width))}
}

func (g *grid) at(p Point) tile {
	if p.X < 0 || p.Y < 0 || p.X >= g.width || p.Y >= g.height {
		return wallTile
	}
	return g.tiles[g.index(p)]
}

func (g *grid) set(p Point, t tile) { g.tiles[g.index(p)] = t }

func (g *grid) fill(cells []Point, t tile) {
	for _, p := range cells {
		g.set(p, t)
	}
}

// wrap brings a cell that is just off one edge in at the other.
func (g *grid) wrap(p Point) Point {
	return Point{(p.X + g.width) % g.width, (p.Y + g.height) % g.height}
}

func (g *grid) anyCell(r *engine.Rand) Point { return g.point(r.IntN(len(g.tiles))) }

// dropFood puts food on the first empty cell in the order that r draws, an
// order that does not depend on what is on the grid. It reports false when no
// cell is empty.
func (g *grid) dropFood(r *engine.Rand) (Point, bool) {
	if !slices.Contains(g.tiles, emptyTile) {
		return Point{}, false
	}
	for {
		if p := g.anyCell(r); g.at(p) == emptyTile {
			g.set(p, foodTile)
			return p, true
		}
	}
}
