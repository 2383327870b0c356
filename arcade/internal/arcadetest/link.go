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
	server, far := net.Pipe()
	l.ends = []net.Conn{near, far}
	go l.carry(near, far)
	go l.carry(far, near)
	return client, server
}

func (l *Link) carry(to, from net.Conn) {
	type packet struct {
		data []byte
		due  time.Time
	}
	// A writer must not block during a stall: others would wait on SSH's locks, which stops synctest's clock.
	onTheWay := make(chan packet, 1024)
	go func() {
		defer close(onTheWay)
		for buffer := make([]byte, 32<<10); ; {
			n, err := from.Read(buffer)
			if err != nil {
				return
			}
			onTheWay <- packet{bytes.Clone(buffer[:n]), time.Now().Add(l.RoundTrip / 2)}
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
