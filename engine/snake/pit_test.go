package snake

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"example.com/arcade/engine"
)

// Each picture is played with its snakes on the seats in every order.
func TestCollisionPictures(t *testing.T) {
	for _, c := range []struct{ name, before, after, fates string }{
		{"passing", `
			>>A...
			...B<<`, `
			.>>A..
			..B<<.`, "lives, lives"},
		{"into one cell", `>>A.B<<`, `.......`, "snake B, snake A"},
		{"onto one food", `>>A*B<<`, `...*...`, "snake B, snake A"},
		{"swapping", `>>AB<<`, `......`, "snake B, snake A"},
		{"into a side", `
			.>>A.
			..B..
			..^<.`, `
			..>>A
			.....
			.....`, "lives, snake A"},
		{"into a tail that leaves", `>>A>>B.`, `.>>A>>B`, "lives, lives"},
		{"into a tail that stays", `>>A>>B*`, `...>>>B`, "snake B, lives"},
		{"into the tail of a snake that crashes", `>>A>>B`, `.>>A..`, "lives, wall"},
		{"into a head that crashes", `
			.>>A
			...B
			..>^`, `
			....
			....
			....`, "wall, snake A"},
		{"into itself", `
			v<<.
			>A^.
			.>^.`, `
			....
			....
			....`, "self"},
		{"three into one cell", `
			...v<..
			...C...
			>>A.B<<`, `
			.......
			.......
			.......`, "snake C, snake C, snake B"},
	} {
		pic := readPicture(c.before)
		for _, seats := range [][]engine.Seat{{0, 1, 15}, {0, 15, 1}, {1, 0, 15}, {1, 15, 0}, {15, 0, 1}, {15, 1, 0}} {
			t.Run(fmt.Sprint(c.name, seats), func(t *testing.T) {
				p := pic.pit(ArenaSeats, seats...)
				p.advance(seatSet{})
				after := picture{width: pic.width, height: pic.height, food: pic.food}
				var fates []string
				for _, seat := range seats[:len(pic.bodies)] {
					s := p.snakes[seat]
					cells, fate := []Point(nil), string(s.end)
					if s.alive() {
						cells, fate = s.body.cells(), "lives"
					} else if s.killer != engine.Nobody {
						fate += fmt.Sprintf(" %c", 'A'+slices.Index(seats, s.killer))
					}
					after.bodies, fates = append(after.bodies, cells), append(fates, fate)
				}
				after.expect(t, c.after)
				if got := strings.Join(fates, ", "); got != c.fates {
					t.Errorf("the fates are %q, want %q", got, c.fates)
				}
			})
		}
	}
}

func TestPilot(t *testing.T) {
	for name, c := range map[string]struct {
		board string
		want  Direction
	}{
		"turns to food": {`
			.......
			..>>A..
			....*..`, Down},
		"goes straight on when that is as good": {`
			.......
			..>>A..
			......*`, Right},
		"keeps out of a pocket": {`
			.*.B<<<
			>>A>>>^
			.......
			.......`, Down},
		"gives way to another head": {`
			.......
			>>A.B<<
			.......
			...*...`, Down},
	} {
		pic := readPicture(c.board)
		p := pic.pit(2)
		if got := p.pilot(0, pic.food[0], engine.Seed{}.Draw("bot", 0)); got != c.want {
			t.Errorf("%s: heads %v, want %v", name, got, c.want)
		}
	}
}
