package store

import (
	"errors"
	"fmt"
	"math/rand/v2"
	"os"
	"slices"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"example.com/arcade/arcade/internal/domain"
)

// testBests saves runs that tie often, out of order and in batches of all
// sizes, and checks the table against the rule applied to every run.
func testBests(t *testing.T, fresh maker) {
	s := fresh(t).open(t)
	ok(t, s.Write(ctx, func(tx *Tx) error { return tx.AddPlayers(ctx, []Owner{{"a", ada}, {"y", yuki}}) }))
	chance := rand.New(rand.NewPCG(1, 2))
	var saved []domain.Run
	for range 40 {
		batch := make([]domain.Run, 1+chance.IntN(4))
		for i := range batch {
			player, n := []domain.Player{ada, yuki}[chance.IntN(2)], len(saved)+i
			batch[i] = domain.Run{
				ID: fmt.Sprint(n), Player: player.ID, Name: player.Name, Game: "snake", Mode: "classic",
				Score: n/30 + chance.IntN(2), Ranked: chance.IntN(5) > 0, Elapsed: time.Duration(chance.IntN(2)),
				At: noon.Add(-time.Duration(chance.IntN(6))*24*time.Hour - time.Duration(chance.IntN(1e9))),
			}
		}
		ok(t, addRuns(s, batch...))
		saved = append(saved, batch...)
		if gone := chance.IntN(len(saved)); chance.IntN(4) == 0 {
			ok(t, s.Write(ctx, func(tx *Tx) error { return tx.RemoveRun(ctx, saved[gone]) }))
			saved[gone].Ranked = false
		}
		same(t, placings(t, s, noon), bestsByTheBook(saved))
	}
}

func bestsByTheBook(runs []domain.Run) (lines []string) {
	for _, period := range domain.Periods() {
		counts := func(r domain.Run) bool {
			return r.Ranked && !r.At.Before((domain.Calendar{}).PeriodStart(period, noon))
		}
		for _, r := range runs {
			beaten := slices.ContainsFunc(runs, func(o domain.Run) bool {
				return counts(o) && o.Player == r.Player && (o.Score > r.Score ||
					o.Score == r.Score && (o.Elapsed < r.Elapsed || o.Elapsed == r.Elapsed && o.At.Before(r.At)))
			})
			if counts(r) && !beaten {
				lines = append(lines, fmt.Sprintf("snake classic %s: %s %d %s", period, r.Name, r.Score, r.ID))
			}
		}
	}
	slices.Sort(lines)
	return lines
}

func testRollBack(t *testing.T, fresh maker) {
	s := sample(t, fresh(t).open(t))
	before := dump(t, s)
	stop := errors.New("stop")
	same(t, s.Write(ctx, func(tx *Tx) error {
		ok(t, tx.DeletePlayer(ctx, ada))
		return stop
	}), stop)
	err := addRuns(s, append(manyRuns(1, 150), sampleRuns[0])...)
	same(t, [2]bool{err != nil, Transient(err)}, [2]bool{true, false})
	ok(t, s.Write(ctx, func(tx *Tx) error { return tx.Probe(ctx) }))
	same(t, dump(t, s), before)
}

func testEachRun(t *testing.T, fresh maker) {
	s := sample(t, fresh(t).open(t))
	more := manyRuns(1, 2*rowsAtOnce+1)
	ok(t, addRuns(s, more...))
	same(t, everyRun(t, s), slices.Concat(sampleRuns, more))
	stop := errors.New("stop")
	same(t, s.EachRun(ctx, func(domain.Run) error { return stop }), stop)
}

func testPrune(t *testing.T, fresh maker) {
	s := sample(t, fresh(t).open(t))
	left := func(now time.Time) [4]int {
		before := placings(t, s, now)
		ok(t, s.Write(ctx, func(tx *Tx) error { return tx.Prune(ctx, now) }))
		same(t, placings(t, s, now), before)
		return [4]int{count(t, s, "bests"), count(t, s, "claims"), count(t, s, "matches"), count(t, s, "codes")}
	}
	same(t, left(noon.AddDate(0, 0, -1)), [4]int{6, 1, 1, 1})
	same(t, left(noon), [4]int{5, 0, 1, 1})
	same(t, left(noon.AddDate(0, 0, 7)), [4]int{2, 0, 0, 0})
	same(t, everyRun(t, s), sampleRuns)
}

