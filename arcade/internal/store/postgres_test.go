package store

import (
	"database/sql"
	"errors"
	"fmt"
	"math"
	"net"
	"net/url"
	"strings"
	"testing"
	"time"

	"example.com/arcade/arcade/internal/domain"
)

func TestABadURLIsNeverQuoted(t *testing.T) {
	// Should one of them be accepted, it leads only here.
	listener := got(net.Listen("tcp", "127.0.0.1:0"))(t)
	defer func() { ok(t, listener.Close()) }()
	for _, address := range []string{
		"postgres://arcade:hunter2%zz@HERE/arcade",
		"postgres://arcade:hunter2@HERE/arcade?sslmode=perhaps",
		"postgres://HERE/hunter2@HERE/arcade",
		"postgres://HERE?hunter2@HERE/arcade",
		"postgres://HERE#hunter2@HERE/arcade",
	} {
		p := place{OpenPostgres, strings.ReplaceAll(address, "HERE", listener.Addr().String())}
		if err := p.refuses(t, "cannot read the database's URL"); strings.Contains(err.Error(), "hunter2") {
			t.Error(err)
		}
	}
}

func testWrongPassword(t *testing.T, p place) {
	address := got(url.Parse(p.address))(t)
	address.User, address.RawQuery = url.UserPassword(address.User.Username(), "hunter2"), ""
	p.address = address.String()
	if err := p.refuses(t, "password authentication failed"); strings.Contains(err.Error(), "hunter2") {
		t.Error(err)
	}
}

func testForeignPostgres(t *testing.T, p place) {
	db := got(sql.Open("pgx", p.address))(t)
	defer func() { ok(t, db.Close()) }()
	got(db.Exec(`CREATE TABLE recipes (name TEXT)`))(t)
	_ = p.refuses(t, "another program")
	same(t, got(Reader{db: db, dialect: postgres}.presentTables(ctx))(t), []string{"recipes"})
}

func testAnnouncements(t *testing.T, p place) {
	heard := make(chan Change, 100)
	stop := got(p.open(t).Follow(ctx, func(c Change) { heard <- c }))(t)
	defer stop()
	want := Change{Bans: true}
	for i := range 1000 {
		want.Players = append(want.Players, domain.PlayerID(math.MaxInt64-i))
		want.Keys = append(want.Keys, fmt.Sprintf("SHA256:%043d", i))
	}
	s := p.open(t)
	fails(t, s.Write(ctx, func(tx *Tx) error {
		return errors.Join(tx.Announce(ctx, Change{Keys: []string{"never"}}), errors.New("rolled back"))
	}), "rolled back")
	ok(t, s.Write(ctx, func(tx *Tx) error { return tx.Announce(ctx, want) }))
	var have Change
	for len(have.Keys) < len(want.Keys) {
		select {
		case part := <-heard:
			have.Add(part)
		case <-time.After(30 * time.Second):
			t.Fatal("heard too little")
		}
	}
	same(t, have, want)
}
