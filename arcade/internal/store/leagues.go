package store

import (
	"context"
	"slices"
	"time"

	"example.com/arcade/arcade/internal/domain"
)

// League is a domain.League as it is stored. Its ID is 0 if there is none.
type League struct {
	domain.League
	// Settled is when the tables of its finished weeks were last stored.
	Settled time.Time
}

const (
	fromMembers = ` FROM league_members m JOIN player_keys k ON k.fingerprint = m.fingerprint `
	// A ban covers all of a player's keys, so any one of them tells.
	memberBanned  = `EXISTS (SELECT 1 FROM bans b WHERE b.subject = m.fingerprint)`
	activeMembers = fromMembers + `WHERE m.league = l.id AND NOT ` + memberBanned
	selectLeagues = `SELECT l.id, l.code, l.name, l.settled, (SELECT count(DISTINCT k.player)` + activeMembers + `),
		coalesce((SELECT k.player` + activeMembers + ` ORDER BY m.seq LIMIT 1), 0) FROM leagues l `
	// leaguesOfKey selects the leagues of the player who has key $1.
	leaguesOfKey = `SELECT m.league` + fromMembers + `WHERE k.player = (SELECT player FROM player_keys WHERE fingerprint = $1)`
)

func leagueFields(l *League) []any {
	return []any{&l.ID, &l.Code, &l.Name, moment{&l.Settled}, &l.Members, &l.Owner}
}

// LeagueWithCode finds a league for someone who wants to join it.
func (r Reader) LeagueWithCode(ctx context.Context, code string) (League, error) {
	return first(ctx, r, leagueFields, selectLeagues+`WHERE l.code = $1`, code)
}

// LeagueWithID finds a league for the arcade's own use.
func (r Reader) LeagueWithID(ctx context.Context, id domain.LeagueID) (League, error) {
	return first(ctx, r, leagueFields, selectLeagues+`WHERE l.id = $1`, id)
}

// SharesLeague reports whether a key's player is in a league with another player.
func (r Reader) SharesLeague(ctx context.Context, key string, other domain.PlayerID) (bool, error) {
	count, err := first(ctx, r, itself[int], `SELECT count(*)`+fromMembers+`WHERE m.league IN (`+leaguesOfKey+`) AND k.player = $2`, key, other)
	return count > 0, err
}

// OwnLeagueWithCode finds a league only if a key's player is in it.
func (r Reader) OwnLeagueWithCode(ctx context.Context, key, code string) (League, error) {
	return first(ctx, r, leagueFields, selectLeagues+`WHERE l.id IN (`+leaguesOfKey+`) AND l.code = $2`, key, code)
}

// OwnLeague is OwnLeagueWithCode by ID.
func (r Reader) OwnLeague(ctx context.Context, key string, id domain.LeagueID) (League, error) {
	return first(ctx, r, leagueFields, selectLeagues+`WHERE l.id IN (`+leaguesOfKey+`) AND l.id = $2`, key, id)
}

// OwnLeagues lists those that a key's player is in, the oldest first.
func (r Reader) OwnLeagues(ctx context.Context, key string) ([]League, error) {
	return all(ctx, r, leagueFields, selectLeagues+`WHERE l.id IN (`+leaguesOfKey+`) ORDER BY l.created, l.id`, key)
}

// LeagueMember is a player, and the key through which they are in a league.
type LeagueMember struct {
	Key string
	// Others are their keys that joined later, before a link.
	Others []string
	Player domain.PlayerID
	Name   string
	Banned bool
}

// LeagueMembers lists each member once, in the order of joining.
func (r Reader) LeagueMembers(ctx context.Context, id domain.LeagueID) ([]LeagueMember, error) {
	members, err := all(ctx, r, func(m *LeagueMember) []any { return []any{&m.Key, &m.Player, &m.Name, &m.Banned} },
		`SELECT m.fingerprint, p.id, p.name, `+memberBanned+fromMembers+`JOIN players p ON p.id = k.player
		WHERE m.league = $1 ORDER BY m.seq`, id)
	return oncePerPlayer(members, func(m LeagueMember) domain.PlayerID { return m.Player },
		func(kept *LeagueMember, m LeagueMember) { kept.Others = append(kept.Others, m.Key) }), err
}

// oncePerPlayer folds each player's later rows into their first. Members who link their keys bring one each.
func oncePerPlayer[T any](rows []T, player func(T) domain.PlayerID, fold func(kept *T, later T)) (kept []T) {
	places := map[domain.PlayerID]int{}
	for _, row := range rows {
		if i, again := places[player(row)]; again {
			fold(&kept[i], row)
		} else {
			places[player(row)], kept = len(kept), append(kept, row)
		}
	}
	return kept
}

