package pest

import (
	"context"
	"crypto/rand"
	"errors"
	"io"
	"net"
	"strings"
	"time"

	"example.com/arcade/cmd/arcade-bench/internal/crowd"
)

const (
	// outlast is longer than the arcade should bear with a dead client.
	outlast  = 3 * time.Minute
	greeting = "SSH-2.0-bench\r\n"
)

func kinds() []kind {
	return []kind{
		{"stops reading", outlast, time.Second, reader(deaf)},
		{"reads slowly", outlast, time.Second, reader(slow)},
		{"vanishes without closing", outlast, time.Second, vanish},
		{"floods keys", 20 * time.Second, 5 * time.Second, flood},
		{"pastes a megabyte", 20 * time.Second, 5 * time.Second, paste},
		{"resizes a thousand times", 20 * time.Second, 5 * time.Second, resize},
		{"never finishes the handshake", outlast, time.Second, dawdle},
		{"sends scanner garbage", 2 * time.Second, 200 * time.Millisecond, garbage},
		{"connects and drops", 20 * time.Second, 200 * time.Millisecond, drop},
	}
}

// enter opens a screen over a line that can go bad, and discards what it shows.
func enter(ctx context.Context, host crowd.Host, command string) (*line, crowd.Terminal, error) {
	key, err := crowd.NewKey()
	if err != nil {
		return nil, crowd.Terminal{}, errors.Join(errShutOut, err)
	}
	conn, err := host.Dial(ctx, net.Dialer{Control: narrow})
	if err != nil {
		return nil, crowd.Terminal{}, errors.Join(errShutOut, err)
	}
	l := &line{Conn: conn, ctx: ctx}
	terminal, err := host.Open(l, key, command)
	if err != nil {
		return nil, terminal, errors.Join(errShutOut, err)
	}
	go io.Copy(io.Discard, terminal.Screen) //nolint:errcheck // It ends with the connection.
	return l, terminal, nil
}

// repeat does something a number of times, with a pause after each.
func repeat(ctx context.Context, times int, pause time.Duration, do func(i int) error) error {
	for i := range times {
		if err := errors.Join(do(i), crowd.Sleep(ctx, pause)); err != nil {
			return err
		}
	}
	return nil
}

func press(t crowd.Terminal, keys string) error {
	_, err := io.WriteString(t.Keys, keys)
	return err
}

// reader plays on a bad line. A game's own output would take many minutes to
// fill the buffers between the two, so it keeps asking for repaints.
func reader(trouble fault) func(context.Context, crowd.Host, int) error {
	const pause = 100 * time.Millisecond
	return func(ctx context.Context, host crowd.Host, _ int) error {
		l, t, err := enter(ctx, host, crowd.Solo().Command)
		if err != nil {
			return err
		}
		l.suffer(trouble)
		return repeat(ctx, int(outlast/pause), pause, func(i int) error {
			return errors.Join(press(t, "w"), t.Session.WindowChange(crowd.Rows+i%2*6, crowd.Columns+i%2*20))
		})
	}
}

func vanish(ctx context.Context, host crowd.Host, n int) error {
	l, t, err := enter(ctx, host, []string{crowd.Solo().Command, "", "arena"}[n%3])
	if err != nil {
		return err
	}
	if err := press(t, "\x1b[A"); err != nil {
		return err
	}
	l.suffer(gone)
	return errors.Join(io.EOF, t.Session.Wait())
}

// flood sends 100,000 keys in about five seconds.
func flood(ctx context.Context, host crowd.Host, n int) error {
	_, t, err := enter(ctx, host, []string{crowd.Solo().Command, "", "arena"}[n%3])
	if err != nil {
		return err
	}
	keys := strings.Repeat("\x1b[A\x1b[D\x1b[B\x1b[C", 25)
	return repeat(ctx, 1000, 5*time.Millisecond, func(int) error { return press(t, keys) })
}

// paste comes marked as a paste, as bare keys, or with a mark that is never closed.
func paste(ctx context.Context, host crowd.Host, n int) error {
	_, t, err := enter(ctx, host, []string{"24 --mode practice", "guess"}[n%2])
	if err != nil {
		return err
	}
	text := strings.Repeat("1+2*3-4 ", 1<<20/8)
	text = []string{"\x1b[200~" + text + "\x1b[201~", text, "\x1b[200~" + text}[n%3]
	return errors.Join(press(t, text), crowd.Sleep(ctx, time.Second))
}

func resize(ctx context.Context, host crowd.Host, n int) error {
	_, t, err := enter(ctx, host, []string{crowd.Solo().Command, "", "arena"}[n%3])
	if err != nil {
		return err
	}
	sizes := [][2]int{{24, 80}, {1, 1}, {60, 200}, {0, 0}, {25, 81}, {65535, 65535}, {10, 30}}
	return repeat(ctx, 1000, 2*time.Millisecond, func(i int) error {
		size := sizes[i%len(sizes)]
		return t.Session.WindowChange(size[0], size[1])
	})
}

// say sends something in place of a handshake, and waits to be dropped.
func say(ctx context.Context, host crowd.Host, text string) error {
	conn, err := host.Dial(ctx, net.Dialer{})
	if err != nil {
		return errors.Join(errShutOut, err)
	}
	if _, err = io.WriteString(conn, text); err == nil {
		_, err = io.Copy(io.Discard, conn)
	}
	return errors.Join(io.EOF, err)
}

func dawdle(ctx context.Context, host crowd.Host, n int) error {
	return say(ctx, host, []string{"", greeting, greeting + "\x00\x00\x04\x00"}[n%3])
}

func garbage(ctx context.Context, host crowd.Host, n int) error {
	noise := make([]byte, 2048)
	rand.Read(noise)
	texts := []string{
		"GET / HTTP/1.1\r\nHost: localhost\r\n\r\n",
		"\x16\x03\x01\x08\x00" + string(noise),
		"SSH-1.5-scanner\r\n",
		greeting + string(noise),
		string(noise),
	}
	return say(ctx, host, texts[n%len(texts)])
}

// drop leaves at once: after connecting, after logging in, or after opening a game.
func drop(ctx context.Context, host crowd.Host, n int) error {
	if n%3 == 2 {
		_, _, err := enter(ctx, host, crowd.Solo().Command)
		return err
	}
	key, err := crowd.NewKey()
	if err != nil {
		return errors.Join(errShutOut, err)
	}
	conn, err := host.Dial(ctx, net.Dialer{})
	if err == nil && n%3 == 1 {
		_, err = host.Login(conn, key)
	}
	if err != nil {
		return errors.Join(errShutOut, err)
	}
	return nil
}
