package snake

import (
	"fmt"
	"strings"
	"time"

	"example.com/arcade/arcade/internal/game"
	"example.com/arcade/arcade/internal/term"
	"example.com/arcade/engine/snake"
)

const (
	// sidebar is the least room beside a board for figures, and wideSidebar for huge ones.
	sidebar, wideSidebar = 16, 30

	topSpeed = 10
)

// speedOf goes up to topSpeed, at a classic game's shortest tick.
func speedOf(view snake.View) int {
	const slowest, step = 220 * time.Millisecond, 15 * time.Millisecond
	return max(1, min(int((slowest-view.Tick)/step), topSpeed))
}

// sidebars are the parts on each side of a field; nil if there is no room.
func (f *field) sidebars() (left, right *term.Canvas) {
	const gap = 2
	room := min(f.x-1-gap, wideSidebar)
	if room < sidebar {
		return nil, nil
	}
	top, rows := f.y, f.rows()
	if least := 16; rows < least {
		top, rows = f.y-(least-rows)/2, least
	}
	return f.c.Part(f.x-1-gap-room, top, room, rows), f.c.Part(f.x+f.columns()+1+gap, top, room, rows)
}

// drawBigFigure puts a heading and a number at the top of a sidebar, and returns the row after them.
func drawBigFigure(c *term.Canvas, y int, heading string, style term.Style, n int) int {
	c.Center(y, term.Dim, heading)
	if c.Width >= wideSidebar && c.Height >= term.Full.Height {
		term.Huge(c, c.Width/2, y+2, c.Width, style, fmt.Sprint(n))
		return y + 3 + term.HugeHeight
	}
	term.BigNumber(c, c.Width/2, y+1, style, n)
	return y + 1 + term.BigHeight
}

func drawScores(f *field, scene game.Scene, view snake.View) {
	style := term.Own.Heavy()
	if pastBest(scene) {
		style = term.Gold
	}
	left, right := f.sidebars()
	if left == nil {
		drawScoreLine(f, scene, style)
		return
	}
	y := drawBigFigure(left, 0, "SCORE", style, scene.Score)
	if pastBest(scene) {
		left.Center(y, term.Gold, "New best!")
	}
	left.Center(y+2, term.Dim, "SPEED")
	speed, stretch := speedOf(view), max(1, left.Width/(topSpeed+4))
	term.Say(term.Accent, strings.Repeat("■", speed*stretch)).And(term.Faint, strings.Repeat("□", (topSpeed-speed)*stretch)).Center(left, y+3)

	y = 0
	figure := func(label string, style term.Style, n int) {
		if right.Width >= wideSidebar && right.Height >= term.Full.Height {
			right.Center(y, term.Dim, label)
			term.BigNumber(right, right.Width/2, y+1, style, n)
			y += 2 + term.BigHeight
			return
		}
		right.Center(y, term.Dim, label)
		right.Center(y+1, style, fmt.Sprint(n))
		y += 3
	}
	if ghost := scene.Ghost; ghost != nil {
		term.Say(term.Bold, "░░").And(term.Dim, " GHOST").Center(right, y)
		right.Center(y+1, term.Plain, term.Clip(ghost.Run.Name, right.Width))
		term.Say(term.Bold, fmt.Sprint(ghost.Score())).And(term.Dim, fmt.Sprint(" of ", ghost.Run.Score)).Center(right, y+2)
		y += 4
	}
	figure("LENGTH", term.Bold, len(view.Body)-view.Score+scene.Score)
	if scene.Best > 0 {
		figure("YOUR BEST", term.Accent, scene.Best)
	}
	if scene.Record > 0 {
		figure("RECORD", term.Gold, scene.Record)
	}
}

// drawScoreLine goes above the board, in large digits if there is room, or else in its bottom edge.
func drawScoreLine(f *field, scene game.Scene, style term.Style) {
	c, mark := f.c, ""
	if scene.Ghost != nil {
		mark = fmt.Sprint("Ghost ", scene.Ghost.Score())
	} else if scene.Best > 0 {
		mark = fmt.Sprint("Best ", scene.Best)
	}
	switch score := fmt.Sprint("Score ", scene.Score); {
	case f.y > 1+term.BigHeight && !f.ASCII():
		term.BigNumber(c, c.Width/2, f.y-1-term.BigHeight, style, scene.Score)
		c.Center(f.y+f.rows()+1, term.Dim, mark)
	case f.y > 2:
		term.Say(style, score).And(term.Dim, strings.TrimRight("   "+mark, " ")).Center(c, f.y-2)
	default:
		f.footnote(term.Wall, strings.TrimSpace(score+"   "+mark))
	}
}