// AddLeague stores a league that has no members yet.
func (t *Tx) AddLeague(ctx context.Context, league domain.League, now time.Time) error {
	return t.exec(ctx, `INSERT INTO leagues (id, code, name, created, settled) VALUES ($1, $2, $3, $4, $4)`,
		league.ID, league.Code, league.Name, nanos(now))
}

// SetLeagueCode changes a league's code, and with it whom the code keeps out.
func (t *Tx) SetLeagueCode(ctx context.Context, id domain.LeagueID, code string) error {
	if err := t.exec(ctx, deleteRemovals, id); err != nil {
		return err
	}
	return t.exec(ctx, `UPDATE leagues SET code = $2 WHERE id = $1`, id, code)
}

// SetLeagueName renames a league.
func (t *Tx) SetLeagueName(ctx context.Context, id domain.LeagueID, name string) error {
	return t.exec(ctx, `UPDATE leagues SET name = $2 WHERE id = $1`, id, name)
}

const deleteRemovals = `DELETE FROM league_removals WHERE league = $1`

// DeleteLeague deletes a league, with its tables.
func (t *Tx) DeleteLeague(ctx context.Context, id domain.LeagueID) error {
	return t.execAll(ctx, []string{
		deleteRemovals,
		`DELETE FROM league_weeks WHERE league = $1`,
		`DELETE FROM league_members WHERE league = $1`,
		`DELETE FROM leagues WHERE id = $1`,
	}, id)
}

// AddLeagueMember adds the key of a stored player, after all who are in already.
func (t *Tx) AddLeagueMember(ctx context.Context, id domain.LeagueID, key string) error {
	return t.exec(ctx, `INSERT INTO league_members (league, fingerprint, seq)
		VALUES ($1, $2, (SELECT coalesce(max(seq), 0) + 1 FROM league_members WHERE league = $1))`, id, key)
}

// DropLeagueKeys takes keys out of a league, and deletes the league if nobody who is not banned remains.
func (t *Tx) DropLeagueKeys(ctx context.Context, id domain.LeagueID, keys []string) error {
	for _, key := range keys {
		if err := t.exec(ctx, `DELETE FROM league_members WHERE league = $1 AND fingerprint = $2`, id, key); err != nil {
			return err
		}
	}
	left, err := first(ctx, t.Reader, itself[int], `SELECT count(*) FROM league_members m WHERE m.league = $1 AND NOT `+memberBanned, id)
	if err != nil || left > 0 {
		return err
	}
	return t.DeleteLeague(ctx, id)
}

// NoteRemovals stores the hashes of the keys of a member who was removed.
func (t *Tx) NoteRemovals(ctx context.Context, id domain.LeagueID, hashes []string) error {
	rows := make([][]any, len(hashes))
	for i, hash := range hashes {
		rows[i] = []any{id, hash}
	}
	return t.insert(ctx, `league_removals (league, hash)`, rows, `ON CONFLICT DO NOTHING`)
}

// WasRemoved reports whether NoteRemovals has had any of some hashes since a league's code last changed.
func (r Reader) WasRemoved(ctx context.Context, id domain.LeagueID, hashes []string) (bool, error) {
	leagues, err := among(ctx, r, itself[domain.LeagueID], `SELECT league FROM league_removals WHERE hash IN`, hashes)
	return slices.Contains(leagues, id), err
}

// MoveLeagues gives one key's places in leagues, and in their tables, to another.
func (t *Tx) MoveLeagues(ctx context.Context, from, to string) error {
	return t.execAll(ctx, []string{
		// Where both keys are in, the earlier joining counts.
		`DELETE FROM league_members WHERE fingerprint IN ($1, $2) AND EXISTS (SELECT 1 FROM league_members other
			WHERE other.league = league_members.league AND other.fingerprint IN ($1, $2) AND other.seq < league_members.seq)`,
		`UPDATE league_members SET fingerprint = $2 WHERE fingerprint = $1`,
		`UPDATE league_weeks SET fingerprint = $2 WHERE fingerprint = $1`,
	}, from, to)
}

// forgetLeagues takes a player out of every league and every table.
func (t *Tx) forgetLeagues(ctx context.Context, player domain.PlayerID) error {
	leagues, err := all(ctx, t.Reader, itself[domain.LeagueID], `SELECT DISTINCT m.league`+fromMembers+`WHERE k.player = $1`, player)
	if err != nil {
		return err
	}
	keys, err := all(ctx, t.Reader, itself[string], keysOfPlayer, player)
	if err != nil {
		return err
	}
	for _, id := range leagues {
		if err := t.DropLeagueKeys(ctx, id, keys); err != nil {
			return err
		}
	}
	return t.exec(ctx, `DELETE FROM league_weeks WHERE fingerprint IN (`+keysOfPlayer+`)`, player)
}
