package run_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	"example.com/arcade/arcade/internal/game"
	"example.com/arcade/arcade/internal/run"
	"example.com/arcade/engine"
	"example.com/arcade/engine/snake"
)

func TestBotsMakeWayForPeopleAndAFullArenaOpensAnother(t *testing.T) {
	withRig(t, func(r rig) {
		var seats []run.Seat
		company := func(seat run.Seat) (people, bots int) {
			r.Pass(2 * time.Second)
			for _, name := range seat.Frame().Names {
				if strings.HasPrefix(name, "Player") {
					people++
				} else if name != "" {
					bots++
				}
			}
			return people, bots
		}
		for n := 1; n <= snake.ArenaSeats+1; n++ {
			seats = append(seats, r.Arena(r.person(fmt.Sprint("Player", strings.Repeat("x", n%4), n)), r.terms("snake", engine.Arena)))
			here := (n-1)%snake.ArenaSeats + 1
			if people, bots := company(seats[n-1]); people != here || bots != max(0, 5-here) {
				t.Errorf("player %d is among %d people and %d bots", n, people, bots)
			}
		}
		for _, seat := range slices.Backward(seats) {
			seat.Finish()
		}
	})
}

func TestTheLongestLifeInTheArenaIsTheRun(t *testing.T) {
	withRig(t, func(r rig) {
		ada := r.person("Ada")
		seat := r.Arena(ada, r.terms("snake", engine.Arena))
		alive := func() bool { return seat.Frame().View.(snake.ArenaView).Snakes[seat.Frame().Seat].Body != nil }
		for range 3 {
			r.Pass(time.Minute)
			want(r, "alive after a minute of no steering", alive(), false)
			r.send(seat, game.Continue, "")
			r.Pass(snake.ArenaTick)
			want(r, "alive after coming back", alive(), true)
		}
		longest := seat.Frame().Longest
		want(r, "the replay's score", r.replayed(seat.Finish().Run.ID).Score, longest)
		want(r, "stored runs", len(r.stored(ada)), 1)
	})
}
