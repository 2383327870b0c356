package players

import (
	"cmp"
	"context"
	"encoding/hex"
	"slices"
	"strconv"
	"time"

	"example.com/arcade/arcade/internal/domain"
	"example.com/arcade/arcade/internal/names"
	"example.com/arcade/arcade/internal/store"
)

// A league's members are keys, so each side of a link that is undone keeps its own.
// Its owner is not stored: that is whoever has been in it longest and is not
// banned. While all are banned it has none.

const (
	mostLeagueMembers  = 500
	mostLeaguesJoined  = 20
	mostLeaguesOwned   = 10
	addressLeaguesADay = 20
	leagueCodeBlocks   = 3
	// These count joining, leaving and all that an owner does.
	leagueChangesAnHour        = 60
	addressLeagueChangesAnHour = 1200

	// ErrLeagueNeedsKey is what a guest hears of leagues.
	ErrLeagueNeedsKey = domain.Refusal("a guest cannot be in a league, because that needs an SSH key or a browser's cookie: " + getAKey)
	errOtherSide      = domain.Refusal("that is for the device that joined the league, as long as your link with it can be undone")
	// ErrNotInLeague is for a league that the player has left, or that is gone.
	ErrNotInLeague = domain.Refusal("you are no longer in that league")
)

// Leagues lists the player's, the oldest first.
func (a *Account) Leagues(ctx context.Context) ([]domain.League, error) {
	if a.guest() {
		return nil, nil
	}
	found, err := a.registry.store.OwnLeagues(ctx, a.member.key)
	leagues := make([]domain.League, len(found))
	for i, league := range found {
		leagues[i] = league.League
	}
	return leagues, err
}

// League finds one of the player's own by its code or its name. The code of any
// other gets the same answer as a wrong one, so this is of no use for guessing.
func (a *Account) League(ctx context.Context, typed string) (domain.League, error) {
	if a.guest() {
		return domain.League{}, ErrLeagueNeedsKey
	}
	leagues, err := a.Leagues(ctx)
	if err != nil {
		return domain.League{}, err
	}
	code := groupCode(typed)
	if i := slices.IndexFunc(leagues, func(l domain.League) bool { return l.Code == code }); i >= 0 {
		return leagues[i], nil
	}
	switch named := slices.DeleteFunc(leagues, func(l domain.League) bool { return plain(l.Name) != plain(typed) }); len(named) {
	case 0:
		return domain.League{}, domain.Refusal("you are not a member of a league with that code or name; the league command lists yours")
	case 1:
		return named[0], nil
	default:
		return domain.League{}, domain.Refusef("%d of your leagues have that name, so give its code; the league command lists them", len(named))
	}
}

func (a *Account) ownLeague(ctx context.Context, from store.Reader, id domain.LeagueID) (store.League, error) {
	league, err := from.OwnLeague(ctx, a.member.key, id)
	if err == nil && league.ID == 0 {
		err = ErrNotInLeague
	}
	return league, err
}

// CreateLeague makes a league with the player as its one member.
func (a *Account) CreateLeague(ctx context.Context, typed string) (domain.League, error) {
	if a.guest() {
		return domain.League{}, ErrLeagueNeedsKey
	}
	r := a.registry
	name, err := names.CleanLeague(typed, *r.blocklist.Load())
	if err != nil {
		return domain.League{}, err
	}
	if !r.addressLeagues.take(a.Origin) {
		return domain.League{}, domain.Refusef("your address has made %d leagues within a day, which is the most; try again tomorrow", addressLeaguesADay)
	}
	league := domain.League{ID: domain.LeagueID(newToken()), Code: newGroupCode(leagueCodeBlocks), Name: name, Members: 1}
	err = a.writeLeague(ctx, league.ID, func(ctx context.Context, tx *store.Tx, change *store.Change) error {
		player, err := a.ensureStored(ctx, tx, change)
		if err != nil {
			return err
		}
		league.Owner = player.ID
		leagues, err := a.roomForLeague(ctx, tx)
		if err != nil {
			return err
		}
		if owned := slices.DeleteFunc(leagues, func(l store.League) bool { return l.Owner != player.ID }); len(owned) >= mostLeaguesOwned {
			return domain.Refusef("you can own at most %d leagues; delete or leave one first", mostLeaguesOwned)
		}
		if err := tx.AddLeague(ctx, league, r.stamp()); err != nil {
			return err
		}
		return tx.AddLeagueMember(ctx, league.ID, a.member.key)
	})
	if err != nil {
		// After a hang-up the league may still be made.
		if ctx.Err() == nil {
			r.addressLeagues.refund(a.Origin)
		}
		return domain.League{}, err
	}
	return league, nil
}

