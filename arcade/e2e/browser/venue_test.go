package browser_test

import (
	"io"
	"net"
	"os"
	"strings"
	"sync"
	"testing"

	"example.com/arcade/arcade"
	"example.com/arcade/arcade/internal/arcadetest"
	"example.com/arcade/arcade/internal/arcadetest/chromium"
	"example.com/arcade/arcade/internal/store/pgtest"
)

func TestMain(m *testing.M) {
	trustPebble()
	defer chromium.Stop()
	m.Run()
}

// nodes are two on one PostgreSQL database where the tests have one, and otherwise one arcade on SQLite.
func nodes(t *testing.T, tweaks ...func(*arcade.Config)) (east, west *arcadetest.Server) {
	t.Helper()
	if os.Getenv("ARCADE_TEST_POSTGRES") == "" {
		east = arcadetest.Start(t, tweaks...)
		return east, east
	}
	url := pgtest.Start(t).NewDatabase(t)
	tweaks = append(tweaks, func(c *arcade.Config) { c.Database = url })
	return arcadetest.Start(t, tweaks...), arcadetest.Start(t, tweaks...)
}

// player connects over SSH, with a key and a name.
func player(t *testing.T, server *arcadetest.Server, name string) *arcadetest.Client {
	t.Helper()
	client := server.Connect(t, arcadetest.NewKey(t))
	client.Output("name " + name)
	return client
}

func check(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// balancer stands between a browser and a site, and can cut them apart.
type balancer struct {
	URL string

	mu     sync.Mutex
	target string
	open   []net.Conn
}

func balance(t *testing.T, site string) *balancer {
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	check(t, err)
	b := &balancer{URL: "http://" + listener.Addr().String()}
	b.switchTo(site)
	t.Cleanup(func() {
		_ = listener.Close()
		b.switchTo("")
	})
	go func() {
		for {
			client, err := listener.Accept()
			if err != nil {
				return
			}
			b.carry(client)
		}
	}()
	return b
}

func (b *balancer) carry(client net.Conn) {
	b.mu.Lock()
	defer b.mu.Unlock()
	server, err := net.Dial("tcp", b.target)
	if err != nil {
		_ = client.Close()
		return
	}
	b.open = append(b.open, client, server)
	for to, from := range map[net.Conn]net.Conn{client: server, server: client} {
		go func() {
			_, _ = io.Copy(to, from)
			_ = to.Close()
		}()
	}
}

// switchTo cuts every connection, and sends new ones to a site; with "" to none.
func (b *balancer) switchTo(site string) {
	b.mu.Lock()
	defer b.mu.Unlock()
	for _, conn := range b.open {
		_ = conn.Close()
	}
	b.target, b.open = strings.TrimPrefix(site, "http://"), nil
}
