package sshd

import (
	"context"
	"fmt"
	"sync/atomic"
	"time"

	"charm.land/ssh"
	gossh "golang.org/x/crypto/ssh"

	"example.com/arcade/arcade/internal/gate"
	"example.com/arcade/arcade/internal/service"
	"example.com/arcade/arcade/internal/term"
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
	streams  atomic.Pointer[streams]
	terminal term.Terminal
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
	s.terminal.In, s.terminal.Out = streams, &streams.stdout
	s.terminal.Arrival = s.connection.arrival
	// A terminal has one stream, and a farewell must follow the screen that it replaces.
	s.terminal.Err = s.terminal.Out
	if !s.terminal.TTY {
		s.terminal.Err = &output{streams, streams.channel.Stderr()}
		s.terminal.Window.Set(term.NewSize(0, 0))
	}
}

// ping is a keepalive, which clients answer at once and in order with their
// keys. It goes on the channel, so that it fails if only this session is closed.
func (s *session) ping() error {
	s.connection.hurry()
	_, err := s.streams.Load().channel.SendRequest(keepalive, true, nil)
	if err != nil {
		s.visit.End(nil)
	}
	return err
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

// serveChannel answers a session's requests itself, and gives Wish only the
// one that starts it. Wish keeps every variable that it is sent, says yes to an
// agent, and hangs on a resize that nobody is waiting for.
func serveChannel(server *ssh.Server, conn *gossh.ServerConn, offer gossh.NewChannel, ctx ssh.Context) {
	c := connectionOf(ctx)
	c.meter.charge(channelCost)
	s := &session{connection: c, server: c.server, done: make(chan struct{})}
	s.wanted, s.giveUp = context.WithCancel(context.Background())
	defer s.giveUp()
	added, tooMany := c.add(s)
	if tooMany {
		c.reject(offer, gossh.ResourceShortage,
			gate.Refusal{Reason: "connection_sessions", Message: fmt.Sprintf("one connection may have %d sessions at once", maxChannels)})
	}
	if !added {
		return
	}
	defer c.remove(s)
	channel, requests, err := offer.Accept()
	if err != nil {
		return
	}
	s.streams.Store(newStreams(channel, &c.batcher))

	for request := range requests {
		c.meter.charge(requestCost)
		if s.started || request.Type != "shell" && request.Type != "exec" {
			_ = request.Reply(s.grant(request), nil)
			continue
		}
		s.started = true
		ssh.DefaultSessionHandler(server, conn, accepted{offer, channel, request}, sessionContext{ctx, s})
	}
	s.giveUp()
	if s.started {
		<-s.done
	}
}

func (s *session) grant(request *gossh.Request) bool {
	switch request.Type {
	case "window-change":
		var window struct{ Columns, Rows, Width, Height uint32 }
		if !s.terminal.TTY || gossh.Unmarshal(request.Payload, &window) != nil {
			return false
		}
		s.resize(window.Columns, window.Rows)
		return true
	case "pty-req":
		var pty struct {
			Term                         string
			Columns, Rows, Width, Height uint32
			Modes                        []byte `ssh:"rest"`
		}
		if s.started || s.terminal.TTY || gossh.Unmarshal(request.Payload, &pty) != nil {
			return false
		}
		s.terminal.TTY = true
		s.terminal.Env.Set("TERM", pty.Term)
		s.resize(pty.Columns, pty.Rows)
		return true
	case "env":
		var variable struct{ Name, Value string }
		if s.started || gossh.Unmarshal(request.Payload, &variable) != nil {
			return false
		}
		// The rest are dropped in silence: some clients take a "no" for an error.
		s.terminal.Env.Set(variable.Name, variable.Value)
		return true
	case "subsystem":
		s.server.Service.Refused("subsystem")
	case "auth-agent-req@openssh.com", "x11-req":
		s.server.Service.Refused("forwarding")
	}
	return false
}

func (s *session) resize(columns, rows uint32) {
	const fitsAnyInt = 1 << 30
	size := term.NewSize(int(min(columns, fitsAnyInt)), int(min(rows, fitsAnyInt)))
	if size != s.terminal.Window.Get() {
		s.terminal.Window.Set(size)
	}
}

// accepted is a channel that is open already and has one request left.
type accepted struct {
	gossh.NewChannel
	channel gossh.Channel
	start   *gossh.Request
}

func (a accepted) Accept() (gossh.Channel, <-chan *gossh.Request, error) {
	requests := make(chan *gossh.Request, 1)
	requests <- a.start
	close(requests)
	return a.channel, requests, nil
}

// sessionContext is the connection's context, with one session added.
type sessionContext struct {
	ssh.Context
	session *session
}

func (c sessionContext) Value(key any) any {
	if key == (sessionKey{}) {
		return c.session
	}
	return c.Context.Value(key)
}
