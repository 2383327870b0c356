package store

import (
	"context"
	"database/sql"
	sqldriver "database/sql/driver"
	"errors"
	"fmt"
	"io"
	"net"
	"strings"
	"time"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgconn"
	"github.com/jackc/pgx/v5/stdlib"
)

const (
	// The timeouts keep a node that dies holding the lock from stopping the
	// others. The locks' numbers spell "arcade", then 1 and 2.
	takeWriteLock = `SET LOCAL lock_timeout = '1s';
		SET LOCAL idle_in_transaction_session_timeout = '10s';
		SELECT pg_advisory_xact_lock(x'61726361646501'::bigint)`
	takeMigrationLock = `SELECT pg_advisory_xact_lock(x'61726361646502'::bigint)`

	postgresReaders = 6
	postgresWriters = 2
	connectTimeout  = 3 * time.Second
)

// ErrEmpty is a database that no arcade has set up.
var ErrEmpty = errors.New("it is empty")

// OpenPostgres opens the database at a URL, and sets it up if it is empty.
// Any number of nodes may do so at once.
func OpenPostgres(ctx context.Context, url string) (*Store, error) {
	return openPostgres(ctx, url, true)
}

// OpenExistingPostgres is OpenPostgres, but leaves an empty database as it is, with ErrEmpty.
func OpenExistingPostgres(ctx context.Context, url string) (*Store, error) {
	return openPostgres(ctx, url, false)
}

func openPostgres(ctx context.Context, url string, create bool) (*Store, error) {
	// The parser's errors quote the URL, and an unescaped password can end up
	// as the host or the database, which a failure to connect would name.
	config, err := pgx.ParseConfig(url)
	if err != nil || strings.Contains(config.Host+config.Database, "@") || strayAt(url) {
		return nil, errors.New("cannot read the database's URL: expected postgres://USER:PASSWORD@HOST:PORT/NAME, " +
			"with valid options and any punctuation in the password percent-encoded")
	}
	if config.ConnectTimeout == 0 {
		config.ConnectTimeout = connectTimeout
	}
	s := &Store{
		readers:  postgresPool(config, postgresReaders),
		writers:  postgresPool(config, postgresWriters),
		postgres: config,
	}
	s.Reader = Reader{db: s.readers, dialect: postgres}
	if err := s.setUpPostgres(ctx, create); err != nil {
		if _, ok := errors.AsType[*pgconn.ConnectError](err); ok {
			err = errors.New(oneLine(err.Error()))
		}
		return nil, errors.Join(fmt.Errorf("cannot open the PostgreSQL database: %w", err), s.Close())
	}
	return s, nil
}

// strayAt spots a password that a ? or # has cut in two.
func strayAt(url string) bool {
	end := strings.IndexAny(url, "?#")
	if end < 0 {
		return false
	}
	option, _, _ := strings.Cut(url[end:], "=")
	return strings.Contains(option, "@")
}

func postgresPool(config *pgx.ConnConfig, size int) *sql.DB {
	db := stdlib.OpenDB(*config)
	db.SetMaxOpenConns(size)
	db.SetMaxIdleConns(size)
	return db
}

func (s *Store) setUpPostgres(ctx context.Context, create bool) error {
	turn, err := s.readers.BeginTx(ctx, nil)
	if err != nil {
		return err
	}
	defer rollBack(turn)
	if _, err := turn.ExecContext(ctx, takeMigrationLock); err != nil {
		return err
	}
	stored, err := s.storedFormat(ctx)
	if err != nil || stored == format {
		return err
	}
	if stored == 0 && !create {
		return ErrEmpty
	}
	return migrate(ctx, s.writers, postgres)
}

func postgresAway(err error) bool {
	if failure, ok := errors.AsType[*pgconn.PgError](err); ok {
		const connection, rollback, intervention, lockTimeout, tooManyClients = "08", "40", "57", "55P03", "53300"
		class := failure.Code[:min(2, len(failure.Code))]
		return class == connection || class == rollback || class == intervention ||
			failure.Code == lockTimeout || failure.Code == tooManyClients
	}
	_, connecting := errors.AsType[*pgconn.ConnectError](err)
	_, network := errors.AsType[*net.OpError](err)
	return connecting || network || pgconn.SafeToRetry(err) || errors.Is(err, pgconn.ErrConnClosed) ||
		errors.Is(err, sqldriver.ErrBadConn) || errors.Is(err, io.EOF) || errors.Is(err, io.ErrUnexpectedEOF)
}
