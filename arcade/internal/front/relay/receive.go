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

// lastWordsTime is how long a session has, once its visit has ended, to say so.
const lastWordsTime = 10 * time.Second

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
	if err != nil {
		_ = offer.Reject(ssh.ResourceShortage, err.Error())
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

	terminal := terminalOf(visitor, channel)
	visit.Lag = lag.NewMeter(func() error {
		if answered, err := channel.SendRequest(pingRequest, true, nil); !answered {
			visit.End(nil)
			return errors.Join(err, io.ErrClosedPipe)
		}
		return nil
	})
	closed := make(chan struct{})
	go func() {
		defer close(closed)
		follow(requests, visit, terminal)
	}()

	end := ending{Outcome: r.run(visit, terminal, visitor.Task)}
	end.Dismissal, _ = errors.AsType[domain.Refusal](visit.Dismissal())
	// The run is saved before the other node goes on, and that has heard all before this one may stop.
	visit.Close()
	_, _ = channel.SendRequest(endRequest, false, encode(end))
	select {
	case <-closed:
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

func terminalOf(visitor arrival, channel ssh.Channel) *term.Terminal {
	writing := new(sync.Mutex)
	terminal := &term.Terminal{In: channel, Out: inTurn{writing, channel}, TTY: visitor.TTY, Browser: visitor.Browser}
	// Where there is one stream, the order of what is written matters.
	if terminal.Err = terminal.Out; !visitor.TTY && !visitor.Browser {
		terminal.Err = inTurn{writing, channel.Stderr()}
	}
	for name, value := range visitor.Env {
		terminal.Env.Set(name, value)
	}
	terminal.Window.Set(visitor.Window)
	return terminal
}

// inTurn is needed because the library shares a buffer between a channel's writes.
type inTurn struct {
	writing *sync.Mutex
	to      io.Writer
}

func (w inTurn) Write(p []byte) (int, error) {
	w.writing.Lock()
	defer w.writing.Unlock()
	return w.to.Write(p)
}

// follow obeys the other node, until the channel closes.
func follow(requests <-chan *ssh.Request, visit *service.Visit, terminal *term.Terminal) {
	defer visit.End(nil)
	for request := range requests {
		var window term.Size
		switch {
		case request.Type == dismissRequest:
			visit.End(domain.Refusal(request.Payload))
		case request.Type == resizeRequest && json.Unmarshal(request.Payload, &window) == nil:
			terminal.Window.Set(window)
		}
	}
}
