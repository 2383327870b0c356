package leaderboard

import (
	"math"
	"slices"
	"strconv"
	"sync"
	"testing"
	"testing/synctest"
	"time"

	"example.com/arcade/arcade/internal/domain"
)

var classic = domain.Board{Game: "snake", Mode: "classic", Period: domain.AllTime}

func during(period domain.Period) domain.Board {
	board := classic
	board.Period = period
	return board
}

func run(player domain.PlayerID, score int) domain.Entry {
	name := "p" + strconv.Itoa(int(player))
	return domain.Entry{Player: player, Name: name, Score: score, Run: name + "-" + strconv.Itoa(score), At: time.Now().UTC()}
}

func TestOrderOfTies(t *testing.T) {
	at := time.Date(2026, 1, 1, 0, 0, 0, 0, time.UTC)
	want := []domain.Entry{
		{Rank: 1, Player: 7, Score: 9, Elapsed: time.Hour, At: at, Run: "z"},
		{Rank: 2, Player: 6, Score: 8, Elapsed: time.Second, At: at.Add(time.Hour), Run: "y"},
		{Rank: 3, Player: 5, Score: 8, Elapsed: time.Minute, At: at, Run: "x"},
		{Rank: 4, Player: 4, Score: 8, Elapsed: time.Minute, At: at.Add(1), Run: "a"},
		{Rank: 5, Player: 3, Score: 8, Elapsed: time.Minute, At: at.Add(1), Run: "b"},
		{Rank: 6, Player: 1, Score: -1},
		{Rank: 7, Player: 2, Score: -1},
	}
	l := empty()
	for _, entry := range slices.Backward(want) {
		l.Offer(classic, entry)
	}
	if got := l.Page(classic, 0, 10); !slices.Equal(got, want) {
		t.Errorf("got %+v", got)
	}
}

func TestOrderOfExtremes(t *testing.T) {
	l := empty()
	var want []domain.Entry
	for _, score := range []int{math.MaxInt, math.MaxInt32 - 1, 1, 0, -1, math.MinInt32 + 1, math.MinInt} {
		for _, elapsed := range []time.Duration{-time.Hour, 0, 1, time.Millisecond, 2000 * time.Hour, math.MaxInt64} {
			want = append(want, domain.Entry{Rank: len(want) + 1, Player: domain.PlayerID(-len(want)), Score: score, Elapsed: elapsed})
			l.Offer(classic, want[len(want)-1])
		}
	}
	if got := l.Page(classic, 0, len(want)); !slices.Equal(got, want) {
		t.Errorf("got %+v", got)
	}
}

func TestPageBounds(t *testing.T) {
	l := empty()
	if l.Page(classic, 0, 10) == nil {
		t.Error("an unknown board gave nil")
	}
	for player := range domain.PlayerID(3) {
		l.Offer(classic, run(player, 1))
	}
	for _, test := range [][3]int{{-5, 2, 2}, {2, 1 << 30, 1}, {3, 1, 0}, {1 << 30, 1, 0}, {0, 0, 0}, {0, -1, 0}} {
		if page := l.Page(classic, test[0], test[1]); page == nil || len(page) != test[2] {
			t.Errorf("Page(%d, %d) = %v, want %d entries", test[0], test[1], page, test[2])
		}
	}
}

func TestBoardsRollOver(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		l := empty()
		check := func(when string, want [3]int) {
			t.Helper()
			if got := [3]int{l.Size(classic), l.Size(during(domain.ThisWeek)), l.Size(during(domain.Today))}; got != want {
				t.Fatalf("%s the boards hold %v, want %v", when, got, want)
			}
		}
		l.Offer(classic, run(1, 9)) // The bubble's clock starts on a Saturday, at midnight UTC.
		time.Sleep(24*time.Hour - 1)
		check("on Saturday night", [3]int{1, 1, 1})
		late, early := run(2, 5), run(3, 5)
		early.At = early.At.Add(time.Second).In(time.FixedZone("west", -8*3600))
		l.Offer(classic, early)
		check("with a run from a clock that is ahead", [3]int{2, 2, 1})
		time.Sleep(time.Nanosecond)
		l.Offer(classic, late)
		check("on Sunday", [3]int{3, 3, 1})
		time.Sleep(24 * time.Hour)
		check("on Monday", [3]int{3, 0, 0})
		l.Offer(classic, run(1, 2))
		check("after a worse run", [3]int{3, 1, 1})
		if boards, bests := len(l.index.rankings), len(l.index.entriesOf(3)); boards != 3 || bests != 1 {
			t.Errorf("past boards are still held: %d boards, and %d bests of an idle player", boards, bests)
		}
	})
}

func TestChangedFiresOnlyOnAChange(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		l, calls := empty(), 0
		time.Sleep(time.Second)
		defer l.Changed.Listen(func() {
			l.Size(classic) // This would deadlock if the lock were held.
			calls++
		})()
		first := run(1, 5)
		placings := []domain.Placing{{Board: classic, Entry: first}}
		for i, step := range []struct {
			do   func()
			want int
		}{
			{func() { l.Offer(classic, first) }, 1},
			{func() { l.Offer(classic, first) }, 0},
			{func() { l.Offer(classic, run(1, 4)) }, 0},
			{func() { l.Replace(1, "p1", placings) }, 1},
			{func() { l.Replace(1, "p1", placings) }, 0},
			{func() { l.Replace(1, "ada", placings) }, 1},
			{func() { l.Load(contentOf(placings)) }, 1},
			{func() { l.Replace(2, "p2", nil) }, 0},
			{func() { l.Replace(1, "", nil) }, 1},
			{func() {
				for score := range 100 {
					l.Offer(classic, run(1, score))
				}
			}, 2},
		} {
			calls = 0
			step.do()
			time.Sleep(time.Second)
			synctest.Wait()
			if calls != step.want {
				t.Errorf("step %d made %d calls, want %d", i, calls, step.want)
			}
		}
	})
}

