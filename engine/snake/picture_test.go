package snake

import (
	"strings"
	"testing"

	"example.com/arcade/engine"
)

// A picture has its rows apart by white space. A, B and so on are the heads of
// seats 0, 1 and so on; each other cell of a snake points toward its head.
// Food is * and a wall #.
type picture struct {
	width, height int16
	bodies        [][]Point
	food, walls   []Point
}

const arrows = "?^v<>"

func readPicture(text string) picture {
	rows := strings.Fields(text)
	pic := picture{width: int16(len(rows[0])), height: int16(len(rows))}
	heads, follower := map[int]Point{}, map[Point]Point{}
	for y, row := range rows {
		for x, mark := range row {
			switch p := (Point{int16(x), int16(y)}); {
			case mark == '*':
				pic.food = append(pic.food, p)
			case mark == '#':
				pic.walls = append(pic.walls, p)
			case 'A' <= mark && mark <= 'Z':
				heads[int(mark-'A')] = p
			case mark != '.':
				follower[p.step(Direction(strings.IndexRune(arrows, mark)))] = p
			}
		}
	}
	for seat := range len(heads) {
		var cells []Point
		for p, ok := heads[seat], true; ok; p, ok = follower[p] {
			cells = append(cells, p)
		}
		pic.bodies = append(pic.bodies, cells)
	}
	return pic
}

func (pic picture) String() string {
	rows := make([][]byte, pic.height)
	for y := range rows {
		rows[y] = []byte(strings.Repeat(".", int(pic.width)))
	}
	for _, p := range pic.food {
		rows[p.Y][p.X] = '*'
	}
	for _, p := range pic.walls {
		rows[p.Y][p.X] = '#'
	}
	for seat, cells := range pic.bodies {
		for i, p := range cells {
			rows[p.Y][p.X] = byte('A' + seat)
			if i > 0 {
				rows[p.Y][p.X] = arrows[p.toward(cells[i-1])]
			}
		}
	}
	var text strings.Builder
	for _, row := range rows {
		text.WriteString("\n" + string(row))
	}
	return text.String()
}

func (pic picture) expect(t *testing.T, want string) {
	t.Helper()
	if want = "\n" + strings.Join(strings.Fields(want), "\n"); pic.String() != want {
		t.Errorf("the board is%s\nand should be%s", pic, want)
	}
}

func headingOf(cells []Point) Direction { return cells[1].toward(cells[0]) }

// pit seats the picture's snakes; with no seats given, from 0.
func (pic picture) pit(size int, seats ...engine.Seat) pit {
	p := newPit(pic.width, pic.height, size)
	p.grid.fill(pic.food, foodTile)
	for i, cells := range pic.bodies {
		seat := engine.Seat(i)
		if seats != nil {
			seat = seats[i]
		}
		p.place(seat, newBody(cells), headingOf(cells))
	}
	return p
}

func setupOf(mode string, seed uint64) engine.Setup {
	return engine.Setup{Game: "snake", Mode: mode, Version: version, Seed: engine.NumberedSeed(seed)}
}

func start(t testing.TB, setup engine.Setup) engine.Game {
	t.Helper()
	game, err := Rules().New(setup)
	if err != nil {
		t.Fatal(err)
	}
	return game
}

func apply(t testing.TB, game engine.Game, move engine.Move) {
	if err := game.Apply(move); err != nil {
		t.Helper()
		t.Fatalf("%+v: %v", move, err)
	}
}
