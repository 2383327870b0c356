package store

import (
	"context"
	"net"
	"strings"
	"testing"
	"time"

	"example.com/arcade/arcade/internal/store/pgtest"
)

// recoveryTime is generous, for a busy machine.
const recoveryTime = 15 * time.Second

func mark(value string) func(*Tx) error {
	return func(tx *Tx) error { return tx.setMeta(ctx, "mark", value) }
}

// savesAgain fails unless a write is soon read back, and every failure until then is worth a retry.
func savesAgain(t *testing.T, s *Store, value string) {
	t.Helper()
	began := time.Now()
	limited, cancel := context.WithTimeout(ctx, recoveryTime)
	defer cancel()
	var stored string
	try := func() (err error) {
		if err = s.Write(limited, mark(value)); err == nil {
			stored, err = s.meta(limited, "mark")
		}
		return err
	}
	for err := try(); err != nil; err = try() {
		if !Transient(err) || limited.Err() != nil {
			t.Fatalf("after %v: %v", time.Since(began), err)
		}
		time.Sleep(50 * time.Millisecond)
	}
	t.Logf("saved %q after %v", value, time.Since(began))
	same(t, stored, value)
}

func follow(t *testing.T, s *Store) <-chan Change {
	t.Helper()
	heard := make(chan Change, 100)
	t.Cleanup(got(s.Follow(ctx, func(c Change) { heard <- c }))(t))
	return heard
}

func hears(t *testing.T, heard <-chan Change, want Change) {
	t.Helper()
	select {
	case change := <-heard:
		same(t, change, want)
	case <-time.After(recoveryTime):
		t.Fatalf("did not hear %+v", want)
	}
}

// fence makes a store's server read-only, and leaves its connections open.
func fence(t *testing.T, admin *Store) {
	t.Helper()
	got(admin.readers.Exec(`ALTER SYSTEM SET default_transaction_read_only = on`))(t)
	got(admin.readers.Exec(`SELECT pg_reload_conf()`))(t)
	for !got(admin.ReadOnly(ctx))(t) {
		time.Sleep(10 * time.Millisecond)
	}
}

func TestAStoreFollowsThePrimary(t *testing.T) {
	t.Parallel()
	primary := pgtest.Start(t)
	url := primary.NewDatabase(t)
	ok(t, place{OpenPostgres, url}.open(t).Write(ctx, mark("first")))
	standby := primary.Standby(t)
	at := func(hosts string) string { return strings.Replace(url, primary.Address(), hosts, 1) }

	_ = place{OpenPostgres, at(standby.Address())}.refuses(t, "read only")
	backup := place{OpenExistingPostgres, at(standby.Address())}.open(t)
	same(t, got(backup.meta(ctx, "mark"))(t), "first")

	s := place{OpenPostgres, at(standby.Address() + "," + primary.Address())}.open(t)
	heard := follow(t, s)
	savesAgain(t, s, "with the standby listed first")

	primary.Stop(t)
	for range 3 {
		if err := s.Write(ctx, mark("nowhere")); !Transient(err) {
			t.Fatalf("with no primary: %v", err)
		}
	}
	primary.Resume(t)
	savesAgain(t, s, "after a restart")
	hears(t, heard, Change{All: true})

	primary.Stop(t)
	standby.Promote(t)
	savesAgain(t, s, "after a promotion")
	hears(t, heard, Change{All: true})
}

func TestAStoreLeavesAServerThatBecomesReadOnly(t *testing.T) {
	t.Parallel()
	old := pgtest.Start(t)
	url := old.NewDatabase(t)
	admin := place{OpenPostgres, url}.open(t)
	next := old.Standby(t)
	s := place{OpenPostgres, strings.Replace(url, old.Address(), old.Address()+","+next.Address(), 1)}.open(t)
	savesAgain(t, s, "on the old primary")

	next.Promote(t)
	fence(t, admin)
	savesAgain(t, s, "on the new primary")
	same(t, got(admin.meta(ctx, "mark"))(t), "on the old primary")
}

func TestANodeThatOnlyListensLeavesAReadOnlyServer(t *testing.T) {
	t.Parallel()
	old := pgtest.Start(t)
	url := old.NewDatabase(t)
	admin := place{OpenPostgres, url}.open(t)
	ok(t, admin.Write(ctx, mark("on the old primary")))
	next, proxy := old.Standby(t), old.Proxy(t)
	both := strings.Replace(url, old.Address(), proxy.Address()+","+next.Address(), 1)
	s := place{OpenPostgres, both}.open(t)
	heard := follow(t, s)
	// Other nodes' broadcasts go on there, so the connection is never quiet.
	go func() {
		for ; t.Context().Err() == nil; time.Sleep(heartbeat / 10) {
			_ = admin.Broadcast(t.Context(), []byte("alive"))
		}
	}()

	// While no host can be written to, the node tries again at its usual pace.
	before, began := proxy.Connections(), time.Now()
	fence(t, admin)
	time.Sleep(3 * heartbeat)
	if tries := proxy.Connections() - before; tries > int(time.Since(began)/reconnectPause) {
		t.Errorf("%d connections in %v", tries, time.Since(began))
	}
	same(t, len(heard), 0)

	next.Promote(t)
	hears(t, heard, Change{All: true})
	ok(t, place{OpenPostgres, both}.open(t).Write(ctx, func(tx *Tx) error {
		ok(t, mark("on the new primary")(tx))
		return tx.Announce(ctx, Change{Bans: true})
	}))
	hears(t, heard, Change{Bans: true})
	same(t, got(s.meta(ctx, "mark"))(t), "on the new primary")
}

