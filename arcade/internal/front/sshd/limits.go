package sshd

import (
	"fmt"
	"maps"
	"net/netip"
	"sync"
	"time"

	"golang.org/x/time/rate"
)

// maxRates bounds the memory of who has connected lately.
const maxRates = 50_000

// refusal has a word for the metrics and a sentence for the client.
type refusal struct{ reason, message string }

// limits are those that the host sets on connections. Those on sessions are the service's.
type limits struct {
	maxPerIP, connectRate int

	mu          sync.Mutex
	connections map[netip.Prefix]int
	rates       map[netip.Prefix]*rate.Limiter
	nextSweep   time.Time
}

func newLimits(options Options) *limits {
	return &limits{
		maxPerIP: options.MaxPerIP, connectRate: options.ConnectRate,
		connections: map[netip.Prefix]int{}, rates: map[netip.Prefix]*rate.Limiter{},
	}
}

func reached(count, limit int) bool { return limit > 0 && count >= limit }

// connect counts a connection until disconnect, or refuses it.
func (l *limits) connect(origin netip.Prefix) *refusal {
	l.mu.Lock()
	defer l.mu.Unlock()
	switch {
	case reached(l.connections[origin], l.maxPerIP):
		return &refusal{"address_connections",
			fmt.Sprintf("too many connections from your address (the most is %d); close one and try again", l.maxPerIP)}
	case l.connectRate > 0 && !l.rate(origin).Allow():
		return &refusal{"connect_rate",
			fmt.Sprintf("too many new connections from your address (the most is %d a minute); wait a moment", l.connectRate)}
	}
	l.connections[origin]++
	return nil
}

func (l *limits) disconnect(origin netip.Prefix) {
	l.mu.Lock()
	defer l.mu.Unlock()
	if l.connections[origin]--; l.connections[origin] == 0 {
		delete(l.connections, origin)
	}
}

func (l *limits) rate(origin netip.Prefix) *rate.Limiter {
	if limiter, known := l.rates[origin]; known {
		return limiter
	}
	if now := time.Now(); now.After(l.nextSweep) {
		l.nextSweep = now.Add(time.Minute)
		maps.DeleteFunc(l.rates, func(_ netip.Prefix, r *rate.Limiter) bool { return r.TokensAt(now) >= float64(r.Burst()) })
	}
	// Forgetting somebody at random is kinder than refusing every newcomer.
	for other := range l.rates {
		if len(l.rates) < maxRates {
			break
		}
		delete(l.rates, other)
	}
	l.rates[origin] = rate.NewLimiter(rate.Limit(l.connectRate)/60, l.connectRate)
	return l.rates[origin]
}
