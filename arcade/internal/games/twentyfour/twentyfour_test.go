package twentyfour

import (
	"reflect"
	"slices"
	"strings"
	"testing"
	"time"

	"example.com/arcade/arcade/internal/game"
	"example.com/arcade/arcade/internal/term"
	"example.com/arcade/engine"
	"example.com/arcade/engine/twentyfour"
)

// run plays a script of "skip", "timeout" and the times of right answers.
func run(t *testing.T, mode string, seed uint64, script string) twentyfour.View {
	t.Helper()
	g, err := twentyfour.Rules().New(engine.Setup{Game: "24", Mode: mode, Version: 1, Seed: engine.NumberedSeed(seed)})
	for word := range strings.FieldsSeq(script) {
		move := engine.Move{Wait: time.Second}
		if wait, notTime := time.ParseDuration(word); notTime == nil {
			move = engine.Move{Wait: wait, Text: twentyfour.Solve(g.View().(twentyfour.View).Hand)[0]}
		} else if word == "timeout" {
			move = engine.Move{Kind: engine.Timeout, Wait: g.Clock()}
		}
		if err == nil {
			err = g.Apply(move)
		}
	}
	if err != nil {
		t.Fatal(err)
	}
	return g.View().(twentyfour.View)
}

// typeInto presses keys a second apart, with a newline for Enter, and reports whether the page is still open.
func typeInto(page game.Page, at *time.Time, keys string) (open bool) {
	for _, r := range keys {
		*at = at.Add(time.Second)
		key := term.Key{Code: term.Char, Rune: r, At: *at}
		if code, special := map[rune]term.Code{'\n': term.Enter, '\t': term.Tab, '\x1b': term.Escape}[r]; special {
			key.Code, key.Rune = code, 0
		}
		open = page.Key(key)
	}
	return open
}

func after(page game.Page, keys string) game.Page {
	typeInto(page, new(time.Time), keys)
	return page
}

func TestADailyIsSharedAsSquaresAndAsWords(t *testing.T) {
	for script, want := range map[string][3]string{
		"":                                   {"0/10", "⬜⬜⬜⬜⬜⬜⬜⬜⬜⬜", "0 of 10 solved"},
		"3s 20s timeout 2s skip 15s timeout": {"4/10", "🟩🟨🟧🟥🟩🟥⬜⬜⬜⬜", "4 of 10 solved, fastest 3 seconds"},
	} {
		view := run(t, engine.Daily, 1, script)
		if got := append(squares(view), share(view)); !slices.Equal(got, want[:]) {
			t.Errorf("%q is shared as %q, want %q", script, got, want)
		}
	}
}

func TestProgressHasABarForEachRunButPractice(t *testing.T) {
	got := progress([]engine.View{
		run(t, engine.Classic, 1, "skip"), run(t, twentyfour.Practice, 1, "100ms"), run(t, engine.Classic, 1, ""),
		run(t, twentyfour.Easy, 1, "9s 4s 2500ms timeout 5s"),
	})
	var figures []string
	for _, figure := range got.Figures {
		figures = append(figures, figure.Value)
	}
	if !slices.Equal(figures, []string{"6.5 s", "2.5 s", "67%", "3"}) ||
		!slices.Equal(got.Charts[0].Values, []float64{6.5}) || !slices.Equal(got.Charts[1].Values, []float64{0, 80}) {
		t.Errorf("the progress is %+v", got)
	}
	if got := progress(nil); !reflect.DeepEqual(got, game.Progress{}) {
		t.Errorf("no runs give %+v", got)
	}
}

func TestTheDrillHasHandsNotSolvedSinceTheyWereMissed(t *testing.T) {
	older, newer := run(t, engine.Classic, 1, "skip skip timeout"), run(t, engine.Classic, 1, "timeout 2s")
	other := run(t, engine.Classic, 2, "skip")
	want := []twentyfour.Hand{other.Record[0].Hand, older.Record[2].Hand, older.Record[1].Hand}
	if got := missedHands([]engine.View{older, newer, other, other}); !slices.Equal(got, want) {
		t.Errorf("the drill has %v, want %v", got, want)
	}
}

func TestTheGuideEndsOnlyWhenItIsSkippedOrDone(t *testing.T) {
	const both = "4*5+3+1\nu+i*o-p"
	for keys, want := range map[string]bool{
		"\n": true, "4*\x1b": false, "4*\n": true, "4+5+3+1\n": true, "4*5+3+a\n\n": true,
		both: true, both + "x": true, both + "\n": false, "u*i+o+p6*8/(4-2)\n\n": false,
	} {
		if open := typeInto(newGuide(), new(time.Time), keys); open != want {
			t.Errorf("after %q the guide is open: %t, want %t", keys, open, want)
		}
	}
	page, now := newGuide(), new(time.Time)
	if typeInto(page, now, both); !page.Key(term.Key{Code: term.Enter, At: now.Add(100 * time.Millisecond)}) {
		t.Error("an Enter straight after the last merge started the game")
	}
}

func TestEachKeyOfALessonLeadsToItsNextStep(t *testing.T) {
	g, now := newGuide().(*guide), new(time.Time)
	for i, l := range lessons {
		for _, step := range l.steps {
			if g.lesson != i || g.entry.text() != step.entry {
				t.Fatalf("lesson %d has %q, want lesson %d with %q", g.lesson, g.entry.text(), i, step.entry)
			}
			typeInto(g, now, strings.Replace(step.key, "Enter", "\n", 1))
		}
	}
	if g.lesson != len(lessons) {
		t.Error("the last key does not solve its hand")
	}
}

func TestNothingIsClippedInAnyWindow(t *testing.T) {
	missed := []engine.View{run(t, engine.Classic, 1, "skip")}
	pages := map[string]func(*term.Canvas){
		"guide":       after(newGuide(), "4*5").Draw,
		"merged":      after(newGuide(), "4*5+3+1\nu/p-o*i").Draw,
		"long answer": after(newGuide(), strings.Repeat("(10+", 25)).Draw,
		"last page":   after(newGuide(), "4*5+3+1\nu+i*o-p").Draw,
		"no drill":    drillTool().Open(nil).Draw,
		"drill":       after(drillTool().Open(missed), "\n").Draw,
		"solver":      after(solverTool().Open(nil), "10 q 2 4").Draw,
		"daily": func(c *term.Canvas) {
			draw(c, game.Scene{Frame: game.Frame{View: run(t, engine.Daily, 1, "2s 2s")}, Best: 100}, nil)
		},
	}
	for _, theme := range []term.Theme{{Palette: term.Dark}, {Palette: term.Basic}, {Palette: term.Mono, Charset: term.ASCIIOnly}} {
		var painter term.Painter
		check := func(name string, width, height int, draw func(*term.Canvas)) {
			painter.Paint(nil, term.Viewport{Width: width, Height: height, Theme: theme}, func(c *term.Canvas) {
				if draw(c); c.Clipped() {
					t.Fatalf("%s is clipped at %d×%d", name, width, height)
				}
			})
		}
		for _, width := range []int{40, 41, 44, 51, 60, 69, 70, 79, 80, 100, 119, 120, 141, 200} {
			for _, height := range []int{20, 21, 22, 24, 30, 39, 40, 47, 60} {
				for name, page := range pages {
					check(name, width, height, page)
				}
			}
		}
		for width := 16; width <= 46; width++ {
			for height := 5; height <= 20; height++ {
				check("the poster", width, height, poster)
			}
		}
	}
}
