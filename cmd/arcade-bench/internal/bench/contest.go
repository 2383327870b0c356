package bench

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"time"

	"golang.org/x/sync/errgroup"

	"example.com/arcade/cmd/arcade-bench/internal/contest"
	"example.com/arcade/cmd/arcade-bench/internal/crowd"
	"example.com/arcade/cmd/arcade-bench/internal/report"
	"example.com/arcade/cmd/arcade-bench/internal/server"
)

// Contest measures how far the standings of a full contest are behind its players.
type Contest struct {
	Launcher server.Launcher
	Players  int
	// The players join over Ramp, and play for Window.
	Ramp, Window time.Duration
}

// Run plays one contest of each kind, each on a new process.
func (c Contest) Run(ctx context.Context, out io.Writer) error {
	var rows []report.Contest
	for _, kind := range contest.Kinds() {
		row, err := c.measure(ctx, kind)
		if err != nil {
			return fmt.Errorf("%s: %w", kind.Name, err)
		}
		rows = append(rows, row)
	}
	fmt.Fprintf(out, "%s; %v.\n\n", server.Machine(), c.Launcher.Cores)
	report.Contests(out, rows)
	return nil
}

func (c Contest) measure(ctx context.Context, kind contest.Kind) (row report.Contest, err error) {
	s, err := c.Launcher.StartArcade(ctx)
	if err != nil {
		return row, err
	}
	defer s.Stop()
	defer func() { err = errors.Join(err, s.Died()) }()
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	key, err := crowd.NewKey()
	if err != nil {
		return row, err
	}
	host := hostOf(s)
	answer, err := host.Ask(ctx, key, "contest create "+kind.Game+" --length 1h --json")
	var made struct{ Code string }
	if err = errors.Join(err, json.Unmarshal(answer, &made)); err != nil {
		return row, err
	}
	room, err := contest.Open(ctx, host, key, made.Code, kind)
	if err != nil {
		return row, err
	}
	playing, ctx := errgroup.WithContext(ctx)
	for i := range c.Players {
		playing.Go(func() error { return room.Enter(ctx, i, c.Ramp*time.Duration(i)/time.Duration(c.Players)) })
	}
	playing.Go(func() (err error) {
		if row.ServerLoad, err = c.conduct(ctx, s, room); err == nil {
			cancel()
		}
		return err
	})
	if err := playing.Wait(); !room.Ended() {
		return row, err
	}
	row.Name, row.Players = kind.Name, c.Players
	row.Scores, row.Behind, err = room.Delays()
	return row, err
}

// conduct is the host, and returns the server's load during play.
func (c Contest) conduct(ctx context.Context, s *server.Server, room *contest.Room) (load float64, err error) {
	if err := room.Start(c.Players); err != nil {
		return 0, err
	}
	before, err := s.CPU()
	if err != nil {
		return 0, err
	}
	var watching errgroup.Group
	watching.Go(room.Watch)
	if err := crowd.Sleep(ctx, c.Window); err != nil {
		return 0, err
	}
	after, err := s.CPU()
	room.End()
	return (after - before).Seconds() / c.Window.Seconds(), errors.Join(err, watching.Wait())
}
