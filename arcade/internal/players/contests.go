package players

import (
	"cmp"
	"context"
	"slices"
	"strings"
	"time"

	"example.com/arcade/arcade/internal/domain"
	"example.com/arcade/arcade/internal/names"
	"example.com/arcade/arcade/internal/store"
	"example.com/arcade/engine"
)

const (
	contestsADay        = 30
	addressContestsADay = 200
	// A contest waits contestWait for its start, and is kept for contestKeep after its end.
	contestWait, contestKeep = 7 * 24 * time.Hour, 30 * 24 * time.Hour
	contestCountdown         = 3 * time.Second
	contestCodeBlocks        = 2
	contestsListed           = 50
)

const (
	errContestOver = domain.Refusal("that contest has ended")
	errMembersOnly = domain.Refusal("that contest is for the members of a league: join the league first, with your SSH key")
)

// CreateContest stores a contest with a Game, a Mode and a Length, and fills in the rest.
func (a *Account) CreateContest(ctx context.Context, contest domain.Contest, seed engine.Seed) (domain.Contest, error) {
	r := a.registry
	if a.guest() {
		return contest, domain.Refusal("a guest could not come back to a contest, so hosting one needs an SSH key: " + getAKey)
	}
	if !r.addressContests.take(a.Origin) {
		return contest, domain.Refusef("your address has made %d contests within a day, which is the most", addressContestsADay)
	}
	row := store.Contest{Contest: contest, Host: a.fingerprint, Seed: seed[:]}
	row.Created = time.Now().UTC()
	row.Ends = row.Created.Add(contestWait)
	err := r.writeAlone(ctx, func(ctx context.Context, tx *store.Tx, _ *store.Change) error {
		hosted, err := a.hostedContests(ctx, tx.Reader)
		if err != nil {
			return err
		}
		hosted = slices.DeleteFunc(hosted, func(c store.Contest) bool { return time.Since(c.Created) >= 24*time.Hour })
		if len(hosted) >= contestsADay && !r.options.NoRateLimits {
			return domain.Refusef("you have made %d contests within a day, which is the most", contestsADay)
		}
		for added := false; !added && err == nil; {
			row.Code = newGroupCode(contestCodeBlocks)
			added, err = tx.AddContest(ctx, row)
		}
		return err
	})
	if err != nil {
		r.addressContests.refund(a.Origin)
		return contest, err
	}
	r.usedCodes.count(usedCode{a.Origin, row.Code}, 1)
	return row.Contest, nil
}

func (a *Account) hostedContests(ctx context.Context, from store.Reader) ([]store.Contest, error) {
	_, keys, err := owner(ctx, from, a.member.key)
	if err != nil {
		return nil, err
	}
	return from.HostedContests(ctx, fingerprints(keys))
}

// Contests lists the latest that the player hosts, has entered or has in a league, those still to end first.
func (a *Account) Contests(ctx context.Context) ([]domain.ListedContest, error) {
	from := a.registry.store.Reader
	_, keys, err := owner(ctx, from, a.member.key)
	if err != nil {
		return nil, err
	}
	hosted, hostedErr := from.HostedContests(ctx, fingerprints(keys))
	entered, enteredErr := from.EnteredContests(ctx, fingerprints(keys))
	ofLeagues, leaguesErr := a.leagueContests(ctx)
	var list []domain.ListedContest
	for _, row := range slices.Concat(hosted, entered, ofLeagues) {
		same := func(other store.Contest) bool { return other.Code == row.Code }
		list = append(list, domain.ListedContest{Contest: row.Contest, Hosted: position(keys, row.Host) >= 0, Entered: slices.ContainsFunc(entered, same)})
	}
	now := time.Now()
	age := func(c domain.ListedContest) time.Duration { return max(0, now.Sub(c.Ends)) }
	slices.SortFunc(list, func(a, b domain.ListedContest) int {
		return cmp.Or(cmp.Compare(age(a), age(b)), b.Created.Compare(a.Created), cmp.Compare(a.Code, b.Code))
	})
	list = slices.Compact(list)
	return list[:min(len(list), contestsListed)], cmp.Or(hostedErr, enteredErr, leaguesErr)
}

func (a *Account) leagueContests(ctx context.Context) ([]store.Contest, error) {
	leagues, err := a.Leagues(ctx)
	if err != nil {
		return nil, err
	}
	ids := make([]domain.LeagueID, len(leagues))
	for i, league := range leagues {
		ids[i] = league.ID
	}
	return a.registry.store.LeagueContests(ctx, ids)
}

// keptOut reports whether a contest is a league's, and the player is not in that.
func (a *Account) keptOut(ctx context.Context, from store.Reader, contest domain.Contest) (bool, error) {
	if contest.League == 0 {
		return false, nil
	}
	league, err := from.OwnLeague(ctx, a.member.key, contest.League)
	return league.ID == 0, err
}

// FindContest looks a typed code up.
func (a *Account) FindContest(ctx context.Context, typed string) (domain.ListedContest, error) {
	from := a.registry.store.Reader
	var row store.Contest
	found, err := a.findGroup(ctx, typed, func(ctx context.Context, code string) (found bool, err error) {
		row, err = from.Contest(ctx, code)
		return row.Code != "", err
	})
	if err != nil || !found {
		advice := "check it with your host"
		if strings.Count(groupCode(typed), "-") == leagueCodeBlocks-1 {
			advice = "a code that long is a league's, and goes with league join"
		}
		return domain.ListedContest{}, cmp.Or(err, domain.Refusef("there is no contest with the code %s; %s", names.Quote(typed), advice))
	}
	_, keys, err := owner(ctx, from, a.member.key)
	if err != nil {
		return domain.ListedContest{}, err
	}
	if out, err := a.keptOut(ctx, from, row.Contest); err != nil || out && position(keys, row.Host) < 0 {
		return domain.ListedContest{}, cmp.Or[error](err, errMembersOnly)
	}
	place, err := from.EntrantWithKey(ctx, row.Code, a.member.key, time.Now())
	return domain.ListedContest{Contest: row.Contest, Hosted: position(keys, row.Host) >= 0, Entered: place.Number != 0}, err
}

