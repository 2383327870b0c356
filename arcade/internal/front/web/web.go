// Package web is the arcade in a browser: a front page, a page for each run and player,
// the boards as JSON, a health check, and sessions over a WebSocket; and, on an
// address of their own, the metrics and profiles. It knows no SSH, no SQL and no
// screen, and its pages ask nothing of any other site.
package web

import (
	"cmp"
	"context"
	"crypto/tls"
	"fmt"
	"net"
	"net/http"
	"net/netip"
	"net/url"
	"regexp"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"time"

	"example.com/arcade/arcade/internal/gate"
	"example.com/arcade/arcade/internal/service"
)

const (
	// maxConnections keeps browsers from using up the descriptors that players need.
	maxConnections = 1024
	maxHeaderBytes = 16 << 10
	// patience bounds a request's wait for the database, or for its turn.
	patience = 3 * time.Second

	contentPolicy = "default-src 'none'; style-src 'self'; script-src 'self'; img-src 'self'; connect-src 'self'; " +
		"base-uri 'none'; form-action 'self'; frame-ancestors 'none'"
)

type site struct {
	arcade      *service.Service
	fingerprint string
	pages       pages
	playable    bool
	// clientOf is whose turn a request takes.
	clientOf func(*http.Request) netip.Addr
	// replays has room for one: however many run pages are asked for, they
	// take at most one core from the players.
	replays chan struct{}
	// followers counts the open streams of who is playing.
	followers atomic.Int64
}

// Public serves what anyone may see. The fingerprint is the host key's.
// Without play, or under NoBrowserPlay, the site only reads.
func Public(arcade *service.Service, fingerprint string, play *Play) (http.Handler, error) {
	pages, err := parsePages(arcade.Games)
	if err != nil {
		return nil, err
	}
	playable := play != nil && !arcade.NoBrowserPlay
	if play == nil {
		play = &Play{Service: arcade, Gate: gate.New(gate.Options{})} // it still tells who is asking
	}
	s := &site{arcade: arcade, fingerprint: fingerprint, pages: pages, playable: playable, clientOf: play.clientOf, replays: make(chan struct{}, 1)}
	mux := http.NewServeMux()
	mux.HandleFunc("GET /{$}", s.withBoards(s.home))
	mux.HandleFunc("GET /run/{id}", s.withBoards(s.run))
	mux.HandleFunc("GET /player/{name}", s.withBoards(s.player))
	mux.HandleFunc("GET /playing", s.followPlaying)
	mux.HandleFunc("GET /api/top", s.top)
	mux.HandleFunc("GET /healthz", s.health)
	mux.HandleFunc("GET /static/{file}", s.static)
	mux.HandleFunc("GET /static/{edition}/{file}", s.static)
	mux.HandleFunc("GET /robots.txt", robots)
	mux.HandleFunc("GET /", s.notFound)
	if playable {
		play.route(mux, s)
	}
	return guarded(trimmed(s.membersOnly(play, mux))), nil
}

// A browser sends escapedStrays in a query as escapes. Any other escape there is meant.
const (
	escapedStrays = `"'>…’”»。，、；：！？）」`
	strays        = "/.,;:!?)] " + escapedStrays
)

var queryStrays = func() *regexp.Regexp {
	forms := []string{"[" + regexp.QuoteMeta(strays) + "]"}
	for _, stray := range escapedStrays {
		forms = append(forms, url.QueryEscape(string(stray)))
	}
	return regexp.MustCompile("(?i)(" + strings.Join(forms, "|") + ")+$")
}()

// trimmed drops a final slash, and the end of the sentence that a link in a chat often takes with it.
func trimmed(next http.Handler) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		request, address := *r, *r.URL
		address.Path = cmp.Or(strings.TrimRight(address.Path, strays), "/")
		address.RawQuery = queryStrays.ReplaceAllString(address.RawQuery, "")
		request.URL = &address
		next.ServeHTTP(w, &request)
	})
}

func (s *site) withBoards(page http.HandlerFunc) http.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request) {
		if err := s.awaitBoards(w, r); err != nil {
			s.problem(w, http.StatusServiceUnavailable, err)
			return
		}
		page(w, r)
	}
}

func (s *site) awaitBoards(w http.ResponseWriter, r *http.Request) error {
	ctx, cancel := context.WithTimeout(r.Context(), patience)
	defer cancel()
	err := s.arcade.AwaitBoards(ctx)
	if err != nil {
		s.putOff(w)
	}
	return err
}

// putOff comes before a 503.
func (s *site) putOff(w http.ResponseWriter) {
	s.arcade.Refused("web_busy")
	w.Header().Set("Retry-After", "5")
}

func guarded(next http.Handler) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		header := w.Header()
		header.Set("Content-Security-Policy", contentPolicy)
		header.Set("X-Content-Type-Options", "nosniff")
		header.Set("X-Frame-Options", "DENY")
		header.Set("Referrer-Policy", "no-referrer")
		header.Set("Cross-Origin-Opener-Policy", "same-origin")
		header.Set("Cache-Control", "no-cache")
		if r.TLS != nil {
			header.Set("Strict-Transport-Security", "max-age=31536000")
		}
		next.ServeHTTP(w, r)
	})
}

// health keeps the cause to the log, where saving writes it: it may name a host or a path.
func (s *site) health(w http.ResponseWriter, r *http.Request) {
	ctx, cancel := context.WithTimeout(r.Context(), patience)
	defer cancel()
	w.Header().Set("Cache-Control", "no-store")
	if s.arcade.Health(ctx) != nil {
		http.Error(w, "runs cannot be saved", http.StatusServiceUnavailable)
		return
	}
	fmt.Fprintln(w, "ok")
}

// robots spares the server a crawl of every board.
func robots(w http.ResponseWriter, _ *http.Request) {
	fmt.Fprint(w, "User-agent: *\nDisallow: /api/\nDisallow: /?\nDisallow: /*?page=\nDisallow: /playing\n")
}

// NewServer returns a server that no slow or greedy client can tie up.
func NewServer(handler http.Handler) *http.Server {
	return &http.Server{
		Handler:           handler,
		ReadHeaderTimeout: 5 * time.Second,
		ReadTimeout:       10 * time.Second,
		WriteTimeout:      15 * time.Second,
		IdleTimeout:       30 * time.Second,
		MaxHeaderBytes:    maxHeaderBytes,
		ConnState:         new(connections).track,
	}
}

// connections are those that are open, oldest first.
type connections struct {
	mu   sync.Mutex
	open []net.Conn
}

func (c *connections) track(conn net.Conn, state http.ConnState) {
	switch state {
	case http.StateNew:
		c.add(conn)
	case http.StateClosed, http.StateHijacked:
		c.remove(conn)
	}
}

// add makes room by closing the oldest, so that holding connections open
// shuts nobody out.
func (c *connections) add(conn net.Conn) {
	c.mu.Lock()
	defer c.mu.Unlock()
	if len(c.open) == maxConnections {
		_ = bare(c.open[0]).Close() // its goroutine notices, and ends
		c.open = slices.Delete(c.open, 0, 1)
	}
	c.open = append(c.open, conn)
}

func (c *connections) remove(conn net.Conn) {
	c.mu.Lock()
	defer c.mu.Unlock()
	if i := slices.Index(c.open, conn); i >= 0 {
		c.open = slices.Delete(c.open, i, i+1)
	}
}

// bare is a connection without its TLS, whose Close would write, and so could wait.
func bare(conn net.Conn) net.Conn {
	if secure, ok := conn.(*tls.Conn); ok {
		return secure.NetConn()
	}
	return conn
}
