// Package tui is the full-screen arcade: the lobby, the boards, the profile, and
// the frame around every game. Each session is a Bubble Tea program, whose model
// passes messages to the screen on top of a stack. It knows no particular game,
// and never saves a run itself.
package tui

import (
	"fmt"
	"io"
	"runtime/debug"
	"sync/atomic"
	"time"

	tea "charm.land/bubbletea/v2"

	"example.com/arcade/arcade/internal/alarm"
	"example.com/arcade/arcade/internal/domain"
	"example.com/arcade/arcade/internal/game"
	"example.com/arcade/arcade/internal/lag"
	"example.com/arcade/arcade/internal/phrase"
	"example.com/arcade/arcade/internal/service"
	"example.com/arcade/arcade/internal/term"
)

// resizeGap bounds what a storm of resizes costs in whole repaints.
const resizeGap = 50 * time.Millisecond

const errBroken = domain.Refusal("something broke in this session; any run in play has been ended and kept")

// model is one player's Bubble Tea model. Screens embed its session, without these methods.
type model struct{ *session }

// session is what all of a player's screens share. Commands may use only its first four fields.
type session struct {
	arcade   *service.Service
	visit    *service.Visit
	terminal *term.Terminal
	program  *tea.Program

	// lag is the visit's, so that a tick need not read the visit.
	lag     *lag.Meter
	opening service.Opening
	// now is the time of the message being handled.
	now time.Time
	// These three change elsewhere, and are not read again for a tick.
	player  domain.Player
	window  term.Size
	notice  service.Notice
	resized time.Time

	// guided are the games that need no guide any more.
	guided []*game.Definition

	stack    []screen
	unlisten []func()
	help     *term.Pager
	flash    term.Span
	wait     *wait
	// asked is set while the session does what the player asked for: their command,
	// a key, or the result of a wait that either began. Any other screen comes by
	// itself, and appeared is when one last did.
	asked    bool
	appeared time.Time
	// timer is the top screen's, and ownTimer the session's.
	timer, ownTimer timer
	refreshing      atomic.Bool

	display term.Display
	// view is the last frame's.
	view term.Viewport
	// rich is set for a terminal of 256 colours, and background once it has said whether it is dark or light.
	rich       bool
	background *term.Palette
	// painted is the screen that the terminal shows, with nothing over it; nil if in doubt.
	painted screen
	// paintedEarly is set if Update has done View's work for this message; see tick.
	paintedEarly bool
	// rejoin is the line that gets the player's place in a contest back, while they have one.
	rejoin string
	// unreported is set during a game whose result the player has not been shown.
	unreported        bool
	inputEnded, ended bool
	failure           error
}

// Run shows the arcade until the visitor leaves or the visit ends. An opening
// that is refused comes back as an error.
func Run(visit *service.Visit, terminal *term.Terminal, opening service.Opening) error {
	s := newSession(visit, terminal, opening)
	defer terminal.Window.Listen(s.refresh)()
	defer visit.Notice.Listen(s.refresh)()
	go s.readKeys(terminal.In)
	err := s.run()
	if s.inputEnded {
		visit.InputEnded()
	}
	var result game.Result
	if s.unreported {
		result = visit.Release()
		s.report(result)
	}
	if s.rejoin != "" && !result.GoesOn() {
		fmt.Fprintf(terminal.Text(terminal.Out), "Your place in the contest is kept. To go on:\n  %s\n", s.rejoin)
	}
	if err != nil && visit.Context().Err() == nil {
		return fmt.Errorf("running the screen: %w", err)
	}
	return s.failure
}

func newSession(visit *service.Visit, terminal *term.Terminal, opening service.Opening) *session {
	s := &session{arcade: visit.Service, visit: visit, terminal: terminal, lag: visit.Lag, opening: opening}
	s.timer.queue, s.ownTimer.queue = &s.arcade.Alarms, &s.arcade.Alarms
	s.display.Out, s.display.Ready, s.display.Broken = terminal.Out, s.refresh, func() { visit.End(nil) }
	if s.rich = terminal.Env.Rich(); s.rich {
		s.display.AskBackground()
	}
	// Bubble Tea's renderer and input reader cost far more than a game does: see
	// View and term.ReadKeys. Signals are the server's, and panics go to its log.
	s.program = tea.NewProgram(model{s},
		tea.WithContext(visit.Context()), tea.WithoutRenderer(), tea.WithInput(nil), tea.WithOutput(terminal.Out),
		tea.WithoutSignalHandler(), tea.WithoutCatchPanics(), tea.WithFPS(1),
		tea.WithEnvironment([]string{}), tea.WithColorProfile(0),
	)
	return s
}

func (s *session) readKeys(in io.Reader) {
	term.ReadKeys(in, func(keys []term.Key) {
		if arrival := s.terminal.Arrival; arrival != nil {
			for i := range keys {
				keys[i].At = arrival()
			}
		}
		s.visit.Touch()
		s.program.Send(keysMsg(keys))
	})
	s.program.Send(inputEndedMsg{})
}

func (s *session) run() error {
	defer s.display.Close()
	defer s.ownTimer.stop()
	defer s.leaveScreen()
	_, err := s.program.Run()
	return err
}

// report tells a player who left in mid-run what became of it.
func (s *session) report(result game.Result) {
	out, run := s.terminal.Text(s.terminal.Out), result.Run
	switch parting := s.arcade.Parting(result, game.FullScreen); {
	case parting != "":
		fmt.Fprintln(out, parting)
	case result.Unsaved != "":
		fmt.Fprintf(out, "You scored %d, but %s.\n", run.Score, result.Unsaved)
	case run.ID != "":
		fmt.Fprintf(out, "Your %s run is saved with a score of %d.\n", run.Game, run.Score)
	}
}

