package arcade

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"

	"example.com/arcade/arcade/internal/backup"
)

// copiedFile marks a data directory whose SQLite file was left behind by a
// move to PostgreSQL. Only its presence counts.
const copiedFile = "moved-to-postgresql.txt"

// The URL is left out, since it may hold a password.
const copiedText = `This arcade has moved to PostgreSQL, and the arcade.db here is out of date.
Give every arcade command --database, or set ARCADE_DATABASE.
If you go back to SQLite, delete this file.
`

func markCopied(dir string) error {
	path := filepath.Join(dir, copiedFile)
	err := backup.Create(path, func(to io.Writer) error {
		_, err := io.WriteString(to, copiedText)
		return err
	})
	switch {
	case errors.Is(err, fs.ErrExist):
		return nil
	case err != nil:
		return unwritable(dir, err)
	}
	return backup.HandOver(path)
}

// staleSQLite says what is wrong if d leads to a SQLite file that was left behind.
func (d Data) staleSQLite() error {
	mark := filepath.Join(d.Dir, copiedFile)
	if d.Database != "" || !exists(mark) {
		return nil
	}
	return fmt.Errorf("this arcade has moved to PostgreSQL, and the SQLite file in %s is OUT OF DATE: "+
		"add --database URL, or delete %s if you have gone back to SQLite", d.Dir, mark)
}

func (d Data) warnIfStale() {
	if stale := d.staleSQLite(); stale != nil {
		d.warn(stale)
	}
}

// checkCopied warns a server on a SQLite file that was left behind. A server
// on PostgreSQL marks any such file, as copy did not always do.
func (s *server) checkCopied(dir string) {
	data := Data{Dir: dir, Database: s.Database}
	if stale := data.staleSQLite(); stale != nil {
		s.log.Error(stale.Error())
	}
	if s.Database != "" && exists(filepath.Join(dir, databaseFile)) && !data.serving() {
		if err := markCopied(dir); err != nil {
			s.log.Warn("cannot mark the SQLite file as out of date; back up with --database", "err", err)
		}
	}
}

func exists(path string) bool {
	_, err := os.Lstat(path)
	return err == nil
}
