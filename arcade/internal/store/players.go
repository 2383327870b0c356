package store

import (
	"context"
	"database/sql"
	"encoding/json"
	"time"

	"example.com/arcade/arcade/internal/domain"
	"example.com/arcade/arcade/internal/names"
)

const playerColumns = `p.id, p.name, p.guest, p.name_asked, p.settings, p.created`

func playerFields(p *domain.Player) []any {
	return []any{&p.ID, &p.Name, &p.Guest, &p.NameAsked, jsonText[domain.Settings]{&p.Settings}, moment{&p.Created}}
}

// jsonText scans a column of JSON.
type jsonText[T any] struct{ to *T }

func (j jsonText[T]) Scan(column any) error {
	var text sql.NullString
	if err := text.Scan(column); err != nil {
		return err
	}
	return json.Unmarshal([]byte(text.String), j.to)
}

// Owner is a key and its player.
type Owner struct {
	Key    string
	Player domain.Player
}

func ownerFields(o *Owner) []any { return append(playerFields(&o.Player), &o.Key) }

// Owners finds the player of each key that has one.
func (r Reader) Owners(ctx context.Context, keys []string) (map[string]domain.Player, error) {
	found, err := among(ctx, r, ownerFields,
		`SELECT `+playerColumns+`, k.fingerprint FROM player_keys k JOIN players p ON p.id = k.player
		WHERE k.fingerprint IN`, keys)
	owners := make(map[string]domain.Player, len(found))
	for _, owner := range found {
		owners[owner.Key] = owner.Player
	}
	return owners, err
}

// PlayerNamed ignores case and width. The ID is 0 if there is no such player.
func (r Reader) PlayerNamed(ctx context.Context, name string) (domain.Player, error) {
	if !Storable(name) {
		return domain.Player{}, nil
	}
	return first(ctx, r, playerFields, `SELECT `+playerColumns+` FROM players p WHERE p.name_key = $1`, names.Key(name))
}

// Keys lists a player's keys, oldest first.
func (r Reader) Keys(ctx context.Context, player domain.PlayerID) ([]domain.Key, error) {
	return all(ctx, r, func(k *domain.Key) []any { return []any{&k.Fingerprint, moment{&k.Added}, moment{&k.Linked}} },
		`SELECT fingerprint, added, linked FROM player_keys WHERE player = $1 ORDER BY added, fingerprint`, player)
}

// AddPlayers stores new players, each with their first key.
func (t *Tx) AddPlayers(ctx context.Context, owners []Owner) error {
	var players []domain.Player
	var keys [][]any
	for _, owner := range owners {
		players = append(players, owner.Player)
		keys = append(keys, []any{owner.Key, owner.Player.ID, nanos(owner.Player.Created), 0})
	}
	if err := t.insertPlayers(ctx, players); err != nil {
		return err
	}
	return t.insert(ctx, `player_keys (fingerprint, player, added, linked)`, keys, "")
}

func (t *Tx) insertPlayers(ctx context.Context, players []domain.Player) error {
	rows := make([][]any, len(players))
	for i, p := range players {
		settings, err := json.Marshal(p.Settings)
		if err != nil {
			return err
		}
		rows[i] = []any{
			p.ID, p.Name, names.Key(p.Name), names.Skeleton(p.Name), names.SkeletonVersion,
			p.Guest, p.NameAsked, string(settings), nanos(p.Created),
		}
	}
	return t.insert(ctx, `players (id, name, name_key, skeleton, skeleton_version, guest, name_asked, settings, created)`, rows, "")
}

// SetPreferences stores a player's Settings and NameAsked.
func (t *Tx) SetPreferences(ctx context.Context, p domain.Player) error {
	settings, err := json.Marshal(p.Settings)
	if err != nil {
		return err
	}
	return t.exec(ctx, `UPDATE players SET settings = $2, name_asked = $3 WHERE id = $1`,
		p.ID, string(settings), p.NameAsked)
}

