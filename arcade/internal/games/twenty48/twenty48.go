// Package twenty48 is 2048 in the arcade. Its rules are in the engine of the
// same name. It knows nothing of saving or boards.
package twenty48

import (
	"fmt"
	"math/bits"

	"example.com/arcade/arcade/internal/game"
	"example.com/arcade/arcade/internal/term"
	"example.com/arcade/engine"
	"example.com/arcade/engine/twenty48"
)

// goal is the tile that the game is named for. Play goes on past it.
const goal = 2048

// Definition is 2048.
func Definition() *game.Definition {
	return &game.Definition{
		Rules: twenty48.Rules(), Title: "2048", Featured: engine.Classic, Pacing: game.Reflex,
		Share: share, Squares: squares, Progress: progress,
		Screen: game.Screen{
			Color: term.Orange, Poster: poster,
			Touch: "On a touch screen, swipe to slide the tiles.",
			Rules: rules, Verdict: verdict, Review: review, RedrawAfter: redrawAfter,
			Draw:     func(c *term.Canvas, scene game.Scene) { draw(c, scene, "") },
			Controls: func(send game.Send) game.Controls { return &controls{send: send} },
		},
		Narration: game.Narration{Voice: func(s *game.Story, _ engine.View) game.Voice { return &voice{Story: s, moves: -1} }},
		Picture:   game.Picture{Template: pictureHTML, CSS: pictureCSS, Data: picture},
	}
}

// level counts a tile's doublings: 0 for a 2, and 10 for 2048.
func level(value int) int { return bits.Len(uint(value)) - 2 }

// ending says why a game is over, or is "" if it is not.
func ending(view twenty48.View) string {
	switch view.End {
	case twenty48.Stuck:
		return "No move is left."
	case twenty48.OutOfMoves:
		return fmt.Sprintf("All %d moves are made.", view.MaxMoves)
	}
	return ""
}

func verdict(last engine.View) string {
	view := last.(twenty48.View)
	if view.End == "" {
		return fmt.Sprintf("You ended the run. Top tile: %d.", view.Board.Highest())
	}
	return fmt.Sprintf("%s Top tile: %d.", ending(view), view.Board.Highest())
}

func rules(mode string) []string {
	terms := "Build a tile of 2048, and go on for as long as a move is left. There is no clock and no undo."
	if mode == engine.Daily {
		terms = "You have 200 moves, and the same luck as everyone today. There is no clock and no undo."
	}
	return []string{
		"Slide all the tiles with the arrows, WASD or hjkl. Two equal tiles that meet merge into one, which scores its value. Then a new 2 or 4 appears.",
		"",
		"   2 2 4 ·   ← gives   4 4 · ·",
		"   2 2 2 2   ← gives   4 4 · ·",
		"",
		terms,
		"",
		"A tip: keep your largest tile in a corner.",
		"",
		"2048 is by Gabriele Cirulli.",
	}
}
