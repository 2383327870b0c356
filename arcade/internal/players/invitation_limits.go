package players

import (
	"net/netip"
	"time"

	"example.com/arcade/arcade/internal/domain"
)

// These count, within invitationMinutes, the invitations that were not accepted.
const (
	invitationMinutes = 10

	invitationsToOne        = 2
	invitationsSent         = 10
	invitationsReceived     = 10
	addressInvitationsToOne = 5
	addressInvitations      = 100
)

// InvitationLimits keep invitations from being used to pester. They protect
// people and not the server, so NoRateLimits does not lift them.
type InvitationLimits struct {
	declined, toOne, addressToOne *limiter[invitationRoute]
	sent, received                *limiter[domain.PlayerID]
	address                       *limiter[netip.Prefix]
}

// invitationRoute is from a player, or from an address, to a player.
type invitationRoute struct {
	from    domain.PlayerID
	address netip.Prefix
	to      domain.PlayerID
}

// NewInvitationLimits starts with nothing counted.
func NewInvitationLimits() *InvitationLimits {
	const span = invitationMinutes * time.Minute
	return &InvitationLimits{
		declined:     newLimiter[invitationRoute](1, span),
		toOne:        newLimiter[invitationRoute](invitationsToOne, span),
		addressToOne: newLimiter[invitationRoute](addressInvitationsToOne, span),
		sent:         newLimiter[domain.PlayerID](invitationsSent, span),
		received:     newLimiter[domain.PlayerID](invitationsReceived, span),
		address:      newLimiter[netip.Prefix](addressInvitations, span),
	}
}

// CountedInvitation is an invitation as the limits know it.
type CountedInvitation struct {
	limits           *InvitationLimits
	sender           domain.PlayerID
	route, byAddress invitationRoute
	known            bool
}

// Count counts an invitation, or says why it may not be sent. Calls must not overlap.
// What strangers have used up does not hold back a sender who is known to the player.
func (l *InvitationLimits) Count(from *Account, to domain.Player, known bool) (CountedInvitation, error) {
	sender := from.Player()
	c := CountedInvitation{l, sender.ID, invitationRoute{from: sender.ID, to: to.ID}, invitationRoute{address: from.Origin, to: to.ID}, known}
	// A guest or a new key is somebody else at every connection, so their address stands for them.
	if sender.Guest || !stored(sender) {
		c.route = c.byAddress
	}
	wait := func(why string, args ...any) (CountedInvitation, error) {
		return c, domain.Refusef("not now: "+why+"; try again in %d minutes", append(args, invitationMinutes)...)
	}
	switch {
	case l.declined.full(c.route):
		return wait("%s has just declined an invitation", to.Name)
	case l.toOne.full(c.route):
		return wait("%s has not taken up your last %d invitations", to.Name, invitationsToOne)
	case !known && (l.addressToOne.full(c.byAddress) || l.received.full(to.ID)):
		return wait("%s has had enough invitations for now", to.Name)
	case l.sent.full(sender.ID):
		return wait("%d of your invitations were not taken up", invitationsSent)
	case l.address.full(from.Origin):
		return wait("%d invitations from your address were not taken up", addressInvitations)
	}
	l.toOne.count(c.route, 1)
	if !known {
		l.addressToOne.count(c.byAddress, 1)
		l.received.count(to.ID, 1)
	}
	l.sent.count(sender.ID, 1)
	l.address.count(from.Origin, 1)
	return c, nil
}

// Accepted takes the invitation out of every count: it was welcome.
func (c CountedInvitation) Accepted() {
	l := c.limits
	l.toOne.refund(c.route)
	if !c.known {
		l.addressToOne.refund(c.byAddress)
		l.received.refund(c.route.to)
	}
	l.sent.refund(c.sender)
	l.address.refund(c.byAddress.address)
}

// Declined begins a pause. It covers the guests of the sender's address too,
// whom the sender could otherwise come back as.
func (c CountedInvitation) Declined() {
	c.limits.declined.count(c.route, 1)
	c.limits.declined.count(c.byAddress, 1)
}
