package e2e_test

import (
	"strings"
	"testing"
	"time"

	"example.com/arcade/arcade/internal/arcadetest"
)

func TestLineWatcherJoinsLateNeedsNoInputAndGetsNoSecret(t *testing.T) {
	atVenue(t, func(v *venue) {
		player, bob := v.player("Ada").Lines("guess --seed 1 --json"), v.player("Bob")
		player.Send("5236")
		player.Await("feedback")
		v.has(v.list(bob, "live")[0], "name=Ada", "game=guess", "mode=classic", "score=0")
		if table := bob.Output("live"); table != "Name  Game   Mode     Score\nAda   guess  classic  0\n" {
			v.Errorf("live is:\n%s", table)
		}

		watcher, quitter := bob.Lines("watch ＡＤＡ --json"), bob.Lines("watch ada --json")
		watcher.EndInput()
		v.has(watcher.Next(), "event=start", "game=guess", "player=Ada")
		v.has(watcher.Next(), "event=secret")
		v.has(watcher.Next(), "event=feedback", "guess=5236")
		quitter.Send("7356\nquit")
		v.ends(quitter, 0, "run=", "secret=", "error=the watching ended before the game did")

		// Watching is not idling.
		for _, guess := range []string{"1234", "1235"} {
			v.Pass(10 * time.Minute)
			player.Send(guess)
			v.has(watcher.Next(), "guess="+guess)
		}
		if seen := watcher.Stdout.String() + quitter.Stdout.String(); strings.Contains(seen, "7356") {
			v.Errorf("a watcher saw the secret:\n%s", seen)
		}
		player.Send("7356")
		v.ends(watcher, 0, "won=true", "run="+v.ends(player, 0).Text("run"))
	})
}

func TestLineWatcherOfADuelTakesThePlayersSideAndSeesNoGuessUntilItEnds(t *testing.T) {
	atVenue(t, func(v *venue) {
		a, b := v.duel(v.player("Ada"), v.player("Bob"), "guess --json")
		watcher := v.Connect(nil).Lines("watch Bob --json")
		v.has(watcher.Next(), "mode=duel", "player=Bob", "opponent=Ada")
		b.Send("0123")
		v.has(watcher.Await("feedback"), "guess=")
		a.Send("0456")
		v.has(watcher.Next(), "event=opponent_feedback", "guess=")
		a.Send("quit")
		v.ends(watcher, 0, "winner=you", "guesses=[0123]", "opponent_guesses=[0456]")
	})
}

func TestLineWatchersAreTurnedAway(t *testing.T) {
	atVenue(t, func(v *venue) {
		ada, bob := v.player("Ada"), v.player("Bob")
		ada.Lines("snake --json").Await("board")
		watcher := bob.Lines("watch Ada --json")
		watcher.Await("board")
		ada.Output("settings watchers off")
		v.ends(watcher, 1, "error=that player has turned watching off")
		v.refuses(bob, "watch Ada --json", "turned watching off")
	})
}

func TestLineWatcherGetsNoBoardDuringAPause(t *testing.T) {
	atVenue(t, func(v *venue) {
		ada := v.player("Ada")
		snake := v.sit(v.player("Bob"), "snake").press("w", "p")
		watcher := ada.Lines("watch --json Bob")
		v.has(watcher.Next(), "event=start")
		v.has(watcher.Next(), "event=pause")
		v.Pass(time.Second)
		paused := watcher.Stdout.String()
		snake.press("p")
		v.has(watcher.Next(), "event=board")
		if strings.Contains(paused, "board") {
			v.Errorf("during the pause the watcher got:\n%s", paused)
		}
	})
}

