package tui

import (
	"fmt"
	"strconv"

	"example.com/arcade/arcade/internal/game"
	"example.com/arcade/arcade/internal/service"
	"example.com/arcade/arcade/internal/term"
	"example.com/arcade/engine"
)

// The widths of a machine, with its share of the gaps.
const (
	narrowestMachine      = 20
	narrowestRoomyMachine = 30
	widestMachine         = 48
	// tableMachine is the least with room for the scores beside each mode.
	tableMachine = 42
)

// A machine that is alone on the screen has its modes beside its poster, and this many rows more.
const (
	wideMachineTrim = 2
	leastWidePoster = 6
)

// machineShape is the size of each part of an upright machine, in rows from the top.
type machineShape struct {
	marquee, poster, deck, modes, scores int
	// Across, a machine takes pitch columns: a gap and a side at each end.
	pitch, gap, side int
}

// height includes the roof and the base.
func (s machineShape) height() int { return s.marquee + s.poster + s.deck + s.modes + s.scores + 2 }

// shapeFor is the grandest machine that fits a space.
func (l *lobby) shapeFor(width, height int) machineShape {
	shape := machineShape{marquee: 1, modes: min(l.mostModes(), max(4, height/5)), scores: 2, pitch: min(width, widestMachine), side: 1}
	if shape.pitch >= narrowestRoomyMachine {
		shape.gap = 1
	}
	if shape.pitch >= tableMachine {
		shape.side, shape.scores = 2, 1
	}
	spare := func() int { return height - shape.height() }
	if spare() > game.LeastPoster.Height {
		shape.deck = 1
	}
	if shape.gap > 0 && spare() >= 11 {
		shape.marquee = term.BigHeight
	}
	if shape.gap > 0 && spare() >= 14 {
		shape.deck = 3
	}
	shape.poster = min(spare(), game.LargestPoster.Height, shape.pitch*3/8)
	return shape
}

func (m *machine) color() term.Style { return inkOf(m.Definition) }

func (m *machine) keyText() string {
	if m.key == 0 {
		return ""
	}
	return string(m.key)
}

// trim is the colour of a machine's body, which lights up under the cursor.
func (l *lobby) trim(m *machine) term.Style {
	if l.zone == atMachines && m == l.machine() {
		return m.color()
	}
	return term.Faint
}

func (l *lobby) drawMachine(c *term.Canvas, m *machine, shape machineShape) {
	trim, y := l.trim(m), 1+shape.marquee
	l.tapToPlay(c, m, m.usual)
	drawCabinet(c, trim, shape.side)
	drawMarquee(c.Part(0, 0, c.Width, y), m, shape.side)
	next := func(height int) *term.Canvas {
		y += height
		return c.Part(shape.side, y-height, c.Width-2*shape.side, height)
	}
	m.drawScreen(next(shape.poster))
	drawDeck(next(shape.deck), trim)
	if shape.pitch >= tableMachine {
		l.drawModeTable(next(shape.modes+shape.scores), m)
		return
	}
	l.drawModes(next(shape.modes), m, nil)
	l.drawMachineScores(next(shape.scores), m)
}

func (l *lobby) drawWideMachine(c *term.Canvas, m *machine) {
	const modesWidth = 18
	l.tapToPlay(c, m, m.usual)
	drawCabinet(c, l.trim(m), 1)
	drawBand(c, 0, 1, m.color(), 1)
	c.Center(0, m.color().Filled().Heavy(), term.Clip(m.Title, c.Width-4))
	inside := c.Part(1, 1, c.Width-2, c.Height-wideMachineTrim)
	x := min(inside.Width-modesWidth, game.LargestPoster.Width)
	m.drawScreen(inside.Part(0, 0, x, inside.Height))
	l.drawModes(inside.Part(x, 0, inside.Width-x, inside.Height-2), m, nil)
	l.drawMachineScores(inside.Part(x, inside.Height-2, inside.Width-x, 2), m)
}

