package store

import (
	"context"

	"example.com/arcade/arcade/internal/domain"
)

// bannedPlayers are left out of whatever lists other people.
const bannedPlayers = `(SELECT banned.player FROM bans JOIN player_keys banned ON banned.fingerprint = bans.subject)`

// BannedPlayers lists the stored players who have a banned key.
func (r Reader) BannedPlayers(ctx context.Context) ([]domain.Player, error) {
	return all(ctx, r, playerFields, `SELECT `+playerColumns+` FROM players p WHERE p.id IN `+bannedPlayers)
}

// Ban is a domain.Ban as it bears on one key or range.
type Ban struct {
	domain.Ban

	// Subject is a fingerprint, or a CIDR range.
	Subject string
	// NameKey is names.Key of the banned player's name, and empty for a range.
	NameKey string
}

// Bans lists every ban, oldest first.
func (r Reader) Bans(ctx context.Context) ([]Ban, error) {
	return all(ctx, r, func(b *Ban) []any {
		return []any{&b.Subject, &b.Target, &b.NameKey, moment{&b.At}, moment{&b.Until}, &b.Reason}
	},
		`SELECT subject, target, name_key, at, until, reason FROM bans ORDER BY at, subject`)
}

// AddBan changes only the terms, if the subject is banned already.
func (t *Tx) AddBan(ctx context.Context, ban Ban) error {
	return t.exec(ctx, `INSERT INTO bans (subject, target, name_key, at, until, reason) VALUES ($1, $2, $3, $4, $5, $6)
		ON CONFLICT (subject) DO UPDATE SET until = excluded.until, reason = excluded.reason`,
		ban.Subject, ban.Target, ban.NameKey, nanos(ban.At), nanos(ban.Until), ban.Reason)
}

// RemoveBan lifts the ban on a subject.
func (t *Tx) RemoveBan(ctx context.Context, subject string) error {
	return t.exec(ctx, `DELETE FROM bans WHERE subject = $1`, subject)
}
