package service

import (
	"context"
	"fmt"
	"strings"
	"time"

	"example.com/arcade/arcade/internal/domain"
)

// claimTimeout is how long a guest who is leaving waits for a code.
const claimTimeout = 3 * time.Second

// Player is who the visitor is now.
func (v *Visit) Player() domain.Player { return v.account.Player() }

// Fingerprint is the key in use, or "" for a guest.
func (v *Visit) Fingerprint() string { return v.account.Fingerprint() }

// BrowserKey starts the fingerprint that stands for a browser. Its cookie is
// easier to come by than an SSH key is, so it is never an admin's.
const BrowserKey = "browser:"

func (v *Visit) hasBrowserKey() bool { return strings.HasPrefix(v.Fingerprint(), BrowserKey) }

// ChooseKey is for someone whose client may have signed with a key that they did not mean.
const ChooseKey = "To use another key, even with an agent: ssh -o IdentitiesOnly=yes -i KEY"

func (v *Visit) keyInUse() string {
	switch {
	case v.Fingerprint() == "":
		return "you came without a key"
	case v.hasBrowserKey():
		return "a browser is never an admin"
	}
	return "you came with " + v.Fingerprint()
}

// NewKeyHint names a key that the arcade has never stored, and says how to
// choose another. It fits 80 columns, and is "" for any other visitor.
func (v *Visit) NewKeyHint() string {
	if me := v.Player(); me.Guest || !me.Created.IsZero() || v.Service.Local() || v.hasBrowserKey() {
		return ""
	}
	return fmt.Sprintf("New key %.15s… Not the one? ssh -o IdentitiesOnly=yes -i KEY", v.Fingerprint())
}

// Rename gives the player a name of their choice. It may wait.
func (v *Visit) Rename(name string) error { return v.account.Rename(v.ctx, name) }

// ShouldAskName reports whether a run is the moment to offer a name: once, at
// the player's first place on a board. The front then calls MarkNameAsked.
func (v *Visit) ShouldAskName(ended domain.Run) bool {
	me := v.Player()
	return ended.Ranked && !me.Guest && !me.NameAsked
}

// MarkNameAsked may wait. If it fails, the player is asked again.
func (v *Visit) MarkNameAsked() { _ = v.account.MarkNameAsked(v.ctx) }

// SetSettings also sends away watchers who are no longer welcome. It may wait.
func (v *Visit) SetSettings(settings domain.Settings) error {
	err := v.account.SetSettings(v.ctx, settings)
	me := v.Player().ID
	for _, listing := range v.Service.Listings() {
		if listing.player == me {
			listing.Audience.Notify()
		}
	}
	return err
}

// Scores lists the player's latest on a board, oldest first. It may wait.
func (v *Visit) Scores(board domain.Board, limit int) ([]int, error) {
	return v.account.Scores(v.ctx, board.Game, board.Mode, limit)
}

// Overtaken lists the player's falls on the boards since MarkOvertakesTold. It may wait.
func (v *Visit) Overtaken() ([]domain.Overtake, error) {
	falls, err := v.account.Overtaken(v.ctx)
	return onOffer(v.Service, falls, func(fall domain.Overtake) string { return fall.Board.Game }), err
}

// MarkOvertakesTold may wait. If it fails, the player hears the same news again.
func (v *Visit) MarkOvertakesTold() { _ = v.account.RememberRanks(v.ctx) }

// Keys lists the player's keys, oldest first. It may wait.
func (v *Visit) Keys() ([]domain.Key, error) { return v.account.Keys(v.ctx) }

// LinkCode makes a code with which another key joins this player. It may wait.
func (v *Visit) LinkCode() (string, error) { return v.account.LinkCode(v.ctx) }

// Link enters such a code, and returns who had asked for it. It may wait.
func (v *Visit) Link(code string) (domain.Player, error) {
	return v.account.Link(v.ctx, code, domain.Origin(v.From))
}

// CodeOwner finds who asked for a code, and changes nothing. It may wait.
func (v *Visit) CodeOwner(code string) (domain.Player, error) {
	return v.account.CodeOwner(v.ctx, code, domain.Origin(v.From))
}

// Unlink parts a key from the one in use. If that undid a link, it returns the
// name that the key's player has again. It may wait.
func (v *Visit) Unlink(fingerprint string) (string, error) {
	return v.account.Unlink(v.ctx, fingerprint)
}

// Forget undoes the last week's links and deletes the player and their runs.
// It returns the names of those links' other sides, which remain. It may wait.
func (v *Visit) Forget() ([]string, error) { return v.account.Forget(v.ctx) }

// PartingCode is the code with which a guest who has scored can keep it. It is
// "" for anyone else, and for a guest who has hung up. A late code works only
// once the database is back. It may wait.
func (v *Visit) PartingCode() (code string, late bool, err error) {
	if v.ctx.Err() != nil {
		v.Close() // the run that was in play counts too
	}
	if hungUp := v.ctx.Err() != nil && v.Dismissal() == nil; hungUp || v.Service.Local() {
		return "", false, nil
	}
	ctx, cancel := context.WithTimeout(context.WithoutCancel(v.ctx), claimTimeout)
	defer cancel()
	return v.account.PartingCode(ctx)
}

// GuestClaimTime is how long the code of a guest works.
func (s *Service) GuestClaimTime() time.Duration { return s.players.GuestClaimTime() }
