package players

import (
	"context"
	"strings"
	"unicode"

	"golang.org/x/text/unicode/norm"

	"example.com/arcade/arcade/internal/domain"
	"example.com/arcade/arcade/internal/names"
	"example.com/arcade/arcade/internal/store"
	"example.com/arcade/engine"
)

// History lists the player's runs, newest first.
func (a *Account) History(ctx context.Context, offset, limit int) ([]domain.Run, error) {
	player, err := a.registry.resolve(ctx, a.member)
	if err != nil {
		return nil, err
	}
	return a.registry.hideOpponents(a.registry.store.History(ctx, player.ID, offset, limit))
}

// hideOpponents takes the names of banned players off the duels that a read has returned.
func (r *Registry) hideOpponents(runs []domain.Run, err error) ([]domain.Run, error) {
	for i, run := range runs {
		if r.Hidden(run.Opponent) {
			runs[i].Opponent = ""
		}
	}
	return runs, err
}

// Scores lists the player's latest scores in a mode, oldest first.
func (a *Account) Scores(ctx context.Context, game, mode string, limit int) ([]int, error) {
	player, err := a.registry.resolve(ctx, a.member)
	if err != nil {
		return nil, err
	}
	return a.registry.store.Scores(ctx, player.ID, game, mode, limit)
}

// Run finds a run by its ID as someone typed it. It knows of no banned player.
func (r *Registry) Run(ctx context.Context, id string) (domain.Run, error) {
	run, err := r.AnyRun(ctx, id)
	if r.Hidden(run.Name) {
		return domain.Run{}, noRun(id)
	}
	if r.Hidden(run.Opponent) {
		run.Opponent = ""
	}
	return run, err
}

func noRun(typed string) error { return domain.Refusef("there is no run %s", names.Quote(typed)) }

// AnyRun is Run for an admin.
func (r *Registry) AnyRun(ctx context.Context, id string) (domain.Run, error) {
	return findRun(ctx, r.store.Reader, id)
}

func findRun(ctx context.Context, r store.Reader, typed string) (domain.Run, error) {
	id := plain(typed)
	runs, err := r.Runs(ctx, []string{id})
	run, found := runs[id]
	if err == nil && !found {
		err = noRun(typed)
	}
	return run, err
}

// Runs finds runs by their exact IDs, in that order, and skips the unknown.
func (r *Registry) Runs(ctx context.Context, ids []string) ([]domain.Run, error) {
	found, err := r.store.Runs(ctx, ids)
	if err != nil {
		return nil, err
	}
	runs := make([]domain.Run, 0, len(found))
	for _, id := range ids {
		if run, ok := found[id]; ok {
			runs = append(runs, run)
		}
	}
	return runs, nil
}

// RecentRuns lists everyone's latest runs in a mode, newest first. It leaves
// their recordings out, for Runs to fetch a few at a time.
func (r *Registry) RecentRuns(ctx context.Context, game, mode string, limit int) ([]domain.Run, error) {
	return r.store.RecentRuns(ctx, game, mode, limit)
}

// plain is a typed ID or code in lower case and at its usual width, without
// spaces, dashes or invisible characters.
func plain(typed string) string {
	return strings.Map(func(r rune) rune {
		// An input method for Japanese turns the minus key into the long vowel mark.
		if unicode.In(r, unicode.White_Space, unicode.Dash, unicode.Cf) || r == 'ー' {
			return -1
		}
		return unicode.ToLower(r)
	}, engine.FoldDigits(norm.NFKC.String(typed)))
}
