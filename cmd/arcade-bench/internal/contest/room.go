// Package contest owns the clients of a contest: its players, and a host who
// times their scores on the way to the standings. It knows nothing of the server's process.
package contest

import (
	"context"
	"fmt"
	"slices"
	"sync"
	"sync/atomic"
	"time"

	"golang.org/x/crypto/ssh"

	"example.com/arcade/cmd/arcade-bench/internal/crowd"
	"example.com/arcade/cmd/arcade-bench/internal/stats"
)

// Room is one contest.
type Room struct {
	host      crowd.Host
	code      string
	kind      Kind
	projector *crowd.Program[showEvent]
	// started closes at the start. After ending is set nobody moves, and ended follows the last standings.
	started       chan struct{}
	ending, ended atomic.Bool

	mu sync.Mutex
	// made has each player's new bests, and shown the times at which the standings first had each score.
	made, shown map[string][]score
}

type score struct {
	points int
	at     time.Time
}

type showEvent struct {
	Event     string
	Standings []struct {
		Name  string
		Score int
	}
}

// Open puts a contest's screen up, with its host's key.
func Open(ctx context.Context, host crowd.Host, key ssh.Signer, code string, kind Kind) (r *Room, err error) {
	r = &Room{host: host, code: code, kind: kind, started: make(chan struct{}), made: map[string][]score{}, shown: map[string][]score{}}
	r.projector, err = crowd.StartProgram[showEvent](ctx, host, key, "contest show "+code+" --json")
	return r, err
}

// Start waits for some players to join, and returns when the countdown is over.
func (r *Room) Start(players int) error {
	for asked := false; ; {
		event, err := r.projector.Next()
		switch {
		case err != nil:
			return err
		case event.Event == "start":
			close(r.started)
			return nil
		case len(event.Standings) == players && !asked:
			asked = true
			r.projector.Send("start")
		}
	}
}

// Watch follows the standings until they are final.
func (r *Room) Watch() error {
	for !r.ended.Load() {
		event, err := r.projector.Next()
		if err != nil {
			return err
		}
		for _, entrant := range event.Standings {
			r.note(r.shown, entrant.Name, score{entrant.Score, time.Now()})
		}
		r.ended.Store(event.Event == "over")
	}
	return nil
}

// End stops the players, and once their last moves have had time to arrive, the contest.
func (r *Room) End() {
	r.ending.Store(true)
	time.Sleep(time.Second / 2)
	r.projector.Send("end")
}

// Ended reports whether the final standings have come.
func (r *Room) Ended() bool { return r.ended.Load() }

func (r *Room) note(bests map[string][]score, name string, s score) {
	r.mu.Lock()
	defer r.mu.Unlock()
	if sofar := bests[name]; s.points > 0 && (len(sofar) == 0 || s.points > sofar[len(sofar)-1].points) {
		bests[name] = append(sofar, s)
	}
}

// Delays is how long each score took to show. It fails if one never did.
func (r *Room) Delays() (count int, delays *stats.Histogram, err error) {
	r.mu.Lock()
	defer r.mu.Unlock()
	delays = new(stats.Histogram)
	for name, scores := range r.made {
		for _, made := range scores {
			i := slices.IndexFunc(r.shown[name], func(shown score) bool { return shown.points >= made.points })
			if i < 0 {
				return 0, nil, fmt.Errorf("the standings never had %s's %d", name, made.points)
			}
			count++
			delays.Add(r.shown[name][i].at.Sub(made.at))
		}
	}
	if count == 0 {
		err = fmt.Errorf("nobody scored in %s", r.kind.Game)
	}
	return count, delays, err
}
