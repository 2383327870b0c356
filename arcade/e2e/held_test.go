package e2e_test

import (
	"fmt"
	"strings"
	"testing"
	"time"

	"golang.org/x/crypto/ssh"

	"example.com/arcade/arcade/internal/arcadetest"
	"example.com/arcade/engine/twentyfour"
)

// drop ends a connection as a network does, and makes another with its key.
func (v *venue) drop(client *arcadetest.Client) *arcadetest.Client {
	v.must(client.Close())
	v.Pass(0)
	return v.Connect(client.Key)
}

// wants checks a player's held runs and then their history, each as "game mode score".
func (v *venue) wants(key ssh.Signer, held, history string) {
	v.Helper()
	client := v.Connect(key)
	var me struct{ Held []arcadetest.Event }
	client.JSON("me --json", &me)
	brief := func(runs []arcadetest.Event) string {
		var lines []string
		for _, run := range runs {
			lines = append(lines, fmt.Sprint(run["game"], " ", run["mode"], " ", run["score"]))
		}
		return strings.Join(lines, ", ")
	}
	if gotHeld, gotHistory := brief(me.Held), brief(v.list(client, "history")); gotHeld != held || gotHistory != history {
		v.Fatalf("held: %q, want %q; history: %q, want %q", gotHeld, held, gotHistory, history)
	}
	v.must(client.Close())
}

// scoreIn24 leaves a run of 24 at the start of its second hand.
func (v *venue) scoreIn24(client *arcadetest.Client, command string) seated {
	game := v.sit(client, command)
	game.solveHand()
	return game
}

func TestADroppedSnakeIsTheLobbysFirstOfferOnALinkedDevice(t *testing.T) {
	atVenue(t, func(v *venue) {
		laptop, phone := v.player("ada"), v.Connect(arcadetest.NewKey(v))
		phone.Output("link " + v.object(laptop, "link").Text("code"))
		game := v.sit(laptop, "snake")
		game.eat(2)
		head := game.head()
		v.drop(laptop)
		v.wants(phone.Key, "snake classic 2", "")

		v.Pass(9 * time.Minute)
		// Enter is typed before the lobby has shown.
		again := v.Connect(phone.Key).Screen("")
		again.Press(arcadetest.Enter)
		v.Pass(0)
		back := seated{again, v}.shows("Ready in 3")
		v.Pass(2900 * time.Millisecond)
		if back.shows("Ready in 1").head() != head {
			v.Errorf("the head was at %v, and is at %v", head, back.head())
		}
		back.press("p").shows("3 pauses left").press("q", "y")
		v.Pass(time.Hour)
		v.wants(phone.Key, "", "snake classic 2")
		v.has(v.list(v.Connect(phone.Key), "history")[0], "ranked=true")
	})
}

func TestAHeldRunEndsOnceAndKeepsItsScore(t *testing.T) {
	for name, end := range map[string]func(*venue, *arcadetest.Client){
		"after ten minutes": func(v *venue, ada *arcadetest.Client) {
			v.Pass(10*time.Minute - time.Second)
			v.wants(ada.Key, "24 classic 1", "")
			v.Pass(time.Second)
		},
		"when another run starts": func(v *venue, ada *arcadetest.Client) {
			v.sit(ada, "").shows("Resume 24", "Score 1; a new game would end it").press("1", "q", "y").hides("Resume")
		},
		"if the server dies meanwhile": func(v *venue, _ *arcadetest.Client) {
			v.Crash()
			v.Pass(10 * time.Minute)
		},
	} {
		t.Run(name, func(t *testing.T) {
			atVenue(t, func(v *venue) {
				ada := v.player("ada")
				v.scoreIn24(ada, "24")
				end(v, v.drop(ada))
				v.wants(ada.Key, "", "24 classic 1")
				v.Pass(3 * time.Hour)
				v.Restart()
				v.wants(ada.Key, "", "24 classic 1")
				v.refuses(v.Connect(ada.Key), "resume", "no run to go on with; your last, 24 classic, has ended with a score of 1")
				v.has(v.list(v.Connect(nil), "top 24 --mode classic")[0], "name=ada", "score=1")
			})
		})
	}
}

