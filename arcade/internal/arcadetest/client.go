package arcadetest

import (
	"crypto/ed25519"
	"encoding/json"
	"errors"
	"net"
	"strings"
	"testing"
	"time"

	"golang.org/x/crypto/ssh"
)

// Login is the user name that clients give, which an arcade must never show.
const Login = "private-login"

// NewKey makes a player's key.
func NewKey(t testing.TB) ssh.Signer {
	t.Helper()
	_, private, err := ed25519.GenerateKey(nil)
	check(t, err)
	key, err := ssh.NewSignerFromKey(private)
	check(t, err)
	return key
}

// ClientConfig logs in with a key, or with nil as a guest. It trusts any host.
func ClientConfig(key ssh.Signer) *ssh.ClientConfig {
	method := ssh.KeyboardInteractive(func(_, _ string, questions []string, _ []bool) ([]string, error) {
		if len(questions) > 0 {
			return nil, errors.New("a guest was asked a question")
		}
		return nil, nil
	})
	if key != nil {
		method = ssh.PublicKeys(key)
	}
	return &ssh.ClientConfig{
		User: Login, Auth: []ssh.AuthMethod{method}, HostKeyCallback: ssh.InsecureIgnoreHostKey(),
		HostKeyAlgorithms: []string{ssh.KeyAlgoED25519},
	}
}

// Handshake logs in over a connection that is open, and closes it on failure.
func Handshake(socket net.Conn, config *ssh.ClientConfig) (*ssh.Client, error) {
	_ = socket.SetDeadline(time.Now().Add(Patience))
	conn, channels, requests, err := ssh.NewClientConn(socket, "arcade.test:22", config)
	if err != nil {
		return nil, err
	}
	_ = socket.SetDeadline(time.Time{})
	return ssh.NewClient(conn, channels, requests), nil
}

// Dial connects from an address in 127.0.0.0/8, or with "" from any. The caller closes the client.
func (e *Endpoint) Dial(key ssh.Signer, from string) (*ssh.Client, error) {
	dialer := net.Dialer{Timeout: Patience, LocalAddr: &net.TCPAddr{IP: net.ParseIP(from)}}
	socket, err := dialer.Dial("tcp", e.Address)
	if err != nil {
		return nil, err
	}
	return Handshake(socket, ClientConfig(key))
}

// Client is one connection.
type Client struct {
	*ssh.Client
	// Key is nil for a guest.
	Key ssh.Signer

	t    testing.TB
	lost chan struct{}
}

// Connect logs in with a key, or with nil as a guest.
func (e *Endpoint) Connect(t testing.TB, key ssh.Signer) *Client {
	t.Helper()
	return e.ConnectFrom(t, key, "")
}

// ConnectFrom is Connect from an address such as 127.0.0.2. It skips the test
// on a system whose loopback has no such address.
func (e *Endpoint) ConnectFrom(t testing.TB, key ssh.Signer, from string) *Client {
	t.Helper()
	client, err := e.Dial(key, from)
	if err != nil && from != "" && strings.Contains(err.Error(), "bind:") {
		t.Skipf("cannot connect from %s: %v", from, err)
	}
	check(t, err)
	c := Adopt(t, client)
	c.Key = key
	return c
}

// Adopt makes a Client of a connection that the test has made in its own way.
func Adopt(t testing.TB, client *ssh.Client) *Client {
	t.Cleanup(func() { _ = client.Close() })
	c := &Client{Client: client, t: t, lost: make(chan struct{})}
	go func() {
		defer close(c.lost)
		_ = client.Wait()
	}()
	return c
}

// NewSession is the library's, which may wait for ever if it is called just as
// the connection is lost. Any goroutine may call it.
func (c *Client) NewSession() (*ssh.Session, error) {
	var session *ssh.Session
	opened := make(chan error, 1)
	go func() {
		var err error
		session, err = c.Client.NewSession()
		opened <- err
	}()
	select {
	case err := <-opened:
		return session, err
	case <-c.lost:
		return nil, net.ErrClosed
	}
}

// Result is how a command ended. Status is -1 if it gave none.
type Result struct {
	Stdout, Stderr string
	Status         int
}

// Run runs a command with no terminal; "" asks for a shell.
func (c *Client) Run(command, stdin string) Result {
	c.t.Helper()
	session, err := c.NewSession()
	check(c.t, err)
	var stdout, stderr Output
	session.Stdin, session.Stdout, session.Stderr = strings.NewReader(stdin), &stdout, &stderr
	status := c.begin(session, command).wait(c.t, stdout.String)
	return Result{Stdout: stdout.String(), Stderr: stderr.String(), Status: status}
}

// Output runs a command that must succeed.
func (c *Client) Output(command string) string {
	c.t.Helper()
	result := c.Run(command, "")
	if result.Status != 0 {
		c.t.Fatalf("%q: %+v", command, result)
	}
	return result.Stdout
}

// JSON runs a command that must succeed, and decodes what it prints.
func (c *Client) JSON(command string, into any) {
	c.t.Helper()
	output := c.Output(command)
	if err := json.Unmarshal([]byte(output), into); err != nil {
		c.t.Fatalf("%q printed %q: %v", command, output, err)
	}
}

// running is a session that has begun.
type running struct {
	ended  chan struct{}
	status int
}

func (c *Client) begin(session *ssh.Session, command string) *running {
	c.t.Helper()
	if command == "" {
		check(c.t, session.Shell())
	} else {
		check(c.t, session.Start(command))
	}
	r := &running{ended: make(chan struct{})}
	go func() {
		defer close(r.ended)
		err := session.Wait()
		if exit, ok := errors.AsType[*ssh.ExitError](err); ok {
			r.status = exit.ExitStatus()
		} else if _, missing := errors.AsType[*ssh.ExitMissingError](err); missing {
			r.status = -1
		}
	}()
	return r
}

func (r *running) wait(t testing.TB, seen func() string) int {
	t.Helper()
	select {
	case <-r.ended:
	case <-time.After(Patience):
		t.Fatalf("the session did not end; it shows:\n%s", seen())
	}
	return r.status
}

// until waits for a condition, which is tested again after each change and at the session's end.
func (r *running) until(changed <-chan struct{}, holds func() bool) error {
	giveUp := time.After(Patience)
	for !holds() {
		select {
		case <-changed:
		case <-giveUp:
			return errors.New("gave up")
		case <-r.ended:
			if !holds() {
				return errors.New("the session ended")
			}
			return nil
		}
	}
	return nil
}
