package sshd

import (
	"net"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"example.com/arcade/arcade/internal/lag"
)

type writeLog struct {
	net.Conn
	writes []string
}

func (l *writeLog) Write(p []byte) (int, error) {
	l.writes = append(l.writes, string(p))
	return len(p), nil
}

func TestAFrameSharesThePingsWriteAndNeverWaitsForIt(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		shared := 0
		for range 1000 {
			conn := &writeLog{}
			b := &batcher{Conn: conn}
			meter := lag.NewMeter(func() error {
				_, _ = b.Write([]byte("ping"))
				return net.ErrClosed
			})
			b.game.Store(meter)
			meter.Sample(time.Now(), 0)
			_, _ = b.Write([]byte("frame"))
			synctest.Wait()
			if sent := strings.Join(conn.writes, ""); sent != "frameping" && sent != "pingframe" {
				t.Fatalf("with no time passed, the writes were %q", conn.writes)
			}
			if len(conn.writes) == 1 {
				shared++
			}
		}
		if shared == 0 {
			t.Error("no frame went with its ping")
		}
	})
}
