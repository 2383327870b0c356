package e2e_test

import (
	"bytes"
	"os"
	"testing"
	"time"

	"github.com/charmbracelet/x/vt"

	"example.com/arcade/arcade/internal/arcadetest"
	"example.com/arcade/arcade/internal/arcadetest/picture"
	"example.com/arcade/engine/guess"
	"example.com/arcade/engine/snake"
	"example.com/arcade/engine/twentyfour"
)

// filmed is a player with a camera behind them, if there is one.
type filmed struct {
	seated
	camera *picture.Camera
	film   picture.Film
}

// roll lets time pass, on film.
func (f *filmed) roll(span time.Duration) {
	const frame = 40 * time.Millisecond
	for ; span > 0; span -= frame {
		if f.camera != nil {
			f.Look(func(screen *vt.Emulator) { f.film.Add(f.camera.Take(screen, picture.Dark), frame) })
		}
		f.v.Pass(frame)
	}
}

func (f *filmed) types(keys string, each time.Duration) {
	for _, key := range keys {
		f.press(string(key))
		f.roll(each)
	}
}

// eats plays to a score, and then straight on to the end.
func (f *filmed) eats(score int) {
	view := func() snake.View { return f.v.scene("ada").View.(snake.View) }
	for view().End == "" {
		before := view()
		if f.v.scene("ada").Score < score {
			f.press(towardFood(before))
		}
		for view().Ticks == before.Ticks && view().End == "" {
			f.roll(time.Millisecond)
		}
	}
}

// TestDemo plays the README's animation. docs/demo.sh has it filmed.
func TestDemo(t *testing.T) {
	path, f := os.Getenv("ARCADE_WRITE_DEMO"), new(filmed)
	atVenue(t, func(v *venue) {
		if path != "" {
			var err error
			f.camera, err = picture.NewCamera()
			v.must(err)
		}
		v.regulars("snake", "classic", 9, 16, 23)
		v.regulars("24", "classic", 14, 9)
		v.regulars("guess", "marathon", 27, 22)
		v.regulars("2048", "classic", 20236, 7120)
		ada := v.player("ada")
		v.sit(ada, "24").makes24("ada", 1).press(arcadetest.CtrlC)
		v.sit(ada, "guess").hunt().press(arcadetest.CtrlC)
		v.Pass(5 * time.Second)

		f.seated = v.sitAt(arcadetest.Terminal{Term: "xterm-256color", Width: 100, Height: 28}, ada, "").press(darkBackground)
		f.roll(1800 * time.Millisecond)
		f.press("1").eatUntil("ada", 21)
		f.eats(25)
		f.roll(3200 * time.Millisecond)
		f.shows("New arcade record").press("q")

		f.types("2", 900*time.Millisecond)
		f.types(twentyfour.Solve(v.handOf("ada"))[0]+"\r", 120*time.Millisecond)
		f.roll(1200 * time.Millisecond)
		f.shows("Score 1").press(arcadetest.Escape, "y").toResult().press("q", "3")

		for range 3 {
			f.types(firstThatFits(v.scene("ada").View.(guess.View).Rounds[0].Tries)+"\r", 120*time.Millisecond)
			f.roll(500 * time.Millisecond)
		}
		f.shows("Tries left 4").press("q", "y").toResult().press("q", "4").slides(14)
		f.types("asasdsas", 240*time.Millisecond)
		f.shows("Top tile")
	})
	if path != "" && !t.Failed() {
		var gif bytes.Buffer
		if err := f.film.Encode(&gif); err != nil {
			t.Fatal(err)
		}
		if err := os.WriteFile(path, gif.Bytes(), 0o644); err != nil {
			t.Fatal(err)
		}
	}
}
