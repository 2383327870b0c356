package run

import (
	"slices"
	"sync"

	"example.com/arcade/arcade/internal/domain"
	"example.com/arcade/arcade/internal/game"
	"example.com/arcade/engine"
)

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
		return s.arena.field.Input(s.place, in.Text)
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
	a.dismiss(s.place)
	empty := a.people == 0
	a.mu.Unlock()
	if empty {
		m.arenasMu.Lock()
		m.arenas = slices.DeleteFunc(m.arenas, func(open *arena) bool { return open == a })
		m.arenasMu.Unlock()
	}
	if s.longest.last != nil {
		setup := engine.Setup{Game: def.Name, Mode: engine.Arena, Version: def.Version, Seed: a.seed, Seat: s.place}
		result = s.save(ending{recording: engine.Recording{Setup: setup, Moves: s.longest.moves}, view: s.longest.last, run: domain.Run{Ranked: true}})
	}
	frame := s.frames.Get()
	frame.Ended, frame.Result = true, &result
	s.frames.Set(frame)
	return result
}
