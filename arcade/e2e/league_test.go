package e2e_test

import (
	"strings"
	"testing"
	"time"

	"golang.org/x/crypto/ssh"

	"example.com/arcade/arcade/internal/arcadetest"
	"example.com/arcade/arcade/internal/domain"
)

const leagueCode = "7KMW-4TXC-GH39"

// league makes "Class 5B", with a code that is the same every time.
func (v *venue) league(owner *arcadetest.Client, others ...*arcadetest.Client) {
	v.Helper()
	v.SQL(`UPDATE leagues SET code = '` + leagueCode + `' WHERE code = '` + v.object(owner, "league create Class 5B").Text("code") + `'`)
	for _, other := range others {
		other.Output("league join " + leagueCode)
	}
}

// scoresDailies stores a player's attempts at Snake, 24, Guess and 2048, but none that is 0.
func (v *venue) scoresDailies(client *arcadetest.Client, scores ...int) {
	v.Helper()
	account := v.Players.Enter(v.Context(), ssh.FingerprintSHA256(client.Key.PublicKey()))
	defer account.Leave()
	for i, score := range scores {
		if name := v.Service.Games[i].Name; score > 0 {
			claim, err := account.ClaimDaily(v.Context(), name)
			v.must(err)
			_, err = account.Save(v.Context(), domain.Run{Game: name, Mode: "daily", Day: claim.Day, Score: score, Ranked: true, Elapsed: time.Minute}, claim)
			v.must(err)
		}
	}
	v.Pass(time.Millisecond)
}

// passOffline lets a long time go by with nobody connected, which costs nothing.
func (v *venue) passOffline(span time.Duration, clients ...*arcadetest.Client) {
	for _, client := range clients {
		_ = client.Close()
	}
	v.Pass(span)
	for _, client := range clients {
		*client = *v.Connect(client.Key)
	}
}

func (v *venue) prints(client *arcadetest.Client, command string, texts ...string) {
	v.Helper()
	output := client.Output(command)
	for _, text := range texts {
		if !strings.Contains(output, text) {
			v.Errorf("%s lacks %q:\n%s", command, text, output)
		}
	}
}

// The simulation starts on a Saturday, 2000-01-01.
func TestALeagueOverAWeekend(t *testing.T) {
	atVenue(t, func(v *venue) {
		ada, bob, cy, eve := v.player("ada"), v.player("bob"), v.player("-cy"), v.player("eve")
		v.league(ada, bob, cy)
		v.has(v.list(bob, "league")[0], "code="+leagueCode, "name=Class 5B", "members=3", "owner=false")
		v.scoreIn24(bob, "daily 24").press(arcadetest.Escape, "y").toResult().press(arcadetest.CtrlC)
		v.scoresDailies(ada, 9, 2)
		v.scoresDailies(eve, 50, 50)
		v.prints(cy, "league table "+strings.ToLower(leagueCode), "Class 5B, week of 1999-12-27", "9 (+3)", "1 (+2)")
		v.has(v.list(bob, "top 24 --mode daily --league "+leagueCode)[1], "rank=2", "name=bob")
		for _, command := range []string{"league table ", "top --league ", "league leave ", "league recode ", "league delete --yes "} {
			v.refuses(eve, command+leagueCode, "not a member")
			if right, wrong := eve.Run(command+leagueCode, ""), eve.Run(command+"3333-3333-3333", ""); right != wrong {
				t.Errorf("%s tells a right code from a wrong one: %+v, %+v", command, right, wrong)
			}
		}
		v.refuses(v.Connect(nil), "league join "+leagueCode, "ssh-keygen")
		v.refuses(bob, "league remove "+leagueCode+" ada", "only the league's owner")

		// A daily that begins on Sunday counts there, even if the league changes before it ends.
		v.passOffline(48*time.Hour-time.Minute, ada, bob, cy, eve)
		late := cy.Lines("daily 2048 --plain")
		late.Send(strings.Repeat("a\ns\nd\ns\n", 5) + "a")
		v.Pass(2 * time.Minute)
		eve.Output("league join " + leagueCode)
		late.Send("quit")
		late.Wait()
		lastWeek := func() {
			t.Helper()
			v.prints(ada, "league table --csv --date 2000-01-01 "+leagueCode, "rank,name,points\n1,ada,6\n2,'-cy,3\n3,bob,2\n")
		}
		lastWeek()
		v.passOffline(3*time.Hour, ada, bob, cy, eve)
		v.prints(eve, "league table "+leagueCode, "week of 2000-01-03", "Last week was won by ada, with 6 points.")
		bob.Output("league leave " + leagueCode)
		v.Restart()
		ada = v.Connect(ada.Key)
		lastWeek()
		v.has(v.list(ada, "top 24 --mode daily --date 2000-01-01")[2], "rank=3", "name=bob", "score=1")
		v.prints(ada, "top 24 --mode daily --period week --date 1999-12-28 --league "+leagueCode, "week of 1999-12-27, in Class 5B", "2     ada")

		code := v.object(ada, "league recode "+leagueCode).Text("code")
		v.refuses(v.Connect(bob.Key), "league join "+leagueCode, "no league has that code")
		if got := ada.Run("league delete "+code, ""); got.Status != 2 {
			t.Errorf("deleting without --yes gave %+v", got)
		}
		ada.Output("league delete --yes " + code)
		v.prints(ada, "league --json", "[]")
	})
}

