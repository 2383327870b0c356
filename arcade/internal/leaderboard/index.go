package leaderboard

import (
	"time"

	"example.com/arcade/arcade/internal/domain"
)

// boardKey names a board in one particular week or day. Midnight therefore
// needs no timer, and a run from a node whose clock is ahead waits for its day.
type boardKey struct {
	board domain.Board
	start int64
}

func (x *index) keyAt(board domain.Board, t time.Time) boardKey {
	return boardKey{board, x.calendar.PeriodStart(board.Period, t).Unix()}
}

func (x *index) past(k boardKey, now time.Time) bool { return k.start < x.keyAt(k.board, now).start }

// boardID is a boardKey's number in one index.
type boardID uint32

// index is the content of a Leaderboard. It does no locking.
type index struct {
	calendar domain.Calendar
	rankings map[boardKey]*ranking
	byID     map[boardID]*ranking
	lastID   boardID
	players  map[domain.PlayerID]player
	bests    pool[best]
	texts    texts
	// swept is the day on which past boards were last dropped.
	swept time.Time
}

func newIndex() *index {
	return &index{rankings: map[boardKey]*ranking{}, byID: map[boardID]*ranking{}, players: map[domain.PlayerID]player{}}
}

// offer ranks a placing if it is its player's best on its board.
func (x *index) offer(placing domain.Placing, now time.Time) bool {
	on, kept, beaten := x.keepBest(placing, now)
	if kept == 0 {
		return false
	}
	if on.insert(kept); beaten != 0 {
		on.remove(beaten)
		x.unlink(beaten)
	}
	return true
}

// keepBest notes a placing with its player. It leaves ranking that, and unlinking
// the best that it beats, to the caller. kept is 0 if the placing is out of date or no improvement.
func (x *index) keepBest(placing domain.Placing, now time.Time) (on *ranking, kept, beaten ref) {
	key := x.keyAt(placing.Board, placing.At)
	if x.past(key, now) {
		return nil, 0, 0
	}
	if on = x.rankings[key]; on == nil {
		x.lastID++
		on = &ranking{index: x, key: key, id: x.lastID}
		x.rankings[key], x.byID[on.id] = on, on
	}
	beaten, kept = x.bestOn(on, placing.Player), x.addBest(on.id, placing.Entry)
	if beaten != 0 && x.compare(kept, beaten) >= 0 {
		x.dropBest(kept)
		return nil, 0, 0
	}
	x.link(kept, placing.Name)
	return on, kept, beaten
}

// remove takes a player off every board.
func (x *index) remove(id domain.PlayerID) {
	for r, b := range x.bestsOf(id) {
		on := x.byID[b.board]
		if on.remove(r); on.size == 0 {
			x.dropBoard(on)
		}
		x.unlink(r)
	}
}

func (x *index) dropBoard(gone *ranking) {
	delete(x.rankings, gone.key)
	delete(x.byID, gone.id)
}

// expire frees the boards of past days and weeks, which reads no longer reach.
func (x *index) expire(now time.Time) {
	today := x.calendar.PeriodStart(domain.Today, now)
	if today.Equal(x.swept) {
		return
	}
	x.swept = today
	for key, past := range x.rankings {
		if x.past(key, now) {
			x.dropBoard(past)
			for r := range past.from(0) {
				x.unlink(r)
			}
		}
	}
}

func (x *index) find(board domain.Board, id domain.PlayerID, now time.Time) (domain.Entry, bool) {
	on := x.rankings[x.keyAt(board, now)]
	if r := x.bestOn(on, id); r != 0 {
		return x.entry(r, on.rank(r)), true
	}
	return domain.Entry{}, false
}

// entriesOf has a player's entry on each of their boards, without its rank.
func (x *index) entriesOf(id domain.PlayerID) map[boardKey]domain.Entry {
	entries := map[boardKey]domain.Entry{}
	for r, b := range x.bestsOf(id) {
		entries[x.byID[b.board].key] = x.entry(r, 0)
	}
	return entries
}

func (x *index) replace(player domain.PlayerID, name string, placings []domain.Placing, now time.Time) {
	x.remove(player)
	for _, placing := range placings {
		placing.Player, placing.Name = player, name
		x.offer(placing, now)
	}
}
