package arcade

import (
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"example.com/arcade/arcade/internal/backup"
	"example.com/arcade/hostkeys"
)

// Restore fills an empty or missing data directory from a file that [Backup]
// wrote; "-" is standard input. Nothing is put in place until all of it is
// checked. The database comes back as SQLite, which [Copy] can move on.
func Restore(ctx context.Context, data Data, file string) (err error) {
	if data, err = data.resolved(); err != nil {
		return err
	}
	archive := os.Stdin
	if file == standardStream {
		file = "standard input"
	} else if archive, err = os.Open(file); err != nil {
		return fmt.Errorf("cannot read the backup %s: %w", file, pathless(err))
	} else {
		defer func() { err = errors.Join(err, archive.Close()) }()
	}
	if err := restoreInto(ctx, data, archive); err != nil {
		return fmt.Errorf("cannot restore from %s: %w", file, err)
	}
	data.report("Restored %s into %s.", file, data.Dir)
	if data.Database != "" {
		data.report("The records are in SQLite there. To move them to PostgreSQL: arcade copy --to URL")
	}
	return nil
}

func restoreInto(ctx context.Context, data Data, archive io.Reader) (err error) {
	if data.serving() {
		return fmt.Errorf("the data directory %s is in use by a running arcade", data.Dir)
	}
	if err := checkEmpty(data.Dir); err != nil {
		return err
	}
	_, missing := os.Stat(data.Dir)
	unlock, err := lockDataDir(data.Dir)
	if err != nil {
		return err
	}
	defer func() {
		unlock()
		if err != nil && missing != nil {
			// Neither goes if someone else has put files there.
			if checkEmpty(data.Dir) == nil && os.Remove(filepath.Join(data.Dir, lockFile)) == nil {
				_ = os.Remove(data.Dir)
			}
		}
	}()
	// Another restore may have finished before the lock was ours.
	if err := errors.Join(checkEmpty(data.Dir), backup.HandOver(filepath.Join(data.Dir, lockFile))); err != nil {
		return err
	}
	// Inside the directory, since a file cannot be moved from one volume to another.
	scratch, err := os.MkdirTemp(data.Dir, ".arcade-restore-")
	if err != nil {
		return unwritable(data.Dir, err)
	}
	defer func() { err = errors.Join(err, os.RemoveAll(scratch)) }()
	names, err := backup.Unpack(ctx, archive, scratch, append(hostkeys.Files(), databaseFile))
	if err != nil {
		return pathless(err)
	}
	if err := checkUnpacked(ctx, scratch); err != nil {
		// The scratch directory means nothing to the host.
		return errors.New(strings.NewReplacer(scratch+string(filepath.Separator), "").Replace(err.Error()))
	}
	// The database goes first: if the power fails now, a server refuses to start
	// without its keys, where keys alone would get a new, empty database.
	slices.Sort(names)
	for _, name := range names {
		placed := filepath.Join(data.Dir, name)
		if err := errors.Join(backup.Move(filepath.Join(scratch, name), placed), backup.HandOver(placed)); err != nil {
			return err
		}
	}
	return nil
}

// checkEmpty overlooks what a refused start or a new file system leaves.
func checkEmpty(dir string) error {
	entries, err := os.ReadDir(dir)
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return fmt.Errorf("cannot read the data directory %s: %w", dir, pathless(err))
	}
	for _, entry := range entries {
		if name := entry.Name(); name != lockFile && name != "lost+found" {
			return fmt.Errorf("the data directory %s is not empty (it holds %q); move it away, or name another with --data-dir", dir, name)
		}
	}
	return nil
}

func checkUnpacked(ctx context.Context, dir string) error {
	records, err := Data{Dir: dir}.open(ctx, databaseFile)
	if errors.Is(err, errNoDatabase) {
		return errors.New("it is not an arcade's backup: it holds no database")
	}
	if err != nil {
		return err
	}
	return errors.Join(checkHostKeys(ctx, records, dir), records.Close())
}
