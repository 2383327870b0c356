package e2e_test

import (
	"fmt"
	"io"
	"strings"
	"sync"
	"testing"
	"time"

	"example.com/arcade/arcade/internal/arcadetest"
)

// duel seats two players, the first in seat 0.
func (v *venue) duel(first, second *arcadetest.Client, args string) (a, b *arcadetest.Lines) {
	a = first.Lines("duel " + args)
	v.Pass(0)
	b = second.Lines("duel " + args)
	v.Pass(0)
	return a, b
}

func TestLineDuelOf24IsPlayedToFive(t *testing.T) {
	atVenue(t, func(v *venue) {
		ada := v.player("Ada")
		a, b := v.duel(ada, v.player("Bob"), "24 --json")
		v.has(a.Next(), "event=start", "game=24", "mode=duel", "opponent=Bob")
		v.has(b.Next(), "event=start", "opponent=Ada")
		a.Send("1+1")
		v.has(a.Next(), "event=invalid")

		// A wrong answer locks out, and gives no solution away.
		hand := v.has(a.Next(), "event=hand", "seconds=30")
		v.has(b.Next(), fmt.Sprint("cards=", hand["cards"]))
		a.Send(wrongAnswerTo(hand))
		v.has(a.Next(), "event=wrong", "solution=")
		v.has(b.Next(), "event=opponent_wrong")
		a.Send(rightAnswerTo(hand))
		v.has(a.Next(), "event=invalid")
		b.Send(rightAnswerTo(hand))
		v.has(b.Next(), "event=right")
		v.has(b.Next(), "event=round", "winner=you")
		v.has(a.Next(), "event=round", "winner=opponent", "score=0", "opponent_score=1")

		a.Await("hand")
		v.Pass(30 * time.Second)
		v.has(a.Next(), "event=timeout")
		v.has(a.Next(), "event=round", "winner=draw")

		for range 5 {
			a.Send(rightAnswerTo(a.Await("hand")))
			v.has(a.Await("round"), "winner=you")
		}
		run := v.ends(a, 0, "winner=you", "score=5", "ranked=false").Text("run")
		v.ends(b, 0, "winner=opponent", "score=1")

		replay := ada.Output("replay --json " + run)
		if strings.Count(replay, `"event":"round"`) != 7 || !strings.Contains(replay, `"winner":"you"}`) {
			v.Errorf("the replay is:\n%s", replay)
		}
		v.has(v.list(ada, "history")[0], "record=[wrong timeout right right right right right]", "opponent=Bob")
	})
}

func TestLineDuelGivesSimultaneousAnswersOneWinner(t *testing.T) {
	atVenue(t, func(v *venue) {
		a, b := v.duel(v.player("Ada"), v.player("Bob"), "24 --json")
		// Four hands cannot end the duel, so the slower answer always has a session to go to.
		for range 4 {
			answer := rightAnswerTo(a.Await("hand"))
			b.Await("hand")
			var sending sync.WaitGroup
			sending.Go(func() { a.Send(answer) })
			sending.Go(func() { b.Send(answer) })
			sending.Wait()
			if both := a.Await("round").Text("winner") + " " + b.Await("round").Text("winner"); both != "you opponent" && both != "opponent you" {
				v.Fatalf("the hand went to %s", both)
			}
		}
		v.Pass(0)
		a.Send("quit")
		points := v.ends(a, 0).Int("score") + v.ends(b, 0).Int("score")
		if late := strings.Count(a.Stdout.String()+b.Stdout.String(), "too late"); points != 4 || late != 4 {
			v.Errorf("four hands gave %d points and %d late answers", points, late)
		}
	})
}

func TestLineDuelOfGuessShowsOnlyTheOthersFeedback(t *testing.T) {
	atVenue(t, func(v *venue) {
		a, b := v.duel(v.player("Ada"), v.player("Bob"), "guess --json")
		// This comes during the countdown, and waits for its end. No secret starts with 0.
		b.Send("0123")
		v.has(b.Await("secret"), "digits=4", "tries=7")
		text := v.has(b.Next(), "event=feedback", "guess=0123", "left=6").Text("text")
		v.has(a.Await("opponent_feedback"), "guess=", "text="+text)

		v.Pass(59 * time.Second)
		a.Send("0987")
		a.Await("feedback")
		v.Pass(time.Second)
		v.has(b.Await("timeout"), "left=5")
		for _, miss := range []string{"0124", "0125", "0126", "0127", "0128"} {
			b.Send(miss)
			b.Await("feedback")
		}
		// Leaving with no tries left forfeits nothing: the end still comes.
		b.EndInput()
		v.Pass(time.Second)
		if strings.Contains(a.Stdout.String(), "012") {
			v.Errorf("Ada saw Bob's guesses:\n%s", a.Stdout.String())
		}
		deduceToTheEnd(a)
		winner := a.Await("round").Text("winner")
		over := v.ends(a, 0, "winner="+winner, "forfeit=", "opponent_guesses=[0123  0124 0125 0126 0127 0128]")
		v.ends(b, 0, "winner="+map[string]string{"you": "opponent", "draw": "draw"}[winner], "secret="+over.Text("secret"), "won=false")
		if found := strings.Contains(a.Stdout.String(), "0B4A"); found != (winner == "you") {
			v.Errorf("the winner is %q, and found is %t", winner, found)
		}
	})
}

