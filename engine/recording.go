package engine

import (
	"encoding/binary"
	"errors"
	"fmt"
	"math"
)

const (
	plainFormat   = 1
	optionsFormat = 2
	// maxMoves is far more than two hours of the fastest game, and keeps a
	// damaged count from unpacking for ever.
	maxMoves = 1 << 21
)

var errDamaged = errors.New("the recording is damaged")

// Recording is a whole run. One that stops before the game is over was quit.
type Recording struct {
	Setup Setup
	Moves Log
}

// Replay plays a recording through and returns the game as it was left.
func Replay(rules Rules, recording Recording) (Game, error) {
	game, err := rules.New(recording.Setup)
	if err != nil {
		return nil, fmt.Errorf("starting the replay: %w", err)
	}
	n := 0
	for move := range recording.Moves.All() {
		n++
		if err := game.Apply(move); err != nil {
			return nil, fmt.Errorf("replaying move %d: %w", n, err)
		}
	}
	return game, nil
}

// MarshalBinary writes the format byte; Game and Mode, each after its length;
// Version, Seat, Speed, Digits and Tries as uvarints; the seed; and the [Log].
// That is format 1. A setup with Options is in format 2, which has them after
// Mode, likewise after their length.
func (r Recording) MarshalBinary() ([]byte, error) {
	setup := r.Setup
	data, texts := []byte{plainFormat}, []string{setup.Game, setup.Mode}
	if setup.Options != "" {
		data[0], texts = optionsFormat, append(texts, setup.Options)
	}
	for _, text := range texts {
		data = binary.AppendUvarint(data, uint64(len(text)))
		data = append(data, text...)
	}
	for _, n := range []int{setup.Version, int(setup.Seat), setup.Speed, setup.Digits, setup.Tries} {
		if n < 0 {
			return nil, fmt.Errorf("a setup cannot hold the negative number %d", n)
		}
		data = binary.AppendUvarint(data, uint64(n))
	}
	data = append(data, setup.Seed[:]...)
	return r.Moves.appendTo(data), nil
}

// UnmarshalBinary reads what MarshalBinary wrote.
func (r *Recording) UnmarshalBinary(data []byte) error {
	if len(data) == 0 {
		return errDamaged
	}
	if data[0] != plainFormat && data[0] != optionsFormat {
		return fmt.Errorf("the recording has format %d, and this version reads up to format %d", data[0], optionsFormat)
	}
	d := decoder{data: data[1:]}
	var read Recording
	setup := &read.Setup
	setup.Game = string(d.bytes(d.number()))
	setup.Mode = string(d.bytes(d.number()))
	if data[0] == optionsFormat {
		setup.Options = string(d.bytes(d.number()))
	}
	setup.Version, setup.Seat = d.number(), Seat(d.number())
	setup.Speed, setup.Digits, setup.Tries = d.number(), d.number(), d.number()
	copy(setup.Seed[:], d.bytes(len(setup.Seed)))
	cursor := newCursor(d)
	for move, ok := cursor.Next(); ok && read.Moves.Len() <= maxMoves; move, ok = cursor.Next() {
		read.Moves.Append(move)
	}
	if cursor.rest.damaged || read.Moves.Len() > maxMoves {
		return errDamaged
	}
	*r = read
	return nil
}

// decoder reads zeros once it has met damage, so callers check once, at the end.
type decoder struct {
	data    []byte
	damaged bool
}

func (d *decoder) number() int {
	n, size := binary.Uvarint(d.data)
	if d.damaged || size <= 0 || n > math.MaxInt32 {
		d.damaged = true
		return 0
	}
	d.data = d.data[size:]
	return int(n)
}

func (d *decoder) bytes(n int) []byte {
	if d.damaged || n > len(d.data) {
		d.damaged = true
		return nil
	}
	taken := d.data[:n]
	d.data = d.data[n:]
	return taken
}