func TestOtherRunsEndAtOnce(t *testing.T) {
	atVenue(t, func(v *venue) {
		for _, command := range []string{"guess --plain", "guess --json", "daily guess --json"} {
			ada := v.Connect(arcadetest.NewKey(v))
			ada.Lines(command).Send("0123")
			v.Pass(0)
			if ada = v.drop(ada); len(v.list(ada, "history")) != 1 {
				v.Errorf("%s was not saved", command)
			}
			v.refuses(ada, "resume --plain", "no run to go on with")
		}
		guest := v.Connect(nil)
		v.scoreIn24(guest, "24")
		v.has(v.list(v.drop(guest), "top 24 --mode classic")[0], "score=1")

		// The end of piped keys is no lost connection.
		bob := v.player("bob")
		bob.Run("daily guess --plain", "0123\n")
		v.wants(bob.Key, "", "guess daily 0")
	})
}

func TestDroppingTheLineToThinkCostsWhatThinkingWould(t *testing.T) {
	for _, c := range []struct {
		away               time.Duration
		news, lives, clock string
	}{{5 * time.Second, "6 seconds left", "♥ ♥ ♥", " 6s"}, {9 * time.Minute, "Time ran out once while you were away. 15 seconds", "♥ ♥ ·", "15s"}} {
		atVenue(t, func(v *venue) {
			ada := v.player("ada")
			game := v.scoreIn24(ada, "24")
			hand := game.hand()
			v.Pass(4 * time.Second)
			ada = v.drop(ada)
			v.Pass(c.away)
			game = v.sit(v.Connect(ada.Key), "resume").shows(c.news, "4 pauses left").hides("♠").press(twentyfour.Solve(hand)[0], arcadetest.Enter)
			v.Pass(3100 * time.Millisecond)
			if game.shows(c.lives, c.clock, "Hand 2").hand() != hand {
				v.Error("the hand has changed")
			}
		})
	}
	t.Run("where one timeout ends the run", func(t *testing.T) {
		atVenue(t, func(v *venue) {
			ada := v.player("ada")
			v.scoreIn24(ada, "24 --mode climb")
			v.drop(ada)
			v.Pass(72 * time.Second)
			v.wants(ada.Key, "24 climb 1", "")
			v.Pass(time.Second)
			v.wants(ada.Key, "", "24 climb 1")
		})
	})
	t.Run("where time only breaks ties", func(t *testing.T) {
		atVenue(t, func(v *venue) {
			ada := v.player("ada")
			v.sit(ada, "daily guess")
			ada = v.drop(ada)
			v.Pass(5 * time.Hour)
			v.sit(v.Connect(ada.Key), "resume").press("0123", arcadetest.Enter, arcadetest.CtrlC).Wait()
			if got := v.lastElapsed(v.Connect(ada.Key)); got != time.Minute {
				v.Errorf("five hours away counted as %v", got)
			}
		})
	})
}

func TestASixthHoldUnranksOnlyARunThatGoesOn(t *testing.T) {
	for _, playsOn := range []bool{false, true} {
		atVenue(t, func(v *venue) {
			ada := v.player("ada")
			game := v.scoreIn24(ada, "24")
			for range 6 {
				ada = v.drop(ada)
				game = v.sit(ada, "resume")
			}
			if game.shows("Playing on makes this a sixth pause").hides("♠"); playsOn {
				game.press(arcadetest.Enter)
			}
			game.press("q", "y")
			v.has(v.list(ada, "history")[0], "score=1", fmt.Sprint("ranked=", !playsOn))
		})
	}
}

