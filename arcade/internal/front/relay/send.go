package relay

import (
	"bytes"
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
	"example.com/arcade/arcade/internal/lag"
	"example.com/arcade/arcade/internal/service"
	"example.com/arcade/arcade/internal/term"
)

const (
	errUnreachable = domain.Refusal("what you asked for is on another of this arcade's servers, which does not answer; try again in a few seconds")
	errNodeLost    = domain.Refusal("the server that had your game has stopped answering")
)

// bufferBytes is small, since most of what is carried is a key or a frame.
const bufferBytes = 2 << 10

// Sender relays sessions to other nodes, over one connection to each. It is safe for concurrent use.
type Sender struct {
	// HostKey is the ED25519 one.
	HostKey ssh.Signer
	// IsProxy reports whether nodes expect a PROXY header from an address.
	IsProxy func(netip.Addr) bool

	mu sync.Mutex
	// links are by address.
	links map[string]func() (*ssh.Client, error)
}

// Send has another node run a task on the visitor's terminal. If that node had died before,
// the task comes back to this one. If it dies meanwhile, a full screen comes back to the lobby.
func (s *Sender) Send(visit *service.Visit, terminal *term.Terminal, to domain.Node, task service.Task) (service.Outcome, error) {
	defer visit.GoAway()()
	resized, stop := feed.Wakes(&terminal.Window.Signal)
	defer stop()
	channel, requests, err := s.open(to.Address, arrival{
		To: to.ID, Who: visit.Identity(), From: visit.From, Task: task,
		TTY: terminal.TTY, Browser: terminal.Browser, Held: terminal.Held, Env: terminal.Env.Variables(), Window: terminal.Window.Get(),
	})
	if rejected, ok := errors.AsType[*ssh.OpenChannelError](err); ok && rejected.Reason == refused {
		return service.Outcome{}, domain.Refusal(rejected.Message)
	} else if err != nil && visit.Service.Nodes.AwaitForgetting(visit.Context(), to) {
		return service.Outcome{Onward: &service.Elsewhere{Opening: task.Opening}}, nil
	} else if err != nil {
		visit.Service.Log.Error("cannot reach another node at its --node-address", "address", to.Address, "err", err)
		return service.Outcome{}, errUnreachable
	}
	defer channel.Close() //nolint:errcheck // the other node may have closed it
	defer context.AfterFunc(visit.Context(), func() { dismiss(channel, visit.Dismissal()) })()
	go sendKeys(channel, visit.GuestState(), terminal.In)
	go sendSizes(channel, requests, resized, &terminal.Window)

	result, fullScreen := passOutput(channel, visit, terminal)
	if result == nil {
		visit.MayHaveScored()
		if !fullScreen {
			return service.Outcome{}, errNodeLost
		}
		_, _ = io.WriteString(terminal.Out, term.LeaveScreen) // a client that has gone has no terminal to restore
		return service.BackToLobby(errNodeLost), nil
	}
	if visit.AdoptGuestState(result.Guest); result.Dismissal != "" {
		visit.End(result.Dismissal)
	}
	return result.Outcome, nil
}

func sendKeys(channel ssh.Channel, guest domain.GuestState, keys io.Reader) {
	if writeMessage(channel, guestState, encode(guest)) == nil {
		_, _ = io.CopyBuffer(channel, keys, make([]byte, bufferBytes))
		_ = channel.CloseWrite()
	}
}

// sendSizes returns when the channel closes, and its requests with it.
func sendSizes(channel ssh.Channel, requests <-chan *ssh.Request, resized <-chan struct{}, window *feed.Value[term.Size]) {
	for open := true; open; {
		select {
		case <-resized:
			_, _ = channel.SendRequest(resizeRequest, false, encode(window.Get()))
		case _, open = <-requests:
		}
	}
}

// passOutput returns how the session ended, or nil if the channel closed first.
// fullScreen is set if the other node has not given the terminal back.
func passOutput(channel ssh.Channel, visit *service.Visit, terminal *term.Terminal) (result *ending, fullScreen bool) {
	scratch := make([]byte, bufferBytes)
	for {
		of, body, err := readMessage(channel, scratch)
		if err != nil {
			return nil, fullScreen
		}
		switch of {
		case stdout:
			fullScreen = bytes.HasPrefix(body, []byte(term.EnterScreen)) || fullScreen && string(body) != term.LeaveScreen
			_, err = terminal.Out.Write(body)
		case stderr:
			_, err = terminal.Err.Write(body)
		case question:
			go answer(channel, body[0], visit.Lag)
		case end:
			if json.Unmarshal(body, &result) != nil {
				result = nil
			}
			return result, fullScreen
		}
		if err != nil {
			visit.End(nil)
		}
	}
}

// answer says nothing for a client that has gone. Its visit ends, and that closes the channel.
func answer(channel ssh.Channel, lane byte, client *lag.Meter) {
	if lane == caughtUpLane || client.Ping(int(lane)) == nil {
		_, _ = channel.SendRequest(answerRequest, false, []byte{lane})
	}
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

func (s *Sender) open(address string, visitor arrival) (ssh.Channel, <-chan *ssh.Request, error) {
	s.mu.Lock()
	link := s.links[address]
	if link == nil {
		link = sync.OnceValues(func() (*ssh.Client, error) { return s.connect(address) })
		if s.links == nil {
			s.links = map[string]func() (*ssh.Client, error){}
		}
		s.links[address] = link
	}
	s.mu.Unlock()
	client, err := link()
	if err != nil {
		return nil, nil, err
	}
	return client.OpenChannel(Channel, encode(visitor))
}

// connect keeps a node's link for as long as it works.
func (s *Sender) connect(address string) (*ssh.Client, error) {
	forget := func() {
		s.mu.Lock()
		defer s.mu.Unlock()
		delete(s.links, address)
	}
	client, err := s.dial(address)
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
