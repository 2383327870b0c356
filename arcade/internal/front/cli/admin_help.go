package cli

import (
	"strings"

	"example.com/arcade/arcade/internal/cmdline"
	"example.com/arcade/arcade/internal/names"
	"example.com/arcade/arcade/internal/service"
)

// adminHelp answers "admin help", "admin help ACTION" and "admin ACTION --help",
// and reports whether the line was one of them.
func adminHelp(s *session, a service.Admin) (asked bool, err error) {
	first, second := s.call.Operand(0), s.call.Operand(1)
	topic, helpFirst := second, cmdline.IsHelp(first) || names.Word(first) == cmdline.Help.Name
	switch {
	case helpFirst && topic == "":
		return true, describe(s, s.call.Command)
	case helpFirst:
	case len(s.call.Operands) == 2 && cmdline.IsHelp(second):
		topic = first
	default:
		return false, nil
	}
	var specs []spec
	for _, action := range adminActions() {
		specs = append(specs, action.spec)
	}
	action, err := cmdline.Find(specs, topic, "admin action")
	if err != nil {
		return true, err
	}
	// A player must not get out of reach by taking the name --help.
	if !helpFirst && strings.HasPrefix(action.Operands, "NAME") {
		if _, _, err := a.Dossier(second); err == nil {
			return false, nil
		}
	}
	action.Name = "admin " + action.Name
	return true, describe(s, action)
}
