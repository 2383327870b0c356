package tui

import (
	"cmp"

	"example.com/arcade/arcade/internal/game"
	"example.com/arcade/arcade/internal/term"
)

// inkOf is a game's colour.
func inkOf(def *game.Definition) term.Style { return cmp.Or(def.Screen.Color, term.Accent) }

// drawPosterOf shows a game's picture in the middle of a canvas, or its name if there is none that fits.
func drawPosterOf(c *term.Canvas, def *game.Definition) {
	switch {
	case def.Screen.Poster != nil && c.Size().Holds(game.LeastPoster):
		def.Screen.Poster(c.Middle(game.LargestPoster.Width, game.LargestPoster.Height))
	case c.Height >= term.BigHeight:
		term.Big(c, c.Width/2, (c.Height-term.BigHeight)/2, c.Width, inkOf(def), def.Title)
	}
}
