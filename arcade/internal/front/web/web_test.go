package web

import (
	"context"
	"encoding/json"
	"fmt"
	"html"
	"net"
	"net/http"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"example.com/arcade/arcade/internal/domain"
	"example.com/arcade/arcade/internal/metrics"
	"example.com/arcade/arcade/internal/players"
	"example.com/arcade/engine"
)

func scored(game, mode string, score int) domain.Run {
	return domain.Run{Game: game, Mode: mode, Score: score, Ranked: true}
}

func TestFrontPage(t *testing.T) {
	f := open(t, "Pier 9", "Mind the gap")
	f.expect("/", 200, "<title>Pier 9</title>", "Mind the gap", "<code>ssh arcade.example.com</code>", "Nobody is on this board yet")
	run := f.save("Ada", scored("snake", "classic", 41))
	f.save("Bob", scored("snake", "wrap", 7))
	f.save("Cyd", scored("24", "daily", 9))
	f.sit("Dee", "guess", "marathon")
	page := f.expect("/", 200, `href="/player/Ada"><bdi>Ada`, `href="/run/`+run.ID+`"`, "Cyd", "<bdi>Dee</bdi><small>Guess the Number · marathon", "watch Dee")
	if strings.Contains(page, "Bob") || !strings.Contains(html.UnescapeString(page), fingerprint) {
		t.Errorf("another board's player is shown, or the fingerprint is not:\n%s", page)
	}
	f.expect("/?game=Snake&mode=WRAP&period=week&utm_source=chat", 200, "Bob", "ssh -t arcade.example.com snake --mode wrap")
	f.expect("/?game=pong", 400, "there is no game")
	f.expect("/nowhere", 404, "no such page")
	f.expect("/static/nothing.css", 404)
}

func TestEveryLinkIsOursAndWorks(t *testing.T) {
	f := open(t, "Arcade", "")
	f.save("Ada", scored("snake", "classic", 3))
	link := regexp.MustCompile(`(?:href|src)="([^"#]*)`)
	paths := []string{"/"}
	for i := 0; i < len(paths); i++ {
		for _, match := range link.FindAllStringSubmatch(f.expect(paths[i], 200), -1) {
			path := html.UnescapeString(match[1])
			if !strings.HasPrefix(path, "/") || strings.HasPrefix(path, "//") {
				t.Fatalf("%s links to %q", paths[i], path)
			}
			if !slices.Contains(paths, path) {
				paths = append(paths, path)
			}
		}
	}
	if len(paths) < 50 {
		t.Errorf("only %d pages were reached", len(paths))
	}
}

func TestSafeHeadersOnEveryAnswer(t *testing.T) {
	f := open(t, "Arcade", "")
	for _, path := range []string{"/", "/run/x", "/api/top", "/healthz", "/static/site.css", "/metrics"} {
		header := f.get(path).Header()
		if policy := header.Get("Content-Security-Policy"); !strings.HasPrefix(policy, "default-src 'none'") ||
			strings.Contains(policy, "unsafe") || !strings.Contains(policy, "form-action 'self';") || header.Get("X-Content-Type-Options") != "nosniff" {
			t.Errorf("%s: %v", path, header)
		}
	}
	if code := request(f.site, http.MethodPost, "/").Code; code != http.StatusMethodNotAllowed {
		t.Errorf("POST: %d", code)
	}
}

