package delay

import (
	"context"
	"errors"
	"io"
	"net"
	"slices"
	"testing"
	"time"

	"example.com/arcade/cmd/arcade-bench/internal/stats"
)

const ms = time.Millisecond

// echoOver connects through a proxy to a server that sends everything back.
func echoOver(ctx context.Context, t *testing.T, line Line) (*net.TCPConn, *Proxy) {
	t.Helper()
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = listener.Close() })
	go func() {
		if conn, err := listener.Accept(); err == nil {
			_, _ = io.Copy(conn, conn)
			_ = conn.Close()
		}
	}()
	proxy, err := Start(ctx, listener.Addr().String(), line)
	if err != nil {
		t.Fatal(err)
	}
	conn, err := net.Dial("tcp", proxy.Address)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = conn.Close() })
	if err := conn.SetDeadline(time.Now().Add(30 * time.Second)); err != nil {
		t.Fatal(err)
	}
	return conn.(*net.TCPConn), proxy
}

func TestChunksKeepTheirOrderAndOutliveAClose(t *testing.T) {
	// The jitter is far more than the time between chunks, so many would overtake.
	conn, proxy := echoOver(t.Context(), t, Line{RoundTrip: 40 * ms, Jitter: 40 * ms})
	var sent []byte
	for i := range byte(200) {
		sent = append(sent, i)
		if _, err := conn.Write([]byte{i}); err != nil {
			t.Fatal(err)
		}
		time.Sleep(ms / 2)
	}
	if err := conn.CloseWrite(); err != nil {
		t.Fatal(err)
	}
	if got, err := io.ReadAll(conn); err != nil || !slices.Equal(got, sent) {
		t.Errorf("got %v, %v", got, err)
	}
	var overdue stats.Histogram
	if proxy.Overdue(&overdue); overdue.Longest() == 0 {
		t.Error("the proxy did not time its own deliveries")
	}
}

func TestAnEchoTakesTheRoundTripAndTheContextHangsUp(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	conn, _ := echoOver(ctx, t, Line{RoundTrip: 80 * ms, Jitter: 10 * ms})
	start, data := time.Now(), []byte{1}
	if _, err := conn.Write(data); err != nil {
		t.Fatal(err)
	}
	if _, err := conn.Read(data); err != nil || time.Since(start) < 70*ms {
		t.Errorf("after %v: %v", time.Since(start), err)
	}
	cancel()
	if _, err := conn.Read(data); !errors.Is(err, io.EOF) {
		t.Errorf("got %v, want the end of the connection", err)
	}
}

func TestEachWayTakesHalf(t *testing.T) {
	for line, want := range map[Line][2]time.Duration{
		{200 * ms, 10 * ms}: {95 * ms, 105 * ms},
		{0, 10 * ms}:        {0, 5 * ms},
		{80 * ms, 0}:        {40 * ms, 40 * ms},
	} {
		var drawn []time.Duration
		for range 5000 {
			drawn = append(drawn, line.oneWay().Round(ms))
		}
		if got := [2]time.Duration{slices.Min(drawn), slices.Max(drawn)}; got != want {
			t.Errorf("%+v: delays span %v, want %v", line, got, want)
		}
	}
}
