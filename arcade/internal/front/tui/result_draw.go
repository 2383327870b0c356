package tui

import (
	"slices"
	"strconv"

	"example.com/arcade/arcade/internal/domain"
	"example.com/arcade/arcade/internal/game"
	"example.com/arcade/arcade/internal/term"
)

// footHeight is the rows under a result, for what to do next.
const footHeight = 4

// block is a part of a column: its height, and what fills it. One with nothing to draw is a gap.
type block struct {
	height int
	draw   func(*term.Canvas)
}

func gapBlock() block { return block{height: 1} }

func textBlock(lines ...term.Line) block {
	return block{len(lines), func(c *term.Canvas) { term.CenterLines(c, 0, lines) }}
}

func blocksHeight(blocks []block) (height int) {
	for _, b := range blocks {
		height += b.height
	}
	return height
}

// drawBlocks stacks them in the middle. If they do not fit, gaps go first, and then blocks from the bottom.
func drawBlocks(c *term.Canvas, blocks []block) {
	for i := len(blocks) - 1; i >= 0 && blocksHeight(blocks) > c.Height; i-- {
		if blocks[i].draw == nil {
			blocks = slices.Delete(blocks, i, i+1)
		}
	}
	for blocksHeight(blocks) > c.Height {
		blocks = blocks[:len(blocks)-1]
	}
	y := (c.Height - blocksHeight(blocks)) / 2
	for _, b := range blocks {
		if b.draw != nil {
			b.draw(c.Part(0, y, c.Width, b.height))
		}
		y += b.height
	}
}

func (r *result) Draw(c *term.Canvas) {
	const side = reviewWidth + 4
	term.Header(c, title(r.game, r.Run.Mode), r.player.Name)
	body, mood := term.Body(c), r.mood()
	main := body.Part(0, 0, body.Width, body.Height-footHeight)
	switch {
	case term.Roomy(c):
		r.drawRoomy(main, mood)
	case !term.Narrow(c):
		main = main.Middle(110, 26)
		score := main.Part(0, 0, main.Width-side, main.Height)
		r.drawConfetti(score, mood.confetti)
		r.drawColumn(score.Middle(50, score.Height), mood, r.game.Screen.Review != nil)
		if panel := main.Part(score.Width, 0, side, main.Height); r.showsCard() {
			r.card.drawCard(panel, false)
		} else {
			r.drawSide(panel)
		}
	case r.reviewing:
		r.drawSide(body.Middle(side, body.Height))
	default:
		r.drawConfetti(main, mood.confetti)
		r.drawColumn(main.Middle(50, main.Height), mood, true)
	}
	if !r.reviewing || !term.Narrow(c) {
		r.drawFoot(below(body, body.Height-footHeight))
	}
	// The keys appear once they work.
	var hints []string
	if r.acceptsKeys {
		hints = r.hints(c)
	}
	term.Keys(c, hints...)
}

// drawColumn has the score as large as the news under it allows, and the player's neighbours on the board if asked.
func (r *result) drawColumn(c *term.Canvas, mood mood, neighbours bool) {
	above := []block{r.ribbon(mood), gapBlock(), r.verdict(c.Width - 2), gapBlock()}
	below := append([]block{gapBlock()}, r.news(c.Width-2)...)
	if neighbours && r.Run.Ranked {
		board := r.board()
		below = append(below, gapBlock(), block{3, func(c *term.Canvas) {
			c.Paper(0, 0, c.Width, c.Height, term.Plain)
			for y, entry := range r.around(board) {
				r.drawEntry(c, 0, y, c.Width-1, entry, false)
			}
		}})
	}
	needed := blocksHeight(slices.DeleteFunc(slices.Concat(above, below), func(b block) bool { return b.draw == nil }))
	hero := r.hero(mood, 0)
	if large := r.hero(mood, 1); needed+large.height <= c.Height {
		hero = large
	}
	drawBlocks(c, slices.Concat(above, []block{hero}, below))
}

func (r *result) drawRoomy(c *term.Canvas, mood mood) {
	const width = 76
	blocks := []block{gapBlock()}
	if r.Outcome == "" {
		blocks = append(blocks, block{term.HugeHeight, func(c *term.Canvas) { term.Huge(c, c.Width/2, 0, c.Width, mood.color, mood.shout) }}, gapBlock())
	}
	if mood.ribbon != mood.shout {
		blocks = append(blocks, r.ribbon(mood), gapBlock())
	}
	blocks = slices.Concat(blocks, []block{r.verdict(width), gapBlock(), r.hero(mood, min(2, c.Height/22)), gapBlock()}, r.news(width), []block{gapBlock()})
	top := min(max(blocksHeight(blocks), c.Height*3/5), c.Height-10)
	r.drawConfetti(c.Part(0, 0, c.Width, top), mood.confetti)
	drawBlocks(c.Part(0, 0, c.Width, top), blocks)

	panels := []func(*term.Canvas){r.boardPanel(r.board())}
	if today := r.board(); today.Period != domain.Today && r.Outcome == "" {
		today.Period = domain.Today
		panels = append(panels, r.boardPanel(today))
	}
	if r.ownAttempt() >= 0 {
		panels = []func(*term.Canvas){r.drawAttemptsPanel}
	}
	if r.game.Screen.Review != nil {
		panels = slices.Insert(panels, 1, r.drawSide)
	}
	if r.card != nil {
		panels = append(panels, func(c *term.Canvas) { r.card.drawCard(c, false) })
	}
	each := min(c.Width/len(panels), 62)
	for i, draw := range panels {
		draw(c.Part((c.Width-each*len(panels))/2+i*each, top, each, c.Height-top))
	}
}

