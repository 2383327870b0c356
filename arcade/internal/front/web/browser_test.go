package web

import (
	"context"
	"html"
	"net/http"
	"net/http/httptest"
	"net/url"
	"os"
	"os/exec"
	"regexp"
	"strings"
	"sync"
	"testing"
	"time"

	"example.com/arcade/arcade/internal/domain"
)

// chromium loads a page and returns its document, once scripts have run, and the browser's console.
func chromium(t *testing.T, address string, flags ...string) (document, console string) {
	t.Helper()
	program, err := exec.LookPath("chromium")
	if err != nil && os.Getenv("CI") != "true" {
		t.Skip("chromium is not on the PATH")
	}
	must(t, err)
	// Not t.TempDir: the browser's helpers may write a moment longer, which is no failure.
	profile, err := os.MkdirTemp("", "arcade-chromium-")
	must(t, err)
	t.Cleanup(func() { _ = os.RemoveAll(profile) })
	flags = append(flags, "--headless", "--disable-gpu", "--disable-quic", "--no-first-run", "--disable-background-networking",
		"--disable-component-update", "--disable-sync", "--user-data-dir="+profile, "--enable-logging=stderr", "--dump-dom")
	if os.Geteuid() == 0 {
		flags = append(flags, "--no-sandbox")
	}
	ctx, cancel := context.WithTimeout(t.Context(), 2*time.Minute)
	defer cancel()
	var stdout, stderr strings.Builder
	browser := exec.CommandContext(ctx, program, append(flags, address)...)
	browser.Stdout, browser.Stderr, browser.WaitDelay = &stdout, &stderr, 5*time.Second
	if err := browser.Run(); !strings.Contains(stdout.String(), "</html>") {
		t.Fatalf("chromium: %v\n%s", err, &stderr)
	}
	return stdout.String(), strings.Join(regexp.MustCompile(`.*:CONSOLE.*`).FindAllString(stderr.String(), -1), "\n")
}

func TestTextStaysTextInABrowser(t *testing.T) {
	const markup = `"'></title></bdi><mark>x</mark><img src=/leak>&amp;`
	f := open(t, "name"+markup, "welcome"+markup)
	// No player can take such a name, so it goes in behind the registry's back.
	f.players.Boards().Offer(domain.Board{Game: "snake", Mode: "classic"},
		domain.Entry{Player: 1, Name: "player" + markup, Score: 1, Run: markup, At: time.Now()})
	duel := f.save("Ada", domain.Run{Game: "guess", Mode: "duel", Opponent: "rival" + markup})

	var leaks sync.Map
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if r.URL.Path == "/leak" {
			leaks.Store(r.URL.Path, true)
		}
		f.site.ServeHTTP(w, r)
	}))
	defer server.Close()

	for path, owners := range map[string][]string{
		"/":               {"name", "welcome", "player"},
		"/run/" + duel.ID: {"rival"},
	} {
		document, console := chromium(t, server.URL+path)
		// Text comes back escaped, and elements do not. Attribute values may come either way.
		bare := regexp.MustCompile(`="[^"]*"`).ReplaceAllString(document, "")
		if strings.Contains(bare, "<mark") {
			t.Errorf("%s: text became an element:\n%s", path, document)
		}
		for _, owner := range owners {
			if !strings.Contains(html.UnescapeString(bare), "<bdi>"+owner+markup+"</bdi>") {
				t.Errorf("%s does not show the %s as it is:\n%s", path, owner, document)
			}
		}
		if console != "" {
			t.Errorf("%s: the browser complains:\n%s", path, console)
		}
		if !strings.Contains(document, `aria-live="polite">Copy`) {
			t.Errorf("%s: the script did not show the buttons", path)
		}
	}
	if _, leaked := leaks.Load("/leak"); leaked {
		t.Error("text made the browser fetch something")
	}
	if page := f.expect("/?game="+url.QueryEscape(markup), 400); strings.Contains(page, "<mark") {
		t.Errorf("a query became an element:\n%s", page)
	}
}
