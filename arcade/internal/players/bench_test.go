package players

import (
	"fmt"
	"sync"
	"testing"

	"example.com/arcade/arcade/internal/feed"
	"example.com/arcade/arcade/internal/store/pgtest"
	"example.com/arcade/arcade/internal/store/storetest"
)

func BenchmarkScale(b *testing.B) {
	for _, players := range []int{10_000, 100_000} {
		b.Run(fmt.Sprintf("%d runs", 10*players), func(b *testing.B) {
			p := sqlitePlace(b)
			s := p.store(b)
			storetest.Fill(b, s, players, 10)
			ok(b, s.Close())
			b.Run("start", func(b *testing.B) {
				for b.Loop() {
					r := p.open(b)
					r.Close()
					ok(b, r.store.Close())
				}
			})
			r := p.open(b)
			same(b, r.Boards().Size(classic), players)
			b.Run("top ten", func(b *testing.B) {
				for b.Loop() {
					r.Boards().Page(classic, 0, 10)
				}
			})
			b.Run("my rank", func(b *testing.B) {
				for n := 0; b.Loop(); n++ {
					if _, found := r.Boards().Find(classic, storetest.PlayerID(1+n%players)); !found {
						b.Fatal("a player has no rank")
					}
				}
			})
			b.Run("my history", func(b *testing.B) {
				a := r.Enter(ctx, key("player77"))
				for b.Loop() {
					same(b, len(history(b, a)), 10)
				}
			})
			b.Run("recent runs", func(b *testing.B) {
				for b.Loop() {
					got(r.RecentRuns(ctx, "snake", "classic", 10))(b)
				}
			})
			b.Run("shutdown", func(b *testing.B) { shutdown(b, r) })
		})
	}
}

// BenchmarkShutdown has 1,500 new players each save a run at once.
func BenchmarkShutdown(b *testing.B) {
	b.Run("sqlite", func(b *testing.B) { shutdown(b, sqlitePlace(b).open(b)) })
	b.Run("postgres", func(b *testing.B) { shutdown(b, place{"pgx", pgtest.Start(b).NewDatabase(b)}.open(b)) })
}

// BenchmarkOtherNode is the time from ending a run on one node to seeing it on another.
func BenchmarkOtherNode(b *testing.B) {
	p := place{"pgx", pgtest.Start(b).NewDatabase(b)}
	player, other := p.open(b).Enter(ctx, key("ada")), p.open(b).Boards()
	wakes, stop := feed.Wakes(&other.Changed)
	defer stop()
	for score := 1; b.Loop(); score++ {
		saved := got(player.Save(ctx, snake(score), nil))(b)
		for entry, _ := other.Find(classic, saved.Run.Player); entry.Score != score; entry, _ = other.Find(classic, saved.Run.Player) {
			<-wakes
		}
	}
}

func shutdown(b *testing.B, r *Registry) {
	accounts := make([]*Account, 1500)
	for b.Loop() {
		b.StopTimer()
		for i := range accounts {
			accounts[i] = r.Enter(ctx, key(randomText(idAlphabet, 43)))
		}
		b.StartTimer()
		var sessions sync.WaitGroup
		for i, a := range accounts {
			sessions.Go(func() {
				defer a.Leave()
				if _, err := a.Save(ctx, snake(1+i), nil); err != nil {
					b.Error(err)
				}
			})
		}
		sessions.Wait()
	}
}
