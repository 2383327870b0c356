package e2e_test

import (
	"encoding/csv"
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	"example.com/arcade/arcade"
	"example.com/arcade/arcade/internal/arcadetest"
	"example.com/arcade/arcade/internal/store/pgtest"
	"example.com/arcade/engine/twentyfour"
)

// countdown is a little more than a contest's.
const countdown = 3100 * time.Millisecond

func (v *venue) contest(host *arcadetest.Client, options string) (code string) {
	v.Helper()
	return v.object(host, "contest create "+options).Text("code")
}

// pupil joins without a key, and returns once they are in.
func (v *venue) pupil(code, flags string) (*arcadetest.Client, *arcadetest.Lines) {
	client := v.Connect(nil)
	session := client.Lines("join " + code + " " + flags)
	v.Pass(0)
	return client, session
}

// standings checks a contest's, each line as "rank name score".
func (v *venue) standings(client *arcadetest.Client, code string, want ...string) {
	v.Helper()
	var got []string
	for _, row := range v.list(client, "contest results "+code) {
		got = append(got, fmt.Sprint(row.Int("rank"), " ", row.Text("name"), " ", row.Int("score")))
	}
	if !slices.Equal(got, want) {
		v.Errorf("the standings are %q, want %q", got, want)
	}
}

// solveAloud answers a hand in --plain.
func solveAloud(session *arcadetest.Lines) {
	session.Send(answerAloud(session))
	session.WaitFor("Right.")
}

func TestAClassOfThirtyFromCreationToCSV(t *testing.T) {
	t.Parallel()
	atVenue(t, func(v *venue) {
		teacher := v.player("teacher")
		code := v.contest(teacher, "24 --mode easy --length 5m")
		projector := v.sit(teacher, "contest show "+code).shows("ssh -t arcade.test join " + code)
		const class, late, dropped, removed = 30, 29, 7, 12
		name := func(i int) string { return fmt.Sprintf("pupil%02d", i) }
		clients, pupils := make([]*arcadetest.Client, class), make([]*arcadetest.Lines, class)
		come := func(i int) { clients[i], pupils[i] = v.pupil(code, "--plain --as "+name(i)) }
		for i := range late {
			come(i)
		}
		v.Pass(time.Second)
		projector.shows("29 players", name(0), name(28)).press(arcadetest.Enter)
		v.Pass(countdown)

		// Pupil i solves i%4 hands before the restart, and one after it.
		for round := range 3 {
			v.Pass(4 * time.Second)
			for i := range late {
				if v.Pass(10 * time.Millisecond); round < i%4 {
					solveAloud(pupils[i])
				}
			}
		}
		come(late)
		pupils[late].WaitFor("4 minutes 47 seconds left")
		v.Pass(4 * time.Second)
		solveAloud(pupils[late])

		v.refuses(v.Connect(nil), "join "+code+" --as "+name(dropped), "is in the contest now")
		v.drop(clients[dropped])
		come(dropped)
		pupils[dropped].WaitFor("Welcome back")
		pupils[dropped].WaitFor("Hand 4.")

		v.refuses(clients[0], "contest kick "+code+" "+name(removed), "only the contest's host")
		teacher.Output("contest kick " + code + " " + strings.ToUpper(name(removed)))
		if status := pupils[removed].Wait(); status != 1 || !strings.Contains(pupils[removed].Stderr.String(), "removed you") {
			v.Errorf("the removed pupil got %d, %q", status, pupils[removed].Stderr.String())
		}
		v.refuses(v.Connect(nil), "join "+code+" --as "+name(removed), "removed the nickname")

		v.Restart()
		pupils[0].WaitFor("join " + code + " --as " + name(0))
		teacher = v.Connect(teacher.Key)
		projector = v.sit(teacher, "contest show "+code).shows("29 players")
		for i := range class {
			if i != removed {
				come(i)
				v.Pass(2 * time.Second)
				solveAloud(pupils[i])
			}
		}
		pupils[1].Send("")
		pupils[2].Send("")
		pupils[5].Send("")
		v.refuses(teacher, "contest review "+code, "until the contest ends")

		v.Pass(4 * time.Minute)
		pupils[3].WaitFor("You scored 4, and your rank is 1 of 29.")
		projector.shows("r review", "contest results "+code+" --csv")
		rows, err := csv.NewReader(strings.NewReader(teacher.Output("contest results " + code + " --csv"))).ReadAll()
		v.must(err)
		var want []string
		for score := 4; score > 0; score-- {
			for i := range class {
				if i%4+1 == score && i != removed {
					want = append(want, fmt.Sprint(len(want)+1, " ", name(i), " ", score))
				}
			}
		}
		var got []string
		for _, row := range rows[1:] {
			got = append(got, strings.Join(row[:3], " "))
		}
		if !slices.Equal(got, want) || strings.Join(rows[0][:3], " ") != "rank name score" || rows[slices.Index(want, "15 pupil01 2")+1][3] != "1" {
			v.Errorf("the CSV has %q, want %q", got, want)
		}
		// Seven were on the fourth hand with three solved, and two after a skip.
		review := v.list(teacher, "contest review "+code)
		if len(review) != 4 {
			v.Fatalf("the review is %v", review)
		}
		hand, _ := twentyfour.ParseHand(v.has(review[0], "n=4", "missed=9", "tried=16").Text("question"))
		if twentyfour.Judge(review[0].Text("solution"), hand).Verdict != twentyfour.Right {
			v.Errorf("the review's solution is wrong: %v", review[0])
		}
		if ids, board := v.RunIDs(), v.list(teacher, "top 24 --mode easy"); len(ids) != class || len(board) != 0 {
			v.Errorf("%d runs are stored, and the public board has %v", len(ids), board)
		}
	})
}

