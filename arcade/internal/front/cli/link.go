package cli

import (
	"context"
	"time"
)

// claimTimeout is how long a guest who is leaving waits for a code.
const claimTimeout = 3 * time.Second

func (s *session) link() error {
	if len(s.call.operands) == 0 {
		return s.giveCode()
	}
	account := s.visit.Account
	if err := account.Link(s.ctx(), s.call.text(), s.visit.Origin()); err != nil {
		return err
	}
	if s.json() {
		return writeJSON(s.out(), struct {
			Name string `json:"name"`
		}{account.Player().Name})
	}
	s.say("Linked. You are %s.", account.Player().Name)
	return nil
}

func (s *session) giveCode() error {
	code, err := s.visit.Account.LinkCode(s.ctx())
	if err != nil {
		return err
	}
	if s.json() {
		return writeJSON(s.out(), struct {
			Code string `json:"code"`
		}{code})
	}
	if s.visit.Account.Player().Guest {
		s.say("Your code is %s. It works once, within seven days.", code)
		s.say("Make a key with ssh-keygen, and run: %s", s.line("link "+code))
		s.say("Never share it: whoever enters it gets your scores.")
		return nil
	}
	s.say("Your code is %s. It works once, within ten minutes.", code)
	s.say("On your other device, run: %s", s.line("link "+code))
	s.say("Never share it: whoever enters it becomes you.")
	return nil
}

func (s *session) unlink() error {
	if err := s.visit.Account.Unlink(s.ctx(), s.call.operand(0)); err != nil {
		return err
	}
	s.say("That key is no longer yours.")
	return nil
}

// offerClaim gives a guest who has scored the means to keep it, unless they have hung up.
func (s *session) offerClaim() {
	account := s.visit.Account
	gone := s.ctx().Err() != nil && s.dismissal() == nil
	if gone || s.visit.Hall.Local() || !account.Player().Guest || !account.HasScored() {
		return
	}
	ctx, cancel := context.WithTimeout(context.WithoutCancel(s.ctx()), claimTimeout)
	defer cancel()
	code, err := account.LinkCode(ctx)
	if err != nil {
		s.warn("arcade: no code to claim your scores could be made: %s", s.visit.Explain(err))
		return
	}
	s.warn("You played as a guest. To keep your scores, make a key with ssh-keygen,\nand within a week run:\n  %s\nNever share that code.",
		s.line("link "+code))
}
