// Package guessscreen shows Guess the Number and takes its guesses and notes.
// It knows nothing of saving, boards or how a game was started.
package guessscreen

import (
	"fmt"
	"strings"

	"example.com/arcade/arcade/internal/front/tui/ui"
	"example.com/arcade/arcade/internal/phrase"
	"example.com/arcade/arcade/internal/play"
	"example.com/arcade/arcade/internal/term/canvas"
	"example.com/arcade/engine"
	"example.com/arcade/engine/guess"
)

// Game is Guess the Number as the arcade runs it. Classic is a gamble, so the
// marathon is the mode that the lobby features.
func Game() play.Game {
	return play.Game{Rules: guess.Rules(), Title: "Guess the Number", Featured: guess.Marathon, Reveal: reveal, Share: share}
}

// Cabinet is Guess the Number on the screen.
func Cabinet() ui.Cabinet {
	return ui.Cabinet{
		Rules:   rules,
		Draw:    func(c *canvas.Canvas, scene ui.Scene) { draw(c, scene, nil) },
		Verdict: verdict,
		Review:  review,
		Prepare: prepare,
		Controls: func(s *ui.Session, seat play.Seat) ui.Controls {
			return &controls{session: s, seat: seat}
		},
	}
}

// reveal fills in the secret of a solo run that was quit.
func reveal(game engine.Game) engine.View {
	if _, solo := game.View().(guess.View); solo {
		return guess.Reveal(game)
	}
	return game.View()
}

func verdict(view engine.View) string {
	if duel, ok := view.(guess.DuelView); ok {
		if duel.Secret == "" {
			return "The duel was cut short."
		}
		if duel.Forfeit {
			return "A forfeit. The secret was " + duel.Secret + "."
		}
		return "The secret was " + duel.Secret + "."
	}
	solo, _ := view.(guess.View)
	switch last := solo.Rounds[len(solo.Rounds)-1]; {
	case solo.Won && solo.Secrets > 1:
		return fmt.Sprintf("You found all %d secrets!", solo.Secrets)
	case solo.Won:
		return fmt.Sprintf("You found %s in %s!", last.Secret, phrase.Count(len(last.Tries), "try", "tries"))
	case solo.Over:
		return "Out of tries. The secret was " + last.Secret + "."
	default:
		return "You ended the run. The secret was " + last.Secret + "."
	}
}

// share sums a daily up by its feedback, which gives no digit away.
func share(view engine.View) string {
	solo, _ := view.(guess.View)
	round := solo.Rounds[0]
	words := []string{fmt.Sprintf("X/%d", solo.MaxTries)}
	if round.Solved {
		words[0] = fmt.Sprintf("%d/%d", len(round.Tries), solo.MaxTries)
	}
	for _, try := range round.Tries {
		words = append(words, try.Feedback.String())
	}
	return strings.Join(words, " ")
}

func rules(mode string) []string {
	terms := map[string]string{
		engine.Classic: "You have 5 tries, and score 6 minus the tries used.",
		guess.Marathon: "Ten secrets, 7 tries each. Each scores 8 minus the tries used; a miss ends the run.",
		guess.Custom:   "You choose the digits and the tries. It is not ranked.",
		engine.Daily:   "You have 7 tries, and score 8 minus the tries used.",
		engine.Duel:    "You both hunt the same secret, with 7 tries of 60 seconds each. Fewer tries wins, then the earlier finish.",
	}
	return []string{
		"Find the secret: four different digits, the first not 0. Each guess is answered with A, the digits in the right place (●), and B, the right digits in a wrong place (○).",
		"",
		"   secret  2 4 5 6",
		"   guess   5 2 3 6   ●○○·  2B1A",
		"",
		"The 6 is in place; the 5 and the 2 are misplaced. The pegs do not say which.",
		"",
		"Tab moves to your notes, where a digit's key marks it out, then in, then clear.",
		"",
		terms[mode],
	}
}
