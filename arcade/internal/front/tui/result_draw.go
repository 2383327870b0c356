package tui

import (
	"fmt"

	"example.com/arcade/arcade/internal/domain"
	"example.com/arcade/arcade/internal/game"
	"example.com/arcade/arcade/internal/phrase"
	"example.com/arcade/arcade/internal/term/canvas"
	"example.com/arcade/arcade/internal/term/ui"
)

func (r *result) Draw(c *canvas.Canvas) {
	const half = 40
	ui.Header(c, title(r.game, r.Run.Mode), r.player.Name)
	end := ui.BodyEnd(c)
	switch {
	case !ui.Narrow(c):
		r.drawScore(c, 0, 3, true)
		r.drawSide(c, half, 1, half, end-5)
		r.drawFoot(c, end-3)
	case r.reviewing:
		r.drawSide(c, (c.Width-half)/2, 1, half, end-1)
	default:
		r.drawScore(c, (c.Width-half)/2, 1, false)
		r.drawFoot(c, end-4)
	}
	// The keys appear once they work.
	if r.armed {
		ui.Keys(c, r.hints(c)...)
	}
}

// drawScore fills a column 40 wide.
func (r *result) drawScore(c *canvas.Canvas, x, y int, airy bool) {
	const width = 38
	middle := x + 20
	say := func(style canvas.Style, text string) {
		for _, line := range canvas.Wrap(text, width) {
			c.Text(middle-canvas.Width(line)/2, y, style, line)
			y++
		}
	}
	breathe := func() {
		if airy {
			y++
		}
	}
	say(canvas.Bold, r.game.Screen.Verdict(r.View))
	breathe()
	if r.Outcome == "" {
		say(canvas.Dim, "SCORE")
		ui.BigNumber(c, middle, y, canvas.Accent, r.Run.Score)
	} else {
		style, text := outcome(r.Outcome)
		ui.Big(c, middle, y, width, style, text)
	}
	y += ui.BigHeight
	for _, line := range r.standing() {
		say(line.Style, line.Text)
	}
	breathe()
	if last := ui.BodyEnd(c) - 4; r.Run.Ranked && y+3 <= last && (r.review.lines != nil || !airy) {
		for i, entry := range r.around(r.board()) {
			r.drawEntry(c, x, y+i, width+1, entry, false)
		}
	}
}

func outcome(outcome game.Outcome) (canvas.Style, string) {
	switch outcome {
	case game.Won:
		return canvas.Good, "You win"
	case game.Lost:
		return canvas.Bad, "You lose"
	}
	return canvas.Accent, "A draw"
}

// standing is the personal best, the rank, and anything that kept the run off the board.
func (r *result) standing() []ui.Span {
	var lines []ui.Span
	say := func(style canvas.Style, format string, args ...any) {
		lines = append(lines, ui.Span{Style: style, Text: fmt.Sprintf(format, args...)})
	}
	mine := r.visit.Standing(r.board())
	placed := mine.Rank > 0 && mine.Board.Mode == r.Run.Mode
	switch {
	case r.Rating != 0:
		say(canvas.Accent, "Rating %d → %d", r.RatingBefore, r.Rating)
	case r.Outcome != "":
	case r.NewBest && r.Previous.Rank > 0:
		say(canvas.Good, "New personal best! It was %d.", r.Previous.Score)
	case r.NewBest:
		say(canvas.Good, "New personal best!")
	case placed:
		say(canvas.Plain, "Personal best: %d", mine.Score)
	}
	if placed {
		say(canvas.Plain, "Rank %s", mine.RankWords())
	}
	if ghost := r.seat.Frame().Ghost; ghost != nil {
		say(canvas.Accent, "%s", ghostNews(r.Run, *ghost.Run))
	}
	if r.Unsaved != "" {
		say(canvas.Bad, "%s.", phrase.Capital(r.Unsaved))
	} else if r.Note != "" {
		say(canvas.Warn, "%s.", phrase.Capital(r.Note))
	}
	return lines
}

func ghostNews(mine, ghost domain.Run) string {
	switch {
	case mine.Score > ghost.Score:
		return fmt.Sprintf("You beat %s's %d!", ghost.Name, ghost.Score)
	case mine.Score < ghost.Score:
		return fmt.Sprintf("%s's %d stands.", ghost.Name, ghost.Score)
	}
	return fmt.Sprintf("Level with %s: %s against %s.", ghost.Name, phrase.Minutes(mine.Elapsed), phrase.Minutes(ghost.Elapsed))
}

// drawSide is the review, or for a game that has none, the board.
func (r *result) drawSide(c *canvas.Canvas, x, y, width, height int) {
	if r.game.Screen.Review == nil {
		ui.Panel(c, x, y, width, height, boardTitle(r.board()))
		r.drawStandings(c, x+1, y+1, width-2, height-2, r.board())
		return
	}
	ui.Panel(c, x, y, width, height, r.review.title)
	r.pager.Draw(c, x+2, y+1, reviewWidth, height-2, r.review.lines)
}

func (r *result) drawFoot(c *canvas.Canvas, y int) {
	mine, theirs := r.votes()
	switch {
	case r.naming != nil:
		const prompt = "New name: "
		y = ui.CenterLines(c, y, ui.Paragraph(canvas.Good, "You are on the board as "+r.player.Name+". Type a name, or Enter keeps it.", c.Width))
		x := c.Text((c.Width-len(prompt)-20)/2, y, canvas.Bold, prompt)
		r.naming.Draw(c, x, y, c.Width-x, -1)
	case mine != game.Gone && theirs == game.Gone:
		c.Center(y+1, canvas.Warn, r.Run.Opponent+" has left.")
	case mine == game.Again:
		c.Center(y+1, canvas.Accent, "Waiting for "+r.Run.Opponent+"…")
	case mine != game.Gone && theirs == game.Again:
		c.Center(y+1, canvas.Good, r.Run.Opponent+" wants a rematch!")
	case r.Run.ID != "":
		line, challenge := r.arcade.ShareCommand(r.Run)
		label := "Challenge a friend to beat it:"
		if !challenge || r.arcade.Local() {
			label = "To come back to this run:"
		}
		c.Center(y, canvas.Dim, label)
		ui.CenterLines(c, y+1, ui.Paragraph(canvas.Plain, line, c.Width))
	}
}
