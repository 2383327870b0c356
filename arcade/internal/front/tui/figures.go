package tui

import (
	"slices"

	"example.com/arcade/arcade/internal/term"
)

// figureSide is a figure's width and height in dots.
const figureSide = 12

// figure is a small picture. In its dots # is the body, + the trim, and o an eye or a mouth.
type figure struct {
	body, trim term.Style
	dots       [figureSide]string
	// ascii is drawn where there are no half blocks.
	ascii []string
}

// draw puts the figure's top left corner in a cell. It takes figureSide*scale columns, and half as many rows.
func (f *figure) draw(c *term.Canvas, x, y, scale int) {
	if c.ASCII() {
		y += (figureSide*scale/2 - len(f.ascii) + 1) / 2
		for i, row := range f.ascii {
			c.Around(x+figureSide*scale/2, y+i, f.body, row)
		}
		return
	}
	colors := map[rune]term.Style{'#': f.body, '+': f.trim}
	if c.Rich() {
		colors['o'] = term.CardBlack
	}
	c.Sprite(x, 2*y, scale, colors, f.dots[:]...)
}

// facingLeft is the figure's mirror image, with another trim.
func (f figure) facingLeft(trim term.Style, ascii ...string) *figure {
	for i, row := range f.dots {
		mirrored := []byte(row)
		slices.Reverse(mirrored)
		f.dots[i] = string(mirrored)
	}
	f.trim, f.ascii = trim, ascii
	return &f
}

// drawEmptyShelf fills a list that has nothing in it with a figure, if there is room, and some words.
func drawEmptyShelf(c *term.Canvas, picture *figure, news string, advice ...string) {
	lines := term.Paragraph(term.Plain, news, c.Width)
	for _, text := range advice {
		lines = append(lines, term.Paragraph(term.Dim, text, c.Width)...)
	}
	lines = lines[:min(len(lines), c.Height)]
	scale := min(1+c.Height/30, (c.Height-len(lines)-1)/(figureSide/2))
	y := (c.Height - len(lines) - scale*figureSide/2) / 2
	if scale > 0 {
		picture.draw(c, (c.Width-scale*figureSide)/2, y, scale)
		y += scale*figureSide/2 + 1
	}
	term.CenterLines(c, y, lines)
}

var trophy = &figure{body: term.Gold, trim: term.Bronze, dots: [...]string{
	"            ",
	"  ########  ",
	"############",
	"# ######## #",
	"# ######## #",
	" ########## ",
	"   ######   ",
	"    ####    ",
	"     ##     ",
	"    ####    ",
	"   ++++++   ",
	"            ",
}, ascii: []string{` .-----. `, `(|     |)`, `  \___/  `, `   _|_   `}}

var television = &figure{body: term.Purple, trim: term.Dim, dots: [...]string{
	"  +      +  ",
	"   +    +   ",
	"    +  +    ",
	" ########## ",
	"#oooooooo###",
	"#o+o+o+oo#o#",
	"#oo+o+o+o###",
	"#o+o+o+oo#o#",
	"#oooooooo###",
	" ########## ",
	"  +      +  ",
	"            ",
}, ascii: []string{`   \ /   `, `.-------.`, `| ::::: |`, `'-------'`}}

var joystick = &figure{body: term.Red, trim: term.Wall, dots: [...]string{
	"    ##      ",
	"   ####     ",
	"   ####     ",
	"    ##      ",
	"    ++      ",
	"    ++      ",
	"    ++      ",
	"   ++++  ## ",
	"++++++++++++",
	"++++++++++++",
	" ++      ++ ",
	"            ",
}, ascii: []string{`  (_)    `, `   |     `, ` __|__o_ `, `|_______|`}}
