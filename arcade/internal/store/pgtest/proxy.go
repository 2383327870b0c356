package pgtest

import (
	"io"
	"net"
	"sync"
	"sync/atomic"
	"testing"
)

// Proxy carries connections to a Server, and can freeze them.
type Proxy struct {
	listener net.Listener

	mu    sync.Mutex
	links []*link
}

// link is one client's connection, and the proxy's own to the server.
type link struct {
	client, server net.Conn
	frozen         atomic.Bool
}

// Proxy listens on a loopback port until the test ends.
func (s *Server) Proxy(t testing.TB) *Proxy {
	t.Helper()
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	must(t, err)
	p := &Proxy{listener: listener}
	var accepting sync.WaitGroup
	accepting.Go(func() { p.accept(s.Address()) })
	t.Cleanup(func() {
		_ = listener.Close()
		accepting.Wait()
		for _, l := range p.links {
			l.close()
		}
	})
	return p
}

// Address is the HOST:PORT to put in a URL in place of the server's.
func (p *Proxy) Address() string { return p.listener.Addr().String() }

// Freeze stops the connections that are open now for good. Neither end hears
// anything more, not even that the other has closed. New connections work.
func (p *Proxy) Freeze() {
	p.mu.Lock()
	defer p.mu.Unlock()
	for _, l := range p.links {
		l.frozen.Store(true)
	}
}

// Connections counts all that have been made so far, open or not.
func (p *Proxy) Connections() int {
	p.mu.Lock()
	defer p.mu.Unlock()
	return len(p.links)
}

func (p *Proxy) accept(target string) {
	for {
		client, err := p.listener.Accept()
		if err != nil {
			return
		}
		server, err := net.Dial("tcp", target)
		if err != nil {
			_ = client.Close()
			continue
		}
		l := &link{client: client, server: server}
		p.mu.Lock()
		p.links = append(p.links, l)
		p.mu.Unlock()
		go l.carry(client, server)
		go l.carry(server, client)
	}
}

func (l *link) carry(to io.Writer, from io.Reader) {
	buffer := make([]byte, 32<<10)
	for {
		n, readErr := from.Read(buffer)
		if l.frozen.Load() {
			return
		}
		if _, err := to.Write(buffer[:n]); err != nil || readErr != nil {
			l.close()
			return
		}
	}
}

func (l *link) close() { _, _ = l.client.Close(), l.server.Close() }