func (r *result) ribbon(mood mood) block {
	return block{1, func(c *term.Canvas) {
		c = c.Middle(min(c.Width-2, 60), 1)
		text := term.Clip(mood.ribbon, c.Width-4)
		if !mood.proud {
			c.Fill(0, 0, c.Width, 1, term.Faint, '─')
			c.Center(0, mood.color.Heavy(), " "+text+" ")
			return
		}
		c.Fill(0, 0, c.Width, 1, mood.color.Filled(), ' ')
		c.Center(0, mood.color.Filled().Heavy(), text)
	}}
}

func (r *result) verdict(width int) block {
	return textBlock(term.Paragraph(term.Bold, r.game.Screen.Verdict(r.View), width)...)
}

// hero is the score, or a duel's outcome, with the mood's emblem at a scale.
// At 0 there is no emblem, and the letters are smaller.
func (r *result) hero(mood mood, scale int) block {
	label, text, height := "SCORE", strconv.Itoa(r.Run.Score), 1+term.BigHeight
	if r.Outcome != "" {
		label, text = "", mood.shout
	}
	emblem := scale * (figureSide + 3)
	if mood.emblem == nil {
		scale, emblem = min(scale, 1), 0
	}
	if r.Outcome == game.Won && scale == 1 {
		text = "Win!" // which leaves room for the trophy
	}
	if scale > 0 {
		height = max(1+term.HugeHeight, scale*figureSide/2)
	}
	return block{height, func(c *term.Canvas) {
		width, rows, write := term.BigWidth(text), term.BigHeight, term.Big
		if scale > 0 && 2*width+emblem <= c.Width {
			width, rows, write = 2*width, term.HugeHeight, term.Huge
		}
		if c.ASCII() {
			width = len(text) + 8
		}
		middle := c.Width / 2
		if emblem > 0 && width+emblem <= c.Width {
			left := (c.Width - width - emblem) / 2
			mood.emblem.draw(c, left, 0, scale)
			middle = left + emblem + width/2
		}
		y := (c.Height - rows - 1) / 2
		c.Around(middle, y, term.Dim, label)
		if write(c, middle, y+1, c.Width, mood.color.Heavy(), text); c.ASCII() {
			c.Box(middle-width/2, y+rows/2, width, 3, mood.color)
		}
	}}
}

// drawSide is the review, or for a game that has none, the board or a challenge's attempts.
func (r *result) drawSide(c *term.Canvas) {
	if r.game.Screen.Review == nil && r.ownAttempt() >= 0 {
		r.drawAttemptsPanel(c)
		return
	}
	if r.game.Screen.Review == nil {
		r.boardPanel(r.board())(c)
		return
	}
	term.Panel(c, 0, 0, c.Width, c.Height, r.review.title)
	r.pager.Draw(c, (c.Width-reviewWidth)/2, 1, reviewWidth, c.Height-2, r.review.lines)
}

func (r *result) boardPanel(board domain.Board) func(*term.Canvas) {
	return func(c *term.Canvas) {
		heading := boardTitle(board)
		if board.Period == domain.Today {
			heading += ", today"
		}
		term.Panel(c, 0, 0, c.Width, c.Height, heading)
		r.drawStandings(c, 1, c.Width-2, c.Height-2, board)
	}
}

// drawFoot says what to do next.
func (r *result) drawFoot(c *term.Canvas) {
	mine, theirs := r.votes()
	pill := func(color term.Style, text string) {
		text = " " + term.Clip(text, c.Width-4) + " "
		term.Pill(c, (c.Width-term.Width(text)-2)/2, 1, color, text)
	}
	switch {
	case r.naming != nil:
		r.drawNaming(c)
	case r.invitation.shown != nil:
		term.CenterLines(c, 1, r.invitation.lines(c.Width))
	case mine != game.Gone && theirs == game.Gone:
		c.Center(1, term.Warn, r.Run.Opponent+" has left.")
	case mine == game.Again:
		c.Center(1, term.Accent, "Waiting for "+r.Run.Opponent+"…")
	case mine != game.Gone && theirs == game.Again:
		pill(term.Good, r.Run.Opponent+" wants a rematch!")
	default:
		lines := r.nextSteps(c.Width)
		lines = lines[:min(len(lines), c.Height)]
		term.CenterLines(c, (c.Height-len(lines))/2, lines)
	}
}

func (r *result) drawNaming(c *term.Canvas) {
	const label = "New name: "
	y := term.CenterLines(c, 0, term.Paragraph(term.Good, "You are on the board as "+r.player.Name+". Type a name, or Enter keeps it.", c.Width))
	if c = below(c, y).Middle(40, 3); c.Height == 3 {
		drawInput(c, label, r.naming)
		return
	}
	c.Paper(1, 0, c.Width-2, 1, term.Raised)
	x := c.Text(2, 0, term.Accent, label)
	r.naming.Draw(c, x, 0, c.Width-x-1, -1)
}
