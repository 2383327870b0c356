package guess

import (
	"example.com/arcade/arcade/internal/term"
	"example.com/arcade/engine/guess"
)

// poster is the end of a game that was won, with as many tries as fit.
func poster(c *term.Canvas) {
	const secret, leastTries = "7356", 3
	guesses := []string{"1234", "5036", "3756", "7365", secret}
	g := grid{c: c, digits: len(secret), form: inShort}
	for _, g.tileSize = range tileSizes {
		if g.suits(c) && g.fullWidth() <= c.Width && g.height(leastTries) <= c.Height {
			break
		}
	}
	for g.height(len(guesses)) > c.Height {
		guesses = append(guesses[:len(guesses)-2], secret)
	}
	g.x, g.y = (c.Width-g.fullWidth())/2, (c.Height-g.height(len(guesses)))/2
	for row, digits := range guesses {
		g.drawTry(row, guess.Try{Guess: digits, Feedback: guess.Compare(secret, digits)}, notes{}, cheerTime)
	}
}
