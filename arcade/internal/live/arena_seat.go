package live

import (
	"slices"
	"sync"

	"example.com/arcade/arcade/internal/domain"
	"example.com/arcade/arcade/internal/feed"
	"example.com/arcade/arcade/internal/play"
	"example.com/arcade/arcade/internal/players"
	"example.com/arcade/engine"
	"example.com/arcade/engine/snake"
)

// ArenaSeat is one player's visit to the arena, over any number of lives.
// The longest life is the visit's run.
type ArenaSeat struct {
	account  *players.Account
	game     play.Game
	program  bool
	frames   feed.Value[play.Frame]
	finished func() play.Result
	arena    *arena
	seat     engine.Seat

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

// life is one snake's recording, and the view at its end.
type life struct {
	moves engine.Log
	last  engine.View
}

func (l life) length() int {
	if l.last == nil {
		return 0
	}
	return l.last.Standing().Score
}

// Arena drops a player into the oldest field with room, or opens another.
func (f *Floor) Arena(account *players.Account, game play.Game, front play.Front) *ArenaSeat {
	player := &ArenaSeat{account: account, game: game, program: front == play.JSON}
	player.finished = sync.OnceValue(player.leave)
	f.arenasMu.Lock()
	defer f.arenasMu.Unlock()
	for _, field := range f.arenas {
		if field.admit(player) {
			return player
		}
	}
	field := newArena(f)
	field.admit(player)
	f.arenas = append(f.arenas, field)
	return player
}

// Frames carries the field, from this seat. A death does not end it.
func (s *ArenaSeat) Frames() *feed.Value[play.Frame] { return &s.frames }

// Input turns the snake.
func (s *ArenaSeat) Input(text string) error {
	direction, err := snake.ParseDirection(text)
	if err != nil {
		return err
	}
	s.arena.mu.Lock()
	defer s.arena.mu.Unlock()
	if s.stage == alive {
		s.arena.field.Turn(s.seat, direction)
	}
	return nil
}

// Respawn brings a dead player back.
func (s *ArenaSeat) Respawn() {
	s.arena.mu.Lock()
	defer s.arena.mu.Unlock()
	if s.stage == dead && s.arena.players[s.seat] == s {
		s.spawn()
	}
}

// Longest is the length of the visit's longest life so far.
func (s *ArenaSeat) Longest() int {
	s.arena.mu.Lock()
	defer s.arena.mu.Unlock()
	return max(s.longest.length(), s.life.length())
}

func (s *ArenaSeat) spawn() {
	s.stage = arriving
	s.arena.field.Spawn(s.seat)
}

func (s *ArenaSeat) view() snake.ArenaView {
	view := s.arena.view
	view.Seat = s.seat
	return view
}

// follow records and shows the tick that the field has just played.
func (s *ArenaSeat) follow(move engine.Move) {
	var view engine.View = s.view()
	living := s.arena.view.Snakes[s.seat].Body != nil
	switch {
	case s.stage == arriving && living:
		s.stage, s.life.last = alive, view
		s.life.moves.Append(s.arena.field.Scene())
	case s.stage == arriving && s.longest.last == nil:
		return // the seat still shows whoever had it before
	case s.stage == alive:
		s.life.last = view
		s.life.moves.Append(move)
		if !living {
			s.endLife()
		} else if s.life.moves.Elapsed() >= play.MaxDuration-snake.ArenaTick || s.life.moves.Size() >= play.MaxRecording {
			s.arena.field.Remove(s.seat)
		}
	}
	s.frames.Set(play.Frame{View: view, Seat: s.seat, Score: view.Standing().Score, Names: s.arena.names})
}

func (s *ArenaSeat) endLife() {
	if s.life.length() > s.longest.length() {
		s.longest = s.life
	}
	s.stage, s.life = dead, life{}
}

// Finish leaves the field and stores the longest life. The result has no View
// if the player never had a snake.
func (s *ArenaSeat) Finish() play.Result { return s.finished() }

func (s *ArenaSeat) leave() play.Result {
	field, floor := s.arena, s.arena.floor
	field.mu.Lock()
	s.endLife()
	field.dismiss(s.seat)
	empty := field.people == 0
	field.mu.Unlock()
	if empty {
		floor.arenasMu.Lock()
		floor.arenas = slices.DeleteFunc(floor.arenas, func(open *arena) bool { return open == field })
		floor.arenasMu.Unlock()
	}

	var result play.Result
	if s.longest.last != nil {
		setup := engine.Setup{Game: s.game.Name, Mode: engine.Arena, Version: s.game.Version, Seed: field.seed, Seat: s.seat}
		result = floor.keeper.Keep(play.Ending{
			Account: s.account, Recording: engine.Recording{Setup: setup, Moves: s.longest.moves},
			View: s.longest.last, Run: domain.Run{Ranked: true, Bot: s.program},
		})
	}
	frame := s.frames.Get()
	frame.Ended, frame.Result = true, &result
	s.frames.Set(frame)
	return result
}
