package term

import (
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
	// shortGap is the most cells that are cheaper to cross one by one than to jump.
	shortGap = 3
)

// Frames are drawn on shared canvases, which stay in the processor's cache.
// A session keeps only what its terminal holds.
var scratch = sync.Pool{New: func() any { return &Canvas{grid: new(grid)} }}

// Painter keeps one terminal in step with the frames drawn for it. Its zero
// value is ready to use.
type Painter struct {
	view  Viewport
	valid bool
	pen   pen
	// x and y are the cursor's.
	x, y     int
	shown    grid
	clusters clusters
	// controlsHash stands for the controls that a browser has.
	controlsHash uint64
}

// Viewport is the window and the theme to paint for.
type Viewport struct {
	Width, Height int
	Theme         Theme
	// Browser is Terminal.Browser.
	Browser bool
}

// Canvas is the size of the window's frames.
func (v Viewport) Canvas() Size { return Size{min(v.Width, MaxWidth), min(v.Height, MaxHeight)} }

// Invalidate makes the next frame repaint everything.
func (p *Painter) Invalidate() { p.valid = false }

// Paint has draw make a frame, and appends to out what turns the last frame
// into this one: nothing, if they are the same.
func (p *Painter) Paint(out []byte, view Viewport, draw func(*Canvas)) []byte {
	size := view.Canvas()
	blank := func(reused []cell) grid {
		area := size.Width * size.Height
		if cap(reused) < area {
			reused = make([]cell, area)
		}
		cells := reused[:area]
		clear(cells)
		return grid{Theme: view.Theme, cells: cells, stride: size.Width, clusters: &p.clusters}
	}
	if !p.valid || view != p.view || len(p.clusters) > maxClusters {
		*p = Painter{view: view, valid: true, y: unknown, shown: blank(nil)}
		out = append(out, "\x1b[m\x1b[2J"...)
	}
	c := scratch.Get().(*Canvas)
	c.Width, c.Height, *c.grid = size.Width, size.Height, blank(c.cells)
	if view.Browser {
		c.controls = new(controls)
	}
	draw(c)
	for i, value := range c.cells {
		if value != p.shown.cells[i] {
			out = p.paintCell(out, i%size.Width, i/size.Width, value)
		}
	}
	if view.Browser {
		out = p.appendControls(out, c)
	}
	c.clusters, c.controls = nil, nil
	scratch.Put(c)
	return out
}

// Change is narrow text that replaces as much narrow text, and its paper too.
type Change struct {
	X, Y  int
	Style Style
	Text  string
}

// Patch is a few changes to a frame, none over another. It is an array so that making one allocates nothing.
type Patch [4]Change

// Patch appends to out what makes a few changes to the last frame painted. It
// is for a caller who knows that drawing the whole frame would change no more.
func (p *Painter) Patch(out []byte, changes *Patch) []byte {
	// Changes near the cursor go first: they need the shortest move, and often no new pen.
	for pending := *changes; ; {
		next := -1
		for i, change := range pending {
			if change.Text != "" && (next < 0 || p.distance(change) < p.distance(pending[next])) {
				next = i
			}
		}
		if next < 0 {
			return out
		}
		change := pending[next]
		for _, r := range change.Text {
			out = p.paintCell(out, change.X, change.Y, p.shown.newCell(cell(p.view.Theme.Charset.substitute(r)), change.Style))
			change.X++
		}
		pending[next].Text = ""
	}
}

func (p *Painter) distance(change Change) int {
	across, down := change.X-p.x, change.Y-p.y
	return max(across, -across) + 2*max(down, -down)
}

func (p *Painter) paintCell(out []byte, x, y int, value cell) []byte {
	glyph := value.glyph()
	if p.shown.cells[y*p.shown.stride+x] = value; glyph == wideTail {
		return out
	}
	out = p.moveTo(out, x, y)
	next := p.view.Theme.Palette.pen(value.style())
	if glyph == 0 {
		next = p.pen.forBlank(next)
	}
	out, p.pen = p.pen.changeTo(out, next), next
	oneCell := glyph == 0 || isDrawing(rune(glyph))
	switch {
	case glyph == wideUnknown && p.view.Theme.Charset == ASCIIOnly:
		out = append(out, "??"...)
	case p.view.Browser && !oneCell:
		out = p.appendSized(out, glyph)
	default:
		out = p.clusters.appendGlyph(out, glyph)
	}
	// Terminals disagree on the width of other characters, and on where the
	// cursor is after the last column.
	if p.x++; !oneCell || p.x == p.shown.stride {
		p.y = unknown
	}
	return out
}

func (p *Painter) moveTo(out []byte, x, y int) []byte {
	gap, rows := x-p.x, y-p.y
	switch {
	case p.y == unknown || gap < -shortGap-1 || rows < -1 || rows > 1 || rows != 0 && gap > 0:
		size := p.view.Canvas()
		out = append(out, "\x1b["...)
		out = strconv.AppendInt(out, int64((p.view.Height-size.Height)/2+y+1), 10)
		out = append(out, ';')
		out = strconv.AppendInt(out, int64((p.view.Width-size.Width)/2+x+1), 10)
		out = append(out, 'H')
	case gap <= 0:
		out = append(out, [...]string{"\x1b[A", "", "\x1b[B"}[rows+1]...)
		out = append(out, "\b\b\b\b"[:-gap]...)
	case gap <= shortGap && !slices.ContainsFunc(p.shown.cells[y*p.shown.stride:][p.x:x], p.unlikeBlank):
		out = append(out, "   "[:gap]...)
	default:
		out = append(out, "\x1b["...)
		out = strconv.AppendInt(out, int64(gap), 10)
		out = append(out, 'C')
	}
	p.x, p.y = x, y
	return out
}

// unlikeBlank reports whether a space from the present pen would change a cell.
func (p *Painter) unlikeBlank(value cell) bool {
	return value.glyph() != 0 || !p.pen.blankLike(p.view.Theme.Palette.pen(value.style()))
}