// drawCabinet draws the sides and the base: solid with 256 colours, and otherwise in lines.
func drawCabinet(c *term.Canvas, trim term.Style, side int) {
	if !c.Rich() {
		c.Box(side-1, 0, c.Width-2*(side-1), c.Height, trim)
		return
	}
	drawBand(c, 1, c.Height-2, trim, side)
	c.Paper(side, 1, c.Width-2*side, c.Height-2, term.Plain)
	c.Fill(1, c.Height-1, c.Width-2, 1, trim.Solid(), '▀')
}

// drawBand colours rows of a machine from side to side. Thin sides leave half a cell at each end.
func drawBand(c *term.Canvas, y, height int, color term.Style, side int) {
	if side > 1 && c.Rich() {
		c.Fill(0, y, c.Width, height, color.Filled(), ' ')
		return
	}
	if c.Fill(side, y, c.Width-2*side, height, color.Filled(), ' '); c.Rich() && !c.ASCII() {
		c.Fill(0, y, 1, height, color.Solid(), '▐')
		c.Fill(c.Width-1, y, 1, height, color.Solid(), '▌')
	}
}

// drawMarquee has the machine's key on its roof, and its name in lights.
func drawMarquee(c *term.Canvas, m *machine, side int) {
	ink, room := m.color().Filled().Heavy(), c.Width-2*side
	if drawBand(c, 1, c.Height-1, m.color(), side); c.Rich() {
		c.Fill(1, 0, c.Width-2, 1, m.color().Solid(), '▄')
	}
	if key := " " + m.keyText() + " "; m.key != 0 && c.Height <= term.BigHeight {
		c.Around(c.Width/2, 0, ink, key)
	} else if m.key != 0 {
		c.Text(side+1, 0, ink, key) // clear of the large letters
	}
	fitsBig := func(text string) bool { return term.BigWidth(text) > 0 && term.BigWidth(text) <= room }
	switch {
	case c.Height <= term.BigHeight:
		c.Center(1, ink, term.Clip(m.Title, room))
	case !fitsBig(m.Title) && fitsBig(m.Name) && !c.ASCII():
		term.Big(c, c.Width/2, 1, room, ink, m.Name)
	default:
		term.Big(c, c.Width/2, 1, room, ink, m.Title)
	}
}

func (m *machine) drawScreen(c *term.Canvas) {
	c.Paper(0, 0, c.Width, c.Height, term.Surface)
	drawPosterOf(c, m.Definition)
}

// drawDeck is the joystick and the buttons, which are only for show.
func drawDeck(c *term.Canvas, trim term.Style) {
	switch {
	case c.Height == 0:
	case !c.Rich() || c.ASCII():
		c.Fill(0, c.Height/2, c.Width, 1, trim, '─')
		c.Around(c.Width/2, c.Height/2, trim, " ● ○ ○ ")
	case c.Height == 1:
		c.Paper(0, 0, c.Width, 1, term.Raised)
		term.Say(term.Dim, "◄ ").And(term.Red, "●").And(term.Dim, " ►").Draw(c, 2, 0, 5)
		term.Say(term.Yellow, "● ").And(term.Blue, "● ").And(term.Green, "●").Draw(c, c.Width-7, 0, 5)
	default:
		c.Paper(0, 0, c.Width, c.Height, term.Raised)
		colors := map[rune]term.Style{'r': term.Prize, 's': term.Dim, 'k': term.CardBlack, 'y': term.Yellow, 'b': term.Blue, 'g': term.Green}
		c.Sprite(c.Width/5-1, 1, 1, colors, " rrr ", " rrr ", "  s  ", "kkskk")
		c.Sprite(c.Width*4/5-11, 2, 1, colors, "yyy bbb ggg", "yyy bbb ggg", "kkk kkk kkk")
	}
}

