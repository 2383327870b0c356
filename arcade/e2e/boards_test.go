package e2e_test

import (
	"fmt"
	"strings"
	"testing"
	"time"

	"example.com/arcade/arcade/internal/arcadetest"
)

func TestABlindWinGoesOnTheBotsBoardAndALuckyPersonsDoesNot(t *testing.T) {
	atVenue(t, func(v *venue) {
		scout := v.Connect(nil).Run("daily guess --json", "quit\n")
		secret := overIn(scout.Stdout).Text("secret")
		if got := v.player("blind").Run("daily guess --plain", secret+"\n"); !strings.Contains(got.Stdout, "On the bots' board: that was too quick") {
			v.Errorf("the blind guess gave %+v", got)
		}
		lucky := v.player("lucky").Lines("daily guess --plain")
		v.Pass(900 * time.Millisecond)
		lucky.Send(secret)
		lucky.WaitFor("Your rank is 1 today")
		if people := v.list(v.Connect(nil), "top guess --mode daily"); len(people) != 1 || people[0].Text("name") != "lucky" {
			v.Errorf("the people's board is %v", people)
		}
	})
}

func TestFreshKeysCannotFeedARating(t *testing.T) {
	atVenue(t, func(v *venue) {
		ada := v.player("ada")
		a, b := v.duel(ada, v.Connect(arcadetest.NewKey(v)), "24 --plain")
		b.Send("quit")
		a.WaitFor("Unrated: it ended before both had played")

		for range 12 {
			a, b = v.duel(ada, v.Connect(arcadetest.NewKey(v)), "24 --plain")
			a.Send(answerAloud(a))
			a.WaitFor("took the hand")
			b.Send("quit")
			a.WaitFor("Your rating went")
		}
		v.has(v.list(ada, "top 24 --mode duel")[0], "name=ada", "score=1250")

		// A key that has been around for a day counts in full.
		bob := v.player("bob")
		v.Pass(24 * time.Hour)
		a, b = v.duel(v.Connect(ada.Key), v.Connect(bob.Key), "24 --plain")
		a.Send(answerAloud(a))
		a.WaitFor("took the hand")
		b.Send("quit")
		a.WaitFor("from 1250 to 1264")
	})
}

func TestARankBesideALesserRunIsLabelledAsTheBestRuns(t *testing.T) {
	atVenue(t, func(v *venue) {
		game := v.scoreIn24(v.player("ada"), "24").press(arcadetest.Escape, "y").toResult().shows("Rank #1 of 1")
		game.press(arcadetest.Enter)
		v.Pass(time.Minute)
		game.shows("Your best ranks #1 of 1", "Unranked").hides("Rank #")
	})
}

func TestPaddingIsNotStoredAndTheRunReplaysTheSame(t *testing.T) {
	pad := strings.Repeat(" \u200b\t", 40)
	for command, moves := range map[string][]string{
		"24 --seed 1 --mode practice": {pad + "(10" + pad + "-6)*(7-1" + pad + ")", pad + "hint" + pad, pad},
		"guess --seed 1":              {"5" + pad + "2" + strings.Repeat(",， ", 60) + "36", pad + "7356"},
		"snake --seed 1":              {pad + "up" + pad, pad, "le" + strings.Repeat("\u200b", 100) + "ft"},
		"2048 --seed 1":               {pad + "down" + pad, pad + "a"},
	} {
		atVenue(t, func(v *venue) {
			ada := v.player("ada")
			played := ada.Run(command+" --json", strings.Join(moves, "\n")+"\n").Stdout
			over := overIn(played)
			stored, err := v.Players.Run(v.Context(), over.Text("run"))
			v.must(err)
			replayed := ada.Output("replay --json " + stored.ID)
			if strings.Contains(played, "invalid") || len(stored.Recording) > 100 || strings.Count(played, "\n") != strings.Count(replayed, "\n") {
				v.Errorf("%s stored %d bytes; played:\n%sreplayed:\n%s", command, len(stored.Recording), played, replayed)
			}
			v.has(overIn(replayed), fmt.Sprint("score=", over.Int("score")))
		})
	}
}

func TestADailysRankIsTodaysOnEveryFront(t *testing.T) {
	atVenue(t, func(v *venue) {
		play := func(name, front string, hands int) *arcadetest.Lines {
			game := v.player(name).Lines("daily 24 " + front)
			for range hands {
				if front == "--json" {
					game.Send(rightAnswerTo(game.Await("hand")))
				} else {
					game.Send(answerAloud(game))
				}
			}
			game.Send("quit")
			return game
		}
		play("ada", "--plain", 2).Wait()
		play("robot", "--json", 2).Wait()
		v.Pass(24 * time.Hour)
		play("bob", "--plain", 1).WaitFor("Your rank is 1 today.")
		v.ends(play("droid", "--json", 1), 0, "rank=2", "rank_today=1")
		v.scoreIn24(v.player("cy"), "daily 24").press(arcadetest.Escape, "y").toResult().shows("Rank #2 of 2 today")
	})
}