func TestALeagueOnTheScreen(t *testing.T) {
	atVenue(t, func(v *venue) {
		ada, bob := v.player("ada"), v.player("bob")
		v.sit(v.Connect(nil), "").press("l").shows("ssh-keygen").press("q").shows("Leaderboards")
		owner := v.sit(ada, "").press("l", "n", "Second floor\r").shows("Second floor", "1 member", "league join")
		code := v.list(ada, "league")[0].Text("code")
		member := v.sit(bob, "").press("l", "e", "3333\r").shows("No league has that code").press("\x15", code+"\r").shows("2 members")
		v.scoresDailies(bob, 12)
		v.Pass(4 * time.Second)
		owner.press("q").shows("2 members", "12 +2").press("\x1b[H", arcadetest.Enter).hides("This week").shows("bob").press("q")
		member.press("m").hides("Delete").press("q", "b").shows("Boards · Second floor").press("l").shows("Leaderboards").press("q", "q")
		member.shows("You are #1 of 2 in Second floor, with 2 points").press("l")

		owner.press("\x1b[H", "m", "r").shows("Remove bob?").press("y").shows("Get a new code too?").press("n").shows("1 member").hides("bob")
		v.Pass(4 * time.Second)
		member.hides("Second floor").shows("no longer in that league").press("e", code+"\r").shows("You were removed")
		owner.press("m", "x", "n").shows("Second floor").press("x", "y").shows("Start a new league").hides("Second floor")
	})
}

func TestLeagueScreens(t *testing.T) {
	pinScreens(t, "league", func(g *gallery) {
		ada, grace, linus, taro, ken := g.player("ada"), g.player("grace"), g.player("linus"), g.player("山田たろう"), g.player("ken")
		g.pin(g.open(ada, "").press("l"), "none").press(arcadetest.CtrlC)
		g.league(ada, grace, linus, taro, ken)
		g.scoresDailies(grace, 44, 9, 7, 2048)
		g.scoresDailies(ada, 31, 10)
		g.scoresDailies(linus, 12, 0, 8)
		g.passOffline(49*time.Hour, ada, grace, linus, taro, ken)
		g.scoresDailies(taro, 52, 8, 6, 1904)
		g.scoresDailies(ada, 27, 10, 0, 2212)
		g.scoresDailies(grace, 19, 0, 9)
		s := g.pin(g.open(ada, ""), "lobby")
		g.pin(s.press("l"), "table")
		g.pin(s.press("m"), "menu")
		g.pin(s.press("q", arcadetest.Left), "last-week")
		g.pin(s.press("b").shows("week of 27 Dec", "grace"), "past-board")
	})
}

func TestPastBoardsOnTheScreen(t *testing.T) {
	atVenue(t, func(v *venue) {
		ada, bob := v.player("ada"), v.player("bob")
		v.scoreIn24(bob, "24").press(arcadetest.Escape, "y").toResult().press(arcadetest.CtrlC)
		v.passOffline(49*time.Hour, ada, bob)
		s := v.sit(ada, "").press("b", "2", "[").shows("2 Jan 2000", "Nobody scored")
		s.press("[").shows("1 Jan 2000", "bob").press("o").hides("bob").press("o", arcadetest.Enter).shows("Replay").press("q")
		s.press("p").shows("bob").hides("1 Jan 2000").press("q").shows("1 Jan 2000", "bob")
		s.press("]", "]", "]").shows("today").hides("bob")
		s.press("d", "2000-02-01\r").shows("in the future").press("\x15", "1999-12-28\r").shows("28 Dec 1999").hides("bob")
		s.press("\t", "\t").shows("week of 27 Dec", "bob")
		s.press("2", arcadetest.Left, arcadetest.Left).shows("Duel ratings have no past boards")
	})
}

func TestForgettingAnOwnerGivesUpTheirLeagueAndTheirContest(t *testing.T) {
	atVenue(t, func(v *venue) {
		ada, bob := v.player("ada"), v.player("bob")
		v.league(ada, bob)
		contest := v.object(ada, "contest create 24").Text("code")
		ada.Output("forget --yes")
		v.has(v.list(bob, "league")[0], "members=1", "owner=true")
		v.refuses(ada, "contest start "+contest, "host")
	})
}

func TestALeaguesCommandsSayWhatHappened(t *testing.T) {
	atVenue(t, func(v *venue) {
		ada, bob, eve := v.player("ada"), v.player("bob"), v.player("Eve")
		v.league(ada, bob)
		v.prints(eve, "league join ssh arcade.test league join "+leagueCode+".", "You are in Class 5B")
		v.prints(eve, "league join ssh -p 2222 arcade.test league join "+leagueCode, "You are in Class 5B")
		v.prints(bob, "league table", "-     ada (owner)")
		v.has(v.list(bob, "league table class 5b")[0], "rank=1")
		v.prints(ada, "league rename "+leagueCode+" Second floor", "now called Second floor")
		v.scoresDailies(bob, 7)
		v.prints(ada, "top snake --mode daily --date today --league 'second floor' --csv", "game,mode,rank,name,score,at,run\nsnake,daily,1,bob,7,2000-01-01T")
		v.prints(ada, "top snake --date Yesterday", "1999-12-31")
		v.prints(ada, "top snake --date 1999-12-2", "1999-12-02")
		v.prints(ada, "league remove "+leagueCode+" eve", "Removed Eve,")
		v.prints(ada, "league leave "+leagueCode, "bob is now the owner")
		v.prints(bob, "league leave "+leagueCode, "the league and its tables are deleted")
	})
}
