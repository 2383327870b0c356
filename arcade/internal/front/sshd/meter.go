package sshd

import (
	"net"
	"sync/atomic"
	"time"

	"golang.org/x/time/rate"
)

// What a connection may send is counted in bytes. Whatever is cheap to ask for
// and dear to do counts as more than its length.
const (
	bytesASecond = 256 << 10
	burstBytes   = 2 << 20

	requestCost     = 1 << 10
	channelCost     = 4 << 10
	keyExchangeCost = 256 << 10

	// settleEvery keeps the clock and the locks out of an ordinary read.
	settleEvery = 32 << 10
	// maxHandshake is the most bytes before authentication.
	maxHandshake = 128 << 10
)

// meter slows down a connection that sends too much.
type meter struct {
	received atomic.Int64
	owed     atomic.Int64

	// These belong to the reader.
	audited int64
	limiter *rate.Limiter
}

func (m *meter) charge(cost int) { m.owed.Add(int64(cost)) }

// due returns how long to wait before reading more.
func (m *meter) due() time.Duration {
	if m.owed.Load() < settleEvery {
		return 0
	}
	if m.limiter == nil {
		m.limiter = rate.NewLimiter(bytesASecond, burstBytes)
	}
	return m.limiter.ReserveN(time.Now(), int(min(m.owed.Swap(0), burstBytes))).Delay()
}

// Read implements net.Conn.
func (c *connection) Read(p []byte) (int, error) {
	if wait := c.meter.due(); wait > 0 && !c.node.Load() {
		select {
		case <-time.After(wait):
		case <-c.closed:
			return 0, net.ErrClosed
		}
	}
	n, err := c.batcher.Read(p)
	c.meter.charge(n)
	if total := c.meter.received.Add(int64(n)); total-c.meter.audited >= settleEvery {
		c.audit(total - c.meter.audited)
		c.meter.audited = total
	}
	return n, err
}

// audit drops a client whose input piles up unread.
func (c *connection) audit(arrived int64) {
	if !c.authenticated.Load() && c.meter.received.Load() > maxHandshake {
		c.cut()
	}
	c.mu.Lock()
	defer c.mu.Unlock()
	for _, s := range c.sessions {
		if streams := s.streams.Load(); streams != nil && streams.overflowing(arrived) {
			c.drop("flood")
			return
		}
	}
}
