package tui

import (
	"slices"

	tea "charm.land/bubbletea/v2"

	"example.com/arcade/arcade/internal/feed"
	"example.com/arcade/arcade/internal/term"
)

// screen is one page of the arcade. It is like a Bubble Tea model, but changes
// in place and draws on a canvas. Only the top one of a session's stack gets
// messages, so Init asks again for whatever the screen still lacks.
type screen interface {
	// Init is called each time that the screen comes to the top.
	Init() tea.Cmd
	// Update gets a term.Key, the messages below, and what the screen's commands return.
	Update(tea.Msg) tea.Cmd
	// Draw may be skipped while the client is behind, so nothing may depend on it.
	Draw(*term.Canvas)
	// Help is what the ? key shows.
	Help() term.Help
	// Signals each bring a refreshMsg while the screen is on top.
	Signals() []*feed.Signal
}

type (
	// refreshMsg says that something on show may have changed.
	refreshMsg struct{}
	// coveredMsg follows each message while the help or the size notice hides the screen.
	coveredMsg struct{}
	// smallWindowKey is a key that was pressed under the size notice.
	smallWindowKey term.Key
	// unseenKey is a key that was pressed before the screen had reached the player. It must not act.
	unseenKey term.Key
	// keysMsg is the keys of one packet. Screens get them one by one.
	keysMsg []term.Key
	// inputEndedMsg ends the session, once any wait is over.
	inputEndedMsg struct{}
)

// baseScreen is embedded for a screen that changes only on a key.
type baseScreen struct{}

func (baseScreen) Init() tea.Cmd           { return nil }
func (baseScreen) Signals() []*feed.Signal { return nil }

// top is nil before the first screen has opened, and after the last has closed.
func (s *session) top() screen {
	if len(s.stack) == 0 {
		return nil
	}
	return s.stack[len(s.stack)-1]
}

func (s *session) fits() bool { return s.window.Holds(term.Phone) }

// updateTop passes a message to the top screen.
func (s *session) updateTop(msg tea.Msg) tea.Cmd {
	if len(s.stack) == 0 {
		return nil
	}
	return s.noteCover(s.top().Update(msg))
}

func (s *session) noteCover(cmd tea.Cmd) tea.Cmd {
	if len(s.stack) == 0 || s.help == nil && s.fits() {
		return cmd
	}
	return tea.Batch(cmd, s.top().Update(coveredMsg{}))
}

// push, pop and replace change the stack at once, so that the next key of a
// packet goes to the new screen. They return that screen's first command.
func (s *session) push(next screen) tea.Cmd {
	s.stack = append(s.stack, next)
	return s.enterScreen()
}

func (s *session) pop() tea.Cmd {
	s.stack = slices.Delete(s.stack, len(s.stack)-1, len(s.stack))
	return s.enterScreen()
}

func (s *session) replace(next screen) tea.Cmd {
	s.stack[len(s.stack)-1] = next
	return s.enterScreen()
}

func (s *session) enterScreen() tea.Cmd {
	if s.leaveScreen(); len(s.stack) == 0 {
		return s.quit()
	}
	if !s.asked && s.lag.Status().Measured() {
		s.appeared = s.now
		s.lag.Confirm(s.now, s.refresh)
	}
	for _, signal := range s.top().Signals() {
		s.unlisten = append(s.unlisten, signal.Listen(s.refresh))
	}
	return s.noteCover(s.top().Init())
}

// unseen reports whether the keys that now arrive were pressed before a screen
// that came by itself could be seen. Clients answer a ping in order with their
// keys. A screen that the player asked for takes keys at once, so that typing ahead works.
func (s *session) unseen() bool {
	return s.lag.Status().Confirmed.Before(s.appeared)
}

func (s *session) leaveScreen() {
	for _, stop := range s.unlisten {
		stop()
	}
	s.unlisten, s.help, s.painted = nil, nil, nil
	s.timer.stop()
}
