// Package storetest fills a store with made-up players, for tests and benchmarks.
package storetest

import (
	"cmp"
	"fmt"
	"math/rand/v2"
	"strconv"
	"testing"
	"time"

	"example.com/arcade/arcade/internal/domain"
	"example.com/arcade/arcade/internal/store"
)

// PlayerID is that of the nth player, from 1. They are scattered as real ones are.
func PlayerID(n int) domain.PlayerID { return domain.PlayerID(uint64(n) * 0x9e3779b97f4a7c15 >> 1) }

// Fill stores "player1" onward, each with the key "SHA256:" and their name, and
// with runs of classic Snake from the past year. The runs cannot be replayed.
func Fill(t testing.TB, s *store.Store, players, runsEach int) {
	t.Helper()
	const playersACommit = 5000
	ctx, chance := t.Context(), rand.New(rand.NewPCG(1, 2))
	for first := 1; first <= players; first += playersACommit {
		var (
			owners []store.Owner
			runs   []domain.Run
		)
		for id := first; id < first+playersACommit && id <= players; id++ {
			player := domain.Player{ID: PlayerID(id), Name: "player" + strconv.Itoa(id), Created: time.Now()}
			owners = append(owners, store.Owner{Key: "SHA256:" + player.Name, Player: player})
			for n := range runsEach {
				runs = append(runs, domain.Run{
					ID: fmt.Sprintf("%07d%d", id, n), Player: player.ID, Game: "snake", Mode: "classic",
					Score: 1 + chance.IntN(300), Ranked: true, Elapsed: time.Minute, Recording: make([]byte, 200),
					At: time.Now().Add(-time.Duration(chance.Int64N(int64(365 * 24 * time.Hour)))),
				})
			}
		}
		err := s.Write(ctx, func(tx *store.Tx) error {
			return cmp.Or(tx.AddPlayers(ctx, owners), tx.AddRuns(ctx, runs), tx.Prune(ctx, time.Now()))
		})
		if err != nil {
			t.Fatal(err)
		}
	}
}
