package e2e_test

import (
	"strings"
	"testing"
	"time"

	"example.com/arcade/arcade/internal/arcadetest"
)

func TestLineRoomsMatchOnlyTheirOwnAndNobodyMeetsThemselves(t *testing.T) {
	atVenue(t, func(v *venue) {
		ada := v.player("Ada")
		quick, twin := v.duel(ada, ada, "guess --json")
		room := ada.Lines("duel guess --json --room Tea-Time")
		other := v.player("Cyd").Lines("duel guess --json --room coffee")
		v.Pass(time.Second)
		v.refuses(ada, "duel guess --json --room tea-time", "nobody can duel themselves")

		friend := v.player("Bob").Lines("guess --mode duel --json")
		v.has(friend.Next(), "opponent=Ada")
		v.has(quick.Next(), "opponent=Bob")
		v.has(v.player("Dee").Lines("duel GUESS --room ＴＥＡ-time --json").Next(), "opponent=Ada")
		v.has(room.Next(), "opponent=Dee")
		room.Stderr.WaitFor(v, "ssh -t arcade.test duel guess --room tea-time")
		if out := twin.Stdout.String() + other.Stdout.String(); out != "" {
			v.Errorf("someone with no opponent got %s", out)
		}
	})
}

func TestLineDuelsAreRatedOnlyAsQuickMatchesBetweenPeopleWithKeys(t *testing.T) {
	atVenue(t, func(v *venue) {
		ada, bob := v.player("Ada"), v.player("Bob")
		forfeit := func(loser *arcadetest.Client, adasFlags, losersFlags, want string) {
			v.Helper()
			winner := ada.Lines("duel 24 " + adasFlags)
			v.Pass(0)
			leaving := loser.Lines("duel 24 " + losersFlags)
			v.Pass(34 * time.Second) // both sit through a hand
			leaving.Send("quit")
			if winner.Wait(); !strings.Contains(winner.Stdout.String(), want) {
				v.Errorf("want %q in:\n%s", want, winner.Stdout.String())
			}
		}
		forfeit(bob, "--plain", "--json", "Unrated: a program played.")
		forfeit(bob, "--room r", "--room r", "Unrated: a friendly")
		forfeit(v.Connect(nil), "--plain", "--plain", "Unrated: a guest played.")
		if rated := v.list(ada, "top 24 --mode duel"); len(rated) != 0 {
			v.Fatalf("the ratings are %v", rated)
		}
		for range 3 {
			forfeit(bob, "--plain", "", "Bob left. You won the duel. Game over. Score 0.\nYour rating went from")
		}
		forfeit(bob, "--plain", "", "Unrated: three rated matches a day")
		rated := v.list(ada, "top --mode duel --period week")
		v.has(rated[0], "name=Ada", "game=24", "run=<nil>")
		if len(rated) != 2 || rated[0].Int("score") <= rated[1].Int("score") {
			v.Errorf("the ratings are %v", rated)
		}
	})
}

func TestLineDuelRemindsOfTheBotAfterTenSeconds(t *testing.T) {
	for _, game := range []string{"snake", "24", "guess"} {
		atVenue(t, func(v *venue) {
			a := v.player("Ada").Lines("duel --json " + game)
			a.Send("")
			v.Pass(9 * time.Second)
			early := a.Stderr.String()
			v.Pass(time.Second)
			if offer := "Type bot"; strings.Contains(early, offer) || strings.Count(a.Stderr.String(), offer) != 1 {
				v.Errorf("stderr was %q, and then %q", early, a.Stderr.String())
			}
			a.Send("ＢＯＴ")
			if start := v.has(a.Next(), "event=start"); !strings.HasPrefix(start.Text("opponent"), "bot-") {
				v.Errorf("the bot is not labelled: %v", start)
			}
			v.Pass(10 * time.Minute)
			v.ends(a, 0, "ranked=false", "note=unrated: against a bot", "forfeit=")
			if strings.Contains(a.Stdout.String(), "invalid") {
				v.Errorf("the blank line was taken for a move:\n%s", a.Stdout.String())
			}
		})
	}
}

func TestLineDuelTakesABotOfAnyStrengthAtOnce(t *testing.T) {
	for _, game := range []string{"snake", "24", "guess"} {
		atVenue(t, func(v *venue) {
			waiting := v.player("Bob").Lines("duel --json " + game)
			v.Pass(0)
			for _, strength := range []string{"easy", "medium", "hard"} {
				a := v.player("Ada" + strength).Lines("duel " + game + " --json --bot " + strings.ToUpper(strength))
				v.has(a.Next(), "event=start", "opponent=bot-"+strength)
				a.Send("quit")
				v.ends(a, 0, "ranked=false", "note=unrated: against a bot")
			}
			waiting.Send("bot brutal")
			waiting.Stderr.WaitFor(v, `A bot is easy, medium or hard, not "brutal".`)
			waiting.Send(" Bot  Hard ")
			v.has(waiting.Next(), "event=start", "opponent=bot-hard")
		})
	}
}

