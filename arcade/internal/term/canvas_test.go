package term

import (
	"image/color"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
	"time"

	uv "github.com/charmbracelet/ultraviolet"
	"github.com/charmbracelet/x/ansi"
	"github.com/charmbracelet/x/vt"
)

var standard = Viewport{Width: 80, Height: 24, Theme: Theme{Palette: Basic}}

var palettes = []*Palette{Dark, Light, Either, Basic, Dark.ColorBlind(), Basic.ColorBlind(), Contrast, Mono}

// look is how an emulator should hold a pen.
func look(p pen) (style uv.Style) {
	shade := func(code colorCode) color.Color {
		switch {
		case code == 0:
			return nil
		case code >= black+bright:
			return ansi.BasicColor(code - black - bright + 8)
		case code >= black:
			return ansi.BasicColor(code - black)
		}
		return ansi.IndexedColor(code)
	}
	style.Fg, style.Bg = shade(p.ink), shade(p.paper)
	for ours, theirs := range map[attributes]uint8{bold: uv.AttrBold, faint: uv.AttrFaint, reverse: uv.AttrReverse} {
		if p.attributes&ours != 0 {
			style.Attrs |= theirs
		}
	}
	if p.attributes&underline != 0 {
		style.Underline = uv.UnderlineSingle
	}
	return style
}

func scribble(seed uint64) func(*Canvas) {
	texts := []string{"a", "snake", "  ", "██▓▓", "漢字", "x漢", "ก่อ", "नमे", "→ ●", "\x1b[31m", "a\r\nb", "\u202e", "\u0301", "🟩𠀋"}
	return func(whole *Canvas) {
		chance := rand.New(rand.NewPCG(seed, 0))
		ink := func() Style { return Style(chance.IntN(int(inkCount))) }
		for range chance.IntN(60) {
			c := whole
			if chance.IntN(3) == 0 {
				c = c.Part(chance.IntN(20)-2, chance.IntN(4)-1, chance.IntN(30), chance.IntN(8))
			}
			x, y := chance.IntN(c.Width+6)-3, chance.IntN(min(c.Height, 6)+2)-1
			style := []Style{ink(), ink().On(ink()), ink().Filled(), ink().Solid(), ink().Heavy()}[chance.IntN(5)]
			if chance.IntN(2) == 0 {
				y = c.Height - 1 - y
			}
			switch chance.IntN(10) {
			case 0:
				c.Box(x, y, chance.IntN(20), chance.IntN(5), style)
			case 1:
				c.Paper(x, y, chance.IntN(20), chance.IntN(5), ink())
			case 2:
				c.Dots(x, y, chance.IntN(5), chance.IntN(5), ink())
			default:
				c.Text(x, y, style, texts[chance.IntN(len(texts))])
			}
		}
	}
}

func drawn(view Viewport, draw func(*Canvas)) *Canvas {
	size := view.Canvas()
	c := &Canvas{Width: size.Width, Height: size.Height}
	c.grid = &grid{Theme: view.Theme, cells: make([]cell, size.Width*size.Height), stride: size.Width, clusters: new(clusters)}
	draw(c)
	return c
}

func TestATerminalHoldsExactlyTheLastFrame(t *testing.T) {
	for seed := range uint64(25) {
		chance := rand.New(rand.NewPCG(seed, 1))
		view, emulator := standard, vt.NewEmulator(standard.Width, standard.Height)
		_, _ = emulator.WriteString(EnterScreen)
		var painter Painter
		for frame := range 25 {
			if chance.IntN(5) == 0 {
				scale := []int{1, 1, 1, 3}[chance.IntN(4)]
				theme := Theme{palettes[chance.IntN(len(palettes))], Charset(chance.IntN(3))}
				view = Viewport{Width: 1 + chance.IntN(100*scale), Height: 1 + chance.IntN(30*scale), Theme: theme}
				emulator.Resize(view.Width, view.Height)
			}
			draw := scribble(chance.Uint64N(1000))
			_, _ = emulator.Write(painter.Paint(nil, view, draw))
			if x, y, same := compare(emulator, drawn(view, draw)); !same {
				t.Fatalf("seed %d, frame %d, %+v: the terminal has %+v at %d,%d\n%s", seed, frame, view, emulator.CellAt(x, y), x, y, emulator)
			}
			if again := painter.Paint(nil, view, draw); len(again) > 0 {
				t.Fatalf("the same frame again sent %q", again)
			}
		}
	}
}

