package store

import (
	"context"
	"database/sql"
	"slices"
	"strconv"
	"strings"
	"time"
	"unicode/utf8"
)

// dialect is also the name of a folder of migrations.
type dialect string

const (
	sqlite   dialect = "sqlite"
	postgres dialect = "postgres"
)

// rowsAtOnce bounds the rows that one statement inserts or looks up.
const rowsAtOnce = 100

// querier is a pool or a transaction.
type querier interface {
	QueryContext(ctx context.Context, query string, args ...any) (*sql.Rows, error)
	ExecContext(ctx context.Context, query string, args ...any) (sql.Result, error)
}

// Storable reports whether both databases accept these as text. Nothing that
// is stored equals a text that is not.
func Storable(texts ...string) bool {
	return !slices.ContainsFunc(texts, func(text string) bool {
		return !utf8.ValidString(text) || strings.ContainsRune(text, 0)
	})
}

func unstorable(arg any) bool {
	text, isText := arg.(string)
	return isText && !Storable(text)
}

// each visits the rows of a query.
func (r Reader) each(ctx context.Context, visit func(*sql.Rows) error, query string, args ...any) error {
	if slices.ContainsFunc(args, unstorable) {
		return nil
	}
	rows, err := r.db.QueryContext(ctx, query, args...)
	if err != nil {
		return err
	}
	defer rows.Close() //nolint:errcheck // rows.Err reports what went wrong
	for rows.Next() {
		if err := visit(rows); err != nil {
			return err
		}
	}
	return rows.Err()
}

// fields lists where the columns of a row go in a T.
type fields[T any] func(*T) []any

func itself[T any](value *T) []any { return []any{value} }

func all[T any](ctx context.Context, r Reader, into fields[T], query string, args ...any) ([]T, error) {
	var found []T
	err := r.each(ctx, func(rows *sql.Rows) error {
		found = append(found, *new(T))
		return rows.Scan(into(&found[len(found)-1])...)
	}, query, args...)
	if err != nil {
		return nil, err
	}
	return found, nil
}

// first returns the zero T if there is no row.
func first[T any](ctx context.Context, r Reader, into fields[T], query string, args ...any) (T, error) {
	found, err := all(ctx, r, into, query, args...)
	if len(found) == 0 {
		return *new(T), err
	}
	return found[0], nil
}

// among completes a query that ends in IN with the wanted values.
func among[T, V any](ctx context.Context, r Reader, into fields[T], query string, wanted []V) ([]T, error) {
	var args []any
	for _, value := range wanted {
		if !unstorable(value) {
			args = append(args, value)
		}
	}
	var found []T
	for chunk := range slices.Chunk(args, rowsAtOnce) {
		some, err := all(ctx, r, into, query+r.dialect.tuples(1, len(chunk)), chunk...)
		if err != nil {
			return nil, err
		}
		found = append(found, some...)
	}
	return found, nil
}

func (t *Tx) exec(ctx context.Context, query string, args ...any) error {
	_, err := t.db.ExecContext(ctx, query, args...)
	return err
}

// execAll runs several statements that take the same arguments.
func (t *Tx) execAll(ctx context.Context, queries []string, args ...any) error {
	for _, query := range queries {
		if err := t.exec(ctx, query, args...); err != nil {
			return err
		}
	}
	return nil
}

// insert adds many rows with few round trips.
func (t *Tx) insert(ctx context.Context, into string, rows [][]any, onConflict string) error {
	for chunk := range slices.Chunk(rows, rowsAtOnce) {
		query := "INSERT INTO " + into + " VALUES" + t.dialect.tuples(len(chunk), len(chunk[0])) + onConflict
		if err := t.exec(ctx, query, slices.Concat(chunk...)...); err != nil {
			return err
		}
	}
	return nil
}

// tuples writes lists of placeholders. SQLite reads numbered ones too, but in
// quadratic time.
func (d dialect) tuples(count, width int) string {
	var text strings.Builder
	for i := range count * width {
		switch {
		case i == 0:
			text.WriteString(" (")
		case i%width == 0:
			text.WriteString("),(")
		default:
			text.WriteByte(',')
		}
		if d == sqlite {
			text.WriteByte('?')
		} else {
			text.WriteString("$" + strconv.Itoa(i+1))
		}
	}
	text.WriteString(") ")
	return text.String()
}

func nanos(t time.Time) int64 {
	if t.IsZero() {
		return 0
	}
	return t.UnixNano()
}

// moment scans what nanos wrote.
type moment struct{ to *time.Time }

func (m moment) Scan(column any) error {
	var n sql.NullInt64
	err := n.Scan(column)
	if n.Int64 != 0 {
		*m.to = time.Unix(0, n.Int64).UTC()
	}
	return err
}
