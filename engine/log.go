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
	data := l.appendTo(nil)
	return func(yield func(Move) bool) { unpack(&decoder{data: data}, yield) }
}

func (l *Log) appendTo(data []byte) []byte {
	data = append(slices.Grow(data, len(l.packed)+binary.MaxVarintLen64), l.packed...)
	return binary.AppendUvarint(data, l.idle)
}

// unpack stops at damage, which it leaves marked in the decoder.
func unpack(d *decoder, yield func(Move) bool) {
	var wait time.Duration
	for {
		for range d.number() {
			if !yield(Move{Wait: wait}) {
				return
			}
		}
		if d.damaged || len(d.data) == 0 {
			return
		}
		head := d.number()
		if head&1 != 0 {
			wait = time.Duration(d.number()) * time.Millisecond
		}
		move := Move{Kind: Kind(head >> 2 & 3), Seat: Seat(head >> 1 & 1), Wait: wait, Text: string(d.bytes(head >> 4))}
		if d.damaged || !yield(move) {
			return
		}
	}
}
