package crowd

import (
	"context"
	"encoding/json"
	"fmt"
	"io"
	"net"
	"time"

	"golang.org/x/crypto/ssh"
)

// Program is a session with --json, whose events are each an E. It lasts as long as its context.
type Program[E any] struct {
	// Notices is the session's error stream.
	Notices io.Reader

	conn   net.Conn
	moves  io.Writer
	events *json.Decoder
}

// StartProgram runs a command with a key, or with nil as a new player.
func StartProgram[E any](ctx context.Context, host Host, key ssh.Signer, command string) (p *Program[E], err error) {
	if key == nil {
		if key, err = NewKey(); err != nil {
			return nil, err
		}
	}
	p = new(Program[E])
	if p.conn, err = host.Dial(ctx, net.Dialer{}); err != nil {
		return nil, err
	}
	if err := p.conn.SetReadDeadline(time.Now().Add(patience)); err != nil {
		return nil, err
	}
	client, err := host.Login(p.conn, key)
	if err != nil {
		return nil, err
	}
	session, err := client.NewSession()
	if err != nil {
		return nil, err
	}
	if p.moves, err = session.StdinPipe(); err != nil {
		return nil, err
	}
	if p.Notices, err = session.StderrPipe(); err != nil {
		return nil, err
	}
	events, err := session.StdoutPipe()
	if err != nil {
		return nil, err
	}
	p.events = json.NewDecoder(events)
	return p, session.Start(command)
}

// Next waits for an event.
func (p *Program[E]) Next() (e E, err error) {
	if err := p.conn.SetReadDeadline(time.Now().Add(patience)); err != nil {
		return e, err
	}
	if err := p.events.Decode(&e); err != nil {
		return e, fmt.Errorf("reading a program's next event: %w", err)
	}
	return e, nil
}

// Send ignores failure: the game may just have ended, and if not, Next will fail too.
func (p *Program[E]) Send(move string) { _, _ = io.WriteString(p.moves, move+"\n") }
