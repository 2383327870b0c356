package store

import (
	"context"
	"encoding/json"
	"slices"
	"time"

	"example.com/arcade/arcade/internal/domain"
	"example.com/arcade/arcade/internal/names"
)

// keysOfPlayer selects the keys of player $1.
const keysOfPlayer = `SELECT fingerprint FROM player_keys WHERE player = $1`

// Link is a merge of two players that can still be undone.
type Link struct {
	At time.Time
	// Sides has first the player who entered the code, and then the one who gave it.
	Sides [2]Side

	seq int64
}

// Side is what one player brought to a link. It is stored as JSON, so its
// fields, and those of its parts, must keep their names.
type Side struct {
	Player domain.Player
	// Keys are oldest first.
	Keys []domain.Key
	// Via is the one of them that entered or gave the code.
	Via     string
	Ratings Ratings
}

// Has reports whether a key is one of the side's.
func (s Side) Has(key string) bool {
	return slices.ContainsFunc(s.Keys, func(k domain.Key) bool { return k.Fingerprint == key })
}

// SideOf is the index of the side that has a key, or -1.
func (l Link) SideOf(key string) int {
	return slices.IndexFunc(l.Sides[:], func(s Side) bool { return s.Has(key) })
}

// Links lists those of a player's links that can still be undone, oldest first.
func (r Reader) Links(ctx context.Context, player domain.PlayerID, now time.Time) ([]Link, error) {
	return all(ctx, r, func(l *Link) []any {
		return []any{&l.seq, moment{&l.At}, jsonText[Side]{&l.Sides[0]}, jsonText[Side]{&l.Sides[1]}}
	}, `SELECT a.seq, a.at, a.brought, b.brought FROM links a JOIN links b ON b.seq = a.seq AND b.side = 1
		WHERE a.player = $1 AND a.side = 0 AND a.at > $2 ORDER BY a.seq`, player, nanos(now.Add(-domain.UndoTime)))
}

// PutLink stores a new link, or replaces one that Links returned.
func (t *Tx) PutLink(ctx context.Context, player domain.PlayerID, link Link) error {
	if link.seq == 0 {
		last, err := first(ctx, t.Reader, itself[int64], `SELECT coalesce(max(seq), 0) FROM links`)
		if err != nil {
			return err
		}
		link.seq = last + 1
	}
	var rows [][]any
	for i, side := range link.Sides {
		brought, err := json.Marshal(side)
		if err != nil {
			return err
		}
		name := side.Player.Name
		rows = append(rows, []any{
			link.seq, i, player, nanos(link.At), name, names.Key(name), names.Skeleton(name), names.SkeletonVersion, string(brought),
		})
	}
	if err := t.DeleteLink(ctx, link); err != nil {
		return err
	}
	return t.insert(ctx, `links (seq, side, player, at, name, name_key, skeleton, skeleton_version, brought)`, rows, "")
}

// DeleteLink deletes the record of a link.
func (t *Tx) DeleteLink(ctx context.Context, link Link) error {
	return t.exec(ctx, `DELETE FROM links WHERE seq = $1`, link.seq)
}

// TieRuns makes a player's runs follow a key when a link is undone, unless they follow one already.
func (t *Tx) TieRuns(ctx context.Context, player domain.PlayerID, key string) error {
	const into = `INSERT INTO linked_runs (run, opponent, fingerprint) `
	return t.execAll(ctx, []string{
		into + `SELECT id, FALSE, CAST($2 AS TEXT) FROM runs WHERE player = $1 ON CONFLICT DO NOTHING`,
		into + `SELECT run, FALSE, CAST($2 AS TEXT) FROM attempts WHERE player = $1 ON CONFLICT DO NOTHING`,
		into + `SELECT run, FALSE, CAST($2 AS TEXT) FROM displaced_attempts WHERE player = $1 ON CONFLICT DO NOTHING`,
		into + `SELECT id, TRUE, CAST($2 AS TEXT) FROM runs
			WHERE opponent <> '' AND opponent = (SELECT name FROM players WHERE id = $1) ON CONFLICT DO NOTHING`,
	}, player, key)
}

// TieNewRuns makes each run follow the key that played it, if its player has a link to undo.
func (t *Tx) TieNewRuns(ctx context.Context, runs []domain.Run, keys []string) error {
	players := make([]domain.PlayerID, len(runs))
	for i, run := range runs {
		players[i] = run.Player
	}
	linked, err := among(ctx, t.Reader, itself[domain.PlayerID], `SELECT DISTINCT player FROM links WHERE player IN`, players)
	if err != nil {
		return err
	}
	var rows [][]any
	for i, run := range runs {
		if slices.Contains(linked, run.Player) {
			rows = append(rows, []any{run.ID, false, keys[i]})
		}
	}
	return t.insert(ctx, `linked_runs (run, opponent, fingerprint)`, rows, `ON CONFLICT DO NOTHING`)
}

// RetieRuns makes the runs that follow one key follow another.
func (t *Tx) RetieRuns(ctx context.Context, from, to string) error {
	return t.exec(ctx, `UPDATE linked_runs SET fingerprint = $2 WHERE fingerprint = $1`, from, to)
}

// pruneLinks deletes all that was kept to undo the links whose time was up at a moment.
func (t *Tx) pruneLinks(ctx context.Context, before time.Time) error {
	if err := t.exec(ctx, `DELETE FROM links WHERE at <= $1`, nanos(before.Add(-domain.UndoTime))); err != nil {
		return err
	}
	return t.execAll(ctx, []string{
		`DELETE FROM displaced_attempts WHERE NOT EXISTS (SELECT 1 FROM links WHERE links.player = displaced_attempts.player)`,
		`DELETE FROM linked_runs WHERE NOT EXISTS (SELECT 1 FROM player_keys k JOIN links l ON l.player = k.player
			WHERE k.fingerprint = linked_runs.fingerprint)`,
	})
}
