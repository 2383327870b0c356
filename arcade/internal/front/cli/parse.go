package cli

import (
	"slices"
	"strconv"
	"strings"

	"golang.org/x/text/width"

	"example.com/arcade/arcade/internal/names"
)

// call is a command line that has been understood.
//
// It is parsed here, not by kong, because names ignore case and width, flags
// may come before the command, and an operand may start with a minus sign.
type call struct {
	// command is nil if the line has only flags.
	command  *command
	operands []string
	flags    map[flag]string
}

func parse(commands []command, words []string) (call, error) {
	c := call{flags: map[flag]string{}}
	for len(words) > 0 {
		word := words[0]
		words = words[1:]
		var err error
		switch name, value, isFlag := cutFlag(word); {
		case isFlag:
			words, err = c.takeFlag(name, value, words)
		case c.command == nil:
			c.command, err = find(commands, word, "command")
		case word == "--":
			c.operands, words = append(c.operands, words...), nil
		default:
			c.operands = append(c.operands, word)
		}
		if err != nil {
			return c, err
		}
		if c.command != nil && c.command.verbatim {
			c.operands, c.flags = words, nil
			return c, nil
		}
	}
	return c, c.check()
}

func find(commands []command, word, kind string) (*command, error) {
	key := names.Key(word)
	known := make([]string, len(commands))
	for i := range commands {
		if commands[i].name == key {
			// A copy, so that a long session does not hold on to the whole table.
			return new(commands[i]), nil
		}
		known[i] = commands[i].name
	}
	return nil, usagef("there is no %s %s%s", kind, quote(word), suggest(key, known, "; help lists them"))
}

// cutFlag reads --name and --name=value. A nil value means that there was no "=".
func cutFlag(word string) (name string, value *string, isFlag bool) {
	if i := strings.IndexAny(word, "=＝"); i >= 0 {
		_, after, _ := strings.Cut(width.Fold.String(word[i:]), "=")
		word, value = word[:i], &after
	}
	key := names.Key(word)
	if key == "-h" {
		return helpFlag.name, value, true
	}
	// Phones and word processors turn two hyphens into a dash.
	for _, dashes := range []string{"--", "—", "–"} {
		if name, ok := strings.CutPrefix(key, dashes); ok && name != "" && name[0] >= 'a' && name[0] <= 'z' {
			return name, value, true
		}
	}
	return "", nil, false
}

func (c *call) takeFlag(name string, value *string, rest []string) ([]string, error) {
	all := allFlags()
	i := slices.IndexFunc(all, func(f flag) bool { return f.name == name })
	if i < 0 {
		if c.command != nil {
			all = c.command.accepted()
		}
		return nil, usagef("there is no flag %s%s", quote("--"+name), suggest("--"+name, flagNames(all), ""))
	}
	f := all[i]
	switch {
	case f.value == "" && value != nil:
		return nil, usagef("--%s takes no value", f.name)
	case f.value == "":
		c.flags[f] = ""
		return rest, nil
	case value == nil && len(rest) > 0:
		if _, _, isFlag := cutFlag(rest[0]); !isFlag {
			value, rest = &rest[0], rest[1:]
		}
	}
	if value == nil || names.Key(*value) == "" {
		return nil, usagef("--%s needs a value: %s", f.name, f)
	}
	c.flags[f] = *value
	return rest, nil
}

func (c *call) check() error {
	if c.command == nil || c.has(helpFlag) {
		return nil
	}
	for _, f := range allFlags() {
		if c.has(f) && !slices.Contains(c.command.accepted(), f) {
			return usagef("%s takes no --%s; usage: %s", c.command.name, f.name, c.command.synopsis())
		}
	}
	for _, other := range []flag{plainFlag, csvFlag} {
		if c.has(jsonFlag) && c.has(other) {
			return usagef("choose --json or --%s, not both", other.name)
		}
	}
	return c.command.count(c.operands)
}

func (c *call) has(f flag) bool {
	_, given := c.flags[f]
	return given
}

// operand is the i-th, or "" if there are fewer.
func (c *call) operand(i int) string {
	if i < len(c.operands) {
		return c.operands[i]
	}
	return ""
}

// text is the operands as they were before they were split.
func (c *call) text() string { return strings.Join(c.operands, " ") }

// number reads a flag that counts from 1, or gives otherwise if it is absent.
func (c *call) number(f flag, most, otherwise int) (int, error) {
	if !c.has(f) {
		return otherwise, nil
	}
	n, err := strconv.Atoi(names.Key(c.flags[f]))
	if err != nil || n < 1 || n > most {
		return 0, usagef("--%s is a whole number from 1 to %d, not %s", f.name, most, quote(c.flags[f]))
	}
	return n, nil
}
