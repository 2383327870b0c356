package store

import (
	"context"

	"example.com/arcade/arcade/internal/domain"
)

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
	return all(ctx, r, func(b *Ban) []any { return []any{&b.Subject, &b.Target, &b.NameKey, moment{&b.At}} },
		`SELECT subject, target, name_key, at FROM bans ORDER BY at, subject`)
}

// AddBan does nothing to a subject that is banned already.
func (t *Tx) AddBan(ctx context.Context, ban Ban) error {
	return t.exec(ctx, `INSERT INTO bans (subject, target, name_key, at) VALUES ($1, $2, $3, $4) ON CONFLICT DO NOTHING`,
		ban.Subject, ban.Target, ban.NameKey, nanos(ban.At))
}

// RemoveBan lifts the ban on a subject.
func (t *Tx) RemoveBan(ctx context.Context, subject string) error {
	return t.exec(ctx, `DELETE FROM bans WHERE subject = $1`, subject)
}
