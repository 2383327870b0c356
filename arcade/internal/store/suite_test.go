package store

import (
	"context"
	"database/sql"
	"fmt"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"testing"
	"time"

	"example.com/arcade/arcade/internal/domain"
	"example.com/arcade/arcade/internal/store/pgtest"
)

// suite holds what must be true in either database.
var suite = []struct {
	name string
	test func(*testing.T, maker)
}{
	{"records read back", func(t *testing.T, fresh maker) { checkSample(t, sample(t, fresh(t).open(t))) }},
	{"bests follow the runs", testBests},
	{"a failed write leaves nothing", testRollBack},
	{"each run", testEachRun},
	{"pruning", testPrune},
	{"copying", testCopy},
	{"snapshots", testSnapshot},
	{"starting at once", testStartingAtOnce},
	{"a newer database", testNewer},
	{"the list of tables is whole", testTables},
}

func TestSQLite(t *testing.T) {
	for _, c := range suite {
		t.Run(c.name, func(t *testing.T) { c.test(t, freshFile) })
	}
}

func TestPostgres(t *testing.T) {
	server := pgtest.Start(t)
	fresh := func(t *testing.T) place { return place{OpenPostgres, server.NewDatabase(t)} }
	for _, c := range suite {
		t.Run(c.name, func(t *testing.T) { c.test(t, fresh) })
	}
	t.Run("another program's database", func(t *testing.T) { testForeignPostgres(t, fresh(t)) })
	t.Run("a wrong password", func(t *testing.T) { testWrongPassword(t, fresh(t)) })
	t.Run("large announcements", func(t *testing.T) { testAnnouncements(t, fresh(t)) })
}

var ctx = context.Background()

// place is where a database is.
type place struct {
	opener  func(context.Context, string) (*Store, error)
	address string
}

type maker func(*testing.T) place

func freshFile(t *testing.T) place { return place{OpenSQLite, filepath.Join(t.TempDir(), "arcade.db")} }

func (p place) open(t *testing.T) *Store {
	t.Helper()
	s := got(p.opener(ctx, p.address))(t)
	t.Cleanup(func() { _ = s.Close() })
	return s
}

func (p place) refuses(t *testing.T, saying string) error {
	t.Helper()
	s, err := p.opener(ctx, p.address)
	if err == nil {
		ok(t, s.Close())
	}
	fails(t, err, saying)
	return err
}

func ok(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func fails(t *testing.T, err error, saying string) {
	t.Helper()
	if err == nil || !strings.Contains(err.Error(), saying) || strings.Contains(err.Error(), "\n") {
		t.Fatalf("got %v, want one line that says %q", err, saying)
	}
}

func got[T any](value T, err error) func(*testing.T) T {
	return func(t *testing.T) T {
		t.Helper()
		ok(t, err)
		return value
	}
}

func same[T any](t *testing.T, have, want T) {
	t.Helper()
	if !reflect.DeepEqual(have, want) {
		t.Fatalf("got  %+v\nwant %+v", have, want)
	}
}

func addRuns(s *Store, runs ...domain.Run) error {
	return s.Write(ctx, func(tx *Tx) error { return tx.AddRuns(ctx, runs) })
}

// manyRuns are ada's, and score from upward.
func manyRuns(from, count int) []domain.Run {
	runs := make([]domain.Run, count)
	for i := range runs {
		runs[i] = domain.Run{
			ID: fmt.Sprint("many", from+i), Player: ada.ID, Name: ada.Name, Game: "24", Mode: "classic",
			Score: from + i, Ranked: true, At: noon.Add(time.Duration(from + i)), Recording: make([]byte, 1000),
		}
	}
	return runs
}

func count(t *testing.T, s *Store, from string) int {
	t.Helper()
	return got(first(ctx, s.Reader, itself[int], "SELECT count(*) FROM "+from))(t)
}

// dump lists every row of every table.
func dump(t *testing.T, s *Store) (lines []string) {
	t.Helper()
	for _, table := range tables {
		ok(t, s.each(ctx, func(rows *sql.Rows) error {
			row, err := scanAny(rows, got(rows.ColumnTypes())(t))
			lines = append(lines, fmt.Sprintf("%s %#v", table, row))
			return err
		}, "SELECT * FROM "+table))
	}
	slices.Sort(lines)
	return lines
}
