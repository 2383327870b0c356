package e2e_test

import (
	"strings"
	"testing"
	"time"

	"example.com/arcade/arcade/internal/arcadetest"
)

// invites starts an invitation in line mode.
func (v *venue) invites(client *arcadetest.Client, args string) *arcadetest.Lines {
	session := client.Lines("invite --json " + args)
	v.Pass(0)
	return session
}

// turnedDown checks that an invitation has ended with no duel, and why.
func (v *venue) turnedDown(session *arcadetest.Lines, reason string) {
	v.Helper()
	if status := session.Wait(); status != 1 || session.Stdout.String() != "" {
		v.Errorf("the exit status is %d, after %q", status, session.Stdout.String())
	}
	session.Stderr.WaitFor(v, reason)
}

func TestAnInvitationIsSentAndAnsweredOnScreen(t *testing.T) {
	atVenue(t, func(v *venue) {
		bob := v.sit(v.player("bob"), "")
		ada := v.sit(v.player("ada"), "").press("f").shows("bob").press(arcadetest.Enter, "i", "2").pastGuide().shows("Waiting for bob")
		bob.shows("ada invites you to a duel of 24").rang(1)
		ada.press("q").shows("Player · bob")
		bob.hides("invites").press("y").shows("Leaderboards").press("b")

		ada.press("i", "2")
		bob.shows("ada invites you").press("q", "y").shows("You vs ada")
		ada.shows("You vs bob").press(arcadetest.Escape, "y").toResult().shows("a friendly in a room").press("q").shows("Lost")
		bob.toResult()

		ada.press("i", "1")
		bob.shows("ada invites you to a duel of Snake").press("n").hides("invites")
		ada.shows("bob declined your invitation").press("i", "1").shows("bob has just declined")
	})
}

func TestAnInvitationWaitsForTheEndOfAGame(t *testing.T) {
	atVenue(t, func(v *venue) {
		bob := v.sit(v.player("bob"), "2048").press("a", "s", "d", "w")
		v.Pass(time.Second)
		before := bob.looks()
		ada := v.invites(v.player("ada"), "bob guess")
		if bob.rang(0).looks() != before {
			t.Errorf("the game was disturbed:\n%s", bob.Text())
		}
		bob.press("q", "y").toResult().shows("ada invites you").press("y").shows("ada")
		v.has(ada.Next(), "event=start", "game=guess", "opponent=bob")
	})
}

func TestAnInvitationIsAnsweredByCommand(t *testing.T) {
	atVenue(t, func(v *venue) {
		ada, bob, cy := v.player("ada"), v.player("bob"), v.player("cy")
		v.refuses(ada, "invite bob 24", "is not connected")
		v.refuses(ada, "invite ada 24", "nobody can duel themselves")
		v.refuses(bob, "accept", "you have no invitation")
		if got := ada.Run("invite bob 2048", ""); got.Status != 2 {
			t.Errorf("a game with no duel gave %+v", got)
		}

		if impatient := v.sit(bob, "invitations --wait").press(arcadetest.CtrlC); impatient.Wait() != 0 {
			t.Errorf("Ctrl-C gave:\n%s", impatient.Text())
		}
		waiting, playing := bob.Lines("invitations --wait"), bob.Lines("2048 --json")
		v.Pass(0)
		fromAda, fromCy := v.invites(ada, "BOB 24"), v.invites(cy, "bob snake")
		waiting.WaitFor("ssh arcade.test accept ada")
		playing.Stderr.WaitFor(v, "cy invites you to a duel of Snake")
		v.refuses(ada, "invite bob guess", "still waiting for an answer from bob")
		v.has(v.list(bob, "invitations")[1], "name=cy", "game=snake", "expires=2000-01-01T00:02:00Z")
		v.refuses(bob, "accept", "say whose invitation: ada, cy")
		v.refuses(cy, "accept ada", "you have no invitation")

		v.has(bob.Lines("accept Ada --json").Next(), "event=start", "game=24", "opponent=ada")
		v.has(fromAda.Next(), "event=start", "opponent=bob")
		v.Pass(2 * time.Minute)
		v.turnedDown(fromCy, "bob did not answer in time")

		fromCy = v.invites(cy, "bob snake")
		bob.Output("decline")
		v.turnedDown(fromCy, "bob declined")

		bob.Output("settings invitations off")
		v.refuses(v.player("dee"), "invite bob 24", "bob has turned invitations off")
	})
}