func TestTopAPI(t *testing.T) {
	f := open(t, "Arcade", "")
	f.expect("/api/top", 200, "[]\n")
	old, bot := scored("snake", "classic", 9), scored("snake", "classic", 99)
	old.At, bot.Bot = time.Date(2020, 1, 2, 3, 4, 5, 6, time.UTC), true
	first := f.save("Ada", old)
	f.save("Bob", scored("snake", "classic", 5))
	f.save("Cyd", scored("guess", "classic", 2))
	f.save("Dee", scored("snake", "wrap", 1))
	f.save("Eve", bot)
	f.expect("/api/top?game=snake&limit=1", 200, fmt.Sprintf(
		`[{"rank":1,"name":"Ada","game":"snake","mode":"classic","score":9,"run":%q,"at":"2020-01-02T03:04:05Z"}]`, first.ID))
	for query, want := range map[string]string{
		"":                       "Ada Bob Cyd",
		"game=&mode=":            "Ada Bob Cyd",
		"game=%EF%BC%A7UESS":     "Cyd",
		"mode=Wrap":              "Dee",
		"game=snake&period=WEEK": "Bob",
		"limit=1":                "Ada Cyd",
		"bots":                   "Eve",
		"bots=false&game=snake":  "Ada Bob",
	} {
		var entries []domain.EntryJSON
		must(t, json.Unmarshal([]byte(f.expect("/api/top?"+query, 200)), &entries))
		var got []string
		for _, e := range entries {
			got = append(got, e.Name)
		}
		if strings.Join(got, " ") != want {
			t.Errorf("%q lists %v, want %s", query, got, want)
		}
	}
	for query, want := range map[string]string{
		"game=pong%1b": "no game", "game=24&mode=wrap": "no mode", "mode=turbo": "no game has", "mode=practice": "no board",
		"limit=0": "1 to 1000", "limit=1001": "1 to 1000", "limit=ten": "1 to 1000", "period=year": "all, week or day",
		"bots=maybe": "true or false", "game=%zz": "malformed", strings.Repeat("x", 600): "longer than",
	} {
		var refusal failure
		must(t, json.Unmarshal([]byte(f.expect("/api/top?"+query, 400)), &refusal))
		if !strings.Contains(refusal.Error, want) || strings.Contains(refusal.Error, "\x1b") {
			t.Errorf("%.30q: %q, want %q", query, refusal.Error, want)
		}
	}
	_, err := f.players.Rate(t.Context(), "24", [2]*players.Account{f.player("Ada"), f.player("Bob")}, 0)
	must(t, err)
	f.expect("/api/top?game=24&mode=duel", 200, `"score":1216,"run":null`)
	f.expect("/?game=24&mode=duel", 200, "Rating", "1216", "duel 24")
}

func TestRunPage(t *testing.T) {
	f := open(t, "Arcade", "")
	f.save("Bob", scored("guess", "classic", 5))
	moves := []engine.Move{{Text: "0123", Wait: time.Minute}, {Text: secret(t), Wait: 5 * time.Second}}
	run := f.save("Ada", scored("guess", "classic", 0), moves...)
	f.expect("/run/"+strings.ToUpper(run.ID), 200, "Ada scored 4 in Guess the Number", "#2</a> <small>of 2, all time", "1:05",
		secret(t), "0B4A", "ssh -t arcade.example.com replay "+run.ID, "ssh -t arcade.example.com challenge "+run.ID)
	f.save("Ada", scored("guess", "classic", 5))
	f.expect("/run/"+run.ID, 200, "Not this player")
	f.expect("/run/"+f.save("Ada", domain.Run{Game: "24", Mode: "practice"}).ID, 200, "Unranked", "nothing to show")
	f.expect("/run/nosuchrun", 404, "there is no run")
	f.expect("/run/%00%ff", 404)
	f.expect("/run/"+strings.Repeat("x", 5000), 404)
}

func TestTodaysDailyIsSealedUntilItsLastAttemptHasEnded(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		f := open(t, "Arcade", "")
		daily := scored("guess", "daily", 0)
		daily.Day = (domain.Calendar{}).Today()
		path := "/run/" + f.save("Ada", daily, engine.Move{Text: secret(t)}).ID
		if page := f.expect(path, 200, "No spoilers", "of 1, today"); strings.Contains(page, secret(t)+"<") || strings.Contains(page, "0B4A") {
			t.Errorf("the daily is spoiled:\n%s", page)
		}
		time.Sleep(26*time.Hour + 9*time.Minute)
		f.expect(path, 200, "No spoilers")
		time.Sleep(time.Minute)
		f.expect(path, 200, secret(t)+"<", "0B4A")
	})
}

// golden stores each of the engines' golden recordings as a run, by "game/mode".
func (f *fixture) golden() map[string]domain.Run {
	f.t.Helper()
	paths, _ := filepath.Glob("../../../../engine/*/testdata/*-v1.json")
	runs := map[string]domain.Run{}
	for _, path := range paths {
		var golden struct {
			Recording []byte
			Score     int
		}
		text, err := os.ReadFile(path)
		must(f.t, err)
		must(f.t, json.Unmarshal(text, &golden))
		var recording engine.Recording
		must(f.t, recording.UnmarshalBinary(golden.Recording))
		run := scored(recording.Setup.Game, recording.Setup.Mode, golden.Score)
		run.Recording, run.Opponent, run.Elapsed = golden.Recording, "Bob", recording.Moves.Elapsed()
		saved, err := f.player("Ada").Save(context.Background(), run, nil)
		must(f.t, err)
		runs[run.Game+"/"+run.Mode] = saved.Run
	}
	return runs
}

