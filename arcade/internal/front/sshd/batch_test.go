package sshd

import (
	"net"
	"os"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"example.com/arcade/arcade/internal/arcadetest/writelog"
	"example.com/arcade/arcade/internal/lag"
)

func TestAFrameSharesThePingsWriteAndNeverWaitsForIt(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		shared := 0
		for range 1000 {
			conn := &writelog.Conn{}
			b := &batcher{Conn: conn}
			meter := lag.NewMeter(func() error {
				_, _ = b.Write([]byte("ping"))
				return net.ErrClosed
			})
			b.game.Store(meter)
			meter.Sample(time.Now(), 0)
			_, _ = b.Write([]byte("frame"))
			synctest.Wait()
			if sent := strings.Join(conn.Writes, ""); sent != "frameping" && sent != "pingframe" {
				t.Fatalf("with no time passed, the writes were %q", conn.Writes)
			}
			if len(conn.Writes) == 1 {
				shared++
			}
		}
		if shared == 0 {
			t.Error("no frame went with its ping")
		}
	})
}

// lateStart is a connection whose first read begins after its deadline.
type lateStart struct {
	net.Conn
	reads int
}

func (*lateStart) SetReadDeadline(time.Time) error { return nil }

func (c *lateStart) Read(p []byte) (int, error) {
	if c.reads++; c.reads == 1 {
		return 0, os.ErrDeadlineExceeded
	}
	return copy(p, "w"), nil
}

func TestABusyMomentIsNotTakenForSilence(t *testing.T) {
	if n, err := (&batcher{Conn: &lateStart{}}).readWaiting(make([]byte, 8)); n != 1 || err != nil {
		t.Errorf("a waiting key gave %d bytes and %v", n, err)
	}
}
