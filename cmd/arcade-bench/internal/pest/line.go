package pest

import (
	"context"
	"io"
	"net"
	"sync/atomic"
	"time"

	"example.com/arcade/cmd/arcade-bench/internal/crowd"
)

// fault is what is wrong with a line: 0 for nothing.
type fault int32

const (
	// slow takes 256 bytes a second.
	slow fault = iota + 1
	// deaf takes nothing, so the server's writes come to block.
	deaf
	// gone takes everything and answers nothing. TCP sees no fault in that, so
	// only the server's own keepalives can find it out.
	gone
)

// line is a connection that can go bad beneath SSH.
type line struct {
	net.Conn
	ctx   context.Context
	fault atomic.Int32
}

func (l *line) suffer(f fault) { l.fault.Store(int32(f)) }

func (l *line) Read(p []byte) (int, error) {
	switch fault(l.fault.Load()) {
	case slow:
		if err := crowd.Sleep(l.ctx, 250*time.Millisecond); err != nil {
			return 0, err
		}
		p = p[:min(len(p), 64)]
	case deaf:
		<-l.ctx.Done()
		return 0, l.ctx.Err()
	case gone:
		_, _ = io.Copy(io.Discard, l.Conn) // However it ends, the line is closed.
		return 0, io.EOF
	}
	return l.Conn.Read(p)
}

func (l *line) Write(p []byte) (int, error) {
	if fault(l.fault.Load()) == gone {
		return len(p), nil
	}
	return l.Conn.Write(p)
}
