package arcade

import (
	"context"
	"fmt"
	"os"
	"path/filepath"

	"github.com/gofrs/flock"

	"example.com/arcade/arcade/internal/store"
)

const (
	databaseFile = "arcade.db"
	lockFile     = "arcade.lock"
)

// dataDir is the directory that was asked for, or else the default one.
func dataDir(asked string) (string, error) {
	if asked != "" {
		return asked, nil
	}
	// systemd lists every directory of the unit's StateDirectory=.
	if state := filepath.SplitList(os.Getenv("STATE_DIRECTORY")); len(state) > 0 {
		return state[0], nil
	}
	if data := os.Getenv("XDG_DATA_HOME"); data != "" {
		return filepath.Join(data, "arcade"), nil
	}
	home, err := os.UserHomeDir()
	if err != nil {
		return "", fmt.Errorf("there is no default data directory (%w); name one with --data-dir", err)
	}
	return filepath.Join(home, ".local", "share", "arcade"), nil
}

// lockDataDir creates a data directory if need be, and keeps every other
// process that locks it out until unlock, or until this process dies.
func lockDataDir(dir string) (unlock func(), err error) {
	if err := os.MkdirAll(dir, 0o700); err != nil {
		return nil, unwritable(dir, err)
	}
	lock := flock.New(filepath.Join(dir, lockFile), flock.SetFlag(os.O_CREATE|os.O_RDWR))
	locked, err := lock.TryLock()
	switch {
	case err != nil:
		return nil, unwritable(dir, err)
	case !locked:
		return nil, fmt.Errorf("the data directory %s is in use by another arcade", dir)
	}
	return func() { _ = lock.Unlock() }, nil
}

func unwritable(dir string, err error) error {
	return fmt.Errorf("cannot write to the data directory %s: %w", dir, pathless(err))
}

// openStore opens PostgreSQL if there is a URL, and else SQLite in dir, which
// it creates if it is missing. It takes no lock.
func openStore(ctx context.Context, dir, url string) (*store.Store, error) {
	if url == "" {
		return store.OpenSQLite(ctx, filepath.Join(dir, databaseFile))
	}
	if err := checkDatabase(url); err != nil {
		return nil, err
	}
	return store.OpenPostgres(ctx, url)
}
