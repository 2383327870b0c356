package arcade

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"

	"github.com/gofrs/flock"

	"example.com/arcade/arcade/internal/store"
)

// Data says where an arcade keeps its records, for the commands that work on them.
type Data struct {
	// Dir and Database are as DataDir and Database in [Config].
	Dir, Database string
	// Report, if not nil, is told what was read and done.
	Report io.Writer
	// Warnings, if not nil, is told in place of Report what may be a mistake.
	Warnings io.Writer
	// OldSQLite lets [Backup] read a SQLite file that [Copy] has left behind.
	OldSQLite bool
	// Progress, if not nil, is a terminal on which [Backup] and [Verify] show how far they are.
	Progress io.Writer
}

func (d Data) warn(problem error) {
	fmt.Fprintln(cmp.Or(d.Warnings, d.Report, io.Discard), "WARNING:", problem)
}

func (d Data) report(format string, args ...any) {
	fmt.Fprintf(cmp.Or(d.Report, io.Discard), format+"\n", args...)
}

// resolved fills the directory in as an absolute path: a host who ran a
// command as the wrong user sees at once which one was read.
func (d Data) resolved() (Data, error) {
	dir, err := dataDir(d.Dir)
	if err == nil {
		d.Dir, err = filepath.Abs(dir)
	}
	return d, cmp.Or(err, checkDatabase(d.Database))
}

// source names what is read. It leaves out the URL, which may hold a password.
func (d Data) source() string {
	if d.Database != "" {
		return "PostgreSQL (data directory " + d.Dir + ")"
	}
	return d.Dir
}

var errNoDatabase = errors.New("no database")

// open opens a database that exists, and creates none. The file is the one to
// look for in the directory, unless there is a URL.
func (d Data) open(ctx context.Context, file string) (*store.Store, error) {
	if d.Database != "" {
		return d.openPostgres(ctx)
	}
	path := filepath.Join(d.Dir, file)
	switch info, err := os.Stat(path); {
	case errors.Is(err, fs.ErrNotExist), err == nil && info.Size() == 0:
		return nil, fmt.Errorf("there is %w in %s; name the arcade's directory with --data-dir", errNoDatabase, d.Dir)
	case err != nil:
		return nil, fmt.Errorf("cannot read the data directory %s: %w", d.Dir, pathless(err))
	}
	return store.OpenSQLite(ctx, path)
}

func (d Data) openPostgres(ctx context.Context) (*store.Store, error) {
	records, err := store.OpenExistingPostgres(ctx, d.Database)
	switch {
	case errors.Is(err, store.ErrEmpty):
		return nil, fmt.Errorf("there is %w in %s: the URL leads to an empty one", errNoDatabase, d.source())
	case err != nil:
		return nil, err
	}
	switch readOnly, err := records.ReadOnly(ctx); {
	case err != nil:
		return nil, errors.Join(fmt.Errorf("cannot read %s: %w", d.source(), err), records.Close())
	case readOnly:
		d.warn(errors.New("reading from a standby or other read-only PostgreSQL, whose records MAY BE OUT OF DATE: " +
			"for the latest, make sure that the URL leads to the primary and that it is up"))
	}
	return records, nil
}

// serving reports whether a server holds the directory.
func (d Data) serving() bool {
	lock := flock.New(filepath.Join(d.Dir, lockFile), flock.SetFlag(os.O_RDONLY))
	free, err := lock.TryRLock()
	_ = lock.Unlock()
	return err == nil && !free
}

// pathless strips the path from an error whose message will name a better one.
func pathless(err error) error {
	if failure, ok := errors.AsType[*fs.PathError](err); ok {
		return failure.Err
	}
	return err
}
