package sshd

import (
	"net"
	"time"

	"charm.land/ssh"
	gossh "golang.org/x/crypto/ssh"

	"example.com/arcade/arcade/internal/gate"
)

// unusedAfter is for how many checks a connection may have no session.
const unusedAfter = 20

// keepalive is a request that no client knows, and so refuses. Any answer will do.
const keepalive = "keepalive@openssh.com"

// liveness is what the checks so far have seen.
type liveness struct {
	timer    *time.Timer
	received int64
	silent   int
	unused   int
}

func (c *connection) check() {
	if c.inspect() {
		_ = c.ping() // the answer counts as it arrives; if none does, a later check ends this wait
	}
}

// ping is a keepalive for the whole connection, which can have one under way.
func (c *connection) ping() error {
	c.pinging <- struct{}{}
	defer func() { <-c.pinging }()
	conn, ok := c.wish.Value(ssh.ContextKeyConn).(gossh.Conn)
	if !ok {
		return net.ErrClosed
	}
	c.hurry()
	_, _, err := conn.SendRequest(keepalive, true, nil)
	return err
}

// inspect drops whatever is dead or stuck, and reports whether to ask for a sign of life.
func (c *connection) inspect() (probe bool) {
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.ended {
		return false
	}
	w := &c.liveness
	w.timer.Reset(gate.CheckEvery)
	w.silent++
	if received := c.meter.received.Load(); received != w.received {
		w.received, w.silent = received, 0
	}
	if c.running == 0 && !c.node.Load() {
		w.unused++
	}
	for _, s := range c.sessions {
		if streams := s.streams.Load(); streams != nil && streams.stuck() {
			c.server.Service.Refused("stalled")
			s.hangUp()
		}
	}
	switch {
	case w.silent == gate.DeadAfter:
		c.drop("dead_peer")
	case w.unused == unusedAfter:
		c.drop("no_session")
	default:
		c.cutIfAbandoned()
	}
	return w.silent == gate.ProbeAfter
}

// cutIfAbandoned closes the socket on sessions that closing their channels did
// not free, unless that would end a sound one too. It needs c.mu.
func (c *connection) cutIfAbandoned() {
	abandoned := 0
	for _, s := range c.sessions {
		if s.abandoned {
			abandoned++
		}
	}
	if abandoned > 0 && abandoned == c.running {
		c.cut()
	}
}