func TestAMissIn24CostsFiveSecondsAndShowsNoSolution(t *testing.T) {
	t.Parallel()
	atVenue(t, func(v *venue) {
		host := v.player("host")
		code := v.contest(host, "24 --length 1m")
		_, bot := v.pupil(code, "--json --as bot1")
		host.Output("contest start " + code)
		first := bot.Await("hand")
		bot.Send(wrongAnswerTo(first))
		v.has(bot.Await("wrong"), "solution=")
		missed := time.Now()
		bot.Send(rightAnswerTo(first))
		bot.Await("invalid")
		second := v.has(bot.Await("hand"), "n=2", "seconds=0")
		if waited := time.Since(missed); waited < 5*time.Second || waited > 5500*time.Millisecond {
			v.Errorf("the wait was %v", waited)
		}
		bot.Send(rightAnswerTo(second))
		v.Pass(time.Minute)
		run := v.ends(bot, 0, "score=1", "ranked=false").Text("run")
		v.has(v.list(host, "contest results "+code)[0], "name=bot1", "score=1", "bot=true")
		host.Output("replay " + run)
		v.refuses(host, "challenge "+run, "no ghost")
		v.refuses(v.Connect(nil), "join "+code+" --as late", "has ended")
	})
}

func TestComingBackDuringAMissDoesNotCallTheWaitTheClock(t *testing.T) {
	t.Parallel()
	atVenue(t, func(v *venue) {
		host, ada := v.player("host"), v.player("ada")
		code := v.contest(host, "24")
		host.Output("contest start " + code)
		game := ada.Lines("join " + code + " --json")
		game.Send(wrongAnswerTo(game.Await("hand")))
		game.Await("wrong")
		game.Send("quit")
		game.Wait()
		screen := v.sit(ada, "resume")
		v.Pass(time.Second)
		screen.shows("Get ready").hides("on the clock")
	})
}

func TestNothingOfAContestIsShownUntilItEnds(t *testing.T) {
	t.Parallel()
	atVenue(t, func(v *venue) {
		host, ada, bob := v.player("host"), v.player("ada"), v.player("bob")
		code := v.contest(host, "guess")
		host.Output("contest start " + code)
		game := ada.Lines("join " + code + " --json --as ace")
		game.Await("secret")
		for _, wrong := range []string{"0123", "0124", "0125", "0126", "0127", "0128", "0129"} {
			game.Send(wrong)
		}
		v.has(game.Await("secret"), "n=2")
		v.refuses(bob, "watch ada", "only its host")
		v.refuses(bob, "watch ace", "not playing")
		if live := v.list(bob, "live"); len(live) != 0 {
			v.Errorf("live lists %v", live)
		}
		host.Lines("watch ace --json").Await("secret")

		host.Output("contest kick " + code + " ace")
		run := v.ends(game, 1, "secret=").Text("run")
		v.refuses(ada, "replay "+run, "still being played")
		v.refuses(bob, "challenge "+run, "still being played")
		if _, tape, err := v.Service.PublicRun(v.Context(), run); tape != nil || err != nil {
			v.Errorf("the run's page has a replay (%v)", err)
		}
		host.Output("contest end " + code)
		v.standings(host, code)
		if replay := ada.Output("replay " + run); !strings.Contains(replay, "The secret was") {
			v.Errorf("afterwards the replay is %q", replay)
		}
	})
}