func TestLineDuelRingsOnlyATerminalWhosePlayerWaitedForAPerson(t *testing.T) {
	atVenue(t, func(v *venue) {
		quiet := v.player("Cyd")
		quiet.Output("settings effects off")
		meet := func(client *arcadetest.Client, flags string) seated {
			first := v.sit(client, "duel guess "+flags)
			v.sit(v.Connect(nil), "duel guess --plain").shows("duel against").rang(0)
			return first
		}
		meet(v.player("Ada"), "--plain").shows("duel against").rang(1)
		meet(v.player("Bob"), "--json").shows(`"start"`).rang(0)
		meet(quiet, "--plain").shows("duel against").rang(0)
		v.sit(v.player("Dee"), "duel guess --plain").press("bot easy\r").shows("against bot-easy").rang(0)

		piped, _ := v.duel(v.player("Eve"), v.player("Fay"), "guess --plain")
		if piped.WaitFor("duel against"); strings.Contains(piped.Stdout.String(), "\a") {
			v.Errorf("a pipe got a bell: %q", piped.Stdout.String())
		}
	})
}

func TestLineMovesThatArePipedInWaitForTheOpponent(t *testing.T) {
	atVenue(t, func(v *venue) {
		a := v.player("Ada").Lines("duel guess --json")
		a.Send("0123\n0456" + strings.Repeat("\nx", 100))
		a.EndInput()
		v.Pass(time.Minute)
		b := v.player("Bob").Lines("duel guess --json")
		v.has(a.Await("feedback"), "guess=0123")
		v.has(a.Next(), "guess=0456")
		v.ends(a, 0, "winner=opponent", "forfeit=true")
		v.ends(b, 0, "winner=you")
		if n := strings.Count(a.Stdout.String(), "invalid"); n != 30 || !strings.Contains(a.Stderr.String(), "Only 32 lines") {
			v.Errorf("%d more lines were held; stderr: %s", n, a.Stderr.String())
		}
	})
}

func TestLineDuelIsADrawWhenTheArcadeCloses(t *testing.T) {
	atVenue(t, func(v *venue) {
		a, b := v.duel(v.player("Ada"), v.player("Bob"), "24 --json")
		v.Pass(5 * time.Second)
		v.Restart()
		v.ends(a, 1, "winner=draw", "error=")
		v.ends(b, 1, "winner=draw", "error=")
	})
}

func TestLineArenaShowsTheOthersAndBringsTheDeadBack(t *testing.T) {
	atVenue(t, func(v *venue) {
		ada := v.player("Ada")
		a, b := ada.Lines("arena --json"), v.player("Bob").Lines("arena --plain")
		v.has(a.Next(), "event=start", "mode=arena")
		a.WaitFor(`{"name":"Bob","snake":[[`)
		first := a.Await("dead").Int("length")
		b.WaitFor("Press Enter to come back.")
		v.Pass(time.Second)
		a.Send("")
		v.has(a.Next(), "event=board")
		second := a.Await("dead").Int("length")
		a.Send("quit")
		if over := v.ends(a, 0, "ranked=true"); over.Int("score") != max(first, second) {
			v.Errorf("lives of %d and %d ended in %v", first, second, over)
		}
		v.has(v.list(ada, "top snake --mode arena --bots")[0], "name=Ada")
		if heard, ticks := strings.Count(b.Stdout.String(), "\n"), 64; heard > ticks/4 {
			v.Errorf("--plain floods:\n%s", b.Stdout.String())
		}
	})
}

// The other tests of duels have a clock and sockets of their own making; this one has the real ones.
func TestLineDuelOverLoopback(t *testing.T) {
	t.Parallel()
	server := arcadetest.Start(t)
	a := server.Connect(t, arcadetest.NewKey(t)).Lines("duel 24 --json --room here")
	b := server.Connect(t, nil).Lines("duel 24 --json --room here")
	b.Send(rightAnswerTo(b.Await("hand")))
	if winner := a.Await("round").Text("winner"); winner != "opponent" {
		t.Errorf("the hand went to %q", winner)
	}
	a.Send("quit")
	if over := b.Await("over"); over.Text("winner") != "you" || over.Int("score") != 1 || b.Wait() != 0 {
		t.Errorf("the duel ended in %v", over)
	}
	b.Stderr.WaitFor(t, "ssh arcade.test link ")
}