func TestEveryModeIsDrawn(t *testing.T) {
	f := open(t, "Arcade", "")
	runs := f.golden()
	for _, game := range f.Games {
		for _, mode := range game.Modes {
			page := f.expect("/run/"+runs[game.Name+"/"+mode.Name].ID, 200, "<figure")
			if strings.Contains(page, "nothing to show") || strings.Contains(page, "challenge") == mode.Shared || !strings.Contains(page, `class="ending"`) || strings.Contains(page, "ZgotmplZ") {
				t.Errorf("%s %s:\n%s", game.Name, mode.Name, page)
			}
		}
	}
}

func TestRunPagesWaitTheirTurnAndThenGiveUp(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		f := open(t, "Arcade", "")
		id := f.save("Ada", scored("snake", "classic", 1)).ID
		pages, err := parsePages(f.Games)
		must(t, err)
		s := &site{arcade: f.Service, pages: pages, replays: make(chan struct{}, 1)}
		mux := http.NewServeMux()
		mux.HandleFunc("/{id}", s.run)
		s.replays <- struct{}{}
		if got := request(mux, http.MethodGet, "/"+id); got.Code != http.StatusServiceUnavailable || got.Header().Get("Retry-After") == "" {
			t.Errorf("while busy: %d", got.Code)
		}
		time.AfterFunc(time.Second, func() { <-s.replays })
		if got := request(mux, http.MethodGet, "/"+id); got.Code != http.StatusOK {
			t.Errorf("after a short wait: %d", got.Code)
		}
	})
}

func TestABrokenDatabaseFailsHealthAndShowsNoDetail(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		f := open(t, "Arcade", "")
		id := f.save("Ada", scored("snake", "classic", 1)).ID
		f.expect("/healthz", 200, "ok")
		must(t, f.records.Close())
		time.Sleep(time.Minute)
		if said := f.expect("/healthz", 503) + f.expect("/run/"+id, 503); strings.Contains(said, "sql") {
			t.Errorf("an internal error is shown:\n%s", said)
		}
		f.expect("/", 200, "Ada")
	})
}

func TestPrivate(t *testing.T) {
	private := Private(metrics.New().Registry)
	for path, want := range map[string]string{
		"/metrics":                       "arcade_sessions 0",
		"/debug/pprof/":                  "/debug/pprof/heap",
		"/debug/pprof/goroutine?debug=1": "TestPrivate",
		"/debug/pprof/heap?gc=1":         "\x1f\x8b",
		"/debug/pprof/profile?seconds=1": "\x1f\x8b",
		"/debug/pprof/profile?seconds=x": "seconds must be",
		"/debug/pprof/nothing":           "no such profile",
	} {
		if got := request(private, http.MethodGet, path).Body.String(); !strings.Contains(got, want) {
			t.Errorf("%s: %.200q", path, got)
		}
	}
	for _, handler := range []http.Handler{http.DefaultServeMux, open(t, "Arcade", "").site} {
		for _, path := range []string{"/metrics", "/debug/pprof/"} {
			if code := request(handler, http.MethodGet, path).Code; code != http.StatusNotFound {
				t.Errorf("%s is served elsewhere: %d", path, code)
			}
		}
	}
}

func TestTheOldestConnectionMakesRoom(t *testing.T) {
	server := NewServer(nil)
	var conns []net.Conn
	connect := func() {
		conn, _ := net.Pipe()
		conns = append(conns, conn)
		server.ConnState(conn, http.StateNew)
	}
	for range maxConnections + 1 {
		connect()
	}
	server.ConnState(conns[0], http.StateClosed)
	server.ConnState(conns[9], http.StateClosed)
	connect() // takes the place that was freed
	connect()
	for i, conn := range conns {
		if closed := conn.SetDeadline(time.Time{}) != nil; closed != (i < 2) {
			t.Errorf("connection %d: closed is %t", i, closed)
		}
	}
}

func TestDuelBoardsHavePeriods(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		f := open(t, "Arcade", "")
		_, err := f.players.Rate(t.Context(), "24", [2]*players.Account{f.player("Ada"), f.player("Bob")}, 0)
		must(t, err)
		f.expect("/api/top?game=24&mode=duel&period=day", 200, "Ada")
		time.Sleep(24 * time.Hour)
		f.expect("/api/top?game=24&mode=duel&period=day", 200, "[]")
		f.expect("/api/top?game=24&mode=duel", 200, "Ada")
	})
}
