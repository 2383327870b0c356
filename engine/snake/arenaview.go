package snake

import (
	"slices"
	"time"

	"example.com/arcade/engine"
)

// ArenaSnake is what one seat of the arena holds.
type ArenaSnake struct {
	// Body is head first, and nil unless the snake is alive.
	Body []Point
	// Heading is the way that the snake last moved, or crashed.
	Heading Direction
	// Length and End stay after a death, until the seat spawns again.
	Length int
	End    Cause
	// Killer is the seat whose snake this one hit, or engine.Nobody.
	Killer engine.Seat
	// SafeFor is how much longer the snake has its shield. A replay does not know of that.
	SafeFor time.Duration
}

// ArenaView is a picture of a [Field]. It is cheap to copy.
type ArenaView struct {
	// Seat is the viewer's: engine.Nobody for a watcher.
	Seat          engine.Seat
	Width, Height int
	// Snakes has one entry for each of the [ArenaSeats].
	Snakes []ArenaSnake
	// Food is oldest first.
	Food []Point
	// Ticks counts those since the field opened.
	Ticks int
	// Deaths are the last few, latest first. A replay has only those that it has played.
	Deaths []Death
}

// Standing gives the viewer's length, and whether that snake has died.
func (v ArenaView) Standing() engine.Standing {
	if v.Seat < 0 || int(v.Seat) >= len(v.Snakes) {
		return engine.Standing{}
	}
	s := &v.Snakes[v.Seat]
	return engine.Standing{Score: s.Length, Over: s.End != ""}
}

// View is the field as a watcher sees it. Make one a tick, and give each
// player a copy with their own Seat.
func (f *Field) View() ArenaView {
	snakes := make([]ArenaSnake, ArenaSeats)
	for i := range snakes {
		s := &f.snakes[i]
		snakes[i] = ArenaSnake{
			Body:    s.body.cells(),
			Heading: s.heading,
			Length:  f.length(engine.Seat(i)),
			End:     s.end,
			Killer:  s.killer,
			SafeFor: f.safeFor(engine.Seat(i)),
		}
	}
	return ArenaView{
		Seat:   engine.Nobody,
		Width:  int(f.grid.width),
		Height: int(f.grid.height),
		Snakes: snakes,
		Food:   slices.Clip(f.food),
		Ticks:  f.ticks,
		Deaths: f.deaths,
	}
}