func TestDroppingTheLineCannotUndoACrashThatWasSeen(t *testing.T) {
	atVenue(t, func(v *venue) {
		ada, link := v.farPlayer("ada", 200*time.Millisecond)
		game := v.sit(ada, "snake --seed 1").settle().press("a")
		game.WaitFor("xx")
		link.Cut()
		v.Pass(time.Second)
		v.wants(ada.Key, "", "snake classic 0")
	})
}

func TestAHeldDailyWaitsAllDayWhileOtherGamesArePlayed(t *testing.T) {
	atVenue(t, func(v *venue) {
		ada := v.player("ada")
		first := ada.Lines("daily guess --plain")
		first.Send("0123")
		feedback := first.WaitFor("0123")
		ada = v.drop(ada)
		v.scoreIn24(ada, "24").press(arcadetest.CtrlC).Wait()
		v.Pass(23 * time.Hour)
		v.Restart()
		v.wants(ada.Key, "guess daily 0", "24 classic 1")
		ada = v.Connect(ada.Key)
		v.refuses(ada, "daily guess --json", "one try")
		if day := ada.Output("daily"); !strings.Contains(day, "Guess the Number is not finished") {
			v.Errorf("the day is:\n%s", day)
		}
		ada.Lines("daily guess --plain").WaitFor(feedback)

		v.drop(ada)
		v.Pass(59 * time.Minute)
		v.wants(ada.Key, "guess daily 0", "24 classic 1")
		v.Pass(time.Minute)
		v.wants(ada.Key, "", "24 classic 1, guess daily 0")
		v.has(v.object(v.Connect(ada.Key), "daily"), "streak=1")
	})
}

func TestAForgottenTerminalDoesNotEndAHeldRun(t *testing.T) {
	atVenue(t, func(v *venue) {
		ada := v.player("ada")
		v.sit(ada, "guess")
		ada = v.drop(ada)
		if got := ada.Run("resume", ""); got.Status != 2 || !strings.Contains(got.Stderr, "ssh -t arcade.test resume") {
			v.Errorf("resume gave %+v", got)
		}
		v.sit(ada, "daily snake")
		ada = v.drop(ada)
		v.refuses(ada, "resume --plain", "on a terminal")
		v.sitAt(arcadetest.Terminal{Width: 60, Height: 15}, ada, "resume").shows("needs a window")
		v.wants(ada.Key, "snake daily 0", "")
	})
}

func TestASecondConnectionTakesTheRunOverWithEveryMove(t *testing.T) {
	atVenue(t, func(v *venue) {
		ada := v.player("ada")
		first := v.sit(ada, "2048 --seed 1").press("a", "w", "d", "s", "a", "w")
		v.wants(ada.Key, "", "")
		second := v.sit(v.Connect(ada.Key), "").shows("Take it from your other connection").press("r")
		v.Pass(time.Second)
		second.shows("6 ↑")
		if first.shows("Your run goes on in another connection").Wait() != 0 {
			v.Error("the first session failed")
		}
		second.press(arcadetest.CtrlC).Wait()
		if runs := v.list(ada, "history"); len(runs) != 1 {
			v.Errorf("the history is %v", runs)
		}
	})
}

func TestOfSessionsThatResumeAtOnceOneGoesOn(t *testing.T) {
	atVenue(t, func(v *venue) {
		ada := v.player("ada")
		v.scoreIn24(ada, "daily 24")
		ada = v.drop(ada)
		release := v.HoldDatabase()
		var sessions []seated
		for range 4 {
			sessions = append(sessions, v.sit(v.Connect(ada.Key), "resume"))
		}
		release()
		v.Pass(4 * time.Second)
		playing := 0
		for _, session := range sessions {
			if strings.Contains(session.Text(), "Hand 2/10") {
				playing++
				session.solveHand()
				session.press(arcadetest.CtrlC).Wait()
			}
		}
		v.Pass(25 * time.Hour)
		if v.wants(ada.Key, "", "24 daily 2"); playing != 1 {
			v.Errorf("%d sessions had the run", playing)
		}
	})
}