func TestRecord(t *testing.T) {
	l := empty()
	check := func(when, want string) {
		t.Helper()
		if got, ok := l.Record(); got.Name != want || ok != (want != "") || ok && (got.Board != classic || got.Rank != 1) {
			t.Errorf("%s the record is %+v, %v; want one by %q", when, got, ok, want)
		}
	}
	l.Load(contentOf([]domain.Placing{{Board: classic, Entry: run(1, 50)}}))
	check("after loading", "")
	l.Offer(classic, run(2, 40))
	check("after the best of a day", "")
	l.Offer(classic, run(3, 60))
	l.Offer(domain.Board{Game: "snake", Mode: "classic", Bots: true}, run(4, 99))
	check("after a person's and a bot's", "p3")
	l.Replace(3, "ada", l.Placings(3))
	check("after a rename", "ada")
	l.Offer(classic, run(3, 70))
	check("after a run saved under the old name", "ada")
	l.Replace(3, "ada", []domain.Placing{{Board: classic, Entry: run(3, 60)}})
	check("after the run's removal", "")
}

func TestOnlyAScoreWorthAnnouncingIsARecord(t *testing.T) {
	for name, c := range map[string]struct {
		before []int
		score  int
		beaten int
	}{
		"the first on a board":        {nil, 50, 0},
		"a small one among few":       {[]int{1, 2}, 3, 0},
		"a small one among some":      {[]int{1, 2, 3}, 4, 3},
		"a large one over one other":  {[]int{4}, 10, 4},
		"the leader's, in less time":  {[]int{10, 20, 30}, 30, 0},
		"a best that is not the best": {[]int{10, 20, 30}, 25, 0},
	} {
		l := empty()
		for i, score := range c.before {
			slow := run(domain.PlayerID(i+1), score)
			slow.Elapsed = time.Hour
			l.Offer(classic, slow)
		}
		entry := run(9, c.score)
		l.Offer(classic, entry)
		beaten, broken := l.RecordBrokenBy(domain.Run{ID: entry.Run, Game: classic.Game, Mode: classic.Mode})
		if latest, _ := l.Record(); beaten != c.beaten || broken != (c.beaten > 0) || (latest.Run == entry.Run) != broken {
			t.Errorf("%s beat %d (%v), and the latest record is %+v", name, beaten, broken, latest)
		}
	}
}

func TestConcurrentUse(t *testing.T) {
	const players, runs = 8, 200
	l := empty()
	var sessions sync.WaitGroup
	for player := range domain.PlayerID(players) {
		sessions.Go(func() {
			for score := range runs {
				l.Offer(classic, run(player, score))
				l.Replace(player, "renamed", l.Placings(player))
				l.Record()
				if entry, _ := l.Find(classic, player); entry.Score != score || len(l.Page(classic, 0, 10)) == 0 {
					t.Errorf("player %d scored %d and reads %+v", player, score, entry)
				}
			}
		})
	}
	sessions.Wait()
	if got := l.Size(classic); got != players {
		t.Errorf("the board holds %d players", got)
	}
}

func empty() *Leaderboard {
	l := New()
	l.Load(NewContent(domain.Calendar{}))
	return l
}

func contentOf(placings []domain.Placing) *Content {
	content := NewContent(domain.Calendar{})
	for _, placing := range placings {
		content.Add(placing)
	}
	return content
}

func TestWritesBeforeTheFirstLoadAreOwedAndNeverShown(t *testing.T) {
	l := New()
	l.Offer(classic, run(1, 5))
	l.Replace(2, "bob", nil)
	if !l.Loading() || l.Size(classic) != 0 {
		t.Fatalf("before the load a board of %d is on show", l.Size(classic))
	}
	missed, all := l.Missed()
	if slices.Sort(missed); all || !slices.Equal(missed, []domain.PlayerID{1, 2}) {
		t.Errorf("missed %v, and all is %v", missed, all)
	}
	content := contentOf([]domain.Placing{{Board: classic, Entry: run(2, 7)}, {Board: classic, Entry: run(3, 3)}})
	content.Replace(1, "ada", []domain.Placing{{Board: classic, Entry: run(1, 5)}})
	content.Replace(2, "bob", nil)
	l.Load(content)
	<-l.Loaded()
	if page := l.Page(classic, 0, 9); len(page) != 2 || page[0].Name != "ada" {
		t.Errorf("the board is %v", page)
	}
}

func TestReplacedEntriesMakeRoomForOthers(t *testing.T) {
	l := empty()
	for score := range 20 * poolChunk {
		l.Offer(classic, run(1, score))
		l.Replace(2, "bob", []domain.Placing{{Board: classic, Entry: run(2, score)}})
	}
	if x := l.index; len(x.bests.chunks) != 1 || len(x.texts.chunks) != 1 {
		t.Errorf("two players take %d chunks of bests and %d of text", len(x.bests.chunks), len(x.texts.chunks))
	}
}
