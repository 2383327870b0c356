package snake

import "errors"

// order is what one seat does in a tick of the arena: a [Direction], which is
// nothing when it is Straight, or one of the two below.
type order uint8

const (
	spawnOrder = order(Right) + 1 + iota
	removeOrder

	orderBits = 3
)

var errDamagedTick = errors.New("this tick of the arena is damaged")

// orders are all that the seats do in one tick.
type orders [ArenaSeats]order

// text has a byte for each seat that does something, lowest seat first: the
// seat, and the order in the last three bits.
func (o orders) text() string {
	packed := make([]byte, 0, ArenaSeats)
	for seat, given := range o {
		if given != order(Straight) {
			packed = append(packed, byte(seat<<orderBits)|byte(given))
		}
	}
	return string(packed)
}

// readOrders accepts only what a Step of this field could have written.
func (f *Field) readOrders(text string) (orders, error) {
	var tick orders
	last := -1
	for i := range len(text) {
		seat, given := int(text[i]>>orderBits), order(text[i]&(1<<orderBits-1))
		if seat <= last || seat >= ArenaSeats || !f.snakes[seat].obeys(given) {
			return orders{}, errDamagedTick
		}
		tick[seat], last = given, seat
	}
	return tick, nil
}

func (s *rival) obeys(given order) bool {
	if !s.alive() {
		return given == spawnOrder
	}
	return given == removeOrder || s.heading.canTurn(Direction(given))
}
