package players

import (
	"context"
	"crypto/rand"
	"errors"
	"time"

	"example.com/arcade/arcade/internal/domain"
	"example.com/arcade/arcade/internal/store"
	"example.com/arcade/engine"
)

const (
	// With no vowels, an ID spells nothing.
	idAlphabet = "23456789bcdfghjkmnpqrstvwxz"
	idLength   = 8
)

// saving is a run on its way to the store. Only the writer touches it.
type saving struct {
	member *member
	run    domain.Run
	// token is the claim that the run finishes, or 0.
	token int64
	// attempt is set for a try at a daily, even a guest's.
	attempt bool
	// hold is nil unless the run could be held.
	hold *Hold
	// These two are from the latest try.
	result    domain.Saved
	takenOver bool
}

// Save stores a run under a new ID, and the player too if they are new. It
// returns once the run is durable and on the boards. If ctx ends while the run
// is being committed, Save waits to learn how that went. After a KeptRun the run
// is saved later.
//
// claim is nil unless the run is an attempt at a daily. Such a run is stored
// unranked if it is a guest's, or not the player's one attempt. The attempt is
// used even if the save fails.
func (a *Account) Save(ctx context.Context, run domain.Run, claim *Claim) (domain.Saved, error) {
	return a.save(ctx, run, claim, nil)
}

// Save is Account.Save for a run that could be held, and uses the hold up. It
// fails with ErrTakenOver if the run is somebody else's to save.
func (h *Hold) Save(ctx context.Context, run domain.Run, claim *Claim) (domain.Saved, error) {
	defer h.account.registry.holds.remove(h)
	return h.account.save(ctx, run, claim, h)
}

func (a *Account) save(ctx context.Context, run domain.Run, claim *Claim, hold *Hold) (saved domain.Saved, err error) {
	if report, began := a.registry.options.OnSave, time.Now(); report != nil {
		defer func() {
			if !errors.Is(err, ErrTakenOver) {
				report(time.Since(began), err)
			}
		}()
	}
	// One bad run must not fail the others in its commit.
	if !store.Storable(a.member.key, run.Game, run.Mode, string(run.Day), run.Opponent) {
		return domain.Saved{}, errors.New("a run's key, game, mode, day and opponent must be text")
	}
	if run.At.IsZero() {
		run.At = time.Now()
	}
	a.countStored(run.Recording)
	run.ID, run.At = randomText(idAlphabet, idLength), run.At.UTC()
	s := &saving{member: a.member, run: run, attempt: claim != nil, hold: hold}
	if claim != nil {
		s.token = claim.token
		s.run.Ranked = run.Ranked && s.token != 0
	}
	switch err = a.registry.submit(ctx, job{save: s}); {
	case err == nil && s.takenOver:
		err = ErrTakenOver
	case err == nil:
		saved = s.result
		a.noteSaved(saved.Run, s.attempt)
	case hold == nil || !hold.expired:
		err = a.keepRun(s, err)
	}
	if err != nil && claim != nil && a.guest() {
		a.noteGuestRun(daily{run.Game, run.Day}, domain.Run{})
	}
	return saved, err
}

// keepRun leaves a run whose save failed to the backlog, or else at least its end.
func (a *Account) keepRun(s *saving, cause error) error {
	kept := newKeptRun(a, cause)
	if !errors.Is(cause, context.Canceled) && a.registry.keep(lateWrite{save: s, kept: kept, hold: s.hold}) {
		return kept
	}
	if s.hold != nil || s.token != 0 {
		a.registry.keep(lateWrite{hold: s.hold, claim: s.token})
	}
	return cause
}

// noteSaved follows every save that succeeds, at once or late.
func (a *Account) noteSaved(run domain.Run, attempt bool) {
	if run.Score > 0 {
		a.scored.Store(true)
	}
	if attempt && a.guest() {
		a.noteGuestRun(daily{run.Game, run.Day}, run)
	}
}

func randomText(alphabet string, length int) string {
	var seed engine.Seed
	rand.Read(seed[:])
	chance := seed.Draw("text", 0)
	text := make([]byte, length)
	for i := range text {
		text[i] = alphabet[chance.IntN(len(alphabet))]
	}
	return string(text)
}

