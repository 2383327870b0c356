package e2e_test

import (
	"io"
	"net/http"
	"net/http/cookiejar"
	"net/url"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"golang.org/x/crypto/ssh"

	"example.com/arcade/arcade"
	"example.com/arcade/arcade/internal/arcadetest"
)

func fingerprintOf(key ssh.Signer) string { return ssh.FingerprintSHA256(key.PublicKey()) }

// privateArcade has one member, Adelaide.
func privateArcade(t *testing.T, tweak func(*arcade.Config)) (*arcadetest.Server, *arcadetest.Client) {
	t.Helper()
	key := arcadetest.NewKey(t)
	members := listAdmin(t, filepath.Join(t.TempDir(), "members"), key)
	server := arcadetest.Start(t, tweak, func(c *arcade.Config) { c.Members, c.Contact = members, "it@example.com" })
	member := server.Connect(t, key)
	member.Output("name Adelaide")
	return server, member
}

func TestOnlyMembersAndAdminsGetIn(t *testing.T) {
	t.Parallel()
	adminKey, listed := adminOf(t)
	server, member := privateArcade(t, listed)
	admin, stranger := server.Connect(t, adminKey), server.Connect(t, arcadetest.NewKey(t))
	expectExit(t, stranger.Run("top", ""), 1, "private", "it@example.com", fingerprintOf(stranger.Key))
	expectExit(t, server.Connect(t, nil).Run("top", ""), 1, "ssh-keygen", "it@example.com")
	if got := server.Metric(t, `arcade_refusals_total{reason="not_member"}`); got != 2 {
		t.Errorf("%v refusals", got)
	}
	game := member.Lines("24 --json")
	answerHand(game)

	succeed(t, os.WriteFile(server.Config.Members, []byte("not a key\n"), 0o600))
	server.Reload()
	answerHand(game)
	expectExit(t, stranger.Run("top", ""), 1)

	listAdmin(t, server.Config.Members, stranger.Key)
	server.Reload()
	if status := game.Wait(); status != 1 || !strings.Contains(game.Stderr.String(), "private") {
		t.Errorf("the removed key's session ended with %d and %q", status, game.Stderr.String())
	}
	expectExit(t, admin.Run("admin player Adelaide --json", ""), 0, `"score":2`)
	expectExit(t, stranger.Run("top", ""), 0)

	succeed(t, os.WriteFile(server.Config.Members, nil, 0o600))
	server.Restart()
	expectExit(t, server.Connect(t, stranger.Key).Run("top", ""), 1, "private")
}

func TestNoGuestsAsksForAKey(t *testing.T) {
	server := arcadetest.Start(t, func(c *arcade.Config) { c.NoGuests = true })
	expectExit(t, server.Connect(t, nil).Run("top", ""), 1, "ssh-keygen")
	expectExit(t, server.Connect(t, arcadetest.NewKey(t)).Run("top", ""), 0)
}

// reader is a browser that keeps its cookie and runs no script.
type reader struct {
	*testing.T
	site   string
	client *http.Client
	// forwardedFor is set for one behind a proxy.
	forwardedFor string
}

func newReader(t *testing.T, site string) reader {
	t.Helper()
	jar, err := cookiejar.New(nil)
	succeed(t, err)
	return reader{T: t, site: site, client: &http.Client{Jar: jar, Transport: &http.Transport{DisableKeepAlives: true}}}
}

func (r reader) fetch(method, path, origin, form string, status int) (page string) {
	r.Helper()
	request, err := http.NewRequestWithContext(r.Context(), method, r.site+path, strings.NewReader(form))
	succeed(r.T, err)
	request.Header.Set("Origin", origin)
	request.Header.Set("X-Forwarded-For", r.forwardedFor)
	request.Header.Set("Content-Type", "application/x-www-form-urlencoded")
	response, err := r.client.Do(request)
	succeed(r.T, err)
	defer func() { _ = response.Body.Close() }()
	if response.StatusCode != status {
		r.Fatalf("%s %s gave %d, want %d", method, path, response.StatusCode, status)
	}
	body, err := io.ReadAll(response.Body)
	succeed(r.T, err)
	return string(body)
}

func (r reader) get(path string, status int) string {
	r.Helper()
	return r.fetch(http.MethodGet, path, "", "", status)
}

