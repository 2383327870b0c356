package guess

import (
	"fmt"
	"strings"

	"example.com/arcade/arcade/internal/game"
	"example.com/arcade/arcade/internal/phrase"
	"example.com/arcade/arcade/internal/term"
	"example.com/arcade/engine"
	"example.com/arcade/engine/guess"
)

// The example's seed hides exampleSecret.
const (
	exampleSeed   = 1
	exampleSecret = "7356"
	exampleGuess  = "5236"
)

// The guide's steps.
const (
	asking = iota
	explaining
	hiding
	stepCount
)

// guide has a newcomer guess at a secret in plain sight, and then takes away what a real game does not show.
type guide struct {
	step  int
	input controls
	try   guess.Try
}

func newGuide() game.Page {
	g := new(guide)
	g.input = controls{send: g.judge, sheet: sheet{digits: len(exampleSecret)}}
	return g
}

// judge plays a guess in a game of its own, so that it is refused as a real one would be.
func (g *guide) judge(_ game.Action, typed string) error {
	rules := guess.Rules()
	example, err := rules.New(engine.Setup{Game: rules.Name, Mode: engine.Classic, Version: rules.Version, Seed: engine.NumberedSeed(exampleSeed)})
	if err != nil {
		return err
	}
	if err := example.Apply(engine.Move{Kind: engine.Input, Text: typed}); err != nil {
		return err
	}
	g.try, g.step = example.View().(guess.View).Rounds[0].Tries[0], explaining
	return nil
}

func (g *guide) Key(key term.Key) bool {
	g.input.complaint = ""
	switch {
	case key.Code == term.Escape || key.Letter() == 'q':
		return false
	case key.Code != term.Enter || g.input.typed != "":
		g.input.edit(key)
	case g.step == explaining:
		g.step = hiding
		// All or none in place would not show what the counts leave open.
		if g.try.A == len(exampleSecret) || g.try.Feedback == (guess.Feedback{}) {
			g.try = guess.Try{Guess: exampleGuess, Feedback: guess.Compare(exampleSecret, exampleGuess)}
		}
	case g.step == hiding:
		return false
	}
	return true
}

// shownStep goes back to the first while another guess is being typed.
func (g *guide) shownStep() int {
	if g.input.typed != "" {
		return asking
	}
	return g.step
}

func (g *guide) Draw(c *term.Canvas) {
	step := g.shownStep()
	term.Header(c, "How to play", fmt.Sprintf("Guess the Number · %d of %d", step+1, stepCount))
	switch {
	case g.input.typed != "":
		term.Keys(c, "0-9 type", "Enter guess", "Esc skip")
	case step == asking:
		term.Keys(c, "0-9 type", "Esc skip")
	case step == explaining:
		term.Keys(c, "Enter next", "0-9 guess again", "Esc skip")
	default:
		term.Keys(c, "Enter play")
	}

	const textRows = 5
	body := term.Body(c)
	tiles := grid{c: body, digits: len(exampleSecret)}
	height := func() int { return 2*tiles.pitch + 4 + tiles.clueRows() + textRows }
	for _, tiles.tileSize = range tileSizes {
		if tiles.suits(c) && tiles.tilesWidth()+2*len("secret ") <= c.Width && height() <= body.Height {
			break
		}
	}
	tiles.x, tiles.y = (c.Width-tiles.tilesWidth())/2, (body.Height-height()+1)/2
	y := g.drawExample(tiles, step)
	style, text := term.Plain, g.lesson(step)
	if g.input.complaint != "" {
		style, text = term.Bad, phrase.Sentence(g.input.complaint)
	}
	term.CenterLines(body, y, term.Paragraph(style, text, min(c.Width-2, 60)))
}

// clueRows is the height of feedback on its own.
func (g grid) clueRows() int {
	if g.large() {
		return g.pitch
	}
	return 1
}

// drawExample shows the secret, the guess and the feedback, one under another, and returns the next free row.
func (g *guide) drawExample(tiles grid, step int) int {
	c := tiles.c
	c.Right(tiles.x-1, tiles.middle(0), term.Dim, "secret")
	c.Right(tiles.x-1, tiles.middle(1), term.Dim, "guess")
	if step == hiding {
		tiles.drawDigits(0, term.Blue, "????")
		tiles.drawDigits(1, triedColor, g.try.Guess)
	} else {
		tiles.drawDigits(0, term.Blue, exampleSecret)
	}
	under := tiles.y + 2*tiles.pitch
	switch step {
	case asking:
		tiles.drawTyping(1, g.input.typed)
	case explaining:
		for place := range tiles.digits {
			color, mark := term.Raised, ""
			switch strings.IndexByte(exampleSecret, g.try.Guess[place]) {
			case place:
				color, mark = inPlaceColor, "A"
			case -1:
			default:
				color, mark = misplacedColor, "B"
			}
			tiles.drawTile(1, place, color, digitAt(g.try.Guess, place))
			c.Text(tiles.tile(1, place).X+tiles.width/2, under, term.Bold, mark)
		}
	}
	clue := tiles
	if !clue.large() {
		clue.pitch = 1
	}
	clue.x, clue.y = clue.x+min((c.Width-clue.countsWidth()+1)/2, c.Width-clue.clueWidth()-1)-clue.clueX(), under+2
	if step == asking {
		clue.drawBanner(0, typedColor, "Type "+exampleGuess+", then Enter")
	} else {
		clue.drawClue(0, g.try.Feedback)
	}
	return clue.y + tiles.clueRows() + 1
}

func (g *guide) lesson(step int) string {
	switch step {
	case asking:
		return "You hunt a secret of four different digits. Just this once it is in sight, so make any wrong guess to see how it is answered."
	case hiding:
		return "In a real game, this is all you see of a guess like " + g.try.Guess + ". The counts say how many digits are right, but never which ones. Compare your guesses to work that out."
	}
	var inPlace, misplaced []string
	for place, digit := range g.try.Guess {
		if at := strings.IndexRune(exampleSecret, digit); at == place {
			inPlace = append(inPlace, string(digit))
		} else if at >= 0 {
			misplaced = append(misplaced, string(digit))
		}
	}
	switch {
	case len(inPlace) == len(exampleSecret):
		return "All four digits are in place, so you have found the secret: " + g.try.Feedback.String() + "."
	case len(inPlace)+len(misplaced) == 0:
		return "None of your digits is in the secret, so the answer is 0B0A. That rules out four digits at once."
	}
	return sayOf(misplaced, "in the secret, but misplaced: ", "B") + sayOf(inPlace, "in the right place: ", "A") +
		"So the answer is " + g.try.Feedback.String() + "."
}

// sayOf is a sentence about some digits that ends with their count, or nothing if there are none.
func sayOf(digits []string, what, letter string) string {
	last := len(digits) - 1
	switch {
	case last < 0:
		return ""
	case last == 0:
		return fmt.Sprintf("The %s is %s1%s. ", digits[0], what, letter)
	}
	return fmt.Sprintf("The %s and %s are %s%d%s. ", strings.Join(digits[:last], ", "), digits[last], what, len(digits), letter)
}
