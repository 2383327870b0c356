package browser_test

import (
	"bytes"
	"context"
	"crypto/rand"
	"fmt"
	"io"
	"net"
	"net/http"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/coder/websocket"
	"golang.org/x/crypto/ssh"

	"example.com/arcade/arcade"
	"example.com/arcade/arcade/internal/arcadetest"
)

// client is a bare socket, for what the page's script would never do.
type client struct {
	*websocket.Conn
	t *testing.T
	// answerAfter delays the answers to pings.
	answerAfter time.Duration
}

func headerFor(site string, more ...string) http.Header {
	header := http.Header{"Origin": {site}, "Cookie": {"arcade_player=" + rand.Text()}}
	for i := 0; i < len(more); i += 2 {
		header.Set(more[i], more[i+1])
	}
	return header
}

func dial(t *testing.T, url string, options websocket.DialOptions, hello string) client {
	t.Helper()
	conn, _, err := websocket.Dial(t.Context(), url, &options) //nolint:bodyclose // The socket has the body.
	check(t, err)
	t.Cleanup(func() { _ = conn.CloseNow() })
	conn.SetReadLimit(-1)
	check(t, conn.Write(t.Context(), websocket.MessageText, []byte(hello)))
	return client{Conn: conn, t: t}
}

// open starts what a page would, in line mode.
func open(t *testing.T, server *arcadetest.Server, page string, header http.Header) client {
	t.Helper()
	return dial(t, server.Web+"/socket"+page, websocket.DialOptions{HTTPHeader: header}, `{"plain": true}`)
}

// hears reads, and answers pings, until the output has some text.
func (c client) hears(text string) client {
	c.t.Helper()
	ctx, cancel := context.WithTimeout(c.t.Context(), arcadetest.Patience)
	defer cancel()
	for heard := ""; !strings.Contains(heard, text); {
		kind, message, err := c.Read(ctx)
		if err != nil {
			c.t.Fatalf("%v, with no %q in:\n%s", err, text, heard)
		}
		if kind == websocket.MessageBinary {
			heard += string(message)
		} else {
			// The next read says if the socket has gone.
			time.AfterFunc(c.answerAfter, func() { _ = c.Write(c.t.Context(), websocket.MessageText, []byte("pong")) })
		}
	}
	return c
}

const guessing = "4 different digits"

func TestOnlyTheArcadesOwnPagesOpenASocket(t *testing.T) {
	t.Parallel()
	server := arcadetest.Start(t, func(c *arcade.Config) { c.PublicURL = "https://arcade.test" })
	others := []string{"", "null", "https://other.test", "http://arcade.test", "https://arcade.test.other.test", "http://127.0.0.1:1"}
	for _, origin := range others {
		_, response, err := websocket.Dial(t.Context(), server.Web+"/socket/play", &websocket.DialOptions{HTTPHeader: headerFor(origin)}) //nolint:bodyclose // Dial closes it.
		if err == nil || response.StatusCode != http.StatusForbidden {
			t.Errorf("from %q: %v", origin, err)
		}
	}
	if refused := server.Metric(t, `arcade_refusals_total{reason="origin"}`); refused != float64(len(others)) {
		t.Errorf("%v were counted", refused)
	}
	open(t, server, "/play/guess", headerFor(server.Web)).hears(guessing)
	open(t, server, "/play/guess", headerFor("https://arcade.test")).hears(guessing)
}

func TestBehindAnHTTPSProxyNothingPlainCounts(t *testing.T) {
	t.Parallel()
	for name, tweak := range map[string]func(*arcade.Config){
		"a public URL":    func(c *arcade.Config) { c.PublicURL = "https://arcade.test" },
		"a trusted proxy": func(c *arcade.Config) { c.TrustedProxies = []string{"127.0.0.1"} },
	} {
		server := arcadetest.Start(t, tweak)
		from := func(origin, cookie string) websocket.DialOptions {
			return websocket.DialOptions{Host: "arcade.test", HTTPHeader: headerFor(origin, "X-Forwarded-Proto", "https", "Cookie", cookie+"="+rand.Text())}
		}
		plain := from("http://arcade.test", "__Host-arcade_player")
		if _, response, err := websocket.Dial(t.Context(), server.Web+"/socket/play", &plain); err == nil || response.StatusCode != http.StatusForbidden { //nolint:bodyclose // Dial closes it.
			t.Errorf("with %s, a plain page gets %v", name, err)
		}
		const rename = `{"plain": true, "typed": "name Ada"}`
		dial(t, server.Web+"/socket/play", from("https://arcade.test", "arcade_player"), rename).hears("a guest cannot")
		dial(t, server.Web+"/socket/play", from("https://arcade.test", "__Host-arcade_player"), rename).hears("You are now")
	}
}

