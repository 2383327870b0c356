package store

import (
	"context"
	"database/sql"
	"embed"
	"errors"
	"fmt"
	"io/fs"
	"slices"

	"github.com/pressly/goose/v3"
)

//go:embed migrations
var migrations embed.FS

const (
	// format is the number of the last migration.
	format = 5
	// versionTable also tells an arcade's database from any other.
	versionTable = "arcade_migrations"
)

// tables lists every table of this format, each after those that it refers to.
var tables = []string{
	"meta", "players", "player_keys", "runs", "bests", "ratings", "matches", "attempts", "claims", "codes", "bans", "held",
	"links", "linked_runs", "displaced_attempts", "barred_names", "retired_names",
	"contests", "entrants", "contest_scores", "leagues", "league_members", "league_weeks", "league_removals",
}

var (
	errForeign = errors.New("it is not an arcade's database: it holds another program's tables")
	errNewer   = errors.New("it is from a newer version of the arcade")
	errDamaged = errors.New("it is damaged; restore it from a backup")
)

// storedFormat reads the database's format, which is 0 if it is empty, and
// refuses a database that this program must not write to.
func (r Reader) storedFormat(ctx context.Context) (int, error) {
	present, err := r.presentTables(ctx)
	if err != nil || len(present) == 0 {
		return 0, err
	}
	if !slices.Contains(present, versionTable) {
		return 0, errForeign
	}
	stored, err := first(ctx, r, itself[int], `SELECT coalesce(max(version_id), 0) FROM `+versionTable)
	if err != nil {
		return 0, err
	}
	if stored > format {
		return 0, fmt.Errorf("%w (format %d, and this one reads up to %d); upgrade the arcade", errNewer, stored, format)
	}
	for _, table := range tables {
		if stored == format && !slices.Contains(present, table) {
			return 0, fmt.Errorf("%w (the table %s is missing)", errDamaged, table)
		}
	}
	return stored, nil
}

func (r Reader) presentTables(ctx context.Context) ([]string, error) {
	query := `SELECT name FROM sqlite_schema WHERE type = 'table' AND name NOT LIKE 'sqlite%'`
	if r.dialect == postgres {
		query = `SELECT tablename FROM pg_tables WHERE schemaname = current_schema()`
	}
	return all(ctx, r, itself[string], query)
}

func migrate(ctx context.Context, db *sql.DB, d dialect) error {
	files, err := fs.Sub(migrations, "migrations/"+string(d))
	if err != nil {
		return err
	}
	language := goose.DialectSQLite3
	if d == postgres {
		language = goose.DialectPostgres
	}
	provider, err := goose.NewProvider(language, db, files,
		goose.WithTableName(versionTable), goose.WithDisableGlobalRegistry(true))
	if err != nil {
		return err
	}
	_, err = provider.Up(ctx)
	return err
}
