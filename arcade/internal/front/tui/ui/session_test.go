package ui_test

import (
	"bytes"
	"fmt"
	"io"
	"net/netip"
	"path/filepath"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"charm.land/log/v2"

	"example.com/arcade/arcade/internal/front/tui/ui"
	"example.com/arcade/arcade/internal/hall"
	"example.com/arcade/arcade/internal/metrics"
	"example.com/arcade/arcade/internal/players"
	"example.com/arcade/arcade/internal/store"
	"example.com/arcade/arcade/internal/term/canvas"
	"example.com/arcade/arcade/internal/term/terminal"
)

// counter counts ticks of its own, and breaks on request.
type counter struct {
	ui.Base
	session *ui.Session
	ticker  *ui.Ticker
	ticks   int
}

func (c *counter) Help() ui.Help { return ui.Help{} }

func (c *counter) Draw(on *canvas.Canvas) {
	on.Text(0, c.ticks%2, canvas.Plain, fmt.Sprintf("<%d>", c.ticks))
}

func (c *counter) Key(key terminal.Key) {
	switch key.Letter() {
	case 't':
		c.ticker = c.session.NewTicker(c.tick)
		c.tick()
	case 'k':
		panic("in a key")
	case 'd':
		c.session.Do(func() func() { panic("in a command") })
	}
}

func (c *counter) tick() {
	if c.ticks++; c.ticks < 1000 {
		c.ticker.At(c.session.Now.Add(100 * time.Millisecond))
	}
}

// start runs a counter, and returns its keyboard, its output and how it ends.
func start(t *testing.T, logged io.Writer) (io.WriteCloser, io.Reader, <-chan error) {
	records, err := store.OpenSQLite(t.Context(), filepath.Join(t.TempDir(), "db"))
	if err != nil {
		t.Fatal(err)
	}
	members, err := players.Open(t.Context(), records, players.Options{})
	if err != nil {
		t.Fatal(err)
	}
	visit, err := hall.New(hall.Options{Club: members, Log: log.New(logged), Metrics: metrics.New()}).Enter(members.Enter(t.Context(), ""), netip.Addr{})
	if err != nil {
		t.Fatal(err)
	}
	in, keyboard := io.Pipe()
	display, out := io.Pipe()
	term := &terminal.Terminal{In: in, Out: out, Err: out, TTY: true}
	term.Window.Set(terminal.NewSize(0, 0))
	ended := make(chan error, 1)
	go func() {
		ended <- ui.Run(visit, term, func(s *ui.Session) error { s.Push(&counter{session: s}); return nil })
		_ = out.Close()
	}()
	t.Cleanup(func() {
		_ = keyboard.Close()
		visit.Close()
		members.Close()
		_ = records.Close()
	})
	return keyboard, display, ended
}

func TestAClientThatStopsReadingSkipsToTheLatestFrame(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		keyboard, display, ended := start(t, io.Discard)
		synctest.Wait()
		_, _ = io.WriteString(keyboard, "t")
		time.Sleep(time.Hour)
		go func() {
			time.Sleep(time.Second)
			_ = keyboard.Close()
		}()
		sent, _ := io.ReadAll(display)
		if frames := strings.Count(string(sent), "\x1b[1;"); frames != 2 || !strings.Contains(string(sent), "1000>") || <-ended != nil {
			t.Errorf("want the first frame and the last, and got %q", sent)
		}
	})
}

func TestAPanicEndsTheSessionWithItsTerminalRestored(t *testing.T) {
	for key, cause := range map[string]string{"k": "in a key", "d": "in a command"} {
		synctest.Test(t, func(t *testing.T) {
			var logged bytes.Buffer
			keyboard, display, ended := start(t, &logged)
			_, _ = io.WriteString(keyboard, key)
			sent, _ := io.ReadAll(display)
			if err := <-ended; err == nil || !strings.HasSuffix(string(sent), canvas.Leave) || !strings.Contains(logged.String(), cause) {
				t.Errorf("a panic %s ended with %v, sent %q and logged %q", cause, err, sent, logged.String())
			}
		})
	}
}
