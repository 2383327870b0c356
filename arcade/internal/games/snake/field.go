package snake

import (
	"example.com/arcade/arcade/internal/term"
	"example.com/arcade/engine/snake"
)

// A cell is two columns wide, which makes it square.
const (
	headCell  = "██"
	bodyCell  = "▓▓"
	ghostCell = "░░"
	wallCell  = "▒▒"
	foodCell  = "()"
	crashCell = "><"
)

// field is the part of a board that is on the screen.
type field struct {
	c *term.Canvas
	// x and y are the screen position of the board's cell first.
	x, y          int
	first         snake.Point
	width, height int
}

// centredField lays a whole board out between the header and the keys.
func centredField(c *term.Canvas, width, height int) field {
	x, y := corner(term.Size{Width: c.Width, Height: c.Height}, width, height)
	return field{c: c, x: x, y: y, width: width, height: height}
}

func corner(screen term.Size, width, height int) (x, y int) {
	return (screen.Width - 2*width) / 2, (screen.Height - height) / 2
}

func (f field) border(open bool) {
	if open {
		f.c.OpenBox(f.x-1, f.y-1, 2*f.width+2, f.height+2, term.Dim)
	} else {
		f.c.Box(f.x-1, f.y-1, 2*f.width+2, f.height+2, term.Wall)
	}
}

func (f field) put(at snake.Point, style term.Style, cell string) {
	x, y := int(at.X-f.first.X), int(at.Y-f.first.Y)
	if x >= 0 && x < f.width && y >= 0 && y < f.height {
		f.c.Text(f.x+2*x, f.y+y, style, cell)
	}
}

// look is how one snake is drawn. The head and the body share a style, so that
// a step needs no change of colour.
type look struct {
	style      term.Style
	head, body string
}

var (
	ownLook   = look{term.Own, headCell, bodyCell}
	ghostLook = look{term.Dim, ghostCell, ghostCell}
)

// rivalLook marks a snake with a letter, so that it needs no colour to be told apart.
func rivalLook(seat int) look {
	const heads, bodies = "AABBCCDDEEFFGGHHJJKKMMNNPPRRSSTT", "a b c d e f g h j k m n p r s t "
	return look{term.RivalFor(seat).Filled(), heads[2*seat:][:2], bodies[2*seat:][:2]}
}

func (f field) snake(body []snake.Point, end snake.Cause, look look) {
	if len(body) == 0 {
		return
	}
	for _, at := range body[1:] {
		f.put(at, look.style, look.body)
	}
	if end == "" || end == snake.Full {
		f.put(body[0], look.style, look.head)
	} else {
		f.put(body[0], term.Alarm, crashCell)
	}
}

// caption writes into the top edge, where it hides nothing.
func (f field) caption(style term.Style, text string) {
	f.c.Text(f.x+f.width-term.Width(text)/2, f.y-1, style, text)
}