func TestLineDailyHasOneAttemptAndNoSpoilers(t *testing.T) {
	atVenue(t, func(v *venue) {
		ada, bob := v.player("Ada"), v.player("Bob")
		attempt := ada.Lines("daily guess --json")
		v.has(attempt.Next(), "mode=daily")
		v.refuses(v.Connect(ada.Key), "guess --mode daily --json", "today")
		v.refuses(bob, "watch Ada --json", "play it yourself first")
		deduceToTheEnd(attempt)
		over := v.ends(attempt, 0)
		run, secret := over.Text("run"), over.Text("secret")
		if day := v.has(v.object(ada, "daily"), "date=2000-01-01", "streak=1", "played=[guess]"); strings.Contains(strings.ReplaceAll(day.Text("card"), "2000", ""), secret) {
			v.Errorf("the card spoils %s: %v", secret, day)
		}
		v.refuses(bob, "replay --json "+run, "play it yourself first")
		v.refuses(bob, "challenge --json "+run, "play it yourself first")

		// Everyone has the same secret; a guest plays it unranked.
		for player, ranked := range map[*arcadetest.Client]string{bob: "true", v.Connect(nil): "false"} {
			session := player.Lines("daily guess --json")
			session.Send(secret)
			v.ends(session, 0, "score=7", "ranked="+ranked)
			player.Output("replay --json " + run)
		}

		ada.Output("forget --yes")
		v.refuses(v.Connect(ada.Key), "daily guess --json", "today")
	})
}

func TestLineDailyIsUsedByHangingUpButGivenBackByAShutdown(t *testing.T) {
	atVenue(t, func(v *venue) {
		ada := v.player("Ada")
		dropped, cut := ada.Lines("daily 24 --json"), ada.Lines("daily guess --json")
		dropped.Await("hand")
		_ = dropped.Session.Close()
		cut.Send("0123")
		cut.Await("feedback")
		v.Pass(time.Second)
		v.Restart()
		v.ends(cut, 1, "secret=", "ranked=false", "error=")
		cut.Stderr.WaitFor(v, "closing")

		ada = v.Connect(ada.Key)
		v.refuses(ada, "daily 24 --json", "today")
		v.has(ada.Lines("daily guess --json").Await("secret"), "tries=7")
	})
}

func TestLineDailyChangesAtMidnightForSomeoneWhoStaysConnected(t *testing.T) {
	atVenue(t, func(v *venue) {
		v.Pass(24*time.Hour - 10*time.Second)
		ada := v.player("Ada")
		late := ada.Lines("daily 24 --json")
		hand := late.Await("hand")
		v.Pass(20 * time.Second)
		late.Send(rightAnswerTo(hand) + "\nquit")
		run := v.ends(late, 0, "score=1", "ranked=true").Text("run")

		// That attempt was yesterday's, which is no secret now.
		v.has(v.object(ada, "daily"), "date=2000-01-02", "streak=1", "played=[]")
		v.Connect(nil).Output("replay " + run)
		if today, ever := v.list(ada, "top 24 --mode daily --bots"), v.list(ada, "top 24 --mode daily --bots --period all"); len(today) != 0 || len(ever) != 1 {
			v.Errorf("today's board is %v, and the all-time one %v", today, ever)
		}
		ada.Output("daily 24 --json")
		v.has(v.object(ada, "daily"), "streak=2", "played=[24]")
		v.Pass(48 * time.Hour)
		v.has(v.object(v.Connect(ada.Key), "daily"), "date=2000-01-04", "streak=0")
	})
}

func TestLinePlayerHearsOfWatchersAndIsOfferedANameOnce(t *testing.T) {
	atVenue(t, func(v *venue) {
		client := v.Connect(arcadetest.NewKey(v))
		name := v.object(client, "me").Text("name")
		for run, offered := range []bool{true, false} {
			game := client.Lines("24 --plain")
			game.Send(answerAloud(game))
			v.Connect(nil).Lines("watch --json " + name).Await("start")
			game.WaitFor("1 watching")
			game.Send("quit")
			game.Wait()
			if out := game.Stdout.String(); strings.Contains(out, "on the board as "+name) != offered {
				v.Errorf("run %d said:\n%s", run+1, out)
			}
		}
	})
}