func TestQuittingKeepsThePlaceAndNeverStartsAfresh(t *testing.T) {
	t.Parallel()
	atVenue(t, func(v *venue) {
		host, ada := v.player("host"), v.player("ada")
		code := v.contest(host, "24")
		host.Output("contest start " + code)
		game := ada.Lines("join " + code + " --json")
		game.Send(rightAnswerTo(game.Await("hand")))
		game.Send("quit")
		v.ends(game, 0, "score=1", "error=")
		ada.Run("guess --json", "quit\n")

		game = ada.Lines("resume --json")
		v.has(game.Await("hand"), "n=2", "score=1")
		other := v.Connect(ada.Key).Lines("join " + code + " --json --as another")
		other.Send(rightAnswerTo(v.has(other.Await("hand"), "n=2")))
		other.Await("right")
		game.Wait()
		v.standings(host, code, "1 ada 2")

		v.Crash()
		host, ada = v.Connect(host.Key), v.Connect(ada.Key)
		v.sit(ada, "").shows("Resume 24 contest").press(arcadetest.Enter).shows("left · #1 of 1", "Hand 3").press(arcadetest.CtrlC).Wait()
		host.Output("contest end " + code)
		v.standings(host, code, "1 ada 2")
		v.has(v.list(ada, "history")[0], "game=24", "score=2", "ranked=false", "contest="+code)
	})
}

func TestTheBestAttemptCounts(t *testing.T) {
	t.Parallel()
	atVenue(t, func(v *venue) {
		host := v.player("host")
		code := v.contest(host, "snake --length 2m")
		host.Output("contest start " + code)
		v.Pass(countdown)
		ada := v.player("ada")
		s := v.sit(ada, "join "+code).shows("Your nickname", "to be ada").press(arcadetest.Enter)
		s.eat(2)
		v.Pass(10 * time.Second)
		s.shows("Your best is 2", "Enter play").press(arcadetest.Enter).eat(1)
		v.Pass(10 * time.Second)
		s.shows("Your best is 2")

		_, slow := v.pupil(code, "--plain --as slow")
		for range 11 {
			slow.Send("left")
		}
		slow.WaitFor("another attempt")
		slow.Send("")
		slow.WaitFor("Snake, classic")
		v.has(v.list(host, "contest results "+code)[1], "name=slow", "untimed=true", "bot=false")
		v.Pass(2 * time.Minute)
		s.shows("You scored 2: #1 of 2")
		if history := v.list(ada, "history"); len(history) != 2 {
			v.Errorf("the history is %v", history)
		}
	})
}

func TestEqualScoresShareAPlaceOnlyWithoutSpeed(t *testing.T) {
	t.Parallel()
	for flags, want := range map[string][]string{
		"":           {"1 zed 1", "2 amy 1", "3 idle 0", "3 lazy 0"},
		"--no-speed": {"1 amy 1", "1 zed 1", "3 idle 0", "3 lazy 0"},
	} {
		atVenue(t, func(v *venue) {
			host := v.player("host")
			code := v.contest(host, "24 "+flags)
			_, amy := v.pupil(code, "--as amy")
			_, zed := v.pupil(code, "--as zed")
			v.pupil(code, "--as lazy")
			v.pupil(code, "--as idle")
			host.Output("contest start " + code)
			solveAloud(zed)
			v.Pass(time.Millisecond)
			solveAloud(amy)
			v.standings(host, code, want...)
		})
	}
}

func TestAGuestWhoseLineIsDeadGetsThePlaceBack(t *testing.T) {
	t.Parallel()
	atVenue(t, func(v *venue) {
		host, link := v.player("host"), new(arcadetest.Link)
		code := v.contest(host, "24")
		host.Output("contest start " + code)
		solveAloud(v.ConnectOver(link, nil).Lines("join " + code + " --as Anna-K"))
		link.Stall()
		defer link.Flow()
		_, back := v.pupil(strings.ToLower(strings.ReplaceAll(code, "-", " ")), "--as 'ａｎｎａ k'")
		back.WaitFor("Welcome back, Anna-K")
		back.WaitFor("Hand 2.")
	})
}

