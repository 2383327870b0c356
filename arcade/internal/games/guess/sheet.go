package guess

import (
	"fmt"
	"time"

	"example.com/arcade/arcade/internal/game"
	"example.com/arcade/arcade/internal/phrase"
	"example.com/arcade/arcade/internal/term/canvas"
	"example.com/arcade/arcade/internal/term/ui"
	"example.com/arcade/engine/guess"
)

// sheet is the hunt for one secret: what solo play and the duel have in common.
type sheet struct {
	// number counts the secrets from 1.
	number           int
	digits, maxTries int
	tries            []guess.Try
	secret           string
	open             bool
	left, limit      time.Duration
	standing         ui.Line
	// rival is the opponent's or the ghost's progress.
	rival     ui.Line
	newsStyle canvas.Style
	news      string
}

func sheetOf(scene game.Scene) sheet {
	switch view := scene.View.(type) {
	case guess.View:
		return soloSheet(scene, view)
	case guess.DuelView:
		return duelSheet(scene, view)
	}
	return sheet{}
}

func soloSheet(scene game.Scene, view guess.View) sheet {
	number := len(view.Rounds)
	round := view.Rounds[number-1]
	s := sheet{
		number: number, digits: view.Digits, maxTries: view.MaxTries, tries: round.Tries, secret: round.Secret,
		open: !view.Over && !scene.Ended,
	}
	if view.Secrets > 1 {
		s.standing = ui.Say(canvas.Dim, "Secret ").And(canvas.Bold, fmt.Sprintf("%d/%d", number, view.Secrets)).
			And(canvas.Dim, "   Score ").And(canvas.Accent, fmt.Sprint(view.Score)).And(canvas.Dim, "   ")
	}
	s.standing = s.standing.And(canvas.Dim, "Tries left ").And(canvas.Bold, fmt.Sprint(view.MaxTries-len(round.Tries)))
	switch {
	case round.Solved:
		s.newsStyle, s.news = canvas.Good, "✓ Found it!"
	case round.Secret != "":
		s.newsStyle, s.news = canvas.Bad, "✗ The secret was "+round.Secret+"."
	case len(round.Tries) > 0:
		s.newsStyle, s.news = canvas.Dim, "● A: in place   ○ B: misplaced"
	case number > 1:
		found := view.Rounds[number-2]
		s.newsStyle = canvas.Good
		s.news = fmt.Sprintf("✓ %s found in %s: +%d. Here is the next.", found.Secret, phrase.Count(len(found.Tries), "try", "tries"), view.MaxTries+1-len(found.Tries))
	default:
		s.newsStyle, s.news = canvas.Dim, "Type "+phrase.Count(view.Digits, "digit", "different digits")+" and press Enter."
	}
	if scene.Ghost != nil {
		ghost, _ := scene.Ghost.View.(guess.View)
		name := "Ghost"
		if ghost.Secrets > 1 {
			name = fmt.Sprintf("Ghost %d/%d", len(ghost.Rounds), ghost.Secrets)
		}
		s.rival = progress(name, ghost.Rounds[len(ghost.Rounds)-1].Tries)
	}
	return s
}

func duelSheet(scene game.Scene, view guess.DuelView) sheet {
	sides := game.Sides(scene.Seat)
	mine, theirs := view.Players[sides[0]], view.Players[sides[1]]
	name, opponent := scene.Name(sides[0]), scene.Name(sides[1])
	s := sheet{
		number: 1, digits: view.Digits, maxTries: view.MaxTries, tries: mine.Tries, secret: view.Secret,
		open:     view.Phase == guess.Playing && !mine.Done,
		standing: ui.Say(canvas.Bold, name).And(canvas.Dim, " vs ").And(canvas.Bold, opponent),
		rival:    progress(opponent, theirs.Tries),
	}
	if s.open {
		s.left, s.limit = mine.Left-scene.Since, view.Limit
	}
	switch {
	case view.Forfeit:
		s.newsStyle, s.news = canvas.Warn, scene.Name(1-view.Winner)+" left."
	case view.Phase == guess.Over:
		s.newsStyle, s.news = canvas.Accent, "The secret was "+view.Secret+"."
	case mine.Done:
		s.newsStyle, s.news = canvas.Accent, "Waiting for "+opponent+" to finish."
	case theirs.Solved:
		s.newsStyle, s.news = canvas.Warn, fmt.Sprintf("%s found it in %d. It takes fewer to win.", opponent, len(theirs.Tries))
	default:
		s.newsStyle, s.news = canvas.Dim, "● A: in place   ○ B: misplaced"
	}
	return s
}

// progress is someone else's hunt, as feedback alone.
func progress(name string, tries []guess.Try) ui.Line {
	const shown = 3
	line := ui.Say(canvas.Plain, name).And(canvas.Dim, ", "+phrase.Count(len(tries), "try", "tries"))
	for _, try := range tries[max(0, len(tries)-shown):] {
		if try.Missed {
			line = line.And(canvas.Dim, " late")
		} else {
			line = line.And(canvas.Warn, " "+try.Feedback.String())
		}
	}
	return line
}
