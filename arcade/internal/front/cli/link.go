package cli

import "example.com/arcade/arcade/internal/cmdline"

func link(s *session) error {
	if len(s.call.Operands) == 0 {
		return giveCode(s)
	}
	if err := s.visit.Link(s.call.Text()); err != nil {
		return err
	}
	if s.json() {
		return cmdline.WriteJSON(&s.out, struct {
			Name string `json:"name"`
		}{s.visit.Player().Name})
	}
	s.out.Say("Linked. You are %s.", s.visit.Player().Name)
	return nil
}

func giveCode(s *session) error {
	code, err := s.visit.LinkCode()
	if err != nil {
		return err
	}
	if s.json() {
		return cmdline.WriteJSON(&s.out, struct {
			Code string `json:"code"`
		}{code})
	}
	if s.visit.Player().Guest {
		s.out.Say("Your code is %s. It works once, within seven days.", code)
		s.out.Say("Make a key with ssh-keygen, and run: %s", s.line("link "+code))
		s.out.Say("Never share it: whoever enters it gets your scores.")
		return nil
	}
	s.out.Say("Your code is %s. It works once, within ten minutes.", code)
	s.out.Say("On your other device, run: %s", s.line("link "+code))
	s.out.Say("Never share it: whoever enters it becomes you.")
	return nil
}

func unlink(s *session) error {
	return s.confirm(s.visit.Unlink(s.call.Operand(0)), "That key is no longer yours.")
}

func offerPartingCode(s *session) {
	if code, err := s.visit.PartingCode(); err != nil {
		s.out.Warn("arcade: no code to claim your scores could be made: %s", s.visit.Explain(err))
	} else if code != "" {
		s.out.Warn("You played as a guest. To keep your scores, make a key with ssh-keygen,\nand within a week run:\n  %s\nNever share that code.",
			s.line("link "+code))
	}
}
