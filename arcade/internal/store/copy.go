package store

import (
	"context"
	"database/sql"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"
)

// CopyTo copies everything, as it is at one moment, into an empty store.
// Either all of it arrives or none does.
func (s *Store) CopyTo(ctx context.Context, dst *Store) error {
	return s.read(ctx, func(from Reader) error {
		return dst.Write(ctx, func(to *Tx) error {
			for _, table := range tables {
				used, err := first(ctx, to.Reader, itself[int], `SELECT 1 FROM `+table+` LIMIT 1`)
				if err != nil {
					return err
				}
				if used != 0 {
					return errors.New("the database to copy into is not empty: an arcade or an earlier copy has used it; create a new one")
				}
			}
			for _, table := range tables {
				if err := copyTable(ctx, from, to, table); err != nil {
					return fmt.Errorf("copying the table %s: %w", table, err)
				}
			}
			return nil
		})
	})
}

func copyTable(ctx context.Context, from Reader, to *Tx, table string) error {
	var (
		columns []*sql.ColumnType
		batch   [][]any
	)
	flush := func() error {
		labels := make([]string, len(columns))
		for i, column := range columns {
			labels[i] = column.Name()
		}
		full := batch
		batch = nil
		return to.insert(ctx, table+" ("+strings.Join(labels, ", ")+")", full, "")
	}
	err := from.each(ctx, func(rows *sql.Rows) (err error) {
		if columns == nil {
			if columns, err = rows.ColumnTypes(); err != nil {
				return err
			}
		}
		row, err := scanAny(rows, columns)
		if batch = append(batch, row); err != nil || len(batch) < rowsAtOnce {
			return err
		}
		return flush()
	}, `SELECT * FROM `+table)
	if err != nil {
		return err
	}
	return flush()
}

func scanAny(rows *sql.Rows, columns []*sql.ColumnType) ([]any, error) {
	row := make([]any, len(columns))
	targets := make([]any, len(columns))
	for i := range row {
		targets[i] = &row[i]
	}
	err := rows.Scan(targets...)
	for i, column := range columns {
		// SQLite keeps a truth as a number, which PostgreSQL would refuse.
		if number, ok := row[i].(int64); ok && column.DatabaseTypeName() == "BOOLEAN" {
			row[i] = number != 0
		}
	}
	return row, err
}

// Snapshot writes everything, as it is at one moment, to a SQLite file that is
// missing or empty. Others may go on writing meanwhile.
func (s *Store) Snapshot(ctx context.Context, path string) error {
	if err := s.snapshot(ctx, path); err != nil {
		return fmt.Errorf("cannot write a snapshot to %q: %w", path, err)
	}
	return nil
}

func (s *Store) snapshot(ctx context.Context, path string) error {
	path, err := filepath.Abs(path)
	if err != nil {
		return err
	}
	if err := createPrivate(path); err != nil {
		if file, statErr := os.Stat(path); statErr != nil || !file.Mode().IsRegular() || file.Size() > 0 {
			return err
		}
	}
	if s.dialect == sqlite {
		_, err = s.readers.ExecContext(ctx, `VACUUM INTO $1`, path)
	} else {
		err = s.copyToFile(ctx, path)
	}
	if err != nil {
		return errors.Join(err, os.Remove(path))
	}
	return nil
}

func (s *Store) copyToFile(ctx context.Context, path string) error {
	file, err := OpenSQLite(ctx, path)
	if err != nil {
		return err
	}
	if err = s.CopyTo(ctx, file); err == nil {
		// Closing does the same, but keeps quiet if the disk is full.
		_, err = file.writers.ExecContext(ctx, `PRAGMA wal_checkpoint(TRUNCATE)`)
	}
	return errors.Join(err, file.Close())
}
