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

	"example.com/arcade/arcade/internal/canvas"
	"example.com/arcade/arcade/internal/hall"
	"example.com/arcade/arcade/internal/terminal"
)

// Session is one player's Bubble Tea model. Screens may use it only from its
// event loop, which is where all their methods and callbacks run.
type Session struct {
	Visit *hall.Visit
	// Now is the time of the message being handled.
	Now time.Time

	term     *terminal.Terminal
	program  *tea.Program
	display  display
	stack    []Screen
	unlisten []func()
	help     *Pager
	flash    flash
	commands []tea.Cmd
	woken    atomic.Bool
	alarm    alarm
	failure  error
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
		tea.WithoutSignalHandler(), tea.WithoutCatchPanics(), tea.WithFPS(1),
		tea.WithEnvironment([]string{}), tea.WithColorProfile(0),
	)
	defer s.closeAll()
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

func (m model) Update(msg tea.Msg) (next tea.Model, command tea.Cmd) {
	s := m.Session
	defer func() {
		if cause := recover(); cause != nil {
			s.fail(cause, debug.Stack())
			next, command = m, tea.Quit
		}
	}()
	s.Now = time.Now()
	switch msg := msg.(type) {
	case keysMsg:
		for _, key := range msg {
			s.press(key)
		}
	case taskMsg:
		msg()
	case wakeMsg:
		s.woken.Store(false)
	default:
		return m, nil
	}
	s.alarm.next = time.Time{}
	if s.update(); len(s.stack) == 0 || s.failure != nil {
		return m, tea.Quit
	}
	s.display.paint()
	s.alarm.set(s)
	command = tea.Batch(s.commands...)
	s.commands = s.commands[:0]
	return m, command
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

// WakeAt asks for a Wake. The request lasts only until the next message, so a
// screen repeats it from Update or Draw for as long as it needs it.
func (s *Session) WakeAt(at time.Time) {
	if at.After(s.Now) && (s.alarm.next.IsZero() || at.Before(s.alarm.next)) {
		s.alarm.next = at
	}
}

// Tick is a tick command: it calls then at a time less than a second away.
// It cannot be withdrawn, so then must check that it is still wanted.
func (s *Session) Tick(due time.Time, then func()) {
	s.commands = append(s.commands, func() tea.Msg {
		time.Sleep(time.Until(due))
		return taskMsg(then)
	})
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
	window := s.term.Window.Get()
	return terminal.Size{Width: min(window.Width, canvas.MaxWidth), Height: min(window.Height, canvas.MaxHeight)}
}

// alarm is the one timer behind WakeAt.
type alarm struct {
	timer       *time.Timer
	next, armed time.Time
}

func (a *alarm) set(s *Session) {
	switch {
	case a.next.Equal(a.armed) && a.next.IsZero():
	case a.next.IsZero():
		a.timer.Stop()
	case a.timer == nil:
		a.timer = time.AfterFunc(a.next.Sub(s.Now), s.Wake)
	default:
		a.timer.Reset(a.next.Sub(s.Now))
	}
	a.armed = a.next
}
