package store

import (
	"context"
	"fmt"

	codes "modernc.org/sqlite/lib"
)

const (
	// checkWholeUpTo is the size of the largest file whose every page is checked at start.
	checkWholeUpTo = 32 << 20
	// sampledRows is how much of each table is checked in a larger one.
	sampledRows = 10_000
)

// CheckWhole looks for damage in every page of an SQLite file. PostgreSQL looks after its own.
func (s *Store) CheckWhole(ctx context.Context) error {
	if s.dialect != sqlite {
		return nil
	}
	return asDamage(s.checkPages(ctx, ""))
}

// checkSample checks the tables of up to so many rows, the first rows of the
// others and the newest runs, so that a start takes no longer as they grow.
func (r Reader) checkSample(ctx context.Context, rows int) error {
	for _, table := range tables {
		large, err := first(ctx, r, itself[bool], `SELECT true FROM `+table+` NOT INDEXED LIMIT 1 OFFSET $1`, rows)
		if err == nil && !large {
			err = r.checkPages(ctx, table)
		}
		if err != nil {
			return err
		}
	}
	_, err := all(ctx, r, runFields, selectRuns+`ORDER BY r.seq DESC LIMIT 1000`)
	return err
}

// checkPages checks a table and its indexes, or with "" the whole file.
func (r Reader) checkPages(ctx context.Context, table string) error {
	check := "PRAGMA quick_check"
	if table != "" {
		check += "(" + table + ")"
	}
	verdict, err := first(ctx, r, itself[string], check)
	if err == nil && verdict != "ok" {
		return fmt.Errorf("%w (%.100s)", errDamaged, oneLine(verdict))
	}
	return err
}

// asDamage tells the host what to do about SQLite's errors for a broken file.
func asDamage(err error) error {
	if code := sqliteCode(err); code == codes.SQLITE_CORRUPT || code == codes.SQLITE_NOTADB {
		return fmt.Errorf("%w (%w)", errDamaged, err)
	}
	return err
}
