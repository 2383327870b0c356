package lag

import (
	"context"
	"encoding/json"
	"fmt"
	"io"
	"net"
	"time"

	"example.com/arcade/cmd/arcade-bench/internal/crowd"
	"example.com/arcade/engine/twentyfour"
)

// event has those fields of docs/programs.md that the duellists read.
type event struct {
	Event   string
	Winner  string
	Forfeit bool
	Cards   twentyfour.Hand
	Snake   [][2]int
	Food    [2]int
	// Opponent is a name in the first event, and a snake in a board.
	Opponent json.RawMessage
}

// program is a session with --json. It lasts as long as its context.
type program struct {
	conn   net.Conn
	moves  io.Writer
	events *json.Decoder
	// notices is the session's error stream.
	notices io.Reader
}

// startProgram runs a command as a new player.
func startProgram(ctx context.Context, host crowd.Host, command string) (*program, error) {
	key, err := crowd.NewKey()
	if err != nil {
		return nil, err
	}
	p := new(program)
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
	if p.notices, err = session.StderrPipe(); err != nil {
		return nil, err
	}
	events, err := session.StdoutPipe()
	if err != nil {
		return nil, err
	}
	p.events = json.NewDecoder(events)
	return p, session.Start(command)
}

func (p *program) next() (e event, err error) {
	if err := p.conn.SetReadDeadline(time.Now().Add(patience)); err != nil {
		return e, err
	}
	if err := p.events.Decode(&e); err != nil {
		return e, fmt.Errorf("reading a duel's next event: %w", err)
	}
	return e, nil
}

// send ignores failure: the match may just have ended, and if not, next will fail too.
func (p *program) send(move string) { _, _ = io.WriteString(p.moves, move+"\n") }
