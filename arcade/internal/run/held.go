package run

import (
	"context"
	"encoding/json"
	"errors"
	"slices"
	"sync"
	"time"

	"example.com/arcade/arcade/internal/domain"
	"example.com/arcade/arcade/internal/game"
	"example.com/arcade/arcade/internal/players"
	"example.com/arcade/engine"
)

const (
	// sweepEvery finds the runs that another node held and cannot end.
	sweepEvery = time.Minute
	// runsASweep bounds the recordings in memory.
	runsASweep = 25
)

// Held lists what a player can resume or take over, the latest first. It may wait.
func (m *Manager) Held(ctx context.Context, account *players.Account) ([]domain.HeldRun, error) {
	runs, err := account.HeldRuns(ctx)
	for i, held := range runs {
		var p progress
		runs[i].InLines = json.Unmarshal([]byte(held.State), &p) == nil && p.Front != game.FullScreen
	}
	if duel, found := m.heldDuel(account); found {
		return slices.Insert(runs, 0, duel), nil
	}
	return runs, err
}

// Resume goes on with one of a player's Held runs. ctx covers only the start.
func (m *Manager) Resume(ctx context.Context, player Player, listed domain.HeldRun) (Seat, error) {
	if listed.Mode == engine.Duel {
		return m.rejoin(player)
	}
	hold, held, err := player.Account.Resume(ctx, listed.ID)
	if err != nil {
		return nil, err
	}
	return m.goOn(ctx, player, hold, held, nil)
}

// goOn starts a run that has been taken up. entry is nil outside a contest.
func (m *Manager) goOn(ctx context.Context, player Player, hold *players.Hold, held domain.HeldRun, entry *players.Entry) (Seat, error) {
	r, p, err := m.restore(player, hold, held)
	if err != nil {
		m.setAsideUnreadable(hold, held, err)
		return nil, domain.Refusal("that run cannot be opened by this version of the arcade; it is kept")
	}
	r.entry = entry
	if p.Ghost != "" {
		// The challenge goes on without its ghost, if that has been deleted.
		if challenged, err := m.players.Run(ctx, p.Ghost); err == nil {
			r.ghost, _ = game.NewTape(r.terms.Game, challenged)
		}
	}
	if r.ticked() && r.Front == game.FullScreen {
		r.ahead, r.banked = newPrediction(r.terms.Game, r.state), 0
	}
	r.placeGhost()
	if !r.frame.GoingOnUnranks {
		r.resume(time.Now(), longCountdown)
	}
	r.start(p.Left)
	return r, nil
}

// setAsideUnreadable leaves a run for a newer node, or for the host to look into.
func (m *Manager) setAsideUnreadable(hold *players.Hold, held domain.HeldRun, cause error) {
	m.log.Error("a held run does not open", "id", held.ID, "game", held.Game, "mode", held.Mode, "score", held.Score, "err", cause)
	ctx, cancel := context.WithTimeout(m.closing, saveTimeout)
	defer cancel()
	held.Expires = time.Now().Add(24 * time.Hour)
	_ = hold.Wait(ctx, held) // if that fails, the row expires as it is, and comes here again
}

// EndHeld saves the runs that a player has left waiting, but not those of dailies and contests. It may wait.
func (m *Manager) EndHeld(account *players.Account, before time.Time) {
	ctx, cancel := context.WithTimeout(m.closing, saveTimeout)
	defer cancel()
	// What cannot be ended now ends when its time is up.
	runs, _ := account.HeldRuns(ctx)
	for _, held := range runs {
		if held.GivesWay() && !held.At.After(before) {
			m.endHeld(ctx, held)
		}
	}
}

// endHeld reports whether the run is dealt with, here or elsewhere.
func (m *Manager) endHeld(ctx context.Context, listed domain.HeldRun) (ended bool) {
	defer m.recoverWith(func() {})
	err := m.players.EndHeld(ctx, listed, func(account *players.Account, hold *players.Hold, held domain.HeldRun) error {
		r, p, err := m.restore(Player{Account: account}, hold, held)
		if err != nil {
			m.setAsideUnreadable(hold, held, err)
			return err
		}
		r.Front, r.frame.Ended = p.Front, true
		e := r.ending()
		if r.claim == nil {
			e.run.At = held.At
		}
		if result := r.store(e); result.Unsaved != "" {
			return errors.New(result.Unsaved)
		}
		return nil
	})
	return err == nil
}

// sweeper ends the held runs whose time is up.
type sweeper struct {
	mu    sync.Mutex
	timer *time.Timer
	// due is zero during a sweep, until something asks for the next.
	due      time.Time
	sweeping bool
}

// sweepBy has a sweep made at a moment, or sooner.
func (m *Manager) sweepBy(moment time.Time) {
	s := &m.sweeper
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.due = game.Earliest(s.due, moment); !s.sweeping {
		s.timer.Reset(time.Until(s.due))
	}
}

func (m *Manager) sweep() {
	s := &m.sweeper
	s.mu.Lock()
	skip := s.sweeping || m.closing.Err() != nil
	if !skip {
		s.due, s.sweeping = time.Time{}, true
	}
	s.mu.Unlock()
	if skip {
		return
	}
	ctx, cancel := context.WithTimeout(m.closing, sweepEvery)
	defer cancel()
	// While the database is away, the runs wait there for a later sweep.
	expired, next, _ := m.players.Expired(ctx, runsASweep)
	ended := make([]bool, len(expired))
	var saving sync.WaitGroup
	for i, held := range expired {
		saving.Go(func() { ended[i] = m.endHeld(ctx, held) })
	}
	if saving.Wait(); len(expired) >= runsASweep && slices.Contains(ended, true) {
		next = time.Now().Add(heartbeat)
	}
	s.mu.Lock()
	s.sweeping = false
	s.mu.Unlock()
	m.sweepBy(game.Earliest(next, time.Now().Add(sweepEvery)))
}
