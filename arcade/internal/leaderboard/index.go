package leaderboard

import (
	"maps"
	"slices"
	"time"

	"example.com/arcade/arcade/internal/domain"
)

// boardKey names a board in one particular week or day. Midnight therefore
// needs no timer, and a run from a node whose clock is ahead waits for its day.
type boardKey struct {
	board domain.Board
	start int64
}

func keyAt(board domain.Board, t time.Time) boardKey {
	return boardKey{board, board.Period.Start(t).Unix()}
}

func (k boardKey) past(now time.Time) bool { return k.start < keyAt(k.board, now).start }

// index is the content of a Leaderboard. It does no locking.
type index struct {
	rankings map[boardKey]*ranking
	players  map[domain.PlayerID]*player
	// swept is the day on which past boards were last dropped.
	swept time.Time
}

func newIndex() *index {
	return &index{rankings: map[boardKey]*ranking{}, players: map[domain.PlayerID]*player{}}
}

// buildIndex sorts each board once, which beats inserting one by one.
func buildIndex(placings []domain.Placing, now time.Time) *index {
	x := newIndex()
	for _, placing := range placings {
		x.keepBest(placing, now)
	}
	slots := make(map[*ranking][]slot, len(x.rankings))
	for _, player := range x.players {
		for _, best := range player.bests {
			slots[best.ranking] = append(slots[best.ranking], newSlot(best.result))
		}
	}
	for ranking, all := range slots {
		ranking.fill(all)
	}
	return x
}

// offer ranks a placing if it is its player's best on its board.
func (x *index) offer(placing domain.Placing, now time.Time) bool {
	kept, beaten := x.keepBest(placing, now)
	if kept.result == nil {
		return false
	}
	if beaten != nil {
		kept.ranking.remove(beaten)
	}
	kept.ranking.insert(kept.result)
	return true
}

// keepBest notes a placing with its player, and leaves ranking it to the
// caller. kept is zero if the placing is out of date or no improvement.
func (x *index) keepBest(placing domain.Placing, now time.Time) (kept best, beaten *result) {
	key := keyAt(placing.Board, placing.At)
	if key.past(now) {
		return best{}, nil
	}
	on := x.rankings[key]
	if on == nil {
		on = &ranking{key: key}
		x.rankings[key] = on
	}
	owner := x.players[placing.Player]
	if owner == nil {
		owner = &player{id: placing.Player, name: placing.Name}
		x.players[owner.id] = owner
	}
	return owner.keepBest(on, placing.Entry)
}

// remove takes a player off every board, and returns them as they were.
func (x *index) remove(id domain.PlayerID) *player {
	gone := x.players[id]
	if gone == nil {
		return nil
	}
	delete(x.players, id)
	for _, best := range gone.bests {
		best.ranking.remove(best.result)
		if best.ranking.size == 0 {
			delete(x.rankings, best.ranking.key)
		}
	}
	return gone
}

// expire frees the boards of past days and weeks, which reads no longer reach.
func (x *index) expire(now time.Time) {
	today := domain.Today.Start(now)
	if today.Equal(x.swept) {
		return
	}
	x.swept = today
	for key, past := range x.rankings {
		if !key.past(now) {
			continue
		}
		delete(x.rankings, key)
		for result := range past.from(0) {
			owner := result.owner
			owner.bests = slices.DeleteFunc(owner.bests, func(b best) bool { return b.ranking == past })
			if len(owner.bests) == 0 {
				delete(x.players, owner.id)
			}
		}
	}
}

func (x *index) find(board domain.Board, id domain.PlayerID, now time.Time) (domain.Entry, bool) {
	if known := x.players[id]; known != nil {
		if i := known.bestOn(x.rankings[keyAt(board, now)]); i >= 0 {
			return known.bests[i].entry(), true
		}
	}
	return domain.Entry{}, false
}

func (x *index) equal(other *index) bool {
	return maps.EqualFunc(x.players, other.players, (*player).equal)
}
