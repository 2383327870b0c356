package term

import (
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	uv "github.com/charmbracelet/ultraviolet"
	"github.com/charmbracelet/x/vt"
)

var standard = Viewport{Width: 80, Height: 24, Theme: Theme{Palette: Standard}}

// looks asks the emulator itself what each style of a palette looks like.
func looks(palette *Palette) (styles [styleCount]uv.Style) {
	for style, parameters := range palette {
		emulator := vt.NewEmulator(2, 1)
		_, _ = emulator.WriteString("\x1b[" + parameters + "mx")
		styles[style] = emulator.CellAt(0, 0).Style
	}
	return styles
}

func scribble(seed uint64) func(*Canvas) {
	texts := []string{"a", "snake", "  ", "██▓▓", "漢字", "x漢", "ก่อ", "नमे", "→ ●", "\x1b[31m", "a\r\nb", "\u202e", "\u0301"}
	return func(c *Canvas) {
		chance := rand.New(rand.NewPCG(seed, 0))
		for range chance.IntN(60) {
			x, y, style := chance.IntN(c.Width+6)-3, chance.IntN(min(c.Height, 6)+2)-1, Style(chance.IntN(int(styleCount)))
			if chance.IntN(2) == 0 {
				y = c.Height - 1 - y
			}
			if chance.IntN(8) == 0 {
				c.Box(x, y, chance.IntN(20), chance.IntN(5), style)
			} else {
				c.Text(x, y, style, texts[chance.IntN(len(texts))])
			}
		}
	}
}

func TestATerminalHoldsExactlyTheLastFrame(t *testing.T) {
	palettes := []*Palette{Standard, ColorBlind, Contrast, Mono}
	styles := map[*Palette][styleCount]uv.Style{}
	for _, palette := range palettes {
		styles[palette] = looks(palette)
	}
	for seed := range uint64(25) {
		chance := rand.New(rand.NewPCG(seed, 1))
		view, emulator := standard, vt.NewEmulator(standard.Width, standard.Height)
		_, _ = emulator.WriteString(EnterScreen)
		var painter Painter
		for frame := range 25 {
			if chance.IntN(5) == 0 {
				view = Viewport{Width: 1 + chance.IntN(100), Height: 1 + chance.IntN(30), Theme: Theme{palettes[chance.IntN(4)], Charset(chance.IntN(3))}}
				emulator.Resize(view.Width, view.Height)
			}
			draw := scribble(chance.Uint64N(1000))
			_, _ = emulator.Write(painter.Paint(nil, view, draw))

			want := Canvas{Width: min(view.Width, MaxWidth), Height: min(view.Height, MaxHeight), charset: view.Theme.Charset, clusters: new(clusters)}
			draw(&want)
			if x, y, same := compare(emulator, &want, styles[view.Theme.Palette]); !same {
				t.Fatalf("seed %d, frame %d, %+v: the terminal has %+v at %d,%d\n%s", seed, frame, view, emulator.CellAt(x, y), x, y, emulator)
			}
			if again := painter.Paint(nil, view, draw); len(again) > 0 {
				t.Fatalf("the same frame again sent %q", again)
			}
		}
	}
}

func compare(emulator *vt.Emulator, want *Canvas, styles [styleCount]uv.Style) (x, y int, same bool) {
	left, top := (emulator.Width()-want.Width)/2, (emulator.Height()-want.Height)/2
	for y := range emulator.Height() {
		for x := range emulator.Width() {
			var value cell
			if x >= left && x < left+want.Width && y >= top && y < top+want.Height {
				value = want.rows[y-top][x-left]
			}
			if value.glyph() == wideTail {
				continue
			}
			text, got := string(want.clusters.appendGlyph(nil, value.glyph())), emulator.CellAt(x, y)
			if want.charset == ASCIIOnly {
				text = strings.ReplaceAll(text, string(wideUnknown), "?")
			}
			style := styles[value.style()]
			looksRight := got.Style.Equal(&style)
			if value == 0 {
				// A blank shows nothing of its style but a background or a line.
				looksRight = got.Style.Bg == nil && got.Style.Attrs&uv.AttrReverse == 0 && got.Style.Underline == 0
			}
			if got.Content != text || !looksRight {
				return x, y, false
			}
		}
	}
	return 0, 0, true
}

func TestTextCannotActOnATerminal(t *testing.T) {
	var painter Painter
	painter.Paint(nil, standard, func(*Canvas) {})
	out := painter.Paint(nil, standard, func(c *Canvas) { c.Text(0, 0, Plain, "a\x1b]0;x\a\r\n\u009b\u202e\u200db") })
	if want := "\x1b[1;1Ha]0;xb"; string(out) != want {
		t.Errorf("sent %q, want %q", out, want)
	}
}

func snakeAt(x int) func(*Canvas) {
	return func(c *Canvas) {
		c.Box(19, 1, 42, 22, Wall)
		c.Text(1, 0, Accent, "Own · wrap")
		c.Text(x, 10, Own, "██▓▓▓▓")
	}
}

func TestAStepSendsOnlyWhatChangedAndAllocatesNothing(t *testing.T) {
	var painter Painter
	frames := [...]func(*Canvas){snakeAt(30), snakeAt(28)}
	buffer := painter.Paint(nil, standard, snakeAt(32))
	painter.Paint(buffer[:0], standard, frames[0])
	if got, want := string(painter.Paint(buffer[:0], standard, frames[1])), "\x1b[11;29H██▓▓\x1b[2C  "; got != want {
		t.Errorf("a step sent %q, want %q", got, want)
	}
	n := 0
	// The race detector makes the pool drop a canvas now and then; the average still rounds to 0.
	if allocations := testing.AllocsPerRun(200, func() { n++; painter.Paint(buffer[:0], standard, frames[n%2]) }); allocations > 0 {
		t.Errorf("a step allocates %v times", allocations)
	}
}

func TestWrapAndClipCountCells(t *testing.T) {
	if got, want := Wrap("one two 三四五六 seven", 7), []string{"one two", "三四五", "六", "seven"}; !slices.Equal(got, want) {
		t.Errorf("wrapped as %q", got)
	}
	if got := Clip("山田たろう", 6); got != "山田…" {
		t.Errorf("clipped to %q", got)
	}
}

func BenchmarkStep(b *testing.B) {
	var painter Painter
	frames := [...]func(*Canvas){snakeAt(30), snakeAt(28)}
	var buffer []byte
	for n := 0; b.Loop(); n++ {
		buffer = painter.Paint(buffer[:0], standard, frames[n%2])
	}
}
