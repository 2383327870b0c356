package leaderboard

import (
	"maps"
	"slices"
	"time"

	"example.com/arcade/arcade/internal/domain"
)

// Content is what a Leaderboard is about to hold. It is gathered a placing at a
// time, so that no list of them all is needed, and can be loaded once.
type Content struct {
	index *index
	now   time.Time
}

// NewContent is empty.
func NewContent() *Content { return &Content{newIndex(), time.Now()} }

// Add puts a placing on the one board that it names.
func (c *Content) Add(placing domain.Placing) {
	if _, _, beaten := c.index.keepBest(placing, c.now); beaten != 0 {
		c.index.unlink(beaten)
	}
}

// ranked sorts each board once, which beats inserting one by one.
func (c *Content) ranked() *index {
	x := c.index
	sizes := map[boardID]int{}
	for id := range x.players {
		for _, b := range x.bestsOf(id) {
			sizes[b.board]++
		}
	}
	slots := make(map[boardID][]slot, len(sizes))
	for board, size := range sizes {
		slots[board] = make([]slot, 0, size)
	}
	for id := range x.players {
		for r, b := range x.bestsOf(id) {
			slots[b.board] = append(slots[b.board], x.slot(r))
		}
	}
	for board, all := range slots {
		x.byID[board].fill(all)
	}
	return x
}

// Load replaces the whole content. Readers see the old until the new is ready.
func (l *Leaderboard) Load(content *Content) {
	loaded := content.ranked()
	l.write(func(time.Time) bool {
		l.install(loaded)
		return true
	})
}

// LoadFirst is Load for content that was read while writes went on. It returns
// the players who were written meanwhile, to be Replaced. After a Load it does nothing.
func (l *Leaderboard) LoadFirst(content *Content) (missed []domain.PlayerID) {
	loaded := content.ranked()
	l.write(func(time.Time) bool {
		if l.missed == nil {
			return false
		}
		missed = slices.Collect(maps.Keys(l.missed))
		l.install(loaded)
		return true
	})
	return missed
}

func (l *Leaderboard) install(loaded *index) {
	if l.index = loaded; l.missed != nil {
		l.missed = nil
		close(l.loaded)
	}
}

// Loaded is closed by the first load. Until then every board is empty.
func (l *Leaderboard) Loaded() <-chan struct{} { return l.loaded }

// Loading reports whether the first load is still to come.
func (l *Leaderboard) Loading() bool {
	l.mu.RLock()
	defer l.mu.RUnlock()
	return l.missed != nil
}

// putOff reports whether a player's write must wait for the first load. It needs mu.
func (l *Leaderboard) putOff(player domain.PlayerID) bool {
	if l.missed != nil {
		l.missed[player] = struct{}{}
	}
	return l.missed != nil
}
