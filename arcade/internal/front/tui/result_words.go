package tui

import (
	"fmt"
	"slices"
	"time"

	"example.com/arcade/arcade/internal/domain"
	"example.com/arcade/arcade/internal/phrase"
	"example.com/arcade/arcade/internal/term"
	"example.com/arcade/engine"
)

// news is what the run did to the player's best and rank, and anything that kept it off the board.
func (r *result) news(width int) (blocks []block) {
	say := func(style term.Style, format string, args ...any) {
		blocks = append(blocks, textBlock(term.Paragraph(style, fmt.Sprintf(format, args...), width)...))
	}
	// What went wrong comes first, since a small window drops the last lines.
	switch {
	case r.Unsaved != "":
		say(term.Bad, "%s.", phrase.Capital(r.Unsaved))
	case r.Note != "" && r.scoreless():
		say(term.Dim, "%s.", phrase.Capital(r.Note))
	case r.Note != "":
		say(term.Warn, "%s.", phrase.Capital(r.Note))
	}
	mine := r.visit.Standing(r.board())
	placed := mine.Rank > 0 && mine.Board.Mode == r.Run.Mode
	switch {
	case r.Rating != 0:
		say(r.mood().color, "Rating %d → %d (%+d)", r.RatingBefore, r.Rating, r.Rating-r.RatingBefore)
	case r.Outcome != "":
	case r.beaten > 0:
		say(term.Gold, "The record was %d.", r.beaten)
	case r.NewBest && r.Previous.Rank > 0 && r.Previous.Score == r.Run.Score:
		say(term.Good, "The same score, in less time.")
	case r.NewBest && r.Previous.Rank > 0:
		say(term.Good, "Your best was %d.", r.Previous.Score)
	case r.NewBest, mine.Run == r.Run.ID:
	case placed && r.Run.Ranked && r.Run.Score < mine.Score:
		blocks = append(blocks, block{1, func(c *term.Canvas) { drawMeter(c.Middle(30, 1), inkOf(r.game), r.Run.Score, mine.Score) }})
		say(term.Plain, "%d short of your personal best, %d", mine.Score-r.Run.Score, mine.Score)
	case placed:
		say(term.Plain, "Personal best: %d", mine.Score)
	}
	if placed && (mine.Run == r.Run.ID || r.Rating != 0) {
		say(term.Plain, "Rank %s", mine.RankWords())
	} else if placed && r.Outcome == "" {
		say(term.Dim, "Your best ranks %s", mine.RankWords())
	}
	if ghost := r.seat.Frame().Ghost; ghost != nil {
		say(term.Accent, "%s", ghostNews(r.Run, *ghost.Run))
	}
	if r.ownAttempt() >= 0 {
		say(term.Plain, "%s", r.challengerRank())
	}
	return blocks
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

// nextSteps is when the next daily comes, and then encouragement or the line to share.
func (r *result) nextSteps(width int) (lines []term.Line) {
	say := func(style term.Style, text string) { lines = append(lines, term.Paragraph(style, text, width)...) }
	if r.Run.Mode == engine.Daily && r.Run.Day != "" {
		say(term.Accent, nextDailyNews(r.calendar().End(r.Run.Day).Sub(r.now)))
	}
	switch gentler := r.gentlerMode(); {
	case r.card != nil:
		say(term.Good, r.worded("c copies your card, for a chat.", "You can copy your card, for a chat."))
	case gentler != "":
		mode, _ := r.game.Mode(gentler)
		say(term.Good, r.worded("Press e to try the ", "Try the ")+gentler+" mode:")
		say(term.Plain, mode.Summary+".")
	case r.scoreless():
		say(term.Good, "The first point is the hardest.")
		say(term.Plain, r.worded("Press ? for the rules", "Read the rules")+", and go again.")
	case r.shareable():
		line, challenge := r.arcade.ShareCommand(r.Run)
		if challenge && !r.arcade.Local() {
			say(term.Dim, "Challenge a friend to beat it:")
		} else {
			say(term.Dim, "To come back to this run:")
		}
		caption := len(lines) - 1
		if link := r.arcade.RunLink(r.Run); link != "" {
			say(term.Bold, link)
			if len(lines)+len(term.Wrap(line, width)) > footHeight {
				lines = slices.Delete(lines, caption, caption+1)
			}
			if len(lines)+len(term.Wrap(line, width)) > footHeight {
				break // half a command is of no use, and the page has all of it
			}
		}
		say(term.Plain, line)
	}
	return lines
}

func nextDailyNews(left time.Duration) string {
	if left <= 0 {
		return "The next daily is ready."
	}
	return "Next daily in " + phrase.Until(left)
}
