package tui

import (
	"fmt"

	"example.com/arcade/arcade/internal/domain"
	"example.com/arcade/arcade/internal/front/tui/ui"
	"example.com/arcade/arcade/internal/live"
	"example.com/arcade/arcade/internal/phrase"
	"example.com/arcade/arcade/internal/play"
	"example.com/arcade/arcade/internal/term/canvas"
)

func (r *result) Draw(c *canvas.Canvas) {
	const half = 40
	ui.Header(c, title(r.game, r.Run.Mode), r.Player.Name)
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
	say(canvas.Bold, r.cabinets[r.game.Name].Verdict(r.View))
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
	if last := ui.BodyEnd(c) - 4; r.Run.Ranked && y+3 <= last && (r.review != nil || !airy) {
		for i, entry := range r.around(r.board()) {
			r.drawEntry(c, x, y+i, width+1, entry, false)
		}
	}
}

func outcome(outcome play.Outcome) (canvas.Style, string) {
	switch outcome {
	case play.Won:
		return canvas.Good, "You win"
	case play.Lost:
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
	boards, board := r.hall.Club.Boards(), r.board()
	mine, placed := boards.Find(board, r.Player.ID)
	placed = placed && board.Mode == r.Run.Mode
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
		rank := fmt.Sprintf("Rank #%d of %d", mine.Rank, boards.Size(board))
		daily := board
		daily.Period = domain.Today
		if today, found := boards.Find(daily, r.Player.ID); found && board != daily {
			rank += fmt.Sprintf(", #%d", today.Rank)
			board = daily
		}
		if board == daily {
			rank += " today"
		}
		say(canvas.Plain, "%s", rank)
	}
	if r.ghost != nil {
		say(canvas.Accent, "%s", ghostNews(r.Run, r.ghost.Run))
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
	if r.review == nil {
		ui.Panel(c, x, y, width, height, boardTitle(r.board()))
		r.drawStandings(c, x+1, y+1, width-2, height-2, r.board())
		return
	}
	ui.Panel(c, x, y, width, height, r.reviewTitle)
	r.pager.Draw(c, x+2, y+1, reviewWidth, height-2, r.review)
}

func (r *result) drawFoot(c *canvas.Canvas, y int) {
	mine, theirs := r.wishes()
	switch {
	case r.naming != nil:
		const prompt = "New name: "
		y = ui.CenterLines(c, y, ui.Paragraph(canvas.Good, "You are on the board as "+r.Player.Name+". Type a name, or Enter keeps it.", c.Width))
		x := c.Text((c.Width-len(prompt)-20)/2, y, canvas.Bold, prompt)
		r.naming.Draw(c, x, y, c.Width-x, -1)
	case r.duel != nil && mine != live.Gone && theirs == live.Gone:
		c.Center(y+1, canvas.Warn, r.Run.Opponent+" has left.")
	case mine == live.Again:
		c.Center(y+1, canvas.Accent, "Waiting for "+r.Run.Opponent+"…")
	case mine != live.Gone && theirs == live.Again:
		c.Center(y+1, canvas.Good, r.Run.Opponent+" wants a rematch!")
	case r.Run.ID != "":
		label := "Challenge a friend to beat it:"
		if r.shared() || r.hall.Local() {
			label = "To come back to this run:"
		}
		c.Center(y, canvas.Dim, label)
		ui.CenterLines(c, y+1, ui.Paragraph(canvas.Plain, r.shareLine(), c.Width))
	}
}
