package twenty48

import "example.com/arcade/engine"

// Size is the number of rows, and of columns.
const Size = 4

// fourOneIn is how rarely a new tile is a 4.
const fourOneIn = 10

// Board has the tiles' values, row by row from the top, with 0 for none.
type Board [Size][Size]int

// Cell is a place on the board, counted from 0 at the top left.
type Cell struct{ Row, Column int }

// Slide is one tile's part in a move.
type Slide struct {
	From, To Cell
	// Value is the tile's before the move.
	Value int
	// Merged is set for a tile that ran into an equal one, which is then doubled.
	Merged bool
}

// Highest is the value of the largest tile.
func (b Board) Highest() (highest int) {
	for _, row := range b {
		for _, value := range row {
			highest = max(highest, value)
		}
	}
	return highest
}

// way is a direction. cell finds a place in a line by its distance from the leading edge.
type way struct {
	name string
	cell func(line, distance int) Cell
}

var ways = map[string]way{
	"w": {"up", func(line, distance int) Cell { return Cell{distance, line} }},
	"s": {"down", func(line, distance int) Cell { return Cell{Size - 1 - distance, line} }},
	"a": {"left", func(line, distance int) Cell { return Cell{line, distance} }},
	"d": {"right", func(line, distance int) Cell { return Cell{line, Size - 1 - distance} }},
}

// slide moves every tile as far as it goes. Equal neighbours merge once, from the leading edge.
func (b Board) slide(towards way) (after Board, move Move) {
	move.Direction = towards.name
	for line := range Size {
		// unmerged is the value of the last tile placed, or 0 if that one came of a merge.
		placed, unmerged := 0, 0
		for distance := range Size {
			from := towards.cell(line, distance)
			value := b[from.Row][from.Column]
			if value == 0 {
				continue
			}
			merges := value == unmerged
			if merges {
				unmerged, move.Points = 0, move.Points+2*value
			} else {
				unmerged, placed = value, placed+1
			}
			to := towards.cell(line, placed-1)
			after[to.Row][to.Column] += value
			move.Slides = append(move.Slides, Slide{from, to, value, merges})
		}
	}
	return after, move
}

func (b Board) stuck() bool {
	for _, towards := range ways {
		if after, _ := b.slide(towards); after != b {
			return false
		}
	}
	return true
}

// addTile puts a run's n-th tile on the first free cell of a shuffle. The value
// and the shuffle do not depend on the board, so everyone on a seed has the same luck.
func (b *Board) addTile(seed engine.Seed, n int) Cell {
	chance, value := seed.Draw("tile", n), 2
	if chance.IntN(fourOneIn) == 0 {
		value = 4
	}
	var order [Size * Size]Cell
	for i := range order {
		j := chance.IntN(i + 1)
		order[i] = order[j]
		order[j] = Cell{i / Size, i % Size}
	}
	for _, cell := range order {
		if b[cell.Row][cell.Column] == 0 {
			b[cell.Row][cell.Column] = value
			return cell
		}
	}
	panic("a move that changes the board leaves a cell free")
}
