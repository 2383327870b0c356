package sshd

import (
	"bytes"
	"cmp"
	"context"
	"crypto/ed25519"
	"errors"
	"fmt"
	"io"
	"path/filepath"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"testing/synctest"
	"time"

	"charm.land/log/v2"
	gossh "golang.org/x/crypto/ssh"

	"example.com/arcade/arcade/internal/domain"
	"example.com/arcade/arcade/internal/game"
	"example.com/arcade/arcade/internal/games"
	"example.com/arcade/arcade/internal/gate"
	"example.com/arcade/arcade/internal/metrics"
	"example.com/arcade/arcade/internal/players"
	"example.com/arcade/arcade/internal/service"
	"example.com/arcade/arcade/internal/store"
	"example.com/arcade/arcade/internal/term"
)

const (
	home  = "192.0.2.1"
	away  = "192.0.2.2"
	login = "private-login"
)

// rig is a server on a network in memory and on synctest's clock. A test
// fails by itself if it leaves a goroutine behind.
type rig struct {
	*testing.T
	*Server
	network *network
	records *store.Store
	logged  *text
	players *players.Registry
	metrics *metrics.Metrics
	// latest is the visit that began last.
	latest  atomic.Pointer[service.Visit]
	sockets []*socket
}

const errKicked = domain.Refusal("an admin has disconnected you")

func serving(t *testing.T, options Options, test func(r *rig)) {
	t.Helper()
	servingAtMost(t, 0, options, test)
}

func servingAtMost(t *testing.T, sessions int, options Options, test func(r *rig)) {
	t.Helper()
	synctest.Test(t, func(t *testing.T) {
		r := &rig{T: t, network: newNetwork(), logged: &text{}}
		records, err := store.OpenSQLite(t.Context(), filepath.Join(t.TempDir(), "arcade.db"))
		r.must(err)
		defer func() { r.must(records.Close()) }()
		r.records = records
		members, err := players.Open(t.Context(), records, players.Options{})
		r.must(err)
		defer members.Close()
		r.players, r.metrics = members, metrics.New()
		options.Gate = cmp.Or(options.Gate, gate.New(gate.Options{}))
		options.Service, err = service.New(members, r.metrics, service.Options{
			Games: games.All(), Log: log.New(r.logged), Address: "arcade.test", IdleTimeout: 15 * time.Minute,
			MaxSessions: sessions, MaxPerIP: options.Gate.MaxPerIP,
		})
		r.must(err)
		options.Handler = func(visit *service.Visit, terminal *term.Terminal, command string) int {
			r.latest.Store(visit)
			return front(visit, terminal, command)
		}
		options.HostKeys = append(options.HostKeys, newKey())
		r.Server, err = New(options)
		r.must(err)
		go r.Serve(r.network)
		defer func() {
			for _, socket := range r.sockets {
				_ = socket.Close()
			}
			r.must(r.shutDown())
			// Let the last timers run out.
			time.Sleep(time.Minute)
			if left := len(r.connections) + r.Gate.Origins() +
				r.unauthenticated.waiting.Len() + r.withoutSession.waiting.Len() + r.Service.Visitors(); left > 0 {
				t.Errorf("%d things are still counted after the end", left)
			}
		}()
		test(r)
	})
}

// front behaves, by its command, in each way that a real front can.
func front(visit *service.Visit, terminal *term.Terminal, command string) int {
	switch command {
	case "who":
		fmt.Fprint(terminal.Out, visit.Fingerprint())
	case "name":
		fmt.Fprint(terminal.Out, visit.Player().Name)
	case "where":
		fmt.Fprint(terminal.Out, visit.From)
	case "", "terminal":
		fmt.Fprintf(terminal.Out, "%t %q %v colour=%t", terminal.TTY, terminal.Env.Term, terminal.Window.Get(), terminal.Env.Color())
	case "streams":
		fmt.Fprint(terminal.Out, "out\n")
		fmt.Fprint(terminal.Err, "err\n")
		return 7
	case "panic":
		panic("at \x1b[31mthe disco")
	case "play":
		if _, err := visit.Play(service.Request{Game: "guess"}, game.Plain); err != nil {
			panic(err)
		}
		fallthrough
	case "wait":
		<-visit.Context().Done()
		fmt.Fprint(terminal.Out, terminal.Window.Get(), " ", context.Cause(visit.Context()))
	case "read":
		n, _ := io.Copy(io.Discard, terminal.In)
		fmt.Fprint(terminal.Out, n)
	case "echo":
		_, _ = io.Copy(terminal.Out, terminal.In)
	case "shout":
		for {
			if _, err := terminal.Out.Write(make([]byte, 1<<20)); err != nil {
				return 1
			}
			visit.Touch()
		}
	case "tick":
		for visit.Context().Err() == nil {
			fmt.Fprint(terminal.Out, ".")
			time.Sleep(time.Second)
		}
	}
	return 0
}