func TestTwoWhoInviteEachOtherMeet(t *testing.T) {
	atVenue(t, func(v *venue) {
		bob := v.player("bob")
		v.sit(bob, "")
		first := v.invites(v.player("ada"), "bob 24")
		v.has(v.invites(bob, "ada 24").Next(), "opponent=ada")
		v.has(first.Next(), "opponent=bob")
	})
}

func TestAGuestCannotPesterByComingBack(t *testing.T) {
	atVenue(t, func(v *venue) {
		bob := v.sit(v.player("bob"), "")
		guest := v.invites(v.Connect(nil), "bob 24")
		bob.press("n")
		v.turnedDown(guest, "bob declined")
		v.refuses(v.Connect(nil), "invite bob 24", "bob has just declined")
		v.refuses(v.Connect(arcadetest.NewKey(v)), "invite bob 24", "bob has just declined")

		// A classmate behind the same address is still welcome.
		v.invites(v.player("ada"), "bob 24")
		bob.shows("ada invites you").press("f", arcadetest.Left, "o").shows("Invitations are off.").press("o")
		v.Pass(10 * time.Minute)
		v.invites(v.Connect(nil), "bob 24")
		bob.shows("Invitations to a duel", "guest-")
	})
}

func TestAThirdPlayerIsToldThatARoomIsTaken(t *testing.T) {
	atVenue(t, func(v *venue) {
		ada, bob, cy := v.player("ada"), v.player("bob"), v.player("cy")
		ada.Output("settings watchers off")
		a, b := v.duel(ada, bob, "24 --room tea --json")
		v.refuses(cy, "duel 24 --room TEA --json", "the room tea is taken by ada and bob; choose another code, or watch them: ssh arcade.test watch bob")
		v.refuses(ada, "duel 24 --room tea", "already playing in that room")
		v.sit(cy, "duel 24 --room tea").shows("The room tea is taken.").press(arcadetest.Enter).shows("Watching bob").press(arcadetest.CtrlC)
		third := v.sit(cy, "").press("v", arcadetest.Down, "r").pastGuide().press("tea\r").shows("The room tea is taken.")

		a.Send("quit")
		a.Wait()
		b.Wait()
		v.Pass(3 * time.Second)
		third.hides("Enter watch").press("t").shows("Waiting for a friend")
	})
}

func TestARoomIsFreedWhenPlayersWhoWereCutOffDoNotComeBack(t *testing.T) {
	atVenue(t, func(v *venue) {
		ada, bob, cy := v.player("ada"), v.player("bob"), v.player("cy")
		v.sit(ada, "duel 24 --room tea")
		v.sit(bob, "duel 24 --room tea")
		v.drop(ada)
		back := v.Connect(ada.Key)
		v.sit(back, "resume").shows("bob")
		v.drop(back)
		v.drop(bob)
		v.refuses(cy, "duel 24 --room tea", "is taken")
		v.Pass(time.Minute)
		v.sit(cy, "duel 24 --room tea").shows("Waiting for a friend")
	})
}

// winsDuelOf24 answers five hands.
func winsDuelOf24(session *arcadetest.Lines) {
	for range 5 {
		session.Send(rightAnswerTo(session.Await("hand")))
	}
}