// asHost makes a change that is for a contest's host alone.
func (a *Account) asHost(ctx context.Context, code string, change func(context.Context, *store.Tx, domain.Contest) error) error {
	return a.registry.writeAlone(ctx, func(ctx context.Context, tx *store.Tx, news *store.Change) error {
		contest, err := a.hosted(ctx, tx.Reader, code)
		if err != nil {
			return err
		}
		news.Contests = append(news.Contests, code)
		return change(ctx, tx, contest)
	})
}

func (a *Account) hosted(ctx context.Context, from store.Reader, code string) (domain.Contest, error) {
	row, err := from.Contest(ctx, code)
	if err != nil {
		return row.Contest, err
	}
	_, keys, err := owner(ctx, from, a.member.key)
	if err == nil && position(keys, row.Host) < 0 {
		err = domain.Refusal("only the contest's host can do that, with the key that made it or one linked to it")
	}
	return row.Contest, err
}

// Hosts reports whether the player is known to be a contest's host.
func (a *Account) Hosts(ctx context.Context, code string) bool {
	_, err := a.hosted(ctx, a.registry.store.Reader, code)
	return err == nil
}

// StartContest begins its countdown.
func (a *Account) StartContest(ctx context.Context, code string) error {
	return a.asHost(ctx, code, func(ctx context.Context, tx *store.Tx, contest domain.Contest) error {
		switch now := time.Now(); {
		case contest.Over(now):
			return errContestOver
		case !contest.Starts.IsZero():
			return domain.Refusal("that contest has started already")
		default:
			contest.Starts = now.Add(contestCountdown)
		}
		contest.Ends = contest.Starts.Add(contest.Length)
		return tx.ScheduleContest(ctx, contest)
	})
}

// EndContest ends it now, whether or not it has started.
func (a *Account) EndContest(ctx context.Context, code string) error {
	return a.asHost(ctx, code, func(ctx context.Context, tx *store.Tx, contest domain.Contest) error {
		now := time.Now()
		if contest.Over(now) {
			return domain.Refusal("that contest has ended already")
		}
		contest.Ends = now
		return cmp.Or(tx.ScheduleContest(ctx, contest), expireRuns(ctx, tx, domain.EntrantID{Contest: code}, now))
	})
}

// RemoveEntrant takes a nickname out of a contest for good, and returns it as it was shown.
func (a *Account) RemoveEntrant(ctx context.Context, code, nickname string) (string, error) {
	var removed store.Entrant
	err := a.asHost(ctx, code, func(ctx context.Context, tx *store.Tx, _ domain.Contest) error {
		now, name := time.Now(), joinWords(nickname)
		all, err := tx.Entrants(ctx, code, now)
		all = slices.DeleteFunc(all, func(e store.Entrant) bool {
			return e.Removed || names.Key(names.WithoutAccents(e.Name)) != names.Key(names.WithoutAccents(name))
		})
		// A host's keyboard may lack an accent, which matters only if it tells two names apart.
		if removed = entrantNamed(all, name); len(all) == 1 {
			removed = all[0]
		}
		if err != nil || removed.Number == 0 {
			return cmp.Or(err, domain.Refusef("nobody in that contest is called %s", names.Quote(nickname)))
		}
		return cmp.Or(tx.RemoveEntrant(ctx, removed.EntrantID), expireRuns(ctx, tx, removed.EntrantID, now))
	})
	if err != nil {
		return "", err
	}
	return removed.Name, nil
}

// expireRuns ends the held runs of a place, or with a Number of 0 those of a whole contest.
func expireRuns(ctx context.Context, tx *store.Tx, id domain.EntrantID, now time.Time) error {
	return cmp.Or(tx.ExpireInContest(ctx, id, store.Waiting, now), tx.ExpireInContest(ctx, id, store.Playing, now.Add(contestGrace)))
}

// ContestOver reports whether a contest's runs may be shown. A run in no contest always may.
func (r *Registry) ContestOver(ctx context.Context, code string) (bool, error) {
	if code == "" {
		return true, nil
	}
	row, err := r.store.Contest(ctx, code)
	phase, _ := row.Phase(time.Now())
	return err == nil && phase == domain.Finished, err
}

// ContestRecordings has the runs of the places with numbers in a range, held or saved, with only their Entrant's Number and Recording.
func (r *Registry) ContestRecordings(ctx context.Context, code string, fromNumber, toNumber int) ([]domain.Run, error) {
	return r.store.ContestRecordings(ctx, code, fromNumber, toNumber)
}

// forgetContests takes some keys out of every contest.
func forgetContests(ctx context.Context, tx *store.Tx, change *store.Change, keys []domain.Key) error {
	entered, err := tx.EnteredContests(ctx, fingerprints(keys))
	for _, contest := range entered {
		change.Contests = append(change.Contests, contest.Code)
	}
	for i := 0; i < len(keys) && err == nil; i++ {
		err = tx.ForgetContests(ctx, keys[i].Fingerprint)
	}
	return err
}
