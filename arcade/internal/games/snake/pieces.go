package snake

import (
	"slices"
	"strings"

	"example.com/arcade/arcade/internal/term"
	"example.com/arcade/engine/snake"
)

// skin is how one snake is coloured.
type skin struct {
	color term.Style
	// letter tells a rival apart where colours cannot; 0 for the viewer's own snake.
	letter byte
}

var ownSkin = skin{color: term.Own}

func rivalSkin(seat int) skin { return skin{term.RivalFor(seat), "ABCDEFGHJKMNPRST"[seat]} }

// face is what a head is doing.
type face uint8

const (
	looking face = iota
	// biting is for food that is straight ahead.
	biting
	crashed
)

var faces = [...]map[snake.Direction]string{
	looking: {snake.Left: ": ", snake.Right: " :", snake.Up: "°°", snake.Down: "••"},
	biting:  {snake.Left: ">:", snake.Right: ":<", snake.Up: `\/`, snake.Down: `/\`},
}

const crashedFace = "xx"

func faceFor(head snake.Point, heading snake.Direction, end snake.Cause, food snake.Point) face {
	switch {
	case end != "" && end != snake.Full:
		return crashed
	case next(head, heading) == food:
		return biting
	}
	return looking
}

var steps = [...]snake.Point{snake.Up: {Y: -1}, snake.Down: {Y: 1}, snake.Left: {X: -1}, snake.Right: {X: 1}}

func next(from snake.Point, way snake.Direction) snake.Point {
	return snake.Point{X: from.X + steps[way].X, Y: from.Y + steps[way].Y}
}

// A term.Span of two characters is a cell at textScale.

func (s skin) headCell(theme term.Theme, heading snake.Direction, doing face) term.Span {
	switch {
	case doing == crashed:
		return term.Span{Style: term.Alarm.Heavy(), Text: crashedFace}
	case s.letter != 0 && !theme.Hues():
		return term.Span{Style: s.color.Filled().Heavy(), Text: strings.Repeat(string(s.letter), 2)}
	}
	return term.Span{Style: s.color.Filled().Heavy(), Text: faces[doing][heading]}
}

func (s skin) bodyCell(theme term.Theme) term.Span {
	switch {
	case s.letter != 0 && !theme.Hues():
		return term.Span{Style: s.color.Filled(), Text: strings.ToLower(string(s.letter)) + " "}
	case s.letter != 0:
		return term.Span{Style: s.color.Solid(), Text: "▓▓"}
	case theme.Color():
		return term.Span{Style: s.color.Filled(), Text: "  "}
	}
	return term.Span{Style: s.color, Text: "▓▓"}
}

// foodCell is an apple with a leaf, where there are the colours for one.
func foodCell(theme term.Theme) term.Span {
	switch {
	case theme.ASCII():
		return term.Span{Style: term.Prize, Text: "@@"}
	case theme.Color():
		return term.Span{Style: term.Leaf.Solid().On(term.Prize), Text: "▝ "}
	}
	return term.Span{Style: term.Prize, Text: "██"}
}

func wallCell(theme term.Theme) term.Span {
	if theme.Rich() && theme.Hues() {
		return term.Span{Style: term.Wall.Filled(), Text: "  "}
	}
	return term.Span{Style: term.Wall, Text: "▒▒"}
}

// put draws a cell: as its text, or at other scales as a square of a colour.
func (f *field) put(at snake.Point, cell term.Span, color term.Style) {
	switch x, y := f.dot(at); {
	case !f.sees(at):
	case f.scale == textScale:
		f.c.Text(x, y/2, cell.Style, cell.Text)
	default:
		f.c.Dots(x, y, f.scale, f.scale, color)
	}
}

func (f *field) drawWall(at snake.Point) { f.put(at, wallCell(f.Theme), term.Wall) }

func (f *field) drawFood(at snake.Point) {
	if f.scale < spriteScale {
		f.put(at, foodCell(f.Theme), term.Prize)
		return
	}
	f.sprite(at, snake.Right, map[rune]term.Style{'r': term.Prize, 'l': term.Leaf, 'w': term.White}, apple)
}

// drawShadow marks a cell that a ghost is on, or that the snake has just skipped over.
func (f *field) drawShadow(at snake.Point, color term.Style) {
	if f.scale < spriteScale {
		f.put(at, term.Span{Style: color, Text: "░░"}, term.Dim)
		return
	}
	f.sprite(at, snake.Right, map[rune]term.Style{'#': term.Dim}, segment)
}

// label writes over a cell, and at tinyScale over some of its neighbours.
func (f *field) label(at snake.Point, style term.Style, text string) {
	if x, y := f.dot(at); f.sees(at) {
		inset := max(0, f.scale/2-1)
		f.c.Text(min(x+inset, f.x+f.columns()-term.Width(text)), (y+inset)/2, style, text)
	}
}

// serpent is a snake as it is to be drawn.
type serpent struct {
	body    []snake.Point
	heading snake.Direction
	face    face
	skin    skin
	// faded is how many cells have gone grey, from the head back, after a crash.
	faded int
	// meals are the cells that bulge.
	meals []snake.Point
	// shielded gives it a white tail.
	shielded bool
}

func (f *field) drawSnake(s serpent) {
	if len(s.body) == 0 {
		return
	}
	// Without hues a rival's colour may be the viewer's own, or the food's.
	plainRival := s.skin.letter != 0 && !f.Hues()
	if plainRival {
		s.skin.color = term.Pink
	}
	living := s.skin.bodyCell(f.Theme)
	for i := len(s.body) - 1; i > 0; i-- {
		cell, color := living, s.colorAt(i)
		if color != s.skin.color && f.Color() {
			cell = skin{color, s.skin.letter}.bodyCell(f.Theme)
		}
		if f.scale >= spriteScale {
			f.drawSegment(s, i, color)
		} else {
			f.put(s.body[i], cell, color)
		}
	}
	if f.scale >= spriteScale {
		f.drawHead(s)
		return
	}
	// One dot has no room for a face, so it stands out by its brightness.
	color := term.Bold
	if s.face == crashed {
		color = term.Gold
	} else if plainRival {
		color = s.skin.color
	}
	f.put(s.body[0], s.skin.headCell(f.Theme, s.heading, s.face), color)
}

func (s serpent) colorAt(i int) term.Style {
	if i < s.faded {
		return term.Dim
	}
	if s.shielded && i == len(s.body)-1 {
		return term.Bold
	}
	if slices.Contains(s.meals, s.body[i]) {
		return term.Leaf
	}
	return s.skin.color
}
