package engine

import (
	"encoding/binary"
	"iter"
	"slices"
	"time"
)

// Log is a list of moves, packed as it grows. Its zero value is empty.
//
// A move that repeats the last Wait and says nothing, like a snake going
// straight on, is idle and only counted. Each other move is written as
//
//	uvarint  idle moves before it
//	uvarint  len(Text)<<4 | Kind<<2 | Seat<<1 | (1 if Wait changed)
//	uvarint  Wait in milliseconds, if it changed
//	bytes    Text
//
// and a last uvarint counts the idle moves at the end.
type Log struct {
	packed  []byte
	idle    uint64
	wait    time.Duration
	elapsed time.Duration
	moves   int
}

// Append adds a move. Its Seat must be 0 or 1.
func (l *Log) Append(move Move) {
	move.Wait = move.Wait.Truncate(time.Millisecond)
	l.moves++
	l.elapsed += move.Wait
	if move == (Move{Wait: l.wait}) {
		l.idle++
		return
	}
	head := uint64(len(move.Text))<<4 | uint64(move.Kind&3)<<2 | uint64(move.Seat&1)<<1
	l.packed = binary.AppendUvarint(l.packed, l.idle)
	if move.Wait == l.wait {
		l.packed = binary.AppendUvarint(l.packed, head)
	} else {
		l.packed = binary.AppendUvarint(l.packed, head|1)
		l.packed = binary.AppendUvarint(l.packed, uint64(move.Wait.Milliseconds()))
	}
	l.packed = append(l.packed, move.Text...)
	l.idle, l.wait = 0, move.Wait
}

// Len counts the moves.
func (l *Log) Len() int { return l.moves }

// Size is about how many bytes the moves take.
func (l *Log) Size() int { return len(l.packed) }

// Elapsed is how long the clock ran over all the moves.
func (l *Log) Elapsed() time.Duration { return l.elapsed }

// All yields the moves in order.
func (l *Log) All() iter.Seq[Move] {
	return func(yield func(Move) bool) {
		cursor := l.Cursor()
		for {
			if move, ok := cursor.Next(); !ok || !yield(move) {
				return
			}
		}
	}
}

// Cursor reads the moves that the log holds now, one at a time.
func (l *Log) Cursor() *Cursor { return newCursor(decoder{data: l.appendTo(nil)}) }

func (l *Log) appendTo(data []byte) []byte {
	data = append(slices.Grow(data, len(l.packed)+binary.MaxVarintLen64), l.packed...)
	return binary.AppendUvarint(data, l.idle)
}

// Cursor is a place in a [Log].
type Cursor struct {
	rest decoder
	idle int
	wait time.Duration
}

func newCursor(packed decoder) *Cursor {
	c := &Cursor{rest: packed}
	c.idle = c.rest.number()
	return c
}

// Next returns the next move, or false after the last.
func (c *Cursor) Next() (Move, bool) {
	if c.idle > 0 {
		c.idle--
		return Move{Wait: c.wait}, true
	}
	if c.rest.damaged || len(c.rest.data) == 0 {
		return Move{}, false
	}
	head := c.rest.number()
	if head&1 != 0 {
		c.wait = time.Duration(c.rest.number()) * time.Millisecond
	}
	move := Move{Kind: Kind(head >> 2 & 3), Seat: Seat(head >> 1 & 1), Wait: c.wait, Text: string(c.rest.bytes(head >> 4))}
	c.idle = c.rest.number()
	return move, !c.rest.damaged
}
