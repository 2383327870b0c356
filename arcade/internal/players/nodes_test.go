package players

import (
	"strconv"
	"sync"
	"sync/atomic"
	"testing"

	"example.com/arcade/arcade/internal/domain"
	"example.com/arcade/arcade/internal/names"
	"example.com/arcade/arcade/internal/store/pgtest"
)

func testNodesShare(t *testing.T, p place) {
	here, there := p.open(t), p.open(t)
	window, phone := there.Enter(ctx, key("ada")), there.Enter(ctx, key("phone"))
	shows := func(board domain.Board, want string) {
		t.Helper()
		eventually(t, "the board "+want, func() bool { return top(there, board) == want })
	}
	ada := named(t, here, "ada")
	play(t, ada, 5)
	best := play(t, ada, 9).Run
	shows(classic, "ada 9")
	ok(t, here.RemoveRun(ctx, best.ID))
	shows(classic, "ada 5")
	ok(t, ada.Rename(ctx, "lovelace"))
	shows(classic, "lovelace 5")
	same(t, window.Player().Name, "lovelace")
	duel(t, ada, named(t, here, "bob"))
	shows(duels, "lovelace 1216, bob 1184")

	play(t, phone, 7)
	link(t, phone, ada)
	shows(classic, "lovelace 7")
	ok(t, ada.SetSettings(ctx, domain.Settings{Private: true}))
	eventually(t, "the settings", func() bool { return phone.Player().Settings.Private })
	ok(t, failure(ada.Unlink(ctx, key("phone"))))
	eventually(t, "the unlinking", func() bool { return phone.Player().ID != window.Player().ID })
	alone := phone.Player().Name + " 7"
	shows(classic, alone+", lovelace 5")
	link(t, phone, ada)
	shows(classic, "lovelace 7")
	ok(t, failure(here.BanPlayer(ctx, "lovelace", domain.BanTerms{})))
	eventually(t, "the ban", func() bool { return isBanned(window) })
	shows(classic, alone)
	same(t, isBanned(phone), false)
	same(t, there.Hidden("lovelace"), true)
	ok(t, here.Unban(ctx, "lovelace"))
	shows(classic, alone+", lovelace 5")
	_, _, err := here.Purge(ctx, "bob")
	ok(t, err)
	shows(duels, "lovelace 1216")
	ok(t, failure(ada.Forget(ctx)))
	shows(classic, alone)
	same(t, stored(window.Player()), false)
}

func testRestart(t *testing.T, server *pgtest.Server) {
	p := place{"pgx", server.NewDatabase(t)}
	nodes := [2]*Registry{p.open(t), p.open(t)}
	var (
		players      sync.WaitGroup
		stop         atomic.Bool
		acknowledged sync.Map
		count        atomic.Int64
	)
	defer players.Wait()
	defer stop.Store(true)
	for i := range 8 {
		players.Go(func() {
			a := nodes[i%2].Enter(ctx, key(strconv.Itoa(i)))
			for score := 1; !stop.Load(); score++ {
				if saved, err := a.Save(ctx, snake(score), nil); err == nil {
					acknowledged.Store(saved.Run.ID, true)
					count.Add(1)
				}
			}
		})
	}
	saveMore := func() {
		enough := count.Load() + 50
		eventually(t, "more runs", func() bool { return count.Load() > enough })
	}
	for range 2 {
		saveMore()
		server.Restart(t)
	}
	saveMore()
	stop.Store(true)
	players.Wait()

	ok(t, p.store(t).EachRun(ctx, func(run domain.Run) error {
		acknowledged.Delete(run.ID)
		return nil
	}))
	for id := range acknowledged.Range {
		t.Errorf("run %s was acknowledged, and is lost", id)
	}
	same(t, p.count(t, "(SELECT 1 FROM runs GROUP BY player, score HAVING count(*) > 1) doubled"), 0)
	p.agrees(t, nodes[0])
	p.agrees(t, nodes[1])
}

func testOutage(t *testing.T, server *pgtest.Server) {
	p := place{"pgx", server.NewDatabase(t)}
	r := p.open(t)
	ada := named(t, r, "ada")
	play(t, ada, 5)
	named(t, r, "bob").Leave()
	// No notice of this goes out, as if it had been sent while the node was away.
	got(p.raw(t).Exec(`UPDATE players SET name = 'missed' WHERE name = 'ada'`))(t)

	server.Stop(t)
	bob := r.Enter(ctx, key("bob"))
	same(t, bob.Player().Name, names.Generated(key("bob"), 0))
	same(t, bob.MaySee(ctx, "snake", today()), false)
	broken(t, failure(bob.History(ctx, 0, 1)))
	saved := make(chan error, 1)
	go func() { saved <- failure(ada.Save(ctx, snake(1), nil)) }()
	eventually(t, "ill health", func() bool { return r.Health(ctx) != nil })

	server.Resume(t)
	eventually(t, "bob's name", func() bool { return bob.Player().Name == "bob" })
	eventually(t, "the missed change", func() bool { return top(r, classic) == "missed 5" })
	eventually(t, "good health", func() bool { return r.Health(ctx) == nil })
	if err := <-saved; err != nil {
		t.Logf("the server was away for longer than a save waits: %v", err)
	}
	play(t, bob, 1)
}
