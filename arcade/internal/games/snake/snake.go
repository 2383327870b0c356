// Package snake is Snake in the arcade: solo, the duel and the arena. Its rules
// are in the engine of the same name. It knows nothing of saving or boards.
package snake

import (
	"fmt"

	"example.com/arcade/arcade/internal/game"
	"example.com/arcade/arcade/internal/term/canvas"
	"example.com/arcade/arcade/internal/term/terminal"
	"example.com/arcade/arcade/internal/term/ui"
	"example.com/arcade/engine"
	"example.com/arcade/engine/snake"
)

// Definition is Snake.
func Definition() *game.Definition {
	return &game.Definition{
		Rules: snake.Rules(), Title: "Snake", Featured: engine.Classic, Pacing: game.Ticked, Share: share,
		Options:  []game.Option{{Name: "speed", Most: 30, Summary: "a fixed number of moves a second; unranked"}},
		Steering: func() game.Steering { return new(steering) },
		Arena:    &game.Arena{Seats: snake.ArenaSeats, Tick: snake.ArenaTick, Open: openArena},
		Screen: game.Screen{
			Rules: rules, Needs: needs, Draw: draw, Patch: patch, Verdict: verdict,
			Controls: func(send game.Send) game.Controls { return &controls{send: send} },
		},
		Narration: game.Narration{Voice: voice, Ignored: snake.ErrIgnored},
		Picture:   game.Picture{Template: pictureHTML, CSS: pictureCSS, Data: picture},
	}
}

func needs(mode string) terminal.Size {
	if mode == "small" {
		return ui.Phone
	}
	return ui.Full
}

func draw(c *canvas.Canvas, scene game.Scene) {
	switch view := scene.View.(type) {
	case snake.View:
		drawSolo(c, scene, view)
	case snake.DuelView:
		drawDuel(c, scene, view)
	case snake.ArenaView:
		drawArena(c, scene, view, centreOfAction(view))
	}
}

func verdict(view engine.View) string {
	switch view := view.(type) {
	case snake.View:
		return ending(view.End)
	case snake.DuelView:
		sides := game.Sides(view.Seat)
		return game.DuelVerdict("Rounds", view.Wins[sides[0]], view.Wins[sides[1]], view.Forfeit)
	}
	return "Your longest snake."
}

func ending(cause snake.Cause) string {
	switch cause {
	case snake.HitWall:
		return "You hit the wall."
	case snake.HitSelf:
		return "You ran into yourself."
	case snake.HitSnake:
		return "You hit another snake."
	case snake.Full:
		return "You filled the board. You win!"
	}
	return "You ended the run."
}

// share sums a daily up.
func share(view engine.View) string {
	solo, _ := view.(snake.View)
	return fmt.Sprintf("%d eaten in %d moves", solo.Score, solo.Ticks)
}

func rules(mode string) []string {
	text := []string{
		"Steer with the arrows, WASD or hjkl. Each piece of food scores 1 and makes the snake longer.",
		"",
		"   ()    ██▓▓▓▓▓▓",
		"   food  head, body",
		"",
		"A wall or a snake's body ends it. You cannot turn straight back, but quick turns are queued: up, then right, makes a tight U-turn.",
		"",
	}
	switch mode {
	case engine.Duel:
		return append(text, "Duel: outlast the other snake. A head-on crash is a draw, and after 90 seconds the longer snake wins. First to two rounds, within five.")
	case engine.Arena:
		return append(text, "Arena: the field is larger than the window, and other snakes carry a letter. The dead turn into food, and Enter brings you back. Your longest life goes on the board when you leave.")
	case "wrap":
		text = append(text, "Wrap: the edges join, so only your own body can stop you.", "")
	case "maze", engine.Daily:
		text = append(text, "Maze: ▒▒ is a wall. No way is a dead end.", "")
	}
	return append(text, "The snake speeds up as it eats. p or Space pauses; a sixth pause makes the run unranked.")
}
