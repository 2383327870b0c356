package lag

import (
	"context"
	"errors"
	"fmt"
	"image"
	"io"
	"net"
	"time"

	"golang.org/x/crypto/ssh"

	"example.com/arcade/cmd/arcade-bench/internal/crowd"
)

const (
	// warmUp is the wait before the first key, in which a server can measure the line.
	warmUp = 2 * time.Second
	// patience is how long a player waits for a server that says nothing.
	patience = 30 * time.Second
)

var errSilent = errors.New("the server has gone silent")

// solo is a full-screen game of Snake. It lasts as long as its context.
type solo struct {
	key      ssh.Signer
	terminal crowd.Terminal
	// frames is closed when the session ends, and err then says why.
	frames chan frame
	err    error
}

// startSolo opens a game as a new player, sets the snake off to the left, and
// returns the frame in which it waited.
func startSolo(ctx context.Context, host crowd.Host, command string) (_ *solo, first frame, err error) {
	s := &solo{frames: make(chan frame, 64)}
	if s.key, err = crowd.NewKey(); err != nil {
		return nil, first, err
	}
	conn, err := host.Dial(ctx, net.Dialer{})
	if err != nil {
		return nil, first, err
	}
	if s.terminal, err = host.Open(conn, s.key, command); err != nil {
		return nil, first, err
	}
	go func() {
		defer close(s.frames)
		s.err = fmt.Errorf("%s ended: %w", command, s.look(ctx))
	}()
	for !first.alive {
		if first, err = s.next(nil); err != nil {
			return nil, first, err
		}
	}
	if first.head != image.Pt(side/2, side/2) {
		return nil, first, fmt.Errorf("the board is not where it is looked for: the snake starts at %v", first.head)
	}
	if err := crowd.Sleep(ctx, warmUp); err != nil {
		return nil, first, err
	}
	return s, first, s.press(keys[left])
}

func (s *solo) look(ctx context.Context) error {
	screen, release := crowd.NewEmulator()
	defer release()
	for buffer := make([]byte, 32<<10); ; {
		n, err := s.terminal.Screen.Read(buffer)
		if err != nil {
			return err
		}
		arrived := time.Now()
		if _, err := screen.Write(buffer[:n]); err != nil {
			return err
		}
		select {
		case s.frames <- readFrame(screen, arrived):
		case <-ctx.Done():
			return context.Cause(ctx)
		}
	}
}

// errAlarm says that the alarm came before a frame did.
var errAlarm = errors.New("no frame came before the alarm")

// next waits for a frame. The alarm may be nil.
func (s *solo) next(alarm <-chan time.Time) (frame, error) {
	select {
	case f, open := <-s.frames:
		if !open {
			return f, s.err
		}
		return f, nil
	case <-alarm:
		return frame{}, errAlarm
	case <-time.After(patience):
		return frame{}, errSilent
	}
}

func (s *solo) press(key string) error {
	_, err := io.WriteString(s.terminal.Keys, key)
	return err
}
