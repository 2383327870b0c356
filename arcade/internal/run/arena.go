package run

import (
	"slices"
	"sync"
	"time"

	"example.com/arcade/arcade/internal/game"
	"example.com/arcade/arcade/internal/names"
	"example.com/arcade/engine"
)

const (
	// leastPlayers is how many the bots make a quiet field up to.
	leastPlayers = 5
	// botRestTicks is how long a dead bot stays away.
	botRestTicks = 25
)

// arena is one shared field. It ticks only while a person is on it.
type arena struct {
	manager *Manager
	game    *game.Definition
	seed    engine.Seed

	mu      sync.Mutex
	field   game.Field
	ticks   int
	players []*arenaSeat
	bots    []bool
	people  int
	// names is replaced, never altered, because frames share it.
	names  []string
	chance *engine.Rand
	timer  *time.Timer
	due    time.Time
	closed bool
}

func newArena(manager *Manager, def *game.Definition) *arena {
	seed, seats := RandomSeed(), def.Arena.Seats
	return &arena{
		manager: manager, game: def, seed: seed, field: def.Arena.Open(seed), chance: RandomSeed().Draw("bots", 0),
		players: make([]*arenaSeat, seats), bots: make([]bool, seats), names: make([]string, seats),
	}
}

// admit seats a player, unless the field is full or has closed.
func (a *arena) admit(player *arenaSeat) bool {
	a.mu.Lock()
	defer a.mu.Unlock()
	seat, found := a.freeSeat()
	if a.closed || !found || a.game != player.terms.Game {
		return false
	}
	player.arena, player.place = a, seat
	a.players[seat] = player
	a.people++
	a.rename(seat, player.Account.Player().Name)
	player.spawn()
	a.balanceBots()
	if a.timer == nil {
		a.due = time.Now().Add(a.game.Arena.Tick)
		a.timer = time.AfterFunc(a.game.Arena.Tick, a.tick)
	}
	return true
}

// dismiss needs mu. The last one out stops the clock.
func (a *arena) dismiss(seat engine.Seat) {
	a.players[seat] = nil
	a.people--
	a.field.Remove(seat)
	a.rename(seat, "")
	if a.people == 0 {
		a.closed = true
		a.timer.Stop()
		return
	}
	a.balanceBots()
}

func (a *arena) freeSeat() (engine.Seat, bool) {
	for seat, player := range a.players {
		if player == nil && !a.bots[seat] {
			return engine.Seat(seat), true
		}
	}
	return engine.Nobody, false
}

func (a *arena) rename(seat engine.Seat, name string) {
	a.names = slices.Clone(a.names)
	a.names[seat] = name
}

func (a *arena) balanceBots() {
	wanted := min(leastPlayers, len(a.bots)) - a.people
	for seat, isBot := range a.bots {
		if !isBot {
			continue
		}
		if wanted--; wanted < 0 {
			a.bots[seat] = false
			a.field.Remove(engine.Seat(seat))
			a.rename(engine.Seat(seat), "")
		}
	}
	for ; wanted > 0; wanted-- {
		seat, _ := a.freeSeat()
		a.bots[seat] = true
		a.field.Spawn(seat)
		a.rename(seat, names.Bot(int(seat)))
	}
}

func (a *arena) steerBots() {
	for seat, isBot := range a.bots {
		switch {
		case !isBot:
		case a.field.Alive(engine.Seat(seat)):
			a.field.Autopilot(engine.Seat(seat), a.chance)
		case a.ticks%botRestTicks == 0:
			a.field.Spawn(engine.Seat(seat))
		}
	}
}

func (a *arena) tick() {
	a.mu.Lock()
	defer a.mu.Unlock()
	defer a.manager.recoverWith(a.abandon)
	if a.closed {
		return
	}
	now := time.Now()
	a.manager.Metrics.Ticked(now.Sub(a.due))
	if a.due = a.due.Add(a.game.Arena.Tick); a.due.Before(now) {
		a.due = now.Add(a.game.Arena.Tick)
	}
	a.timer.Reset(a.due.Sub(now))

	a.steerBots()
	move := a.field.Step()
	a.ticks++
	for _, player := range a.players {
		if player != nil {
			player.follow(move)
		}
	}
}

func (a *arena) abandon() {
	a.closed = true
	for _, player := range a.players {
		if player != nil {
			player.finishSoon()
		}
	}
}
