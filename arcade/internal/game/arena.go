package game

import (
	"time"

	"example.com/arcade/engine"
)

// Arena is a field that players join and leave while it plays on.
type Arena struct {
	Seats int
	Tick  time.Duration
	Open  func(engine.Seed) Field
}

// Field is one arena in play. A life is recorded as a Scene and then each Step.
type Field interface {
	// Spawn and Remove take effect at a later Step.
	Spawn(engine.Seat)
	Remove(engine.Seat)
	// Input takes a player's move for a coming Step, and Autopilot makes a bot's.
	Input(seat engine.Seat, move string) error
	Autopilot(engine.Seat, *engine.Rand)
	Step() engine.Move
	// These three describe the field as the last Step left it.
	Scene() engine.Move
	Alive(engine.Seat) bool
	ViewFrom(engine.Seat) engine.View
}