func TestLineModeHasARematchForWhoeverAsks(t *testing.T) {
	atVenue(t, func(v *venue) {
		ada, bob := v.player("ada"), v.player("bob")
		a, b := v.duel(ada, bob, "24 --json")
		a.Send("rematch")
		b.Send(" ＲＥＭＡＴＣＨ")
		winsDuelOf24(a)
		first := v.has(a.Await("over"), "winner=you").Text("run")
		v.has(a.Next(), "event=start", "opponent=bob")
		b.Await("over")

		// Asking once is good for one rematch, so bob's session ends by itself.
		a.Send("rematch")
		winsDuelOf24(b)
		v.ends(b, 0, "winner=you")
		if v.has(a.Await("over"), "winner=opponent").Text("run") == first {
			t.Error("the rematch is not a run of its own")
		}
		v.has(a.Next(), "event=no_rematch", "message=bob has left")
		if out := a.Stdout.String(); a.Wait() != 0 || strings.Count(out, `"over"`) != 2 || strings.Contains(out, "invalid") {
			t.Errorf("the session was:\n%s", out)
		}
	})
}

func TestARematchIsAgreedBetweenLineModeAndTheFullScreen(t *testing.T) {
	atVenue(t, func(v *venue) {
		a := v.player("ada").Lines("duel 24 --json")
		bob := v.sit(v.player("bob"), "duel 24")
		a.Send("rematch")
		winsDuelOf24(a)
		a.Await("over")
		bob.toResult().shows("ada wants a rematch!").press(arcadetest.Enter).shows("You vs ada")
		v.has(a.Next(), "event=start")

		a.Send("rematch")
		winsDuelOf24(a)
		a.Await("over")
		v.Pass(time.Minute)
		v.has(a.Next(), "event=no_rematch", "message=it was not agreed within a minute")
		a.Wait()
		bob.toResult().shows("ada has left")
	})
}

func TestAPersonAtATerminalIsAskedAboutARematch(t *testing.T) {
	atVenue(t, func(v *venue) {
		ada := v.player("ada")
		person := v.sit(ada, "duel 24 --plain")
		b := v.player("bob").Lines("duel 24 --json")
		b.Send("rematch")
		winsDuelOf24(b)
		b.Await("over")
		v.Pass(0)
		person.shows("Type rematch to play again, or quit.", "bob wants a rematch.").press("1+2\r").shows("The duel is over.").press("rematch\r")
		v.has(b.Next(), "event=start", "opponent=ada")
		person.press("quit\r")
		v.ends(b, 0, "forfeit=true")
		if status, runs := person.Wait(), len(v.list(ada, "history")); status != 0 || runs != 2 {
			t.Errorf("the exit status is %d, with %d runs", status, runs)
		}
	})
}

func TestAWatcherHearsOfAnInvitation(t *testing.T) {
	atVenue(t, func(v *venue) {
		bob := v.player("bob")
		v.sit(v.player("cy"), "2048")
		screen, lines := v.sit(bob, "watch cy"), bob.Lines("watch cy --plain")
		ada := v.invites(v.player("ada"), "bob 24")
		lines.WaitFor("ada invites you")
		screen.shows("Watching cy", "ada invites you to 24").press("y").shows("You vs ada")
		v.has(ada.Next(), "event=start")
	})
}

func TestNoInvitationComesBetweenPeopleAndTheirContest(t *testing.T) {
	atVenue(t, func(v *venue) {
		teacher, ada := v.player("teacher"), v.player("ada")
		code := v.object(teacher, "contest create 24").Text("code")
		projector := v.sit(teacher, "contest show "+code)
		v.sit(v.player("pupil"), "join "+code+" --as Kim")
		v.refuses(ada, "invite pupil 24", "pupil is in a contest")
		v.invites(ada, "teacher 24")
		projector.hides("ada").rang(0)
	})
}

func TestATakenRoomDoesNotEndAHeldRun(t *testing.T) {
	atVenue(t, func(v *venue) {
		cy := v.player("cy")
		v.duel(v.player("ada"), v.player("bob"), "24 --room tea --json")
		v.scoreIn24(cy, "24")
		v.sit(v.drop(cy), "duel 24 --room tea").shows("The room tea is taken.")
		v.wants(cy.Key, "24 classic 1", "")
	})
}
