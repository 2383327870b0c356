package arcadetest

import (
	"context"
	"crypto/sha256"
	"database/sql"
	"errors"
	"fmt"
	"net"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"testing/synctest"
	"time"

	"charm.land/log/v2"
	"golang.org/x/crypto/ssh"

	"example.com/arcade/arcade/internal/front/cli"
	"example.com/arcade/arcade/internal/front/sshd"
	"example.com/arcade/arcade/internal/front/tui"
	"example.com/arcade/arcade/internal/game"
	"example.com/arcade/arcade/internal/gate"
	"example.com/arcade/arcade/internal/metrics"
	"example.com/arcade/arcade/internal/players"
	"example.com/arcade/arcade/internal/service"
	"example.com/arcade/arcade/internal/store"
	"example.com/arcade/engine"
)

// Simulation is a whole arcade, with real SSH and SQLite, on synctest's clock:
// countdowns and midnights take no time, and a goroutine that is left behind
// fails the test. Its sockets are in memory, its day starts at midnight, and
// its seeds and dailies are the same in every test.
type Simulation struct {
	*testing.T
	Service *service.Service
	Players *players.Registry
	Store   *store.Store

	database string
	games    []*game.Definition
	shelved  []*game.Definition
	drawn    atomic.Uint32
	listener pipeListener
	shutDown func()
}

// Simulate runs a test against an arcade of some games.
func Simulate(t *testing.T, games []*game.Definition, test func(*Simulation)) {
	t.Helper()
	empty, err := emptyDatabase()
	check(t, err)
	synctest.Test(t, func(t *testing.T) {
		s := &Simulation{T: t, games: games, database: filepath.Join(t.TempDir(), "arcade.db"), shutDown: func() {}}
		check(t, os.WriteFile(s.database, empty, 0o600))
		s.SQL(`INSERT INTO meta (name, value) VALUES ('secret', 'fixed')`)
		s.Restart()
		defer func() {
			s.shutDown()
			time.Sleep(time.Minute) // lets the last timers run out
		}()
		test(s)
	})
}

// emptyDatabase is made once, since migrating takes longer than most tests.
var emptyDatabase = sync.OnceValues(func() ([]byte, error) {
	dir, err := os.MkdirTemp("", "arcade")
	if err != nil {
		return nil, err
	}
	defer func() { _ = os.RemoveAll(dir) }()
	path := filepath.Join(dir, "arcade.db")
	records, err := store.OpenSQLite(context.Background(), path)
	if err != nil {
		return nil, err
	}
	if err := records.Close(); err != nil {
		return nil, err
	}
	return os.ReadFile(path)
})

// Restart shuts the arcade down as SIGTERM does, and opens it on the same data.
func (s *Simulation) Restart() {
	s.shutDown()
	var logged Output
	logger := log.New(&logged)
	commands, err := cli.New(s.games, tui.Run)
	check(s, err)
	s.Store, err = store.OpenSQLite(s.Context(), s.database)
	check(s, err)
	s.Players, err = players.Open(s.Context(), s.Store, players.Options{Log: logger, Sole: true, NoRateLimits: true})
	check(s, err)
	s.Service, err = service.New(s.Players, metrics.New(), service.Options{
		Games: s.games, Shelved: s.shelved, Log: logger, Name: "Arcade", Address: "arcade.test", IdleTimeout: 15 * time.Minute, Seeds: s.nextSeed,
	})
	check(s, err)
	server, err := sshd.New(sshd.Options{Service: s.Service, Handler: commands.Run, Gate: gate.New(gate.Options{}), HostKeys: []ssh.Signer{NewKey(s)}})
	check(s, err)
	s.listener = make(pipeListener)
	go server.Serve(s.listener)
	s.shutDown = func() {
		ctx, cancel := context.WithTimeout(context.Background(), 5*time.Second)
		defer cancel()
		err := server.Shutdown(ctx)
		s.Players.Close()
		check(s, errors.Join(err, s.Store.Close()))
		if strings.Contains(logged.String(), "panicked") {
			s.Error(logged.String())
		}
	}
}