func (r reader) enter(path, code string, status int) string {
	r.Helper()
	return r.fetch(http.MethodPost, path, r.site, "code="+url.QueryEscape(code), status)
}

func TestAPrivateSiteIsForLinkedBrowsers(t *testing.T) {
	t.Parallel()
	for _, readOnly := range []bool{false, true} {
		server, member := privateArcade(t, func(c *arcade.Config) { c.NoBrowserPlay = readOnly })
		run, browser := solveHands(t, member, 1).Text("run"), newReader(t, server.Web)
		member.Lines("guess --json").Await("secret")
		var link arcadetest.Event
		member.JSON("link --json", &link)
		code := link.Text("code")
		if page := browser.enter("/", code, http.StatusForbidden); !strings.Contains(page, "cookie") {
			t.Errorf("with no cookie:\n%s", page)
		}
		if page := browser.get("/", http.StatusForbidden); strings.Count(page, "<a ") != 1 {
			t.Errorf("a stranger is offered links besides the arcade's name:\n%s", page)
		}
		for _, path := range []string{
			"/", "/?game=24&bots", "/api/top?bots", "/playing", "/player/Adelaide", "/player/Nobody", "/run/" + run, "/replay/" + run,
			"/challenge/" + run, "/watch/Adelaide", "/play", "/play/24", "/join/abc", "/static/../player/Adelaide",
		} {
			if page := browser.get(path, http.StatusForbidden); strings.Contains(page, "Adelaide") || strings.Contains(page, run) || !strings.Contains(page, "it@example.com") {
				t.Errorf("a stranger gets for %s:\n%s", path, page)
			}
		}
		browser.get("/healthz", http.StatusOK)
		browser.get("/static/site.css", http.StatusOK)

		if page := browser.enter("/", "wrong", http.StatusForbidden); !strings.Contains(page, "that code is wrong") {
			t.Errorf("for a wrong code:\n%s", page)
		}
		browser.fetch(http.MethodPost, "/", "https://elsewhere.example", "code="+code, http.StatusForbidden)
		browser.get("/", http.StatusForbidden)
		if page := browser.enter("/run/"+run, " "+strings.ToUpper(code)+" ", http.StatusOK); !strings.Contains(page, "Adelaide scored 1") {
			t.Errorf("the form leads to:\n%s", page)
		}
		browser.get("/api/top", http.StatusOK)
		newReader(t, server.Web).get("/", http.StatusForbidden)

		listAdmin(t, server.Config.Members, arcadetest.NewKey(t))
		server.Reload()
		browser.get("/", http.StatusForbidden)
	}
}

func TestAKeyThatMovesBetweenTheListsStaysIn(t *testing.T) {
	t.Parallel()
	key, listed := adminOf(t)
	server, _ := privateArcade(t, listed)
	game := server.Connect(t, key).Lines("24 --json")
	answerHand(game)
	listAdmin(t, server.Config.Admins, arcadetest.NewKey(t))
	listAdmin(t, server.Config.Members, key)
	server.Reload()
	answerHand(game)
	answerHand(game)
}

func TestAPrivateSiteThatOnlyReadsTellsAProxysClientsApart(t *testing.T) {
	t.Parallel()
	server, member := privateArcade(t, func(c *arcade.Config) {
		c.NoBrowserPlay, c.TrustedProxies, c.ConnectRate = true, []string{"127.0.0.1"}, 1000
	})
	guesser, browser := newReader(t, server.Web), newReader(t, server.Web)
	guesser.forwardedFor, browser.forwardedFor = "192.0.2.1", "192.0.2.2"
	guesser.get("/", http.StatusForbidden)
	arcadetest.Eventually(t, "the guesser to be stopped", func() bool {
		return strings.Contains(guesser.enter("/", "wrong", http.StatusForbidden), "too many wrong codes")
	})
	var link arcadetest.Event
	member.JSON("link --json", &link)
	browser.get("/", http.StatusForbidden)
	browser.enter("/", link.Text("code"), http.StatusOK)
	browser.get("/play", http.StatusNotFound)

	meddle(t, filepath.Join(server.Config.DataDir, "arcade.db"), `ALTER TABLE player_keys RENAME TO away`)
	browser.get("/", http.StatusServiceUnavailable)
}