// Rename gives a player a free name, in their opponents' runs too.
func (t *Tx) Rename(ctx context.Context, p domain.Player, name string) error {
	err := t.exec(ctx, `UPDATE players SET name = $2, name_key = $3, skeleton = $4, skeleton_version = $5, name_asked = TRUE
		WHERE id = $1`, p.ID, name, names.Key(name), names.Skeleton(name), names.SkeletonVersion)
	if err != nil {
		return err
	}
	return t.renameOpponent(ctx, p.Name, name)
}

func (t *Tx) renameOpponent(ctx context.Context, from, to string) error {
	return t.exec(ctx, `UPDATE runs SET opponent = $2 WHERE opponent = $1 AND opponent <> ''`, from, to)
}

// RemoveKey parts a key from its player, and withdraws their link code, which
// the key's holder may have seen.
func (t *Tx) RemoveKey(ctx context.Context, key string) error {
	return t.execAll(ctx, []string{
		`DELETE FROM codes WHERE player IN (SELECT player FROM player_keys WHERE fingerprint = $1)`,
		`DELETE FROM player_keys WHERE fingerprint = $1`,
	}, key)
}

// DeletePlayer deletes all that is a player's. Bans, barred names, and the day's
// claims and count of matches, are not theirs.
func (t *Tx) DeletePlayer(ctx context.Context, p domain.Player) error {
	if err := t.renameOpponent(ctx, p.Name, ""); err != nil {
		return err
	}
	if err := t.forgetLeagues(ctx, p.ID); err != nil {
		return err
	}
	return t.execAll(ctx, []string{
		deleteBests,
		`DELETE FROM runs WHERE player = $1`,
		`DELETE FROM ratings WHERE player = $1`,
		`DELETE FROM attempts WHERE player = $1`,
		`DELETE FROM codes WHERE player = $1`,
		`DELETE FROM links WHERE player = $1`,
		`DELETE FROM displaced_attempts WHERE player = $1`,
		`DELETE FROM linked_runs WHERE fingerprint IN (` + keysOfPlayer + `)`,
		`DELETE FROM player_keys WHERE player = $1`,
		`DELETE FROM players WHERE id = $1`,
	}, p.ID)
}

// Rank is where a player stood on an all-time board.
type Rank struct {
	Game string `json:"game"`
	Mode string `json:"mode"`
	Bots bool   `json:"bots,omitempty"`
	Rank int    `json:"rank"`
}

// Ranks returns what SetRanks last stored.
func (r Reader) Ranks(ctx context.Context, player domain.PlayerID) ([]Rank, error) {
	return first(ctx, r, func(ranks *[]Rank) []any { return []any{jsonText[[]Rank]{ranks}} },
		`SELECT ranks FROM players WHERE id = $1`, player)
}

// SetRanks remembers a player's ranks until their next visit.
func (t *Tx) SetRanks(ctx context.Context, player domain.PlayerID, ranks []Rank) error {
	text, err := json.Marshal(ranks)
	if err != nil {
		return err
	}
	return t.exec(ctx, `UPDATE players SET ranks = $2 WHERE id = $1`, player, string(text))
}

// SetCode replaces a player's link code. key is the one that asked for it.
func (t *Tx) SetCode(ctx context.Context, player domain.PlayerID, key, hash string, expires time.Time) error {
	return t.exec(ctx, `INSERT INTO codes (player, fingerprint, hash, expires) VALUES ($1, $2, $3, $4)
		ON CONFLICT (player) DO UPDATE SET fingerprint = excluded.fingerprint, hash = excluded.hash, expires = excluded.expires`,
		player, key, hash, nanos(expires))
}

// CodeOwner finds whose live code has a hash. The ID is 0 if nobody's has, and
// the key is "" for a code from before format 3.
func (r Reader) CodeOwner(ctx context.Context, hash string, now time.Time) (Owner, error) {
	return first(ctx, r, ownerFields, `SELECT `+playerColumns+`, c.fingerprint FROM codes c JOIN players p ON p.id = c.player
		WHERE c.hash = $1 AND c.expires > $2`, hash, nanos(now))
}