// roomForLeague lists the player's leagues, and refuses if they can be in no more.
func (a *Account) roomForLeague(ctx context.Context, tx *store.Tx) ([]store.League, error) {
	leagues, err := tx.OwnLeagues(ctx, a.member.key)
	if err == nil && len(leagues) >= mostLeaguesJoined {
		err = domain.Refusef("you can be in at most %d leagues; leave one first", mostLeaguesJoined)
	}
	return leagues, err
}

// JoinLeague makes the player a member, unless they are one already.
func (a *Account) JoinLeague(ctx context.Context, typed string) (domain.League, error) {
	const errWrong = domain.Refusal("no league has that code; check it, or ask a member whether it has changed")
	if a.guest() {
		return domain.League{}, ErrLeagueNeedsKey
	}
	var league store.League
	found, err := a.findGroup(ctx, typed, func(ctx context.Context, code string) (_ bool, err error) {
		league, err = a.registry.store.LeagueWithCode(ctx, code)
		return league.ID != 0, err
	})
	if err != nil || !found {
		return domain.League{}, cmp.Or[error](err, errWrong)
	}
	if own, err := a.registry.store.OwnLeagueWithCode(ctx, a.member.key, league.Code); err != nil || own.ID != 0 {
		return own.League, err
	}
	err = a.writeLeague(ctx, league.ID, func(ctx context.Context, tx *store.Tx, change *store.Change) (err error) {
		if league, err = tx.LeagueWithCode(ctx, groupCode(typed)); err != nil || league.ID == 0 {
			return cmp.Or[error](err, errWrong)
		}
		if err := a.joinLeague(ctx, tx, change, league); err != nil {
			return err
		}
		league, err = a.ownLeague(ctx, tx.Reader, league.ID)
		return err
	})
	if err != nil {
		return domain.League{}, err
	}
	return league.League, nil
}

func (a *Account) joinLeague(ctx context.Context, tx *store.Tx, change *store.Change, league store.League) error {
	player, err := a.ensureStored(ctx, tx, change)
	if err != nil {
		return err
	}
	members, err := tx.LeagueMembers(ctx, league.ID)
	if err != nil || slices.ContainsFunc(members, func(m store.LeagueMember) bool { return m.Player == player.ID }) {
		return err
	}
	hashes, err := a.registry.removalHashes(ctx, tx, league.ID, player.ID)
	if err != nil {
		return err
	}
	switch removed, err := tx.WasRemoved(ctx, league.ID, hashes); {
	case err != nil:
		return err
	case removed:
		return domain.Refusal("you were removed from that league; only a new code from its owner lets you back in")
	case league.Members >= mostLeagueMembers:
		return domain.Refusef("that league is full: it has %d members", mostLeagueMembers)
	}
	if _, err := a.roomForLeague(ctx, tx); err != nil {
		return err
	}
	if err := settleLeague(ctx, tx, league, time.Now()); err != nil {
		return err
	}
	return tx.AddLeagueMember(ctx, league.ID, a.member.key)
}

// removalHashes stand for a player's keys, so that a removal outlives its player and names nobody.
func (r *Registry) removalHashes(ctx context.Context, tx *store.Tx, league domain.LeagueID, player domain.PlayerID) ([]string, error) {
	keys, err := tx.Keys(ctx, player)
	hashes := make([]string, len(keys))
	for i, key := range keys {
		sum := r.digest("removal", key.Fingerprint, strconv.FormatInt(int64(league), 10))
		hashes[i] = hex.EncodeToString(sum[:16])
	}
	return hashes, err
}
