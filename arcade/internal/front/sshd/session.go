package sshd

import (
	"context"
	"fmt"
	"runtime/debug"
	"sync/atomic"
	"time"

	"charm.land/ssh"

	"example.com/arcade/arcade/internal/hall"
	"example.com/arcade/arcade/internal/names"
	"example.com/arcade/arcade/internal/term/terminal"
)

const (
	maxCommand = 4096
	// farewellTime is how long a front has, once its visit has ended, to hear
	// that the run is saved and to say so.
	farewellTime = 10 * time.Second
	// closeTime is how long a client has to agree that a channel is closed.
	closeTime = 2 * time.Second

	exitFailure = 1
	exitUsage   = 2
)

// session is one channel, and the visit that it may come to carry.
type session struct {
	connection *connection
	server     *Server
	// streams is nil until the channel is accepted.
	streams atomic.Pointer[streams]
	term    terminal.Terminal
	// started belongs to the goroutine that answers requests.
	started bool
	// wanted ends when the client has gone, or is given up for gone.
	wanted context.Context
	unwant context.CancelFunc
	// done is closed when the handler has returned.
	done chan struct{}
	// abandoned marks a handler that outlasts its channel. The connection's lock guards it.
	abandoned bool
}

// middleware is the whole chain: Wish's own for Bubble Tea shares one context
// between a connection's sessions, and spins when one of them closes.
func middleware(ssh.Handler) ssh.Handler {
	return func(wish ssh.Session) {
		s := wish.Context().Value(sessionKey{}).(*session)
		s.connection.countRunning(+1)
		status := s.run(wish.RawCommand())
		s.finish()
		_ = wish.Exit(status)
	}
}

func (s *session) run(command string) (status int) {
	s.attach()
	defer func() {
		if cause := recover(); cause != nil {
			s.server.Hall.Log.Error("a session panicked",
				"cause", names.Printable(fmt.Sprint(cause)), "stack", string(debug.Stack()))
			status = s.fail(exitFailure, "something went wrong on our side, and has been logged; please connect again")
		}
	}()
	if len(command) > maxCommand {
		s.server.tally.refuse("command_length")
		return s.fail(exitUsage, fmt.Sprintf("that command is %d bytes long, and the most is %d", len(command), maxCommand))
	}
	c, h := s.connection, s.server.Hall
	origin := hall.Origin(c.from)
	if refused := s.server.gate.sit(origin, h.IsAdmin(fingerprint(c.wish))); refused != nil {
		s.server.tally.refuse(refused.reason)
		return s.fail(exitFailure, refused.message)
	}
	defer s.server.gate.rise(origin)
	visit, err := h.Enter(c.player(), c.from)
	if err != nil {
		return s.fail(exitFailure, err.Error())
	}
	defer s.leave(visit)
	defer context.AfterFunc(s.wanted, func() { visit.End(nil) })()
	defer context.AfterFunc(visit.Context(), s.awaitFarewell)()
	return s.server.Handler(visit, &s.term, command)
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

func (s *session) fail(status int, message string) int {
	fmt.Fprintln(s.term.Text(s.term.Err), "arcade:", message)
	return status
}

// leave logs only those who played: any scanner can log in and try a command.
func (s *session) leave(visit *hall.Visit) {
	visit.Close()
	if visit.Show() == nil {
		s.server.tally.count("visits_without_play")
		return
	}
	s.server.Hall.Log.Info("a player left", "player", visit.Account.Player().Name,
		"from", visit.From.String(), "stayed", time.Since(visit.Began).Round(time.Second).String())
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
	s.unwant()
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
