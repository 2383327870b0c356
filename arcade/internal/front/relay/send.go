package relay

import (
	"context"
	"encoding/json"
	"errors"
	"io"
	"net"
	"net/netip"
	"sync"
	"time"

	"github.com/pires/go-proxyproto"
	"golang.org/x/crypto/ssh"

	"example.com/arcade/arcade/internal/domain"
	"example.com/arcade/arcade/internal/feed"
	"example.com/arcade/arcade/internal/service"
	"example.com/arcade/arcade/internal/term"
)

const errUnreachable = domain.Refusal("that is on another of this arcade's servers, which does not answer; try again in a few seconds")

// Sender relays sessions to other nodes, over one connection to each. It is safe for concurrent use.
type Sender struct {
	// HostKey is the ED25519 one.
	HostKey ssh.Signer
	// IsProxy reports whether nodes expect a PROXY header from an address.
	IsProxy func(netip.Addr) bool

	mu    sync.Mutex
	links map[domain.Node]func() (*ssh.Client, error)
}

// Send has another node run a task on the visitor's terminal. If that node had died
// before, the task comes back to this one. If it dies meanwhile, the error is service.ErrNodeLost.
func (s *Sender) Send(visit *service.Visit, terminal *term.Terminal, to domain.Node, task service.Task) (service.Outcome, error) {
	defer visit.GoAway()()
	resized, stop := feed.Wakes(&terminal.Window.Signal)
	defer stop()
	channel, requests, err := s.open(to, arrival{
		To: to.ID, Who: visit.Identity(), From: visit.From, Task: task,
		TTY: terminal.TTY, Browser: terminal.Browser, Env: terminal.Env.Variables(), Window: terminal.Window.Get(),
	})
	if refused, ok := errors.AsType[*ssh.OpenChannelError](err); ok && refused.Reason == ssh.ResourceShortage {
		return service.Outcome{}, domain.Refusal(refused.Message)
	} else if err != nil && visit.Service.Nodes.AwaitForgetting(visit.Context(), to) {
		return service.Outcome{Onward: &service.Elsewhere{Node: visit.Service.Node(), Opening: task.Opening}}, nil
	} else if err != nil {
		visit.Service.Log.Error("cannot reach another node at its --node-address", "address", to.Address, "err", err)
		return service.Outcome{}, errUnreachable
	}
	// Whatever the other node wrote comes before anything that this one writes next.
	var output sync.WaitGroup
	defer output.Wait()
	defer channel.Close() //nolint:errcheck // the other node may have closed it
	defer context.AfterFunc(visit.Context(), func() { dismiss(channel, visit.Dismissal()) })()
	for to, from := range map[*io.Writer]io.Reader{&terminal.Out: channel, &terminal.Err: channel.Stderr()} {
		output.Go(func() {
			if carry(*to, from) != nil {
				visit.End(nil)
			}
		})
	}
	go func(in io.Reader) {
		_ = carry(channel, in)
		_ = channel.CloseWrite()
	}(terminal.In)

	for {
		select {
		case <-resized:
			_, _ = channel.SendRequest(resizeRequest, false, encode(terminal.Window.Get()))
		case request, open := <-requests:
			var end ending
			switch {
			case !open:
				return service.Outcome{}, service.ErrNodeLost
			case request.Type == pingRequest:
				go func() { _ = request.Reply(visit.Lag.Ping() == nil, nil) }()
			case request.Type == endRequest && json.Unmarshal(request.Payload, &end) == nil:
				if end.Dismissal != "" {
					visit.End(end.Dismissal)
				}
				return end.Outcome, nil
			}
		}
	}
}

// carry has a small buffer, since most of what it carries is a key or a frame.
func carry(to io.Writer, from io.Reader) error {
	_, err := io.CopyBuffer(to, from, make([]byte, 4<<10))
	return err
}

// dismiss lets the other node say why, unless the client has gone.
func dismiss(channel ssh.Channel, cause error) {
	if cause != nil {
		_, _ = channel.SendRequest(dismissRequest, false, []byte(cause.Error()))
		time.AfterFunc(farewellTime, func() { _ = channel.Close() })
		return
	}
	_ = channel.Close()
}

func (s *Sender) open(to domain.Node, visitor arrival) (ssh.Channel, <-chan *ssh.Request, error) {
	s.mu.Lock()
	link := s.links[to]
	if link == nil {
		link = sync.OnceValues(func() (*ssh.Client, error) { return s.connect(to) })
		if s.links == nil {
			s.links = map[domain.Node]func() (*ssh.Client, error){}
		}
		s.links[to] = link
	}
	s.mu.Unlock()
	client, err := link()
	if err != nil {
		return nil, nil, err
	}
	return client.OpenChannel(Channel, encode(visitor))
}

// connect keeps a node's link for as long as it works.
func (s *Sender) connect(to domain.Node) (*ssh.Client, error) {
	forget := func() {
		s.mu.Lock()
		defer s.mu.Unlock()
		delete(s.links, to)
	}
	client, err := s.dial(to.Address)
	if err != nil {
		forget()
		return nil, err
	}
	go Probe(client)
	go func() {
		defer forget()
		_ = client.Wait()
	}()
	return client, nil
}

func (s *Sender) dial(address string) (_ *ssh.Client, err error) {
	socket, err := (&net.Dialer{Timeout: deadAfter}).DialContext(context.Background(), "tcp", address)
	if err != nil {
		return nil, err
	}
	defer time.AfterFunc(deadAfter, func() { _ = socket.Close() }).Stop()
	if s.IsProxy(socket.LocalAddr().(*net.TCPAddr).AddrPort().Addr().Unmap()) {
		// If this fails, so does the handshake.
		_, _ = proxyproto.HeaderProxyFromAddrs(2, socket.LocalAddr(), socket.RemoteAddr()).WriteTo(socket)
	}
	key := s.HostKey.PublicKey()
	conn, channels, requests, err := ssh.NewClientConn(socket, address, &ssh.ClientConfig{
		User: "node", Auth: []ssh.AuthMethod{ssh.PublicKeys(s.HostKey)},
		HostKeyCallback: ssh.FixedHostKey(key), HostKeyAlgorithms: []string{key.Type()},
	})
	if err != nil {
		return nil, err
	}
	return ssh.NewClient(conn, channels, requests), nil
}

// Close is for when every session has ended.
func (s *Sender) Close() {
	s.mu.Lock()
	defer s.mu.Unlock()
	for _, link := range s.links {
		go func() {
			if client, err := link(); err == nil {
				_ = client.Close()
			}
		}()
	}
}
