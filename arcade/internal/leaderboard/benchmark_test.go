package leaderboard

import (
	"math/rand/v2"
	"runtime"
	"strconv"
	"testing"
	"time"

	"example.com/arcade/arcade/internal/domain"
)

// crowd puts each player on the all-time, week and day boards.
func crowd(players int) []domain.Placing {
	r := rand.New(rand.NewPCG(1, 2))
	placings := make([]domain.Placing, 0, 3*players)
	for player := range domain.PlayerID(players) {
		entry := run(player, r.IntN(200))
		entry.Elapsed = time.Duration(r.IntN(600_000)) * time.Millisecond
		for _, period := range domain.Periods() {
			placings = append(placings, domain.Placing{Board: during(period), Entry: entry})
		}
	}
	return placings
}

func atBothSizes(b *testing.B, measure func(b *testing.B, l *Leaderboard, players int)) {
	for _, players := range []int{10_000, 100_000} {
		b.Run(strconv.Itoa(players), func(b *testing.B) {
			l := empty()
			l.Load(contentOf(crowd(players)))
			b.ReportAllocs()
			measure(b, l, players)
		})
	}
}

func BenchmarkTopTen(b *testing.B) {
	atBothSizes(b, func(b *testing.B, l *Leaderboard, _ int) {
		for b.Loop() {
			l.Page(classic, 0, 10)
		}
	})
}

// Each question is about another player, so the processor's cache is little help.
func BenchmarkMyRank(b *testing.B) {
	atBothSizes(b, func(b *testing.B, l *Leaderboard, players int) {
		r := rand.New(rand.NewPCG(3, 4))
		for b.Loop() {
			if _, ok := l.Find(classic, domain.PlayerID(r.IntN(players))); !ok {
				b.Fatal("a player is missing")
			}
		}
	})
}

// Every run is a new best on three boards, the dearest kind of offer.
func BenchmarkOffer(b *testing.B) {
	atBothSizes(b, func(b *testing.B, l *Leaderboard, players int) {
		r := rand.New(rand.NewPCG(3, 4))
		scores, entry := make([]int, players), run(0, 0)
		for b.Loop() {
			player := r.IntN(players)
			scores[player] += 200 + r.IntN(200)
			entry.Player, entry.Score = domain.PlayerID(player), scores[player]
			l.Offer(classic, entry)
		}
	})
}

func BenchmarkLoad(b *testing.B) {
	atBothSizes(b, func(b *testing.B, l *Leaderboard, players int) {
		placings := crowd(players)
		for b.Loop() {
			New().Load(contentOf(placings))
		}
		l.Load(contentOf(nil))
		before := liveHeap()
		l.Load(contentOf(placings))
		b.ReportMetric((liveHeap()-before)/float64(len(placings)), "B/entry")
		runtime.KeepAlive(l)
		runtime.KeepAlive(placings)
	})
}

func liveHeap() float64 {
	var stats runtime.MemStats
	runtime.GC()
	runtime.ReadMemStats(&stats)
	return float64(stats.HeapAlloc)
}
