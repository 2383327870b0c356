// Package delay owns a TCP proxy that makes loopback as slow as a long line.
// It knows nothing of what it carries.
package delay

import (
	"bytes"
	"context"
	"math/rand/v2"
	"net"
	"sync"
	"time"

	"example.com/arcade/cmd/arcade-bench/internal/stats"
)

// mostInFlight is how many chunks may be on their way before the sender has to wait.
const mostInFlight = 256

// Line is a distance. Each way takes half of the round trip and of the jitter.
type Line struct {
	RoundTrip time.Duration
	// Jitter is the most by which a round trip is shorter or longer.
	Jitter time.Duration
}

// oneWay draws the delay of one chunk.
func (l Line) oneWay() time.Duration {
	return max(0, (l.RoundTrip-l.Jitter)/2+rand.N(l.Jitter+1))
}

// Proxy passes connections on to one server.
type Proxy struct {
	Address string

	line    Line
	mu      sync.Mutex
	overdue stats.Histogram
}

// Start listens on loopback. The end of the context closes every connection.
func Start(ctx context.Context, server string, line Line) (*Proxy, error) {
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		return nil, err
	}
	context.AfterFunc(ctx, func() { _ = listener.Close() })
	p := &Proxy{Address: listener.Addr().String(), line: line}
	go func() {
		for {
			client, err := listener.Accept()
			if err != nil {
				return
			}
			go p.connect(ctx, client.(*net.TCPConn), server)
		}
	}()
	return p, nil
}

// Overdue adds to a histogram how much later than drawn each chunk was passed
// on. That is the error that a busy machine adds.
func (p *Proxy) Overdue(into *stats.Histogram) {
	p.mu.Lock()
	defer p.mu.Unlock()
	into.Merge(&p.overdue)
}

func (p *Proxy) connect(ctx context.Context, client *net.TCPConn, address string) {
	ctx, hangUp := context.WithCancel(ctx)
	defer hangUp()
	context.AfterFunc(ctx, func() { _ = client.Close() })
	server, err := new(net.Dialer).DialContext(ctx, "tcp", address)
	if err != nil {
		return
	}
	context.AfterFunc(ctx, func() { _ = server.Close() })

	var both sync.WaitGroup
	both.Go(func() { p.carry(client, server.(*net.TCPConn)) })
	both.Go(func() { p.carry(server.(*net.TCPConn), client) })
	both.Wait()
}

type chunk struct {
	data []byte
	due  time.Time
}

// carry copies one way. It reads on while chunks wait, so that their delays
// overlap as they do on a real line.
func (p *Proxy) carry(from, to *net.TCPConn) {
	inFlight := make(chan chunk, mostInFlight)
	go p.receive(from, inFlight)
	for c := range inFlight {
		time.Sleep(time.Until(c.due))
		p.mu.Lock()
		p.overdue.Add(time.Since(c.due))
		p.mu.Unlock()
		if _, err := to.Write(c.data); err != nil {
			_ = from.Close() // That ends receive, and so this loop.
		}
	}
	_ = to.CloseWrite() // It fails only if that side has gone too.
}

func (p *Proxy) receive(from net.Conn, inFlight chan<- chunk) {
	defer close(inFlight)
	var due time.Time
	for buffer := make([]byte, 16<<10); ; {
		n, err := from.Read(buffer)
		if n > 0 {
			// As in TCP, a quick chunk waits behind a slow one.
			if drawn := time.Now().Add(p.line.oneWay()); drawn.After(due) {
				due = drawn
			}
			inFlight <- chunk{bytes.Clone(buffer[:n]), due}
		}
		if err != nil {
			return
		}
	}
}
