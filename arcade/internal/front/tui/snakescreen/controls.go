package snakescreen

import (
	"fmt"
	"strings"
	"time"

	"example.com/arcade/arcade/internal/front/tui/ui"
	"example.com/arcade/arcade/internal/metrics"
	"example.com/arcade/arcade/internal/phrase"
	"example.com/arcade/arcade/internal/play"
	"example.com/arcade/arcade/internal/term/canvas"
	"example.com/arcade/arcade/internal/term/terminal"
	"example.com/arcade/engine/snake"
)

// countdownStep is each of the three beats before a paused snake moves again.
const countdownStep = 500 * time.Millisecond

// direction reads a steering key. The player's own keys come first.
func direction(s *ui.Session, key terminal.Key) snake.Direction {
	switch key.Code {
	case terminal.Up:
		return snake.Up
	case terminal.Down:
		return snake.Down
	case terminal.Left:
		return snake.Left
	case terminal.Right:
		return snake.Right
	case terminal.Char:
		directions := [...]snake.Direction{snake.Up, snake.Left, snake.Down, snake.Right}
		for _, keys := range [...]string{s.Player.Settings.Steering, "wasd", "khjl"} {
			if i := strings.IndexRune(keys, key.Letter()); i >= 0 && i < len(directions) {
				return directions[i]
			}
		}
	}
	return snake.Straight
}

type phase uint8

const (
	waiting phase = iota
	moving
	paused
	resuming
)

// soloControls move one snake on its own tick command.
type soloControls struct {
	session  *ui.Session
	run      *play.Run
	ghost    *play.Tape
	metrics  *metrics.Metrics
	steering snake.Steering
	phase    phase
	// due is the next tick, or the end of the countdown.
	due    time.Time
	ticker *ui.Ticker
	// tail and length are the snake's before the next tick.
	tail   snake.Point
	length int
}

func (p *soloControls) view() snake.View {
	view, _ := p.run.Frames().Get().View.(snake.View)
	return view
}

func (p *soloControls) Key(key terminal.Key) bool {
	turn := direction(p.session, key)
	isPause := key.Letter() == 'p' || key.Letter() == ' ' || key.Code == terminal.Enter && p.phase == paused
	switch {
	case turn == snake.Straight && key.Letter() == 'q':
		return false
	case p.phase == waiting && (turn != snake.Straight || key.Letter() == ' '):
		p.due = p.session.Now
		p.move(p.view())
	case p.phase == paused && (isPause || turn != snake.Straight && !p.goingOnUnranks()):
		p.run.Resume()
		p.phase, p.due = resuming, p.session.Now.Add(3*countdownStep)
		return true
	case isPause:
		p.Suspend(false)
	case p.phase == moving && turn != snake.Straight:
		p.session.Patch() // a turn shows at the next tick
	}
	if turn != snake.Straight {
		p.steering.Turn(p.view().Heading, turn)
	}
	return true
}

func (p *soloControls) Suspend(toQuit bool) {
	if p.phase == waiting || p.phase == paused {
		return
	}
	p.phase, p.steering = paused, snake.Steering{}
	p.ticker.Stop()
	if toQuit {
		p.run.Hide()
	} else {
		p.run.Pause()
	}
}

func (p *soloControls) Update() {
	if p.phase != resuming {
		return
	}
	if left := p.due.Sub(p.session.Now); left > 0 {
		p.session.WakeAt(p.due.Add(-(left - 1) / countdownStep * countdownStep))
		return
	}
	p.move(p.view())
}

// move schedules the next tick from the last deadline, so that the pace does
// not drift; after a stall it goes on from now, so that the snake never races.
func (p *soloControls) move(view snake.View) {
	tick := view.Tick
	p.tail, p.length = view.Body[len(view.Body)-1], len(view.Body)
	if p.due = p.due.Add(tick); p.due.Before(p.session.Now) {
		p.due = p.session.Now.Add(tick)
	}
	if p.phase != moving {
		p.phase, p.ticker = moving, p.session.NewTicker(p.tick)
	}
	p.ticker.At(p.due)
}

func (p *soloControls) tick() {
	p.metrics.Ticked(p.session.Now.Sub(p.due))
	if p.run.Input(p.steering.Next().Text()) != nil {
		p.ticker.Stop()
		return
	}
	frame := p.run.Frames().Get()
	view, _ := frame.View.(snake.View)
	if p.ghost != nil {
		p.ghost.Step()
	} else if !frame.Ended && len(view.Body) == p.length {
		p.patchStep(view)
	}
	p.move(view)
}

// patchStep redraws the three cells that change when a snake only moves.
func (p *soloControls) patchStep(view snake.View) {
	x, y := corner(p.session.Size(), view.Width, view.Height)
	change := func(at snake.Point, cell string) canvas.Change {
		return canvas.Change{X: x + 2*int(at.X), Y: y + int(at.Y), Style: ownLook.style, Text: cell}
	}
	// From left to right, the second cell needs no move of the cursor.
	first, second := change(view.Body[1], bodyCell), change(view.Body[0], headCell)
	if second.X < first.X {
		first, second = second, first
	}
	p.session.Patch(change(p.tail, "  "), first, second)
}

func (p *soloControls) Draw(c *canvas.Canvas, scene ui.Scene) {
	view, _ := scene.View.(snake.View)
	f := drawSolo(c, scene, view)
	switch {
	case view.End != "":
		f.caption(canvas.Bad, " "+ending(view.End)+" ")
	case p.phase == waiting:
		f.caption(canvas.Accent, " Steer to start ")
	case p.phase == resuming:
		f.caption(canvas.Accent, fmt.Sprintf(" Ready in %d ", (p.due.Sub(p.session.Now)-1)/countdownStep+1))
	case p.phase == paused:
		style, warning := p.pauseWarning()
		ui.CenterLines(c, f.y+f.height/2+1, ui.Paragraph(style, warning, 2*f.width-2))
	}
}

// goingOnUnranks is for a player who has asked to quit with no pause left.
func (p *soloControls) goingOnUnranks() bool {
	pauses, pending := p.run.Pauses()
	return pending && pauses == play.FreePauses && p.run.Terms().Unranked == ""
}

func (p *soloControls) pauseWarning() (canvas.Style, string) {
	pauses, pending := p.run.Pauses()
	if pending {
		pauses++
	}
	switch left := play.FreePauses - pauses; {
	case p.run.Terms().Unranked != "":
		return canvas.Dim, ""
	case p.goingOnUnranks():
		return canvas.Bad, "Playing on makes this a sixth pause, and the run unranked."
	case left < 0:
		return canvas.Bad, "Sixth pause: this run is now unranked."
	case left == 0:
		return canvas.Warn, "One more pause makes this run unranked."
	default:
		return canvas.Dim, phrase.Count(left, "pause", "pauses") + " left before the run is unranked."
	}
}

var (
	movingHints = []string{"←↑↓→ steer", "p pause", "? rules", "q quit"}
	pausedHints = []string{"p resume", "? rules", "q quit"}
)

func (p *soloControls) Hints() []string {
	if p.phase == paused {
		return pausedHints
	}
	return movingHints
}
