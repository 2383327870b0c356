// Package gate limits the connections of each address, over SSH and from
// browsers together, and knows which proxies may speak for their clients. It
// knows no protocol. The limits on sessions are the service's.
package gate

import (
	"fmt"
	"maps"
	"net/netip"
	"slices"
	"sync"
	"time"

	"golang.org/x/time/rate"

	"example.com/arcade/arcade/internal/domain"
)

// maxRates bounds the memory of who has connected lately.
const maxRates = 50_000

// Options are the host's choices. A limit of 0 means none.
type Options struct {
	// MaxPerIP limits an origin's connections.
	MaxPerIP int
	// ConnectRate is an origin's new connections a minute, and the burst.
	ConnectRate int
	// TrustedProxies may say whose connection they carry.
	TrustedProxies []netip.Prefix
}

// Gate counts one server's connections. It is safe for concurrent use.
type Gate struct {
	Options

	mu          sync.Mutex
	connections map[netip.Prefix]int
	rates       map[netip.Prefix]*rate.Limiter
	nextSweep   time.Time
}

// Refusal has a word for the metrics and a sentence for the client.
type Refusal struct{ Reason, Message string }

// New returns a gate that nobody has come through.
func New(options Options) *Gate {
	return &Gate{Options: options, connections: map[netip.Prefix]int{}, rates: map[netip.Prefix]*rate.Limiter{}}
}

// Trusts reports whether an address is a trusted proxy's.
func (g *Gate) Trusts(address netip.Addr) bool {
	return slices.ContainsFunc(g.TrustedProxies, func(p netip.Prefix) bool { return p.Contains(address) })
}

// Connect counts a connection until Disconnect, or refuses it.
func (g *Gate) Connect(from netip.Addr) *Refusal {
	origin := domain.Origin(from)
	g.mu.Lock()
	defer g.mu.Unlock()
	switch {
	case g.MaxPerIP > 0 && g.connections[origin] >= g.MaxPerIP:
		return &Refusal{"address_connections",
			fmt.Sprintf("too many connections from your address (the most is %d); close one and try again", g.MaxPerIP)}
	case g.ConnectRate > 0 && !g.rate(origin).Allow():
		return &Refusal{"connect_rate",
			fmt.Sprintf("too many new connections from your address (the most is %d a minute); wait a moment", g.ConnectRate)}
	}
	g.connections[origin]++
	return nil
}

// Disconnect undoes Connect.
func (g *Gate) Disconnect(from netip.Addr) {
	origin := domain.Origin(from)
	g.mu.Lock()
	defer g.mu.Unlock()
	if g.connections[origin]--; g.connections[origin] == 0 {
		delete(g.connections, origin)
	}
}

// Origins counts those that have a connection.
func (g *Gate) Origins() int {
	g.mu.Lock()
	defer g.mu.Unlock()
	return len(g.connections)
}

func (g *Gate) rate(origin netip.Prefix) *rate.Limiter {
	if limiter, known := g.rates[origin]; known {
		return limiter
	}
	if now := time.Now(); now.After(g.nextSweep) {
		g.nextSweep = now.Add(time.Minute)
		maps.DeleteFunc(g.rates, func(_ netip.Prefix, r *rate.Limiter) bool { return r.TokensAt(now) >= float64(r.Burst()) })
	}
	// Forgetting somebody at random is kinder than refusing every newcomer.
	for other := range g.rates {
		if len(g.rates) < maxRates {
			break
		}
		delete(g.rates, other)
	}
	g.rates[origin] = rate.NewLimiter(rate.Limit(g.ConnectRate)/60, g.ConnectRate)
	return g.rates[origin]
}
