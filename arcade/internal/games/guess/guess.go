// Package guess is Guess the Number in the arcade. Its rules are in the engine
// of the same name. It knows nothing of saving or boards.
package guess

import (
	"fmt"

	"example.com/arcade/arcade/internal/game"
	"example.com/arcade/arcade/internal/phrase"
	"example.com/arcade/arcade/internal/term"
	"example.com/arcade/engine"
	"example.com/arcade/engine/guess"
)

// Definition is Guess the Number. Classic is a gamble, so the lobby features the marathon.
func Definition() *game.Definition {
	return &game.Definition{
		Rules: guess.Rules(), Title: "Guess the Number", Featured: guess.Marathon, Pacing: game.Puzzle,
		Share: share, Squares: squares, Progress: progress, Contest: contest(),
		Separators: ",，、､،",
		Reveal:     func(ended engine.Game) engine.View { return guess.Reveal(ended) },
		Options: []game.Option{
			{Name: "digits", Most: 10, Mode: guess.Custom, Usual: 4, Summary: "the length of the secret"},
			{Name: "tries", Most: 20, Mode: guess.Custom, Usual: 7, Summary: "the tries allowed"},
		},
		Screen: game.Screen{
			Color: term.Blue, Poster: poster, OwnClock: ownClock,
			Guide: newGuide, RedrawAfter: redrawAfter,
			Touch: "On a touch screen, tap the digits, and then the button that sends your guess.",
			Rules: rules, Verdict: verdict, Review: review,
			Draw:     func(c *term.Canvas, scene game.Scene) { draw(c, scene, nil) },
			Controls: func(send game.Send) game.Controls { return &controls{send: send} },
		},
		Narration: game.Narration{Voice: voice, Progress: ghostProgress},
		Picture:   game.Picture{Template: pictureHTML, CSS: pictureCSS, Data: picture},
	}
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
	case solo.Contest:
		return "That was the contest."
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

func rules(mode string) []string {
	terms := map[string]string{
		engine.Classic: "You have 5 tries, and score 6 minus the tries used.",
		guess.Marathon: "Ten secrets, 7 tries each. Each scores 8 minus the tries used; a miss ends the run.",
		guess.Custom:   "You choose the digits and the tries. It is not ranked.",
		engine.Daily:   "You have 7 tries, and score 8 minus the tries used.",
		engine.Duel:    "You both hunt the same secret, with 7 tries of 60 seconds each. Fewer tries wins, then the earlier finish.",
	}
	return []string{
		"Find the secret: four different digits, the first not 0. Each guess is answered with two counts: B, the right digits in a wrong place, and A, the digits in the right place.",
		"",
		"   secret  2 4 5 6",
		"   guess   5 2 3 6",
		"   answer  2B1A",
		"",
		"Two digits are misplaced (the 5 and the 2), and one is in place (the 6). You are told how many, but never which.",
		"",
		"Tab moves to your notes, where a digit's key marks it out, then in, then clear.",
		"",
		terms[mode],
	}
}
