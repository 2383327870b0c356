package twenty48

import (
	"strconv"
	"strings"
	"testing"

	"example.com/arcade/engine"
)

// drawn reads a board from rows that are parted by slashes.
func drawn(picture string) (b Board) {
	for row, text := range strings.Split(picture, "/") {
		for column, tile := range strings.Fields(text) {
			b[row][column], _ = strconv.Atoi(tile)
		}
	}
	return b
}

func TestTilesSlideAndMergeOnceFromTheLeadingEdge(t *testing.T) {
	for _, test := range []struct {
		before, move, after string
		points              int
	}{
		{"2 2 2 2", "a", "4 4 . .", 8},
		{"2 2 4 .", "a", "4 4 . .", 4},
		{"4 2 2 .", "a", "4 4 . .", 4},
		{"2 2 2 .", "a", "4 2 . .", 4},
		{"2 2 2 .", "d", ". . 2 4", 4},
		{"2 . . 2", "d", ". . . 4", 4},
		{"2 4 2 .", "d", ". 2 4 2", 0},
		{"4 4 8 8", "a", "8 16 . .", 24},
		{"2048 2048", "a", "4096", 4096},
		{"2 / 2 / 2 / .", "w", "4 / 2 / . / .", 4},
		{"2 8 / 2 . / 2 8 / . .", "s", ". . / . . / 2 . / 4 16", 20},
	} {
		after, move := drawn(test.before).slide(ways[test.move])
		if after != drawn(test.after) || move.Points != test.points {
			t.Errorf("%s slid %s gives %v and %d points, want %s and %d", test.before, move.Direction, after, move.Points, test.after, test.points)
		}
	}
}

func TestAFullBoardIsStuckOnlyWithNoEqualNeighbours(t *testing.T) {
	for picture, stuck := range map[string]bool{
		"2 4 2 4 / 4 2 4 2 / 2 4 2 4 / 4 2 4 2": true,
		"2 4 2 4 / 4 2 4 2 / 2 4 2 4 / 4 2 8 8": false,
		"2 4 2 4 / 4 2 4 2 / 2 4 2 8 / 4 2 4 8": false,
		"2 4 2 4 / 4 2 4 2 / 2 4 2 4 / 4 2 4 .": false,
	} {
		if drawn(picture).stuck() != stuck {
			t.Errorf("%s: stuck should be %t", picture, stuck)
		}
	}
}

func TestNewTilesAreEvenlySpreadAndOneInTenIsAFour(t *testing.T) {
	const tiles = 16000
	fours, landed := 0, map[Cell]int{}
	for n := range tiles {
		var b Board
		landed[b.addTile(engine.NumberedSeed(1), n)]++
		if b.Highest() == 4 {
			fours++
		}
	}
	if fours < 1480 || fours > 1720 || len(landed) != Size*Size {
		t.Errorf("%d of %d tiles were fours, on %d cells", fours, tiles, len(landed))
	}
	for cell, count := range landed {
		if count < 880 || count > 1120 {
			t.Errorf("%v got %d tiles", cell, count)
		}
	}
}

func TestATileHasTheSameValueAndCellOnAnyBoardWhereThatCellIsFree(t *testing.T) {
	for n := range 200 {
		empty, crowded := Board{}, drawn("8 . 8 . / . 8 8 8 / 8 8 . 8 / 8 . . 8")
		first := empty.addTile(engine.NumberedSeed(2), n)
		free := crowded[first.Row][first.Column] == 0
		second := crowded.addTile(engine.NumberedSeed(2), n)
		if (first == second) != free || crowded[second.Row][second.Column] != empty.Highest() {
			t.Fatalf("tile %d gives %v and %v", n, empty, crowded)
		}
	}
}

func TestClassicGoesOnPast2048(t *testing.T) {
	g := &game{view: View{Board: drawn("1024 1024")}}
	if err := g.Apply(engine.Move{Text: "left"}); err != nil || g.view.Board.Highest() != 2048 || g.view.End != "" {
		t.Errorf("error %v, and the view %+v", err, g.view)
	}
}

func TestAMoveThatChangesNothingIsNoMove(t *testing.T) {
	g := &game{view: View{Board: drawn("2 4")}}
	if err := g.Apply(engine.Move{Text: "w"}); err == nil || err.Error() != "nothing can slide up" || g.view.Moves != 0 || g.view.Board != drawn("2 4") {
		t.Errorf("error %v, and the view %+v", err, g.view)
	}
}
