package store

import (
	"context"
	"database/sql"
	"errors"
	"fmt"
	"io/fs"
	"net/url"
	"os"
	"path/filepath"
	"strings"
	"sync/atomic"
	"time"

	driver "modernc.org/sqlite"
	codes "modernc.org/sqlite/lib"

	"example.com/arcade/arcade/internal/domain"
)

const (
	// A wait for a lock cannot be cancelled, so it is short, and callers retry.
	// On macOS only fullfsync reaches the disk; elsewhere it changes nothing.
	sqliteOptions = "_busy_timeout=250&_error_rc=1&_pragma=fullfsync(1)"
	writerOptions = "&_journal_mode=WAL&_synchronous=FULL&_foreign_keys=1&_txlock=immediate" +
		"&_pragma=journal_size_limit(16777216)"
	sqliteReaders = 4
	// openPatience is how long a start waits for another process's lock.
	openPatience = 5 * time.Second
	smallestPage = 512
)

// OpenSQLite opens the database in a file, and creates it if it is missing.
// Several processes may have it open. A file that it refuses is not changed.
func OpenSQLite(ctx context.Context, path string) (*Store, error) {
	giveUp := time.Now().Add(openPatience)
	for {
		s, err := openSQLite(ctx, path)
		if err == nil {
			return s, nil
		}
		contended := sqliteBusy(err) || errors.Is(err, errOvertaken)
		if !contended || ctx.Err() != nil || time.Now().After(giveUp) {
			return nil, fmt.Errorf("cannot open the database %q: %w", path, err)
		}
		time.Sleep(20 * time.Millisecond)
	}
}

var errOvertaken = errors.New("another process is setting it up")

func openSQLite(ctx context.Context, path string) (*Store, error) {
	path, err := filepath.Abs(path)
	if err != nil {
		return nil, err
	}
	if err := createPrivate(path); err != nil && !errors.Is(err, fs.ErrExist) {
		return nil, err
	}
	stored, err := inspect(ctx, path)
	if err != nil {
		return nil, err
	}
	writers, err := sqlitePool(path, writerOptions, 1)
	if err != nil {
		return nil, err
	}
	readers, err := sqlitePool(path, "", sqliteReaders)
	if err != nil {
		return nil, errors.Join(err, writers.Close())
	}
	s := &Store{Reader: Reader{db: readers, dialect: sqlite, calendar: new(atomic.Pointer[domain.Calendar])}, readers: readers, writers: writers}
	if err = writers.PingContext(ctx); err == nil && stored < format {
		if err = migrate(ctx, writers, sqlite); err != nil {
			if now, _ := s.storedFormat(ctx); now > stored {
				err = errOvertaken
			}
		}
	}
	if err != nil {
		return nil, errors.Join(err, s.Close())
	}
	return s, nil
}

// createPrivate never opens a file that exists: closing it would drop the
// locks that SQLite holds on it in this process.
func createPrivate(path string) error {
	file, err := os.OpenFile(path, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o600)
	if failure, ok := errors.AsType[*fs.PathError](err); ok {
		return failure.Err
	}
	return file.Close()
}

func sqlitePool(path, options string, size int) (*sql.DB, error) {
	address := url.URL{
		Scheme:   "file",
		Path:     "/" + strings.TrimPrefix(filepath.ToSlash(path), "/"),
		RawQuery: sqliteOptions + options,
	}
	connector, err := driver.NewConnector(address.String())
	if err != nil {
		return nil, err
	}
	db := sql.OpenDB(connector)
	db.SetMaxOpenConns(size)
	db.SetMaxIdleConns(size)
	return db, nil
}

// inspect checks a database and returns its format, without changing a byte.
func inspect(ctx context.Context, path string) (stored int, err error) {
	wal, walErr := os.Stat(path + "-wal")
	hasLog := walErr == nil && wal.Size() > 0
	file, err := os.Stat(path)
	if err != nil {
		return 0, err
	}
	if file.IsDir() {
		return 0, errors.New("it is a directory")
	}
	if file.Size() < smallestPage && (file.Size() > 0 || hasLog) {
		return 0, fmt.Errorf("%w (the file is cut short)", errDamaged)
	}
	// On closing, a connection that may write folds a log into the file, and
	// one that may not leaves an empty log behind.
	options := ""
	if hasLog {
		options = "&mode=ro"
	}
	db, err := sqlitePool(path, options, 1)
	if err != nil {
		return 0, err
	}
	look := &Store{Reader: Reader{dialect: sqlite}, readers: db}
	err = look.read(ctx, func(r Reader) error {
		if stored, err = r.storedFormat(ctx); err != nil {
			return err
		}
		if stored == format && file.Size() > checkWholeUpTo {
			return r.checkSample(ctx, sampledRows)
		}
		return r.checkPages(ctx, "")
	})
	return stored, errors.Join(asDamage(err), db.Close())
}

func oneLine(text string) string { return strings.Join(strings.Fields(text), " ") }

// sqliteCode is an error's primary result code, or 0.
func sqliteCode(err error) int {
	if failure, ok := errors.AsType[*driver.Error](err); ok {
		return failure.Code() & 0xff
	}
	return 0
}

func sqliteBusy(err error) bool {
	code := sqliteCode(err)
	return code == codes.SQLITE_BUSY || code == codes.SQLITE_LOCKED || code == codes.SQLITE_PROTOCOL
}