func (s *Simulation) nextSeed() engine.Seed { return sha256.Sum256(fmt.Append(nil, s.drawn.Add(1))) }

// RepeatSeeds gives the next runs the seeds of the first ones.
func (s *Simulation) RepeatSeeds() { s.drawn.Store(0) }

// Offer restarts the arcade with only some of its games, as --games does.
func (s *Simulation) Offer(names ...string) {
	all := slices.Concat(s.games, s.shelved)
	s.games, s.shelved = nil, nil
	for _, def := range all {
		if slices.Contains(names, def.Name) {
			s.games = append(s.games, def)
		} else {
			s.shelved = append(s.shelved, def)
		}
	}
	s.Restart()
}

// Crash is Restart after a kill -9: the arcade opens on what it had stored by now.
func (s *Simulation) Crash() {
	s.database = filepath.Join(s.TempDir(), "arcade.db")
	check(s, s.Store.Snapshot(s.Context(), s.database))
	s.Restart()
}

// Pass lets time go by, and everything settle.
func (*Simulation) Pass(span time.Duration) {
	time.Sleep(span)
	synctest.Wait()
}

// HoldDatabase makes every write wait until release is called.
func (s *Simulation) HoldDatabase() (release func()) {
	held, release := context.WithCancel(s.Context())
	go func() { _ = s.Store.Write(s.Context(), func(*store.Tx) error { <-held.Done(); return nil }) }()
	synctest.Wait()
	return release
}

// SQL runs a statement behind the arcade's back.
func (s *Simulation) SQL(statement string) {
	s.Helper()
	db, err := sql.Open("sqlite", s.database)
	check(s, err)
	_, err = db.ExecContext(s.Context(), statement)
	check(s, errors.Join(err, db.Close()))
}

// RunIDs lists those of all stored runs.
func (s *Simulation) RunIDs() []string {
	s.Helper()
	db, err := sql.Open("sqlite", s.database)
	check(s, err)
	var ids string
	err = db.QueryRowContext(s.Context(), `SELECT coalesce(group_concat(id, ' '), '') FROM runs`).Scan(&ids)
	check(s, errors.Join(err, db.Close()))
	return strings.Fields(ids)
}

// BreakDatabase makes every write of a run fail at once, until mend is called.
func (s *Simulation) BreakDatabase() (mend func()) {
	s.Helper()
	s.SQL(`CREATE TRIGGER no_runs BEFORE INSERT ON runs BEGIN SELECT RAISE(FAIL, 'disk is full'); END;
		CREATE TRIGGER no_holds BEFORE INSERT ON held BEGIN SELECT RAISE(FAIL, 'disk is full'); END`)
	return func() { s.SQL(`DROP TRIGGER no_runs; DROP TRIGGER no_holds`) }
}

// Connect logs in with a key, or with nil as a guest.
func (s *Simulation) Connect(key ssh.Signer) *Client {
	s.Helper()
	return s.ConnectOver(&Link{}, key)
}

// ConnectOver is Connect through a link, which serves one connection.
func (s *Simulation) ConnectOver(link *Link, key ssh.Signer) *Client {
	s.Helper()
	near, far := link.lay()
	s.Cleanup(link.Cut)
	s.listener <- pipeSocket{far}
	conn, err := Handshake(near, ClientConfig(key))
	check(s, err)
	client := Adopt(s, conn)
	client.Key = key
	return client
}

type pipeSocket struct{ net.Conn }

func (pipeSocket) RemoteAddr() net.Addr { return &net.TCPAddr{IP: net.IPv4(127, 0, 0, 1)} }

type pipeListener chan net.Conn

func (l pipeListener) Accept() (net.Conn, error) {
	if conn, open := <-l; open {
		return conn, nil
	}
	return nil, net.ErrClosed
}

func (l pipeListener) Close() error { close(l); return nil }
func (pipeListener) Addr() net.Addr { return &net.TCPAddr{} }
