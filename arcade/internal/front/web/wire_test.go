package web

import (
	"io"
	"net"
	"slices"
	"strings"
	"sync/atomic"
	"testing"
	"testing/synctest"
	"time"

	"example.com/arcade/arcade/internal/arcadetest/writelog"
)

// watched runs a test on a wire whose client answers probes, or does not.
func watched(t *testing.T, answers bool, test func(w *wire, client net.Conn, dropped <-chan string)) {
	synctest.Test(t, func(*testing.T) {
		client, server := net.Pipe()
		dropped := make(chan string, 1)
		w := newWire(server, func(reason string) { dropped <- reason })
		defer w.cut()
		w.watch(func() (err error) {
			if answers {
				_, err = io.WriteString(client, pongWord)
			}
			return err
		})
		test(w, client, dropped)
	})
}

func TestAWireIsDroppedWhenItsClientIsDeadOrStalled(t *testing.T) {
	for _, c := range []struct {
		answers, writes bool
		reason          string
		after           time.Duration
	}{
		{answers: true, after: 10 * time.Minute},
		{reason: "dead_peer", after: 90 * time.Second},
		{answers: true, writes: true, reason: "stalled", after: 45 * time.Second},
	} {
		watched(t, c.answers, func(w *wire, _ net.Conn, dropped <-chan string) {
			go func() { _, _ = io.Copy(io.Discard, w) }()
			if c.writes {
				go func() { _, _ = io.WriteString(w, "a frame that nobody reads") }()
			}
			start, reason := time.Now(), ""
			select {
			case reason = <-dropped:
			case <-time.After(10 * time.Minute):
			}
			if took := time.Since(start); reason != c.reason || took != c.after {
				t.Errorf("%+v: %q after %v", c, reason, took)
			}
		})
	}
}

func TestAFloodIsReadSlowly(t *testing.T) {
	watched(t, false, func(w *wire, client net.Conn, _ <-chan string) {
		var read atomic.Int64
		go func() { _, _ = client.Write(make([]byte, 1<<20)) }()
		go func() {
			for buffer := make([]byte, readBuffer); ; {
				n, err := w.Read(buffer)
				if read.Add(int64(n)); err != nil {
					return
				}
			}
		}()
		time.Sleep(10 * time.Second)
		synctest.Wait()
		if got, want := read.Load(), int64(burstBytes+10*bytesASecond); got > want || got < want-2*readBuffer {
			t.Errorf("%d bytes were read in ten seconds, want %d", got, want)
		}
	})
}

func TestAFrameSharesAWriteWithThePingThatFollows(t *testing.T) {
	log, large := new(writelog.Conn), strings.Repeat("x", writeBuffer+1)
	w := newWire(log, nil)
	write := func(text string, pingFollows bool) {
		w.aboutToPing = func() bool { return pingFollows }
		if n, err := io.WriteString(w, text); n != len(text) || err != nil {
			t.Errorf("writing %d bytes gave %d, %v", len(text), n, err)
		}
	}
	write("one", false)
	write("two", true)
	write(" ping", false)
	write(large, true)
	write("last", true)
	w.closing.Store(true)
	write(" close", true)
	if want := []string{"one", "two ping", large, "last close"}; !slices.Equal(log.Writes, want) {
		t.Errorf("the writes were %.20q, want %.20q", log.Writes, want)
	}
}
