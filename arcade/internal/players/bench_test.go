package players

import (
	"fmt"
	"math/rand/v2"
	"strconv"
	"sync"
	"testing"
	"time"

	"example.com/arcade/arcade/internal/domain"
	"example.com/arcade/arcade/internal/feed"
	"example.com/arcade/arcade/internal/store"
	"example.com/arcade/arcade/internal/store/pgtest"
)

// fill stores ten runs for each player, on one board and over a year.
func fill(b *testing.B, p place, players int) {
	const playersACommit = 5000
	s := p.store(b)
	chance := rand.New(rand.NewPCG(1, 2))
	for first := 1; first <= players; first += playersACommit {
		var (
			owners []store.Owner
			runs   []domain.Run
		)
		for id := first; id < first+playersACommit; id++ {
			name := "player" + strconv.Itoa(id)
			player := domain.Player{ID: playerID(id), Name: name, Created: time.Now()}
			owners = append(owners, store.Owner{Key: key(name), Player: player})
			for n := range 10 {
				run := snake(1 + chance.IntN(300))
				run.ID, run.Player, run.Recording = fmt.Sprintf("%07d%d", id, n), player.ID, make([]byte, 200)
				run.At = run.At.Add(-time.Duration(chance.Int64N(int64(365 * 24 * time.Hour))))
				runs = append(runs, run)
			}
		}
		ok(b, s.Write(ctx, func(tx *store.Tx) error {
			ok(b, tx.AddPlayers(ctx, owners))
			ok(b, tx.AddRuns(ctx, runs))
			return tx.Prune(ctx, time.Now())
		}))
	}
	ok(b, s.Close())
}

// playerID scatters numbers as real IDs are scattered.
func playerID(n int) domain.PlayerID { return domain.PlayerID(uint64(n) * 0x9e3779b97f4a7c15 >> 1) }

func BenchmarkScale(b *testing.B) {
	for _, players := range []int{10_000, 100_000} {
		b.Run(fmt.Sprintf("%d runs", 10*players), func(b *testing.B) {
			p := sqlitePlace(b)
			fill(b, p, players)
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
					if _, found := r.Boards().Find(classic, playerID(1+n%players)); !found {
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
