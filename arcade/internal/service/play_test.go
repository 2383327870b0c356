package service_test

import (
	"fmt"
	"testing"
	"time"

	"example.com/arcade/arcade/internal/domain"
	"example.com/arcade/arcade/internal/game"
	"example.com/arcade/arcade/internal/service"
)

func TestARequestIsSettledOrRefusedWithItsCause(t *testing.T) {
	seed := new(uint64(1))
	withRig(t, func(r rig) {
		for want, request := range map[string]service.Request{
			"snake classic  ":                    {Game: "ＳＮＡＫＥ"},
			"snake maze  you chose the seed":     {Game: "snake", Mode: "Maze", Seed: seed},
			"snake classic  you chose the speed": {Game: "snake", Options: map[string]int{"speed": 5}},
			"guess custom  custom has no board":  {Game: "guess", Options: map[string]int{"digits": 5}},
			"24 duel our-room ":                  {Game: "24", Mode: "duel", Room: " Our  Room "},
		} {
			terms, err := r.Service.Check(request)
			r.ok(err)
			if got := fmt.Sprint(terms.Game.Name, " ", terms.Mode, " ", terms.Room, " ", terms.Unranked); got != want {
				t.Errorf("%+v gave %q, want %q", request, got, want)
			}
		}
		for words, request := range map[string]service.Request{
			"there is no game":        {Game: "chess"},
			"has no mode":             {Game: "24", Mode: "arena"},
			"has no option":           {Game: "24", Options: map[string]int{"speed": 5}},
			"only in the custom mode": {Game: "guess", Mode: "classic", Options: map[string]int{"tries": 5}},
			"from 1 to 20, not 21":    {Game: "guess", Options: map[string]int{"tries": 21}},
			"the same for everyone":   {Game: "24", Mode: "daily", Seed: seed},
			"played with others":      {Game: "24", Mode: "duel", Seed: seed},
			"a room code is":          {Game: "24", Mode: "duel", Room: "a;b"},
		} {
			_, err := r.Service.Check(request)
			r.refused(err, words)
		}
	})
}

func TestAVisitHoldsOneSeatAndListsItWhileItIsInPlay(t *testing.T) {
	withRig(t, func(r rig) {
		ada := r.named("Ada")
		first := r.score(ada, "", 1)
		r.score(r.named("Bob"), "", 1)
		second := r.score(ada, "", 2)
		if result := first.Frame().Result; result == nil || result.Run.Score != 1 {
			t.Errorf("the first run came to %+v", result)
		}
		listed := func() (words string) {
			r.Pass(0)
			for _, listing := range r.Service.Listings() {
				words += fmt.Sprint(listing.Player().Name, listing.Score)
			}
			return words
		}
		if got := listed(); got != "Ada2Bob1" {
			t.Errorf("the listings are %s", got)
		}
		if second.Finish(); listed() != "Bob1" {
			t.Errorf("after a finish the listings are %s", listed())
		}
	})
}

func TestTodaysDailyIsHiddenEverywhereUntilYouHavePlayedIt(t *testing.T) {
	withRig(t, func(r rig) {
		ada, bob := r.named("Ada"), r.named("Bob")
		seat := r.score(ada, "daily", 1)
		_, err := bob.WatchPlayer("Ada")
		r.refused(err, "play it yourself first")
		id := seat.Finish().Run.ID
		_, err = bob.Replay(id)
		r.refused(err, "play it yourself first")
		_, err = bob.Play(service.Request{Challenge: id}, game.Plain)
		r.refused(err, "play it yourself first")
		if _, tape, err := r.Service.PublicRun(r.Context(), id); err != nil || tape != nil {
			t.Errorf("the public got %v, %v", tape, err)
		}
		r.score(bob, "daily", 0).Finish()
		_, err = bob.Replay(id)
		r.ok(err)
	})
}

func TestOfTwoSeatsTakenAtOnceTheEarlierIsSaved(t *testing.T) {
	withRig(t, func(r rig) {
		ada := r.named("Ada")
		release := r.HoldDatabase()
		go func() { _, _ = ada.Play(service.Request{Game: "guess", Mode: "daily"}, game.Plain) }()
		r.Pass(0)
		first := r.score(ada, "", 0)
		release()
		if r.Pass(time.Second); first.Frame().Result == nil || ada.LiveGame().Mode != "daily" {
			t.Errorf("the first seat came to %+v, and the visit holds a %s", first.Frame().Result, ada.LiveGame().Mode)
		}
	})
}

func TestAShutdownWaitsToGiveBackAnAttemptThatIsBeingClaimed(t *testing.T) {
	withRig(t, func(r rig) {
		ada := r.named("Ada")
		time.AfterFunc(100*time.Millisecond, r.HoldDatabase())
		go func() { _, _ = ada.Play(service.Request{Game: "guess", Mode: "daily"}, game.Plain) }()
		r.Pass(0)
		began := time.Now()
		if r.ok(r.Service.Close(r.Context())); time.Since(began) < 100*time.Millisecond {
			t.Error("the shutdown did not wait")
		}
		r.Restart()
		_, err := r.enter("Ada").Play(service.Request{Game: "guess", Mode: "daily"}, game.Plain)
		r.ok(err)
	})
}

func TestAWatcherGetsNoFrameOnceThePlayerIsPrivate(t *testing.T) {
	withRig(t, func(r rig) {
		ada := r.named("Ada")
		r.score(ada, "", 1)
		watcher, err := r.named("Bob").WatchPlayer("ada")
		r.ok(err)
		if frame, err := watcher.Frame(); err != nil || frame.Score != 1 {
			t.Errorf("the watcher got %+v, %v", frame, err)
		}
		r.ok(ada.SetSettings(domain.Settings{Private: true}))
		frame, err := watcher.Frame()
		if r.refused(err, "turned watching off"); frame.View != nil {
			t.Errorf("the watcher still got %+v", frame)
		}
	})
}

func TestBoardsAreChosenInAPersonsWords(t *testing.T) {
	withRig(t, func(r rig) {
		for query, want := range map[service.BoardQuery]domain.Board{
			{Game: "Snake"}:                           {Game: "snake", Mode: "classic", Period: domain.AllTime},
			{Game: "24", Mode: "DAILY"}:               {Game: "24", Mode: "daily", Period: domain.Today},
			{Mode: "maze", Period: "Day", Bots: true}: {Game: "snake", Mode: "maze", Period: domain.Today, Bots: true},
		} {
			if boards, err := r.Service.SelectBoards(query); err != nil || len(boards) != 1 || boards[0] != want {
				t.Errorf("%+v gave %v, %v", query, boards, err)
			}
		}
		for words, query := range map[string]service.BoardQuery{
			"has no board": {Game: "24", Mode: "practice"}, "no game has a mode": {Mode: "chess"}, "the period": {Period: "year"},
		} {
			_, err := r.Service.SelectBoards(query)
			r.refused(err, words)
		}
	})
}

func TestAStandingHasItsRivalAndTodaysRank(t *testing.T) {
	withRig(t, func(r rig) {
		r.score(r.named("Ada"), "", 3).Finish()
		r.score(r.named("Cy"), "", 2).Finish()
		r.Pass(24 * time.Hour)
		bob := r.named("Bob")
		r.score(bob, "", 1).Finish()
		if standing := bob.Standing(service.BoardOf("24", "classic")); standing.RankWords() != "#3 of 3, #1 today" || standing.Rival.Name != "Cy" {
			t.Errorf("the standing is %q, behind %q", standing.RankWords(), standing.Rival.Name)
		}
	})
}
