//go:build unix

package e2e_test

import (
	"errors"
	"fmt"
	"io"
	"net"
	"regexp"
	"runtime"
	"strconv"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"golang.org/x/crypto/ssh"
	"golang.org/x/sync/errgroup"

	"example.com/arcade/arcade/internal/arcadetest"
)

// badLink is a client's socket that can stop reading.
type badLink struct {
	net.Conn
	deaf   atomic.Bool
	closed chan struct{}
}

func (l *badLink) stopReading() { l.deaf.Store(true) }

func (l *badLink) Read(p []byte) (int, error) {
	n, err := l.Conn.Read(p)
	if l.deaf.Load() {
		<-l.closed
		return 0, net.ErrClosed
	}
	return n, err
}

func connectOverBadLink(t *testing.T, server *arcadetest.Endpoint) (*arcadetest.Client, *badLink) {
	t.Helper()
	socket, err := net.Dial("tcp", server.Address)
	noError(t, err)
	link := &badLink{Conn: socket, closed: make(chan struct{})}
	client, err := arcadetest.Handshake(link, arcadetest.ClientConfig(nil))
	noError(t, err)
	adopted := arcadetest.Adopt(t, client)
	t.Cleanup(func() { close(link.closed) })
	return adopted, link
}

// liveHeap is a server's heap after two collections, which also empty its pools.
func liveHeap(t *testing.T, server *arcadetest.Endpoint) int {
	t.Helper()
	arcadetest.Get(t, server.Metrics+"/debug/pprof/heap?gc=1")
	_, profile := arcadetest.Get(t, server.Metrics+"/debug/pprof/heap?gc=1&debug=1")
	found := regexp.MustCompile(`# HeapAlloc = (\d+)`).FindStringSubmatch(profile)
	if found == nil {
		t.Fatalf("no heap size in %.200q", profile)
	}
	size, _ := strconv.Atoi(found[1])
	return size
}

func TestBadClientsCostLittleAndHoldNobodyUp(t *testing.T) {
	t.Parallel()
	server := spawn(t, arcadetest.DataDir(t))
	good := server.Connect(t, arcadetest.NewKey(t))
	good.Output("name Ada")
	game := good.Lines("guess --json --digits 4 --tries 20")
	game.Await("secret")
	before, tries := liveHeap(t, &server.Endpoint), 0
	goodPlayerMoves := func() {
		t.Helper()
		game.Send(fmt.Sprint("012", 3+tries))
		game.Await("feedback")
		tries++
	}

	deaf, link := connectOverBadLink(t, &server.Endpoint)
	watcher, redrawn := deaf.Screen("watch Ada"), deaf.Screen("")
	watcher.WaitFor("Ada")
	redrawn.WaitFor("Snake")
	link.stopReading()
	for range 5000 {
		redrawn.Press(arcadetest.CtrlL)
	}
	goodPlayerMoves()

	for what, abuse := range map[string]func(*arcadetest.Screen){
		"keys":            func(s *arcadetest.Screen) { s.Press(strings.Repeat("9"+arcadetest.Backspace, 50_000)) },
		"redraws":         func(s *arcadetest.Screen) { s.Press(strings.Repeat(arcadetest.CtrlL, 50_000)) },
		"a paste":         func(s *arcadetest.Screen) { s.Press("\x1b[200~" + strings.Repeat("x", 1<<20) + "\x1b[201~") },
		"an endless code": func(s *arcadetest.Screen) { s.Press("\x1b[" + strings.Repeat("1;", 1<<19) + "m") },
		"resizes": func(s *arcadetest.Screen) {
			for n := range 1000 {
				noError(t, s.Session.WindowChange(20+n*n, 40+n*n))
			}
			s.Resize(80, 24)
		},
	} {
		screen := server.Connect(t, nil).Screen("guess")
		screen.WaitFor("Guess")
		abuse(screen)
		goodPlayerMoves()
		// Keys past a rate are dropped, so the first tries may be lost.
		arcadetest.Eventually(t, "a guess to count after "+what, func() bool {
			screen.Press("\x15" + "0123\r")
			time.Sleep(50 * time.Millisecond)
			return feedbackShown.MatchString(screen.Text())
		})
		t.Logf("%s: answered with %d bytes", what, len(screen.Raw()))
		if sent := len(screen.Raw()); sent > 4<<20 {
			t.Errorf("%s made the server send %d bytes", what, sent)
		}
	}
	grown := liveHeap(t, &server.Endpoint) - before
	t.Logf("the heap grew by %d KiB", grown>>10)
	if grown > 4<<20 {
		t.Errorf("seven bad sessions hold %d bytes", grown)
	}
}

// ending is one way for a connection to go.
type ending func(socket *net.TCPConn) error

// loggedIn ends a connection after authentication, by closing it if then does not.
func loggedIn(key ssh.Signer, then func(*ssh.Client, *net.TCPConn) error) ending {
	return func(socket *net.TCPConn) error {
		client, err := arcadetest.Handshake(socket, arcadetest.ClientConfig(key))
		if err != nil {
			return err
		}
		return then(client, socket)
	}
}

