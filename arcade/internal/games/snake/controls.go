package snake

import (
	"cmp"
	"fmt"
	"time"

	"example.com/arcade/arcade/internal/game"
	"example.com/arcade/arcade/internal/term"
	"example.com/arcade/engine/snake"
)

// greeting is how long a new snake is pointed out in the arena.
const greeting = 1500 * time.Millisecond

// controls steer in every mode. What a key does to a pause is the run's affair.
type controls struct {
	send game.Send
	// In the arena, focus stays where the snake died, and born is zero while it is dead.
	focus snake.Point
	born  time.Time
	pause pauseKey
}

func (p *controls) Follow(scene game.Scene) {
	view, inArena := scene.View.(snake.ArenaView)
	if !inArena {
		return
	}
	if body := view.Snakes[view.Seat].Body; body == nil {
		p.born = time.Time{}
	} else if p.focus = body[0]; p.born.IsZero() {
		p.born = scene.Now
	}
}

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
	switch view := scene.View.(type) {
	case snake.View:
		drawPhase(drawSolo(c, scene, view), scene, view)
	case snake.ArenaView:
		f := drawArena(c, scene, view, p.focus)
		if scene.Now.Sub(p.born) < greeting {
			f.caption(term.Good, " You are "+headCell+bodyCell+bodyCell+" ")
		}
		c.Number(c.Text(tableX, f.y+f.height-1, term.Dim, "Longest life "), f.y+f.height-1, term.Bold, scene.Longest)
	default:
		draw(c, scene)
	}
}

func drawPhase(f field, scene game.Scene, view snake.View) {
	switch {
	case view.End != "":
		f.caption(term.Bad, " "+ending(view.End)+" ")
	case scene.Phase == game.Ready:
		f.caption(term.Accent, " Steer to start ")
	case scene.Phase == game.Resuming:
		f.caption(term.Accent, fmt.Sprintf(" Ready in %d ", scene.Count()))
	case scene.Phase == game.Paused:
		term.CenterLines(f.c, f.y+f.height/2-2, scene.PauseNews(2*f.width-2))
	}
}

func (p *controls) Hints(scene game.Scene) []string {
	_, solo := scene.View.(snake.View)
	_, inArena := scene.View.(snake.ArenaView)
	pause, quit := "p", scene.QuitKey()
	if scene.Steers('p') {
		pause = "Space"
	}
	switch {
	case scene.Phase == game.Paused:
		return []string{pause + " resume", "? rules", quit + " " + scene.QuitWords()}
	case solo:
		return []string{"←↑↓→ steer", pause + " pause", "? rules", quit + " quit"}
	case inArena && p.born.IsZero():
		return []string{"Enter play again", "? rules", quit + " leave"}
	}
	return []string{"←↑↓→ steer", "? rules", quit + " leave"}
}
