package sshd

import (
	"context"
	"fmt"

	"charm.land/ssh"
	gossh "golang.org/x/crypto/ssh"

	"example.com/arcade/arcade/internal/term/terminal"
)

// serveChannel answers a session's requests itself, and gives Wish only the
// one that starts it. Wish keeps every variable that it is sent, says yes to an
// agent, and hangs on a resize that nobody is waiting for.
func serveChannel(server *ssh.Server, conn *gossh.ServerConn, offer gossh.NewChannel, ctx ssh.Context) {
	c := connectionOf(ctx)
	c.meter.charge(channelCost)
	s := &session{connection: c, server: c.server, done: make(chan struct{})}
	s.wanted, s.giveUp = context.WithCancel(context.Background())
	defer s.giveUp()
	if !c.add(s) {
		c.reject(offer, gossh.ResourceShortage,
			refusal{"connection_sessions", fmt.Sprintf("one connection may have %d sessions at once", maxChannels)})
		return
	}
	defer c.remove(s)
	channel, requests, err := offer.Accept()
	if err != nil {
		return
	}
	s.streams.Store(&streams{channel: channel})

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
		if !s.term.TTY || gossh.Unmarshal(request.Payload, &window) != nil {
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
		if s.started || s.term.TTY || gossh.Unmarshal(request.Payload, &pty) != nil {
			return false
		}
		s.term.TTY = true
		s.term.Env.Set("TERM", pty.Term)
		s.resize(pty.Columns, pty.Rows)
		return true
	case "env":
		var variable struct{ Name, Value string }
		if s.started || gossh.Unmarshal(request.Payload, &variable) != nil {
			return false
		}
		// The rest are dropped in silence: some clients take a "no" for an error.
		s.term.Env.Set(variable.Name, variable.Value)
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
	size := terminal.NewSize(int(min(columns, fitsAnyInt)), int(min(rows, fitsAnyInt)))
	if size != s.term.Window.Get() {
		s.term.Window.Set(size)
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
