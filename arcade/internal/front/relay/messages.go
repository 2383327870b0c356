package relay

import (
	"encoding/binary"
	"io"
	"slices"
)

// kind is what a message on a channel's stream holds. The node with the
// player's connection sends one guestState, and after it only the player's
// keys, as they are. The other node sends nothing but messages. That keeps each
// write whole, which a browser needs, and keeps a ping behind the frame before it.
type kind byte

const (
	guestState kind = iota
	stdout
	stderr
	// question has one byte, a lane, which an answerRequest repeats.
	question
	// end has an ending.
	end
)

// A lane carries one question at a time. The first two are pings, which the
// player's client answers. The last is answered once all before it is written to that client.
const (
	pingLane, secondPingLane, caughtUpLane = 0, 1, 2
	lanes                                  = 3
)

// headerBytes are a kind and a length.
const headerBytes = 5

func writeMessage(to io.Writer, of kind, body []byte) error {
	message := append(make([]byte, 0, headerBytes+len(body)), byte(of))
	_, err := to.Write(append(binary.BigEndian.AppendUint32(message, uint32(len(body))), body...))
	return err
}

// readMessage puts the body in scratch, if it fits.
func readMessage(from io.Reader, scratch []byte) (of kind, body []byte, err error) {
	header := slices.Grow(scratch[:0], headerBytes)[:headerBytes]
	if _, err := io.ReadFull(from, header); err != nil {
		return 0, nil, err
	}
	of, length := kind(header[0]), int(binary.BigEndian.Uint32(header[1:]))
	body = slices.Grow(scratch[:0], length)[:length]
	_, err = io.ReadFull(from, body)
	return of, body, err
}
