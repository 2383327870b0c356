package run

import (
	"cmp"
	"slices"
	"sync"
	"sync/atomic"
	"time"

	"example.com/arcade/arcade/internal/domain"
	"example.com/arcade/arcade/internal/feed"
	"example.com/arcade/arcade/internal/game"
	"example.com/arcade/engine"
)

// botOffer is how long a player waits before being reminded of the bots.
const botOffer = 10 * time.Second

const errNotStarted = domain.Refusal("the duel has not started: still waiting for an opponent")

// queue is where players wait for each other. Quick matches have no room.
type queue struct {
	game, room string
	// met marks a room's other list: the two who have met there, until one leaves.
	met bool
}

// duelSeat is one player's side of a duel, from waiting to the last rematch.
type duelSeat struct {
	seat
	player domain.PlayerID
	public feed.Value[game.Frame]
	match  atomic.Pointer[match]
}

func (m *Manager) newDuelSeat(player Player, terms game.Terms) *duelSeat {
	d := &duelSeat{seat: seat{Player: player, manager: m, terms: terms}, player: player.Account.Player().ID}
	if d.returnable() {
		d.terms.Held = engine.Duel
	}
	d.finish = sync.OnceValue(d.leave)
	player.Lag.Sample(time.Now(), sampleEvery)
	return d
}

// Duel seats a player opposite whoever has waited longest in the room, or
// has them wait. One who asks for a bot never joins a queue.
//
// A third player in a room is refused with a domain.RoomTaken.
func (m *Manager) Duel(player Player, terms game.Terms) (Seat, error) {
	d := m.newDuelSeat(player, terms)
	if terms.Bot != "" {
		if err := m.startMatch([2]*duelSeat{d, nil}, terms.Bot); err != nil {
			return nil, err
		}
		return d, nil
	}
	d.frames.Set(game.Frame{Due: time.Now().Add(botOffer)})

	m.queueMu.Lock()
	defer m.queueMu.Unlock()
	me, waiting := player.Account.Player().ID, m.queues[d.queue()]
	switch occupants, mine := m.occupants(d); {
	case occupants == nil:
	case mine:
		return nil, domain.Refusal("you are already playing in that room, on another connection")
	default:
		return nil, domain.RoomTaken{Game: terms.Game.Name, Room: terms.Room, Players: occupants}
	}
	if i := slices.IndexFunc(waiting, func(other *duelSeat) bool { return other.Account.Player().ID != me }); i >= 0 {
		opponent := waiting[i]
		if err := m.startMatch([2]*duelSeat{opponent, d}, ""); err != nil {
			return nil, err
		}
		if m.dequeue(opponent); terms.Room != "" {
			m.queues[d.met()] = []*duelSeat{opponent, d}
		}
		return d, nil
	}
	if terms.Room != "" && len(waiting) > 0 {
		return nil, domain.Refusal("you are already waiting in that room, and nobody can duel themselves")
	}
	m.queues[d.queue()] = append(waiting, d)
	m.queuesChanged.Notify()
	return d, nil
}

// Waiting counts the players who want a quick match of a game.
func (m *Manager) Waiting(name string) int {
	m.queueMu.Lock()
	defer m.queueMu.Unlock()
	return len(m.queues[queue{game: name}])
}

func (d *duelSeat) queue() queue { return queue{game: d.terms.Game.Name, room: d.terms.Room} }

func (d *duelSeat) met() queue { return queue{game: d.terms.Game.Name, room: d.terms.Room, met: true} }

// occupants needs queueMu. It names the two who hold the room that a newcomer
// wants, if any do, and reports whether the newcomer is one of them.
func (m *Manager) occupants(newcomer *duelSeat) (names []string, mine bool) {
	pair := m.queues[newcomer.met()]
	for _, d := range pair {
		player := d.Account.Player()
		names, mine = append(names, player.Name), mine || player.ID == newcomer.player
	}
	// Whoever comes back after their match, while their old connection lingers, wants another.
	if mine && pair[0].Frame().Ended {
		return nil, false
	}
	return names, mine
}

// vacate needs queueMu. It frees the room that a player holds, if they do.
func (m *Manager) vacate(d *duelSeat) {
	if slices.Contains(m.queues[d.met()], d) {
		delete(m.queues, d.met())
	}
}

// dequeue needs queueMu. It reports whether the player was waiting.
func (m *Manager) dequeue(d *duelSeat) bool {
	waiting := m.queues[d.queue()]
	i := slices.Index(waiting, d)
	if i < 0 {
		return false
	}
	if len(waiting) == 1 {
		delete(m.queues, d.queue())
	} else {
		m.queues[d.queue()] = slices.Delete(waiting, i, i+1)
	}
	m.queuesChanged.Notify()
	return true
}

func (d *duelSeat) Public() *feed.Value[game.Frame] { return &d.public }

func (d *duelSeat) Send(in game.Input) error {
	switch m := d.match.Load(); {
	case in.Action == game.PlayBot:
		return d.playBot(cmp.Or(in.Bot, engine.Medium))
	case in.Action != game.Move && in.Action != game.Rematch:
		return nil
	case m == nil:
		return errNotStarted
	default:
		return m.send(d, in)
	}
}

// playBot does nothing if an opponent has come.
func (d *duelSeat) playBot(strength engine.Strength) error {
	d.manager.queueMu.Lock()
	defer d.manager.queueMu.Unlock()
	if !d.manager.dequeue(d) {
		return nil
	}
	return d.manager.startMatch([2]*duelSeat{d, nil}, strength)
}

// leave forfeits a match in play, and waits until it is stored. The result has
// no View if there was never a match, or if it goes on without the player.
func (d *duelSeat) leave() game.Result {
	d.manager.queueMu.Lock()
	d.manager.dequeue(d)
	d.manager.vacate(d)
	d.manager.queueMu.Unlock()
	for {
		m := d.match.Load()
		if m == nil {
			if takenOver := d.Frame().Result; takenOver != nil {
				return *takenOver
			}
			d.frames.Set(game.Frame{Ended: true})
			return game.Result{}
		}
		result := m.leave(d)
		// A rematch may have begun just before the player left.
		if d.match.Load() == m {
			return result
		}
	}
}
