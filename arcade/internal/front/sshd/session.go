package sshd

import (
	"context"
	"sync/atomic"
	"time"

	"example.com/arcade/arcade/internal/service"
	"example.com/arcade/arcade/internal/term/terminal"
)

const (
	// farewellTime is how long a front has, once its visit has ended, to hear
	// that the run is saved and to say so.
	farewellTime = 10 * time.Second
	// closeTime is how long a client has to agree that a channel is closed.
	closeTime = 2 * time.Second
)

// session is one channel, and the visit that it may come to carry.
type session struct {
	connection *connection
	server     *Server
	// streams is nil until the channel is accepted.
	streams atomic.Pointer[streams]
	term    terminal.Terminal
	// The middleware sets these two.
	visit  *service.Visit
	status int
	// started belongs to the goroutine that answers requests.
	started bool
	// wanted ends when the client has gone, or is given up for gone.
	wanted context.Context
	giveUp context.CancelFunc
	// done is closed when the handler has returned.
	done chan struct{}
	// abandoned marks a handler that outlasts its channel. The connection's lock guards it.
	abandoned bool
}

// attach gives the terminal the channel itself: Wish's writer copies every frame twice.
func (s *session) attach() {
	streams := s.streams.Load()
	s.term.In, s.term.Out = streams, &output{streams, streams.channel}
	// A terminal has one stream, and a farewell must follow the screen that it replaces.
	s.term.Err = s.term.Out
	if !s.term.TTY {
		s.term.Err = &output{streams, streams.channel.Stderr()}
		s.term.Window.Set(terminal.NewSize(0, 0))
	}
}

func (s *session) finish() {
	s.connection.mu.Lock()
	s.abandoned = false
	close(s.done)
	s.connection.mu.Unlock()
	s.connection.countRunning(-1)
}

func (s *session) awaitFarewell() {
	select {
	case <-s.done:
	case <-time.After(farewellTime):
		s.hangUp()
	}
}

// hangUp ends a session whose handler is blocked on the client. It does not wait.
func (s *session) hangUp() {
	s.giveUp()
	go func() { _ = s.streams.Load().channel.Close() }()
	time.AfterFunc(closeTime, func() {
		c := s.connection
		c.mu.Lock()
		defer c.mu.Unlock()
		select {
		case <-s.done:
		default:
			s.abandoned = true
			c.cutIfAbandoned()
		}
	})
}
