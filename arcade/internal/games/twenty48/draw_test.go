package twenty48

import (
	"fmt"
	"strings"
	"testing"
	"time"

	"example.com/arcade/arcade/internal/domain"
	"example.com/arcade/arcade/internal/game"
	"example.com/arcade/arcade/internal/term"
	"example.com/arcade/engine"
	"example.com/arcade/engine/twenty48"
)

func fitsIn(t *testing.T, what string, width, height int, draw func(*term.Canvas)) {
	t.Helper()
	for _, theme := range []term.Theme{{Palette: term.Dark}, {Palette: term.Mono, Charset: term.ASCIIOnly}} {
		new(term.Painter).Paint(nil, term.Viewport{Width: width, Height: height, Theme: theme}, func(c *term.Canvas) {
			if draw(c); c.Clipped() {
				t.Fatalf("%s does not fit %dx%d (ASCII: %v)", what, width, height, c.ASCII())
			}
		})
	}
}

func TestTheFullestScreenFitsEveryWindow(t *testing.T) {
	corner := twenty48.Cell{Row: 3, Column: 3}
	view := twenty48.View{
		Board: twenty48.Board{{2}, {}, {}, {131072, 16384, 2048, 4096}}, Score: 2400000, Moves: 150, MaxMoves: 200,
		Last: twenty48.Move{Direction: "down", Points: 4096, Slides: []twenty48.Slide{{To: corner, Value: 2048, Merged: true}}},
	}
	for _, width := range []int{40, 47, 60, 66, 72, 79, 80, 100, 120, 150, 200} {
		for _, height := range []int{20, 21, 23, 24, 27, 30, 33, 40, 47, 55, 60} {
			for age, ghost := range map[time.Duration]*game.Ghost{slideTime: nil, swellTime: {Run: &domain.Run{}, View: view}} {
				scene := game.Scene{Frame: game.Frame{View: view, Ghost: ghost}, Age: age, Best: 9000, Record: 90000}
				fitsIn(t, fmt.Sprint("the game after ", age), width, height, func(c *term.Canvas) { draw(c, scene, "") })
			}
		}
	}
}

func TestThePosterFitsEverySize(t *testing.T) {
	for width := 16; width <= 46; width++ {
		for height := 5; height <= 20; height++ {
			fitsIn(t, "the poster", width, height, poster)
		}
	}
}

func ended(score, top int) engine.View {
	return twenty48.View{Board: twenty48.Board{{top}}, Score: score, Moves: score / 10}
}

func TestTheSquaresClimbToTheTopTile(t *testing.T) {
	if got := strings.Join(squares(ended(700, 64)), " "); got != "700 points, top tile 64 ⬜🟨🟨🟧🟧🟥⬛⬛" {
		t.Errorf("got %s", got)
	}
}

func TestProgressCountsRunsByTheirTopTile(t *testing.T) {
	got := progress([]engine.View{ended(0, 2), ended(20, 8), ended(6000, 512), ended(2980, 256)})
	want := "{[{Best tile 512} {Best score 6000} {Average score 3000} {Most moves 600}] " +
		"[{Top tiles  [1 0 0 0 1 1] [<32 32 64 128 256 512]} {Scores  [20 6000 2980] []}]}"
	if fmt.Sprint(got) != want {
		t.Errorf("got %v", got)
	}
}
