package crowd

import (
	"bytes"
	"context"
	"fmt"
	"io"
	"net"
	"sync"
	"sync/atomic"
	"time"

	"golang.org/x/crypto/ssh"
)

type player struct {
	key      ssh.Signer
	meter    *meter
	pulse    pulse
	terminal Terminal
	// external is set for a client in another process, whose packets cannot be seen.
	external bool
	// firstFrame is the time from dialling to the first frame.
	firstFrame time.Duration
	// tape is nil unless this player is a sample.
	tape *tape
	lost atomic.Bool
}

// join connects and reads up to the first frame. running waits for any process that it starts.
func (p *player) join(ctx context.Context, host Host, script Script, running *sync.WaitGroup) (err error) {
	start := time.Now()
	ctx, hangUp := context.WithCancel(ctx)
	defer time.AfterFunc(patience, hangUp).Stop()
	if p.external = script.OpenSSH != ""; p.external {
		var wait func()
		if p.terminal, wait, err = host.openWith(ctx, script.OpenSSH, script.Command); err == nil {
			running.Go(func() {
				<-ctx.Done()
				wait()
			})
		}
	} else {
		err = p.dial(ctx, host, script)
	}
	if err != nil {
		return err
	}
	var seen []byte
	for buffer := make([]byte, 4096); !bytes.Contains(seen, []byte(script.landmark)); {
		n, err := p.read(buffer)
		if err != nil {
			return fmt.Errorf("no first frame (%w) in %q", err, seen[max(0, len(seen)-200):])
		}
		seen = append(seen, buffer[:n]...)
	}
	p.firstFrame = time.Since(start)
	return nil
}

func (p *player) dial(ctx context.Context, host Host, script Script) (err error) {
	if script.Browser {
		p.terminal, err = host.openInBrowser(ctx, script.Command, func(keepalive bool) {
			if p.meter.packets(&p.pulse, 1, time.Now()); keepalive {
				p.meter.keepalive()
			}
		})
		return err
	}
	conn, err := host.Dial(ctx, net.Dialer{})
	if err != nil {
		return err
	}
	tapped := &tap{Conn: conn, arrived: func(packets int) { p.meter.packets(&p.pulse, packets, time.Now()) }}
	host.onKeepalive = p.meter.keepalive
	p.terminal, err = host.Open(tapped, p.key, script.Command)
	return err
}

func (p *player) read(buffer []byte) (int, error) {
	n, err := p.terminal.Screen.Read(buffer)
	if n == 0 {
		return 0, err
	}
	if p.external {
		p.meter.packets(&p.pulse, 0, time.Now())
	}
	p.meter.output(&p.pulse, n)
	if p.tape != nil {
		p.tape.record(buffer[:n])
	}
	return n, err
}

// look reads the screen until the session ends.
func (p *player) look() {
	for buffer := make([]byte, 4096); ; {
		if _, err := p.read(buffer); err != nil {
			p.lost.Store(true)
			return
		}
	}
}

// steer starts the game on a beat of the rhythm that began at origin. Later
// turns fall between the ticks, as a person's do, and share no wake-up with them.
func (p *player) steer(ctx context.Context, script Script, origin time.Time) {
	keys := driver{turns: script.turns}
	untilBeat := func(early time.Duration) time.Duration { return TurnEvery - (time.Since(origin)+early)%TurnEvery }
	beat := time.NewTimer(untilBeat(0))
	defer beat.Stop()
	for first := true; ; first = false {
		select {
		case <-ctx.Done():
			return
		case <-beat.C:
		}
		if first && !script.shared {
			p.meter.start(&p.pulse)
		}
		if key := keys.next(time.Since(p.meter.lastFrame(&p.pulse)) < TurnEvery); key != "" {
			if _, err := io.WriteString(p.terminal.Keys, key); err != nil {
				return
			}
		}
		beat.Reset(untilBeat(script.Tick / 2))
	}
}
