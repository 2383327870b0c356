package players

import (
	"context"
	"slices"
	"time"

	"example.com/arcade/arcade/internal/domain"
	"example.com/arcade/arcade/internal/names"
	"example.com/arcade/arcade/internal/store"
)

// LeaveLeague takes out the keys of the player's own side. The last to leave deletes the league.
func (a *Account) LeaveLeague(ctx context.Context, id domain.LeagueID) error {
	return a.changeLeague(ctx, id, func(ctx context.Context, tx *store.Tx, by leagueActor) error {
		keys := slices.DeleteFunc(append([]string{by.me.Key}, by.me.Others...), by.onOtherSide)
		if len(keys) == 0 {
			return errOtherSide
		}
		return tx.DropLeagueKeys(ctx, id, keys)
	})
}

// RemoveFromLeague takes a member out, and keeps their keys out until the code changes. It returns their name.
func (a *Account) RemoveFromLeague(ctx context.Context, id domain.LeagueID, name string) (string, error) {
	var removed store.LeagueMember
	err := a.changeLeague(ctx, id, asOwner("remove a member", func(ctx context.Context, tx *store.Tx, by leagueActor) error {
		wanted := names.Key(name)
		i := slices.IndexFunc(by.members, func(m store.LeagueMember) bool { return names.Key(m.Name) == wanted })
		if i < 0 {
			return domain.Refusef("this league has no member named %s", names.Quote(name))
		}
		if removed = by.members[i]; removed.Player == by.me.Player {
			return domain.Refusal("you cannot remove yourself; leave the league instead")
		}
		hashes, err := a.registry.removalHashes(ctx, tx, id, removed.Player)
		if err != nil {
			return err
		}
		if err := tx.NoteRemovals(ctx, id, hashes); err != nil {
			return err
		}
		return tx.DropLeagueKeys(ctx, id, append([]string{removed.Key}, removed.Others...))
	}))
	if err != nil {
		return "", err
	}
	return removed.Name, nil
}

// RecodeLeague gives a league a new code. Its members stay.
func (a *Account) RecodeLeague(ctx context.Context, id domain.LeagueID) (string, error) {
	code := newGroupCode(leagueCodeBlocks)
	return code, a.changeLeague(ctx, id, asOwner("change its code", func(ctx context.Context, tx *store.Tx, _ leagueActor) error {
		return tx.SetLeagueCode(ctx, id, code)
	}))
}

// RenameLeague returns the new name, as it is stored.
func (a *Account) RenameLeague(ctx context.Context, id domain.LeagueID, typed string) (string, error) {
	name, err := names.CleanLeague(typed, *a.registry.blocklist.Load())
	if err != nil {
		return "", err
	}
	return name, a.changeLeague(ctx, id, asOwner("rename it", func(ctx context.Context, tx *store.Tx, _ leagueActor) error {
		return tx.SetLeagueName(ctx, id, name)
	}))
}

// DeleteLeague deletes a league and its tables. Its members keep their runs.
func (a *Account) DeleteLeague(ctx context.Context, id domain.LeagueID) error {
	return a.changeLeague(ctx, id, asOwner("delete it", func(ctx context.Context, tx *store.Tx, _ leagueActor) error {
		return tx.DeleteLeague(ctx, id)
	}))
}

// leagueActor is a member who changes a league, through the key in use.
type leagueActor struct {
	league  store.League
	members []store.LeagueMember
	me      store.LeagueMember
	key     string
	links   []store.Link
}

// onOtherSide reports whether undoing a link would part a key from the one in
// use. Undoing could not bring back what was done in that key's name.
func (by leagueActor) onOtherSide(key string) bool {
	return slices.ContainsFunc(by.links, func(link store.Link) bool {
		mine := link.SideOf(by.key)
		return mine >= 0 && link.Sides[1-mine].Has(key)
	})
}

type leagueEdit func(ctx context.Context, tx *store.Tx, by leagueActor) error

func asOwner(what string, do leagueEdit) leagueEdit {
	return func(ctx context.Context, tx *store.Tx, by leagueActor) error {
		switch {
		case by.league.Owner != by.me.Player:
			return domain.Refusef("only the league's owner can %s", what)
		case by.onOtherSide(by.me.Key):
			return errOtherSide
		}
		return do(ctx, tx, by)
	}
}

func (a *Account) changeLeague(ctx context.Context, id domain.LeagueID, do leagueEdit) error {
	return a.writeLeague(ctx, id, func(ctx context.Context, tx *store.Tx, _ *store.Change) error {
		by := leagueActor{key: a.member.key}
		player, _, err := owner(ctx, tx.Reader, by.key)
		if err != nil {
			return err
		}
		if by.league, err = a.ownLeague(ctx, tx.Reader, id); err != nil {
			return err
		}
		if by.members, err = tx.LeagueMembers(ctx, id); err != nil {
			return err
		}
		if by.links, err = tx.Links(ctx, player.ID, time.Now()); err != nil {
			return err
		}
		for _, m := range by.members {
			if m.Player == player.ID {
				by.me = m
			}
		}
		if err := settleLeague(ctx, tx, by.league, time.Now()); err != nil {
			return err
		}
		return do(ctx, tx, by)
	})
}

// writeLeague limits changes to leagues, and tells every node of them.
func (a *Account) writeLeague(ctx context.Context, id domain.LeagueID, e edit) error {
	r := a.registry
	if !r.leagueChanges.take(a.member.key) || !r.addressLeagueChanges.take(a.Origin) {
		return domain.Refusal("too many changes to leagues within an hour; try again later")
	}
	return r.writeAlone(ctx, func(ctx context.Context, tx *store.Tx, change *store.Change) error {
		change.Leagues = append(change.Leagues, id)
		return e(ctx, tx, change)
	})
}
