package run

import (
	"slices"
	"sync"
	"time"

	"example.com/arcade/arcade/internal/domain"
	"example.com/arcade/arcade/internal/feed"
	"example.com/arcade/arcade/internal/game"
	"example.com/arcade/arcade/internal/players"
	"example.com/arcade/engine"
)

// A full-screen duel of puzzles keeps a lost player's seat for a while. The
// round that is under way goes on, so dropping the line buys no time to think;
// the next one waits.

const (
	forfeitAfter = 30 * time.Second
	// awayAfter is how overdue an answer must be for its player to count as lost.
	awayAfter = 3 * time.Second
	// mostWaits is how many of a player's absences the next round waits for.
	mostWaits = 3
)

const errDuelOver = domain.Refusal("that duel has ended; your history has it")

// absence is one seat's.
type absence struct {
	// until is when the player forfeits; zero while they are there.
	until time.Time
	// dropped is set once the connection has closed, and not only fallen silent.
	dropped bool
	count   int
}

// returnable are the seats that their players could come back to, by player.
type returnable struct {
	mu    sync.Mutex
	seats map[domain.PlayerID]*duelSeat
}

func (r *returnable) add(d *duelSeat) {
	r.mu.Lock()
	defer r.mu.Unlock()
	r.seats[d.player] = d
}

func (r *returnable) remove(d *duelSeat) {
	r.mu.Lock()
	defer r.mu.Unlock()
	if d != nil && r.seats[d.player] == d {
		delete(r.seats, d.player)
	}
}

// find returns nils unless the player has such a seat in a match.
func (r *returnable) find(account *players.Account) (*duelSeat, *match) {
	r.mu.Lock()
	defer r.mu.Unlock()
	if d := r.seats[account.Player().ID]; d != nil {
		return d, d.match.Load()
	}
	return nil, nil
}

// Duelling lists the players who have such a seat in a match that goes on.
func (m *Manager) Duelling() (duelling []domain.PlayerID) {
	m.returnable.mu.Lock()
	defer m.returnable.mu.Unlock()
	for player, d := range m.returnable.seats {
		if !d.Frame().Ended {
			duelling = append(duelling, player)
		}
	}
	slices.Sort(duelling)
	return duelling
}

func (d *duelSeat) returnable() bool {
	return d != nil && d.CanReturn && d.Front == game.FullScreen && d.terms.Game.Pacing == game.Puzzle
}

func (d *duelSeat) Hold() game.Result {
	if m := d.match.Load(); m != nil && d.returnable() && d.manager.closing.Err() == nil {
		if until, kept := m.keepSeat(d); kept {
			return game.Result{HeldUntil: until}
		}
	}
	return d.finish()
}

func (m *match) keepSeat(d *duelSeat) (until time.Time, kept bool) {
	m.mu.Lock()
	defer m.mu.Unlock()
	seat, seated := m.seatOf(d)
	if !seated || m.ended || m.votes[seat] == game.Gone {
		return until, false
	}
	m.absences[seat].dropped = true
	m.markAway(seat, time.Now())
	return m.absences[seat].until, true
}

func (m *match) markAway(seat engine.Seat, now time.Time) {
	if away := &m.absences[seat]; away.until.IsZero() {
		away.until, away.count = now.Add(forfeitAfter), away.count+1
		m.advance()
	}
}

// markBack undoes markAway. A rest that had waited starts again.
func (m *match) markBack(seat engine.Seat, now time.Time) {
	if m.waiting() {
		m.last = now
	}
	m.absences[seat] = absence{count: m.absences[seat].count}
	m.advance()
}

// waiting reports whether the clock is stopped for a lost player.
func (m *match) waiting() bool {
	waitsFor := func(away absence) bool { return !away.until.IsZero() && away.count <= mostWaits }
	return m.resting && (waitsFor(m.absences[0]) || waitsFor(m.absences[1]))
}

// checkAbsences notices a connection that has fallen silent or come back, and a wait that is over.
func (m *match) checkAbsences(now time.Time) {
	for i, side := range m.sides {
		seat, away := engine.Seat(i), m.absences[i]
		silent := m.links[seat].Overdue(now) > awayAfter
		switch {
		case !side.returnable() || m.ended || m.votes[seat] == game.Gone:
		case away.until.IsZero():
			if silent && now.Sub(m.frozen.ended) > awayAfter {
				m.markAway(seat, now)
			}
		case !away.dropped && !silent:
			m.markBack(seat, now)
		case !now.Before(away.until):
			m.walkOut(seat)
		}
	}
}

func (m *Manager) heldDuel(account *players.Account) (held domain.HeldRun, found bool) {
	d, playing := m.returnable.find(account)
	if playing == nil {
		return held, false
	}
	playing.mu.Lock()
	defer playing.mu.Unlock()
	seat, seated := playing.seatOf(d)
	until := playing.absences[seat].until
	return domain.HeldRun{
		ID: engine.Duel, Game: playing.game.Name, Mode: engine.Duel, Score: d.Frame().Score, At: time.Now(), Expires: until, Playing: until.IsZero(),
	}, seated && !playing.ended
}

// rejoin gives a player's seat to a new connection of theirs.
func (m *Manager) rejoin(player Player) (Seat, error) {
	old, playing := m.returnable.find(player.Account)
	if playing == nil {
		return nil, errDuelOver
	}
	m.queueMu.Lock()
	defer m.queueMu.Unlock()
	playing.mu.Lock()
	defer playing.mu.Unlock()
	seat, seated := playing.seatOf(old)
	if !seated || playing.ended || playing.votes[seat] == game.Gone {
		return nil, errDuelOver
	}
	old.match.Store(nil)
	for _, frames := range []*feed.Value[game.Frame]{&old.frames, &old.public} {
		frame := frames.Get()
		frame.Ended, frame.Due, frame.Result = true, time.Time{}, &game.Result{TakenOver: true}
		frames.Set(frame)
	}
	m.returnable.remove(old)
	d := m.newDuelSeat(player, old.terms)
	if i := slices.Index(m.queues[old.met()], old); i >= 0 {
		m.queues[old.met()][i] = d
	}
	playing.seat(seat, d)
	playing.markBack(seat, time.Now())
	return d, nil
}
