package e2e_test

import (
	"fmt"
	"strings"
	"testing"
	"time"

	"example.com/arcade/arcade/internal/arcadetest"
)

// guessIn plays a command whose secret is seed 1's, and finds that at a try. It returns the run, which scores 6 less.
func (v *venue) guessIn(client *arcadetest.Client, command string, try int) string {
	v.Helper()
	misses := []string{"0123", "0124", "0125", "0126"}
	client = v.Connect(client.Key)
	session := client.Lines(command + " --plain")
	for _, guess := range append(misses[:try-1], "7356") {
		v.Pass(time.Second)
		session.Send(guess)
	}
	session.Wait()
	v.Pass(0)
	return v.list(client, "history --limit 1")[0].Text("run")
}

func TestChallengesAreListedAndEachIsNewOnce(t *testing.T) {
	atVenue(t, func(v *venue) {
		ada, bob, cy := v.player("ada"), v.player("bob"), v.player("cy")
		if got := ada.Output("challenges --json"); got != "[]\n" {
			t.Errorf("with none, the list is %q", got)
		}
		run := v.guessIn(ada, "guess --seed 1", 3)
		v.guessIn(bob, "challenge "+run, 5)
		best := v.guessIn(bob, "challenge "+run, 1)
		v.guessIn(ada, "challenge "+run, 4)
		if said := cy.Run("challenge "+run, "0123\n7356\n").Stdout; !strings.Contains(said, "your rank is 2. To see them: ssh arcade.test attempts "+run) {
			t.Errorf("the challenger was told:\n%s", said)
		}

		listed := v.list(ada, "challenges")
		if len(listed) != 3 {
			t.Fatalf("others made 3 attempts, and the list is %v", listed)
		}
		v.has(listed[1], "run="+run, "name=bob", "score=5", "mine=3", "at=2000-01-01T00:00:09Z", "attempt="+best, "new=true")
		v.has(v.list(ada, "challenges")[1], "attempt="+best, "new=false")
		v.sit(ada, "").hides("your 3")

		table := v.list(cy, "attempts "+strings.ToUpper(run))
		v.has(table[0], "rank=1", "name=bob", "score=5", "tries=2", "run="+best)
		v.has(table[2], "rank=3", "name=ada", "score=2")
		v.has(v.object(ada, "player BOB"), "name=bob", "challenges=map[mine:map[made:0 won:0] theirs:map[made:2 won:1]]")
		v.refuses(cy, "attempts nosuchrun", "there is no run")
	})
}

func TestTheAttemptsAtTodaysDailyWaitUntilItIsPlayed(t *testing.T) {
	atVenue(t, func(v *venue) {
		ada, bob := v.player("ada"), v.player("bob")
		ada.Run("daily 2048 --plain", "a\ns\nd\n")
		run := v.list(ada, "history")[0].Text("run")
		v.refuses(bob, "attempts "+run, "play it yourself first")
		bob.Run("daily 2048 --plain", "a\n")
		bob.Run("challenge "+run, "a\ns\nd\n")
		v.has(v.list(bob, "attempts "+run)[0], "name=bob")
	})
}

func TestAConnectedOwnerHearsOfAChallengeButNotOverAGame(t *testing.T) {
	atVenue(t, func(v *venue) {
		ada, bob := v.player("ada"), v.player("bob")
		run := v.guessIn(ada, "guess --seed 1", 3)
		screen := v.sit(ada, "")
		challenger := v.sit(bob, "challenge "+run)
		v.Pass(5 * time.Second)
		challenger.press("7356\r").toResult().shows("You are #1 of its challengers.")
		screen.shows("bob beat your 3 in Guess classic, with 5.")
		challenger.press("t").shows("To beat: 3 by ada", "★ 5").press("p").shows("This is how others see you.")

		v.Pass(time.Minute)
		screen.press("b")
		v.guessIn(bob, "challenge "+run, 2)
		screen.hides("with 4")
		v.guessIn(v.player("cy"), "challenge "+run, 3)
		screen.shows("cy matched your 3").press("q").shows("cy matched your 3").hides("bob beat")

		v.Pass(time.Minute)
		screen.press("4", "a", "s", "d", "w")
		v.Pass(time.Second)
		dee := v.player("dee")
		before := screen.looks()
		v.guessIn(dee, "challenge "+run, 4)
		if screen.looks() != before {
			t.Errorf("the game was disturbed:\n%s", screen.Text())
		}
		screen.press("q", "y").toResult().shows("dee challenged your 3 in Guess classic, and got 2.").press("q").hides("dee challenged")
		screen.press("h", arcadetest.Down, "t").shows("To beat: 3 by ada", "bob").press(arcadetest.CtrlC)

		lines := ada.Lines("2048 --plain")
		v.Pass(0)
		v.guessIn(dee, "challenge "+run, 2)
		lines.WaitFor("dee beat your 3 in Guess classic, with 4.")
		lines.EndInput()
		lines.Wait()
		for _, challenge := range v.list(ada, "challenges") {
			v.has(challenge, "new=false")
		}
	})
}

