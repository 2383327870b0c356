package store

import (
	"context"
	"crypto/rand"
	"encoding/json"
	"strings"
	"time"

	"example.com/arcade/arcade/internal/domain"
)

func (r Reader) meta(ctx context.Context, name string) (string, error) {
	return first(ctx, r, itself[string], `SELECT value FROM meta WHERE name = $1`, name)
}

func (t *Tx) setMeta(ctx context.Context, name, value string) error {
	return t.exec(ctx, `INSERT INTO meta (name, value) VALUES ($1, $2)
		ON CONFLICT (name) DO UPDATE SET value = excluded.value`, name, value)
}

// HostKeys returns the fingerprints that SetHostKeys recorded.
func (s *Store) HostKeys(ctx context.Context) ([]string, error) {
	list, err := s.meta(ctx, "host_keys")
	if list == "" {
		return nil, err
	}
	return strings.Split(list, "\n"), nil
}

// SetHostKeys records the fingerprints by which players know this arcade.
func (s *Store) SetHostKeys(ctx context.Context, fingerprints []string) error {
	return s.writePatiently(ctx, func(tx *Tx) error {
		return tx.setMeta(ctx, "host_keys", strings.Join(fingerprints, "\n"))
	})
}

// Secret returns the arcade's secret, which is made on first use and is the
// same on every node.
func (s *Store) Secret(ctx context.Context) ([]byte, error) {
	secret, err := s.meta(ctx, "secret")
	if err == nil && secret == "" {
		err = s.writePatiently(ctx, func(tx *Tx) error {
			if secret, err = tx.meta(ctx, "secret"); err != nil || secret != "" {
				return err
			}
			secret = rand.Text() + rand.Text()
			return tx.setMeta(ctx, "secret", secret)
		})
	}
	return []byte(secret), err
}

// writePatiently is for the writes of a start, which are all safe to repeat.
func (s *Store) writePatiently(ctx context.Context, change func(*Tx) error) error {
	giveUp := time.Now().Add(openPatience)
	for {
		err := s.Write(ctx, change)
		if !Transient(err) || ctx.Err() != nil || time.Now().After(giveUp) {
			return err
		}
		time.Sleep(50 * time.Millisecond)
	}
}

// Probe needs more room than a run does, and leaves nothing behind.
func (t *Tx) Probe(ctx context.Context) error {
	if err := t.setMeta(ctx, "probe", strings.Repeat(".", 64<<10)); err != nil {
		return err
	}
	return t.exec(ctx, `DELETE FROM meta WHERE name = 'probe'`)
}

// Prune deletes what was of use only before a moment, or before its day or week.
func (t *Tx) Prune(ctx context.Context, before time.Time) error {
	for _, period := range []domain.Period{domain.ThisWeek, domain.Today} {
		err := t.exec(ctx, `DELETE FROM bests WHERE period = $1 AND start < $2`, period, nanos(t.Calendar().PeriodStart(period, before)))
		if err != nil {
			return err
		}
	}
	err := t.execAll(ctx, []string{`DELETE FROM codes WHERE expires < $1`, `DELETE FROM retired_names WHERE at < $1`}, nanos(before))
	if err != nil {
		return err
	}
	if err := t.pruneLinks(ctx, before); err != nil {
		return err
	}
	return t.execAll(ctx, []string{
		`DELETE FROM claims WHERE day < $1 AND NOT ` + isHeld,
		`DELETE FROM matches WHERE day < $1`,
	}, t.Calendar().DayOf(before))
}

// Bulletin is what SetBulletin last stored.
func (r Reader) Bulletin(ctx context.Context) (domain.Bulletin, error) {
	return first(ctx, r, func(b *domain.Bulletin) []any { return []any{jsonText[domain.Bulletin]{b}} }, `SELECT value FROM meta WHERE name = 'bulletin'`)
}

// SetBulletin replaces it.
func (t *Tx) SetBulletin(ctx context.Context, bulletin domain.Bulletin) error {
	text, err := json.Marshal(bulletin)
	if err != nil {
		return err
	}
	return t.setMeta(ctx, "bulletin", string(text))
}

// ClaimWinners reports true to only one caller for each day, and never for a day before the last.
func (t *Tx) ClaimWinners(ctx context.Context, day domain.Day) (bool, error) {
	last, err := t.meta(ctx, "winners")
	if err != nil || domain.Day(last) >= day {
		return false, err
	}
	return true, t.setMeta(ctx, "winners", string(day))
}
