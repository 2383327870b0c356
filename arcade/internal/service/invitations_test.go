package service_test

import (
	"fmt"
	"testing"
	"time"

	"example.com/arcade/arcade/internal/game"
	"example.com/arcade/arcade/internal/service"
)

// pester invites someone, and stops waiting as soon as they have heard.
func (r rig) pester(from *service.Visit, name string) error {
	r.Helper()
	request, err := from.Invite(name, "24")
	if err != nil {
		return err
	}
	seat, err := from.Play(request, game.Plain)
	r.ok(err)
	from.FollowInvitation(seat)
	seat.Finish()
	return nil
}

func (r rig) namedAt(name, address string) *service.Visit {
	r.Helper()
	visit, err := r.tryEnter(name, address)
	r.ok(err)
	r.ok(visit.Rename(name))
	return visit
}

func TestInvitationsThatAreNotTakenUpAreLimited(t *testing.T) {
	withRig(t, func(r rig) {
		ada := r.named("ada")
		bob := r.named("bob")
		r.ok(r.pester(bob, "ada"))
		r.ok(r.pester(bob, "ada"))
		r.refused(r.pester(bob, "ada"), "ada has not taken up your last 2 invitations")

		// More names do not help an address, and more addresses only so far.
		for i := range 3 {
			r.ok(r.pester(r.named(fmt.Sprint("twin", i)), "ada"))
		}
		r.refused(r.pester(r.named("twin"), "ada"), "ada has had enough")
		for i := range 5 {
			r.ok(r.pester(r.namedAt(fmt.Sprint("far", i), fmt.Sprint("198.51.100.", i)), "ada"))
		}
		r.refused(r.pester(r.namedAt("far", "203.0.113.1"), "ada"), "ada has had enough")

		// Strangers do not shut out someone from ada's league.
		friend := r.named("friend")
		league, err := friend.CreateLeague("Office")
		r.ok(err)
		_, err = ada.JoinLeague(league.Code)
		r.ok(err)
		r.ok(r.pester(friend, "ada"))
		_, err = friend.Invite("ada", "2048")
		r.refused(err, "the games that have one are snake, 24, guess")

		for i := range 4 {
			r.ok(r.pester(bob, fmt.Sprint("far", i)))
			r.ok(r.pester(bob, fmt.Sprint("far", i)))
		}
		r.refused(r.pester(bob, "far4"), "10 of your invitations")

		r.Pass(10 * time.Minute)
		r.ok(r.pester(bob, "ada"))
	})
}

func TestInvitationsThatAreAcceptedCostNothing(t *testing.T) {
	withRig(t, func(r rig) {
		ada, bob := r.named("ada"), r.named("bob")
		for range 11 {
			request, err := bob.Invite("ada", "guess")
			r.ok(err)
			seat, err := bob.Play(request, game.Plain)
			r.ok(err)
			invitation := bob.FollowInvitation(seat)
			request, err = ada.Accept(invitation)
			r.ok(err)
			_, err = ada.Play(request, game.Plain)
			r.ok(err)
			if seat.Frame().View == nil || invitation.Unmet() != nil || len(ada.Invitations()) > 0 {
				t.Fatalf("the duel did not start, or left its invitation open: %v", invitation.Unmet())
			}
			ada.Release()
			bob.Release()
		}
	})
}
