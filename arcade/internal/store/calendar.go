package store

import (
	"context"
	"encoding/json"
	"fmt"
	"time"

	"example.com/arcade/arcade/internal/domain"
)

// Calendar is the one that LoadCalendar last read; until then, UTC.
func (r Reader) Calendar() domain.Calendar {
	if loaded := r.calendar.Load(); loaded != nil {
		return *loaded
	}
	return domain.Calendar{}
}

// LoadCalendar reads the calendar that all nodes share.
func (r Reader) LoadCalendar(ctx context.Context) error {
	calendar, err := r.storedCalendar(ctx)
	if err == nil {
		r.calendar.Store(&calendar)
	}
	return err
}

func (r Reader) storedCalendar(ctx context.Context) (calendar domain.Calendar, err error) {
	text, err := r.meta(ctx, "calendar")
	if err != nil || text == "" {
		return calendar, err
	}
	if err := json.Unmarshal([]byte(text), &calendar); err != nil {
		return calendar, fmt.Errorf("reading the stored time zone: %w", err)
	}
	return calendar, nil
}

// SetZone moves every node's calendar to a zone: at once if nobody has played
// yet, and else from tomorrow. It writes nothing if that is the zone already.
func (s *Store) SetZone(ctx context.Context, zone *time.Location) error {
	if text, err := s.movedCalendar(ctx, zone); err != nil || text == "" {
		return err
	}
	return s.writePatiently(ctx, func(tx *Tx) error {
		text, err := tx.movedCalendar(ctx, zone)
		if err != nil || text == "" {
			return err
		}
		if err := tx.setMeta(ctx, "calendar", text); err != nil {
			return err
		}
		return tx.Announce(ctx, Change{All: true})
	})
}

// movedCalendar is the text to store for a zone, or "" if it is stored.
func (r Reader) movedCalendar(ctx context.Context, zone *time.Location) (string, error) {
	stored, err := r.storedCalendar(ctx)
	if err != nil {
		return "", err
	}
	played, err := first(ctx, r, itself[bool],
		`SELECT EXISTS (SELECT 1 FROM runs) OR EXISTS (SELECT 1 FROM claims) OR EXISTS (SELECT 1 FROM attempts)`)
	if err != nil {
		return "", err
	}
	moved := domain.NewCalendar(zone)
	if played {
		moved = stored.Moved(zone, time.Now())
	}
	before, _ := json.Marshal(stored)
	after, err := json.Marshal(moved)
	if string(before) == string(after) {
		return "", err
	}
	return string(after), err
}
