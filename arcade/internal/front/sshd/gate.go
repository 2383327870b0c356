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

// gate keeps the limits that the host sets.
type gate struct {
	maxSessions, maxPerIP, connectRate int

	mu          sync.Mutex
	total       int
	connections census
	sessions    census
	rates       map[netip.Prefix]*rate.Limiter
	nextSweep   time.Time
}

// census counts by origin, and forgets an origin that has nothing open.
type census map[netip.Prefix]int

func (c census) remove(origin netip.Prefix) {
	if c[origin]--; c[origin] == 0 {
		delete(c, origin)
	}
}

func newGate(options Options) *gate {
	return &gate{
		maxSessions: options.MaxSessions, maxPerIP: options.MaxPerIP, connectRate: options.ConnectRate,
		connections: census{}, sessions: census{}, rates: map[netip.Prefix]*rate.Limiter{},
	}
}

func reached(count, limit int) bool { return limit > 0 && count >= limit }

// connect counts a connection until disconnect, or refuses it.
func (g *gate) connect(origin netip.Prefix) *refusal {
	g.mu.Lock()
	defer g.mu.Unlock()
	switch {
	case reached(g.connections[origin], g.maxPerIP):
		return &refusal{"address_connections",
			fmt.Sprintf("too many connections from your address (the most is %d); close one and try again", g.maxPerIP)}
	case g.connectRate > 0 && !g.rate(origin).Allow():
		return &refusal{"connect_rate",
			fmt.Sprintf("too many new connections from your address (the most is %d a minute); wait a moment", g.connectRate)}
	}
	g.connections[origin]++
	return nil
}

func (g *gate) disconnect(origin netip.Prefix) {
	g.mu.Lock()
	defer g.mu.Unlock()
	g.connections.remove(origin)
}

// sit counts a session until rise, or refuses it. An admin can get into a full arcade.
func (g *gate) sit(origin netip.Prefix, admin bool) *refusal {
	g.mu.Lock()
	defer g.mu.Unlock()
	switch {
	case admin:
	case reached(g.total, g.maxSessions):
		return &refusal{"max_sessions", "the arcade is full; try again in a few minutes"}
	case reached(g.sessions[origin], g.maxPerIP):
		return &refusal{"address_sessions",
			fmt.Sprintf("too many sessions from your address (the most is %d); close one and try again", g.maxPerIP)}
	}
	g.total++
	g.sessions[origin]++
	return nil
}

func (g *gate) rise(origin netip.Prefix) {
	g.mu.Lock()
	defer g.mu.Unlock()
	g.total--
	g.sessions.remove(origin)
}

func (g *gate) rate(origin netip.Prefix) *rate.Limiter {
	if limiter, known := g.rates[origin]; known {
		return limiter
	}
	if now := time.Now(); now.After(g.nextSweep) {
		g.nextSweep = now.Add(time.Minute)
		maps.DeleteFunc(g.rates, func(_ netip.Prefix, l *rate.Limiter) bool { return l.TokensAt(now) >= float64(l.Burst()) })
	}
	// Forgetting somebody at random is kinder than refusing every newcomer.
	for other := range g.rates {
		if len(g.rates) < maxRates {
			break
		}
		delete(g.rates, other)
	}
	g.rates[origin] = rate.NewLimiter(rate.Limit(g.connectRate)/60, g.connectRate)
	return g.rates[origin]
}
