package snake

import (
	"slices"

	"example.com/arcade/engine"
)

const mostDeaths = 8

// Death is a crash in the arena.
type Death struct {
	// Killer is the seat whose snake was hit, or engine.Nobody.
	Seat, Killer engine.Seat
	End          Cause
	// At is where the head was, on the field's tick number Tick.
	At   Point
	Tick int
}

func (f *Field) noteDeath(seat engine.Seat) {
	if s := &f.snakes[seat]; s.end != Quit {
		kept := f.deaths[:min(len(f.deaths), mostDeaths-1)]
		f.deaths = append([]Death{{seat, s.killer, s.end, s.body.head(), f.ticks}}, kept...)
	}
}

// forgetDeaths keeps a seat's next player from being named in its last one's crashes.
func (f *Field) forgetDeaths(seat engine.Seat) {
	f.deaths = slices.DeleteFunc(slices.Clone(f.deaths), func(d Death) bool { return d.Seat == seat || d.Killer == seat })
}
