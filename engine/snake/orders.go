package snake

import "errors"

// order is what one seat does in a tick of the arena: a [Direction], which is
// nothing when it is Straight, a spawn or a removal.
type order uint8

const (
	spawnOrder = order(Right) + 1 + iota
	removeOrder
	// waitOrder is only in the text of a tick, where it may follow a turn.
	waitOrder

	orderBits = 3
)

var errDamagedTick = errors.New("this tick of the arena is damaged")

// orders are all that the seats do in one tick.
type orders [ArenaSeats]order

// text has a byte for each seat that does something, lowest seat first: the
// seat, and the order in the last three bits. A snake that waited in front of
// a crash has a byte with waitOrder, after that of its turn if it has one.
func (o orders) text(waited seatSet) string {
	packed := make([]byte, 0, 2*ArenaSeats)
	for seat, given := range o {
		if given != order(Straight) {
			packed = append(packed, byte(seat<<orderBits)|byte(given))
		}
		if waited[seat] {
			packed = append(packed, byte(seat<<orderBits)|byte(waitOrder))
		}
	}
	return string(packed)
}

// readOrders accepts only orders that the snakes of this field could be given.
func (f *Field) readOrders(text string) (tick orders, waited seatSet, err error) {
	last := -1
	for i := range len(text) {
		seat, given := int(text[i]>>orderBits), order(text[i]&(1<<orderBits-1))
		switch {
		case seat < last || seat >= ArenaSeats || waited[seat]:
			return orders{}, seatSet{}, errDamagedTick
		case given == waitOrder && f.snakes[seat].alive() && tick[seat] != removeOrder:
			waited[seat] = true
		case seat > last && f.snakes[seat].obeys(given):
			tick[seat] = given
		default:
			return orders{}, seatSet{}, errDamagedTick
		}
		last = seat
	}
	return tick, waited, nil
}

func (s *rival) obeys(given order) bool {
	if !s.alive() {
		return given == spawnOrder
	}
	return given == removeOrder || s.heading.canTurn(Direction(given))
}
