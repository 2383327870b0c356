package service

import (
	"cmp"
	"context"
	"math"
	"slices"
	"time"

	"example.com/arcade/arcade/internal/domain"
	"example.com/arcade/arcade/internal/game"
	"example.com/arcade/arcade/internal/players"
	"example.com/arcade/engine"
)

// Long listings are built this many runs at a time, which bounds the recordings in memory.
const runsAtOnce = 25

// Replay opens a stored run at its start, unless it would spoil a daily or a contest. It may wait.
func (v *Visit) Replay(id string) (*game.Tape, error) {
	find := v.Service.players.Run
	if v.IsAdmin() {
		find = v.Service.players.AnyRun
	}
	stored, err := find(v.ctx, id)
	if err != nil {
		return nil, err
	}
	if err := v.maySeeMoves(stored); err != nil {
		return nil, err
	}
	return v.Service.tape(stored)
}

// maySeeMoves refuses a run that would spoil a daily or a contest. It may wait.
func (v *Visit) maySeeMoves(stored domain.Run) error {
	if err := v.maySee(stored.Game, stored.Day); err != nil {
		return err
	}
	if over, err := v.Service.players.ContestOver(v.ctx, stored.Entrant.Contest); !over {
		return cmp.Or[error](err, domain.Refusal("that run is in a contest that is still being played; it can be seen afterwards"))
	}
	return nil
}

// PublicRun finds a run for someone who is no visitor. While its daily or contest is
// still being played it is sealed, and has no tape. It may wait.
func (s *Service) PublicRun(ctx context.Context, id string) (stored domain.Run, tape *game.Tape, err error) {
	open := false
	if stored, err = s.players.Run(ctx, id); err == nil && !players.InPlay(s.Calendar(), stored.Day) {
		open, err = s.players.ContestOver(ctx, stored.Entrant.Contest)
	}
	if open {
		tape, err = s.tape(stored)
	}
	stored.Recording = nil
	return stored, tape, err
}

func (s *Service) tape(stored domain.Run) (*game.Tape, error) {
	def, err := s.Game(stored.Game)
	if err != nil {
		return nil, err
	}
	return game.NewTape(def, stored)
}

func (v *Visit) maySee(name string, day domain.Day) error {
	switch {
	case v.account.MaySee(v.ctx, name, day):
		return nil
	case day != v.Service.Calendar().Today():
		return domain.Refusef("you are still playing that daily %s: finish it first", name)
	}
	way := "with " + v.Service.PlayCommand(name, engine.Daily, "")
	if v.hasBrowserKey() {
		way = "at " + PlayPath(name, engine.Daily, "") // the page makes a button of it
	}
	return domain.Refusef("that is today's daily %s: play it yourself first, %s", name, way)
}

// History is a short page of the visitor's runs, newest first. It may wait.
func (v *Visit) History(offset, limit int) ([]game.ListedRun, error) {
	runs, err := v.account.History(v.ctx, offset, min(limit, runsAtOnce))
	return v.Service.listed(runs, true), err
}

// EachRun goes through the visitor's runs, newest first. Their answers cost a
// replay each, so they come only if asked for. It may wait.
func (v *Visit) EachRun(limit int, answers bool, each func(game.ListedRun) error) error {
	var last []game.ListedRun
	for offset := 0; limit > 0; offset += len(last) {
		page, err := v.throttled(answers, func(ctx context.Context) ([]domain.Run, error) {
			return v.account.History(ctx, offset, min(runsAtOnce, limit))
		})
		if err != nil || len(page) == 0 {
			return err
		}
		for _, listed := range page {
			// A run that is saved meanwhile pushes the others down a place.
			if !slices.ContainsFunc(last, func(seen game.ListedRun) bool { return seen.ID == listed.ID }) {
				if err := each(listed); err != nil {
					return err
				}
				limit--
			}
		}
		last = page
	}
	return nil
}

// EachAnswered implements game.Records. It may wait.
func (v *Visit) EachAnswered(runs []domain.Run, each func(game.ListedRun) error) error {
	for some := range slices.Chunk(runs, runsAtOnce) {
		var ids []string
		for _, stored := range some {
			ids = append(ids, stored.ID)
		}
		page, err := v.throttled(true, func(ctx context.Context) ([]domain.Run, error) { return v.Service.players.Runs(ctx, ids) })
		for i := 0; i < len(page) && err == nil; i++ {
			err = each(page[i])
		}
		if err != nil {
			return err
		}
	}
	return nil
}

// RecentRuns implements game.Records. It may wait.
func (v *Visit) RecentRuns(name, mode string, limit int) (runs []domain.Run, err error) {
	err = v.inTurn(func(ctx context.Context) error {
		runs, err = v.Service.players.RecentRuns(ctx, name, mode, limit)
		return err
	})
	return runs, err
}

// BestRuns implements game.Records. It may wait.
func (v *Visit) BestRuns(name, mode string) (runs []domain.Run, err error) {
	if err := v.Service.AwaitBoards(v.ctx); err != nil {
		return nil, err
	}
	err = v.inTurn(func(context.Context) error {
		listed := map[domain.PlayerID]bool{}
		for _, bots := range []bool{false, true} {
			for _, entry := range v.Service.Entries(domain.Board{Game: name, Mode: mode, Period: domain.AllTime, Bots: bots}, 0, math.MaxInt32) {
				if !listed[entry.Player] {
					listed[entry.Player], runs = true, append(runs, domain.Run{ID: entry.Run, Name: entry.Name})
				}
			}
		}
		return nil
	})
	return runs, err
}

func (v *Visit) throttled(answers bool, read func(context.Context) ([]domain.Run, error)) (page []game.ListedRun, err error) {
	err = v.inTurn(func(ctx context.Context) error {
		runs, err := read(ctx)
		page = v.Service.listed(runs, answers)
		return err
	})
	return page, err
}

// listed swaps each run's recording for its answers. One that is damaged has
// none, and does not hide the other runs.
func (s *Service) listed(runs []domain.Run, answers bool) []game.ListedRun {
	page := make([]game.ListedRun, len(runs))
	for i, stored := range runs {
		page[i].Run, page[i].Recording = stored, nil
		if def, err := s.Game(stored.Game); err == nil && answers && def.Answers != nil {
			page[i].Answers = []game.Answer{}
			if tape, err := game.NewTape(def, stored); err != nil {
				s.Log.Error("a recording does not open", "err", err)
			} else {
				page[i].Answers = append(page[i].Answers, def.Answers(tape.End())...)
			}
		}
	}
	return page
}

// OpensAt is when the runs of a day's dailies may be shown to anybody.
func (s *Service) OpensAt(day domain.Day) time.Time { return players.SettledAt(s.Calendar(), day) }