func testCopy(t *testing.T, fresh maker) {
	source, target := sample(t, freshFile(t).open(t)), fresh(t).open(t)
	ok(t, source.CopyTo(ctx, target))
	checkSample(t, target)
	fails(t, source.CopyTo(ctx, target), "not empty")

	ok(t, addRuns(target, manyRuns(1, 2*rowsAtOnce)...))
	back := freshFile(t).open(t)
	ok(t, target.CopyTo(ctx, back))
	same(t, dump(t, back), dump(t, target))

	// The bans are copied late.
	refusing := fresh(t).open(t)
	got(refusing.writers.Exec(`ALTER TABLE bans RENAME COLUMN target TO elsewhere`))(t)
	fails(t, source.CopyTo(ctx, refusing), "bans")
	same(t, len(dump(t, refusing)), 0)
}

func testSnapshot(t *testing.T, fresh maker) {
	s := sample(t, fresh(t).open(t))
	file := freshFile(t)
	ok(t, s.Snapshot(ctx, file.address))
	fails(t, s.Snapshot(ctx, file.address), "exists")
	alone := freshFile(t)
	ok(t, os.Rename(file.address, alone.address))
	private(t, alone.address)
	checkSample(t, alone.open(t))

	var (
		writer sync.WaitGroup
		stop   atomic.Bool
	)
	defer writer.Wait()
	defer stop.Store(true)
	ok(t, addRuns(s, manyRuns(1, 1)...))
	writer.Go(func() {
		for score := 2; !stop.Load(); score++ {
			if err := addRuns(s, manyRuns(score, 1)...); err != nil {
				t.Error(err)
			}
		}
	})
	for range 3 {
		file := freshFile(t)
		ok(t, os.WriteFile(file.address, nil, 0o600))
		ok(t, s.Snapshot(ctx, file.address))
		snapshot := file.open(t)
		best := got(first(ctx, snapshot.Reader, itself[int], `SELECT score FROM bests WHERE game = '24' AND mode = 'classic'`))(t)
		same(t, count(t, snapshot, "runs"), len(sampleRuns)+best)
	}
}

func testStartingAtOnce(t *testing.T, fresh maker) {
	p := fresh(t)
	secrets := make([]string, 4)
	var nodes sync.WaitGroup
	for i := range secrets {
		nodes.Go(func() {
			s, err := p.opener(ctx, p.address)
			if err != nil {
				t.Error(err)
				return
			}
			secret, err := s.Secret(ctx)
			if err := errors.Join(err, s.Close()); err != nil {
				t.Error(err)
			}
			secrets[i] = string(secret)
		})
	}
	nodes.Wait()
	same(t, len(slices.Compact(secrets)), 1)
	same(t, len(secrets[0]) >= 32, true)
}

func testNewer(t *testing.T, fresh maker) {
	p := fresh(t)
	s := sample(t, p.open(t))
	got(s.writers.Exec(`INSERT INTO `+versionTable+` (version_id, is_applied) VALUES ($1, TRUE)`, format+1))(t)
	_ = p.refuses(t, "newer version")
	checkSample(t, s)
}

func testTables(t *testing.T, fresh maker) {
	s := sample(t, fresh(t).open(t))
	same(t, got(s.storedFormat(ctx))(t), format)
	same(t, len(got(migrations.ReadDir("migrations/"+string(s.dialect)))(t)), format)
	same(t, len(got(s.presentTables(ctx))(t)), len(tables)+1)
	for _, table := range tables {
		if count(t, s, table) == 0 {
			t.Errorf("the sample has nothing in %s", table)
		}
	}
}