func TestARestartHoldsRunsAtNoCostAndSaysSo(t *testing.T) {
	atVenue(t, func(v *venue) {
		ada, bob, cy := v.player("ada"), v.player("bob"), v.player("cy")
		puzzle, snake := v.scoreIn24(ada, "24"), v.sit(bob, "daily snake")
		plain, program := cy.Lines("daily guess --plain"), cy.Lines("daily 24 --json")
		v.Pass(5 * time.Second)
		snake.press("a")
		v.Pass(200 * time.Millisecond)
		v.Restart()
		puzzle.shows("Your 24 run is kept for 10 minutes, with a score of 1.", "ssh -t arcade.test resume", "the arcade is closing")
		snake.shows("Your snake run is kept until midnight UTC")
		plain.WaitFor("ssh arcade.test resume --plain")
		v.ends(program, 1, "note=unranked: the arcade closed, so you get this attempt back")
		program.Stderr.WaitFor(v, "you get your attempt at the 24 daily back")

		v.Pass(5 * time.Minute)
		puzzle, snake = v.sit(v.Connect(ada.Key), "resume"), v.sit(v.Connect(bob.Key), "daily snake")
		snake.press("p").shows("4 pauses left")
		v.Pass(3100 * time.Millisecond)
		puzzle.shows("♥ ♥ ♥", "10s")
		v.wants(cy.Key, "guess daily 0", "24 daily 0")
		v.Connect(cy.Key).Lines("daily 24 --json").Await("hand")
	})
}

func TestAfterACrashADailyGoesOnFromItsLastMoveOrFiveSeconds(t *testing.T) {
	atVenue(t, func(v *venue) {
		ada := v.player("ada")
		v.scoreIn24(ada, "daily 24")
		moves := v.sit(ada, "daily 2048").press("a", "w", "d", "s", "a", "w").find(`([3-6] of 200)`)
		v.Pass(4 * time.Second)
		v.sit(ada, "daily guess").press("0123", arcadetest.Enter)
		v.Crash()
		v.Pass(time.Hour)

		ada = v.Connect(ada.Key)
		v.sit(ada, "daily guess").find(`0 +1 +2 +3.*(\dB\dA)`)
		tiles, hands := v.sit(ada, "daily 2048"), v.sit(ada, "daily 24")
		v.Pass(3100 * time.Millisecond)
		tiles.shows(moves)
		hands.shows("Hand 2/10", "♥ ♥ ♥", "30s")
	})
}

func TestADailysFeedbackWaitsUntilItIsStoredButNotForLong(t *testing.T) {
	atVenue(t, func(v *venue) {
		game := v.sit(v.player("ada"), "daily guess")
		defer v.HoldDatabase()()
		if game.press("0123", arcadetest.Enter, "45"); feedbackShown.MatchString(game.Text()) {
			v.Error("the feedback came before it was stored")
		}
		v.Pass(260 * time.Millisecond)
		game.find(`(?s)(\dB\dA).* 4 +5 +_`)
	})
}

func TestForgettingEndsHeldRunsAndGivesNoSecondTry(t *testing.T) {
	atVenue(t, func(v *venue) {
		ada := v.player("ada")
		v.scoreIn24(ada, "daily 24")
		v.drop(ada).Output("forget --yes")
		v.Pass(3 * time.Hour)
		v.wants(ada.Key, "", "")
		v.refuses(v.Connect(ada.Key), "daily 24 --plain", "one try")
	})
}

func TestAHeldChallengeKeepsItsGhost(t *testing.T) {
	atVenue(t, func(v *venue) {
		ada, bob := v.player("ada"), v.player("bob")
		first := v.sit(ada, "snake")
		first.eat(1)
		first.press(arcadetest.CtrlC).Wait()
		v.sit(bob, "challenge "+v.list(ada, "history")[0].Text("run")).press("a")
		v.Pass(1400 * time.Millisecond)
		bob = v.drop(bob)
		v.sit(bob, "resume").shows("GHOST", "ada").press("q", "y").toResult().press(arcadetest.Enter).shows("GHOST", "Steer to start")
		v.has(v.list(bob, "history")[0], "ranked=false")
	})
}

