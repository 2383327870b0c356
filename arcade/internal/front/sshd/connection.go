package sshd

import (
	"container/list"
	"net"
	"net/netip"
	"slices"
	"sync"
	"sync/atomic"
	"time"

	"charm.land/ssh"
	"github.com/pires/go-proxyproto"

	"example.com/arcade/arcade/internal/hall"
	"example.com/arcade/arcade/internal/players"
)

const (
	maxChannels  = 10
	maxRejecting = 64
	// socketBuffer replaces the megabytes that the kernel would hold for a client
	// that floods or stalls, and makes a slow one skip frames sooner.
	socketBuffer = 64 << 10
	// proxyPatience is how long a trusted proxy has to send its header.
	proxyPatience = 2 * time.Second
)

// connection is one client, from its first byte to its last.
type connection struct {
	// Conn is the socket, after any PROXY header.
	net.Conn
	socket net.Conn
	server *Server
	from   netip.Addr
	wish   ssh.Context
	meter  meter

	closed    chan struct{}
	closeOnce sync.Once
	// These are places in the server's queues, whose locks guard them.
	asStranger, asLoiterer *list.Element

	known     atomic.Bool
	rejecting atomic.Int32
	enterOnce sync.Once
	account   *players.Account
	channels  sync.WaitGroup

	mu       sync.Mutex
	sessions []*session
	running  int
	ended    bool
	watch    watch
}

func newConnection(s *Server, socket net.Conn) *connection {
	return &connection{Conn: socket, socket: socket, server: s, closed: make(chan struct{})}
}

func (c *connection) serve() {
	defer c.cut()
	s := c.server
	c.findOrigin()
	origin := hall.Origin(c.from)
	if refused := s.gate.connect(origin); refused != nil {
		s.turnAway(c.socket, refused)
		return
	}
	if tcp, ok := c.socket.(*net.TCPConn); ok {
		_, _ = tcp.SetReadBuffer(socketBuffer), tcp.SetWriteBuffer(socketBuffer)
	}
	if s.strangers.join(c, &c.asStranger) {
		s.tally.refuse("unauthenticated")
	}
	s.wish.HandleConn(c)
	s.gate.disconnect(origin)
	// One that sent nothing is most likely a health check.
	if !c.known.Load() && c.meter.received.Load() > 0 {
		s.tally.refuse("handshake")
	}
	c.end()
}

func (c *connection) findOrigin() {
	c.from = addressOf(c.socket)
	if slices.ContainsFunc(c.server.TrustedProxies, func(p netip.Prefix) bool { return p.Contains(c.from) }) {
		c.Conn = proxyproto.NewConn(c.socket,
			proxyproto.WithPolicy(proxyproto.USE), proxyproto.SetReadHeaderTimeout(proxyPatience))
		if client := addressOf(c.Conn); client.IsValid() {
			c.from = client
		}
	}
}

func addressOf(conn net.Conn) netip.Addr {
	address, _ := conn.RemoteAddr().(*net.TCPAddr)
	return address.AddrPort().Addr().Unmap().WithZone("")
}

func (c *connection) authenticated() {
	c.known.Store(true)
	c.server.strangers.leave(&c.asStranger)
	c.mu.Lock()
	defer c.mu.Unlock()
	c.watch.timer = time.AfterFunc(watchEvery, c.look)
	c.loiter()
}

// loiter needs c.mu.
func (c *connection) loiter() {
	if !c.ended && c.server.loiterers.join(c, &c.asLoiterer) {
		c.server.tally.refuse("no_session")
	}
}

// player is the account that the connection's sessions share.
func (c *connection) player() *players.Account {
	c.enterOnce.Do(func() { c.account = c.server.Hall.Club.Enter(c.server.closing, fingerprint(c.wish)) })
	return c.account
}

// add counts a channel, which must be removed, unless there are too many.
func (c *connection) add(s *session) bool {
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.ended || len(c.sessions) >= maxChannels {
		return false
	}
	c.sessions = append(c.sessions, s)
	c.channels.Add(1)
	return true
}

func (c *connection) remove(s *session) {
	defer c.channels.Done()
	c.mu.Lock()
	c.sessions = slices.DeleteFunc(c.sessions, func(other *session) bool { return other == s })
	c.mu.Unlock()
	if c.server.closing.Err() != nil {
		c.closeIfUnused()
	}
}

// countRunning notes that a session has begun (+1) or finished (-1).
func (c *connection) countRunning(change int) {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.running += change
	c.watch.unused = 0
	if c.running == 0 {
		c.loiter()
	} else {
		c.server.loiterers.leave(&c.asLoiterer)
	}
}

// closeIfUnused spares a channel until the client has closed its end, which
// shows that the last words have arrived.
func (c *connection) closeIfUnused() {
	c.mu.Lock()
	defer c.mu.Unlock()
	if len(c.sessions) == 0 {
		c.cut()
	}
}

// Close implements net.Conn.
func (c *connection) Close() error {
	c.cut()
	return nil
}

// cut closes the socket, which unblocks whatever reads or writes on it.
func (c *connection) cut() { c.closeOnce.Do(c.closeSocket) }

// drop is cut, counted once.
func (c *connection) drop(reason string) {
	c.closeOnce.Do(func() {
		c.server.tally.refuse(reason)
		c.closeSocket()
	})
}

func (c *connection) closeSocket() {
	close(c.closed)
	_ = c.socket.Close()
}

func (c *connection) end() {
	c.mu.Lock()
	c.ended = true
	if c.watch.timer != nil {
		c.watch.timer.Stop()
	}
	c.mu.Unlock()
	c.server.strangers.leave(&c.asStranger)
	c.server.loiterers.leave(&c.asLoiterer)

	c.channels.Wait()
	if c.account != nil {
		c.account.Leave()
	}
}
