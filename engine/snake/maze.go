package snake

import (
	"slices"

	"example.com/arcade/engine"
)

const (
	// mazeLane is the least gap between two obstacles, or one and an edge: a
	// snake can turn round in it.
	mazeLane = 2
	// mazeBottom is the last row of the upper half that may hold a wall. The
	// two middle rows stay clear for the start.
	mazeBottom = boardSide/2 - 2
	mazeTries  = 60
	// A maze with fewer wall cells than mazeLeast is drawn again. At
	// mazeEnough no obstacle is added.
	mazeLeast  = 40
	mazeEnough = 52
)

// mazeShapes have no hollow, even when joined to their mirror image. With the
// lanes around them, that leaves every free cell reachable and no dead end.
var mazeShapes = [...][]string{
	{"###"},
	{"####"},
	{"#####"},
	{"######"},
	{"##", "##"},
	{"###", "#..", "#.."},
	{"####", "#...", "#..."},
	{"####", "#...", "#...", "#..."},
	{"###", ".#.", ".#."},
	{"#####", "..#..", "..#.."},
	{".#.", "###", ".#."},
	{"###..", "..###"},
}

func mazeWalls(seed engine.Seed) []Point {
	r := seed.Draw("maze", 0)
	for {
		if walls := drawWalls(r); len(walls) >= mazeLeast {
			slices.SortFunc(walls, rowByRow)
			return slices.Clip(walls)
		}
	}
}

// drawWalls scatters shapes over one part of the board and copies them to the
// rest: a quarter in two mirrors, or a half by a half turn.
func drawWalls(r *engine.Rand) []Point {
	const last = boardSide - 1
	mirrored := r.IntN(3) > 0
	corner := Point{last - mazeLane, mazeBottom}
	if mirrored {
		corner.X = last / 2
	}
	var walls []Point
	for try := 0; try < mazeTries && len(walls) < mazeEnough; try++ {
		shape := drawShape(r, Point{mazeLane, mazeLane}, corner)
		if crowds(shape, walls) {
			continue
		}
		for _, p := range shape {
			walls = append(walls, p, Point{last - p.X, last - p.Y})
			if mirrored {
				walls = append(walls, Point{last - p.X, p.Y}, Point{p.X, last - p.Y})
			}
		}
	}
	return walls
}

// drawShape picks a shape, turns it, and lays it between two corners.
func drawShape(r *engine.Rand, from, to Point) []Point {
	rows := mazeShapes[r.IntN(len(mazeShapes))]
	size := Point{int16(len(rows[0])), int16(len(rows))}
	var cells []Point
	for y, row := range rows {
		for x, mark := range row {
			if mark == '#' {
				cells = append(cells, Point{int16(x), int16(y)})
			}
		}
	}
	for range r.IntN(4) {
		for i, p := range cells {
			cells[i] = Point{size.Y - 1 - p.Y, p.X}
		}
		size = Point{size.Y, size.X}
	}
	left := from.X + int16(r.IntN(int(to.X-from.X-size.X+2)))
	top := from.Y + int16(r.IntN(int(to.Y-from.Y-size.Y+2)))
	for i, p := range cells {
		cells[i] = Point{left + p.X, top + p.Y}
	}
	return cells
}

func crowds(shape, walls []Point) bool {
	for _, p := range shape {
		for _, q := range walls {
			if max(p.X-q.X, q.X-p.X, p.Y-q.Y, q.Y-p.Y) <= mazeLane {
				return true
			}
		}
	}
	return false
}