func (r *rig) must(err error) {
	r.Helper()
	if err != nil {
		r.Fatal(err)
	}
}

func (r *rig) shutDown() error {
	ctx, cancel := context.WithTimeout(context.Background(), 3*time.Second)
	defer cancel()
	return r.Shutdown(ctx)
}

// pass lets time go by, and everything settle.
func (*rig) pass(span time.Duration) {
	time.Sleep(span)
	synctest.Wait()
}

func (r *rig) wantVisitors(want int, when string) {
	r.Helper()
	synctest.Wait()
	if got := r.Service.Visitors(); got != want {
		r.Fatalf("%d visitors %s, want %d", got, when, want)
	}
}

func (r *rig) wantRefusals(reason string, want int) {
	r.Helper()
	synctest.Wait()
	families, err := r.metrics.Registry.Gather()
	r.must(err)
	got := 0
	for _, family := range families {
		for _, metric := range family.GetMetric() {
			if family.GetName() == "arcade_refusals_total" && metric.GetLabel()[0].GetValue() == reason {
				got = int(metric.GetCounter().GetValue())
			}
		}
	}
	if got != want {
		r.Errorf("%d refusals for %s, want %d", got, reason, want)
	}
}

func (r *rig) wantError(err error, containing string) {
	r.Helper()
	if err == nil || !strings.Contains(err.Error(), containing) {
		r.Errorf("got error %v, want one with %q", err, containing)
	}
}

func (r *rig) dial(from string) *socket {
	socket := r.network.dial(from)
	r.sockets = append(r.sockets, socket)
	return socket
}

func newKey() gossh.Signer {
	_, private, _ := ed25519.GenerateKey(nil)
	key, _ := gossh.NewSignerFromKey(private)
	return key
}

func loginWith(methods ...gossh.AuthMethod) *gossh.ClientConfig {
	return &gossh.ClientConfig{User: login, Auth: methods, HostKeyCallback: gossh.InsecureIgnoreHostKey()}
}

func asGuest() gossh.AuthMethod {
	return gossh.KeyboardInteractive(func(_, _ string, questions []string, _ []bool) ([]string, error) {
		if len(questions) > 0 {
			return nil, errors.New("a guest was asked a question")
		}
		return nil, nil
	})
}

type client struct {
	*gossh.Client
	r      *rig
	socket *socket
}

func (r *rig) handshake(socket *socket, config *gossh.ClientConfig) (*client, error) {
	conn, channels, requests, err := gossh.NewClientConn(socket, "arcade.test:22", config)
	if err != nil {
		return nil, err
	}
	return &client{gossh.NewClient(conn, channels, requests), r, socket}, nil
}

func (r *rig) try(from string) (*client, error) {
	return r.handshake(r.dial(from), loginWith(asGuest()))
}

// connect logs in as a guest, unless it is given methods.
func (r *rig) connect(from string, methods ...gossh.AuthMethod) *client {
	r.Helper()
	if methods == nil {
		methods = append(methods, asGuest())
	}
	c, err := r.handshake(r.dial(from), loginWith(methods...))
	r.must(err)
	return c
}

type visitor struct {
	*gossh.Session
	r        *rig
	in       io.WriteCloser
	out, err text
}

func (c *client) open() *visitor {
	c.r.Helper()
	session, err := c.NewSession()
	c.r.must(err)
	v := &visitor{Session: session, r: c.r}
	v.in, err = session.StdinPipe()
	c.r.must(err)
	session.Stdout, session.Stderr = &v.out, &v.err
	return v
}

func (v *visitor) start(command string) *visitor {
	v.r.Helper()
	v.r.must(v.Start(command))
	synctest.Wait()
	return v
}

// end waits, and gives the status, the output and the errors as one string.
func (v *visitor) end() string {
	status := "0"
	err := v.Wait()
	if exit, ok := errors.AsType[*gossh.ExitError](err); ok {
		status = fmt.Sprint(exit.ExitStatus())
	} else if err != nil {
		status = "none"
	}
	return status + "|" + v.out.String() + "|" + v.err.String()
}

func (v *visitor) want(ending string) {
	v.r.Helper()
	if got := v.end(); got != ending {
		v.r.Errorf("the session ended with %q, want %q", got, ending)
	}
}

func (c *client) want(command, ending string) {
	c.r.Helper()
	c.open().start(command).want(ending)
}

type text struct {
	mu    sync.Mutex
	bytes bytes.Buffer
}

func (t *text) Write(p []byte) (int, error) {
	t.mu.Lock()
	defer t.mu.Unlock()
	return t.bytes.Write(p)
}

func (t *text) String() string {
	t.mu.Lock()
	defer t.mu.Unlock()
	return t.bytes.String()
}
