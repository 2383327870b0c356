// Package snake is Snake in the arcade: solo, the duel and the arena. Its rules
// are in the engine of the same name. It knows nothing of saving or boards.
package snake

import (
	"cmp"
	"time"

	"example.com/arcade/arcade/internal/game"
	"example.com/arcade/arcade/internal/term"
	"example.com/arcade/engine"
	"example.com/arcade/engine/snake"
)

// Definition is Snake.
func Definition() *game.Definition {
	return &game.Definition{
		Rules: snake.Rules(), Title: "Snake", Featured: engine.Classic, Pacing: game.Ticked, Share: share,
		Squares: squares, Progress: progress,
		Options:  []game.Option{{Name: "speed", Most: 30, Summary: "a fixed number of moves a second; unranked"}},
		Steering: func() game.Steering { return new(steering) },
		Copy:     snake.Copy,
		Arena:    &game.Arena{Seats: snake.ArenaSeats, Tick: snake.ArenaTick, Open: openArena},
		Screen: game.Screen{
			Color: term.Green,
			Touch: "On a touch screen, swipe to steer; each bend in a swipe is another turn.",
			Rules: rules, Poster: poster, Patch: patch, Verdict: verdict,
			Draw:     func(c *term.Canvas, scene game.Scene) { draw(c, scene, new(moments)) },
			Controls: func(send game.Send) game.Controls { return &controls{send: send} },
		},
		Narration: game.Narration{Voice: voice, Ignored: snake.ErrIgnored},
		Picture:   game.Picture{Template: pictureHTML, CSS: pictureCSS, Data: picture},
	}
}

func draw(c *term.Canvas, scene game.Scene, effects *moments) {
	switch view := scene.View.(type) {
	case snake.View:
		drawSolo(c, scene, view, effects)
	case snake.DuelView:
		drawDuel(c, scene, view)
	case snake.ArenaView:
		drawArena(c, scene, view)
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
	return "Your longest life is your score."
}

// endings say why a snake stopped: to its player, and of anyone, after their name.
var endings = map[snake.Cause]struct{ yours, told string }{
	snake.HitWall:  {"You hit the wall.", "hit a wall"},
	snake.HitSelf:  {"You ran into yourself.", "hit their own body"},
	snake.HitSnake: {"You hit another snake.", "hit another snake"},
	snake.Full:     {"You filled the board. You win!", "filled the board and won"},
}

func ending(cause snake.Cause) string { return cmp.Or(endings[cause].yours, "You ended the run.") }

func rules(mode string) []string {
	text := []string{
		"Steer with the arrows, WASD or hjkl. Each apple scores 1 and makes the snake longer.",
		"",
		"A wall or a snake's body ends it. You cannot turn straight back, but quick turns are queued: up, then right, makes a tight U-turn.",
		"",
	}
	switch mode {
	case engine.Duel:
		return append(text, "Duel: outlast the other snake. A head-on crash is a draw, and after 90 seconds the longer snake wins. First to two rounds, within five.")
	case engine.Arena:
		return append(text, "Arena: a map, or arrows on the border, show where the others are. A new snake is safe for 3 seconds: it stops in front of a crash. The dead turn into food, and Enter brings you back. Your longest life goes on the board when you leave.")
	case "wrap":
		text = append(text, "Wrap: the edges join, so only your own body can stop you.", "")
	case "maze", engine.Daily:
		text = append(text, "Maze: the blocks are walls. No way is a dead end.", "")
	}
	return append(text, "The snake speeds up as it eats. p or Space pauses, and so does a stalled or lost connection; a sixth pause makes the run unranked.")
}

// steering is the engine's queue of turns, as a solo run uses it.
type steering struct{ turns snake.Steering }

func (s *steering) Queue(now engine.View, move string) {
	turn, _ := snake.ParseDirection(move)
	s.turns.Turn(now.(snake.View).Heading, turn)
}

func (s *steering) Next() string { return s.turns.Next().Text() }

// arena is the engine's field, and its view as of the last step.
type arena struct {
	*snake.Field
	view snake.ArenaView
}

func openArena(seed engine.Seed) game.Field {
	field := snake.NewField(seed)
	field.Shield(shieldTime)
	return &arena{field, field.View()}
}

func (a *arena) Input(seat engine.Seat, move string, sinceStep time.Duration) error {
	turn, err := snake.ParseDirection(move)
	a.TurnAfter(seat, turn, sinceStep)
	return err
}

func (a *arena) Step() engine.Move {
	move := a.Field.Step()
	a.view = a.View()
	return move
}

func (a *arena) Alive(seat engine.Seat) bool { return a.view.Snakes[seat].Body != nil }

func (a *arena) ViewFrom(seat engine.Seat) engine.View {
	view := a.view
	view.Seat = seat
	return view
}
