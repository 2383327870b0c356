package web

import (
	"context"
	"io"
	"net/http"
	"net/http/httptest"
	"net/netip"
	"path/filepath"
	"strings"
	"testing"

	"charm.land/log/v2"

	"example.com/arcade/arcade/internal/domain"
	"example.com/arcade/arcade/internal/game"
	"example.com/arcade/arcade/internal/games"
	"example.com/arcade/arcade/internal/gate"
	"example.com/arcade/arcade/internal/metrics"
	"example.com/arcade/arcade/internal/players"
	"example.com/arcade/arcade/internal/service"
	"example.com/arcade/arcade/internal/store"
	"example.com/arcade/engine"
	"example.com/arcade/engine/guess"
)

const fingerprint = "SHA256:n0Q9mBq2r+7yTz1kXw5uJ3hV8cLd4sAe6fGi/oPZtRE"

// fixture is a real arcade on SQLite, and its site.
type fixture struct {
	*service.Service
	players *players.Registry
	t       *testing.T
	records *store.Store
	site    http.Handler
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func open(t *testing.T, name, welcome string) *fixture {
	t.Helper()
	records, err := store.OpenSQLite(t.Context(), filepath.Join(t.TempDir(), "arcade.db"))
	must(t, err)
	registry, err := players.Open(t.Context(), records, players.Options{NoRateLimits: true})
	must(t, err)
	arcade, err := service.New(registry, metrics.New(), service.Options{Games: games.All(), Log: log.New(io.Discard), Name: name, Welcome: welcome, Address: "arcade.example.com"})
	must(t, err)
	site, err := Public(arcade, fingerprint, nil)
	must(t, err)
	t.Cleanup(func() {
		must(t, arcade.Close(context.Background()))
		registry.Close()
		must(t, records.Close())
	})
	return &fixture{Service: arcade, players: registry, t: t, records: records, site: site}
}

// withPlay turns on the site's links and its pages for play, though not their sessions.
func (f *fixture) withPlay() *fixture {
	f.t.Helper()
	arcade, err := service.New(f.players, metrics.New(), f.Options)
	must(f.t, err)
	must(f.t, f.Close(f.t.Context()))
	f.t.Cleanup(func() { must(f.t, arcade.Close(context.Background())) })
	f.Service, arcade.Site = arcade, "https://arcade.example.com"
	f.site, err = Public(arcade, fingerprint, &Play{Service: arcade, Gate: gate.New(gate.Options{})})
	must(f.t, err)
	return f
}

// lacks fails if a page has any of some texts.
func lacks(t *testing.T, page string, texts ...string) {
	t.Helper()
	for _, text := range texts {
		if strings.Contains(page, text) {
			t.Errorf("the page has %q:\n%s", text, page)
		}
	}
}

func (f *fixture) player(name string) *players.Account {
	f.t.Helper()
	account := f.players.Enter(f.t.Context(), "SHA256:"+name)
	f.t.Cleanup(account.Leave)
	must(f.t, account.Rename(f.t.Context(), name))
	return account
}

// save stores a run of some moves on seed 1. What the run does not say comes from its replay.
func (f *fixture) save(name string, run domain.Run, moves ...engine.Move) domain.Run {
	f.t.Helper()
	game, err := f.Game(run.Game)
	must(f.t, err)
	recording := engine.Recording{Setup: engine.Setup{Game: run.Game, Mode: run.Mode, Version: game.Version, Seed: engine.NumberedSeed(1)}}
	for _, move := range moves {
		recording.Moves.Append(move)
	}
	ended, err := engine.Replay(game.Rules, recording)
	must(f.t, err)
	if run.Score == 0 {
		run.Score, run.Elapsed = ended.View().Standing().Score, recording.Moves.Elapsed()
	}
	run.Recording, err = recording.MarshalBinary()
	must(f.t, err)
	saved, err := f.player(name).Save(f.t.Context(), run, nil)
	must(f.t, err)
	return saved.Run
}

// sit leaves a player in the middle of a game.
func (f *fixture) sit(name, played, mode string) {
	f.t.Helper()
	visit, err := f.Connect(f.t.Context(), f.player(name).Fingerprint(), netip.Addr{}).Enter()
	must(f.t, err)
	_, err = visit.Play(service.Request{Game: played, Mode: mode}, game.Plain)
	must(f.t, err)
}

func (f *fixture) get(path string) *httptest.ResponseRecorder {
	return request(f.site, http.MethodGet, path)
}

func request(handler http.Handler, method, path string) *httptest.ResponseRecorder {
	response := httptest.NewRecorder()
	handler.ServeHTTP(response, httptest.NewRequest(method, path, nil))
	return response
}

// expect fetches a page that must have a status and some texts.
func (f *fixture) expect(path string, status int, texts ...string) string {
	f.t.Helper()
	response := f.get(path)
	body := response.Body.String()
	if response.Code != status {
		f.t.Fatalf("%s: status %d, want %d:\n%s", path, response.Code, status, body)
	}
	for _, text := range texts {
		if !strings.Contains(body, text) {
			f.t.Fatalf("%s lacks %q:\n%s", path, text, body)
		}
	}
	return body
}

// secret is Guess's first on seed 1.
func secret(t *testing.T) string {
	t.Helper()
	game, err := guess.Rules().New(engine.Setup{Game: "guess", Mode: engine.Classic, Version: 1, Seed: engine.NumberedSeed(1)})
	must(t, err)
	return guess.Reveal(game).Rounds[0].Secret
}
