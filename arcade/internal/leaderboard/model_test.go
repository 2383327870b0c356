package leaderboard

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"example.com/arcade/arcade/internal/domain"
)

// model keeps every placing that it is given, and sorts them for each question.
type model []domain.Placing

func (m model) board(board domain.Board) []domain.Entry {
	type row struct {
		order string
		entry domain.Entry
	}
	var rows []row
	for _, p := range m {
		if p.Board == board && (domain.Calendar{}).PeriodStart(board.Period, p.At).Equal((domain.Calendar{}).PeriodStart(board.Period, time.Now())) {
			rows = append(rows, row{fmt.Sprintf("%04d %020d %020d %s", 9999-p.Score, p.Elapsed, p.At.UnixNano(), p.Run), p.Entry})
		}
	}
	slices.SortFunc(rows, func(a, b row) int { return strings.Compare(a.order, b.order) })
	var entries []domain.Entry
	listed := map[domain.PlayerID]bool{}
	for _, row := range rows {
		if !listed[row.entry.Player] {
			listed[row.entry.Player] = true
			row.entry.Rank = len(entries) + 1
			entries = append(entries, row.entry)
		}
	}
	return entries
}

// modelBoards are in the order of Placings.
var modelBoards = []domain.Board{{Game: "24", Mode: "climb"}, {Game: "snake", Mode: "classic"}, {Game: "24", Mode: "climb", Bots: true}}

func (m model) check(t *testing.T, l *Leaderboard, players int, r *rand.Rand) {
	t.Helper()
	placings := map[domain.PlayerID][]domain.Placing{}
	for _, board := range modelBoards {
		for _, board.Period = range domain.Periods() {
			want := m.board(board)
			offset := r.IntN(len(want) + 1)
			if l.Size(board) != len(want) || !slices.Equal(l.Page(board, 0, players), want) ||
				!slices.Equal(l.Page(board, offset, 10), want[offset:min(offset+10, len(want))]) {
				t.Fatalf("%+v holds %d entries that differ from the model's %d", board, l.Size(board), len(want))
			}
			entries := make([]domain.Entry, players)
			for _, entry := range want {
				entries[entry.Player] = entry
				if board.Period == domain.AllTime {
					placings[entry.Player] = append(placings[entry.Player], domain.Placing{Board: board, Entry: entry})
				}
			}
			for player, entry := range entries {
				if got, ok := l.Find(board, domain.PlayerID(player)); got != entry || ok != (entry.Rank > 0) {
					t.Fatalf("Find on %+v = %+v, want %+v", board, got, entry)
				}
			}
		}
	}
	for player := range domain.PlayerID(players) {
		if got := l.Placings(player); !slices.Equal(got, placings[player]) {
			t.Fatalf("Placings = %+v, want %+v", got, placings[player])
		}
	}
}

func TestAgreesWithAModel(t *testing.T) {
	for _, size := range []struct{ players, rounds, steps int }{{6, 200, 3}, {3 * blockSize, 4, 1500}} {
		synctest.Test(t, func(t *testing.T) {
			r := rand.New(rand.NewPCG(1, uint64(size.players)))
			l, m := empty(), model{}
			renames := map[domain.PlayerID]int{}
			random := func(player domain.PlayerID) domain.Placing {
				board := modelBoards[max(r.IntN(8)-5, 0)]
				board.Period = domain.Periods()[r.IntN(3)]
				return domain.Placing{Board: board, Entry: domain.Entry{
					Player: player, Name: fmt.Sprint(player, "-", renames[player]), Run: fmt.Sprint(r.Uint64()),
					Score: r.IntN(5), Elapsed: time.Duration(r.IntN(3)), At: time.Now().UTC().Add(time.Duration(r.IntN(4)-2) * 11 * time.Hour),
				}}
			}
			replace := func(player domain.PlayerID, count int) {
				renames[player]++
				var placings []domain.Placing
				for range count {
					placings = append(placings, random(player))
				}
				l.Replace(player, random(player).Name, placings)
				m = append(slices.DeleteFunc(m, func(p domain.Placing) bool { return p.Player == player }), placings...)
			}
			for round := range size.rounds {
				if round%4 == 2 {
					l.Load(contentOf(m))
				}
				for range size.steps {
					player := domain.PlayerID(r.IntN(size.players))
					if r.IntN(10) == 0 {
						replace(player, r.IntN(4))
						continue
					}
					offered := random(player)
					l.Offer(offered.Board, offered.Entry)
					for _, offered.Board.Period = range domain.Periods() {
						m = append(m, offered)
					}
				}
				time.Sleep(time.Duration(r.IntN(20)) * time.Hour)
				m.check(t, l, size.players, r)
			}
			// Emptying the top of a board empties whole blocks.
			top := modelBoards[0]
			top.Period = domain.AllTime
			gone := map[domain.PlayerID]bool{}
			for _, entry := range l.Page(top, 0, l.Size(top)*2/3) {
				l.Replace(entry.Player, "", nil)
				gone[entry.Player] = true
			}
			slices.DeleteFunc(m, func(p domain.Placing) bool { return gone[p.Player] }).check(t, l, size.players, r)
		})
	}
}
