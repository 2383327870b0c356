package arcadetest

import (
	"bytes"
	"net"
	"sync"
	"time"
)

// Link is the network between a client and a Simulation. Its zero value is a perfect one.
type Link struct {
	RoundTrip time.Duration

	mu sync.Mutex
	// flows is closed when a stall ends; nil if there is none.
	flows chan struct{}
	ends  []net.Conn
}

// Stall holds everything up, both ways, until Flow. Neither end can tell.
func (l *Link) Stall() {
	l.mu.Lock()
	defer l.mu.Unlock()
	l.flows = make(chan struct{})
}

// Flow ends a stall, if there is one.
func (l *Link) Flow() {
	l.mu.Lock()
	defer l.mu.Unlock()
	if l.flows != nil {
		close(l.flows)
		l.flows = nil
	}
}

// Cut closes both ends. What was on its way is lost.
func (l *Link) Cut() {
	for _, end := range l.ends {
		_ = end.Close()
	}
	l.Flow()
}

// lay returns the link's two ends. It buffers, as a socket does: both ends of SSH speak first.
func (l *Link) lay() (client, server net.Conn) {
	client, near := net.Pipe()
	pipe, far := net.Pipe()
	end := &socket{Conn: pipe, link: l}
	l.ends = []net.Conn{near, far}
	go l.carry(near, far, func(packet) {})
	go l.carry(far, near, end.expect)
	return client, end
}

type packet struct {
	data []byte
	due  time.Time
}

// socket is the server's end. As with TCP, and not with a pipe, one read takes all that has been waiting.
type socket struct {
	net.Conn
	link *Link
	// unread is guarded by the link.
	unread []packet
}

func (s *socket) expect(next packet) {
	s.link.mu.Lock()
	defer s.link.mu.Unlock()
	s.unread = append(s.unread, next)
}

func (s *socket) Read(p []byte) (total int, err error) {
	for more := true; more && err == nil && total < len(p); {
		var n int
		n, err = s.Conn.Read(p[total:])
		total, more = total+n, s.took(n)
	}
	return total, err
}

// took notes some bytes of one packet, and reports whether another has been waiting.
func (s *socket) took(n int) (more bool) {
	s.link.mu.Lock()
	defer s.link.mu.Unlock()
	if n == 0 {
		return false
	}
	if s.unread[0].data = s.unread[0].data[n:]; len(s.unread[0].data) == 0 {
		s.unread = s.unread[1:]
	}
	return len(s.unread) > 0 && s.unread[0].due.Before(time.Now()) && s.link.flows == nil
}

func (l *Link) carry(to, from net.Conn, sent func(packet)) {
	// A writer must not block during a stall: others would wait on SSH's locks, which stops synctest's clock.
	onTheWay := make(chan packet, 1024)
	go func() {
		defer close(onTheWay)
		for buffer := make([]byte, 32<<10); ; {
			n, err := from.Read(buffer)
			if err != nil {
				return
			}
			next := packet{bytes.Clone(buffer[:n]), time.Now().Add(l.RoundTrip / 2)}
			sent(next)
			onTheWay <- next
		}
	}()
	for next := range onTheWay {
		time.Sleep(time.Until(next.due))
		l.mu.Lock()
		flows := l.flows
		l.mu.Unlock()
		if flows != nil {
			<-flows
		}
		if _, err := to.Write(next.data); err != nil {
			_ = from.Close()
		}
	}
	_ = to.Close()
}
