package arcade

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"sync"
	"sync/atomic"

	"example.com/arcade/arcade/internal/domain"
	"example.com/arcade/arcade/internal/game"
	"example.com/arcade/arcade/internal/games"
	"example.com/arcade/arcade/internal/names"
	"example.com/arcade/arcade/internal/phrase"
	"example.com/arcade/arcade/internal/store"
	"example.com/arcade/engine"
)

// Verify replays every stored run, a server's and those of [Play]. It reports
// each one whose recording does not give its score, and fails if there is any,
// or if an SQLite file is damaged anywhere. A server may be running meanwhile.
func Verify(ctx context.Context, data Data) (err error) {
	if data, err = data.resolved(); err != nil {
		return err
	}
	data.warnIfStale()
	audit := auditor{data: data, games: games.All()}
	err = audit.database(ctx, databaseFile)
	if data.Database == "" && (err == nil || errors.Is(err, errNoDatabase)) {
		if localErr := audit.database(ctx, localFile); !errors.Is(localErr, errNoDatabase) {
			err = localErr
		}
	}
	switch {
	case err != nil:
		return err
	case audit.wrong > 0:
		return fmt.Errorf("%d of %s in %s did not replay to the stored score", audit.wrong, phrase.Count(audit.runs, "run", "runs"), data.source())
	}
	data.report("Replayed %s in %s: every score is right.", phrase.Count(audit.runs, "run", "runs"), data.source())
	return nil
}

type auditor struct {
	data        Data
	games       []*game.Definition
	runs, wrong int
}

func (a *auditor) database(ctx context.Context, file string) error {
	records, err := a.data.open(ctx, file)
	if err != nil {
		return err
	}
	stop := a.data.showProgress(func() string { return "Checking the database's pages" })
	err = records.CheckWhole(ctx)
	if stop(); err == nil {
		err = a.replayAll(ctx, records)
	}
	if err = errors.Join(err, records.Close()); err != nil {
		return fmt.Errorf("cannot read the runs in %s: %w", a.data.source(), err)
	}
	return nil
}

func (a *auditor) replayAll(ctx context.Context, records *store.Store) error {
	var replayed atomic.Int64
	total := sync.OnceValues(func() (int64, error) { return records.CountRuns(ctx) })
	stop := a.data.showProgress(func() string {
		all, _ := total() // EachRun reports a database that cannot be read.
		return fmt.Sprintf("Replaying %s: %d%%", phrase.Count(int(all), "run", "runs"), percentOf(replayed.Load(), all))
	})
	defer stop()
	return records.EachRun(ctx, func(run domain.Run) error {
		a.runs++
		replayed.Add(1)
		if fault := a.replay(run); fault != nil {
			a.wrong++
			a.data.report("%s", names.Printable(fmt.Sprintf("run %s (%s, %s %s): %v", run.ID, run.Name, run.Game, run.Mode, fault)))
		}
		return ctx.Err()
	})
}

// replay says what is wrong with a run.
func (a *auditor) replay(run domain.Run) error {
	var recording engine.Recording
	if err := recording.UnmarshalBinary(run.Recording); err != nil {
		return err
	}
	if setup := recording.Setup; setup.Game != run.Game || setup.Mode != run.Mode {
		return fmt.Errorf("its recording is of %s %s", setup.Game, setup.Mode)
	}
	known := slices.IndexFunc(a.games, func(def *game.Definition) bool { return def.Name == run.Game })
	if known < 0 {
		return errors.New("this version has no such game")
	}
	ended, err := engine.Replay(a.games[known].Rules, recording)
	if err != nil {
		return err
	}
	if score := ended.View().Standing().Score; score != run.Score {
		return fmt.Errorf("stored as %d, but it replays to %d", run.Score, score)
	}
	// The shorter time wins a tie, so it is part of the score.
	if elapsed := recording.Moves.Elapsed(); elapsed != run.Elapsed {
		return fmt.Errorf("its time is stored as %v, but it replays to %v", run.Elapsed, elapsed)
	}
	return nil
}
