package relay

import (
	"context"
	"encoding/json"
	"errors"
	"io"
	"sync"
	"time"

	"golang.org/x/crypto/ssh"

	"example.com/arcade/arcade/internal/domain"
	"example.com/arcade/arcade/internal/lag"
	"example.com/arcade/arcade/internal/service"
	"example.com/arcade/arcade/internal/term"
)

const (
	// lastWordsTime is how long a session has, once its visit has ended, to say so.
	lastWordsTime = 10 * time.Second
	// mostAhead is how many bytes may be written before waiting for the player's
	// client. A channel would take 2 MiB, and a slow reader would never skip a frame.
	mostAhead = 16 << 10
)

// Receiver serves the sessions that other nodes relay here.
type Receiver struct {
	Service *service.Service
	Run     func(*service.Visit, *term.Terminal, service.Task) service.Outcome
}

// Serve runs one session to its end. The caller has made sure that a node offers it.
func (r Receiver) Serve(offer ssh.NewChannel) {
	var visitor arrival
	if json.Unmarshal(offer.ExtraData(), &visitor) != nil || visitor.To != r.Service.Node().ID {
		_ = offer.Reject(ssh.ConnectionFailed, "this is not the node that was meant: it has restarted, or the address is that of another node or of the balancer")
		return
	}
	client := r.Service.ConnectRelayed(context.Background(), visitor.Who, visitor.From)
	defer client.Close()
	visit, err := client.Enter()
	if errors.Is(err, service.ErrClosing) {
		_ = offer.Reject(ssh.ConnectionFailed, err.Error())
		return
	} else if err != nil {
		_ = offer.Reject(refused, err.Error())
		return
	}
	defer visit.Close()
	defer visit.LogLeaving()
	channel, requests, err := offer.Accept()
	if err != nil {
		return
	}
	defer channel.Close() //nolint:errcheck // the other node may have closed it
	context.AfterFunc(visit.Context(), func() { time.AfterFunc(lastWordsTime, func() { _ = channel.Close() }) })

	home := newHomeNode(channel)
	terminal := visitor.terminal(home)
	visit.Lag = lag.NewMeter(func() error { return home.ask(pingLane) }, func() error { return home.ask(secondPingLane) })
	go home.obey(requests, visit, terminal)
	var guest domain.GuestState
	if _, body, err := readMessage(channel, nil); err != nil || json.Unmarshal(body, &guest) != nil {
		return
	}
	visit.AdoptGuestState(guest)

	result := ending{Outcome: r.run(visit, terminal, visitor.Task)}
	// A session that moves on outlasts this node's closing.
	if dismissal := visit.Dismissal(); result.Onward == nil || !errors.Is(dismissal, service.ErrClosing) {
		result.Dismissal, _ = errors.AsType[domain.Refusal](dismissal)
	}
	// The run is saved before the other node goes on, and that has heard all before this one may stop.
	visit.Close()
	result.Guest = visit.GuestState()
	_ = home.send(end, encode(result))
	select {
	case <-home.closed:
	case <-time.After(farewellTime):
	}
}

func (r Receiver) run(visit *service.Visit, terminal *term.Terminal, task service.Task) (outcome service.Outcome) {
	defer func() {
		if cause := recover(); cause != nil {
			_, _ = io.WriteString(terminal.Text(terminal.Err), "arcade: "+r.Service.Panicked(cause)+"\n")
			outcome.Status = 1
		}
	}()
	return r.Run(visit, terminal, task)
}

func (a arrival) terminal(home *homeNode) *term.Terminal {
	terminal := &term.Terminal{In: home.channel, Out: output{home, stdout}, Err: output{home, stderr}, TTY: a.TTY, Browser: a.Browser, Held: a.Held}
	for name, value := range a.Env {
		terminal.Env.Set(name, value)
	}
	terminal.Window.Set(a.Window)
	return terminal
}

// homeNode is one session's way to the node that has its player's connection.
type homeNode struct {
	channel ssh.Channel
	answers [lanes]chan struct{}
	closed  chan struct{}

	// sending keeps messages whole.
	sending sync.Mutex
	// writing guards ahead, the bytes since the client last caught up.
	writing sync.Mutex
	ahead   int
}

func newHomeNode(channel ssh.Channel) *homeNode {
	home := &homeNode{channel: channel, closed: make(chan struct{})}
	for lane := range home.answers {
		home.answers[lane] = make(chan struct{}, 1)
	}
	return home
}

func (h *homeNode) send(of kind, body []byte) error {
	h.sending.Lock()
	defer h.sending.Unlock()
	return writeMessage(h.channel, of, body)
}

// ask returns once its question is answered.
func (h *homeNode) ask(lane byte) error {
	if err := h.send(question, []byte{lane}); err != nil {
		return err
	}
	select {
	case <-h.answers[lane]:
		return nil
	case <-h.closed:
		return io.ErrClosedPipe
	}
}

// obey never waits, which would hold up every session of the link. It ends the visit when the channel closes.
func (h *homeNode) obey(requests <-chan *ssh.Request, visit *service.Visit, terminal *term.Terminal) {
	defer close(h.closed)
	defer visit.End(nil)
	for request := range requests {
		var window term.Size
		switch {
		case request.Type == answerRequest && len(request.Payload) == 1 && request.Payload[0] < lanes:
			select {
			case h.answers[request.Payload[0]] <- struct{}{}:
			default:
			}
		case request.Type == dismissRequest:
			visit.End(domain.Refusal(request.Payload))
		case request.Type == resizeRequest && json.Unmarshal(request.Payload, &window) == nil:
			terminal.Window.Set(window)
		}
	}
}

// output is one of the player's two streams.
type output struct {
	home   *homeNode
	stream kind
}

func (o output) Write(p []byte) (int, error) {
	h := o.home
	h.writing.Lock()
	defer h.writing.Unlock()
	if err := h.send(o.stream, p); err != nil {
		return 0, err
	}
	if h.ahead += len(p); h.ahead < mostAhead {
		return len(p), nil
	}
	h.ahead = 0
	return len(p), h.ask(caughtUpLane)
}
