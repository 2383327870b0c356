package snake

import (
	"cmp"
	"time"

	"example.com/arcade/arcade/internal/game"
	"example.com/arcade/arcade/internal/term"
	"example.com/arcade/engine/snake"
)

// controls steer in every mode. What a key does to a pause is the run's affair.
type controls struct {
	send    game.Send
	pause   pauseKey
	effects moments
}

func (p *controls) Follow(scene game.Scene) {
	if view, solo := scene.View.(snake.View); solo {
		p.effects.follow(scene, view)
	}
}

// NextChange implements game.Animated.
func (p *controls) NextChange(now time.Time) time.Time { return p.effects.nextChange(now) }

// Key ignores an input that cannot be used, like a turn straight back.
func (p *controls) Key(key term.Key, scene game.Scene) bool {
	_, inArena := scene.View.(snake.ArenaView)
	letter, turn := key.Letter(), scene.Direction(key)
	pauses := turn == "" && (letter == 'p' || letter == ' ')
	if pauses && !inArena {
		action := game.Pause
		if scene.Phase == game.Paused || scene.Phase == game.Ready && letter == ' ' {
			action = game.Continue
		}
		if p.pause.press(cmp.Or(key.At, scene.Now)) {
			_ = p.send(action, "") // refused only where there is nothing to pause or resume
		}
		return true
	}
	switch p.pause.release(); {
	case turn != "":
		_ = p.send(game.Move, turn)
	case pauses, key.Code == term.Enter && (inArena || scene.Phase == game.Paused):
		_ = p.send(game.Continue, "")
	default:
		return !scene.Quits(key)
	}
	return true
}

func (p *controls) Draw(c *term.Canvas, scene game.Scene) {
	c.Swipes()
	draw(c, scene, &p.effects)
}

func (p *controls) Hints(scene game.Scene) []string {
	_, solo := scene.View.(snake.View)
	arena, inArena := scene.View.(snake.ArenaView)
	pause, quit := "p", scene.QuitKey()
	if scene.Steers('p') {
		pause = "Space"
	}
	switch {
	case scene.Phase == game.Paused:
		return []string{pause + " resume", "? rules", quit + " " + scene.QuitWords()}
	case solo:
		return []string{"←↑↓→ steer", pause + " pause", "? rules", quit + " quit"}
	case inArena && arena.Snakes[arena.Seat].Body == nil:
		return []string{"Enter play again", "? rules", quit + " leave"}
	}
	return []string{"←↑↓→ steer", "? rules", quit + " leave"}
}
