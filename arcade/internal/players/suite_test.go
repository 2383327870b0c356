package players

import (
	"context"
	"database/sql"
	"errors"
	"net/netip"
	"path/filepath"
	"reflect"
	"strconv"
	"strings"
	"sync"
	"testing"
	"time"

	"go.uber.org/goleak"

	"example.com/arcade/arcade/internal/domain"
	"example.com/arcade/arcade/internal/store"
	"example.com/arcade/arcade/internal/store/pgtest"
)

func TestMain(m *testing.M) { goleak.VerifyTestMain(m) }

// suite holds what must be true in either database.
var suite = []struct {
	name string
	test func(*testing.T, place)
}{
	{"a visit stores nothing", testVisitStoresNothing},
	{"saving", testSaving},
	{"a crowd saves at once", testCrowd},
	{"changes while the boards load", testChangesWhileLoading},
	{"a save is never doubled", testSaveIsRepeatable},
	{"saves race renames, links and forgetting", testRaces},
	{"generated names", testGeneratedNames},
	{"renaming", testRenaming},
	{"settings", testSettings},
	{"forgetting", testForgetting},
	{"forgetting in steps", testForgettingInSteps},
	{"linking", testLinking},
	{"link codes", testLinkCodes},
	{"unlinking", testUnlinking},
	{"undoing a link", testUndo},
	{"undoing a link during a daily", testUndoDuringADaily},
	{"undoing links in any order", testUndoInAnyOrder},
	{"look-alike names", testLookAlikes},
	{"a name that an admin took", testBarredNames},
	{"forgetting as a duel ends", testForgetAsADuelEnds},
	{"a guest claims their runs", testGuestClaim},
	{"one attempt", testOneAttempt},
	{"no second attempt", testNoSecondAttempt},
	{"linking dailies", testLinkingDailies},
	{"a guest's daily", testGuestDaily},
	{"a crash gives attempts back", testCrashReturnsAttempts},
	{"ratings", testRatings},
	{"contests are cleared out", testContestsAreClearedOut},
	{"overtaking", testOvertaking},
	{"removing a run", testRemoveRun},
	{"banning players", testPlayerBans},
	{"a banned player with a new name", testBannedAndRenamed},
	{"a purge forgets ranks", testPurgeForgetsRanks},
	{"idle guests", testIdleGuests},
	{"banning addresses", testAddressBans},
	{"text that cannot be stored", testUnstorableText},
}

func TestSQLite(t *testing.T) {
	for _, c := range suite {
		t.Run(c.name, func(t *testing.T) { c.test(t, sqlitePlace(t)) })
	}
}

func TestPostgres(t *testing.T) {
	server := pgtest.Start(t)
	for _, c := range suite {
		t.Run(c.name, func(t *testing.T) { c.test(t, place{"pgx", server.NewDatabase(t)}) })
	}
	t.Run("nodes share changes", func(t *testing.T) { testNodesShare(t, place{"pgx", server.NewDatabase(t)}) })
	t.Run("nodes share the time zone", func(t *testing.T) { testNodesShareTheZone(t, place{"pgx", server.NewDatabase(t)}) })
	t.Run("a restart in mid-save", func(t *testing.T) { testRestart(t, server) })
	t.Run("an outage", func(t *testing.T) { testOutage(t, server) })
}

var (
	ctx     = context.Background()
	home    = netip.MustParsePrefix("192.0.2.1/32")
	classic = domain.Board{Game: "snake", Mode: "classic", Period: domain.AllTime}
	duels   = domain.Board{Game: "snake", Mode: "duel", Period: domain.AllTime}
	dailies = domain.Board{Game: "snake", Mode: "daily", Period: domain.Today}
)

// place is where a database is.
type place struct{ driver, address string }

func sqlitePlace(t testing.TB) place { return place{"sqlite", filepath.Join(t.TempDir(), "arcade.db")} }

func (p place) store(t testing.TB) *store.Store {
	t.Helper()
	open := store.OpenPostgres
	if p.driver == "sqlite" {
		open = store.OpenSQLite
	}
	s := got(open(ctx, p.address))(t)
	t.Cleanup(func() { _ = s.Close() })
	return s
}

func (p place) openWith(t testing.TB, options Options) *Registry {
	t.Helper()
	r := got(Open(ctx, p.store(t), options))(t)
	t.Cleanup(r.Close)
	return r
}

func (p place) open(t testing.TB) *Registry { return p.openWith(t, Options{}) }

