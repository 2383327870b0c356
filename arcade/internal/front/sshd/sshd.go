// Package sshd serves the arcade over SSH. It owns the protocol, the identity
// of whoever connects, and the limits on what a connection may do. It hands each
// session to a Handler as a visit and a terminal, and knows no command, screen or game.
package sshd

import (
	"context"
	"errors"
	"net"
	"sync"
	"time"

	"charm.land/ssh"
	"charm.land/wish/v2"
	gossh "golang.org/x/crypto/ssh"

	"example.com/arcade/arcade/internal/gate"
	"example.com/arcade/arcade/internal/service"
	"example.com/arcade/arcade/internal/term"
)

const (
	maxUnauthenticated = 1024
	acceptPause        = 100 * time.Millisecond
	// lastWait is how long Shutdown waits for connections that it has cut.
	lastWait = 300 * time.Millisecond
)

// Handler runs one session and returns its exit status.
type Handler func(visit *service.Visit, terminal *term.Terminal, command string) int

// Options are what a server is made from. A limit of 0 means none.
type Options struct {
	Service  *service.Service
	Handler  Handler
	HostKeys []gossh.Signer

	// Gate's trusted proxies may say, in a PROXY header, whose connection they carry.
	Gate             *gate.Gate
	HandshakeTimeout time.Duration
	// RequireProxyHeader refuses a trusted proxy that sends none.
	RequireProxyHeader bool
	// Nodes is unset if there can be no others.
	Nodes Nodes
}

// Server serves one arcade over SSH.
type Server struct {
	Options

	wish *ssh.Server
	// These connections are not yet of use to anyone, so their number is bounded.
	unauthenticated, withoutSession queue
	lingering                       chan struct{}

	closing context.Context
	close   context.CancelFunc
	serving sync.WaitGroup

	mu          sync.Mutex
	connections map[*connection]struct{}
}

// New returns a server that is not yet listening.
func New(options Options) (*Server, error) {
	if len(options.HostKeys) == 0 {
		// Wish would make one, in the working directory.
		return nil, errors.New("there is no host key")
	}
	s := &Server{
		Options:     options,
		lingering:   make(chan struct{}, maxLingering),
		connections: map[*connection]struct{}{},
	}
	s.unauthenticated.most = maxUnauthenticated
	if options.Service.MaxSessions > 0 {
		s.withoutSession.most = max(options.Service.MaxSessions, maxUnauthenticated)
	}
	s.closing, s.close = context.WithCancel(context.Background())
	var err error
	s.wish, err = wish.NewServer(
		wish.WithVersion(version),
		// Whoever signs is a player, and whoever has nothing to sign with is a guest.
		wish.WithPublicKeyAuth(acceptKey),
		wish.WithKeyboardInteractiveAuth(func(ssh.Context, gossh.KeyboardInteractiveChallenge) bool { return true }),
		// Wish runs the last of these first.
		wish.WithMiddleware(serve, logPlayers, admit, limitCommand, recoverPanics, track),
		s.configure,
	)
	return s, err
}

// Serve accepts connections until Shutdown or until the listener is closed.
func (s *Server) Serve(listener net.Listener) {
	stop := context.AfterFunc(s.closing, func() { _ = listener.Close() })
	defer stop()
	for {
		socket, err := listener.Accept()
		switch {
		case err == nil:
			s.open(socket)
		case errors.Is(err, net.ErrClosed):
			return
		default:
			// Most likely descriptors have run out, and some will come back.
			s.Service.Refused("accept_failed")
			time.Sleep(acceptPause)
		}
	}
}

func (s *Server) open(socket net.Conn) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.closing.Err() != nil {
		_ = socket.Close()
		return
	}
	c := newConnection(s, socket)
	s.connections[c] = struct{}{}
	s.serving.Go(func() {
		c.serve()
		s.mu.Lock()
		defer s.mu.Unlock()
		delete(s.connections, c)
	})
}

// Shutdown stops accepting and closes the service. Sessions have until ctx is
// done to save their runs and say goodbye; then their connections are cut. It
// fails if a run may not have been saved.
func (s *Server) Shutdown(ctx context.Context) error {
	s.close()
	s.each((*connection).closeIfUnused)
	err := s.Service.Close(ctx)

	gone := make(chan struct{})
	go func() {
		s.serving.Wait()
		close(gone)
	}()
	select {
	case <-gone:
		return err
	case <-ctx.Done():
	}
	s.each((*connection).cut)
	select {
	case <-gone:
	case <-time.After(lastWait):
	}
	return err
}

func (s *Server) each(do func(*connection)) {
	s.mu.Lock()
	defer s.mu.Unlock()
	for c := range s.connections {
		do(c)
	}
}