// inSession ends a connection once a command has begun to print.
func inSession(key ssh.Signer, term, command string, then func(*ssh.Session, io.WriteCloser, *net.TCPConn) error) ending {
	return loggedIn(key, func(client *ssh.Client, socket *net.TCPConn) error {
		session, err := client.NewSession()
		if err != nil {
			return err
		}
		keys, _ := session.StdinPipe()
		output, _ := session.StdoutPipe()
		if term != "" {
			err = session.RequestPty(term, 24, 80, nil)
		}
		if err = errors.Join(err, session.Start(command)); err != nil {
			return err
		}
		if _, err := output.Read(make([]byte, 1)); err != nil {
			return fmt.Errorf("%q printed nothing: %w", command, err)
		}
		return then(session, keys, socket)
	})
}

func everyEnding(key ssh.Signer) []ending {
	send := func(text string) ending {
		return func(socket *net.TCPConn) error {
			_, err := io.WriteString(socket, text)
			return err
		}
	}
	endings := []ending{
		send(""), send("GET / HTTP/1.1\r\n\r\n"), send("SSH-2.0-half\r\n\x00\x00\x01"), send("SSH-2.0-junk\r\n\xff\xff\xff\xffjunk"),
		func(socket *net.TCPConn) error { return socket.SetLinger(0) },
		func(socket *net.TCPConn) error {
			config := arcadetest.ClientConfig(nil)
			config.Auth = nil
			if _, err := arcadetest.Handshake(socket, config); err == nil {
				return errors.New("logged in with no method")
			}
			return nil
		},
		loggedIn(key, func(*ssh.Client, *net.TCPConn) error { return nil }),
		loggedIn(nil, func(client *ssh.Client, _ *net.TCPConn) error {
			for range 11 {
				_, _ = client.NewSession()
			}
			return nil
		}),
		inSession(key, "", "top", func(session *ssh.Session, _ io.WriteCloser, _ *net.TCPConn) error { return session.Wait() }),
	}
	for _, how := range []func(*ssh.Session, io.WriteCloser, *net.TCPConn) error{
		func(*ssh.Session, io.WriteCloser, *net.TCPConn) error { return nil },
		func(_ *ssh.Session, _ io.WriteCloser, socket *net.TCPConn) error { return socket.SetLinger(0) },
		func(_ *ssh.Session, _ io.WriteCloser, socket *net.TCPConn) error { return socket.CloseWrite() },
		func(session *ssh.Session, _ io.WriteCloser, _ *net.TCPConn) error { return session.Close() },
		func(session *ssh.Session, keys io.WriteCloser, _ *net.TCPConn) error {
			_, _ = io.WriteString(keys, "w"+arcadetest.CtrlC)
			_ = keys.Close()
			_ = session.Wait()
			return nil
		},
		func(_ *ssh.Session, _ io.WriteCloser, socket *net.TCPConn) error {
			return send("this is no packet, and has no valid MAC")(socket)
		},
	} {
		endings = append(endings,
			inSession(key, "xterm", "", how), inSession(nil, "xterm", "snake", how), inSession(key, "xterm", "24", how),
			inSession(key, "xterm", "arena", how), inSession(nil, "xterm", "duel guess", how),
			inSession(key, "", "24 --json", how), inSession(nil, "dumb", "guess", how))
	}
	return endings
}

func TestConnectionsThatEndInEveryWayLeaveNothingBehind(t *testing.T) {
	t.Parallel()
	if runtime.GOOS != "linux" {
		t.Skip("descriptors are counted through /proc")
	}
	server := spawn(t, arcadetest.DataDir(t))
	endings := everyEnding(arcadetest.NewKey(t))
	churn := func(connections int) {
		var group errgroup.Group
		group.SetLimit(16)
		for n := range connections {
			group.Go(func() error {
				socket, err := net.Dial("tcp", server.Address)
				if err != nil {
					return err
				}
				defer func() { _ = socket.Close() }()
				return endings[n%len(endings)](socket.(*net.TCPConn))
			})
		}
		noError(t, group.Wait())
	}
	// The least of a few looks leaves out the looks themselves.
	least := func(series string) (n int) {
		n = int(server.Metric(t, series))
		for range 5 {
			n = min(n, int(server.Metric(t, series)))
		}
		return n
	}
	goroutines := least("go_goroutines")
	settle := func() {
		t.Helper()
		defer func() {
			if t.Failed() {
				_, stacks := arcadetest.Get(t, server.Metrics+"/debug/pprof/goroutine?debug=1")
				t.Log(stacks)
			}
		}()
		arcadetest.Eventually(t, "the goroutines to end", func() bool { return least("go_goroutines") <= goroutines })
	}

	// The first connections fill the caches and the database's pool.
	churn(3 * len(endings))
	settle()
	descriptors, heap := least("process_open_fds"), liveHeap(t, &server.Endpoint)
	connections := thorough(500, 5000)
	churn(connections)
	settle()
	descriptorsAfter, heapAfter := least("process_open_fds"), liveHeap(t, &server.Endpoint)
	t.Logf("%d connections that end in %d ways: %d goroutines; descriptors %d to %d; heap %d to %d KiB",
		connections, len(endings), goroutines, descriptors, descriptorsAfter, heap>>10, heapAfter>>10)
	const poolDescriptors = 8
	if descriptorsAfter > descriptors+poolDescriptors || heapAfter > heap+512<<10 || server.Metric(t, "arcade_sessions") != 0 {
		t.Error("something was left behind")
	}
	if _, fault, found := strings.Cut(server.Log.String(), "ERRO"); found {
		t.Errorf("the server logged an error: %.2000s", fault)
	}
}
