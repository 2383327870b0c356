package service

import (
	"crypto/rand"
	"fmt"
	"slices"
	"strings"
	"sync"
	"time"

	"example.com/arcade/arcade/internal/domain"
	"example.com/arcade/arcade/internal/game"
	"example.com/arcade/arcade/internal/names"
	"example.com/arcade/arcade/internal/nodes"
	"example.com/arcade/arcade/internal/players"
	"example.com/arcade/engine"
)

// InvitationLife is how long an invitation waits for its answer.
const InvitationLife = 2 * time.Minute

// invitations are those that are open on this node, the oldest first. None is stored.
type invitations struct {
	mu     sync.Mutex
	open   []*Invitation
	limits *players.InvitationLimits
}

// Invitation asks a player to a duel, in a room whose code nobody else knows.
// It is open while its sender waits there.
type Invitation struct {
	Game    *game.Definition
	Expires time.Time

	sender, invited *Visit
	room            string
	counted         players.CountedInvitation
	// These two are guarded by invitations.mu.
	timer *time.Timer
	unmet error
}

// Unmet is why the invitation has closed without a duel, if it has. Both sides' News fires then.
func (i *Invitation) Unmet() error {
	all := &i.sender.Service.invitations
	all.mu.Lock()
	defer all.mu.Unlock()
	return i.unmet
}

// From is the sender's name.
func (i *Invitation) From() string { return i.sender.Player().Name }

// To is the name of whoever is invited.
func (i *Invitation) To() string { return i.invited.Player().Name }

// Words tell the invited player of it, with no full stop.
func (i *Invitation) Words() string {
	return fmt.Sprintf("%s invites you to a duel of %s", i.From(), i.Game.Title)
}

// SentBy reports whether a visitor is the one who waits for the answer.
func (i *Invitation) SentBy(v *Visit) bool { return i.sender == v }

func (i *Invitation) notice() string {
	return i.Words() + ". Accept or decline in the lobby, or by command."
}

func errNotHere(name string) error {
	return domain.Refusef("%s is not connected; invitations reach nobody who is away", names.Quote(name))
}

// CheckInvitable lets a front say that someone cannot be invited before it asks for a game.
func (s *Service) CheckInvitable(id domain.PlayerID, name string) error {
	if present, here := s.FindPresent(id); here {
		return present.CheckInvitable()
	}
	return errNotHere(name)
}

// Invite prepares an invitation, on the node where the invited player is. The front plays
// the request, and then FollowInvitation sends it. If that player has just invited
// the visitor to the same game, this accepts instead. It may wait.
func (v *Visit) Invite(name, gameName string) (Request, error) {
	s := v.Service
	terms, err := s.Check(Request{Game: gameName, Mode: engine.Duel})
	if err != nil {
		if def, unknown := s.Game(gameName); unknown == nil {
			var duels []string
			for _, other := range game.With(s.Games, engine.Duel) {
				duels = append(duels, other.Name)
			}
			err = domain.Refusef("%s has no duel; the games that have one are %s", def.Name, strings.Join(duels, ", "))
		}
		return Request{}, err
	}
	invited := s.visitNamed(name)
	if invited == nil {
		return Request{}, v.find(nodes.Question{Kind: askNamed, Text: name}, names.Quote(name)+" is", errNotHere(name))
	}
	me, other := v.Player(), invited.Player()
	for _, theirs := range v.Invitations() {
		if theirs.sender.Player().ID == other.ID && theirs.Game == terms.Game {
			return v.join(theirs), nil
		}
	}
	if other.ID == me.ID {
		return Request{}, domain.Refusal("nobody can duel themselves")
	}
	now := Present{Name: other.Name, InvitationsOff: other.Settings.InvitationsOff, InContest: s.entrants()[other.ID]}
	if err := now.CheckInvitable(); err != nil {
		return Request{}, err
	}
	known, err := v.account.Knows(v.ctx, other)
	if err != nil {
		return Request{}, err
	}
	counted, err := s.invitations.allow(v, other, known)
	if err != nil {
		s.Refused("invitation")
		return Request{}, err
	}
	const codeLength = 10
	return v.join(&Invitation{
		Game: terms.Game, Expires: time.Now().Add(InvitationLife),
		sender: v, invited: invited, room: strings.ToLower(rand.Text()[:codeLength]), counted: counted,
	}), nil
}

func (all *invitations) allow(sender *Visit, to domain.Player, known bool) (players.CountedInvitation, error) {
	all.mu.Lock()
	defer all.mu.Unlock()
	me := sender.Player().ID
	for _, open := range all.open {
		if open.sender.Player().ID == me {
			return players.CountedInvitation{}, domain.Refusef("you are still waiting for an answer from %s", open.To())
		}
	}
	return all.limits.Count(sender.account, to, known)
}