func TestContestRefusals(t *testing.T) {
	t.Parallel()
	atVenue(t, func(v *venue) {
		host, ada, guest := v.player("host"), v.player("ada"), v.Connect(nil)
		for command, reason := range map[string]string{
			"contest create chess": "no game", "contest create 24 --mode daily": "classic, easy, climb", "contest create snake --mode duel": "no mode",
			"contest create 24 --length 9s": "10 seconds to 2 hours", "contest create 24 --length 121m": "10 seconds to 2 hours",
			"contest create 24 --length 10": "with its unit", "contest create": "needs GAME", "contest kick X": "needs NICK",
			"contest starr X": "did you mean start", "contest start X --csv": "takes no --csv", "contest results X --csv --json": "not both", "join": "needs CODE",
		} {
			expectExit(v.T, host.Run(command, ""), 2, reason)
		}
		v.refuses(guest, "contest create 24", "needs an SSH key")
		v.refuses(guest, "join 3333-3333-3333 --as x1", "league join")
		code := v.contest(host, "24 --length '2 min'")
		v.refuses(guest, "join 3333-3333 --plain", "no contest with the code")
		v.refuses(ada, "contest start "+code, "only the contest's host")
		v.refuses(ada, "contest end "+code, "only the contest's host")
		v.refuses(host, "contest kick "+code+" nobody", "nobody in that contest")
		v.refuses(guest, "join "+code+" --as =cmd", "cannot hold")
		ada.Lines("join " + code).WaitFor("You are in")
		v.refuses(guest, "join "+code+" --as ADA", "is taken")
		v.refuses(guest, "join "+code+" --as аdа", "is taken")

		_, unsure := v.pupil(code, "--as unsure")
		v.standings(host, code, "1 ada 0", "1 unsure 0")
		unsure.Send("quit")
		unsure.Wait()
		v.standings(host, code, "1 ada 0")

		v.SQL(`WITH RECURSIVE n(i) AS (SELECT 101 UNION ALL SELECT i + 1 FROM n WHERE i < 599) INSERT INTO entrants
			SELECT code, i, 'p' || i, 'p' || i, 'p' || i, '', TRUE, FALSE, 1, i, '', 0 FROM n, contests`)
		v.refuses(guest, "join "+code+" --as extra", "is full")
		host.Output("contest start " + code)
		v.refuses(host, "contest start "+code, "started already")
		host.Output("contest end " + code)
		v.refuses(host, "contest end "+code, "ended already")
	})
}

func TestForgettingLeavesNoNicknameAndALinkedKeyHosts(t *testing.T) {
	t.Parallel()
	atVenue(t, func(v *venue) {
		laptop, desk, ada := v.player("host"), v.Connect(arcadetest.NewKey(v)), v.player("ada")
		code := v.contest(laptop, "24")
		desk.Output("link " + v.object(laptop, "link").Text("code"))
		desk.Output("contest start " + code)
		v.has(v.list(desk, "contest")[0], "code="+code, "host=true")
		game := ada.Lines("join " + code + " --as ace")
		solveAloud(game)
		v.standings(desk, code, "1 ace 1")
		ada.Output("forget --yes")
		game.Wait()
		v.standings(desk, code)
		if history := v.list(ada, "history"); len(history) != 0 {
			v.Errorf("the forgotten player has %v", history)
		}
	})
}

