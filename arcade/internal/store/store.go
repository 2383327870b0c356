// Package store keeps the arcade's records in SQLite or PostgreSQL. It owns
// the schema and every line of SQL. It knows no sessions, no boards in memory
// and no policy: what a player may do is for its caller to decide.
//
// One transaction writes at a time, in either database and across all nodes,
// so whatever a Tx has read stays true until it commits.
package store

import (
	"context"
	"database/sql"
	"errors"
	"fmt"
	"sync/atomic"

	"github.com/jackc/pgx/v5"

	"example.com/arcade/arcade/internal/domain"
)

// ErrInDoubt marks a commit that failed in a way that may have taken effect.
var ErrInDoubt = errors.New("the commit was not confirmed")

// Store is an open database. It is safe for concurrent use.
type Store struct {
	Reader

	readers *sql.DB
	writers *sql.DB
	// These are unset for SQLite.
	postgres   *pgx.ConnConfig
	hosts      hostOrder
	sockets    *sockets
	writerName string

	hearBroadcast atomic.Pointer[func(message []byte)]
}

// Reader has the queries, which work alike on a Store and inside a Tx.
type Reader struct {
	db      querier
	dialect dialect
	// calendar is shared by a Store and its transactions.
	calendar *atomic.Pointer[domain.Calendar]
}

// Tx is a transaction that writes.
type Tx struct {
	Reader
}

// Close releases the database.
func (s *Store) Close() error {
	return errors.Join(s.readers.Close(), s.writers.Close())
}

// Write runs change in a transaction, and returns nil once that is durable.
func (s *Store) Write(ctx context.Context, change func(*Tx) error) error {
	var options sql.TxOptions
	if s.dialect == postgres {
		// Each statement must see what was committed while we waited for the lock.
		options.Isolation = sql.LevelReadCommitted
	}
	raw, err := s.writers.BeginTx(ctx, &options)
	if err != nil {
		return fmt.Errorf("beginning to write: %w", err)
	}
	defer rollBack(raw)
	tx := &Tx{Reader{db: raw, dialect: s.dialect, calendar: s.calendar}}
	if s.dialect == postgres {
		if err := s.lockPostgres(ctx, tx); err != nil {
			return fmt.Errorf("beginning to write: %w", err)
		}
	}
	if err := change(tx); err != nil {
		return err
	}
	if err := raw.Commit(); err != nil {
		return fmt.Errorf("%w: %w", ErrInDoubt, err)
	}
	return nil
}

// read gives look one unchanging picture of the database.
func (s *Store) read(ctx context.Context, look func(Reader) error) error {
	options := sql.TxOptions{ReadOnly: true}
	if s.dialect == postgres {
		options.Isolation = sql.LevelRepeatableRead
	}
	raw, err := s.readers.BeginTx(ctx, &options)
	if err != nil {
		return err
	}
	defer rollBack(raw)
	return look(Reader{db: raw, dialect: s.dialect, calendar: s.calendar})
}

// rollBack fails only after a commit, or on a connection that is already lost.
func rollBack(tx *sql.Tx) { _ = tx.Rollback() }

// Transient reports whether an error may pass within seconds: a lock that
// somebody else holds, or a PostgreSQL that is restarting or failing over.
func Transient(err error) bool { return sqliteBusy(err) || postgresAway(err) }
