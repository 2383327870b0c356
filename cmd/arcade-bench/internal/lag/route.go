package lag

import (
	"cmp"
	"image"
)

// position is a board with walls, as a player believes it to be.
type position struct {
	// body and rival are head first. There is a rival only in a duel.
	body, rival []image.Point
	heading     image.Point
	// food is nil while the player does not know where it is.
	food *image.Point
}

// prospect is what lies beyond a move.
type prospect struct {
	// room counts the cells that can be reached, up to as many as are needed.
	room int
	// contested says that the rival's head can get there on the same tick.
	contested bool
	toFood    int
}

func (p prospect) betterThan(other prospect) bool {
	if p.room == other.room && p.contested != other.contested {
		return other.contested
	}
	return cmp.Or(p.room-other.room, other.toFood-p.toFood) > 0
}

// bestMove starts the shortest way to the food that leaves the snake room. Of
// equal ways it takes the one that goes straight on.
func (p position) bestMove() image.Point {
	var freeAfter [side][side]int
	for _, body := range [][]image.Point{p.body, p.rival} {
		for i, cell := range body {
			freeAfter[cell.X][cell.Y] = len(body) - i
		}
	}
	move, best := p.heading, p.explore(p.heading, freeAfter)
	across := image.Pt(p.heading.Y, p.heading.X)
	for _, turn := range []image.Point{across, across.Mul(-1)} {
		if found := p.explore(turn, freeAfter); found.betterThan(best) {
			move, best = turn, found
		}
	}
	return move
}

// explore searches breadth first. freeAfter has the move on which a tail leaves each cell.
func (p position) explore(move image.Point, freeAfter [side][side]int) prospect {
	const never = side * side
	first := p.body[0].Add(move)
	found := prospect{toFood: never, contested: len(p.rival) > 0 && distance(first, p.rival[0]) == 1}

	var movesTo [side][side]int
	queue := make([]image.Point, 0, side*side)
	enter := func(cell image.Point, moves int) {
		if cell.In(board) && movesTo[cell.X][cell.Y] == 0 && freeAfter[cell.X][cell.Y] <= moves {
			movesTo[cell.X][cell.Y], queue = moves, append(queue, cell)
		}
	}
	enter(first, 1)
	for ; len(queue) > 0; queue = queue[1:] {
		found.room = min(found.room+1, 2*len(p.body))
		cell := queue[0]
		moves := movesTo[cell.X][cell.Y]
		if p.food != nil && cell == *p.food {
			found.toFood = moves
		}
		for _, step := range directions {
			enter(cell.Add(step), moves+1)
		}
	}
	return found
}
