package live

import (
	"slices"
	"sync"
	"time"

	"example.com/arcade/arcade/internal/names"
	"example.com/arcade/arcade/internal/play"
	"example.com/arcade/engine"
	"example.com/arcade/engine/snake"
)

const (
	// leastSnakes is how many snakes the bots make a quiet field up to.
	leastSnakes = 5
	// botRestTicks is how long a dead bot stays away.
	botRestTicks = 25
)

// arena is one shared Snake field. It ticks only while a person is on it.
type arena struct {
	floor *Floor
	seed  engine.Seed

	mu      sync.Mutex
	field   *snake.Field
	view    snake.ArenaView
	players [snake.ArenaSeats]*ArenaSeat
	bots    [snake.ArenaSeats]bool
	people  int
	// names is replaced, never altered, because frames share it.
	names  []string
	chance *engine.Rand
	timer  *time.Timer
	due    time.Time
	closed bool
}

func newArena(floor *Floor) *arena {
	a := &arena{floor: floor, seed: play.RandomSeed(), names: make([]string, snake.ArenaSeats)}
	a.field, a.chance = snake.NewField(a.seed), play.RandomSeed().Draw("bots", 0)
	a.view = a.field.View()
	return a
}

// admit seats a player, unless the field is full or has closed.
func (a *arena) admit(player *ArenaSeat) bool {
	a.mu.Lock()
	defer a.mu.Unlock()
	seat, found := a.freeSeat()
	if a.closed || !found {
		return false
	}
	player.arena, player.seat = a, seat
	a.players[seat] = player
	a.people++
	a.rename(seat, player.account.Player().Name)
	player.spawn()
	a.balanceBots()
	if a.timer == nil {
		a.due = time.Now().Add(snake.ArenaTick)
		a.timer = time.AfterFunc(snake.ArenaTick, a.tick)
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
	wanted := leastSnakes - a.people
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
		case a.view.Snakes[seat].Body != nil:
			a.field.Autopilot(engine.Seat(seat), a.chance)
		case a.view.Ticks%botRestTicks == 0:
			a.field.Spawn(engine.Seat(seat))
		}
	}
}

func (a *arena) tick() {
	a.mu.Lock()
	defer a.mu.Unlock()
	defer a.floor.contain(a.abandon)
	if a.closed {
		return
	}
	now := time.Now()
	a.floor.keeper.Metrics.Ticked(now.Sub(a.due))
	if a.due = a.due.Add(snake.ArenaTick); a.due.Before(now) {
		a.due = now.Add(snake.ArenaTick)
	}
	a.timer.Reset(a.due.Sub(now))

	a.steerBots()
	move := a.field.Step()
	a.view = a.field.View()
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
			player.frames.Set(play.Frame{View: player.view(), Names: a.names, Ended: true})
		}
	}
}
