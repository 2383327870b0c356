package players

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"strings"
	"time"
	"unicode"

	"example.com/arcade/arcade/internal/domain"
	"example.com/arcade/arcade/internal/feed"
	"example.com/arcade/arcade/internal/names"
	"example.com/arcade/arcade/internal/store"
	"example.com/arcade/engine"
)

// Why an entry is lost.
const (
	ErrRemoved  = domain.Refusal("the host has removed you from the contest")
	ErrReplaced = domain.Refusal("your place in the contest has been taken up by another connection")
)

// OccupiedError refuses a guest's nickname while a connection has that place.
type OccupiedError struct {
	error
	Place domain.EntrantID
}

func (e OccupiedError) Unwrap() error { return e.error }

// Entry is one connection's hold on a place in a contest. It is safe for concurrent use.
type Entry struct {
	ID   domain.EntrantID
	Name string
	// Returned is set if the place was there before.
	Returned bool
	// Status changes only with the contest's times, or when the entry is lost.
	Status feed.Value[EntryStatus]

	account *Account
	live    *LiveContest
	join    int
	// listed is set once the live contest has had its row, and is guarded by that.
	listed bool
}

// EntryStatus is what a run needs to know of its contest.
type EntryStatus struct {
	domain.Contest
	// Lost is ErrRemoved, ErrReplaced or nil.
	Lost error
}

// Join takes the player's own place in a contest, a guest's empty one of that
// nickname, or a new one. With no nickname it uses the player's name. The caller must Leave.
func (a *Account) Join(ctx context.Context, live *LiveContest, nickname string) (*Entry, error) {
	r := a.registry
	var place store.Entrant
	var refused error
	var returned bool
	// A whole class joins at once, so this shares its commit. To give up halfway would leave the place occupied.
	err := r.submit(context.WithoutCancel(ctx), job{once: true, edit: func(ctx context.Context, tx *store.Tx, change *store.Change) (err error) {
		if place, refused, err = a.choosePlace(ctx, tx.Reader, live.code, nickname); err != nil || refused != nil {
			return err
		}
		returned, place.Key, change.Contests = place.Number != 0, a.member.key, append(change.Contests, live.code)
		return tx.Occupy(ctx, &place, r.contests.node, time.Now().Add(leaseTime))
	}})
	if errors.Is(err, store.ErrInDoubt) && refused == nil {
		r.post(func(news *contestNews) { news.left = append(news.left, departure{place.EntrantID, place.LastJoin}) })
	}
	if err != nil {
		return nil, err
	}
	if refused != nil {
		return nil, refused
	}
	e := &Entry{ID: place.EntrantID, Name: place.Name, Returned: returned, account: a, live: live, join: place.LastJoin}
	live.add(e)
	r.countOccupied(+1)
	return e, nil
}

// choosePlace keeps a refusal apart from an error, which would fail everybody's commit.
func (a *Account) choosePlace(ctx context.Context, from store.Reader, code, nickname string) (place store.Entrant, refused, err error) {
	now := time.Now().UTC()
	contest, err := from.Contest(ctx, code)
	if err != nil || contest.Over(now) {
		return place, errContestOver, err
	}
	if out, err := a.keptOut(ctx, from, contest.Contest); err != nil || out {
		return place, errMembersOnly, err
	}
	if place, err = from.EntrantWithKey(ctx, code, a.member.key, now); err != nil || place.Number != 0 {
		return place, nil, err
	}
	name := cmp.Or(joinWords(nickname), a.Player().Name)
	like, err := from.EntrantsLike(ctx, code, name, now)
	switch place = entrantNamed(like, name); {
	case err != nil:
		return place, nil, err
	case slices.ContainsFunc(like, func(e store.Entrant) bool { return e.Removed }):
		return place, domain.Refusef("the host has removed the nickname %s from this contest", like[0].Name), nil
	case place.Guest && place.Present:
		return place, OccupiedError{domain.Refusef("%s is in the contest now: choose another nickname, or if that is you and you were cut off, try again in a minute", place.Name), place.EntrantID}, nil
	case place.Guest:
		return place, nil, nil
	case len(like) > 0:
		return place, domain.Refusef("the nickname %s is taken in this contest: choose another", like[0].Name), nil
	}
	// A player's own name has been checked, or was made by the arcade.
	if name != a.Player().Name {
		if name, refused = a.registry.acceptableName(name); refused != nil {
			return place, refused, nil
		}
	}
	if in, removed, err := from.CountEntrants(ctx, code); err != nil || in >= domain.MostEntrants || removed >= domain.MostEntrants {
		return place, domain.Refusef("that contest is full: it takes %d players, and as many removals", domain.MostEntrants), err
	}
	place.Contest, place.Name, place.Guest, place.Joined = code, name, a.guest(), now
	return place, nil, nil
}

// joinWords lets "Anna K." be a nickname, as Anna-K.
func joinWords(nickname string) string {
	return strings.Join(strings.FieldsFunc(nickname, func(r rune) bool { return unicode.IsSpace(r) || r == '.' }), "-")
}

// entrantNamed picks, of look-alikes, the one with the very name. Its Number is 0 if there is none.
func entrantNamed(like []store.Entrant, name string) store.Entrant {
	if i := slices.IndexFunc(like, func(e store.Entrant) bool { return names.Key(e.Name) == names.Key(name) }); i >= 0 {
		return like[i]
	}
	return store.Entrant{}
}

// Seed is the contest's. It must never be shown.
func (e *Entry) Seed() engine.Seed { return e.live.seed }

// Offer notes a score. It does not wait, and the standings show it within a moment.
func (e *Entry) Offer(score domain.ContestScore) {
	e.account.registry.post(func(news *contestNews) { news.offer(e.ID, score) })
}

// Leave gives the place up, for its player to come back to. Call it once. It does not wait.
func (e *Entry) Leave() {
	r := e.account.registry
	e.live.remove(e)
	r.countOccupied(-1)
	r.post(func(news *contestNews) { news.left = append(news.left, departure{e.ID, e.join}) })
}

// Withdraw deletes the place, if the contest has not been started.
func (e *Entry) Withdraw(ctx context.Context) error {
	return e.account.registry.write(ctx, func(ctx context.Context, tx *store.Tx, change *store.Change) error {
		change.Contests = append(change.Contests, e.ID.Contest)
		return tx.Withdraw(ctx, e.ID, e.join)
	})
}
