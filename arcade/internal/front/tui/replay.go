package tui

import (
	"fmt"
	"time"

	"example.com/arcade/arcade/internal/front/tui/ui"
	"example.com/arcade/arcade/internal/hall"
	"example.com/arcade/arcade/internal/phrase"
	"example.com/arcade/arcade/internal/play"
	"example.com/arcade/arcade/internal/term/canvas"
	"example.com/arcade/arcade/internal/term/terminal"
)

const (
	// longestWait shortens a player's thinking, which is dull to watch.
	longestWait = 2500 * time.Millisecond
	// replayFrame bounds the frames of a fast replay, and clockFrame those of a long wait.
	replayFrame = 40 * time.Millisecond
	clockFrame  = 250 * time.Millisecond
)

var speeds = [...]float64{0.25, 0.5, 1, 2, 4, 8}

const normalSpeed = 2

// replay plays a stored run, with pause, speed and step.
type replay struct {
	ui.Base
	*app
	tape   *play.Tape
	speed  int
	paused bool
	// played is how much of the wait for the next move has been shown, as of clock.
	played time.Duration
	clock  time.Time
	// steps are those asked for and not yet made. Going back replays from the
	// start, so after a slow one the next waits until rested.
	steps  int
	rested time.Time
}

func openReplay(a *app, id string) (ui.Screen, error) {
	tape, err := a.Visit.Replay(id)
	if err != nil {
		return nil, err
	}
	return &replay{app: a, tape: tape, speed: normalSpeed, clock: a.Now}, nil
}

func (r *replay) Needs() terminal.Size { return r.needs(r.tape.Run.Game, r.tape.Run.Mode) }
func (r *replay) Help() ui.Help        { return r.rules(r.tape.Game, r.tape.Run.Mode) }
func (r *replay) Cover()               { r.paused = true }

func (r *replay) KeyTooSmall(key terminal.Key) {
	if ui.IsBack(key) {
		r.Pop()
	}
}

func (r *replay) Key(key terminal.Key) {
	made, all := r.tape.Position()
	switch letter := key.Letter(); {
	case letter == 'q' || key.Code == terminal.Backspace:
		r.Pop()
	case letter == 'r' || key.Code == terminal.Home || letter == ' ' && made == all:
		r.steps, r.paused = -made, false
	case letter == ' ' || letter == 'p':
		r.paused = !r.paused
	case ui.Sideways(key) != 0:
		r.steps, r.paused = r.steps+ui.Sideways(key), true
	case key.Code == terminal.End:
		r.steps = all
	case key.Code == terminal.Up || letter == '+' || letter == '=':
		r.speed = min(r.speed+1, len(speeds)-1)
	case key.Code == terminal.Down || letter == '-':
		r.speed = max(r.speed-1, 0)
	case letter == 'c':
		r.paused = true
		r.push(hall.Opening{Challenge: r.tape.Run.ID})
	case key.Code == terminal.Tab && r.cabinets[r.tape.Run.Game].Review != nil:
		r.paused = true
		r.openReview(r.tape.Run)
	}
}

func (r *replay) Update() {
	passed := r.Now.Sub(r.clock)
	r.clock = r.Now
	if r.steps != 0 {
		r.step()
	} else if !r.paused {
		r.played += time.Duration(float64(passed) * speeds[r.speed])
	}
	for !r.paused {
		wait, more := r.tape.Next()
		if !more {
			r.played = 0
			return
		}
		if wait = min(wait, longestWait); r.played < wait {
			left := time.Duration(float64(wait-r.played) / speeds[r.speed])
			r.WakeAt(r.Now.Add(max(replayFrame, min(left, clockFrame))))
			return
		}
		r.played -= wait
		r.tape.Step()
	}
}

func (r *replay) step() {
	if r.Now.Before(r.rested) {
		r.WakeAt(r.rested)
		return
	}
	made, _ := r.tape.Position()
	r.tape.Seek(made + r.steps)
	r.steps, r.played = 0, 0
	r.rested = r.Now.Add(20 * time.Since(r.Now))
}

func (r *replay) Draw(c *canvas.Canvas) {
	scene := ui.Scene{Frame: r.tape.Frame()}
	if wait, more := r.tape.Next(); more && wait > 0 {
		scene.Since = time.Duration(float64(wait) * float64(r.played) / float64(min(wait, longestWait)))
	}
	if scene.Ended || r.started() {
		r.cabinets[r.tape.Run.Game].Draw(c, scene)
	}
	state := fmt.Sprintf("%g×", speeds[r.speed])
	switch {
	case scene.Ended:
		state = "end"
	case r.paused:
		state = "paused"
	}
	progress := fmt.Sprintf(" %s %s/%s", state, phrase.Minutes(r.tape.Elapsed()+scene.Since), phrase.Minutes(r.tape.Run.Elapsed))
	ui.Header(c, canvas.Clip("Replay: "+r.tape.Run.Name+" · "+title(r.tape.Game, r.tape.Run.Mode), c.Width-canvas.Width(progress)-2), "")
	c.Right(c.Width, 0, canvas.Bold, progress+" ")

	hints := []string{"Space pause", "←→ step", "↑↓ speed", "r again", "c challenge"}
	if r.cabinets[r.tape.Run.Game].Review != nil {
		hints = append(hints, "Tab coach")
	}
	ui.Keys(c, append(hints, "q back")...)
}

// started is false before an arena recording's first move, which sets the scene.
func (r *replay) started() bool {
	made, _ := r.tape.Position()
	wait, _ := r.tape.Next()
	return made > 0 || wait > 0
}
