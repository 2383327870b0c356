package store

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"time"

	"github.com/jackc/pgx/v5"

	"example.com/arcade/arcade/internal/domain"
)

const (
	channel        = "arcade"
	reconnectPause = 200 * time.Millisecond
)

// Change names what must be read again after a transaction. It carries no
// values, so hearing it late, twice or out of order does no harm.
type Change struct {
	// Players have new placings or a new name, or are gone.
	Players []domain.PlayerID `json:"players,omitempty"`
	// Keys have another player, or one whose details have changed.
	Keys []string `json:"keys,omitempty"`
	Bans bool     `json:"bans,omitempty"`
	// Bulletin has a new message of the day, or a new time to restart.
	Bulletin bool `json:"bulletin,omitempty"`
	// Wanted are runs that another connection waits to take over. It asks again until it has them.
	Wanted []string `json:"wanted,omitempty"`
	// Contests, by their codes, have other times, entrants or scores.
	Contests []string `json:"contests,omitempty"`
	// Leagues have other members, another code or another name.
	Leagues []domain.LeagueID `json:"leagues,omitempty"`
	// All means that anything may have changed.
	All bool `json:"all,omitempty"`
}

// Add makes c cover other too.
func (c *Change) Add(other Change) {
	c.Players = append(c.Players, other.Players...)
	c.Keys = append(c.Keys, other.Keys...)
	c.Wanted = append(c.Wanted, other.Wanted...)
	c.Contests = append(c.Contests, other.Contests...)
	c.Leagues = append(c.Leagues, other.Leagues...)
	c.Bans = c.Bans || other.Bans
	c.Bulletin = c.Bulletin || other.Bulletin
	c.All = c.All || other.All
	if c.All {
		c.Players, c.Keys = nil, nil
	}
}

// Announce tells every node's Follow of a change, if the transaction commits.
func (t *Tx) Announce(ctx context.Context, change Change) error {
	if t.dialect == sqlite {
		return nil
	}
	// A notice holds at most 8,000 bytes.
	var parts []Change
	if change.Bans || change.Bulletin || change.All {
		parts = append(parts, Change{Bans: change.Bans, Bulletin: change.Bulletin, All: change.All})
	}
	for players := range slices.Chunk(change.Players, 300) {
		parts = append(parts, Change{Players: players})
	}
	for keys := range slices.Chunk(change.Keys, 50) {
		parts = append(parts, Change{Keys: keys})
	}
	for runs := range slices.Chunk(change.Wanted, 100) {
		parts = append(parts, Change{Wanted: runs})
	}
	for contests := range slices.Chunk(slices.Compact(slices.Sorted(slices.Values(change.Contests))), 100) {
		parts = append(parts, Change{Contests: contests})
	}
	for leagues := range slices.Chunk(change.Leagues, 300) {
		parts = append(parts, Change{Leagues: leagues})
	}
	for _, part := range parts {
		payload, err := json.Marshal(part)
		if err != nil {
			return err
		}
		if err := t.exec(ctx, `SELECT pg_notify($1, $2)`, channel, string(payload)); err != nil {
			return err
		}
	}
	return nil
}

// Follow calls changed for all that any node announces from now until stop,
// and with All after a lost connection. Meanwhile it also replaces the store's
// connections if they freeze or their server becomes read-only.
// With SQLite it does nothing.
func (s *Store) Follow(ctx context.Context, changed func(Change)) (stop func(), err error) {
	if s.dialect == sqlite {
		return func() {}, nil
	}
	conn, err := s.listen(ctx)
	if err != nil {
		return nil, fmt.Errorf("listening for other nodes: %w", err)
	}
	ctx, cancel := context.WithCancel(context.WithoutCancel(ctx))
	done := make(chan struct{})
	go func() {
		defer close(done)
		for conn != nil {
			if mustReconnect(s.relay(ctx, conn, changed)) {
				s.sockets.closeAll()
			}
			if conn = s.listenAgain(ctx); conn != nil {
				changed(Change{All: true})
				s.passBroadcast(nil)
			}
		}
	}()
	return func() { cancel(); <-done }, nil
}

func (s *Store) listen(ctx context.Context) (*pgx.Conn, error) {
	config := s.postgres.Copy()
	if err := s.hosts.apply(ctx, config); err != nil {
		return nil, err
	}
	conn, err := pgx.ConnectConfig(ctx, config)
	if err != nil {
		return nil, err
	}
	ctx, cancel := context.WithTimeout(ctx, connectTimeout)
	defer cancel()
	if _, err := conn.Exec(ctx, "LISTEN "+channel+"; LISTEN "+broadcastChannel); err != nil {
		return nil, errors.Join(err, conn.Close(ctx))
	}
	return conn, nil
}

// listenAgain returns nil only once ctx is done.
func (s *Store) listenAgain(ctx context.Context) *pgx.Conn {
	for {
		select {
		case <-ctx.Done():
			return nil
		case <-time.After(reconnectPause):
		}
		if conn, err := s.listen(ctx); err == nil {
			return conn
		}
	}
}

// relay passes notices on until the connection fails, and closes it.
func (s *Store) relay(ctx context.Context, conn *pgx.Conn, changed func(Change)) error {
	defer conn.Close(ctx) //nolint:errcheck // it is broken or unwanted
	var broadcast []byte
	for pingAt := time.Now().Add(heartbeat); ctx.Err() == nil; {
		waiting, cancel := context.WithDeadline(ctx, pingAt)
		notice, err := conn.WaitForNotification(waiting)
		cancel()
		if errors.Is(err, context.DeadlineExceeded) {
			if err = ping(ctx, conn); err == nil {
				pingAt = time.Now().Add(heartbeat)
				continue
			}
		}
		if err != nil {
			return err
		}
		if notice.Channel == broadcastChannel {
			broadcast = s.joinPart(broadcast, notice.Payload)
			continue
		}
		// A change shows that the server can be written to. A broadcast does not.
		pingAt = time.Now().Add(heartbeat)
		var change Change
		if json.Unmarshal([]byte(notice.Payload), &change) != nil {
			change = Change{All: true}
		}
		changed(change)
	}
	return ctx.Err()
}
