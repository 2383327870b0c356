package engine

import (
	"slices"
	"strconv"
	"strings"
)

// ContestOption is set to 1 in a contest. A game that knows it then deals question after
// question, goes on after a miss, and shows no answer that the player did not find.
const ContestOption = "contest"

// Contest reports whether the setup has the [ContestOption].
func (s Setup) Contest() bool { return s.Option(ContestOption) == 1 }

// Option reads one of the player's choices by its name. It is 0 if none was made.
func (s Setup) Option(name string) int {
	if field := s.optionField(name); field != nil {
		return *field
	}
	for option := range strings.FieldsSeq(s.Options) {
		if text, found := strings.CutPrefix(option, name+"="); found {
			value, _ := strconv.Atoi(text)
			return value
		}
	}
	return 0
}

// WithOption returns the setup with one choice made, or with 0 withdrawn. A
// name has no space and no "=". The same choices give equal setups in any order.
func (s Setup) WithOption(name string, value int) Setup {
	if field := s.optionField(name); field != nil {
		*field = value
		return s
	}
	options := slices.DeleteFunc(strings.Fields(s.Options), func(option string) bool { return strings.HasPrefix(option, name+"=") })
	if value != 0 {
		options = append(options, name+"="+strconv.Itoa(value))
	}
	slices.Sort(options)
	s.Options = strings.Join(options, " ")
	return s
}

// optionField finds the three options that have fields of their own.
func (s *Setup) optionField(name string) *int {
	return map[string]*int{"speed": &s.Speed, "digits": &s.Digits, "tries": &s.Tries}[name]
}
