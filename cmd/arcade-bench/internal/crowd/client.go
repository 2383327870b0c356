// Package crowd owns the well-behaved clients: how they connect, what they
// type, and the count of what reaches them. It does not know which server it
// faces, or what that server costs.
package crowd

import (
	"context"
	"crypto/ed25519"
	"fmt"
	"io"
	"net"
	"time"

	"golang.org/x/crypto/ssh"
)

// Every client has the same terminal and algorithms, whatever the server.
const (
	Term    = "xterm-256color"
	Columns = 80
	Rows    = 24
	// Cipher leaves the length of each packet in the clear, so packets can be counted.
	Cipher = ssh.CipherAES128GCM

	patience = 30 * time.Second
)

// Host is a server, and the fingerprint of the Ed25519 key that proves it is the right one.
type Host struct {
	Address, Fingerprint string
	// Web is the HOST:PORT of its site, if it has one.
	Web string

	// onKeepalive, if set, is called for each keepalive that the server sends.
	onKeepalive func()
}

// NewKey makes a player's identity.
func NewKey() (ssh.Signer, error) {
	_, key, err := ed25519.GenerateKey(nil)
	if err != nil {
		return nil, err
	}
	return ssh.NewSignerFromKey(key)
}

// Dial opens a TCP connection that closes when the context ends.
func (h Host) Dial(ctx context.Context, dialer net.Dialer) (net.Conn, error) {
	dialer.Timeout, dialer.KeepAlive = patience, -1
	conn, err := dialer.DialContext(ctx, "tcp", h.Address)
	if err == nil {
		context.AfterFunc(ctx, func() { _ = conn.Close() })
	}
	return conn, err
}

// Login shakes hands over a connection.
func (h Host) Login(conn net.Conn, key ssh.Signer) (*ssh.Client, error) {
	connection, channels, requests, err := ssh.NewClientConn(conn, h.Address, &ssh.ClientConfig{
		Config:            ssh.Config{Ciphers: []string{Cipher}},
		User:              "bench",
		Auth:              []ssh.AuthMethod{ssh.PublicKeys(key)},
		HostKeyAlgorithms: []string{ssh.KeyAlgoED25519},
		HostKeyCallback: func(_ string, _ net.Addr, key ssh.PublicKey) error {
			if ssh.FingerprintSHA256(key) != h.Fingerprint {
				return fmt.Errorf("%s is not the server that was started: its host key differs", h.Address)
			}
			return nil
		},
	})
	if err != nil {
		return nil, err
	}
	if h.onKeepalive != nil {
		connection = keepaliveCounter{Conn: connection, count: h.onKeepalive}
		requests = countKeepalives(requests, h.onKeepalive)
	}
	return ssh.NewClient(connection, channels, requests), nil
}

// Ask runs a command without a terminal and returns what it prints.
func (h Host) Ask(ctx context.Context, key ssh.Signer, command string) ([]byte, error) {
	ctx, cancel := context.WithTimeout(ctx, patience)
	defer cancel()
	conn, err := h.Dial(ctx, net.Dialer{})
	if err != nil {
		return nil, err
	}
	client, err := h.Login(conn, key)
	if err != nil {
		return nil, err
	}
	session, err := client.NewSession()
	if err != nil {
		return nil, err
	}
	answer, err := session.Output(command)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", command, err)
	}
	return answer, nil
}

// Terminal is a full-screen session. It lasts as long as its connection.
type Terminal struct {
	Session *ssh.Session
	Keys    io.Writer
	Screen  io.Reader
}

// Open logs in and runs a command in a terminal; no command opens the lobby.
func (h Host) Open(conn net.Conn, key ssh.Signer, command string) (t Terminal, err error) {
	client, err := h.Login(conn, key)
	if err != nil {
		return t, err
	}
	if t.Session, err = client.NewSession(); err != nil {
		return t, err
	}
	if t.Keys, err = t.Session.StdinPipe(); err != nil {
		return t, err
	}
	if t.Screen, err = t.Session.StdoutPipe(); err != nil {
		return t, err
	}
	if err = t.Session.RequestPty(Term, Rows, Columns, nil); err != nil {
		return t, err
	}
	if command == "" {
		return t, t.Session.Shell()
	}
	return t, t.Session.Start(command)
}