func TestLineDuelOfSnakeRunsOnTheMatchsClock(t *testing.T) {
	atVenue(t, func(v *venue) {
		a, b := v.duel(v.player("Ada"), v.player("Bob"), "snake --json")
		first := a.Await("board")
		v.has(b.Await("board"), fmt.Sprint("opponent=", first["snake"]), fmt.Sprint("snake=", first["opponent"]))
		// Left alone, both reach a wall on the same tick. A reversal is ignored in silence.
		a.Send("left")
		v.has(a.Await("round"), "winner=draw")
		if out := a.Stdout.String(); strings.Contains(out, "invalid") || strings.Count(out, `"board"`) != 16 {
			v.Errorf("the first round was:\n%s", out)
		}
		for range 2 {
			a.Await("board")
			a.Send("up")
			v.has(a.Await("round"), "winner=opponent")
		}
		v.ends(a, 0, "winner=opponent", "cause=wall", "score=0")
		v.ends(b, 0, "winner=you", "score=2")
	})
}

func TestLineDuelIsForfeitedByLeavingAtAnyStage(t *testing.T) {
	ways := []func(*arcadetest.Lines){
		func(l *arcadetest.Lines) { l.Send("quit") },
		(*arcadetest.Lines).EndInput,
		func(l *arcadetest.Lines) { _ = l.Session.Close() },
	}
	stages := map[string][]time.Duration{
		// The countdown, play, and the rest after a round.
		"24":    {time.Second, 4 * time.Second, 34 * time.Second},
		"snake": {time.Second, 4 * time.Second, 5500 * time.Millisecond},
		"guess": {time.Second, 4 * time.Second},
	}
	atVenue(t, func(v *venue) {
		ada, bob := v.player("Ada"), v.player("Bob")
		played := 0
		for game, moments := range stages {
			for _, leave := range ways {
				waiting := ada.Lines("duel --json " + game)
				v.Pass(time.Second)
				leave(waiting)
				waiting.Wait()
				v.Pass(0)
				if out := waiting.Stdout.String(); out != "" || v.Service.Waiting(game) != 0 {
					v.Errorf("leaving the queue for %s printed %q, or left a place in it", game, out)
				}
				for _, moment := range moments {
					a, b := v.duel(ada, bob, game+" --json")
					v.Pass(moment)
					leave(a)
					v.ends(b, 0, "winner=you", "forfeit=true")
					a.Wait()
					played++
				}
			}
		}
		if mine, theirs := len(v.list(ada, "history")), len(v.list(bob, "history")); mine != played || theirs != played {
			v.Errorf("%d and %d runs are stored, want %d each", mine, theirs, played)
		}
	})
}

func TestLineDuelIsNotHeldUpByAStalledOpponent(t *testing.T) {
	atVenue(t, func(v *venue) {
		bob := v.player("Bob")
		a := v.player("Ada").Lines("duel 24 --json")
		stalled := v.stall(bob, "duel 24 --json")
		began := time.Now()
		a.Await("start")
		// The answers to these overflow Bob's SSH window.
		_, err := io.WriteString(stalled, strings.Repeat("?\n", 50_000))
		v.must(err)
		for range 5 {
			a.Send(rightAnswerTo(a.Await("hand")))
		}
		v.ends(a, 0, "winner=you", "score=5")
		if took := time.Since(began); took != 13*time.Second {
			v.Errorf("the duel took %v, want only its countdown and four rests", took)
		}
		v.Pass(0)
		if v.Service.Visitors() != 1 {
			v.Error("Bob's session was not stalled")
		}
		v.has(v.list(bob, "history")[0], "mode=duel", "opponent=Ada")
	})
}

// stall starts a command whose output is never read, and returns its input.
func (v *venue) stall(client *arcadetest.Client, command string) io.Writer {
	session, err := client.NewSession()
	v.must(err)
	in, err := session.StdinPipe()
	v.must(err)
	_, err = session.StdoutPipe()
	v.must(err)
	v.must(session.Start(command))
	return in
}
