package store

import (
	"context"
	"database/sql"
	sqldriver "database/sql/driver"
	"errors"
	"fmt"
	"io"
	"net"
	"slices"
	"strings"
	"sync/atomic"
	"time"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgconn"
	"github.com/jackc/pgx/v5/stdlib"

	"example.com/arcade/arcade/internal/domain"
)

const (
	// The timeouts keep a node that dies holding the lock from stopping the
	// others. The locks' numbers spell "arcade", then 1 and 2.
	takeWriteLock = `SET LOCAL application_name = '%[1]s';
		SET LOCAL lock_timeout = '1s';
		SET LOCAL idle_in_transaction_session_timeout = %[2]d;
		SET LOCAL tcp_user_timeout = %[2]d;
		SELECT pg_advisory_xact_lock(x'61726361646501'::bigint)`
	takeMigrationLock = `SELECT pg_advisory_xact_lock(x'61726361646502'::bigint)`

	// The server ends a write whose node is silent for writeSilence, or for
	// longWriteSilence if the write has no deadline, as a copy has none.
	writeSilence     = 5 * time.Second
	longWriteSilence = time.Minute

	postgresReaders = 6
	// connectTimeout is for each of the URL's hosts.
	connectTimeout = 3 * time.Second
)

// ErrEmpty is a database that no arcade has set up.
var ErrEmpty = errors.New("it is empty")

// OpenPostgres opens the database at a URL, and sets it up if it is empty.
// Any number of nodes may do so at once. Of several hosts, it uses the primary.
func OpenPostgres(ctx context.Context, url string) (*Store, error) {
	config, err := parseURL(url)
	if err != nil {
		return nil, err
	}
	return openPostgres(ctx, config, true)
}

// OpenExistingPostgres is OpenPostgres, but leaves an empty database as it is, with
// ErrEmpty. It is for reading, so if no host can be written to, or the URL's
// target_session_attrs asks for it, it uses a standby: see ReadOnly.
func OpenExistingPostgres(ctx context.Context, url string) (*Store, error) {
	config, err := parseURL(url)
	if err != nil {
		return nil, err
	}
	if config.ValidateConnect == nil {
		writable := config.Copy()
		writable.ValidateConnect = pgconn.ValidateConnectTargetSessionAttrsReadWrite
		if s, err := openPostgres(ctx, writable, false); !errors.Is(err, pgconn.ErrReadOnlyConnection) {
			return s, err
		}
	}
	return openPostgres(ctx, config, false)
}

// ReadOnly reports whether the store reads from a PostgreSQL that cannot be
// written to, such as a standby, whose records may be out of date.
func (s *Store) ReadOnly(ctx context.Context) (bool, error) {
	if s.dialect == sqlite {
		return false, nil
	}
	setting, err := first(ctx, s.Reader, itself[string], `SHOW transaction_read_only`)
	return setting == "on", err
}

func parseURL(url string) (*pgx.ConnConfig, error) {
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
	return config, nil
}

func openPostgres(ctx context.Context, config *pgx.ConnConfig, create bool) (*Store, error) {
	s := &Store{postgres: config, sockets: trackSockets(config), writerName: newWriterName()}
	config.AfterConnect = s.hosts.remember
	if create {
		requirePrimary(config, s.sockets)
	}
	s.readers = s.postgresPool(postgresReaders)
	s.writers = s.postgresPool(1, stdlib.OptionAfterConnect(s.endAbandonedWrite))
	s.Reader = Reader{db: s.readers, dialect: postgres, calendar: new(atomic.Pointer[domain.Calendar])}
	if err := s.setUpPostgres(ctx, create); err != nil {
		if _, ok := errors.AsType[*pgconn.ConnectError](err); ok {
			err = connectError{err}
		}
		return nil, errors.Join(fmt.Errorf("cannot open the PostgreSQL database: %w", err), s.Close())
	}
	return s, nil
}

// connectError puts the failures of all of a URL's hosts on one line.
type connectError struct{ cause error }

func (e connectError) Error() string { return oneLine(e.cause.Error()) }

func (e connectError) Is(target error) bool { return errors.Is(e.cause, target) }

// strayAt spots a password that a ? or # has cut in two.
func strayAt(url string) bool {
	end := strings.IndexAny(url, "?#")
	if end < 0 {
		return false
	}
	option, _, _ := strings.Cut(url[end:], "=")
	return strings.Contains(option, "@")
}

func (s *Store) postgresPool(size int, options ...stdlib.OptionOpenDB) *sql.DB {
	options = append(options, stdlib.OptionBeforeConnect(s.hosts.apply), stdlib.OptionShouldPing(pingIfIdle))
	db := stdlib.OpenDB(*s.postgres, options...)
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

func (s *Store) lockPostgres(ctx context.Context, tx *Tx) error {
	silence := longWriteSilence
	if _, limited := ctx.Deadline(); limited {
		silence = writeSilence
	}
	return tx.exec(ctx, fmt.Sprintf(takeWriteLock, s.writerName, silence.Milliseconds()))
}

func postgresAway(err error) bool {
	if failure, ok := errors.AsType[*pgconn.PgError](err); ok {
		const connection, rollback, intervention, lockTimeout, tooManyClients, silentTooLong = "08", "40", "57", "55P03", "53300", "25P03"
		class := failure.Code[:min(2, len(failure.Code))]
		return slices.Contains([]string{connection, rollback, intervention}, class) ||
			slices.Contains([]string{lockTimeout, tooManyClients, silentTooLong, readOnlyCode}, failure.Code)
	}
	_, connecting := errors.AsType[*pgconn.ConnectError](err)
	_, network := errors.AsType[*net.OpError](err)
	return connecting || network || pgconn.SafeToRetry(err) || errors.Is(err, pgconn.ErrConnClosed) ||
		errors.Is(err, sqldriver.ErrBadConn) || errors.Is(err, io.EOF) || errors.Is(err, io.ErrUnexpectedEOF)
}
