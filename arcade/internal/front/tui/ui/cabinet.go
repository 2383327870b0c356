package ui

import (
	"fmt"
	"time"

	"example.com/arcade/arcade/internal/hall"
	"example.com/arcade/arcade/internal/play"
	"example.com/arcade/arcade/internal/term/canvas"
	"example.com/arcade/arcade/internal/term/terminal"
	"example.com/arcade/engine"
)

// Cabinet is what a game brings to the screen. The header, the help, quitting,
// saving, results, replays and watching are the same for all, and not its concern.
type Cabinet struct {
	// Rules explain a mode, with an example, as Help.Text.
	Rules func(mode string) []string
	// Needs is the smallest window for a mode; nil means a phone's.
	Needs func(mode string) terminal.Size
	// Draw shows any moment of any mode, between the header and the keys.
	Draw func(*canvas.Canvas, Scene)
	// Controls take over a seat: a *play.Run, a *live.Duel or a *live.ArenaSeat.
	Controls func(*Session, play.Seat) Controls
	// Verdict says in one line how a run ended.
	Verdict func(engine.View) string
	// Review, if set, goes through a finished run, in lines of a width.
	Review func(view engine.View, width int) (title string, lines []Line)
	// Record, if set, lists a run's moves in a few words each, for the history.
	Record func(engine.View) string
	// Tool, if it has a Key, gets a line in the lobby.
	Tool Tool
	// Prepare, if set, may return a screen that completes a choice before start is called.
	Prepare func(s *Session, choice hall.Choice, start func(hall.Choice)) Screen
}

// Tool is a screen that belongs to a game without being a run of it.
type Tool struct {
	Key          rune
	Title, Blurb string
	Open         func(*Session) Screen
}

// Controls turn a player's keys into moves.
type Controls interface {
	// Key reports false for a key that asks to quit.
	Key(terminal.Key) (stay bool)
	// Update catches up with the clock.
	Update()
	// Draw shows the scene, with whatever only the player sees.
	Draw(*canvas.Canvas, Scene)
	// Hints are for Keys.
	Hints() []string
	// Suspend stops the game if its rules allow: it is hidden, or the player
	// is being asked whether to quit.
	Suspend(toQuit bool)
}

// Scene is a frame at one instant.
type Scene struct {
	play.Frame
	// Since is how long the game's clock has run since the frame's last move.
	Since time.Duration
	// Playing is set for the player, and not for a watcher or a replay.
	Playing bool
	// Ghost is the run being challenged.
	Ghost *play.Tape
	// Best is the player's own best in this mode, and Record the arcade's.
	Best, Record int
}

// Scene shows a live frame, and keeps its clock moving on the screen.
func (s *Session) Scene(frame play.Frame) Scene {
	const step = 500 * time.Millisecond
	scene := Scene{Frame: frame}
	if !frame.Due.IsZero() {
		scene.Since = s.Now.Sub(frame.At)
		if left := frame.Due.Sub(s.Now); left > step {
			s.WakeAt(frame.Due.Add(-(left - 1) / step * step))
		}
	}
	return scene
}

// Name is who sits in a seat, in at most 16 cells: "You" for the player's own.
func (s Scene) Name(seat engine.Seat) string {
	switch {
	case s.Playing && seat == s.Seat:
		return "You"
	case seat < 0 || int(seat) >= len(s.Names) || s.Names[seat] == "":
		return "another snake"
	}
	return canvas.Clip(s.Names[seat], 16)
}

// Sides orders a duel's seats for the screen: the given one first.
func Sides(first engine.Seat) [2]engine.Seat { return [2]engine.Seat{first, 1 - first} }

// DuelVerdict gives a duel's score from the viewer's side.
func DuelVerdict(what string, mine, theirs int, forfeit bool) string {
	verdict := fmt.Sprintf("%s: %d to %d", what, mine, theirs)
	if forfeit {
		return verdict + ", and a forfeit."
	}
	return verdict + "."
}

// Countdown fills the screen before a duel.
func Countdown(c *canvas.Canvas, scene Scene, left time.Duration, terms string) {
	sides, y := Sides(scene.Seat), c.Height/2-5
	Say(canvas.Bold, scene.Name(sides[0])).And(canvas.Dim, " vs ").And(canvas.Bold, scene.Name(sides[1])).Center(c, y)
	BigNumber(c, c.Width/2, y+2, canvas.Accent, max(1, Seconds(left-scene.Since)))
	CenterLines(c, y+6, Paragraph(canvas.Dim, terms, c.Width-2))
}
