package lag

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"time"

	"example.com/arcade/cmd/arcade-bench/internal/crowd"
)

// Ending is why a run stopped.
type Ending int

// The player never pauses, so a pause is the server's, for a stall.
const (
	Capped Ending = iota
	Crashed
	Paused
)

// Run is one game of classic Snake.
type Run struct {
	// Score is the one that the server saved.
	Score  int
	Ending Ending
}

// PlayClassic plays a seed with a planned route, and quits when the time is up.
func PlayClassic(ctx context.Context, host crowd.Host, seed int, longest time.Duration) (run Run, err error) {
	ctx, leave := context.WithCancel(ctx)
	defer leave()
	game, first, err := startSolo(ctx, host, fmt.Sprintf("snake --seed %d", seed))
	if err != nil {
		return run, err
	}
	if run.Ending, err = steer(game, newPlanner(first), time.Now().Add(longest)); err != nil {
		return run, err
	}
	// A run that is only dropped may be held, and not saved.
	if run.Ending != Crashed {
		if err := errors.Join(game.press("q"), game.press("y")); err != nil {
			return run, err
		}
	}
	run.Score, err = savedScore(ctx, host, game)
	return run, err
}

func steer(game *solo, player *planner, end time.Time) (Ending, error) {
	for player.due.IsZero() || time.Now().Before(end) {
		var alarm <-chan time.Time
		if !player.due.IsZero() {
			alarm = time.After(time.Until(player.nextMove()))
		}
		f, err := game.next(alarm)
		switch {
		case errors.Is(err, errAlarm):
			if key := player.move(time.Now()); key != "" {
				if err := game.press(key); err != nil {
					return 0, err
				}
			}
		case err != nil:
			return 0, err
		case f.crashed:
			return Crashed, nil
		case !f.alive:
			return Paused, nil
		default:
			player.see(f)
		}
	}
	return Capped, nil
}

// savedScore asks the history, since the screen may show a prediction.
func savedScore(ctx context.Context, host crowd.Host, game *solo) (int, error) {
	ctx, cancel := context.WithTimeoutCause(ctx, patience, errors.New("a run that had ended was not saved"))
	defer cancel()
	for {
		if err := crowd.Sleep(ctx, 300*time.Millisecond); err != nil {
			return 0, err
		}
		answer, err := host.Ask(ctx, game.key, "history --json")
		if err != nil {
			return 0, errors.Join(context.Cause(ctx), err)
		}
		var history []struct{ Score int }
		if err := json.Unmarshal(answer, &history); err != nil {
			return 0, fmt.Errorf("reading the history: %w", err)
		}
		if len(history) > 0 {
			return history[0].Score, nil
		}
	}
}
