package canvas

import (
	"hash/maphash"
	"strconv"
	"sync"
)

// Enter and Leave take a terminal over and give it back: the alternate screen,
// the cursor, line wrapping and bracketed paste. Leave clears the screen first,
// for terminals that have only one.
const (
	Enter = "\x1b[?1049h\x1b[?25l\x1b[?7l\x1b[?2004h"
	Leave = "\x1b[m\x1b[H\x1b[2J\x1b[?2004l\x1b[?7h\x1b[?25h\x1b[?1049l"
)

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
		if sum := maphash.Comparable(rowSeed, c.rows[y]); sum != p.sums[y] {
			p.sums[y] = sum
			out = p.paintRow(out, c, y)
		}
	}
	c.clusters = nil
	scratch.Put(c)
	return out
}

func (p *Painter) paintRow(out []byte, c *Canvas, y int) []byte {
	next, shown := &c.rows[y], &p.shown[y]
	for x := range c.Width {
		value := next[x]
		if value == shown[x] || value.glyph() == wideTail {
			continue
		}
		out = p.moveTo(out, c, x, y)
		if value != 0 || !p.penLeavesBlanks() {
			out = p.setPen(out, value.style())
		}
		glyph := value.glyph()
		if glyph == wideUnknown && c.charset == ASCIIOnly {
			out = append(out, "??"...)
		} else {
			out = p.clusters.appendGlyph(out, glyph)
		}
		// Terminals disagree on the width of other characters, and on where the
		// cursor is after the last column.
		if p.x++; glyph != 0 && !isDrawing(rune(glyph)) || p.x == c.Width {
			p.y = unknown
		}
	}
	*shown = *next
	return out
}

// penLeavesBlanks reports whether a space in the current style looks like a plain one.
func (p *Painter) penLeavesBlanks() bool { return !p.pen.fills() && p.pen != Bad && p.pen != Warn }

func (p *Painter) moveTo(out []byte, c *Canvas, x, y int) []byte {
	gap := x - p.x
	switch {
	case y != p.y || gap < 0:
		out = append(out, "\x1b["...)
		out = strconv.AppendInt(out, int64((p.view.Height-c.Height)/2+y+1), 10)
		out = append(out, ';')
		out = strconv.AppendInt(out, int64((p.view.Width-c.Width)/2+x+1), 10)
		out = append(out, 'H')
	case gap <= shortGap && p.penLeavesBlanks() && allBlank(c.rows[y][p.x:x]):
		out = append(out, "   "[:gap]...)
	case gap > 0:
		out = append(out, "\x1b["...)
		out = strconv.AppendInt(out, int64(gap), 10)
		out = append(out, 'C')
	}
	p.x, p.y = x, y
	return out
}

func allBlank(cells []cell) bool {
	for _, value := range cells {
		if value != 0 {
			return false
		}
	}
	return true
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
