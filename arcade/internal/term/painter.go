package term

import (
	"hash/maphash"
	"slices"
	"strconv"
	"sync"
)

// EnterScreen and LeaveScreen take a terminal over and give it back: the alternate screen,
// the cursor, line wrapping and bracketed paste. LeaveScreen clears the screen first,
// for terminals that have only one.
const (
	EnterScreen = "\x1b[?1049h" + plainKeys + "\x1b[?25l\x1b[?7l\x1b[?2004h"
	LeaveScreen = "\x1b[m\x1b[H\x1b[2J\x1b[?2004l\x1b[?7h\x1b[?25h\x1b[?1049l"
)

// plainKeys turns off what another program may have left on, in this order: mouse
// reports and their encodings; reports of focus, colour scheme and size; application
// arrows and keypad; and xterm's and kitty's own ways to send keys.
const plainKeys = "\x1b[?9;1000;1002;1003;1005;1006;1015;1016l" + "\x1b[?1004;2031;2048l" + "\x1b[?1l\x1b>" + "\x1b[>4;0m\x1b[=0;1u"

const (
	maxClusters = 256
	unknown     = -1
	// shortGap is the most blanks that are cheaper to write than to jump.
	shortGap = 3
)

// Frames are drawn on shared canvases, which stay in the processor's cache.
// A session keeps only what its terminal holds.
var scratch = sync.Pool{New: func() any { return new(Canvas) }}

var rowSeed = maphash.MakeSeed()

// Painter keeps one terminal in step with the frames drawn for it. Its zero
// value is ready to use.
type Painter struct {
	view     Viewport
	valid    bool
	pen      Style
	x, y     int
	clusters clusters
	// sums let an unchanged row be skipped without reading it from memory, which
	// with thousands of sessions costs more than hashing the new one.
	sums  [MaxHeight]uint64
	shown [MaxHeight]row
}

// Viewport is the window and the theme to paint for.
type Viewport struct {
	Width, Height int
	Theme         Theme
}

// Invalidate makes the next frame repaint everything.
func (p *Painter) Invalidate() { p.valid = false }

// Paint has draw make a frame, and appends to out what turns the last frame
// into this one: nothing, if they are the same.
func (p *Painter) Paint(out []byte, view Viewport, draw func(*Canvas)) []byte {
	if !p.valid || view != p.view || len(p.clusters) > maxClusters {
		*p = Painter{view: view, valid: true, y: unknown}
		out = append(out, "\x1b[m\x1b[2J"...)
	}
	c := scratch.Get().(*Canvas)
	*c = Canvas{
		Width: min(view.Width, MaxWidth), Height: min(view.Height, MaxHeight),
		charset: view.Theme.Charset, clusters: &p.clusters,
	}
	draw(c)
	for y := range c.Height {
		sum := maphash.Comparable(rowSeed, c.rows[y])
		if sum == p.sums[y] {
			continue
		}
		p.sums[y] = sum
		for x, value := range c.rows[y][:c.Width] {
			if value != p.shown[y][x] {
				out = p.paintCell(out, x, y, value)
			}
		}
	}
	c.clusters = nil
	scratch.Put(c)
	return out
}

// Change is narrow text that replaces as much narrow text.
type Change struct {
	X, Y  int
	Style Style
	Text  string
}

// Patch is a few changes to a frame. It is an array so that making one allocates nothing.
type Patch [4]Change

// Patch appends to out what makes a few changes to the last frame painted. It
// is for a caller who knows that drawing the whole frame would change no more.
func (p *Painter) Patch(out []byte, changes *Patch) []byte {
	for _, change := range changes {
		x, y := change.X, change.Y
		for _, r := range change.Text {
			p.sums[y] = 0
			out = p.paintCell(out, x, y, newCell(cell(p.view.Theme.Charset.substitute(r)), change.Style))
			x++
		}
	}
	return out
}

func (p *Painter) paintCell(out []byte, x, y int, value cell) []byte {
	glyph := value.glyph()
	if p.shown[y][x] = value; glyph == wideTail {
		return out
	}
	out = p.moveTo(out, x, y)
	if value != 0 || !p.penLeavesBlanks() {
		out = p.setPen(out, value.style())
	}
	if glyph == wideUnknown && p.view.Theme.Charset == ASCIIOnly {
		out = append(out, "??"...)
	} else {
		out = p.clusters.appendGlyph(out, glyph)
	}
	// Terminals disagree on the width of other characters, and on where the
	// cursor is after the last column.
	if p.x++; glyph != 0 && !isDrawing(rune(glyph)) || p.x == min(p.view.Width, MaxWidth) {
		p.y = unknown
	}
	return out
}

// penLeavesBlanks reports whether a space in the current style looks like a plain one.
func (p *Painter) penLeavesBlanks() bool { return !p.pen.fills() && p.pen != Bad && p.pen != Warn }

func (p *Painter) moveTo(out []byte, x, y int) []byte {
	gap := x - p.x
	switch {
	case y != p.y || gap < 0:
		out = append(out, "\x1b["...)
		out = strconv.AppendInt(out, int64(max(0, p.view.Height-MaxHeight)/2+y+1), 10)
		out = append(out, ';')
		out = strconv.AppendInt(out, int64(max(0, p.view.Width-MaxWidth)/2+x+1), 10)
		out = append(out, 'H')
	case gap <= shortGap && p.penLeavesBlanks() && !slices.ContainsFunc(p.shown[y][p.x:x], cell.inked):
		out = append(out, "   "[:gap]...)
	case gap > 0:
		out = append(out, "\x1b["...)
		out = strconv.AppendInt(out, int64(gap), 10)
		out = append(out, 'C')
	}
	p.x, p.y = x, y
	return out
}

func (p *Painter) setPen(out []byte, style Style) []byte {
	palette := p.view.Theme.Palette
	from, to := palette[p.pen], palette[style]
	p.pen = style
	if from == to {
		return out
	}
	out = append(out, "\x1b["...)
	if from != "" && to != "" {
		out = append(out, "0;"...)
	}
	return append(append(out, to...), 'm')
}
