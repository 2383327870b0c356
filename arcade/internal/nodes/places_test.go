package nodes

import (
	"context"
	"io"
	"slices"
	"testing"
	"testing/synctest"
	"time"

	"charm.land/log/v2"

	"example.com/arcade/arcade/internal/domain"
)

// These tests stand in for Run and the database, so as to choose the order of messages.

const room = "24/tea"

func node(id string) *Cluster {
	c := newCluster(domain.Node{ID: id}, nil, log.New(io.Discard))
	c.local = Local{Census: func(int) domain.Census { return domain.Census{} }, PeersChanged: func() {}}
	return c
}

// speak is a node's next message, with a report.
func speak(from *Cluster) message {
	synctest.Wait()
	return from.nextMessage(true, &report{Granted: []string{"never the same"}})
}

func deliver(m message, to ...*Cluster) {
	for _, c := range to {
		c.take(m)
	}
	synctest.Wait()
}

// talk has each node speak in turn, to all.
func talk(all ...*Cluster) {
	for _, c := range all {
		deliver(speak(c), all...)
	}
}

// seat is what has come of a Hold.
type seat struct {
	node    string
	release func()
}

func enter(c *Cluster) *seat {
	s := &seat{}
	go func() {
		other, release := c.Hold(context.Background(), room)
		if s.node, s.release = other.ID, release; release != nil {
			s.node = c.self.ID
		}
	}()
	synctest.Wait()
	return s
}

func wantAllOn(t *testing.T, node string, seats ...*seat) {
	t.Helper()
	for i, s := range seats {
		if s.node != node {
			t.Errorf("player %d is on %q, want %q", i+1, s.node, node)
		}
	}
}

func TestTheFirstClaimThatIsHeardHoldsAPlace(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		a, b := node("a"), node("b")
		talk(a, b)
		onA, onB := enter(a), enter(b)
		// The second report of each is made before any claim is heard.
		for _, m := range []message{speak(b), speak(a), speak(a), speak(b)} {
			deliver(m, a, b)
		}
		wantAllOn(t, "b", onA, onB, enter(a), enter(b))
	})
}

func TestAPlaceThatIsBeingGivenUpLetsNobodyIn(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		a, b := node("a"), node("b")
		talk(a, b)
		first := enter(a)
		talk(a, b)
		first.release()
		givingUp := speak(a)
		second, third := enter(a), enter(a)
		deliver(givingUp, a, b)
		onB := enter(b)
		talk(b, a)
		wantAllOn(t, "b", second, third, onB)
	})
}

func TestNodesThatBothOpenedAPlaceComeToAgree(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		a, b := node("a"), node("b")
		onA, onB := enter(a), enter(b)
		talk(a)
		talk(b)
		talk(b, a)
		newcomer := enter(b)
		wantAllOn(t, "a", onA, newcomer)
		if len(a.Lost()) > 0 || !slices.Equal(b.Lost(), []string{room}) {
			t.Errorf("a has lost %q, and b %q", a.Lost(), b.Lost())
		}
		onA.release()
		talk(a, b)
		wantAllOn(t, "b", onB, enter(a))
	})
}

func TestASilentNodesPlacesAreFreed(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		a, b := node("a"), node("b")
		enter(b)
		talk(a, b)
		wantAllOn(t, "b", enter(a))
		time.Sleep(forgetAfter + time.Second)
		a.forgetSilent()
		wantAllOn(t, "a", enter(a))
	})
}

func TestANodeThatIsHeardAgainIsNotWaitedFor(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		a, b := node("a"), node("b")
		talk(a, b)
		time.AfterFunc(beatEvery, func() { a.take(message{From: b.self}) })
		if began := time.Now(); a.AwaitForgetting(t.Context(), b.self) || time.Since(began) > 2*beatEvery {
			t.Errorf("a live node was taken for dead, or waited for for %v", time.Since(began))
		}
		time.AfterFunc(forgetAfter+beatEvery, func() { a.forgetSilent() })
		if !a.AwaitForgetting(t.Context(), b.self) {
			t.Error("a silent node was taken for alive")
		}
	})
}
