package e2e_test

import (
	"context"
	"fmt"
	"io"
	"net"
	"path/filepath"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"charm.land/log/v2"
	"golang.org/x/crypto/ssh"

	"example.com/arcade/arcade/internal/arcadetest"
	"example.com/arcade/arcade/internal/front/sshd"
	"example.com/arcade/arcade/internal/games"
	"example.com/arcade/arcade/internal/hall"
	"example.com/arcade/arcade/internal/metrics"
	"example.com/arcade/arcade/internal/players"
	"example.com/arcade/arcade/internal/store"
)

// venue is a whole arcade, with real SSH and SQLite, on synctest's clock:
// countdowns and midnights take no time, and a goroutine that is left behind
// fails the test. Its sockets are in memory, and its day starts at midnight.
type venue struct {
	*testing.T
	hall     *hall.Hall
	records  *store.Store
	dir      string
	door     *venueDoor
	shutDown func()
}

func atVenue(t *testing.T, test func(v *venue)) {
	t.Helper()
	synctest.Test(t, func(t *testing.T) {
		v := &venue{T: t, dir: t.TempDir()}
		v.open()
		defer func() {
			v.shutDown()
			time.Sleep(time.Minute) // lets the last timers run out
		}()
		test(v)
	})
}

func (v *venue) open() {
	records, err := store.OpenSQLite(v.Context(), filepath.Join(v.dir, "arcade.db"))
	v.must(err)
	var logged arcadetest.Output
	logger := log.New(&logged)
	members, err := players.Open(v.Context(), records, players.Options{Log: logger, Sole: true, NoRateLimits: true})
	v.must(err)
	v.records, v.hall = records, hall.New(hall.Options{
		Club: members, Games: games.All(), Log: logger, Metrics: metrics.New(),
		Name: "Arcade", Address: "arcade.test", IdleTimeout: 15 * time.Minute,
	})
	server, err := sshd.New(sshd.Options{Hall: v.hall, Handler: games.Shell().Run, HostKeys: []ssh.Signer{arcadetest.NewKey(v)}})
	v.must(err)
	door := &venueDoor{arrivals: make(chan net.Conn)}
	door.closed, door.close = context.WithCancel(context.Background())
	v.door = door
	go server.Serve(door)
	v.shutDown = func() {
		ctx, cancel := context.WithTimeout(context.Background(), 5*time.Second)
		defer cancel()
		v.must(server.Shutdown(ctx))
		members.Close()
		v.must(records.Close())
		if strings.Contains(logged.String(), "panicked") {
			v.Error(logged.String())
		}
	}
}

func (v *venue) restart() {
	v.shutDown()
	v.open()
}

func (v *venue) must(err error) {
	v.Helper()
	if err != nil {
		v.Fatal(err)
	}
}

// pass lets time go by, and everything settle.
func (*venue) pass(span time.Duration) {
	time.Sleep(span)
	synctest.Wait()
}

// connect logs in with a key, or with nil as a guest.
func (v *venue) connect(key ssh.Signer) *arcadetest.Client {
	v.Helper()
	// The relay stands in for a socket's buffer: both ends of SSH speak first.
	near, nearRelay := net.Pipe()
	far, farRelay := net.Pipe()
	relay := func(to, from net.Conn) {
		_, _ = io.Copy(to, from)
		_, _ = to.Close(), from.Close()
	}
	go relay(nearRelay, farRelay)
	go relay(farRelay, nearRelay)
	v.door.arrivals <- venueSocket{far}
	conn, err := arcadetest.Handshake(near, arcadetest.ClientConfig(key))
	v.must(err)
	client := arcadetest.Adopt(v, conn)
	client.Key = key
	return client
}

// player is a new one with a key and a name.
func (v *venue) player(name string) *arcadetest.Client {
	v.Helper()
	client := v.connect(arcadetest.NewKey(v))
	client.Output("name " + name)
	return client
}

// has checks some fields of an event, given as "name=value"; "name=" means that it is absent.
func (v *venue) has(event arcadetest.Event, fields ...string) arcadetest.Event {
	v.Helper()
	for _, field := range fields {
		name, want, _ := strings.Cut(field, "=")
		got := ""
		if value, present := event[name]; present {
			got = fmt.Sprint(value)
		}
		if got != want {
			v.Errorf("%s is %q, want %q, in %v", name, got, want, event)
		}
	}
	return event
}

// ends checks a session's last event and its exit status.
func (v *venue) ends(session *arcadetest.Lines, status int, fields ...string) arcadetest.Event {
	v.Helper()
	over := v.has(session.Await("over"), fields...)
	if got := session.Wait(); got != status {
		v.Errorf("the exit status is %d, want %d; stderr: %s", got, status, session.Stderr.String())
	}
	return over
}

// refuses checks that a command exits 1, with a reason and no output.
func (v *venue) refuses(client *arcadetest.Client, command, reason string) {
	v.Helper()
	if got := client.Run(command, ""); got.Status != 1 || got.Stdout != "" || !strings.Contains(got.Stderr, reason) {
		v.Errorf("%s gave %+v, want a refusal with %q", command, got, reason)
	}
}

func (v *venue) list(client *arcadetest.Client, command string) (rows []arcadetest.Event) {
	v.Helper()
	client.JSON(command+" --json", &rows)
	return rows
}

func (v *venue) object(client *arcadetest.Client, command string) (fields arcadetest.Event) {
	v.Helper()
	client.JSON(command+" --json", &fields)
	return fields
}

type venueSocket struct{ net.Conn }

func (venueSocket) RemoteAddr() net.Addr {
	return &net.TCPAddr{IP: net.IPv4(127, 0, 0, 1), Port: 40000}
}

type venueDoor struct {
	arrivals chan net.Conn
	closed   context.Context
	close    context.CancelFunc
}

func (d *venueDoor) Accept() (net.Conn, error) {
	select {
	case conn := <-d.arrivals:
		return conn, nil
	case <-d.closed.Done():
		return nil, net.ErrClosed
	}
}

func (d *venueDoor) Close() error { d.close(); return nil }
func (*venueDoor) Addr() net.Addr { return &net.TCPAddr{} }