func (v *Visit) join(invitation *Invitation) Request {
	v.mu.Lock()
	defer v.mu.Unlock()
	v.invitation = invitation
	return Request{Game: invitation.Game.Name, Mode: engine.Duel, Room: invitation.room}
}

// FollowInvitation is for a front that has just taken a seat in a duel. It is
// nil unless that came of Invite or Accept. The front gives the seat up if the
// invitation is Unmet before the duel starts.
func (v *Visit) FollowInvitation(seat game.Seat) *Invitation {
	v.mu.Lock()
	invitation := v.invitation
	v.invitation = nil
	v.mu.Unlock()
	if invitation == nil || invitation.room != seat.Terms().Room {
		return nil
	}
	if invitation.SentBy(v) {
		v.Service.send(invitation, seat)
	}
	return invitation
}

func (s *Service) send(invitation *Invitation, seat game.Seat) {
	all := &s.invitations
	all.mu.Lock()
	all.open = append(all.open, invitation)
	invitation.timer = time.AfterFunc(time.Until(invitation.Expires), func() {
		s.closeInvitation(invitation, domain.Refusef("no duel: %s did not answer in time", invitation.To()))
	})
	all.mu.Unlock()
	for _, visit := range s.visitsOfPlayer(invitation.invited.Player().ID) {
		visit.mention(invitation.notice())
		visit.News.Notify()
	}

	var settled sync.Once
	follow := func() {
		switch frame := seat.Frame(); {
		case frame.View != nil:
			settled.Do(func() {
				invitation.counted.Accepted()
				s.closeInvitation(invitation, nil)
			})
		case frame.Ended:
			settled.Do(func() {
				s.closeInvitation(invitation, domain.Refusef("too late: %s has stopped waiting", invitation.From()))
			})
		}
	}
	seat.Changed().Listen(follow) // for as long as there is a seat
	follow()
}

// closeInvitation does nothing if it is closed already. It takes no visit's lock.
func (s *Service) closeInvitation(invitation *Invitation, unmet error) {
	all := &s.invitations
	all.mu.Lock()
	i := slices.Index(all.open, invitation)
	if i >= 0 {
		all.open = slices.Delete(all.open, i, i+1)
		invitation.timer.Stop()
		invitation.unmet = unmet
	}
	all.mu.Unlock()
	if i < 0 {
		return
	}
	invitation.sender.News.Notify()
	for _, visit := range s.visitsOfPlayer(invitation.invited.Player().ID) {
		if visit.Notice.Get().Text == invitation.notice() {
			visit.Notice.Set(Notice{})
		}
		visit.News.Notify()
	}
}

// Invitations lists those that the visitor can answer, the oldest first.
func (v *Visit) Invitations() (mine []*Invitation) {
	me, all := v.Player(), &v.Service.invitations
	if me.Settings.InvitationsOff {
		return nil
	}
	all.mu.Lock()
	defer all.mu.Unlock()
	for _, open := range all.open {
		if open.invited.Player().ID == me.ID {
			mine = append(mine, open)
		}
	}
	return mine
}

func (s *Service) invitersOf(player domain.PlayerID) (senders []*Visit) {
	s.invitations.mu.Lock()
	defer s.invitations.mu.Unlock()
	for _, open := range s.invitations.open {
		if open.invited.Player().ID == player {
			senders = append(senders, open.sender)
		}
	}
	return senders
}

// InvitationFrom finds one by its sender's name. With no name it is the only one. It may wait.
func (v *Visit) InvitationFrom(name string) (*Invitation, error) {
	if err := v.InvitationsElsewhere(); err != nil {
		return nil, err
	}
	var senders []string
	mine, key := v.Invitations(), names.Key(strings.TrimSpace(name))
	for _, invitation := range mine {
		if names.Key(invitation.From()) == key || key == "" && len(mine) == 1 {
			return invitation, nil
		}
		senders = append(senders, invitation.From())
	}
	switch {
	case len(mine) == 0:
		return nil, domain.Refusef("you have no invitation; one lasts %d minutes, while its sender waits", InvitationLife/time.Minute)
	case key == "":
		return nil, domain.Refusef("say whose invitation: %s", strings.Join(senders, ", "))
	}
	return nil, domain.Refusef("you have no invitation from %s, only from %s", names.Quote(name), strings.Join(senders, ", "))
}

// Accept gives the request that meets an invitation's sender. The front plays it, and calls FollowInvitation.
func (v *Visit) Accept(invitation *Invitation) (Request, error) {
	if !slices.Contains(v.Invitations(), invitation) {
		return Request{}, domain.Refusef("too late: %s has stopped waiting", invitation.From())
	}
	return v.join(invitation), nil
}

// Decline tells the sender, who cannot ask again for a while.
func (v *Visit) Decline(invitation *Invitation) {
	invitation.counted.Declined()
	v.Service.closeInvitation(invitation, domain.Refusef("no duel: %s declined your invitation", invitation.To()))
}
