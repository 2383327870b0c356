package leaderboard

import (
	"bytes"
	"cmp"
	"iter"
	"math"
	"time"

	"example.com/arcade/arcade/internal/domain"
)

// player holds a name once for all their bests, which are a list from first.
type player struct {
	name  text
	first ref
}

// best is a player's entry on one board.
type best struct {
	score   int
	elapsed time.Duration
	at      int64
	player  domain.PlayerID
	run     text
	board   boardID
	// next is the same player's, on another board.
	next ref
}

// never stands for the zero time, which Unix nanoseconds cannot hold.
const never = math.MinInt64

func (x *index) addBest(board boardID, entry domain.Entry) ref {
	b := best{score: entry.Score, elapsed: entry.Elapsed, at: never, player: entry.Player, run: x.texts.add(entry.Run), board: board}
	if !entry.At.IsZero() {
		b.at = entry.At.UnixNano()
	}
	return x.bests.add(b)
}

func (x *index) dropBest(r ref) {
	x.texts.drop(x.bests.at(r).run)
	x.bests.drop(r)
}

func (x *index) entry(r ref, rank int) domain.Entry {
	b := x.bests.at(r)
	entry := domain.Entry{
		Rank: rank, Player: b.player, Name: string(x.texts.at(x.players[b.player].name)),
		Score: b.score, Elapsed: b.elapsed, Run: string(x.texts.at(b.run)),
	}
	if b.at != never {
		entry.At = time.Unix(0, b.at).UTC()
	}
	return entry
}

// compare is negative when the first ranks above the second.
func (x *index) compare(first, second ref) int {
	a, b := x.bests.at(first), x.bests.at(second)
	if order := cmp.Or(cmp.Compare(b.score, a.score), cmp.Compare(a.elapsed, b.elapsed), cmp.Compare(a.at, b.at)); order != 0 {
		return order
	}
	// Ratings have no run.
	return cmp.Or(bytes.Compare(x.texts.at(a.run), x.texts.at(b.run)), cmp.Compare(a.player, b.player))
}

// bestsOf yields a player's bests. The one in hand may be dropped.
func (x *index) bestsOf(id domain.PlayerID) iter.Seq2[ref, *best] {
	return func(yield func(ref, *best) bool) {
		for r := x.players[id].first; r != 0; {
			b := x.bests.at(r)
			if next := b.next; yield(r, b) {
				r = next
			} else {
				return
			}
		}
	}
}

func (x *index) bestOn(on *ranking, id domain.PlayerID) ref {
	for r, b := range x.bestsOf(id) {
		if on != nil && b.board == on.id {
			return r
		}
	}
	return 0
}

// link gives a best to its player. The name counts only if they have no other.
func (x *index) link(r ref, name string) {
	b := x.bests.at(r)
	owner, known := x.players[b.player]
	if !known {
		owner.name = x.texts.add(name)
	}
	b.next, owner.first = owner.first, r
	x.players[b.player] = owner
}

// unlink drops a best, and its player if that was their last.
func (x *index) unlink(r ref) {
	gone := x.bests.at(r)
	owner := x.players[gone.player]
	from := &owner.first
	for *from != r {
		from = &x.bests.at(*from).next
	}
	if *from = gone.next; owner.first != 0 {
		x.players[gone.player] = owner
	} else {
		x.texts.drop(owner.name)
		delete(x.players, gone.player)
	}
	x.dropBest(r)
}
