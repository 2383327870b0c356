package ui

import (
	"example.com/arcade/arcade/internal/domain"
	"example.com/arcade/arcade/internal/feed"
	"example.com/arcade/arcade/internal/term/canvas"
	"example.com/arcade/arcade/internal/term/terminal"
)

const errBroken = domain.Refusal("something broke in this session; any run in play has been ended and kept")

// Screen is one page of the arcade. Only the top one of a session's stack
// hears of anything. Embed Base for the methods that most do not need.
type Screen interface {
	Key(terminal.Key)
	// Update catches up with the clock and with feeds, before a key or a Draw.
	Update()
	// Draw may be skipped while the client is behind, so nothing may depend on it.
	Draw(*canvas.Canvas)
	// Help is what the ? key shows.
	Help() Help
	// Signals wake the screen while it is on top.
	Signals() []*feed.Signal
	// Needs is the smallest window that the screen works in.
	Needs() terminal.Size
	// Cover comes before each Update while the help or a size notice hides the screen.
	Cover()
	// KeyTooSmall gets the keys that are pressed under the size notice.
	KeyTooSmall(terminal.Key)
	Close()
}

// Help is a title and paragraphs. One that starts with a space is kept as it is.
type Help struct {
	Title string
	Text  []string
}

// The two window sizes that screens are made for.
var (
	Phone = terminal.Size{Width: 40, Height: 20}
	Full  = terminal.Size{Width: canvas.MaxWidth, Height: canvas.MaxHeight}
)

// Base is a screen that fits a phone and changes only on a key.
type Base struct{}

// Update does nothing.
func (Base) Update() {}

// Signals are none.
func (Base) Signals() []*feed.Signal { return nil }

// Needs a phone's window.
func (Base) Needs() terminal.Size { return Phone }

// Cover does nothing.
func (Base) Cover() {}

// KeyTooSmall does nothing.
func (Base) KeyTooSmall(terminal.Key) {}

// Close does nothing.
func (Base) Close() {}

// Push shows a screen above the current one.
func (s *Session) Push(screen Screen) {
	s.stack = append(s.stack, screen)
	s.listen()
}

// Pop closes the top screen. Closing the last one ends the session.
func (s *Session) Pop() {
	closing := s.top()
	s.stack[len(s.stack)-1] = nil
	s.stack = s.stack[:len(s.stack)-1]
	s.listen()
	closing.Close()
}

// Replace closes the top screen and shows another in its place.
func (s *Session) Replace(screen Screen) {
	closing := s.top()
	s.stack[len(s.stack)-1] = screen
	s.listen()
	closing.Close()
}

func (s *Session) top() Screen { return s.stack[len(s.stack)-1] }

func (s *Session) listen() {
	for _, stop := range s.unlisten {
		stop()
	}
	s.unlisten, s.help = nil, nil
	if len(s.stack) > 0 {
		for _, signal := range s.top().Signals() {
			s.unlisten = append(s.unlisten, signal.Listen(s.Wake))
		}
	}
}

func (s *Session) closeAll() {
	for len(s.stack) > 0 {
		s.Pop()
	}
	s.ticker.Stop()
	if s.alarm.timer != nil {
		s.alarm.timer.Stop()
	}
}

func (s *Session) fits() bool { return s.window.Holds(s.top().Needs()) }

// IsBack reports the keys that leave a screen where nothing is at stake.
func IsBack(key terminal.Key) bool {
	return key.Code == terminal.Escape || key.Code == terminal.Backspace || key.Letter() == 'q'
}
