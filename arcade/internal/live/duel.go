package live

import (
	"slices"
	"sync"
	"sync/atomic"
	"time"

	"example.com/arcade/arcade/internal/domain"
	"example.com/arcade/arcade/internal/feed"
	"example.com/arcade/arcade/internal/play"
	"example.com/arcade/arcade/internal/players"
	"example.com/arcade/engine"
)

// BotOffer is how long a player waits before being offered a bot.
const BotOffer = 10 * time.Second

const errNotStarted = domain.Refusal("the duel has not started: still waiting for an opponent")

// queue is where players wait for each other. Quick matches have no room.
type queue struct{ game, room string }

// Duel is one player's side of a duel, from waiting to the last rematch.
type Duel struct {
	Game play.Game
	Room string
	// Public carries what watchers may see.
	Public feed.Value[play.Frame]

	floor    *Floor
	account  *players.Account
	front    play.Front
	frames   feed.Value[play.Frame]
	match    atomic.Pointer[match]
	finished func() play.Result
}

// Duel seats a player opposite whoever has waited longest in the room, or has them wait.
func (f *Floor) Duel(account *players.Account, game play.Game, room string, front play.Front) (*Duel, error) {
	d := &Duel{Game: game, Room: room, floor: f, account: account, front: front}
	d.finished = sync.OnceValue(d.leave)

	f.queueMu.Lock()
	defer f.queueMu.Unlock()
	defer f.Changed.Notify()
	me, waiting := account.Player().ID, f.queues[d.queue()]
	if i := slices.IndexFunc(waiting, func(other *Duel) bool { return other.account.Player().ID != me }); i >= 0 {
		opponent := waiting[i]
		if err := startMatch(f, [2]*Duel{opponent, d}); err != nil {
			return nil, err
		}
		f.dequeue(opponent)
		return d, nil
	}
	if room != "" && len(waiting) > 0 {
		return nil, domain.Refusal("you are already waiting in that room, and nobody can duel themselves")
	}
	f.queues[d.queue()] = append(waiting, d)
	return d, nil
}

// Waiting counts the players who want a quick match of a game.
func (f *Floor) Waiting(game string) int {
	f.queueMu.Lock()
	defer f.queueMu.Unlock()
	return len(f.queues[queue{game: game}])
}

func (d *Duel) queue() queue { return queue{game: d.Game.Name, room: d.Room} }

// dequeue needs queueMu. It reports whether the player was waiting.
func (f *Floor) dequeue(d *Duel) bool {
	waiting := f.queues[d.queue()]
	i := slices.Index(waiting, d)
	if i < 0 {
		return false
	}
	if len(waiting) == 1 {
		delete(f.queues, d.queue())
	} else {
		f.queues[d.queue()] = slices.Delete(waiting, i, i+1)
	}
	f.Changed.Notify()
	return true
}

// PlayBot stops waiting and starts an unrated match against a bot. It does
// nothing if an opponent has come.
func (d *Duel) PlayBot() error {
	d.floor.queueMu.Lock()
	defer d.floor.queueMu.Unlock()
	if !d.floor.dequeue(d) {
		return nil
	}
	return startMatch(d.floor, [2]*Duel{d, nil})
}

// Frames carries what the player sees. A rematch starts it afresh.
func (d *Duel) Frames() *feed.Value[play.Frame] { return &d.frames }

// Seat is the player's side, once there is a match.
func (d *Duel) Seat() engine.Seat {
	if m := d.match.Load(); m != nil {
		return m.seatOf(d)
	}
	return engine.Nobody
}

// Input makes a move.
func (d *Duel) Input(text string) error {
	m := d.match.Load()
	if m == nil {
		return errNotStarted
	}
	return m.input(m.seatOf(d), text)
}

// Wish is where a player stands on a rematch.
type Wish uint8

// The wishes.
const (
	Undecided Wish = iota
	Again
	Gone
)

// Wishes says who wants a rematch. A change sends the last frame again.
func (d *Duel) Wishes() (mine, theirs Wish) {
	if m := d.match.Load(); m != nil {
		return m.wishesFrom(m.seatOf(d))
	}
	return Undecided, Undecided
}

// Rematch asks for another match, which starts when both have.
func (d *Duel) Rematch() error {
	m := d.match.Load()
	if m == nil {
		return errNotStarted
	}
	return m.askAgain(m.seatOf(d))
}

// Finish leaves, forfeiting a match in play, and waits until it is stored.
// The result has no View if there was never a match, or if it goes on without the player.
func (d *Duel) Finish() play.Result { return d.finished() }

func (d *Duel) leave() play.Result {
	d.floor.queueMu.Lock()
	d.floor.dequeue(d)
	d.floor.queueMu.Unlock()
	for {
		m := d.match.Load()
		if m == nil {
			d.frames.Set(play.Frame{Ended: true})
			return play.Result{}
		}
		result := m.leave(m.seatOf(d))
		// A rematch may have begun just before the player left.
		if d.match.Load() == m {
			return result
		}
	}
}