func TestReadingPrefersThePrimary(t *testing.T) {
	t.Parallel()
	primary := pgtest.Start(t)
	url := primary.NewDatabase(t)
	writer := place{OpenPostgres, url}.open(t)
	ok(t, writer.Write(ctx, mark("old")))
	standby := primary.Standby(t)
	at := func(hosts string) string { return strings.Replace(url, primary.Address(), hosts, 1) }
	lagging := place{OpenExistingPostgres, at(standby.Address())}.open(t)
	got(lagging.readers.Exec(`SELECT pg_wal_replay_pause()`))(t)
	for got(first(ctx, lagging.Reader, itself[string], `SELECT pg_get_wal_replay_pause_state()`))(t) != "paused" {
		time.Sleep(10 * time.Millisecond)
	}
	ok(t, writer.Write(ctx, mark("new")))

	reads := func(url, want string, readOnly bool) {
		t.Helper()
		s := place{OpenExistingPostgres, url}.open(t)
		same(t, got(s.meta(ctx, "mark"))(t), want)
		same(t, got(s.ReadOnly(ctx))(t), readOnly)
	}
	both := at(standby.Address() + "," + primary.Address())
	reads(both, "new", false)
	reads(both+"&target_session_attrs=standby", "old", true)
	primary.Stop(t)
	reads(both, "old", true)

	// An idle connection is pinged before it is used again.
	time.Sleep(heartbeat + 100*time.Millisecond)
	same(t, got(lagging.meta(ctx, "mark"))(t), "old")
}

func TestADeadHostIsWaitedForOnlyOnce(t *testing.T) {
	t.Parallel()
	server := pgtest.Start(t)
	dead := got(net.Listen("tcp", "127.0.0.1:0"))(t)
	defer func() { ok(t, dead.Close()) }()
	s := place{OpenPostgres, strings.Replace(server.NewDatabase(t), server.Address(), dead.Addr().String()+","+server.Address(), 1)}.open(t)
	s.writers.SetMaxIdleConns(0)
	limited, cancel := context.WithTimeout(ctx, connectTimeout)
	defer cancel()
	ok(t, s.Write(limited, mark("on a new connection")))
	got(s.Follow(limited, func(Change) {}))(t)()
}

func TestFrozenConnections(t *testing.T) {
	t.Parallel()
	server := pgtest.Start(t)
	// Each case has a store behind a proxy, and another node's that is not.
	run := func(name string, test func(t *testing.T, proxy *pgtest.Proxy, s, other *Store)) {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			url, proxy := server.NewDatabase(t), server.Proxy(t)
			s := place{OpenPostgres, strings.Replace(url, server.Address(), proxy.Address(), 1)}.open(t)
			test(t, proxy, s, place{OpenPostgres, url}.open(t))
		})
	}

	run("a frozen write gives up its lock", func(t *testing.T, proxy *pgtest.Proxy, s, other *Store) {
		heard := follow(t, s)
		// With no deadline, the server would wait for longWriteSilence.
		err := s.Write(ctx, func(tx *Tx) error {
			proxy.Freeze()
			limited, cancel := context.WithTimeout(ctx, recoveryTime)
			defer cancel()
			return tx.setMeta(limited, "mark", "lost")
		})
		if !Transient(err) {
			t.Fatal(err)
		}
		savesAgain(t, s, "after the freeze")
		hears(t, heard, Change{All: true})
		ok(t, other.Write(ctx, func(tx *Tx) error { return tx.Announce(ctx, Change{Bans: true}) }))
		hears(t, heard, Change{Bans: true})
	})

	run("a node that never returns does not stop the others", func(t *testing.T, proxy *pgtest.Proxy, s, other *Store) {
		limited, cancel := context.WithTimeout(ctx, time.Minute)
		defer cancel()
		_ = s.Write(limited, func(*Tx) error {
			proxy.Freeze()
			savesAgain(t, other, "on another node")
			cancel()
			return limited.Err()
		})
	})

	run("idle connections are replaced with no listener", func(t *testing.T, proxy *pgtest.Proxy, s, _ *Store) {
		savesAgain(t, s, "before")
		proxy.Freeze()
		time.Sleep(heartbeat + 100*time.Millisecond)
		savesAgain(t, s, "after")
	})

	run("a slow write is left to finish", func(t *testing.T, _ *pgtest.Proxy, s, other *Store) {
		follow(t, s)
		limited, cancel := context.WithTimeout(ctx, time.Minute)
		defer cancel()
		ok(t, s.Write(limited, func(tx *Tx) error {
			if err := other.Write(ctx, mark("out of turn")); !Transient(err) {
				t.Errorf("another node's write: %v", err)
			}
			return tx.exec(limited, `SELECT pg_sleep($1)`, (writeSilence + time.Second).Seconds())
		}))
	})

	run("a copy may wait for its source", func(t *testing.T, _ *pgtest.Proxy, s, _ *Store) {
		ok(t, s.Write(ctx, func(tx *Tx) error {
			time.Sleep(writeSilence + time.Second)
			return mark("copied")(tx)
		}))
	})
}
