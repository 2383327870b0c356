package store

import (
	"context"
	"crypto/hmac"
	"crypto/sha256"
	"database/sql"
	"encoding/hex"
	"time"

	"example.com/arcade/arcade/internal/domain"
	"example.com/arcade/arcade/internal/names"
)

// NameUse is a name that a player has, or would get back if a link were undone.
type NameUse struct {
	Player domain.PlayerID
	// Key and Skeleton are names.Key and names.Skeleton of the name.
	Key, Skeleton string
}

// NamesLike lists the names in use that are the same as any of some names, or look like one.
func (r Reader) NamesLike(ctx context.Context, wanted []string, now time.Time) ([]NameUse, error) {
	type dated struct {
		NameUse
		linked time.Time
	}
	var keys, skeletons []string
	for _, name := range wanted {
		keys, skeletons = append(keys, names.Key(name)), append(skeletons, names.Skeleton(name))
	}
	var uses []NameUse
	for column, values := range map[string][]string{"name_key": keys, "skeleton": skeletons} {
		found, err := among(ctx, r, func(d *dated) []any { return []any{&d.Player, &d.Key, &d.Skeleton, moment{&d.linked}} },
			`SELECT * FROM (SELECT id, name_key, skeleton, 0 FROM players
			UNION ALL SELECT player, name_key, skeleton, at FROM links) n WHERE `+column+` IN`, values)
		if err != nil {
			return nil, err
		}
		for _, use := range found {
			if use.linked.IsZero() || now.Sub(use.linked) < domain.UndoTime {
				uses = append(uses, use.NameUse)
			}
		}
	}
	return uses, nil
}

// RefreshSkeletons makes the skeletons that are missing or of another version,
// in many short transactions. It writes nothing if there are none.
func (s *Store) RefreshSkeletons(ctx context.Context) error {
	for _, table := range []string{"players", "links"} {
		stale, err := all(ctx, s.Reader, itself[string], `SELECT name FROM `+table+` WHERE skeleton_version <> $1`, names.SkeletonVersion)
		if err != nil {
			return err
		}
		for len(stale) > 0 {
			some := stale[:min(len(stale), 10*rowsAtOnce)]
			stale = stale[len(some):]
			var args []any
			for _, name := range some {
				args = append(args, names.Key(name), name, names.Skeleton(name), names.SkeletonVersion)
			}
			err := s.writePatiently(ctx, func(tx *Tx) error {
				return tx.exec(ctx, `WITH fresh (name_key, name, skeleton, version) AS (VALUES`+s.dialect.tuples(len(some), 4)+`)
					UPDATE `+table+` AS old SET skeleton = fresh.skeleton, skeleton_version = fresh.version
					FROM fresh WHERE old.name_key = fresh.name_key AND old.name = fresh.name`, args...)
			})
			if err != nil {
				return err
			}
		}
	}
	return nil
}

// BarredNames lists the names that BarName keeps from any of some keys.
func (r Reader) BarredNames(ctx context.Context, keys []string) ([]string, error) {
	return among(ctx, r, itself[string], `SELECT DISTINCT name FROM barred_names WHERE fingerprint IN`, keys)
}

// BarName notes that some keys may not have a name. Like a ban, it outlives their player.
func (t *Tx) BarName(ctx context.Context, keys []string, name string) error {
	rows := make([][]any, len(keys))
	for i, key := range keys {
		rows[i] = []any{key, name}
	}
	return t.insert(ctx, `barred_names (fingerprint, name)`, rows, `ON CONFLICT DO NOTHING`)
}

// UnbarName undoes BarName for all of a player's keys.
func (t *Tx) UnbarName(ctx context.Context, player domain.PlayerID, name string) error {
	return t.exec(ctx, `DELETE FROM barred_names WHERE fingerprint IN (`+keysOfPlayer+`) AND name = $2`, player, name)
}

// RetireName keeps a name that is going out of use from the duels that have
// ended but are not yet saved.
func (t *Tx) RetireName(ctx context.Context, name string, now time.Time) error {
	hash, err := t.nameHash(ctx, name)
	if err != nil {
		return err
	}
	return t.exec(ctx, `INSERT INTO retired_names (hash, at) VALUES ($1, $2)
		ON CONFLICT (hash) DO UPDATE SET at = excluded.at`, hash, nanos(now))
}

func (r Reader) nameHash(ctx context.Context, name string) (string, error) {
	secret, err := r.meta(ctx, "secret")
	mac := hmac.New(sha256.New, []byte(secret))
	mac.Write([]byte("retired name:" + name))
	return hex.EncodeToString(mac.Sum(nil)), err
}

// opponentToStore is "" if the opponent's name was retired as the run ended, or since.
func (r Reader) opponentToStore(ctx context.Context, run domain.Run) (string, error) {
	// A run is timed a little after its opponent's name is read, and nodes' clocks differ.
	const slack = time.Minute
	if run.Opponent == "" {
		return "", nil
	}
	hash, err := r.nameHash(ctx, run.Opponent)
	if err != nil {
		return "", err
	}
	retired, err := first(ctx, r, itself[int], `SELECT 1 FROM retired_names WHERE hash = $1 AND at > $2
		AND NOT EXISTS (SELECT 1 FROM players WHERE name_key = $3)`, hash, nanos(run.At.Add(-slack)), names.Key(run.Opponent))
	if retired != 0 {
		return "", err
	}
	return run.Opponent, err
}

// EachName visits the name of every player with a key.
func (r Reader) EachName(ctx context.Context, visit func(name string)) error {
	return r.each(ctx, func(rows *sql.Rows) error {
		var name string
		err := rows.Scan(&name)
		visit(name)
		return err
	}, `SELECT name FROM players WHERE NOT guest`)
}
