package cli

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"example.com/arcade/arcade/internal/cmdline"
	"example.com/arcade/arcade/internal/domain"
	"example.com/arcade/arcade/internal/feed"
	"example.com/arcade/arcade/internal/service"
	"example.com/arcade/arcade/internal/term"
	"example.com/arcade/engine"
)

func invite(s *session) error {
	if _, err := s.arcade.Check(service.Request{Game: s.call.Operand(1), Mode: engine.Duel}); err != nil {
		return misuse(err)
	}
	request, err := s.visit.Invite(s.call.Operand(0), s.call.Operand(1))
	if err != nil {
		return err
	}
	return play(s, request)
}

func accept(s *session) error {
	invitation, err := s.visit.InvitationFrom(s.call.Operand(0))
	if err != nil {
		return err
	}
	request, err := s.visit.Accept(invitation)
	if err != nil {
		return err
	}
	return play(s, request)
}

func decline(s *session) error {
	invitation, err := s.visit.InvitationFrom(s.call.Operand(0))
	if err != nil {
		return err
	}
	s.visit.Decline(invitation)
	s.out.Say("You declined %s's invitation. To have none: %s", invitation.From(), s.line("settings invitations off"))
	return nil
}

func invitations(s *session) error {
	type invitationJSON struct {
		Name    string `json:"name"`
		Game    string `json:"game"`
		Expires string `json:"expires"`
	}
	if err := s.visit.InvitationsElsewhere(); err != nil {
		return err
	}
	if !s.call.Has(waitFlag) {
		s.ignoreInput()
	} else if err := awaitInvitation(s); err != nil {
		return err
	}
	open := s.visit.Invitations()
	listed := []invitationJSON{}
	for _, invitation := range open {
		listed = append(listed, invitationJSON{invitation.From(), invitation.Game.Name, stamp(invitation.Expires)})
	}
	if s.json() {
		return cmdline.WriteJSON(&s.out, listed)
	}
	for _, invitation := range open {
		s.out.Say("%s", howToAnswer(s, invitation))
	}
	if len(open) == 0 {
		s.out.Say("Nobody has invited you.")
	}
	return nil
}

// awaitInvitation returns when there is one, or a person at a terminal presses Ctrl-C.
func awaitInvitation(s *session) error {
	switch me := s.visit.Player(); {
	case me.Settings.InvitationsOff:
		return domain.Refusef("you have turned invitations off; to turn them on: %s", s.line("settings invitations on"))
	case me.Guest:
		return domain.Refusal("a guest would be somebody else by the time of accepting: wait in the lobby, or make a key with ssh-keygen")
	default:
		s.out.Warn("Waiting for an invitation, as %s. Ctrl-C stops.", me.Name)
	}
	waiting, interrupt := context.WithCancel(s.visit.Context())
	defer interrupt()
	go term.ReadKeys(s.terminal.In, func(keys []term.Key) {
		if slices.ContainsFunc(keys, func(key term.Key) bool { return key.Code == term.CtrlC }) {
			interrupt()
		}
	})
	wakes, stop := feed.Wakes(&s.visit.News)
	defer stop()
	for len(s.visit.Invitations()) == 0 {
		select {
		case <-wakes:
		case <-waiting.Done():
			return s.visit.Context().Err()
		}
	}
	return nil
}

func howToAnswer(s *session, invitation *service.Invitation) string {
	from := invitation.From()
	return fmt.Sprintf("%s.\n  To play: %s\n  Or: %s", invitation.Words(), s.line("accept "+from), s.line("decline "+from))
}

// offerToWatch adds to the refusal of a room that is taken.
func offerToWatch(s *session, err error) error {
	taken, is := errors.AsType[domain.RoomTaken](err)
	if !is {
		return err
	}
	if live := s.arcade.RoomGame(taken); live != nil {
		return domain.Refusef("%v; choose another code, or watch them: %s", taken, s.line("watch "+live.Player().Name))
	}
	return domain.Refusef("%v; choose another code", taken)
}