func TestResumePrefersAWaitingRunAndSaysWhatIsLeftOfItsClock(t *testing.T) {
	atVenue(t, func(v *venue) {
		ada := v.player("ada")
		ada.Lines("daily 24 --plain").WaitFor("30 seconds")
		v.Pass(8 * time.Second)
		ada = v.drop(ada)
		v.Pass(10 * time.Second)
		other := v.sit(ada, "2048")
		again := ada.Lines("resume")
		again.WaitFor("Going on with your run. 12 seconds left on the clock.")
		if hand := again.WaitFor("Hand 1"); !strings.Contains(hand, " 12 seconds.") {
			v.Errorf("the hand is told as %q", hand)
		}
		other.shows("2048 · classic")
	})
}

func TestARunThatIsCutOffOrEndsWhileTheDatabaseIsAwayIsKept(t *testing.T) {
	atVenue(t, func(v *venue) {
		ada, bob := v.player("ada"), v.player("bob")
		dropped, ended := v.sit(ada, "daily 24"), v.sit(bob, "daily 24")
		v.Pass(0)
		mend := v.BreakDatabase()
		dropped.solveHand()
		ended.solveHand()
		v.Pass(time.Second)
		ended.press(arcadetest.Escape, "y").toResult().shows("not saved yet")
		ada = v.drop(ada)
		v.sit(ada, "resume")
		v.Pass(time.Hour)
		mend()
		v.Pass(time.Second)
		v.wants(ada.Key, "24 daily 1", "")
		v.wants(bob.Key, "", "24 daily 1")
		v.has(v.list(v.Connect(nil), "top 24 --mode daily")[0], "name=bob")
	})
}

func TestARunThatDoesNotOpenIsKeptAndItsAttemptStaysUsed(t *testing.T) {
	atVenue(t, func(v *venue) {
		ada := v.player("ada")
		v.scoreIn24(ada, "daily 24")
		ada = v.drop(ada)
		v.SQL(`UPDATE held SET recording = x'09' || recording`)
		v.sit(ada, "resume").shows("cannot be opened by this version")
		v.Pass(3 * time.Hour)
		v.SQL(`UPDATE held SET recording = substr(CAST(recording AS BLOB), 2)`)
		v.sit(v.Connect(ada.Key), "daily 24").shows("Get ready")
	})
}

func TestPastTheMostHeldRunsADropEndsOneButATakeoverOrARestartDoesNot(t *testing.T) {
	atVenue(t, func(v *venue) {
		v.SQL(`WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n WHERE i < 10000)
			INSERT INTO held SELECT i, 1, 'waiting', 'other', '24', 'classic', 0, '', 0, 1, 2e18, '', NULL, '', 0 FROM n`)
		ada, bob := v.player("ada"), v.player("bob")
		v.scoreIn24(ada, "24")
		v.wants(v.drop(ada).Key, "", "24 classic 1")
		v.scoreIn24(bob, "24")
		v.sit(bob, "resume")
		v.Pass(time.Second)
		v.Restart()
		v.wants(bob.Key, "24 classic 1", "")
	})
}

func TestAHeldRunStaysWithItsPlayerWhenALostPhoneIsUnlinked(t *testing.T) {
	atVenue(t, func(v *venue) {
		laptop, phone := v.player("ada"), v.Connect(arcadetest.NewKey(v))
		phone.Output("link " + v.object(laptop, "link").Text("code"))
		v.Pass(8 * 24 * time.Hour)
		phone = v.Connect(phone.Key)
		v.scoreIn24(phone, "daily 24")
		v.drop(phone)
		v.Connect(laptop.Key).Output("unlink " + ssh.FingerprintSHA256(phone.Key.PublicKey()))
		v.wants(laptop.Key, "24 daily 1", "")
		v.wants(phone.Key, "", "")
	})
}
