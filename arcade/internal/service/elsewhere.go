package service

import (
	"context"
	"errors"
	"net/netip"
	"slices"
	"time"

	"example.com/arcade/arcade/internal/domain"
	"example.com/arcade/arcade/internal/game"
	"example.com/arcade/arcade/internal/nodes"
	"example.com/arcade/arcade/internal/run"
	"example.com/arcade/engine"
)

// Elsewhere is the error for a request that another node must serve. The front
// gives its terminal up, and the session is relayed there.
type Elsewhere struct {
	// Node is zero for the one that has the connection.
	Node domain.Node
	// Opening is set by the full screen. Without it, the session's command runs again.
	Opening *Opening
}

func (e Elsewhere) Error() string { return "this is for the node at " + e.Node.Address }

// Task is what a relayed session runs: an Opening if it has one, or else a command.
type Task struct {
	Args    []string
	Opening *Opening
}

// Outcome is how a Task ended.
type Outcome struct {
	Status int
	// Onward is set if the session must move again. The node that has the connection moves it.
	Onward *Elsewhere
}

// BackToLobby sends a session to the lobby of the node that has its connection, and says why there.
func BackToLobby(why error) Outcome {
	return Outcome{Onward: &Elsewhere{Opening: &Opening{News: why.Error()}}}
}

// ErrNodeStopped is the news for a visitor who comes back from a node that is closing.
const ErrNodeStopped = domain.Refusal("the server that had your game has been stopped")

// errNodeClosing is what ErrClosing means while there are other nodes.
const errNodeClosing = domain.Refusal("this server is closing, but the arcade has others; connect again to go on")

// OutlastsNode reports whether this node is closing, and the visitor's connection is on another.
func (v *Visit) OutlastsNode() bool {
	return v.Relayed && v.Service.closing.Err() != nil && v.closedOut()
}

func (v *Visit) closedOut() bool { return errors.Is(v.Dismissal(), ErrClosing) }

// elsewhere sends a visitor to a node, or says why they cannot go. what is like "that room is".
func elsewhere(node domain.Node, what string) error {
	if node.Address == "" {
		return domain.Refusef("%s on another of this arcade's servers, and the host has not joined them with --node-address; "+
			"connecting again may land you there", what)
	}
	return Elsewhere{Node: node}
}

// Node is this one.
func (s *Service) Node() domain.Node { return s.Nodes.Self() }

// Identity is for the node that a visit is relayed to.
func (v *Visit) Identity() domain.Identity { return v.account.Identity() }

// GuestState goes to that node too, and comes back from it.
func (v *Visit) GuestState() domain.GuestState { return v.account.GuestState() }

// AdoptGuestState takes in another node's GuestState.
func (v *Visit) AdoptGuestState(state domain.GuestState) { v.account.AdoptGuestState(state) }

// MayHaveScored is for a visitor whose GuestState did not come back.
func (v *Visit) MayHaveScored() { v.account.MayHaveScored() }

// ConnectRelayed is Connect for a visitor whom another node has let in.
func (s *Service) ConnectRelayed(ctx context.Context, who domain.Identity, from netip.Addr) *Client {
	client := s.clientOf(s.players.EnterAs(ctx, who), from)
	client.relayed = true
	return client
}

// GoAway gives up the visitor's seat, and until back has another node list
// them, tell them news and keep their idle time. It may wait.
func (v *Visit) GoAway() (back func()) {
	v.Release()
	mark := func(by int32) {
		v.away.Add(by)
		v.Service.away.Add(by)
		v.idle.watching.Add(by)
		v.Touch()
		v.Service.PresenceChanged.Notify()
	}
	mark(1)
	return func() { mark(-1) }
}

// visitsHere are those that are not being relayed to another node.
func (s *Service) visitsHere() []*Visit {
	return slices.DeleteFunc(s.allVisits(), func(v *Visit) bool { return v.away.Load() > 0 })
}

func placeOf(terms game.Terms) string { return terms.Game.Name + "/" + terms.Room }

// tellOfLostPlaces is for those who wait for a duel where nobody will come: two
// nodes that could not hear each other both opened the place.
func (s *Service) tellOfLostPlaces() {
	const text = "Someone is waiting for you on another server. Leave and come again to meet them."
	lost := s.Nodes.Lost()
	if len(lost) == 0 {
		return
	}
	for _, v := range s.visitsHere() {
		live := v.LiveGame()
		if live == nil || live.Mode != engine.Duel || !slices.Contains(lost, placeOf(live.Terms)) {
			continue
		}
		if frame := live.seat.Frame(); frame.View == nil && !frame.Ended && !live.toldOfLostPlace.Swap(true) {
			v.Notice.Set(Notice{Text: text, At: time.Now()})
		}
	}
}

// holdPlace keeps the room, or the queue for quick matches, on this node until
// release. The room of an invitation is known to two players, who are both here.
func (v *Visit) holdPlace(terms game.Terms) (release func(), err error) {
	v.mu.Lock()
	invited := v.invitation != nil && v.invitation.room == terms.Room
	v.mu.Unlock()
	if terms.Bot != "" || invited {
		return func() {}, nil
	}
	other, release := v.Service.Nodes.Hold(v.ctx, placeOf(terms))
	switch {
	case release != nil:
		return release, nil
	case terms.Room == "":
		return nil, elsewhere(other, "someone is waiting for a quick match, but")
	}
	return nil, elsewhere(other, "that room is open")
}

// duel takes a seat on the node where the opponent is, or will come.
func (v *Visit) duel(terms game.Terms, front game.Front) (game.Seat, error) {
	release, err := v.holdPlace(terms)
	if err != nil {
		return nil, err
	}
	seat, err := v.sit(front, func(player run.Player) (run.Seat, error) { return v.Service.runs.Duel(player, terms) })
	if err != nil {
		release()
		return nil, err
	}
	// A room stays for rematches, and to turn a third player away.
	context.AfterFunc(v.LiveGame().listed, release)
	if terms.Room == "" && v.Service.Nodes != nil {
		matched := func() {
			if seat.Frame().View != nil {
				release()
			}
		}
		seat.Changed().Listen(matched) // for as long as there is a seat
		matched()
	}
	return seat, nil
}

// DuelElsewhere is an Elsewhere if another node keeps the visitor's seat in a duel, and otherwise nil.
func (v *Visit) DuelElsewhere() error {
	for _, peer := range v.Service.Nodes.Peers() {
		if !v.Relayed && peer.Address != "" && slices.Contains(peer.Duelling, v.Player().ID) {
			return Elsewhere{Node: peer.Node}
		}
	}
	return nil
}

// InvitationsElsewhere is an Elsewhere if the visitor's invitations are all on another node. It may wait.
func (v *Visit) InvitationsElsewhere() error {
	if v.Relayed || len(v.Invitations()) > 0 {
		return nil
	}
	return v.find(nodes.Question{Kind: askInvited, Player: v.Player().ID}, "your invitation is", nil)
}

// find is for something that this node lacks. It returns missing unless another has it. It may wait.
func (v *Visit) find(question nodes.Question, what string, missing error) error {
	s := v.Service
	if len(s.Nodes.Peers()) == 0 {
		return missing
	}
	if !s.searches.Allow() {
		return domain.Refusal("too many people are looking for each other just now; try again in a moment")
	}
	answers, silent := s.Nodes.Ask(v.ctx, question)
	switch {
	case len(answers) > 0:
		return elsewhere(answers[0].Node, what)
	case silent > 0:
		return domain.Refusal("another of this arcade's servers does not answer; try again in a few seconds")
	}
	return missing
}
