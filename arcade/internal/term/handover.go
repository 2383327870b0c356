package term

import (
	"io"
	"sync/atomic"
)

// Handover passes one input from reader to reader without losing a byte,
// although the last may still be waiting in a Read.
type Handover struct {
	in      io.Reader
	current atomic.Pointer[heldInput]
	// turn is taken for each Read, and guards the rest.
	turn   chan struct{}
	unread []byte
	ended  error
}

// NewHandover takes over an input.
func NewHandover(in io.Reader) *Handover { return &Handover{in: in, turn: make(chan struct{}, 1)} }

// Next returns the input's new reader. For all earlier ones it ends.
func (h *Handover) Next() io.Reader {
	next := &heldInput{h}
	h.current.Store(next)
	return next
}

type heldInput struct{ *Handover }

func (r *heldInput) Read(p []byte) (n int, err error) {
	r.turn <- struct{}{}
	defer func() { <-r.turn }()
	switch {
	case r.current.Load() != r:
		return 0, io.EOF
	case len(r.unread) > 0:
		n = copy(p, r.unread)
		r.unread = r.unread[n:]
		return n, nil
	case r.ended != nil:
		return 0, r.ended
	}
	if n, r.ended = r.in.Read(p); r.current.Load() != r {
		r.unread = append(r.unread, p[:n]...)
		return 0, io.EOF
	}
	return n, r.ended
}
