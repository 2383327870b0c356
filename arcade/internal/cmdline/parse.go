package cmdline

import (
	"maps"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/prometheus/common/model"
	"golang.org/x/text/width"

	"example.com/arcade/arcade/internal/names"
	"example.com/arcade/engine"
)

// Call is a command line that has been understood.
type Call struct {
	// Command is nil if the line has only flags.
	Command  *Command
	Operands []string
	flags    map[string]string
}

// Parse reads the words of a command line.
func Parse(commands []Command, words []string) (Call, error) {
	known := []Flag{Plain, Help}
	for _, command := range commands {
		known = append(known, command.Flags...)
	}
	c := Call{flags: map[string]string{}}
	for len(words) > 0 {
		word := words[0]
		words = words[1:]
		var err error
		switch name, value, isFlag := cutFlag(word); {
		case isFlag:
			words, err = c.takeFlag(known, name, value, words)
		case c.Command == nil:
			c.Command, err = Find(commands, word, "command")
		case word == "--":
			c.Operands, words = append(c.Operands, words...), nil
		default:
			c.Operands = append(c.Operands, word)
		}
		if err != nil {
			return c, err
		}
		if c.Command != nil && c.Command.Verbatim {
			c.Operands = words
			return c, nil
		}
	}
	return c, c.check()
}

// Action narrows a call to the action that its first operand names, as in
// "admin kick", and returns that action's index.
func (c *Call) Action(actions []Command) (int, error) {
	if len(c.Operands) == 0 {
		return 0, Usagef("%s needs an action: help %[1]s lists them", c.Command.Name)
	}
	found, err := Find(actions, c.Operands[0], c.Command.Name+" action")
	if err != nil {
		return 0, err
	}
	action := *found
	action.Name = c.Command.Name + " " + action.Name
	wasVerbatim := c.Command.Verbatim
	if c.Command, c.Operands = &action, c.Operands[1:]; wasVerbatim {
		if err := c.parseRest(); err != nil {
			return 0, err
		}
	}
	return slices.IndexFunc(actions, func(other Command) bool { return other.Name == found.Name }), c.check()
}

// parseRest reads the flags of a Verbatim command's action. An action that takes
// none, or is given only the words that it needs, may have a name like --ada for an operand.
func (c *Call) parseRest() error {
	action := *c.Command
	maps.DeleteFunc(c.flags, func(name, _ string) bool { return !slices.Contains(flagNames(action.accepted()), "--"+name) })
	if len(action.Flags) == 0 || len(c.Operands) <= action.leastOperands() {
		return nil
	}
	call, err := Parse([]Command{action}, append([]string{action.Name}, c.Operands...))
	maps.Copy(c.flags, call.flags)
	c.Operands = call.Operands
	return err
}

// IsHelp reports whether a word asks for help.
func IsHelp(word string) bool {
	name, _, _ := cutFlag(word)
	return name == Help.Name
}

// cutFlag reads --name and --name=value. A nil value means that there was no "=".
func cutFlag(word string) (name string, value *string, isFlag bool) {
	if i := strings.IndexAny(word, "=＝"); i >= 0 {
		_, after, _ := strings.Cut(width.Fold.String(word[i:]), "=")
		word, value = word[:i], &after
	}
	key := names.Key(word)
	if key == "-h" {
		return Help.Name, value, true
	}
	// Phones and word processors turn two hyphens into a dash.
	for _, dashes := range []string{"--", "—", "–"} {
		if name, ok := strings.CutPrefix(key, dashes); ok && name != "" && name[0] >= 'a' && name[0] <= 'z' {
			return name, value, true
		}
	}
	return "", nil, false
}

