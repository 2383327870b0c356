package store

import (
	"context"
	"database/sql"
	"encoding/json"
	"time"

	"example.com/arcade/arcade/internal/domain"
)

// NotedDate is the date as a node last saw it.
type NotedDate struct {
	Day domain.Day `json:"day"`
	// Doubtful is set if the clock jumped to it.
	Doubtful bool `json:"doubtful,omitempty"`
}

// NotedDate is what NoteDate last stored; zero if it never has.
func (r Reader) NotedDate(ctx context.Context) (NotedDate, error) {
	return first(ctx, r, func(date *NotedDate) []any { return []any{jsonText[NotedDate]{date}} }, `SELECT value FROM meta WHERE name = 'date'`)
}

// NoteDate stores the date.
func (t *Tx) NoteDate(ctx context.Context, date NotedDate) error {
	text, err := json.Marshal(date)
	if err != nil {
		return err
	}
	return t.setMeta(ctx, "date", string(text))
}

// RebuildPeriods makes this week's and today's bests again from the runs, for a
// clock that has been wrong: that pruned them, or put later ones in their place.
func (t *Tx) RebuildPeriods(ctx context.Context, now time.Time) error {
	tomorrow, best := nanos(t.Calendar().NextMidnight(now)), bests{}
	err := t.each(ctx, func(rows *sql.Rows) error {
		r := domain.Run{Ranked: true}
		err := rows.Scan(&r.ID, &r.Player, &r.Game, &r.Mode, &r.Bot, &r.Score, &r.Elapsed, moment{&r.At})
		best.offer(r, t.Calendar())
		return err
	}, `SELECT id, player, game, mode, bot, score, elapsed, at FROM runs WHERE ranked AND at >= $1 AND at < $2 ORDER BY at, seq`,
		nanos(t.Calendar().PeriodStart(domain.ThisWeek, now)), tomorrow)
	if err == nil {
		err = t.exec(ctx, `DELETE FROM bests WHERE period IN ('week', 'day') AND start >= $1`, tomorrow)
	}
	if err != nil {
		return err
	}
	return t.offerBests(ctx, best)
}
