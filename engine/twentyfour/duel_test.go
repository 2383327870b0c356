package twentyfour

import (
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	"example.com/arcade/engine"
)

func startDuel(t *testing.T, script string) engine.Match {
	t.Helper()
	match := start(t, engine.Duel).(engine.Match)
	play(t, match, script)
	return match
}

func TestDuelRules(t *testing.T) {
	type state struct {
		phase         Phase
		number, round int
		scores        [2]int
		clock         time.Duration
		winner        engine.Seat
	}
	const nobody = engine.Nobody
	times := strings.Repeat
	for script, want := range map[string]state{
		"":                      {Countdown, 0, 0, [2]int{}, 3 * time.Second, nobody},
		"timeout":               {Playing, 1, 0, [2]int{}, 30 * time.Second, nobody},
		"timeout right1":        {Rest, 1, 1, [2]int{0, 1}, restTime, nobody},
		"timeout wrong":         {Playing, 1, 0, [2]int{}, 29 * time.Second, nobody},
		"timeout wrong right1":  {Rest, 1, 1, [2]int{0, 1}, restTime, nobody},
		"timeout skip1 wrong":   {Rest, 1, 1, [2]int{}, restTime, nobody},
		"timeout timeout":       {Rest, 1, 1, [2]int{}, restTime, nobody},
		"timeout right timeout": {Playing, 2, 1, [2]int{1, 0}, 30 * time.Second, nobody},

		times("timeout right timeout right1 ", 4) + "timeout right1":  {Over, 9, 9, [2]int{4, 5}, 0, 1},
		"timeout right " + times("timeout skip skip1 ", 14):           {Over, 15, 15, [2]int{1, 0}, 0, 0},
		"timeout right timeout right1 " + times("timeout ", 2*(15-2)): {Over, 15, 15, [2]int{1, 1}, 0, nobody},
	} {
		match := startDuel(t, script)
		v := match.View().(DuelView)
		if got := (state{v.Phase, v.Number, match.Round(), v.Scores, match.Clock(), match.Winner()}); got != want || v.Forfeit {
			t.Errorf("after %.50q: %+v, want %+v", script, got, want)
		}
	}
}

func TestDuelRefusals(t *testing.T) {
	for script, want := range map[string]string{
		"":                "not yet",
		"timeout right1":  "too late: that hand is taken",
		"timeout timeout": "too late: that hand is over",
		"timeout wrong":   "you are out of this hand",
	} {
		match := startDuel(t, script)
		refused(t, match, engine.Move{Text: study(handOf(match)).easiest}, want)
	}
	match := startDuel(t, "timeout")
	refused(t, match, engine.Move{Text: "("}, "a card is missing")
	refused(t, match, engine.Move{Wait: 30 * time.Second}, "the time is up")
	refused(t, match, engine.Move{Seat: engine.Nobody, Kind: engine.Leave}, "no such seat")
	refused(t, match, engine.Move{Kind: 3}, "no such move")
}

func TestLeavingForfeitsInEveryPhase(t *testing.T) {
	for _, script := range []string{"", "timeout", "timeout right", "timeout right1"} {
		for seat := range engine.Seat(2) {
			match := startDuel(t, script)
			if err := match.Apply(engine.Move{Kind: engine.Leave, Seat: seat, Wait: time.Minute}); err != nil {
				t.Fatal(err)
			}
			if v := match.View().(DuelView); v.Phase != Over || !v.Forfeit || v.Winner != 1-seat || match.Clock() != 0 {
				t.Errorf("seat %d left after %q: %+v", seat, script, v)
			}
		}
	}
}

func TestDuelViewsGiveNothingAway(t *testing.T) {
	match := startDuel(t, "")
	if hand := handOf(match); hand != (Hand{}) {
		t.Errorf("the countdown shows %v", hand)
	}
	play(t, match, "timeout wrong")
	hand := handOf(match)
	for _, seat := range []engine.Seat{0, 1, engine.Nobody} {
		if printed := fmt.Sprintf("%+v", match.ViewFrom(seat)); strings.Contains(printed, study(hand).easiest) {
			t.Errorf("seat %d sees a solution of the hand in play: %s", seat, printed)
		}
	}
	play(t, match, "timeout")
	v := match.View().(DuelView)
	if v.Hand != hand || !slices.Equal(v.Rounds, []DuelRound{{hand, engine.Nobody, study(hand).easiest}}) {
		t.Errorf("the rest after %v shows %+v", hand, v)
	}
	if want := (Attempt{Hand: hand, Number: 1, Verdict: Timeout, At: 33 * time.Second, Seat: 1}); len(v.Record) != 2 || v.Record[1] != want {
		t.Errorf("the record is %+v, want it to end with %+v", v.Record, want)
	}
}

func TestDuelScoreIsTheViewers(t *testing.T) {
	game, err := Rules().New(engine.Setup{Mode: engine.Duel, Version: 1, Seat: 1})
	if err != nil {
		t.Fatal(err)
	}
	play(t, game, "timeout right1 timeout right1 timeout right")
	match := game.(engine.Match)
	for want, view := range []engine.View{match.ViewFrom(engine.Nobody), match.ViewFrom(0), match.View()} {
		if got := view.Standing().Score; got != want {
			t.Errorf("%+v has the score %d, want %d", view, got, want)
		}
	}
}

func TestBotIsBeatableAndLegal(t *testing.T) {
	const hands = 500
	passes := 0
	for n := range hands {
		seed := engine.NumberedSeed(uint64(n))
		match := newDuel(engine.Setup{Seed: seed})
		play(t, match, "timeout")
		move, ok := match.BotMove(1, seed.Draw("bot", 0))
		if !ok || move.Seat != 1 || move.Wait < 6*time.Second || move.Wait > 25*time.Second || match.Apply(move) != nil {
			t.Fatalf("the bot's move is %+v, %t", move, ok)
		}
		if match.View().(DuelView).Scores[1] == 0 {
			passes++
		}
	}
	if passes < hands/10 || passes > hands/2 {
		t.Errorf("the bot gave up %d of %d hands", passes, hands)
	}
}

func TestBotWaitsWhenItCannotAnswer(t *testing.T) {
	r := engine.NumberedSeed(1).Draw("bot", 0)
	lastMoment := startDuel(t, "timeout")
	if err := lastMoment.Apply(engine.Move{Wait: 29500 * time.Millisecond}); err != nil {
		t.Fatal(err)
	}
	for _, match := range []engine.Match{startDuel(t, ""), startDuel(t, "timeout right"), startDuel(t, "timeout wrong1"), lastMoment} {
		if move, ok := match.BotMove(1, r); ok {
			t.Errorf("the bot plays %+v in %+v", move, match.View())
		}
	}
}

func TestADuelsAnswerIsTimedFromItsDeal(t *testing.T) {
	game := start(t, engine.Duel)
	for i, wait := range []time.Duration{4 * time.Second, 1500 * time.Millisecond} {
		play(t, game, "timeout")
		if err := game.Apply(engine.Move{Text: Solve(handOf(game))[0], Wait: wait}); err != nil {
			t.Fatal(err)
		}
		if got := game.View().(DuelView).Took(i); got != wait {
			t.Errorf("hand %d took %v, want %v", i+1, got, wait)
		}
	}
}
