package snake

import (
	"errors"
	"time"

	"example.com/arcade/engine"
)

var (
	errOnlyFieldMoves = errors.New("a life in the arena takes only the moves that its field recorded")
	errNotInScene     = errors.New("the opening scene of the arena has no living snake on this seat")
)

// life replays one snake's time on a Field: a scene, then ticks until it dies.
type life struct {
	field   *Field
	seat    engine.Seat
	version int
	begun   bool
}

func newLife(setup engine.Setup) *life {
	return &life{field: bareField(setup.Seed), seat: setup.Seat, version: setup.Version}
}

func (l *life) Apply(move engine.Move) error {
	switch {
	case l.begun && !l.field.alive(l.seat):
		return engine.ErrOver
	case move.Kind != engine.Input || move.Seat != 0:
		return errOnlyFieldMoves
	case !l.begun:
		return l.begin(move.Text)
	}
	tick, waited, err := l.field.readOrders(move.Text)
	if err != nil {
		return err
	}
	if l.version < waitingVersion && waited != (seatSet{}) {
		return errDamagedTick
	}
	l.field.replay(tick, waited)
	return nil
}

func (l *life) begin(scene string) error {
	field, err := readScene(l.field.seed, scene)
	if err != nil {
		return err
	}
	if !field.alive(l.seat) {
		return errNotInScene
	}
	l.field, l.begun = field, true
	return nil
}

func (l *life) Clock() time.Duration {
	if l.field.alive(l.seat) {
		return ArenaTick
	}
	return 0
}

func (l *life) View() engine.View {
	view := l.field.View()
	view.Seat = l.seat
	return view
}
