// Package server starts each server under test as a process of its own, on
// loopback and on one core, and reads what it costs. It knows nothing of the
// clients, and cannot attach to a server that it did not start.
package server

import (
	"context"
	"errors"
	"fmt"
	"net"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"time"
)

const startTimeout = time.Minute

// Launcher starts servers.
type Launcher struct {
	// Arcade is the path of the arcade's binary.
	Arcade string
	// Self is the path of a binary that takes --baseline NAME --port N.
	Self  string
	Cores Cores
}

// Server is a running process.
type Server struct {
	// Address is for SSH, and Web for the arcade's site.
	Address, Web string
	// Fingerprint is that of its host key, as the process printed it.
	Fingerprint string

	metrics string
	dir     string
	process *os.Process
	exited  chan struct{}
}

// Build compiles the arcade into a directory and returns the binary's path.
func Build(ctx context.Context, dir string) (string, error) {
	path := filepath.Join(dir, "arcade")
	out, err := exec.CommandContext(ctx, "go", "build", "-o", path, "example.com/arcade/cmd/arcade").CombinedOutput()
	if err != nil {
		return "", fmt.Errorf("building the arcade (run this in its source tree, or pass --arcade): %w\n%s", err, out)
	}
	return path, nil
}

// StartArcade runs `arcade serve` with its limits off and an empty database.
func (l Launcher) StartArcade(ctx context.Context) (*Server, error) {
	ports, err := freePorts(3)
	if err != nil {
		return nil, err
	}
	s := &Server{Address: ports[0].String(), metrics: ports[1].String(), Web: ports[2].String()}
	args := []string{
		"serve", "--listen", s.Address, "--metrics", s.metrics, "--http", s.Web,
		"--data-dir", "data", "--max-sessions", "0", "--max-per-ip", "0", "--connect-rate", "0",
	}
	if err := s.start(ctx, l.Cores, l.Arcade, args...); err != nil {
		return s, err
	}
	// Making the database leaves megabytes of garbage, in which the first players would live for free.
	s.kill()
	return s, s.start(ctx, l.Cores, l.Arcade, args...)
}

// StartBaseline runs one of the servers that the arcade is compared with.
func (l Launcher) StartBaseline(ctx context.Context, name string) (*Server, error) {
	ports, err := freePorts(1)
	if err != nil {
		return nil, err
	}
	s := &Server{Address: ports[0].String()}
	return s, s.start(ctx, l.Cores, l.Self, "--baseline", name, "--port", fmt.Sprint(ports[0].Port))
}

func freePorts(n int) ([]*net.TCPAddr, error) {
	var ports []*net.TCPAddr
	for range n {
		listener, err := net.Listen("tcp", "127.0.0.1:0")
		if err != nil {
			return nil, err
		}
		defer listener.Close() //nolint:errcheck // It has accepted nothing.
		ports = append(ports, listener.Addr().(*net.TCPAddr))
	}
	return ports, nil
}

func (s *Server) start(ctx context.Context, cores Cores, path string, args ...string) (err error) {
	if s.dir == "" {
		if s.dir, err = os.MkdirTemp("", "arcade-bench-"); err != nil {
			return err
		}
	}
	defer func() {
		if err != nil {
			s.Stop()
		}
	}()
	// A file, unlike a pipe, takes no time from the clients and never blocks the server.
	output, err := os.Create(s.outputPath())
	if err != nil {
		return err
	}
	defer output.Close() //nolint:errcheck // Only the child writes to it.

	command := exec.Command(path, args...)
	command.Dir, command.Env = s.dir, environment(os.Environ())
	command.Stdout, command.Stderr = output, output
	if err := cores.start(command); err != nil {
		return err
	}
	s.process, s.exited = command.Process, make(chan struct{})
	go func() {
		_ = command.Wait() // Any exit before Stop is a failure, which Died reports.
		close(s.exited)
	}()
	return s.awaitFingerprint(ctx)
}

// environment drops the arcade's own variables, one of which could name a real database.
func environment(inherited []string) []string {
	kept := slices.DeleteFunc(slices.Clone(inherited), func(variable string) bool {
		return strings.HasPrefix(variable, "ARCADE_") || strings.HasPrefix(variable, "GOMAXPROCS=")
	})
	return append(kept, "GOMAXPROCS=1")
}

var fingerprint = regexp.MustCompile(`SHA256:[A-Za-z0-9+/]{43}`)

// awaitFingerprint waits for the server to say that the port is its own.
func (s *Server) awaitFingerprint(ctx context.Context) error {
	ctx, cancel := context.WithTimeoutCause(ctx, startTimeout, errors.New("the server printed no host key fingerprint"))
	defer cancel()
	for {
		if err := s.Died(); err != nil {
			return err
		}
		if s.Fingerprint = fingerprint.FindString(s.output()); s.Fingerprint != "" {
			return nil
		}
		select {
		case <-ctx.Done():
			return context.Cause(ctx)
		case <-time.After(20 * time.Millisecond):
		}
	}
}

func (s *Server) outputPath() string { return filepath.Join(s.dir, "output") }

func (s *Server) output() string {
	text, err := os.ReadFile(s.outputPath())
	if err != nil {
		return err.Error()
	}
	return string(text)
}

// Died returns an error with the server's last words if it has exited.
func (s *Server) Died() error {
	const lastWords = 4000
	select {
	case <-s.exited:
		output := s.output()
		if crash := strings.Index(output, "\npanic: "); crash >= 0 {
			output = output[crash:min(len(output), crash+lastWords)]
		}
		return fmt.Errorf("the server exited:\n%s", output[max(0, len(output)-lastWords):])
	default:
		return nil
	}
}

// CPU is the processor time that the server has used, in user and kernel mode.
func (s *Server) CPU() (time.Duration, error) { return CPU(s.process.Pid) }

// Calls counts the server's system calls that read, and that write.
func (s *Server) Calls() (reads, writes int64, err error) {
	counts, err := os.ReadFile(fmt.Sprintf("/proc/%d/io", s.process.Pid))
	if err != nil {
		return 0, 0, err
	}
	var bytes int64
	_, err = fmt.Sscanf(string(counts), "rchar: %d\nwchar: %d\nsyscr: %d\nsyscw: %d", &bytes, &bytes, &reads, &writes)
	return reads, writes, err
}

// Resident is the server's resident memory in bytes.
func (s *Server) Resident() (int64, error) { return resident(s.process.Pid) }

// Stop kills the server and deletes its files.
func (s *Server) Stop() {
	s.kill()
	_ = os.RemoveAll(s.dir) // At worst a temporary directory stays behind.
}

func (s *Server) kill() {
	if s.process != nil {
		_ = s.process.Kill() // It fails only if the process has gone already.
		<-s.exited
	}
}
