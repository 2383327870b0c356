package crowd

import (
	"io"
	"net"
	"testing"

	"golang.org/x/crypto/ssh"
)

// serveOneSession paints a first frame, and hands the session over.
func serveOneSession(t *testing.T) (Host, func() (ssh.Conn, ssh.Channel)) {
	t.Helper()
	key, err := NewKey()
	if err != nil {
		t.Fatal(err)
	}
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = listener.Close() })
	config := &ssh.ServerConfig{NoClientAuth: true}
	config.AddHostKey(key)

	var connection ssh.Conn
	var session ssh.Channel
	serve := func() error {
		conn, err := listener.Accept()
		if err != nil {
			return err
		}
		var channels <-chan ssh.NewChannel
		if connection, channels, _, err = ssh.NewServerConn(conn, config); err != nil {
			return err
		}
		var requests <-chan *ssh.Request
		if session, requests, err = (<-channels).Accept(); err != nil {
			return err
		}
		for range 2 { // The terminal, then the shell.
			if err := (<-requests).Reply(true, nil); err != nil {
				return err
			}
		}
		_, err = io.WriteString(session, Idle().landmark)
		return err
	}
	served := make(chan error, 1)
	go func() { served <- serve() }()
	host := Host{Address: listener.Addr().String(), Fingerprint: ssh.FingerprintSHA256(key.PublicKey())}
	return host, func() (ssh.Conn, ssh.Channel) {
		if err := <-served; err != nil {
			t.Fatal(err)
		}
		return connection, session
	}
}

func TestKeepalivesAreAnsweredAndAreNoFrames(t *testing.T) {
	t.Parallel()
	host, accepted := serveOneSession(t)
	players, err := Gather(t.Context(), host, Idle(), 1, 0)
	if err != nil {
		t.Fatal(err)
	}
	defer players.Leave()
	connection, session := accepted()
	players.Begin()
	for range 2 {
		if err := Sleep(t.Context(), 2*sameFrame); err != nil {
			t.Fatal(err)
		}
		if _, err := session.SendRequest(keepaliveRequest, true, nil); err != nil {
			t.Fatal(err)
		}
	}
	if _, _, err := connection.SendRequest(keepaliveRequest, true, nil); err != nil {
		t.Fatal(err)
	}
	if got := players.Take(); got.Keepalives != 3 || got.Packets != 3 || got.Frames != 0 {
		t.Errorf("%d keepalives, %d packets and %d frames, want 3, 3 and 0", got.Keepalives, got.Packets, got.Frames)
	}
}