// drawModes lists them, with the one that the machine's key starts marked. more, if set, adds to each row.
func (l *lobby) drawModes(c *term.Canvas, m *machine, more func(y int, mode engine.Mode, main, lesser term.Style)) {
	c.Paper(0, 0, c.Width, c.Height, term.Surface)
	list, hasCursor := &term.List{Cursor: m.usual}, l.zone == atMachines && m == l.machine()
	if hasCursor {
		list = &l.choice
	}
	from, to := list.Window(len(m.modes), c.Height)
	for y, mode := range m.modes[from:to] {
		l.tapToPlay(c.Part(0, y, c.Width, 1), m, from+y)
		mark, main, lesser := "  ", term.Dim, term.Dim
		switch current := from+y == list.Cursor; {
		case current && hasCursor:
			mark, main, lesser = "► ", m.color().Filled().Heavy(), m.color().Filled()
			c.Fill(0, y, c.Width, 1, main, ' ')
		case current:
			mark, main, lesser = "• ", m.color().Heavy(), term.Plain
		}
		if c.Text(1, y, main, mark+term.Clip(mode.Name, 12)); more != nil {
			more(y, mode, main, lesser)
		}
	}
	term.Arrows(c, c.Width-1, 0, c.Height, from > 0, to < len(m.modes))
}

// modeScores are the player's best and the leader's in a mode, as text.
type modeScores struct{ mine, leader, leaders string }

func (l *lobby) scoresIn(m *machine, mode engine.Mode) modeScores {
	scores, board := modeScores{mine: "-", leader: l.emptyBoard("nobody yet")}, service.BoardOf(m.Name, mode.Name)
	if mine := l.visit.Standing(board); mine.Rank > 0 {
		scores.mine = strconv.Itoa(mine.Score)
	} else if l.arcade.BoardsLoading() {
		scores.mine = "…"
	}
	for _, top := range l.arcade.Entries(board, 0, 1) {
		scores.leader, scores.leaders = top.Name, fmt.Sprint(" ", top.Score)
	}
	return scores
}

func (s modeScores) drawLeader(c *term.Canvas, x, y int, star, name term.Style) {
	if s.leaders == "" {
		star = name
	}
	x = c.Text(x, y, star, "★ ")
	c.Text(x, y, name, term.Clip(s.leader, c.Width-1-x-len(s.leaders)))
	c.Right(c.Width-1, y, star, s.leaders)
}

func (l *lobby) drawMachineScores(c *term.Canvas, m *machine) {
	c.Paper(0, 0, c.Width, c.Height, term.Raised)
	mode := l.modeOf(m)
	if !mode.Ranked {
		c.Text(1, 0, term.Dim, "Just for fun:")
		c.Text(1, 1, term.Dim, "not ranked")
		return
	}
	scores := l.scoresIn(m, mode)
	c.Text(1, 0, term.Dim, "Your best")
	c.Right(c.Width-1, 0, term.Bold, scores.mine)
	scores.drawLeader(c, 1, 1, term.Gold, term.Plain)
}

func (l *lobby) drawModeTable(c *term.Canvas, m *machine) {
	const mineEnd, leaderAt = 19, 22
	c.Paper(0, 0, c.Width, 1, term.Surface)
	c.Text(3, 0, term.Dim, "MODE")
	c.Right(mineEnd, 0, term.Dim, "YOUR BEST")
	c.Text(leaderAt, 0, term.Dim, "LEADER")
	rows := below(c, 1)
	l.drawModes(rows, m, func(y int, mode engine.Mode, main, lesser term.Style) {
		if !mode.Ranked {
			rows.Text(leaderAt, y, lesser, "not ranked")
			return
		}
		scores, star := l.scoresIn(m, mode), term.Gold
		if main == m.color().Filled().Heavy() {
			star = main
		}
		rows.Right(mineEnd, y, main, scores.mine)
		scores.drawLeader(rows, leaderAt, y, star, lesser)
	})
}
