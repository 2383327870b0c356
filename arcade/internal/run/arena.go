package run

import (
	"slices"
	"sync"
	"time"

	"example.com/arcade/arcade/internal/domain"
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
	// stepped is the time of the last tick.
	stepped time.Time
	closed  bool
}

func newArena(manager *Manager, def *game.Definition) *arena {
	seed, seats := manager.NewSeed(), def.Arena.Seats
	return &arena{
		manager: manager, game: def, seed: seed, field: def.Arena.Open(seed), chance: manager.NewSeed().Draw("bots", 0),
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

// release needs mu. The last one out stops the clock.
func (a *arena) release(seat engine.Seat) {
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
	a.manager.metrics.Ticked(now.Sub(a.due))
	if a.due = a.due.Add(a.game.Arena.Tick); a.due.Before(now) {
		a.due = now.Add(a.game.Arena.Tick)
	}
	a.timer.Reset(a.due.Sub(now))

	a.steerBots()
	for _, player := range a.players {
		if player != nil {
			a.field.Allow(player.place, player.Lag.Sample(now, sampleEvery).Allowance())
		}
	}
	move := a.field.Step()
	a.ticks, a.stepped = a.ticks+1, now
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

// arenaSeat is one player's stay in the arena, over any number of lives. The
// longest life is its run.
type arenaSeat struct {
	seat
	arena *arena
	place engine.Seat

	// The arena's mutex guards the rest.
	stage   stage
	life    life
	longest life
}

type stage uint8

const (
	dead stage = iota
	arriving
	alive
)

// life is the recording of one, and the view at its end.
type life struct {
	moves engine.Log
	last  engine.View
}

func (l life) score() int {
	if l.last == nil {
		return 0
	}
	return l.last.Standing().Score
}

// Arena drops a player into the oldest field with room, or opens another.
func (m *Manager) Arena(player Player, terms game.Terms) Seat {
	s := &arenaSeat{seat: seat{Player: player, manager: m, terms: terms}}
	s.finish = sync.OnceValue(s.leave)
	m.arenasMu.Lock()
	defer m.arenasMu.Unlock()
	for _, open := range m.arenas {
		if open.admit(s) {
			return s
		}
	}
	fresh := newArena(m, terms.Game)
	fresh.admit(s)
	m.arenas = append(m.arenas, fresh)
	return s
}

func (s *arenaSeat) Send(in game.Input) error {
	s.arena.mu.Lock()
	defer s.arena.mu.Unlock()
	if s.arena.players[s.place] != s {
		return engine.ErrOver
	}
	// Line mode has no key of its own for coming back, so any line will do.
	if s.stage == dead && (in.Action == game.Continue || in.Action == game.Move && s.Front != game.FullScreen) {
		s.spawn()
	}
	if in.Action == game.Move {
		return s.arena.field.Input(s.place, in.Text, max(0, in.At.Sub(s.arena.stepped)))
	}
	return nil
}

func (s *arenaSeat) spawn() {
	s.stage = arriving
	s.arena.field.Spawn(s.place)
}

// follow records and shows the tick that the field has just played. A death does not end the frames.
func (s *arenaSeat) follow(move engine.Move) {
	field := s.arena.field
	view, living := field.ViewFrom(s.place), field.Alive(s.place)
	switch {
	case s.stage == arriving && living:
		s.stage, s.life.last = alive, view
		s.life.moves.Append(field.Scene())
	case s.stage == arriving && s.longest.last == nil:
		return // the seat still shows whoever had it before
	case s.stage == alive:
		s.life.last = view
		s.life.moves.Append(move)
		if !living {
			s.endLife()
		} else if s.life.moves.Elapsed()+move.Wait >= maxDuration || s.life.moves.Size() >= maxRecording {
			field.Remove(s.place)
		}
	}
	s.frames.Set(game.Frame{
		View: view, Seat: s.place, Score: view.Standing().Score, Names: s.arena.names,
		Longest: max(s.longest.score(), s.life.score()),
	})
}

func (s *arenaSeat) endLife() {
	if s.life.score() > s.longest.score() {
		s.longest = s.life
	}
	s.stage, s.life = dead, life{}
}

// leave stores the longest life. The result has no View if there was none.
func (s *arenaSeat) leave() (result game.Result) {
	a, m, def := s.arena, s.manager, s.terms.Game
	a.mu.Lock()
	s.endLife()
	a.release(s.place)
	empty := a.people == 0
	a.mu.Unlock()
	if empty {
		m.arenasMu.Lock()
		m.arenas = slices.DeleteFunc(m.arenas, func(open *arena) bool { return open == a })
		m.arenasMu.Unlock()
	}
	if s.longest.last != nil {
		setup := engine.Setup{Game: def.Name, Mode: engine.Arena, Version: def.VersionOf(engine.Arena), Seed: a.seed, Seat: s.place}
		result = s.save(ending{recording: engine.Recording{Setup: setup, Moves: s.longest.moves}, view: s.longest.last, run: domain.Run{Ranked: true}})
	}
	frame := s.frames.Get()
	frame.Ended, frame.Result = true, &result
	s.frames.Set(frame)
	return result
}
