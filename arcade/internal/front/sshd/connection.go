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

	"example.com/arcade/arcade/internal/gate"
	"example.com/arcade/arcade/internal/lag"
	"example.com/arcade/arcade/internal/service"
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
	// batcher has the socket, after any PROXY header.
	batcher
	socket net.Conn
	server *Server
	from   netip.Addr
	wish   ssh.Context
	meter  meter

	pinging   chan struct{}
	closed    chan struct{}
	closeOnce sync.Once
	// These are places in the server's queues, whose locks guard them.
	unauthenticatedPlace, withoutSessionPlace *list.Element

	authenticated atomic.Bool
	// node is set once the client has shown that it is another of the arcade's nodes.
	node      atomic.Bool
	rejecting atomic.Int32
	enterOnce sync.Once
	client    *service.Client
	channels  sync.WaitGroup

	mu       sync.Mutex
	sessions []*session
	relayed  int
	running  int
	ended    bool
	liveness liveness
}

func newConnection(s *Server, socket net.Conn) *connection {
	c := &connection{socket: socket, server: s, pinging: make(chan struct{}, 1), closed: make(chan struct{})}
	c.Conn, c.wakeAt, c.batcher.closed = socket, wakeSetter(socket), c.closed
	return c
}

func (c *connection) serve() {
	defer c.cut()
	s := c.server
	if refused := c.findOrigin(); refused != nil {
		s.refuseConnection(c.socket, refused)
		return
	}
	if refused := s.Gate.Connect(c.from); refused != nil {
		s.refuseConnection(c.socket, refused)
		return
	}
	if tcp, ok := c.socket.(*net.TCPConn); ok {
		_, _ = tcp.SetReadBuffer(socketBuffer), tcp.SetWriteBuffer(socketBuffer)
	}
	if s.unauthenticated.join(c, &c.unauthenticatedPlace) {
		s.Service.Refused("unauthenticated")
	}
	s.wish.HandleConn(c)
	s.Gate.Disconnect(c.from)
	// One that sent nothing is most likely a health check.
	if !c.authenticated.Load() && c.meter.received.Load() > 0 {
		s.Service.Refused("handshake")
	}
	c.end()
}

// findOrigin cannot tell a proxy's header from one that the proxy only passes
// on. Requiring one makes such a proxy fail for everyone, so that it is noticed.
func (c *connection) findOrigin() *gate.Refusal {
	c.from = addressOf(c.socket)
	if !c.server.Gate.Trusts(c.from) {
		return nil
	}
	proxied := proxyproto.NewConn(c.socket,
		proxyproto.WithPolicy(proxyproto.USE), proxyproto.SetReadHeaderTimeout(proxyPatience))
	if c.server.RequireProxyHeader && proxied.ProxyHeader() == nil {
		return &gate.Refusal{Reason: "proxy_header", Message: "the proxy in front of this arcade sent no valid PROXY header; please tell the host"}
	}
	c.Conn = proxied
	if client := addressOf(proxied); client.IsValid() {
		c.from = client
	}
	return nil
}

func addressOf(conn net.Conn) netip.Addr {
	address, _ := conn.RemoteAddr().(*net.TCPAddr)
	return address.AddrPort().Addr().Unmap().WithZone("")
}

func (c *connection) markAuthenticated() {
	c.authenticated.Store(true)
	c.server.unauthenticated.leave(&c.unauthenticatedPlace)
	c.mu.Lock()
	defer c.mu.Unlock()
	c.liveness.timer = time.AfterFunc(gate.CheckEvery, c.check)
	c.queueWithoutSession()
}

// queueWithoutSession needs c.mu.
func (c *connection) queueWithoutSession() {
	if !c.ended && !c.node.Load() && c.server.withoutSession.join(c, &c.withoutSessionPlace) {
		c.server.Service.Refused("no_session")
	}
}

// enter begins a visit. All of a connection's visits are one player's.
func (c *connection) enter() (*service.Visit, error) {
	c.enterOnce.Do(func() { c.client = c.server.Service.Connect(c.server.closing, fingerprint(c.wish), c.from) })
	return c.client.Enter()
}

// add counts a channel, which must be removed, unless there are too many or the connection has ended.
func (c *connection) add(s *session) (added, tooMany bool) {
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.ended || len(c.sessions) >= maxChannels {
		return false, !c.ended
	}
	c.sessions = append(c.sessions, s)
	c.channels.Add(1)
	return true, false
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
	c.game.Store(nil)
	c.liveness.unused = 0
	if c.running == 0 {
		c.queueWithoutSession()
	} else {
		c.server.withoutSession.leave(&c.withoutSessionPlace)
	}
}

// follow batches by a session's game, unless other sessions would have to wait for that.
func (c *connection) follow(game *lag.Meter) {
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.running == 1 {
		c.game.Store(game)
	}
}

// closeIfUnused spares a channel until the client has closed its end, which
// shows that the last words have arrived.
func (c *connection) closeIfUnused() {
	c.mu.Lock()
	defer c.mu.Unlock()
	if len(c.sessions)+c.relayed == 0 {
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
		c.server.Service.Refused(reason)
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
	if c.liveness.timer != nil {
		c.liveness.timer.Stop()
	}
	c.mu.Unlock()
	c.server.unauthenticated.leave(&c.unauthenticatedPlace)
	c.server.withoutSession.leave(&c.withoutSessionPlace)

	c.channels.Wait()
	if c.client != nil {
		c.client.Close()
	}
}
