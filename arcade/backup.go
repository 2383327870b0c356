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
	"sync/atomic"

	"example.com/arcade/arcade/internal/backup"
	"example.com/arcade/arcade/internal/store"
	"example.com/arcade/hostkeys"
)

// standardStream, as a file's name, means standard output or input.
const standardStream = "-"

// Backup writes the database, as it is at one moment, and the host keys to a
// file that only its owner can read; "-" is standard output. The file appears
// whole or not at all, and takes the place of another only with replace. A
// server may be running meanwhile. A SQLite file that [Copy] has left behind
// is refused, unless data.OldSQLite is set.
func Backup(ctx context.Context, data Data, file string, replace bool) (err error) {
	if data, err = data.resolved(); err != nil {
		return err
	}
	if stale := data.staleSQLite(); stale != nil && !data.OldSQLite {
		return fmt.Errorf("nothing was backed up: %w; --old-sqlite backs the old file up all the same", stale)
	}
	data.warnIfStale()
	records, err := data.open(ctx, databaseFile)
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, records.Close()) }()
	if err := checkHostKeys(ctx, records, data.Dir); err != nil {
		return fmt.Errorf("cannot back up %s: %w", data.source(), err)
	}
	if file == standardStream {
		file, err = "standard output", pack(ctx, records, data, os.Stdout, data.Dir, os.TempDir())
	} else {
		err = packToFile(ctx, records, data, file, replace)
	}
	if err != nil {
		return fmt.Errorf("cannot back up %s to %s: %w", data.source(), file, pathless(err))
	}
	data.report("Backed up %s to %s. It holds the private host keys: keep it safe.", data.source(), file)
	return nil
}

func packToFile(ctx context.Context, records *store.Store, data Data, file string, replace bool) (err error) {
	if err := checkTarget(data.Dir, file, replace); err != nil {
		return err
	}
	scratch, err := os.MkdirTemp(filepath.Dir(file), ".arcade-backup-")
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, os.RemoveAll(scratch)) }()
	whole := filepath.Join(scratch, "archive")
	if err := backup.Create(whole, func(to io.Writer) error { return pack(ctx, records, data, to, scratch) }); err != nil {
		return err
	}
	// Another backup may have taken the name by now.
	if err := checkTarget(data.Dir, file, replace); err != nil {
		return err
	}
	return backup.Move(whole, file)
}

func checkTarget(dir, file string, replace bool) error {
	own := append(hostkeys.Files(), databaseFile, databaseFile+"-wal", databaseFile+"-shm", localFile, lockFile, copiedFile)
	there, err := os.Lstat(file)
	switch {
	case errors.Is(err, fs.ErrNotExist):
		return nil
	case err != nil:
		return err
	case !there.Mode().IsRegular():
		return errors.New("it is not a plain file; name a new one, or - for standard output")
	case slices.ContainsFunc(own, func(name string) bool {
		info, err := os.Stat(filepath.Join(dir, name))
		return err == nil && os.SameFile(info, there)
	}):
		return errors.New("that is one of the arcade's own files")
	case !replace:
		return errors.New("the file exists; choose another name, or replace it with --force")
	}
	return nil
}

// makeScratch makes a private directory in the first of some places that allows it.
func makeScratch(places ...string) (string, error) {
	var failures []string
	for _, place := range places {
		scratch, err := os.MkdirTemp(place, ".arcade-backup-")
		if err == nil {
			return scratch, nil
		}
		failures = append(failures, fmt.Sprintf("%s (%v)", place, pathless(err)))
	}
	return "", fmt.Errorf("cannot make a working copy in %s", strings.Join(failures, " or "))
}

// pack needs room for a copy of the database in one of the spare directories.
func pack(ctx context.Context, records *store.Store, data Data, to io.Writer, spare ...string) (err error) {
	scratch, err := makeScratch(spare...)
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, os.RemoveAll(scratch)) }()
	paths := []string{filepath.Join(scratch, databaseFile)}
	copied := func() (size int64) {
		if info, err := os.Stat(paths[0]); err == nil {
			size = info.Size()
		}
		return size
	}
	stop := data.showProgress(func() string { return fmt.Sprintf("Copying the database: %d MiB", copied()>>20) })
	err = records.Snapshot(ctx, paths[0])
	if stop(); err != nil {
		return err
	}
	for _, name := range hostkeys.Files() {
		if _, err := os.Stat(filepath.Join(data.Dir, name)); !errors.Is(err, fs.ErrNotExist) {
			paths = append(paths, filepath.Join(data.Dir, name))
		}
	}
	var packed atomic.Int64
	defer data.showProgress(func() string { return fmt.Sprintf("Packing the backup: %d%%", percentOf(packed.Load(), copied())) })()
	return backup.Pack(ctx, to, paths, &packed)
}

// checkHostKeys makes sure that a server would start on this database and these keys.
func checkHostKeys(ctx context.Context, records *store.Store, dir string) error {
	recorded, err := records.HostKeys(ctx)
	if err != nil {
		return err
	}
	keys, err := hostkeys.Load(dir)
	if err != nil {
		return err
	}
	for _, known := range recorded {
		if !slices.Contains(fingerprintsOf(keys), known) {
			return fmt.Errorf("the host key %s, by which players know this arcade, is missing", known)
		}
	}
	return nil
}
