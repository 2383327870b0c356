package service

import (
	"context"
	"slices"

	"example.com/arcade/arcade/internal/domain"
	"example.com/arcade/arcade/internal/game"
	"example.com/arcade/engine"
)

// LatestEnds goes back this many runs, and stops sooner once it has replayed this many moves.
const (
	mostEnds     = 50
	mostEndMoves = 100_000
)

// LatestEnds has the last view of each of the visitor's latest solo runs of a
// game, oldest first. A damaged run is left out. It may wait.
func (v *Visit) LatestEnds(def *game.Definition) ([]engine.View, error) {
	var ids []string
	err := v.inTurn(func(ctx context.Context) (err error) {
		ids, err = v.account.SoloRuns(ctx, def.Name, mostEnds)
		return err
	})
	if err != nil {
		return nil, err
	}
	replayed := replayedEnds{def: def}
	for some := range slices.Chunk(ids, runsAtOnce) {
		if replayed.enough() {
			break
		}
		err := v.inTurn(func(ctx context.Context) error {
			runs, err := v.Service.players.Runs(ctx, some)
			for i := 0; i < len(runs) && !replayed.enough(); i++ {
				if err := replayed.add(runs[i]); err != nil {
					v.Service.Log.Error("a recording does not open", "err", err)
				}
			}
			return err
		})
		if err != nil {
			return nil, err
		}
	}
	slices.Reverse(replayed.views)
	return replayed.views, nil
}

// replayedEnds is the last views of some runs, and what it cost to make them.
type replayedEnds struct {
	def   *game.Definition
	views []engine.View
	moves int
}

func (r *replayedEnds) enough() bool { return r.moves >= mostEndMoves }

func (r *replayedEnds) add(stored domain.Run) error {
	tape, err := game.NewTape(r.def, stored)
	if err != nil {
		return err
	}
	_, moves := tape.Position()
	r.views, r.moves = append(r.views, tape.End()), r.moves+moves
	return nil
}