func compare(emulator *vt.Emulator, want *Canvas) (x, y int, same bool) {
	left, top := (emulator.Width()-want.Width)/2, (emulator.Height()-want.Height)/2
	for y := range emulator.Height() {
		for x := range emulator.Width() {
			var value cell
			if want.holds(x-left, y-top) {
				value = want.row(y - top)[x-left]
			}
			if value.glyph() == wideTail {
				continue
			}
			text, got := string(want.clusters.appendGlyph(nil, value.glyph())), emulator.CellAt(x, y)
			if want.Charset == ASCIIOnly {
				text = strings.ReplaceAll(text, string(wideUnknown), "?")
			}
			style, shown := look(want.Palette.pen(value.style())), got.Style
			if text == " " && style.Attrs&uv.AttrReverse == 0 {
				// A blank shows nothing of its style but a background or a line.
				style.Fg, style.Attrs, shown.Fg, shown.Attrs = nil, 0, nil, shown.Attrs&uv.AttrReverse
			}
			if got.Content != text || !shown.Equal(&style) {
				return x, y, false
			}
		}
	}
	return 0, 0, true
}

func TestDotsShareACell(t *testing.T) {
	draw := func(c *Canvas) {
		c.Paper(0, 0, 5, 1, Ground)
		c.Sprite(0, 0, 1, map[rune]Style{'r': Red, 'b': Blue}, "r.rr.", ".rrb.")
	}
	for palette, want := range map[*Palette]string{
		Dark:  "\x1b[38;5;203;48;5;234m▀\x1b[38;5;234;48;5;203m▀ \x1b[38;5;203;48;5;69m▀\x1b[48;5;234m ",
		Basic: "\x1b[31m▀▄\x1b[41m \x1b[104m▀",
		Mono:  "▀▄██",
	} {
		var painter Painter
		_, got, _ := strings.Cut(string(painter.Paint(nil, Viewport{Width: 80, Height: 24, Theme: Theme{Palette: palette}}, draw)), "1;1H")
		if got != want {
			t.Errorf("sent %q, want %q", got, want)
		}
	}
}

// WCAG asks for 4.5 in small text, and 3 in bold or large.
func TestTextCanBeReadOnItsBackground(t *testing.T) {
	contrast := func(a, b color.Color) float64 {
		return (max(luminance(a), luminance(b)) + 0.05) / (min(luminance(a), luminance(b)) + 0.05)
	}
	dark, light := color.Gray{0x1e}, color.White
	for ink := Dim; ink < Surface; ink++ {
		for name, on := range map[string]struct {
			palette    *Palette
			background color.Color
			least      float64
		}{"dark": {Dark, dark, 4.5}, "light": {Light, light, 3}, "either, dark": {Either, dark, 3}, "either, light": {Either, light, 3}} {
			if fg := look(on.palette.pen(ink)).Fg; fg != nil && ink != Faint && contrast(fg, on.background) < on.least {
				t.Errorf("ink %d on %s has a contrast of %.1f", ink, name, contrast(fg, on.background))
			}
			if label := look(on.palette.pen(ink.Filled())); contrast(label.Fg, label.Bg) < 4.5 {
				t.Errorf("ink %d, filled, on %s has a contrast of %.1f", ink, name, contrast(label.Fg, label.Bg))
			}
		}
	}
}

func TestATerminalsAnswerAboutItsBackgroundIsAKey(t *testing.T) {
	for reply, want := range map[string][]Code{
		"\x1b]11;rgb:0000/0000/0000\a":       {DarkBackground, Char},
		"\x1b]11;rgb:fd/f6/e3\x1b\\":         {LightBackground, Char},
		"\x1b]11;rgba:2828/2a2a/3636/ffff\a": {DarkBackground, Char},
		"\x1b]10;rgb:ffff/ffff/ffff\a":       {Char},
		"\x1b]11;what\a":                     {Char},
	} {
		var got []Code
		new(Decoder).Feed([]byte(reply+"x"), time.Now(), func(key Key) { got = append(got, key.Code) })
		if !slices.Equal(got, want) {
			t.Errorf("%q gave %v, want %v", reply, got, want)
		}
	}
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
	if allocations := testing.AllocsPerRun(2000, func() { n++; painter.Paint(buffer[:0], standard, frames[n%2]) }); allocations > 0 {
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
