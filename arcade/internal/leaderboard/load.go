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
	index  *index
	now    time.Time
	sorted bool
}

// NewContent is empty. Its days and weeks are a calendar's.
func NewContent(calendar domain.Calendar) *Content {
	c := &Content{index: newIndex(), now: time.Now()}
	c.index.calendar = calendar
	return c
}

// Add puts a placing on the one board that it names.
func (c *Content) Add(placing domain.Placing) {
	if _, _, beaten := c.index.keepBest(placing, c.now); beaten != 0 {
		c.index.unlink(beaten)
	}
}

// Sort ranks each board once, which beats inserting one by one. Nothing can be added after it.
func (c *Content) Sort() {
	if c.sorted {
		return
	}
	c.sorted = true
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
}

// Replace is Leaderboard.Replace. Nothing can be added after it.
func (c *Content) Replace(player domain.PlayerID, name string, placings []domain.Placing) {
	c.Sort()
	now := time.Now()
	c.index.expire(now)
	c.index.replace(player, name, placings, now)
}

// Load replaces the whole content. Readers see the old until the new is ready.
func (l *Leaderboard) Load(content *Content) {
	content.Sort()
	l.write(func(time.Time) bool {
		if l.index = content.index; l.missed != nil {
			l.missed = nil
			close(l.loaded)
		}
		return true
	})
}

// BeginLoad comes before the first content is read, which will have all that was written so far.
func (l *Leaderboard) BeginLoad() {
	l.mu.Lock()
	defer l.mu.Unlock()
	clear(l.missed)
	l.missedAll = false
}

// MissAll notes that anything may have changed since BeginLoad.
func (l *Leaderboard) MissAll() {
	l.mu.Lock()
	defer l.mu.Unlock()
	l.missedAll = true
}

// Missed lists the players who were written since BeginLoad, and reports any MissAll.
func (l *Leaderboard) Missed() (players []domain.PlayerID, all bool) {
	l.mu.RLock()
	defer l.mu.RUnlock()
	return slices.Collect(maps.Keys(l.missed)), l.missedAll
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
