package cli

import (
	"strings"

	"example.com/arcade/arcade/internal/cmdline"
	"example.com/arcade/arcade/internal/phrase"
)

func help(s *session) error {
	if len(s.call.Operands) == 0 {
		return overview(s)
	}
	command, err := cmdline.Find(s.table.specs, s.call.Operand(0), "command")
	if err != nil {
		return err
	}
	return describe(s, command)
}

func overview(s *session) error {
	s.out.Say("%s", strings.TrimSpace(s.arcade.Name+"\n"+s.arcade.Welcome))
	s.out.Say("\nUsage: %s\n", s.line("[COMMAND]"))
	var rows cmdline.Table
	for _, command := range s.table.specs {
		if needsServer := s.table.byName[command.Name].social || command.Name == "admin"; !needsServer || !s.arcade.Local() {
			rows.Add("", command.Short(), command.Summary)
		}
	}
	s.out.Say("%s", rows)
	s.out.Say("\nOn a terminal, no command opens the lobby, and games fill the screen:\n  %s", s.arcade.Command(s.arcade.Games[0].Name, true))
	s.out.Say("Anywhere else they are played line by line, until you type quit.")
	s.out.Say("Add --plain for a screen reader, or --json for a program.")
	return nil
}

func describe(s *session, command *cmdline.Command) error {
	s.out.Say("Usage: %s\n\n%s", s.line(command.Synopsis()), phrase.Sentence(command.Summary))
	if command.Details != "" {
		s.out.Say("%s", command.Details)
	}
	if len(command.Flags) > 0 {
		var rows cmdline.Table
		for _, f := range command.Flags {
			rows.Add("", f.String(), f.Summary)
		}
		s.out.Say("\nFlags:\n%s", rows)
	}
	return nil
}