func (c *Call) takeFlag(known []Flag, name string, value *string, rest []string) ([]string, error) {
	suggested := known
	if c.Command != nil {
		suggested = c.Command.accepted()
	}
	known = slices.Concat(suggested, known)
	i := slices.IndexFunc(known, func(f Flag) bool { return f.Name == name })
	if i < 0 {
		return nil, Usagef("there is no flag %s%s", names.Quote("--"+name), suggest("--"+name, flagNames(suggested), ""))
	}
	f := known[i]
	switch {
	case f.Value == "" && value != nil:
		return nil, Usagef("--%s takes no value", name)
	case f.Value == "":
		c.flags[name] = ""
		return rest, nil
	case value == nil && len(rest) > 0:
		if _, _, isFlag := cutFlag(rest[0]); !isFlag {
			value, rest = &rest[0], rest[1:]
		}
	}
	if value == nil || names.Key(*value) == "" {
		return nil, Usagef("--%s needs a value: %s", name, f)
	}
	c.flags[name] = engine.FoldDigits(*value)
	if f.Value == Duration && len(rest) > 0 && !isDuration(*value) && isDuration(*value+rest[0]) && !isDuration(rest[0]) {
		c.flags[name] += " " + rest[0]
		rest = rest[1:]
	}
	return rest, nil
}

func isDuration(typed string) bool {
	_, err := ParseDuration("", typed)
	return err == nil
}

func (c *Call) check() error {
	if c.Command == nil || c.Has(Help) {
		return nil
	}
	for _, name := range slices.Sorted(maps.Keys(c.flags)) {
		if !slices.Contains(flagNames(c.Command.accepted()), "--"+name) {
			return Usagef("%s takes no --%s; usage: %s", c.Command.Name, name, c.Command.Synopsis())
		}
	}
	if err := c.NotWithJSON(Plain); err != nil {
		return err
	}
	return c.Command.CheckOperands(c.Operands)
}

// NotWithJSON refuses a flag for another format beside --json.
func (c *Call) NotWithJSON(other Flag) error {
	if c.Has(JSON) && c.Has(other) {
		return Usagef("choose --json or --%s, not both", other.Name)
	}
	return nil
}

// Has reports whether a flag was given.
func (c *Call) Has(f Flag) bool {
	_, given := c.flags[f.Name]
	return given
}

// Value is what followed a flag, with digits of any script as 0 to 9, or "" if it was not given.
func (c *Call) Value(f Flag) string { return c.flags[f.Name] }

// Operand is the i-th, or "" if there are fewer.
func (c *Call) Operand(i int) string {
	if i < len(c.Operands) {
		return c.Operands[i]
	}
	return ""
}

// Text is the operands as they were before they were split.
func (c *Call) Text() string { return strings.Join(c.Operands, " ") }

// Number reads a flag that counts from 1, or gives otherwise if it is absent.
func (c *Call) Number(f Flag, most, otherwise int) (int, error) {
	if !c.Has(f) {
		return otherwise, nil
	}
	n, err := strconv.Atoi(names.Key(c.Value(f)))
	if err != nil || n < 1 || n > most {
		return 0, Usagef("--%s is a whole number from 1 to %d, not %s", f.Name, most, names.Quote(c.Value(f)))
	}
	return n, nil
}

// Duration reads a flag that is a length of time, or gives otherwise if it is absent.
func (c *Call) Duration(f Flag, otherwise time.Duration) (time.Duration, error) {
	if !c.Has(f) {
		return otherwise, nil
	}
	return ParseDuration("--"+f.Name, c.Value(f))
}

var shortUnits = strings.NewReplacer(" ", "", "weeks", "w", "week", "w", "days", "d", "day", "d", "hours", "h", "hour", "h",
	"minutes", "m", "minute", "m", "mins", "m", "min", "m", "seconds", "s", "second", "s", "secs", "s", "sec", "s")

// ParseDuration reads a time above 0, like 90s, 1h30m or 7 days. what names it in the error.
func ParseDuration(what, typed string) (time.Duration, error) {
	text := shortUnits.Replace(engine.FoldDigits(names.Key(typed)))
	length, err := time.ParseDuration(text)
	if inDays, dayErr := model.ParseDuration(text); err != nil {
		length, err = time.Duration(inDays), dayErr
	}
	if err != nil || length <= 0 {
		return 0, Usagef("%s is a time with its unit, like 90s, 10m, 2h or 7d, not %s", what, names.Quote(typed))
	}
	return length, nil
}
