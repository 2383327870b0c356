package cli

import (
	"slices"

	"example.com/arcade/arcade/internal/cmdline"
)

// actions are a command's own commands, such as "admin kick". F is how they are run.
type actions[F any] []action[F]

type action[F any] struct {
	spec
	run F
}

// choose narrows a session's call to the action that it names.
func (a actions[F]) choose(s *session) (run F, err error) {
	specs := make([]spec, len(a))
	for i, action := range a {
		specs[i] = action.spec
	}
	i, err := s.call.Action(specs)
	return a[i].run, err
}

// flags are those that any of the actions takes.
func (a actions[F]) flags() (all flags) {
	for _, action := range a {
		for _, flag := range action.Flags {
			if !slices.Contains(all, flag) {
				all = append(all, flag)
			}
		}
	}
	return all
}

func (a actions[F]) help() string {
	var rows cmdline.Table
	for _, action := range a {
		rows.Add("", action.Short(), action.Summary)
	}
	return "\nActions:\n" + rows.String()
}
