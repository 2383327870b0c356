package run_test

import (
	"context"
	"io"
	"testing"
	"time"

	"charm.land/log/v2"

	"example.com/arcade/arcade/internal/arcadetest"
	"example.com/arcade/arcade/internal/domain"
	"example.com/arcade/arcade/internal/feed"
	"example.com/arcade/arcade/internal/game"
	"example.com/arcade/arcade/internal/games"
	"example.com/arcade/arcade/internal/metrics"
	"example.com/arcade/arcade/internal/run"
	"example.com/arcade/engine"
)

// rig is a manager over real SQLite, on synctest's clock, with no front at all.
type rig struct {
	*arcadetest.Simulation
	*run.Manager
	games       map[string]*game.Definition
	closeArcade context.CancelFunc
}

func withRig(t *testing.T, test func(rig)) {
	arcadetest.Simulate(t, games.All(), func(s *arcadetest.Simulation) {
		closing, closeArcade := context.WithCancel(context.Background())
		r := rig{s, run.NewManager(closing, games.All(), s.Players, log.New(io.Discard), metrics.New(), new(feed.Signal)), map[string]*game.Definition{}, closeArcade}
		for _, def := range games.All() {
			r.games[def.Name] = def
		}
		defer r.WaitForDuels()
		defer closeArcade()
		test(r)
	})
}

func (r rig) ok(err error) {
	r.Helper()
	if err != nil {
		r.Fatal(err)
	}
}

func (r rig) person(name string) run.Player {
	account := r.Players.Enter(r.Context(), "SHA256:"+name)
	r.ok(account.Rename(r.Context(), name))
	return run.Player{Account: account, Front: game.FullScreen}
}

func (r rig) terms(name, mode string) game.Terms {
	return game.Terms{Game: r.games[name], Mode: mode, Attempt: mode == engine.Daily}
}

func (r rig) trySolo(ctx context.Context, player run.Player, name, mode string) (run.Seat, error) {
	setup := engine.Setup{Game: name, Mode: mode, Version: r.games[name].VersionOf(mode), Seed: engine.NumberedSeed(6)}
	return r.Solo(ctx, player, r.terms(name, mode), setup, nil)
}

func (r rig) solo(player run.Player, name, mode string) run.Seat {
	r.Helper()
	seat, err := r.trySolo(r.Context(), player, name, mode)
	r.ok(err)
	return seat
}

func (r rig) send(seat game.Seat, action game.Action, text string) {
	r.Helper()
	r.ok(seat.Send(game.Input{Action: action, Text: text, At: time.Now()}))
}

func (r rig) stored(player run.Player) []domain.Run {
	r.Helper()
	r.Pass(0)
	runs, err := player.Account.History(r.Context(), 0, 10)
	r.ok(err)
	return runs
}

// replayed is what a stored run's recording comes to.
func (r rig) replayed(id string) engine.Standing {
	r.Helper()
	stored, err := r.Players.Run(r.Context(), id)
	r.ok(err)
	tape, err := game.NewTape(r.games[stored.Game], stored)
	r.ok(err)
	return tape.End().Standing()
}

func want[T comparable](r rig, what string, got, wanted T) {
	r.Helper()
	if got != wanted {
		r.Errorf("%s: got %v, want %v", what, got, wanted)
	}
}