func TestATrustedProxyCanBeMadeToNameItsClient(t *testing.T) {
	t.Parallel()
	server := arcadetest.Start(t, func(c *arcade.Config) { c.TrustedProxies, c.RequireProxyHeader = []string{"127.0.0.1"}, true })
	open(t, server, "/play/guess", headerFor(server.Web)).hears("the proxy did not say")
	open(t, server, "/play/guess", headerFor(server.Web, "X-Forwarded-For", "192.0.2.1")).hears(guessing)
}

func TestAnAddressStartsOnlyWhatIsListed(t *testing.T) {
	t.Parallel()
	server := arcadetest.Start(t)
	for _, page := range []string{"/play/forget", "/play/link", "/play/name", "/play/admin", "/play/daily", "/play/snake?mode=--seed", "/forget/--yes", "/watch/" + strings.Repeat("a", 65), "/watch/%1B"} {
		for _, prefix := range []string{"", "/socket"} {
			if status, _ := arcadetest.Get(t, server.Web+prefix+page); status != http.StatusNotFound {
				t.Errorf("%s gives %d", prefix+page, status)
			}
		}
	}
	open(t, server, "/watch/--help", headerFor(server.Web)).hears(`"--help"`)
	open(t, server, "/play?typed=me&command=me", headerFor(server.Web)).hears("To play, type")
	for page, asks := range map[string]bool{
		"/play": false, "/play/24": false, "/watch/ada": false,
		"/play/24?mode=DAILY": true, "/play/24?mode=duel": true, "/play/24?room=a1": true, "/join/a": true,
	} {
		if status, html := arcadetest.Get(t, server.Web+page); status != http.StatusOK || strings.Contains(html, `data-tap=""`) == asks {
			t.Errorf("%s gives %d, and should ask for a tap: %t", page, status, asks)
		}
	}
}

func TestTheSiteCanBeKeptReadOnly(t *testing.T) {
	t.Parallel()
	server := arcadetest.Start(t, func(c *arcade.Config) { c.NoBrowserPlay = true })
	for _, page := range []string{"/play", "/socket/play", "/watch/ada", "/join/abcde"} {
		if status, _ := arcadetest.Get(t, server.Web+page); status != http.StatusNotFound {
			t.Errorf("%s gives %d", page, status)
		}
	}
	if status, home := arcadetest.Get(t, server.Web); status != http.StatusOK || strings.Contains(home, `href="/play`) {
		t.Errorf("the front page gives %d, or offers to play", status)
	}
}

func TestBrowsersAndSSHShareAnAddressesLimits(t *testing.T) {
	t.Parallel()
	server := arcadetest.Start(t, func(c *arcade.Config) { c.MaxPerIP = 2 })
	server.Connect(t, nil)
	open(t, server, "/play/guess", headerFor(server.Web)).hears(guessing)
	// Nobody is trusted to name another address.
	open(t, server, "/play/guess", headerFor(server.Web, "X-Forwarded-For", "192.0.2.1")).hears("too many connections from your address")
	if _, err := server.Dial(nil, ""); err == nil || !strings.Contains(err.Error(), "too many connections") {
		t.Errorf("SSH gives %v", err)
	}

	server = arcadetest.Start(t, func(c *arcade.Config) { c.ConnectRate, c.MaxSessions = 2, 1 })
	for _, answer := range []string{guessing, "the arcade is full", "too many new connections"} {
		open(t, server, "/play/guess", headerFor(server.Web)).hears(answer)
	}
}

