package cli

import (
	"example.com/arcade/arcade/internal/front/cli/narrate"
	"example.com/arcade/arcade/internal/play"
)

func (s *session) help() error {
	if len(s.call.operands) == 0 {
		return s.overview()
	}
	command, err := find(s.commands(), s.call.operand(0), "command")
	if err == nil {
		s.describe(command)
	}
	return err
}

func (s *session) overview() error {
	if s.visit == nil {
		return usage("say which command: solve or check")
	}
	h := s.visit.Hall
	s.say("%s", h.Name)
	if h.Welcome != "" {
		s.say("%s", h.Welcome)
	}
	s.say("\nUsage: %s\n", s.line("[COMMAND]"))
	var rows table
	for _, command := range s.commands() {
		if command.social && h.Local() || command.name == "admin" && h.Local() {
			continue
		}
		rows.add("", command.short(), command.summary)
	}
	s.print(rows)
	s.say("\nOn a terminal, no command opens the lobby, and games fill the screen:\n  %s", h.Command(h.Games[0].Name, true))
	s.say("Anywhere else they are played line by line, until you type quit.")
	s.say("Add --plain for a screen reader, or --json for a program.")
	return nil
}

func (s *session) describe(command *command) {
	s.say("Usage: %s\n\n%s", s.line(command.synopsis()), narrate.Sentence(command.summary))
	if command.details != nil {
		command.details(s)
	}
	if len(command.flags) == 0 {
		return
	}
	s.say("\nFlags:")
	var rows table
	for _, f := range command.flags {
		rows.add("", f.String(), f.summary)
	}
	s.print(rows)
}

func (s *session) listModes(game play.Game) {
	s.say("\nModes:")
	var rows table
	for _, mode := range game.Modes {
		rows.add("", mode.Name, mode.Summary)
	}
	s.print(rows)
}
