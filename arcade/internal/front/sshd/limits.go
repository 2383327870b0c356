package sshd

import (
	"container/list"
	"encoding/binary"
	"fmt"
	"io"
	"maps"
	"net"
	"net/netip"
	"sync"
	"time"

	gossh "golang.org/x/crypto/ssh"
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

// queue holds connections that are not yet of use to anyone. When it is full
// the oldest is cut, so that filling it keeps no newcomer out.
type queue struct {
	// most is 0 for no limit.
	most int

	mu      sync.Mutex
	waiting list.List
}

// join notes a connection's place, and reports whether another was cut for it.
func (q *queue) join(c *connection, place **list.Element) (crowded bool) {
	q.mu.Lock()
	defer q.mu.Unlock()
	if crowded = reached(q.waiting.Len(), q.most); crowded {
		q.waiting.Remove(q.waiting.Front()).(*connection).cut()
	}
	*place = q.waiting.PushBack(c)
	return crowded
}

func (q *queue) leave(place **list.Element) {
	q.mu.Lock()
	defer q.mu.Unlock()
	if *place != nil {
		q.waiting.Remove(*place)
		*place = nil
	}
}

const (
	maxLingering = 128
	lingerTime   = time.Second
	lingerBytes  = 16 << 10
)

// refuseConnection says why before any key exchange, in a form that clients print.
func (s *Server) refuseConnection(socket net.Conn, refused *refusal) {
	s.Service.Refused(refused.reason)
	_ = socket.SetDeadline(time.Now().Add(lingerTime))
	if _, err := socket.Write(goodbye(refused.message)); err != nil {
		return
	}
	// Closing on unread input resets the connection, and the message may be lost.
	select {
	case s.lingering <- struct{}{}:
		_, _ = io.CopyN(io.Discard, socket, lingerBytes)
		<-s.lingering
	default:
	}
}

// goodbye is the version line and an SSH_MSG_DISCONNECT in the clear (RFC 4253, 6 and 11.1).
func goodbye(message string) []byte {
	const tooManyConnections, block, leastPadding = 12, 8, 4
	payload := gossh.Marshal(struct {
		Reason            uint32 `sshtype:"1"`
		Message, Language string
	}{Reason: tooManyConnections, Message: message})
	padding := block - (4+1+len(payload))%block
	if padding < leastPadding {
		padding += block
	}
	out := []byte("SSH-2.0-" + version + "\r\n")
	out = binary.BigEndian.AppendUint32(out, uint32(1+len(payload)+padding))
	out = append(append(out, byte(padding)), payload...)
	return append(out, make([]byte, padding)...)
}