func TestAContestSpansTwoNodes(t *testing.T) {
	t.Parallel()
	url := pgtest.Start(t).NewDatabase(t)
	node := func(c *arcade.Config) { c.Database = url }
	east, west := arcadetest.Start(t, node), arcadetest.Start(t, node)
	host := east.Connect(t, arcadetest.NewKey(t))
	var made struct{ Code string }
	host.JSON("contest create 24 --json", &made)
	projector := host.Lines("contest show " + made.Code + " --json")
	awaitStandings := func(want string) {
		for shown := ""; !strings.Contains(shown, want); {
			shown = fmt.Sprint(projector.Await("standings")["standings"])
		}
	}
	far := west.Connect(t, nil)
	amy, bob := far.Lines("join "+made.Code+" --as amy"), west.Connect(t, nil).Lines("join "+made.Code+" --as bob")
	amy.WaitFor("You are in")
	awaitStandings("name:bob")
	host.Output("contest start " + made.Code)
	solveAloud(amy)
	awaitStandings("name:amy rank:1 score:1")
	expectExit(t, east.Connect(t, nil).Run("join "+made.Code+" --as amy", ""), 1, "is in the contest now")

	_ = far.Close()
	amy = east.Connect(t, nil).Lines("join " + made.Code + " --as amy")
	solveAloud(amy)
	amy.Send("")
	amy.WaitFor("Skipped")
	host.Output("contest kick " + made.Code + " bob")
	if status := bob.Wait(); status != 1 {
		t.Errorf("the removed player's exit status is %d", status)
	}
	host.Output("contest end " + made.Code)
	amy.WaitFor("You scored 2, and your rank is 1 of 1.")
	if review := west.Connect(t, nil).Output("contest review " + made.Code); !strings.Contains(review, "1 of 1") {
		t.Errorf("the review is %q", review)
	}
}

func TestALeaguesContestIsForItsMembersAlone(t *testing.T) {
	t.Parallel()
	atVenue(t, func(v *venue) {
		host, member, stranger := v.player("host"), v.player("member"), v.player("stranger")
		league := v.object(host, "league create Office").Text("code")
		member.Output("league join " + league)
		v.refuses(stranger, "contest create 24 --league "+league, "not a member")
		v.sit(host, "").press("c", "2", strings.Repeat(arcadetest.Down, 4), arcadetest.Right).shows("◄ Office ►").press(arcadetest.Enter).shows("To join")
		code := v.has(v.list(member, "contest")[0], "host=false", "over=false").Text("code")
		for _, command := range []string{"join ", "contest results ", "contest show "} {
			v.refuses(stranger, command+code, "members of a league")
			v.refuses(v.Connect(nil), command+code+" --plain", "members of a league")
		}
		v.sit(member, "").shows("Contest 1 open").press("c", "3", arcadetest.Enter).shows("You're in!")
		v.standings(host, code, "1 member 0")
	})
}

func TestEveryWayInAsksAGuestForANickname(t *testing.T) {
	t.Parallel()
	atVenue(t, func(v *venue) {
		host := v.player("host")
		code := v.contest(host, "24")
		expectExit(v.T, v.Connect(nil).Run("join "+code, ""), 2, "ssh -t arcade.test join "+code)
		_, reader := v.pupil(code, "--plain")
		reader.WaitFor("Type a nickname")
		reader.Send("=x")
		reader.WaitFor("cannot hold")
		reader.Send("Zoë B.")
		reader.WaitFor("as Zoë-B.")
		v.pupil(code, "--as Mary Jane")
		rude := v.sit(v.Connect(nil), "join "+code).press("Rude", arcadetest.Enter).shows("You're in!")
		v.standings(host, code, "1 Mary-Jane 0", "1 Rude 0", "1 Zoë-B 0")

		host.Output("contest kick " + code + " zoe b")
		host.Output("contest kick " + code + " rude")
		v.Pass(time.Second)
		rude.shows("removed you").press(arcadetest.Enter).press("Polite", arcadetest.Enter).shows("You're in!")
		v.standings(host, code, "1 Mary-Jane 0", "1 Polite 0")
		v.Restart()
		rude.WaitFor("join " + code + " --as Polite")
	})
}

func TestAHostIsWarnedBeforeWatchingAndAReviewCountsTheStuck(t *testing.T) {
	t.Parallel()
	atVenue(t, func(v *venue) {
		host := v.player("host")
		code := v.contest(host, "guess --length 1m")
		_, pupil := v.pupil(code, "--as Zoe")
		host.Output("contest start " + code)
		pupil.WaitFor("Secret 1")
		pupil.Send("0123")
		v.sit(host, "contest show "+code).press("p", "w").shows("Their answers will show here").press("y").shows("Watching Zoe")
		v.Pass(2 * time.Minute)
		if secret := v.has(v.list(host, "contest review "+code)[0], "n=1", "missed=1", "tried=1").Text("solution"); len(secret) != 4 {
			v.Errorf("the secret is given as %q", secret)
		}
	})
}
