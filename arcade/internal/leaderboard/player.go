package leaderboard

import (
	"cmp"
	"math"
	"slices"
	"time"

	"example.com/arcade/arcade/internal/domain"
)

// player holds a name once for all their entries, and finds those entries.
type player struct {
	id    domain.PlayerID
	name  string
	bests []best
}

// best is a player's result on one board.
type best struct {
	ranking *ranking
	result  *result
}

func (b best) entry() domain.Entry { return b.result.entry(b.ranking.rank(b.result)) }

func (p *player) bestOn(on *ranking) int {
	return slices.IndexFunc(p.bests, func(b best) bool { return b.ranking == on })
}

func (p *player) keepBest(on *ranking, entry domain.Entry) (kept best, beaten *result) {
	offered := newResult(p, entry)
	i := p.bestOn(on)
	if i < 0 {
		kept = best{on, p.share(offered)}
		p.bests = append(p.bests, kept)
		return kept, nil
	}
	beaten = p.bests[i].result
	if offered.compare(beaten) >= 0 {
		return best{}, nil
	}
	p.bests[i].result = p.share(offered)
	return p.bests[i], beaten
}

// share lets the all-time, week and day boards hold one copy of a run.
func (p *player) share(offered result) *result {
	for _, best := range p.bests {
		if *best.result == offered {
			return best.result
		}
	}
	return new(offered)
}

// equal reports whether two players, either of whom may be nil, read the same.
func (p *player) equal(other *player) bool {
	if p == nil || other == nil {
		return p == other
	}
	if p.name != other.name || len(p.bests) != len(other.bests) {
		return false
	}
	for _, mine := range p.bests {
		same := func(b best) bool { return b.ranking.key == mine.ranking.key && b.result.compare(mine.result) == 0 }
		if !slices.ContainsFunc(other.bests, same) {
			return false
		}
	}
	return true
}

// result is an entry in 48 bytes. It never changes.
type result struct {
	score   int
	elapsed time.Duration
	at      int64
	run     string
	owner   *player
}

// never stands for the zero time, which Unix nanoseconds cannot hold.
const never = math.MinInt64

func newResult(owner *player, entry domain.Entry) result {
	r := result{score: entry.Score, elapsed: entry.Elapsed, at: never, run: entry.Run, owner: owner}
	if !entry.At.IsZero() {
		r.at = entry.At.UnixNano()
	}
	return r
}

func (r *result) entry(rank int) domain.Entry {
	entry := domain.Entry{Rank: rank, Player: r.owner.id, Name: r.owner.name, Score: r.score, Elapsed: r.elapsed, Run: r.run}
	if r.at != never {
		entry.At = time.Unix(0, r.at).UTC()
	}
	return entry
}

// compare is negative when r ranks above other.
func (r *result) compare(other *result) int {
	switch {
	case r.score != other.score:
		return cmp.Compare(other.score, r.score)
	case r.elapsed != other.elapsed:
		return cmp.Compare(r.elapsed, other.elapsed)
	case r.at != other.at:
		return cmp.Compare(r.at, other.at)
	case r.run != other.run:
		return cmp.Compare(r.run, other.run)
	default: // Ratings have no run.
		return cmp.Compare(r.owner.id, other.owner.id)
	}
}
