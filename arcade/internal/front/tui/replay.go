package tui

import (
	"fmt"
	"time"

	tea "charm.land/bubbletea/v2"

	"example.com/arcade/arcade/internal/game"
	"example.com/arcade/arcade/internal/phrase"
	"example.com/arcade/arcade/internal/service"
	"example.com/arcade/arcade/internal/term"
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
	baseScreen
	*session
	tape   *game.Tape
	speed  int
	paused bool
	// played is how much of the wait for the next move has been shown, as of clock.
	played time.Duration
	clock  time.Time
	// steps are those asked for and not yet made. Going back replays from the
	// start, so after a slow one the next waits until nextSeek.
	steps    int
	nextSeek time.Time
}

func (r *replay) Help() term.Help { return rules(r.tape.Game, r.tape.Run.Mode) }

func (r *replay) Init() tea.Cmd {
	r.clock = r.now
	return r.advance()
}

func (r *replay) Update(msg tea.Msg) tea.Cmd {
	if !r.paused {
		r.played += time.Duration(float64(r.now.Sub(r.clock)) * speeds[r.speed])
	}
	r.clock = r.now
	switch msg := msg.(type) {
	case term.Key:
		if cmd, left := r.key(msg); left {
			return cmd
		}
	case smallWindowKey:
		if term.IsBack(term.Key(msg)) {
			return r.pop()
		}
	case coveredMsg:
		r.paused = true
	}
	return r.advance()
}

// key reports whether it leads to another screen.
func (r *replay) key(key term.Key) (cmd tea.Cmd, left bool) {
	made, all := r.tape.Position()
	switch letter := key.Letter(); {
	case letter == 'q' || key.Code == term.Backspace:
		return r.pop(), true
	case letter == 'r' || key.Code == term.Home || letter == ' ' && made == all:
		r.steps, r.paused = -made, false
	case letter == ' ' || letter == 'p':
		r.paused = !r.paused
	case term.Sideways(key) != 0:
		r.steps, r.paused = r.steps+term.Sideways(key), true
	case key.Code == term.End:
		r.steps = all
	case key.Code == term.Up || letter == '+' || letter == '=':
		r.speed = min(r.speed+1, len(speeds)-1)
	case key.Code == term.Down || letter == '-':
		r.speed = max(r.speed-1, 0)
	case letter == 'c':
		r.paused = true
		return r.play(service.Request{Challenge: r.tape.Run.ID}), true
	case key.Code == term.Tab && r.tape.Game.Screen.Review != nil:
		r.paused = true
		return r.openReview(r.tape.Run.ID), true
	}
	return nil, false
}

// advance makes the moves that are due, and returns the tick for the next frame.
func (r *replay) advance() tea.Cmd {
	if r.steps != 0 {
		if r.now.Before(r.nextSeek) {
			return r.timer.at(r.nextSeek)
		}
		made, _ := r.tape.Position()
		r.tape.Seek(made + r.steps)
		r.steps, r.played, r.nextSeek = 0, 0, r.now.Add(20*time.Since(r.now))
	}
	for !r.paused && !r.tape.Ended() {
		wait, _ := r.tape.Next()
		if wait = min(wait, longestWait); r.played < wait {
			left := min(time.Duration(float64(wait-r.played)/speeds[r.speed]), clockFrame)
			next := game.Earliest(r.now.Add(left), nextRedraw(r.tape.Game, r.liveScene(game.Frame{At: r.now.Add(-r.age())})))
			return r.timer.at(r.now.Add(max(replayFrame, next.Sub(r.now))))
		}
		r.played -= wait
		r.tape.Step()
	}
	return r.timer.at(time.Time{})
}

// age is how long the last move has been on show. A still picture shows it finished.
func (r *replay) age() time.Duration {
	if r.paused || r.tape.Ended() || !r.effects() {
		return longAgo
	}
	return r.played
}

func (r *replay) Draw(c *term.Canvas) {
	scene := game.Scene{Frame: r.tape.Frame(), Now: r.now, Age: r.age(), Still: !r.effects()}
	if wait, more := r.tape.Next(); more && wait > 0 {
		scene.Since = time.Duration(float64(wait) * float64(r.played) / float64(min(wait, longestWait)))
	}
	if scene.Ended || r.started() {
		r.tape.Game.Screen.Draw(c, scene)
	}
	state := fmt.Sprintf("%g×", speeds[r.speed])
	switch {
	case scene.Ended:
		state = "end"
	case r.paused:
		state = "paused"
	}
	progress := fmt.Sprintf(" %s %s/%s", state, phrase.Minutes(r.tape.Elapsed()+scene.Since), phrase.Minutes(r.tape.Run.Elapsed))
	term.Header(c, term.Clip("Replay: "+r.tape.Run.Name+" · "+title(r.tape.Game, r.tape.Run.Mode), c.Width-term.Width(progress)-2), "")
	c.Right(c.Width, 0, term.Bold, progress+" ")

	hints := []string{"Space pause", "←→ step", "↑↓ speed", "r again", "c challenge"}
	if r.paused && c.Tappable() {
		hints[0] = "Space play" // it is a button there
	}
	if r.tape.Game.Screen.Review != nil {
		hints = append(hints, "Tab coach")
	}
	term.Keys(c, append(hints, "q back")...)
}

// started is false before an arena recording's first move, which sets the scene.
func (r *replay) started() bool {
	made, _ := r.tape.Position()
	wait, _ := r.tape.Next()
	return made > 0 || wait > 0
}
