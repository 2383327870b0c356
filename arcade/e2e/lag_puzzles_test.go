package e2e_test

import (
	"testing"
	"time"

	"example.com/arcade/arcade/internal/arcadetest"
	"example.com/arcade/engine/twentyfour"
)

func (v *venue) lastElapsed(client *arcadetest.Client) time.Duration {
	v.Helper()
	stored, err := v.Players.Run(v.Context(), v.list(client, "history")[0].Text("run"))
	v.must(err)
	return stored.Elapsed
}

func TestAnAnswersTimeIsCountedLessTheAllowance(t *testing.T) {
	for roundTrip, want := range map[time.Duration]time.Duration{
		0: 14950 * time.Millisecond, 300 * time.Millisecond: 14950 * time.Millisecond, 380 * time.Millisecond: 14980 * time.Millisecond,
	} {
		atVenue(t, func(v *venue) {
			ada, _ := v.farPlayer("ada", roundTrip)
			game := ada.Lines("24 --json")
			hand := game.Await("hand")
			v.Pass(14950 * time.Millisecond)
			game.Send(rightAnswerTo(hand))
			v.has(game.Next(), "event=right")
			game.Send("quit")
			game.Wait()
			if got := v.lastElapsed(ada); got != want {
				v.Errorf("%v away, the answer took %v, want %v", roundTrip, got, want)
			}
		})
	}
}

// answerAfter thinks about the next hand for some time from when it shows, on a goroutine of its own.
func answerAfter(session *arcadetest.Lines, thinking time.Duration) {
	hand := session.Await("hand")
	time.AfterFunc(thinking, func() { session.Send(rightAnswerTo(hand)) })
}

func TestTheQuickerThinkerWinsAHandHoweverFarAway(t *testing.T) {
	atVenue(t, func(v *venue) {
		bob, _ := v.farPlayer("bob", 300*time.Millisecond)
		near, far := v.duel(v.player("ada"), bob, "24 --json")
		for _, c := range []struct {
			near, far time.Duration
			winner    string
		}{{2010, 2000, "opponent"}, {2000, 2010, "you"}, {29999, 29990, "opponent"}} {
			answerAfter(near, c.near*time.Millisecond)
			answerAfter(far, c.far*time.Millisecond)
			v.Pass(time.Second)
			v.has(near.Await("round"), "winner="+c.winner)
		}
		// A slip is pointed out at once, although an answer would have to wait.
		near.Await("hand")
		before := time.Now()
		near.Send("1+")
		if v.has(near.Next(), "event=invalid"); !time.Now().Equal(before) {
			v.Errorf("the slip took %v", time.Since(before))
		}
	})
}

func TestLeavingRightAfterAnAnswerNeitherLosesItNorHurriesIt(t *testing.T) {
	for _, c := range []struct {
		far   time.Duration
		score string
	}{{1990 * time.Millisecond, "0"}, {2010 * time.Millisecond, "1"}} {
		atVenue(t, func(v *venue) {
			bob, _ := v.farPlayer("bob", 300*time.Millisecond)
			near, far := v.duel(v.player("ada"), bob, "24 --json")
			hand := near.Await("hand")
			time.AfterFunc(2*time.Second, func() { near.Send(rightAnswerTo(hand) + "\nquit") })
			answerAfter(far, c.far)
			v.ends(near, 0, "score="+c.score, "forfeit=true")
		})
	}
}

func TestASilentConnectionLosesOnlyOneLifeIn24(t *testing.T) {
	atVenue(t, func(v *venue) {
		ada, link := v.farPlayer("ada", 100*time.Millisecond)
		game := v.sit(ada, "24").settle()
		hand := game.hand()
		link.Stall()
		v.Pass(20 * time.Second)
		game.press(twentyfour.Solve(hand)[0], arcadetest.Enter)
		v.Pass(time.Minute)
		link.Flow()
		v.Pass(time.Minute)
		game.shows("Paused", "Your connection stalled", "4 pauses left").hides("♠").press(arcadetest.Enter)
		v.Pass(time.Second)
		game.shows("Get ready").hides("♠")
		v.Pass(time.Second)
		if game.shows("♥ ♥ ·", "15s").hand() != hand {
			v.Error("the hand has changed")
		}
	})
}

func TestADuelOnScreenWaitsThirtySecondsForAPlayerWhoIsCutOff(t *testing.T) {
	start := func(v *venue) (ada *arcadetest.Client, link *arcadetest.Link, cutOff, other seated) {
		ada, link = v.farPlayer("ada", 0)
		cutOff, other = v.sit(ada, "duel 24"), v.sit(v.player("bob"), "duel 24")
		v.Pass(3 * time.Second)
		cutOff.solveHand()
		v.Pass(3 * time.Second)
		return ada, link, cutOff, other
	}
	t.Run("and goes on when they are back", func(t *testing.T) {
		atVenue(t, func(v *venue) {
			ada, link, _, other := start(v)
			link.Cut()
			v.Pass(time.Second)
			other.shows("ada was cut off, and has 29 s to come back.").solveHand()
			v.Pass(20 * time.Second)
			other.shows("You took it")
			back := v.sit(v.Connect(ada.Key), "").shows("Resume 24", "Your opponent is waiting").press(arcadetest.Enter)
			v.Pass(3 * time.Second)
			other.hides("took it").hides("cut off")
			for range 4 {
				back.solveHand()
				v.Pass(3 * time.Second)
			}
			back.toResult().shows("Hands: 5 to 1.", "Rating 1200 → 1216")
		})
	})
	t.Run("and is then forfeited", func(t *testing.T) {
		atVenue(t, func(v *venue) {
			ada, link, _, other := start(v)
			link.Cut()
			v.Pass(29 * time.Second)
			other.hides("forfeit")
			v.Pass(time.Second)
			other.toResult().shows("Hands: 0 to 1, and a forfeit.", "ada has left")
			again := v.Connect(ada.Key)
			v.refuses(again, "resume --plain", "no run to go on with")
			v.has(v.list(again, "history")[0], "mode=duel", "score=1")
		})
	})
	t.Run("and the other may leave at no cost", func(t *testing.T) {
		atVenue(t, func(v *venue) {
			_, link, _, other := start(v)
			link.Cut()
			v.Pass(10 * time.Second)
			other.press(arcadetest.Escape, "y").toResult().shows("Unrated: the match was cut short")
		})
	})
	t.Run("or whose link is silent", func(t *testing.T) {
		atVenue(t, func(v *venue) {
			ada, link, cutOff, other := start(v)
			link.Stall()
			v.Pass(6 * time.Second)
			other.shows("ada was cut off")
			link.Flow()
			v.Pass(2 * time.Second)
			other.hides("cut off")

			v.sit(v.Connect(ada.Key), "resume").solveHand()
			cutOff.shows("Your run goes on in another connection").Wait()
			v.Pass(3 * time.Second)
			other.shows("You  0 : 2  ada").hides("took it")
		})
	})
}
