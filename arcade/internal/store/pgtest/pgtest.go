// Package pgtest runs private PostgreSQL servers for tests. It never uses a
// server that it did not start, and knows nothing of the arcade's schema.
package pgtest

import (
	"context"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"sync/atomic"
	"testing"

	"github.com/jackc/pgx/v5"

	"example.com/arcade/arcade/internal/freeport"
)

// Variable names the directory of PostgreSQL's programs, such as
// /usr/lib/postgresql/15/bin. Without it, Start skips the test.
const Variable = "ARCADE_TEST_POSTGRES"

const (
	role     = "arcade"
	password = "only-for-tests"
)

// Server is a PostgreSQL on a loopback port, which ends with its test.
type Server struct {
	programs  string
	dir       string
	port      int
	running   bool
	databases atomic.Int64
	// demote makes a command run as the directory's owner.
	demote func(*exec.Cmd)
}

// Start makes a new server and waits until it answers.
func Start(t testing.TB) *Server {
	t.Helper()
	s := newServer(t)
	passwordFile := filepath.Join(s.dir, "password")
	must(t, os.WriteFile(passwordFile, []byte(password), 0o600))
	must(t, os.Chmod(passwordFile, 0o644))
	must(t, s.run("initdb", "--no-sync", "--encoding=UTF8", "--locale=C",
		"--username="+role, "--auth=password", "--pwfile="+passwordFile))
	s.Resume(t)
	return s
}

// Standby starts a read-only server that replicates this one.
func (s *Server) Standby(t testing.TB) *Server {
	t.Helper()
	standby := newServer(t)
	must(t, standby.run("pg_basebackup", "--no-sync", "--checkpoint=fast", "--write-recovery-conf",
		"--dbname="+s.url("postgres"), "--pgdata="+filepath.Join(standby.dir, "data")))
	standby.Resume(t)
	return standby
}

// Promote makes a standby a primary.
func (s *Server) Promote(t testing.TB) {
	t.Helper()
	must(t, s.run("pg_ctl", "promote", "--wait"))
}

// Address is the server's HOST:PORT, as its URLs have it.
func (s *Server) Address() string { return "127.0.0.1:" + strconv.Itoa(s.port) }

// newServer has a directory and a port, but no data yet.
func newServer(t testing.TB) *Server {
	t.Helper()
	programs := os.Getenv(Variable)
	if programs == "" {
		t.Skipf("set %s to the directory of PostgreSQL's programs to run this", Variable)
	}
	// Another user could not reach into t.TempDir.
	dir, err := os.MkdirTemp("", "arcade-postgres-")
	must(t, err)
	t.Cleanup(func() { must(t, os.RemoveAll(dir)) })
	s := &Server{programs: programs, dir: dir}
	s.demote, err = handOver(dir)
	must(t, err)
	s.port, err = freeport.Next()
	must(t, err)
	t.Cleanup(func() { s.Stop(t) })
	return s
}

// NewDatabase makes an empty database and returns its URL.
func (s *Server) NewDatabase(t testing.TB) string {
	t.Helper()
	ctx := context.Background()
	conn, err := pgx.Connect(ctx, s.url("postgres"))
	must(t, err)
	defer func() { must(t, conn.Close(ctx)) }()
	name := "arcade_" + strconv.FormatInt(s.databases.Add(1), 10)
	_, err = conn.Exec(ctx, "CREATE DATABASE "+name)
	must(t, err)
	return s.url(name)
}

// Restart stops the server as a crash would, and waits until it answers again.
func (s *Server) Restart(t testing.TB) {
	t.Helper()
	s.Stop(t)
	s.Resume(t)
}

// Stop ends the server at once, without a checkpoint.
func (s *Server) Stop(t testing.TB) {
	t.Helper()
	if s.running {
		s.running = false
		must(t, s.run("pg_ctl", "stop", "--wait", "--mode=immediate"))
	}
}

// Resume starts a stopped server on the same port, and waits until it answers.
func (s *Server) Resume(t testing.TB) {
	t.Helper()
	logFile := filepath.Join(s.dir, "log")
	// What a killed process has written survives without fsync; only a power cut needs it.
	options := fmt.Sprintf("-p %d -c listen_addresses=127.0.0.1 -c unix_socket_directories= "+
		"-c fsync=off -c shared_buffers=16MB", s.port)
	if err := s.run("pg_ctl", "start", "--wait", "--log="+logFile, "--options="+options); err != nil {
		said, _ := os.ReadFile(logFile)
		t.Fatalf("%v\n%s", err, said)
	}
	s.running = true
}

func (s *Server) url(database string) string {
	return fmt.Sprintf("postgres://%s:%s@%s/%s?sslmode=disable", role, password, s.Address(), database)
}

func (s *Server) run(program string, args ...string) error {
	cmd := exec.Command(filepath.Join(s.programs, program), args...)
	cmd.Dir = s.dir
	cmd.Env = []string{"PATH=" + os.Getenv("PATH"), "PGDATA=" + filepath.Join(s.dir, "data")}
	s.demote(cmd)
	if said, err := cmd.CombinedOutput(); err != nil {
		return fmt.Errorf("%s: %w\n%s", program, err, said)
	}
	return nil
}

func must(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}
