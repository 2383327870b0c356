package snake

import (
	"example.com/arcade/arcade/internal/game"
	"example.com/arcade/engine"
	"example.com/arcade/engine/snake"
)

// steering is the engine's queue of turns, as a solo run uses it.
type steering struct{ turns snake.Steering }

func (s *steering) Queue(now engine.View, move string) {
	turn, _ := snake.ParseDirection(move)
	s.turns.Turn(now.(snake.View).Heading, turn)
}

func (s *steering) Next() string { return s.turns.Next().Text() }

// arena is the engine's field, and its view as of the last step.
type arena struct {
	*snake.Field
	view snake.ArenaView
}

func openArena(seed engine.Seed) game.Field {
	field := snake.NewField(seed)
	return &arena{field, field.View()}
}

func (a *arena) Input(seat engine.Seat, move string) error {
	turn, err := snake.ParseDirection(move)
	a.Turn(seat, turn)
	return err
}

func (a *arena) Step() engine.Move {
	move := a.Field.Step()
	a.view = a.View()
	return move
}

func (a *arena) Alive(seat engine.Seat) bool { return a.view.Snakes[seat].Body != nil }

func (a *arena) ViewFrom(seat engine.Seat) engine.View {
	view := a.view
	view.Seat = seat
	return view
}
