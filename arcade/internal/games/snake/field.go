package snake

import (
	"example.com/arcade/arcade/internal/term"
	"example.com/arcade/engine/snake"
)

// A field's scale is how many dots a cell has on a side; a dot is half a character.
const (
	// tinyScale fits a phone, and needs colour.
	tinyScale = 1
	// textScale makes each cell two characters, and works on any terminal.
	textScale = 2
	// From spriteScale up there is room for pictures.
	spriteScale = 4
)

// field is the part of a board that is on the screen.
type field struct {
	term.Theme
	c *term.Canvas
	// x and y are the screen position of the board's cell first.
	x, y  int
	first snake.Point
	// width and height count the cells in sight, of those that the board has.
	width, height int
	board         term.Size
	scale         int
	// chequered is not for a field that scrolls, where each step would repaint it all.
	chequered bool
	// written are the columns that the caption and the footnote take.
	written [2]struct{ from, to int }
}

// layOut puts a board, with its border, in the middle of some columns of a
// window. It is as large as fits, and scrolls if it cannot fit at all.
func layOut(window term.Size, theme term.Theme, columns int, board term.Size) field {
	// Below this width the keys take two rows.
	const oneRowOfKeys = 44
	rows := window.Height - 4
	if window.Width < oneRowOfKeys {
		rows--
	}
	f := field{Theme: theme, board: board, scale: textScale}
	fits := func(scale int) bool { return board.Width*scale <= columns-2 && board.Height*scale <= 2*rows }
	// The usual window stays at textScale, where a step takes a fifth of the bytes.
	switch dots, spacious := theme.Color() && !theme.ASCII(), !term.Full.Holds(window); {
	case dots && spacious && fits(2*spriteScale):
		f.scale = 2 * spriteScale
	case dots && spacious && fits(spriteScale):
		f.scale = spriteScale
	case dots && !fits(textScale) && (fits(tinyScale) || columns < oneRowOfKeys):
		f.scale = tinyScale
	}
	f.width, f.height = min(board.Width, (columns-2)/f.scale), min(board.Height, 2*rows/f.scale)
	f.x, f.y, f.chequered = (columns-f.columns())/2, 2+(rows-f.rows())/2, !f.scrolls()
	if rows-f.rows() > term.BigHeight+1 {
		f.y = max(f.y, 3+term.BigHeight) // leaves room above for a large score
	}
	return f
}

func wholeWindow(c *term.Canvas, width, height int) field {
	f := layOut(c.Size(), c.Theme, c.Width, term.Size{Width: width, Height: height})
	f.c = c
	return f
}

func (f *field) columns() int  { return f.width * f.scale }
func (f *field) rows() int     { return f.height * f.scale / 2 }
func (f *field) scrolls() bool { return f.width < f.board.Width || f.height < f.board.Height }

// follow scrolls to a cell, as far as the board's edges allow.
func (f *field) follow(focus snake.Point) {
	f.first.X = max(0, min(focus.X-int16(f.width/2), int16(f.board.Width-f.width)))
	f.first.Y = max(0, min(focus.Y-int16(f.height/2), int16(f.board.Height-f.height)))
}

func (f *field) sees(at snake.Point) bool {
	x, y := int(at.X-f.first.X), int(at.Y-f.first.Y)
	return x >= 0 && x < f.width && y >= 0 && y < f.height
}

// dot is where a cell's top left corner is, in dots.
func (f *field) dot(at snake.Point) (x, y int) {
	return f.x + int(at.X-f.first.X)*f.scale, 2*f.y + int(at.Y-f.first.Y)*f.scale
}

func (f *field) groundAt(at snake.Point) term.Style {
	// Single dots would shimmer, so a tiny board has squares of four cells.
	if square := int16(max(1, textScale/f.scale)); f.chequered && (at.X/square+at.Y/square)%2 != 0 {
		return term.GroundAlt
	}
	return term.Ground
}

func (f *field) drawGround() {
	f.c.Paper(f.x, f.y, f.columns(), f.rows(), term.Ground)
	if !f.chequered || !f.Rich() {
		return
	}
	side := max(f.scale, textScale)
	for y := 0; y < f.rows(); y += side / 2 {
		for x := side * (1 - 2*y/side%2); x < f.columns(); x += 2 * side {
			f.c.Paper(f.x+x, f.y+y, side, side/2, term.GroundAlt)
		}
	}
}

// drawBorder is solid where there is a wall, and dotted where the board goes on.
func (f *field) drawBorder(color term.Style, wraps bool) {
	c, columns, rows := f.c, f.columns(), f.rows()
	left, top, right, bottom := f.x-1, f.y-1, f.x+columns, f.y+rows
	c.OpenBox(left, top, columns+2, rows+2, color)
	if wraps {
		return
	}
	wall := func(inSight bool, x, y, width, height int, block, line rune) {
		switch {
		case !inSight:
		case f.Color() && !f.ASCII():
			c.Fill(x, y, width, height, color.Solid(), block)
		case width > 1:
			c.Fill(x+1, y, width-2, 1, color, line)
		default:
			c.Fill(x, y, 1, height, color, line)
		}
	}
	wall(f.first.Y == 0, left, top, columns+2, 1, '▄', '─')
	wall(int(f.first.Y)+f.height == f.board.Height, left, bottom, columns+2, 1, '▀', '─')
	wall(f.first.X == 0, left, f.y, 1, rows, '█', '│')
	wall(int(f.first.X)+f.width == f.board.Width, right, f.y, 1, rows, '█', '│')
}

// caption writes into the top edge, and footnote into the bottom one, where they hide nothing.
func (f *field) caption(color term.Style, text string)  { f.edgeText(f.y-1, color, text) }
func (f *field) footnote(color term.Style, text string) { f.edgeText(f.y+f.rows(), color, text) }

func (f *field) edgeText(y int, color term.Style, text string) {
	text = " " + term.Clip(text, min(f.c.Width, 2*f.x+f.columns())-2) + " "
	written := &f.written[f.edgeAt(y)]
	written.from = f.x + (f.columns()-term.Width(text))/2
	written.to = f.c.Text(written.from, y, color.Filled().Heavy(), text)
}

// edgeAt is 0 for the top edge, and 1 for the bottom one.
func (f *field) edgeAt(y int) int { return min(1, max(0, y-f.y+1)) }

// besideText moves a column of an edge to the nearer end of any words there.
func (f *field) besideText(x, y int) int {
	switch written := f.written[f.edgeAt(y)]; {
	case x < written.from || x >= written.to:
		return x
	case x-written.from < written.to-x:
		return written.from
	default:
		return written.to - 1
	}
}

// pointTo marks on the border where a cell lies that is out of sight.
func (f *field) pointTo(at snake.Point, style term.Style) {
	x, y := f.dot(at)
	x, y = max(f.x-1, min(x, f.x+f.columns())), max(f.y-1, min(y>>1, f.y+f.rows()))
	switch {
	case f.sees(at):
	case y < f.y:
		f.c.Text(f.besideText(x, y), y, style, "▲")
	case y == f.y+f.rows():
		f.c.Text(f.besideText(x, y), y, style, "▼")
	case x < f.x:
		f.c.Text(x, y, style, "◄")
	default:
		f.c.Text(x, y, style, "►")
	}
}
