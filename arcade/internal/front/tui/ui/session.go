// Package ui is what every full-screen front is built from: the session that
// Bubble Tea drives, the screens on its stack, and a few widgets. It knows no
// game and no particular screen.
package ui

import (
	"fmt"
	"runtime/debug"
	"sync/atomic"
	"time"

	tea "charm.land/bubbletea/v2"

	"example.com/arcade/arcade/internal/domain"
	"example.com/arcade/arcade/internal/hall"
	"example.com/arcade/arcade/internal/term/canvas"
	"example.com/arcade/arcade/internal/term/terminal"
)

// Session is one player's Bubble Tea model. Screens may use it only from its
// event loop, which is where all their methods and callbacks run.
type Session struct {
	Visit *hall.Visit
	// Now is the time of the message being handled.
	Now time.Time
	// Player is as of the last message that was not a tick.
	Player domain.Player

	window   terminal.Size
	notice   hall.Notice
	term     *terminal.Terminal
	program  *tea.Program
	stack    []Screen
	unlisten []func()
	help     *Pager
	flash    flash
	commands []tea.Cmd
	woken    atomic.Bool
	alarm    alarm
	ticker   *Ticker
	patched  bool
	failure  error
	display  display
}

// Messages: keys from one packet, news from a feed or a timer, and the second
// half of a command.
type (
	keysMsg []terminal.Key
	wakeMsg struct{}
	taskMsg func()
)

// Run shows the screens that open pushes, until the player or the visit ends
// it. If open fails, the terminal is not touched.
func Run(visit *hall.Visit, term *terminal.Terminal, open func(*Session) error) error {
	s := &Session{Visit: visit, Now: time.Now(), term: term}
	// The session paints and reads for itself: see the canvas and terminal packages.
	s.program = tea.NewProgram(model{s},
		tea.WithContext(visit.Context()), tea.WithoutRenderer(), tea.WithInput(nil), tea.WithOutput(term.Out),
		tea.WithoutSignalHandler(), tea.WithoutCatchPanics(), tea.WithFPS(1), tea.WithFilter(s.filter),
		tea.WithEnvironment([]string{}), tea.WithColorProfile(0),
	)
	defer s.closeAll()
	s.lookAround()
	if err := open(s); err != nil {
		return err
	}
	defer term.Window.Listen(s.Wake)()
	defer visit.Notice.Listen(s.Wake)()
	s.display.open(s)
	defer s.display.close()
	go s.readKeys()
	if _, err := s.program.Run(); err != nil && visit.Context().Err() == nil {
		return fmt.Errorf("running the screen: %w", err)
	}
	return s.failure
}

// model keeps Bubble Tea's methods out of the screens' sight.
type model struct{ *Session }

func (m model) Init() tea.Cmd  { return func() tea.Msg { return wakeMsg{} } }
func (m model) View() tea.View { return tea.View{} }

// Update starts the commands that filter has left for it.
func (m model) Update(tea.Msg) (tea.Model, tea.Cmd) {
	commands := m.commands
	m.commands = nil
	return m, tea.Batch(commands...)
}

// filter handles a message on the event loop, and passes it on only if there is
// a command to start. After every Update, Bubble Tea wakes its goroutines for
// commands and for rendering, which for a tick would both find nothing to do.
func (s *Session) filter(_ tea.Model, msg tea.Msg) (passed tea.Msg) {
	defer func() {
		if cause := recover(); cause != nil {
			s.fail(cause, debug.Stack())
			passed = tea.QuitMsg{}
		}
	}()
	if !s.handle(msg) {
		return msg
	}
	if !s.patched {
		s.alarm.next = time.Time{}
		if s.update(); len(s.stack) == 0 || s.failure != nil {
			return tea.QuitMsg{}
		}
		s.display.paint()
		s.alarm.set(s)
	}
	// Go runs the goroutine woken last first. Waking the ticker after the writer
	// lets the writes of sessions that tick together go out together.
	s.ticker.wind()
	if len(s.commands) == 0 {
		return nil
	}
	return msg
}

// handle reports false for a message of Bubble Tea's own.
func (s *Session) handle(msg tea.Msg) bool {
	s.Now, s.patched = time.Now(), false
	switch msg := msg.(type) {
	case *Ticker:
		msg.ring()
	case keysMsg:
		s.lookAround()
		alone := len(msg) == 1 && s.flash.text == ""
		for _, key := range msg {
			s.press(key)
		}
		s.patched = s.patched && alone
	case taskMsg:
		msg()
		s.lookAround()
	case wakeMsg:
		s.woken.Store(false)
		s.lookAround()
	default:
		return false
	}
	return true
}

// lookAround reads what other goroutines may have changed. A tick does without
// it: each of these is a cache miss, and those are most of what a tick costs.
func (s *Session) lookAround() {
	s.Player, s.window, s.notice = s.Visit.Account.Player(), s.term.Window.Get(), s.Visit.Notice.Get()
}

// update lets the top screen catch up, and any screen that takes its place.
func (s *Session) update() {
	for updated := Screen(nil); len(s.stack) > 0 && s.top() != updated; {
		updated = s.top()
		if s.help != nil || !s.fits() {
			updated.Cover()
		}
		updated.Update()
	}
}

func (s *Session) press(key terminal.Key) {
	if s.update(); len(s.stack) == 0 {
		return
	}
	s.flash = flash{}
	switch {
	case key.Code == terminal.CtrlC:
		s.closeAll()
	case key.Code == terminal.CtrlL:
		s.display.painter.Invalidate()
	case !s.fits():
		s.top().KeyTooSmall(key)
	case s.help != nil:
		if !s.help.Key(key) {
			s.help = nil
		}
	case key.Letter() == '?':
		s.help = &Pager{}
	default:
		s.top().Key(key)
		s.Player = s.Visit.Account.Player()
	}
}

func (s *Session) fail(cause any, stack []byte) {
	s.Visit.Hall.Log.Error("a screen panicked", "cause", cause, "stack", string(stack))
	s.failure = errBroken
}

// Wake has the top screen update and draw soon. Any goroutine may call it.
func (s *Session) Wake() {
	if s.woken.CompareAndSwap(false, true) {
		go s.program.Send(wakeMsg{})
	}
}

// Do runs slow work off the event loop, and then what it returns on the loop.
func (s *Session) Do(work func() (then func())) {
	s.commands = append(s.commands, func() (msg tea.Msg) {
		defer func() {
			if cause := recover(); cause != nil {
				stack := debug.Stack()
				msg = taskMsg(func() { s.fail(cause, stack) })
			}
		}()
		return taskMsg(work())
	})
}

// Size is the canvas that screens get to draw on.
func (s *Session) Size() terminal.Size {
	return terminal.Size{Width: min(s.window.Width, canvas.MaxWidth), Height: min(s.window.Height, canvas.MaxHeight)}
}
