package crowd

import (
	"context"
	"errors"
	"fmt"
	"io"
	"math"
	"sync"
	"time"

	"golang.org/x/crypto/ssh"
	"golang.org/x/sync/errgroup"

	"example.com/arcade/cmd/arcade-bench/internal/stats"
)

const (
	// samples is how many of a crowd keep their output for a terminal emulator.
	samples = 16
	// mostJoining slows the ramp for a server that falls behind. The arcade
	// drops the oldest handshakes when a thousand are waiting.
	mostJoining = 256
)

// Crowd is a number of clients that follow one script, each with a key of its own.
type Crowd struct {
	script  Script
	players []*player
	meter   meter
	// gathered is when the last had joined.
	gathered time.Time
	leave    context.CancelCauseFunc
	running  sync.WaitGroup
}

// Gather connects size clients at an even pace over the ramp, and returns when
// each has had its first frame.
func Gather(ctx context.Context, host Host, script Script, size int, ramp time.Duration) (*Crowd, error) {
	c := &Crowd{script: script}
	for i := range size {
		key, err := NewKey()
		if err != nil {
			return nil, err
		}
		p := &player{key: key, meter: &c.meter}
		if script.Tick > 0 && i%((size+samples-1)/samples) == 0 {
			p.tape = new(tape)
		}
		c.players = append(c.players, p)
	}
	ctx, c.leave = context.WithCancelCause(ctx)
	start := time.Now()
	c.meter.take(start)
	c.meter.pace.start = start

	var joining errgroup.Group
	joining.SetLimit(mostJoining)
	for i, p := range c.players {
		if Sleep(ctx, time.Until(start.Add(ramp*time.Duration(i)/time.Duration(size)))) != nil {
			break
		}
		joining.Go(func() error {
			if err := p.join(ctx, host, script, &c.running); err != nil {
				c.leave(fmt.Errorf("client %d of %d: %w", i+1, size, err))
				return err
			}
			c.running.Go(p.look)
			if len(script.turns) > 0 {
				c.running.Go(func() { p.steer(ctx, script, start.Add(-phase(i))) })
			}
			return nil
		})
	}
	if joining.Wait() != nil || ctx.Err() != nil {
		c.Leave()
		return nil, context.Cause(ctx)
	}
	c.gathered = time.Now()
	return c, nil
}

// phase spreads the first keys, and so the ticks, evenly in time. Ticks in step
// would share their wake-ups and look cheaper than real ones. Multiples of the
// golden ratio never bunch, however many there are.
func phase(i int) time.Duration {
	_, fraction := math.Modf(float64(i) * math.Phi)
	return time.Duration(fraction * float64(TurnEvery))
}

// Sleep waits, or returns why the context ended first.
func Sleep(ctx context.Context, d time.Duration) error {
	select {
	case <-ctx.Done():
	case <-time.After(d):
	}
	return context.Cause(ctx)
}

// Leave disconnects everyone.
func (c *Crowd) Leave() {
	c.leave(nil)
	c.running.Wait()
}

// Key is the first client's identity.
func (c *Crowd) Key() ssh.Signer { return c.players[0].key }

// Begin discards what has been counted, and starts what [Crowd.Witness] judges.
func (c *Crowd) Begin() {
	for _, p := range c.players {
		if p.tape != nil {
			p.tape.begin()
		}
	}
	c.Take()
}

// Take returns what has arrived since the last Take or Begin.
func (c *Crowd) Take() Tally { return c.meter.take(time.Now()) }

// FirstFrame is the median time from dialling to the first frame.
func (c *Crowd) FirstFrame() time.Duration {
	var times []time.Duration
	for _, p := range c.players {
		times = append(times, p.firstFrame)
	}
	return stats.Median(times)
}

// Intact returns an error if the server has ended anyone's session.
func (c *Crowd) Intact() error {
	lost := 0
	for _, p := range c.players {
		if p.lost.Load() {
			lost++
		}
	}
	if lost > 0 {
		return fmt.Errorf("%d of %d clients were disconnected", lost, len(c.players))
	}
	return nil
}

// KeyDelay is the median time in which a menu answers the down arrow, over
// some clients that press it one after another.
func (c *Crowd) KeyDelay(ctx context.Context) (time.Duration, error) {
	const presses = 25
	ctx, cancel := context.WithTimeoutCause(ctx, patience, errors.New("the screen did not answer a key"))
	defer cancel()
	var delays []time.Duration
	for _, p := range c.players[:min(presses, len(c.players))] {
		if err := Sleep(ctx, time.Until(c.meter.lastFrame(&p.pulse).Add(sameFrame))); err != nil {
			return 0, err
		}
		pressed := time.Now()
		if _, err := io.WriteString(p.terminal.Keys, keyDown); err != nil {
			return 0, err
		}
		for !c.meter.lastFrame(&p.pulse).After(pressed) {
			if err := Sleep(ctx, 3*time.Millisecond); err != nil {
				return 0, err
			}
		}
		delays = append(delays, c.meter.lastFrame(&p.pulse).Sub(pressed))
	}
	return stats.Median(delays), nil
}
