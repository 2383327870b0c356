package relay

import (
	"bytes"
	"context"
	"crypto/ed25519"
	"io"
	"net"
	"net/netip"
	"path/filepath"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"charm.land/log/v2"
	"golang.org/x/crypto/ssh"

	"example.com/arcade/arcade/internal/domain"
	"example.com/arcade/arcade/internal/lag"
	"example.com/arcade/arcade/internal/metrics"
	"example.com/arcade/arcade/internal/players"
	"example.com/arcade/arcade/internal/service"
	"example.com/arcade/arcade/internal/store"
	"example.com/arcade/arcade/internal/term"
)

func got[T any](value T, err error) func(*testing.T) T {
	return func(t *testing.T) T {
		t.Helper()
		if err != nil {
			t.Fatal(err)
		}
		return value
	}
}

type writerFunc func([]byte)

func (w writerFunc) Write(p []byte) (int, error) {
	w(p)
	return len(p), nil
}

// trip is one session that an arcade relays to another, over loopback.
type trip struct {
	// show gets what the player's client would, and ping is its answer to a ping.
	show writerFunc
	ping func() error
	// run is the far end. cut breaks the link.
	run func(visit *service.Visit, terminal *term.Terminal, cut func())
	// back, if set, sees the visit afterwards.
	back func(*service.Visit)
}

func openArcade(t *testing.T) *service.Service {
	records := got(store.OpenSQLite(t.Context(), filepath.Join(t.TempDir(), "arcade.db")))(t)
	registry := got(players.Open(t.Context(), records, players.Options{}))(t)
	arcade := got(service.New(registry, metrics.New(), service.Options{Log: log.New(io.Discard), Address: "arcade.test"}))(t)
	t.Cleanup(func() {
		_ = arcade.Close(context.Background())
		registry.Close()
		_ = records.Close()
	})
	return arcade
}

func (tr trip) make(t *testing.T) (service.Outcome, error) {
	home, far := openArcade(t), openArcade(t)
	key := got(ssh.NewSignerFromKey(ed25519.NewKeyFromSeed(make([]byte, ed25519.SeedSize))))(t)
	listener := got(new(net.ListenConfig).Listen(t.Context(), "tcp", "127.0.0.1:0"))(t)
	defer listener.Close() //nolint:errcheck // it has had its one connection
	go func() {
		socket, err := listener.Accept()
		if err != nil {
			return
		}
		config := &ssh.ServerConfig{NoClientAuth: true}
		config.AddHostKey(key)
		_, offers, requests, err := ssh.NewServerConn(socket, config)
		if err != nil {
			return
		}
		go ssh.DiscardRequests(requests)
		Receiver{far, func(visit *service.Visit, terminal *term.Terminal, _ service.Task) service.Outcome {
			tr.run(visit, terminal, func() { _ = socket.Close() })
			return service.Outcome{}
		}}.Serve(<-offers)
	}()

	client := home.Connect(t.Context(), "", netip.Addr{})
	defer client.Close()
	visit := got(client.Enter())(t)
	defer visit.Close()
	if tr.back != nil {
		defer tr.back(visit)
	}
	visit.Lag = lag.NewMeter(tr.ping)
	sender := &Sender{HostKey: key, IsProxy: func(netip.Addr) bool { return false }}
	defer sender.Close()
	terminal := &term.Terminal{In: strings.NewReader(""), Out: tr.show, Err: tr.show}
	return sender.Send(visit, terminal, domain.Node{Address: listener.Addr().String()}, service.Task{})
}

func TestFramesArriveWholeAndASlowReaderHoldsTheirWriterBack(t *testing.T) {
	t.Parallel()
	const frames, size = 20, 40_000
	var written, shown atomic.Int64
	got(trip{
		show: func(frame []byte) {
			time.Sleep(time.Millisecond)
			if ahead := written.Load() - shown.Add(1); len(frame) != size || ahead > 0 {
				t.Errorf("a frame came with %d bytes, and %d more behind it", len(frame), ahead)
			}
		},
		run: func(_ *service.Visit, terminal *term.Terminal, _ func()) {
			for range frames {
				_, _ = terminal.Out.Write(bytes.Repeat([]byte("x"), size))
				written.Add(1)
			}
		},
	}.make(t))(t)
	if shown.Load() != frames {
		t.Errorf("%d frames came", shown.Load())
	}
}

func TestAPingDoesNotOvertakeAFrame(t *testing.T) {
	t.Parallel()
	var shown, pinged atomic.Bool
	got(trip{
		show: func([]byte) {
			time.Sleep(20 * time.Millisecond)
			shown.Store(true)
		},
		ping: func() error {
			if pinged.Store(true); !shown.Load() {
				t.Error("the ping came first")
			}
			return nil
		},
		run: func(visit *service.Visit, terminal *term.Terminal, _ func()) {
			_, _ = io.WriteString(terminal.Out, "a frame")
			_ = visit.Lag.Ping(0)
		},
	}.make(t))(t)
	if !pinged.Load() {
		t.Error("the client was not pinged")
	}
}

func TestALostNodesFullScreenIsGivenBack(t *testing.T) {
	t.Parallel()
	for _, writes := range [][]string{{"a line"}, {term.EnterScreen + "a frame"}, {term.EnterScreen + "a frame", term.LeaveScreen, "a line"}} {
		var shown strings.Builder
		outcome, err := trip{
			show: func(p []byte) { shown.Write(p) },
			ping: func() error { return nil },
			run: func(visit *service.Visit, terminal *term.Terminal, cut func()) {
				for _, text := range writes {
					_, _ = io.WriteString(terminal.Out, text)
				}
				_ = visit.Lag.Ping(0)
				cut()
			},
		}.make(t)
		text, drawing := shown.String(), strings.HasSuffix(writes[len(writes)-1], "a frame")
		if strings.Count(text, term.EnterScreen) != strings.Count(text, term.LeaveScreen) || (outcome.Onward != nil) != drawing || (err == nil) != drawing {
			t.Errorf("after %q the terminal has %q, with %+v and %v", writes, text, outcome, err)
		}
	}
}

func TestAGuestsSettingsComeBack(t *testing.T) {
	t.Parallel()
	got(trip{
		run: func(visit *service.Visit, _ *term.Terminal, _ func()) {
			_ = visit.SetSettings(domain.Settings{Private: true})
		},
		back: func(visit *service.Visit) {
			if state := visit.GuestState(); !state.Settings.Private || state.Scored {
				t.Errorf("the guest came back with %+v", state)
			}
		},
	}.make(t))(t)
}
