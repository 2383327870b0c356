package sshd

import (
	"bytes"
	"io"
	"net"
	"net/netip"
	"os"
	"sync"
	"time"
)

// wire is one direction of a connection in memory. Unless it is jammed a write
// never blocks: goroutines would queue for a mutex, which stops synctest's clock.
type wire struct {
	mu       sync.Mutex
	changed  *sync.Cond
	data     bytes.Buffer
	closed   bool
	severed  bool
	jammed   bool
	deadline time.Time
	alarm    *time.Timer
}

func newWire() *wire {
	w := &wire{}
	w.changed = sync.NewCond(&w.mu)
	return w
}

func (w *wire) change(do func()) {
	w.mu.Lock()
	defer w.mu.Unlock()
	do()
	w.changed.Broadcast()
}

// socket is one end of a connection in memory.
type socket struct {
	in, out *wire
	remote  netip.AddrPort
}

func (s *socket) Read(p []byte) (int, error) {
	w := s.in
	w.mu.Lock()
	defer w.mu.Unlock()
	for w.data.Len() == 0 {
		switch {
		case w.closed:
			return 0, io.EOF
		case !w.deadline.IsZero() && !time.Now().Before(w.deadline):
			return 0, os.ErrDeadlineExceeded
		}
		w.changed.Wait()
	}
	return w.data.Read(p)
}

func (s *socket) Write(p []byte) (n int, err error) {
	s.out.change(func() {
		for s.out.jammed && !s.out.closed {
			s.out.changed.Wait()
		}
		switch {
		case s.out.closed:
			err = net.ErrClosed
		case s.out.severed:
			n = len(p)
		default:
			n, err = s.out.data.Write(p)
		}
	})
	return n, err
}

func (s *socket) Close() error {
	s.in.change(func() {
		s.in.closed = true
		s.in.data.Reset()
	})
	s.out.change(func() { s.out.closed = true })
	return nil
}

// sever loses all that is sent from now on, and tells neither end.
func (s *socket) sever() {
	s.in.change(func() { s.in.severed = true })
	s.out.change(func() { s.out.severed = true })
}

// hungUp reports whether either end has closed.
func (s *socket) hungUp() (closed bool) {
	s.in.change(func() { closed = s.in.closed })
	return closed
}

// unread counts the bytes that the other end has yet to take.
func (s *socket) unread() (n int) {
	s.out.change(func() { n = s.out.data.Len() })
	return n
}

func (s *socket) SetReadDeadline(deadline time.Time) error {
	w := s.in
	w.change(func() {
		if w.alarm != nil {
			w.alarm.Stop()
		}
		if w.deadline = deadline; !deadline.IsZero() {
			w.alarm = time.AfterFunc(time.Until(deadline), func() { w.change(func() {}) })
		}
	})
	return nil
}

func (s *socket) SetDeadline(deadline time.Time) error { return s.SetReadDeadline(deadline) }
func (*socket) SetWriteDeadline(time.Time) error       { return nil }
func (*socket) LocalAddr() net.Addr                    { return &net.TCPAddr{IP: net.IPv4(192, 0, 2, 254), Port: 22} }
func (s *socket) RemoteAddr() net.Addr                 { return net.TCPAddrFromAddrPort(s.remote) }

// network is a listener in memory, which can be reached from any address.
type network struct {
	arrivals chan net.Conn
	failures chan error
	closed   chan struct{}
	once     sync.Once
}

func newNetwork() *network {
	return &network{arrivals: make(chan net.Conn), failures: make(chan error), closed: make(chan struct{})}
}

func (n *network) dial(from string) *socket {
	up, down := newWire(), newWire()
	n.arrivals <- &socket{in: up, out: down, remote: netip.AddrPortFrom(netip.MustParseAddr(from), 40000)}
	return &socket{in: down, out: up}
}

func (n *network) Accept() (net.Conn, error) {
	select {
	case conn := <-n.arrivals:
		return conn, nil
	case err := <-n.failures:
		return nil, err
	case <-n.closed:
		return nil, net.ErrClosed
	}
}

func (n *network) Close() error {
	n.once.Do(func() { close(n.closed) })
	return nil
}

func (*network) Addr() net.Addr { return &net.TCPAddr{} }