// refresh sends one refreshMsg for any number of calls. Any goroutine may call it.
func (s *session) refresh() {
	if s.refreshing.CompareAndSwap(false, true) {
		go s.program.Send(refreshMsg{})
	}
}

// Init implements tea.Model.
func (s model) Init() tea.Cmd {
	// Even a renderer that is off is woken for every message, until the terminal is released.
	_ = s.program.ReleaseTerminal() // It has touched no terminal, so nothing can fail.
	return s.showFirstScreen()
}

func (s *session) showFirstScreen() tea.Cmd {
	s.now = time.Now()
	s.asked = true
	defer func() { s.asked = false }()
	s.readShared()
	if news := s.opening.News; news != "" {
		s.say(term.Bad, phrase.Capital(news))
	}
	if s.opening == (service.Opening{News: s.opening.News}) {
		return s.push(&lobby{session: s})
	}
	return tea.Batch(s.open(s.opening, false), s.ownTimer.at(s.nextChange()))
}

// Update implements tea.Model.
func (s model) Update(msg tea.Msg) (same tea.Model, cmd tea.Cmd) {
	defer func() {
		if cause := recover(); cause != nil {
			same, cmd = s, s.fail(s.panicked(cause))
		}
	}()
	if s.now = time.Now(); s.ended {
		return s, nil
	}
	switch msg := msg.(type) {
	case tickMsg:
		if due := s.timer.due; s.timer.fired(msg) {
			// A game's tick reads nothing else: cache misses are most of what one costs.
			if cmd = s.tick(msg, due); s.wait == nil {
				return s, cmd
			}
		} else if s.ownTimer.fired(msg) {
			cmd = s.refreshTop(refreshMsg{})
		}
	case keysMsg:
		// Another device may have changed the settings that a key is about to edit.
		s.readOwnPlayer()
		cmd = s.pressAll(msg)
	case inputEndedMsg:
		s.inputEnded = true
	case refreshMsg:
		s.refreshing.Store(false)
		cmd = s.refreshTop(msg)
	case loadedMsg:
		cmd = s.loaded(msg)
	}
	if s.inputEnded && s.wait == nil {
		cmd = tea.Batch(cmd, tea.Quit)
	}
	return s, tea.Batch(cmd, s.ownTimer.at(s.nextChange()))
}

// tick is updateTop for a tick. If that is on time, it also paints, ahead of View.
// The frame is then written after the other ticks of its batch, together with
// theirs, which costs less. On a server that is behind, that wait would be long.
func (s *session) tick(msg tickMsg, due time.Time) (cmd tea.Cmd) {
	if s.paintedEarly = s.now.Sub(due) <= alarm.BehindAfter; !s.paintedEarly {
		return s.updateTop(msg)
	}
	s.lag.PingAfter(func() {
		cmd = s.updateTop(msg)
		s.paint()
	})
	return cmd
}

// refreshTop is updateTop for anything but a key or a tick: it first reads what is shared.
func (s *session) refreshTop(msg tea.Msg) tea.Cmd {
	s.readShared()
	return s.updateTop(msg)
}

func (s *session) readOwnPlayer() {
	if player := s.visit.Player(); player != s.player {
		s.player, s.painted = player, nil
	}
}

func (s *session) readShared() {
	s.readOwnPlayer()
	s.notice = s.visit.Notice.Get()
	if !s.notice.Idle && s.now.Sub(s.notice.At) >= announcementTime {
		s.notice = service.Notice{}
	}
	if window := s.terminal.Window.Get(); window != s.window && s.now.Sub(s.resized) >= resizeGap {
		s.window, s.resized, s.painted = window, s.now, nil
	}
}

// nextChange is when the session itself next has something to show.
func (s *session) nextChange() (next time.Time) {
	if s.terminal.Window.Get() != s.window {
		next = s.resized.Add(resizeGap)
	}
	if s.notice.Text != "" && !s.notice.Idle {
		next = game.Earliest(next, s.notice.At.Add(announcementTime))
	}
	if s.wait != nil && !s.wait.long(s.now) {
		next = game.Earliest(next, s.wait.since.Add(shortWait))
	}
	return next
}

func (s *session) pressAll(keys []term.Key) tea.Cmd {
	var cmds []tea.Cmd
	s.asked = true
	defer func() { s.asked = false }()
	for i := 0; i < len(keys) && !s.ended; i++ {
		cmds = append(cmds, s.press(keys[i]))
	}
	return tea.Batch(cmds...)
}

func (s *session) press(key term.Key) tea.Cmd {
	switch {
	case key.Code == term.CtrlC:
		return s.quit()
	case s.noteBackground(key):
		return nil
	case key.Code == term.CtrlL:
		s.display.Invalidate()
		s.painted = nil
		return nil
	case s.unseen():
		return s.updateTop(unseenKey(key))
	case s.wait != nil:
		s.wait.hold(key)
		return nil
	}
	switch s.flash = (term.Span{}); {
	case !s.fits():
		return s.updateTop(smallWindowKey(key))
	case s.help != nil:
		if !s.help.Key(key) {
			s.help = nil
		}
		return nil
	case key.Letter() == '?':
		s.help = &term.Pager{}
		return s.updateTop(refreshMsg{})
	}
	return s.updateTop(key)
}

func (s *session) quit() tea.Cmd {
	s.ended = true
	return tea.Quit
}

func (s *session) fail(err error) tea.Cmd {
	s.failure = err
	return s.quit()
}

func (s *session) panicked(cause any) error {
	s.arcade.Log.Error("a screen panicked", "cause", cause, "stack", string(debug.Stack()))
	return errBroken
}

func (s *session) calendar() domain.Calendar { return s.arcade.Calendar() }