// raw goes behind the registry's back.
func (p place) raw(t testing.TB) *sql.DB {
	db := got(sql.Open(p.driver, p.address))(t)
	db.SetMaxOpenConns(1)
	t.Cleanup(func() { _ = db.Close() })
	if p.driver == "sqlite" {
		got(db.Exec(`PRAGMA busy_timeout = 10000`))(t) // the registry may be retrying a write
	}
	return db
}

func (p place) count(t testing.TB, from string) (n int) {
	t.Helper()
	db := p.raw(t)
	ok(t, db.QueryRow("SELECT count(*) FROM "+from).Scan(&n))
	ok(t, db.Close())
	return n
}

// agrees checks that a registry's boards are those that a fresh start would load.
func (p place) agrees(t *testing.T, r *Registry) {
	t.Helper()
	fresh := p.open(t)
	defer fresh.Close()
	for _, board := range []domain.Board{classic, duels, dailies} {
		for _, board.Period = range domain.Periods() {
			eventually(t, "memory to match the store on "+board.Mode, func() bool {
				return reflect.DeepEqual(r.Boards().Page(board, 0, 5000), fresh.Boards().Page(board, 0, 5000))
			})
		}
	}
}

func ok(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func got[T any](value T, err error) func(testing.TB) T {
	return func(t testing.TB) T {
		t.Helper()
		ok(t, err)
		return value
	}
}

func failure[T any](_ T, err error) error { return err }

func same[T any](t testing.TB, have, want T) {
	t.Helper()
	if !reflect.DeepEqual(have, want) {
		t.Fatalf("got  %+v\nwant %+v", have, want)
	}
}

func refused(t testing.TB, err error, saying string) {
	t.Helper()
	if _, is := errors.AsType[domain.Refusal](err); !is || !strings.Contains(err.Error(), saying) {
		t.Fatalf("got %v, want a refusal that says %q", err, saying)
	}
}

func broken(t testing.TB, err error) {
	t.Helper()
	if _, is := errors.AsType[domain.Refusal](err); is || err == nil {
		t.Fatalf("got %v, want an internal error", err)
	}
}

func eventually(t testing.TB, what string, holds func() bool) {
	t.Helper()
	for giveUp := time.Now().Add(30 * time.Second); !holds(); time.Sleep(5 * time.Millisecond) {
		if time.Now().After(giveUp) {
			t.Fatal("gave up waiting for " + what)
		}
	}
}

func key(who string) string { return "SHA256:" + who }

func named(t testing.TB, r *Registry, name string) *Account {
	t.Helper()
	a := r.Enter(ctx, key(name))
	ok(t, a.Rename(ctx, name))
	return a
}

func snake(score int) domain.Run {
	return domain.Run{
		Game: "snake", Mode: "classic", Score: score, Ranked: score > 0,
		Elapsed: time.Minute, At: time.Now(), Recording: []byte{0, 0xff, byte(score)},
	}
}

func play(t testing.TB, a *Account, score int) domain.Saved {
	t.Helper()
	return got(a.Save(ctx, snake(score), nil))(t)
}

// claims has the latest claim made through each account.
var claims sync.Map

func claimOf(a *Account) *Claim {
	held, _ := claims.Load(a)
	return held.(*Claim)
}

func claim(a *Account) error {
	held, err := a.ClaimDaily(ctx, "snake")
	if err == nil {
		claims.Store(a, held)
	}
	return err
}

func today() domain.Day { return (domain.Calendar{}).Today() }

func finish(t testing.TB, a *Account, score int) domain.Run {
	t.Helper()
	run := snake(score)
	run.Mode, run.Day = "daily", a.Calendar().Today()
	return got(a.Save(ctx, run, claimOf(a)))(t).Run
}

func playDaily(t testing.TB, a *Account, score int) domain.Run {
	t.Helper()
	ok(t, claim(a))
	return finish(t, a, score)
}

func link(t testing.TB, inviter, joiner *Account) {
	t.Helper()
	ok(t, failure(joiner.Link(ctx, got(inviter.LinkCode(ctx))(t), home)))
}

func duel(t testing.TB, winner, loser *Account) Rating {
	t.Helper()
	return got(winner.registry.Rate(ctx, "snake", [2]*Account{winner, loser}, 0))(t)
}

// top draws a board as "ada 9, bob 7".
func top(r *Registry, board domain.Board) string {
	var lines []string
	for _, entry := range r.Boards().Page(board, 0, 100) {
		lines = append(lines, entry.Name+" "+strconv.Itoa(entry.Score))
	}
	return strings.Join(lines, ", ")
}

func history(t testing.TB, a *Account) []domain.Run {
	t.Helper()
	return got(a.History(ctx, 0, 5000))(t)
}
