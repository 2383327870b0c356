package players

import (
	"context"

	"example.com/arcade/arcade/internal/domain"
)

// EnterAs opens the account that another node has open.
func (r *Registry) EnterAs(ctx context.Context, who domain.Identity) *Account {
	if who.Player.Guest {
		return r.enter(ctx, who.Key, "", who.Player)
	}
	return r.enter(ctx, who.Key, who.Key, who.Player)
}

// Identity is for another node's EnterAs.
func (a *Account) Identity() domain.Identity {
	return domain.Identity{Key: a.member.key, Player: a.Player()}
}

// GuestState is empty for anyone but a guest.
func (a *Account) GuestState() (state domain.GuestState) {
	if !a.guest() {
		return state
	}
	state.Settings, state.Scored = a.Player().Settings, a.scoreWaits() || a.HasScored()
	a.mu.Lock()
	defer a.mu.Unlock()
	for played, run := range a.guestRuns {
		run.Game, run.Day = played.game, played.day
		state.Dailies = append(state.Dailies, run)
	}
	return state
}

// AdoptGuestState takes in what another node knows of a guest.
func (a *Account) AdoptGuestState(state domain.GuestState) {
	if !a.guest() {
		return
	}
	_ = a.SetSettings(context.Background(), state.Settings) // a guest's are not stored, so this cannot fail
	if state.Scored {
		a.scored.Store(true)
	}
	a.mu.Lock()
	defer a.mu.Unlock()
	if a.guestRuns == nil {
		a.guestRuns = map[daily]domain.Run{}
	}
	for _, run := range state.Dailies {
		a.guestRuns[daily{run.Game, run.Day}] = run
	}
}

// MayHaveScored is for a guest whose node has died without saying.
func (a *Account) MayHaveScored() {
	if a.guest() {
		a.scored.Store(true)
	}
}