// writeRuns returns the players whose bests may have changed.
func (r *Registry) writeRuns(ctx context.Context, tx *store.Tx, saves []*saving, change *store.Change) ([]domain.PlayerID, error) {
	saves, err := unwritten(ctx, tx, saves, change)
	if err == nil {
		saves, err = endHolds(ctx, tx, saves)
	}
	if err != nil || len(saves) == 0 {
		return nil, err
	}
	members := make([]*member, len(saves))
	for i, s := range saves {
		members[i] = s.member
	}
	players, err := r.ensureStored(ctx, tx, change, members...)
	if err != nil {
		return nil, err
	}
	var scorers []domain.PlayerID
	runs, keys := make([]domain.Run, len(saves)), make([]string, len(saves))
	for i, s := range saves {
		run, player := s.run, players[s.member.key]
		run.Player, run.Name = player.ID, player.Name
		if s.token != 0 {
			only, err := tx.FinishClaim(ctx, s.token, run)
			if err != nil {
				return nil, err
			}
			run.Ranked = run.Ranked && only
		}
		if store.Competes(run) {
			scorers = append(scorers, run.Player)
		}
		runs[i], keys[i], s.result.Run = run, s.member.key, run
		s.result.Previous, _ = r.boards.Find(allTimeBoard(run), run.Player)
	}
	if err := tx.TieNewRuns(ctx, runs, keys); err != nil {
		return nil, err
	}
	if err := scoreContestRuns(ctx, tx, change, runs); err != nil {
		return nil, err
	}
	return scorers, tx.AddRuns(ctx, runs)
}

// unwritten leaves out the saves whose last try took effect unconfirmed, and
// gives another ID to any whose ID is taken.
func unwritten(ctx context.Context, tx *store.Tx, saves []*saving, change *store.Change) ([]*saving, error) {
	var left []*saving
	used := map[string]bool{}
	for len(saves) > 0 {
		ids := make([]string, len(saves))
		for i, s := range saves {
			ids[i] = s.run.ID
		}
		existing, err := tx.Runs(ctx, ids)
		if err != nil {
			return nil, err
		}
		var clashed []*saving
		for _, s := range saves {
			run, exists := existing[s.run.ID]
			switch {
			case exists && s.result.Run.ID == run.ID && run.At.Equal(s.run.At):
				s.result.Run = run
				change.Keys = append(change.Keys, s.member.key)
			case exists || used[s.run.ID]:
				s.run.ID = randomText(idAlphabet, idLength)
				clashed = append(clashed, s)
			default:
				used[s.run.ID] = true
				left = append(left, s)
			}
		}
		saves = clashed
	}
	return left, nil
}

// endHolds leaves out the saves whose runs were taken over.
func endHolds(ctx context.Context, tx *store.Tx, saves []*saving) (ours []*saving, err error) {
	for _, s := range saves {
		ended := true
		if s.hold != nil {
			if ended, err = s.hold.end(ctx, tx); err != nil {
				return nil, err
			}
		}
		if s.takenOver = !ended; ended {
			ours = append(ours, s)
		}
	}
	return ours, nil
}

func allTimeBoard(run domain.Run) domain.Board {
	return domain.Board{Game: run.Game, Mode: run.Mode, Period: domain.AllTime, Bots: run.Bot}
}

func (r *Registry) offerRuns(saves []*saving) {
	for _, s := range saves {
		if s.takenOver {
			continue
		}
		run, result := s.result.Run, &s.result
		board := allTimeBoard(run)
		// After an unconfirmed commit, the run may be on the board already.
		if before, _ := r.boards.Find(board, run.Player); before.Run != run.ID {
			result.Previous = before
		}
		if store.Competes(run) && !r.Hidden(run.Name) {
			r.boards.Offer(board, domain.Entry{
				Player: run.Player, Name: run.Name, Score: run.Score, Elapsed: run.Elapsed, Run: run.ID, At: run.At,
			})
			if beaten, broken := r.boards.RecordBrokenBy(run); broken {
				r.Record.Set(domain.Record{Run: run, Beaten: beaten})
			}
		}
		r.FindRanks(result)
	}
}

// FindRanks is for a run that is on the boards, or will be once they are loaded.
func (r *Registry) FindRanks(saved *domain.Saved) {
	saved.RanksPending = r.boards.Loading()
	run, board := saved.Run, allTimeBoard(saved.Run)
	saved.Best, _ = r.boards.Find(board, run.Player)
	saved.NewBest = saved.Best.Run == run.ID
	if board.Period = domain.Today; run.Mode == engine.Daily {
		today, _ := r.boards.Find(board, run.Player)
		saved.RankToday = today.Rank
	}
}