func TestNewsInTheLobbyTakesTurnsAndIsToldOnlyOnceShown(t *testing.T) {
	atVenue(t, func(v *venue) {
		ada := v.player("ada")
		run := v.guessIn(ada, "guess --seed 1", 3)
		for _, name := range []string{"bob", "cy", "dee"} {
			v.guessIn(v.player(name), "challenge "+run, 1)
		}
		v.sit(ada, "").shows("dee beat your 3", "(1/3)").press(arcadetest.CtrlC)
		screen := v.sit(ada, "").shows("cy beat your 3", "(1/2)").press("?")
		v.Pass(time.Minute)
		screen.press("q").shows("cy beat your 3")
		v.Pass(4 * time.Second)
		screen.shows("bob beat your 3", "(2/2)").press(arcadetest.CtrlC)
		v.sit(ada, "").hides("your 3").press(arcadetest.CtrlC)

		// What the Friends screen has told, the lobby does not tell again.
		v.guessIn(v.player("eve"), "challenge "+run, 1)
		v.guessIn(v.player("fay"), "challenge "+run, 1)
		v.sit(ada, "").shows("fay beat").press("f").shows("eve new").press("q").hides("your 3").press(arcadetest.CtrlC)

		for i := range 4 {
			v.guessIn(v.player(fmt.Sprint("fan", i)), "challenge "+run, 5)
		}
		v.sit(ada, "").shows("4 new challenges").press(arcadetest.CtrlC)
		v.sit(ada, "").shows("Friends 4 new").press("f").shows("fan0 new", "fan3 new", "★ 5 : 3").press("q").hides("4 new")
	})
}

func TestAPlayersPageHasTheirBestsAndOurDuels(t *testing.T) {
	atVenue(t, func(v *venue) {
		ada, bob := v.player("ada"), v.player("bob")
		bob.Run("2048 --plain", strings.Repeat("a\ns\nd\ns\n", 5))
		for _, adaLeaves := range []bool{true, false, false} {
			a, b := v.duel(ada, bob, "24 --json")
			if !adaLeaves {
				a, b = b, a
			}
			a.Send("quit")
			a.Wait()
			b.Wait()
		}
		bob.Output("name rob")
		page := v.has(v.object(ada, "player ＲＯＢ"), "name=rob", "here=false", "duels=map[drawn:0 lost:1 won:2]")
		if got, want := fmt.Sprint(page["bests"]), fmt.Sprint(v.object(bob, "me")["bests"]); got != want || !strings.Contains(got, "2048") {
			t.Errorf("the bests are %s, want %s", got, want)
		}
		if said := bob.Output("player ada"); !strings.Contains(said, "you won 1, lost 2 and drew 0") {
			t.Errorf("from the other side:\n%s", said)
		}
		v.refuses(ada, "player bob", "no player named")

		bob.Lines("2048 --plain")
		v.Pass(0)
		v.has(v.list(ada, "friends")[0], "name=rob", "game=2048", "invitations=true")
		v.sit(ada, "").press("w", "p").shows("Player · rob", "2048 classic, live", "Won").press("w").shows("Watching rob")

		guest := v.Connect(nil)
		name := v.object(guest, "me").Text("name")
		v.refuses(ada, "player "+name, "no player named")
		v.sit(guest, "")
		v.has(v.object(ada, "player "+name), "guest=true", "here=true", "bests=[]")
	})
}

func TestAChallengeNeedsAMoveAndDoesNotInterruptWhoeverDeclinesInvitations(t *testing.T) {
	atVenue(t, func(v *venue) {
		ada, bob := v.player("ada"), v.player("bob")
		run := v.guessIn(ada, "guess --seed 1", 3)
		bob.Run("challenge "+run, "")
		bob.Run("challenge "+run, "quit\n")
		v.prints(ada, "challenges --json", "[]")

		v.prints(ada, "settings invitations off", "effects      on\ninvitations  off")
		screen := v.sit(ada, "").press("b")
		bob.Run("challenge "+run, "0123\n0124\n0125\n0126\n0127\n0128\n0129\n0134\n0135\n0136\n")
		v.Pass(0)
		screen.hides("your 3")
		v.has(v.list(ada, "challenges")[0], "name=bob", "score=0", "new=true")
	})
}