func TestBansReachBrowsersBehindATrustedProxy(t *testing.T) {
	t.Parallel()
	key, admins := arcadetest.NewKey(t), filepath.Join(t.TempDir(), "admins")
	check(t, os.WriteFile(admins, ssh.MarshalAuthorizedKey(key.PublicKey()), 0o600))
	server := arcadetest.Start(t, func(c *arcade.Config) { c.Admins, c.TrustedProxies = admins, []string{"127.0.0.1", "198.51.100.0/24"} })
	admin := server.Connect(t, key)
	admin.Output("admin ban 192.0.2.0/24")
	for forwarded, answer := range map[string]string{
		"192.0.2.1":                  "banned",
		"203.0.113.1, 192.0.2.1":     "banned",
		"192.0.2.1:80, 198.51.100.7": "banned",
		"::ffff:192.0.2.1":           "banned",
		"192.0.2.1, 203.0.113.1":     guessing,
		"192.0.2.1, nonsense":        guessing,
	} {
		open(t, server, "/play/guess", headerFor(server.Web, "X-Forwarded-For", forwarded)).hears(answer)
	}

	header := headerFor(server.Web)
	dial(t, server.Web+"/socket/play", websocket.DialOptions{HTTPHeader: header}, `{"plain": true, "typed": "name Mallory"}`).hears("You are now")
	playing := open(t, server, "/play/guess", header).hears(guessing)
	admin.Output("admin ban Mallory")
	playing.hears("you are banned")
	open(t, server, "/play/guess", header).hears("you are banned")
}

func TestAPageThatStopsAnsweringPausesItsSnakeAndDelaysNobody(t *testing.T) {
	t.Parallel()
	server := arcadetest.Start(t)
	flooding := open(t, server, "/play/guess", headerFor(server.Web))
	go func() {
		for err := error(nil); err == nil; {
			err = flooding.Write(t.Context(), websocket.MessageBinary, bytes.Repeat([]byte("x\n"), 2000))
		}
	}()
	snake := dial(t, server.Web+"/socket/play/snake?mode=wrap", websocket.DialOptions{HTTPHeader: headerFor(server.Web)}, `{"columns": 80, "rows": 24}`).hears("Steer")
	check(t, snake.Write(t.Context(), websocket.MessageBinary, []byte(arcadetest.Up)))
	// A round trip is shown once it is long enough.
	snake.answerAfter = 30 * time.Millisecond
	snake.hears("ms")
	snake.answerAfter = time.Hour
	snake.hears("stalled")
	playing := open(t, server, "/play/guess", headerFor(server.Web)).hears(guessing)
	check(t, playing.Write(t.Context(), websocket.MessageBinary, []byte("quit\n")))
	playing.hears("The secret was")
}

func TestAHelloThatComesWithItsRequestIsNotLost(t *testing.T) {
	t.Parallel()
	server := arcadetest.Start(t)
	host := strings.TrimPrefix(server.Web, "http://")
	conn, err := net.Dial("tcp", host)
	check(t, err)
	defer func() { _ = conn.Close() }()
	const hello, lastText, masked = `{"plain": true}`, 0x81, 0x80
	frame := append([]byte{lastText, masked | byte(len(hello)), 0, 0, 0, 0}, hello...)
	fmt.Fprintf(conn, "GET /socket/play/guess HTTP/1.1\r\nHost: %s\r\nOrigin: %s\r\nConnection: Upgrade\r\nUpgrade: websocket\r\n"+
		"Sec-WebSocket-Version: 13\r\nSec-WebSocket-Key: AAAAAAAAAAAAAAAAAAAAAA==\r\n\r\n%s", host, server.Web, frame)
	var heard arcadetest.Output
	go func() { _, _ = io.Copy(&heard, conn) }()
	heard.WaitFor(t, guessing)
}

func TestBadMessagesEndOnlyTheirOwnSocket(t *testing.T) {
	t.Parallel()
	server := arcadetest.Start(t)
	good := open(t, server, "/play/guess", headerFor(server.Web)).hears(guessing)
	for _, message := range []string{"nonsense", "size a b", strings.Repeat("x", 9000)} {
		bad := open(t, server, "/play/guess", headerFor(server.Web)).hears(guessing)
		check(t, bad.Write(t.Context(), websocket.MessageText, []byte(message)))
		arcadetest.Eventually(t, fmt.Sprintf("%.20q to end its session", message), func() bool { return server.Metric(t, "arcade_sessions") == 1 })
	}
	check(t, good.Write(t.Context(), websocket.MessageBinary, []byte("quit\n")))
	good.hears("The secret was")
}
