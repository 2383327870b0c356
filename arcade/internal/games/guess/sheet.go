package guess

import (
	"fmt"
	"time"

	"example.com/arcade/arcade/internal/game"
	"example.com/arcade/arcade/internal/phrase"
	"example.com/arcade/arcade/internal/term"
	"example.com/arcade/engine/guess"
)

// usualTries is the most that any mode but custom allows.
const usualTries = 7

// sheet is the hunt for one secret: what solo play and the duel have in common.
type sheet struct {
	// number counts the secrets from 1.
	number           int
	digits, maxTries int
	tries            []guess.Try
	secret           string
	// open is set while a guess can be made, and playing for the one who makes it.
	open, playing bool
	// age is how long the last try has been on show.
	age         time.Duration
	left, limit time.Duration
	// marathon is set for a run of several secrets, and versus for a duel.
	marathon *guess.View
	versus   term.Line
	rival    *rival
	// news is what has just happened, and prompt what to say if nothing has.
	news   term.Span
	prompt string
}

// rival is the hunt of an opponent or a ghost, which is shown as feedback alone.
type rival struct {
	name  string
	tries []guess.Try
}

func sheetOf(scene game.Scene) (s sheet) {
	switch view := scene.View.(type) {
	case guess.View:
		s = soloSheet(scene, view)
	case guess.DuelView:
		s = duelSheet(scene, view)
	}
	if s.playing = scene.Playing; s.open && s.playing && len(s.tries) == 0 {
		s.prompt = "Type " + phrase.Count(s.digits, "digit", "different digits") + " and press Enter."
	}
	return s
}

func soloSheet(scene game.Scene, view guess.View) sheet {
	number := len(view.Rounds)
	round := view.Rounds[number-1]
	s := sheet{
		number: number, digits: view.Digits, maxTries: view.MaxTries, tries: round.Tries, secret: round.Secret,
		open: !view.Over && !scene.Ended, age: scene.Age,
	}
	if view.Secrets > 1 {
		s.marathon = &view
	}
	switch {
	case round.Solved:
		s.news = term.Span{Style: term.Good, Text: fmt.Sprintf("✓ %s found in %s!", round.Secret, countTries(round.Tries))}
	case round.Secret != "":
		s.news = term.Span{Style: term.Bad, Text: "✗ The secret was " + round.Secret + "."}
	case len(round.Tries) == 0 && number > 1 && !view.Rounds[number-2].Solved:
		s.news = term.Span{Style: term.Bad, Text: "✗ Out of tries. Here is a new secret."}
	case len(round.Tries) == 0 && number > 1:
		found := view.Rounds[number-2]
		s.news = term.Span{Style: term.Good, Text: fmt.Sprintf("✓ %s found in %s: +%d. Next!", found.Secret, countTries(found.Tries), view.Points(found))}
	}
	if scene.Ghost != nil {
		ghost, _ := scene.Ghost.View.(guess.View)
		s.rival = &rival{"Ghost", ghost.Rounds[len(ghost.Rounds)-1].Tries}
		if ghost.Secrets > 1 {
			s.rival.name = fmt.Sprintf("Ghost %d/%d", len(ghost.Rounds), ghost.Secrets)
		}
	}
	return s
}

func duelSheet(scene game.Scene, view guess.DuelView) sheet {
	sides := game.Sides(scene.Seat)
	mine, theirs := view.Players[sides[0]], view.Players[sides[1]]
	name, opponent := scene.Name(sides[0]), scene.Name(sides[1])
	s := sheet{
		number: 1, digits: view.Digits, maxTries: view.MaxTries, tries: mine.Tries, secret: view.Secret,
		open:   view.Phase == guess.Playing && !mine.Done,
		age:    scene.Age,
		versus: term.Say(term.Bold, name).And(term.Dim, " vs ").And(term.Bold, opponent),
		rival:  &rival{opponent, theirs.Tries},
	}
	if view.Forfeit || lastAt(theirs.Tries) > lastAt(mine.Tries) {
		s.age = cheerTime // the scene's last move is the opponent's
	}
	if s.open {
		s.left, s.limit = mine.Left-scene.Since, view.Limit
	}
	switch {
	case view.Forfeit:
		s.news = term.Span{Style: term.Warn, Text: scene.Name(1-view.Winner) + " left."}
	case view.Phase == guess.Over:
		s.news = term.Span{Style: term.Accent, Text: "The secret was " + view.Secret + "."}
	case mine.Done:
		s.news = term.Span{Style: term.Accent, Text: "Waiting for " + opponent + " to finish."}
	case theirs.Solved:
		s.news = term.Span{Style: term.Warn, Text: fmt.Sprintf("%s found it in %d. It takes fewer to win.", opponent, len(theirs.Tries))}
	}
	return s
}

// ownClock is for a duel, where each player's tries are timed apart.
func ownClock(scene game.Scene) (left time.Duration, own bool) {
	view, duel := scene.View.(guess.DuelView)
	if !duel || view.Phase != guess.Playing {
		return 0, false
	}
	if mine := view.Players[scene.Seat]; !mine.Done {
		left = mine.Left
	}
	return left, true
}

func lastAt(tries []guess.Try) time.Duration {
	if len(tries) == 0 {
		return 0
	}
	return tries[len(tries)-1].At
}

func countTries(tries []guess.Try) string { return phrase.Count(len(tries), "try", "tries") }

// cheering keeps a marathon's last secret on show for a moment. The next one's page is still blank.
func (s sheet) cheering() sheet {
	if s.number > 1 && len(s.tries) == 0 && s.open && s.age < cheerTime {
		found := s.marathon.Rounds[s.number-2]
		s.number, s.tries, s.secret, s.open = s.number-1, found.Tries, found.Secret, false
	}
	return s
}

// rows is the tries to make room for. A long custom game gets more as it needs them, so that its tiles start large.
func (s sheet) rows() int {
	for _, rows := range [...]int{usualTries, 10, 14} {
		if len(s.tries) < rows {
			return min(rows, s.maxTries)
		}
	}
	return s.maxTries
}

// standing is the figures of a solo run, or who plays a duel.
func (s sheet) standing() []term.Line {
	if s.versus != nil {
		return []term.Line{s.versus}
	}
	left := term.Say(term.Dim, "Tries left ").And(term.Bold, fmt.Sprint(s.maxTries-len(s.tries)))
	if s.marathon == nil {
		return []term.Line{left}
	}
	number := fmt.Sprint(s.number)
	if !s.marathon.Contest {
		number += fmt.Sprint("/", s.marathon.Secrets)
	}
	return []term.Line{
		term.Say(term.Dim, "Secret ").And(term.Bold, number),
		term.Say(term.Dim, "Score ").And(term.Accent, fmt.Sprint(s.marathon.Score)),
		left,
	}
}

// line is the rival's latest tries, in a width.
func (r *rival) line(width int) term.Line {
	line := term.Say(term.Plain, r.name).And(term.Dim, ", "+countTries(r.tries))
	shown := max(0, (width-line.Width())/len("  0B0A "))
	for _, try := range r.tries[max(0, len(r.tries)-shown):] {
		line = append(line.And(term.Plain, " "), rivalClue(try)...)
	}
	return line
}

func rivalClue(try guess.Try) term.Line {
	if try.Missed {
		return term.Say(term.Dim, " late ")
	}
	return codeLine(try.Feedback)
}
