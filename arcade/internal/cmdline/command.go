// Package cmdline reads a command line and prints the answer: splitting, flags,
// operands, suggestions and tables. It knows no particular command.
//
// It stands in for kong here because names ignore case and width, flags may
// come before the command, and an operand may start with a minus sign.
package cmdline

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"example.com/arcade/arcade/internal/names"
)

// maxBytes is the length of the longest command line.
const maxBytes = 4096

// CheckLength refuses a command line of too many bytes.
func CheckLength(bytes int) error {
	if bytes > maxBytes {
		return Usagef("that command is %d bytes long, and the most is %d", bytes, maxBytes)
	}
	return nil
}

// Usage is a mistake in the command line.
type Usage string

func (u Usage) Error() string { return string(u) }

// Usagef formats a Usage.
func Usagef(format string, args ...any) error { return Usage(fmt.Sprintf(format, args...)) }

// ErrNo is a "no" that the output has already explained.
var ErrNo = errors.New("no")

// Flag is an option. Flags of one name must all take a value, or all take
// none, so that a flag can be read before the command is known.
type Flag struct {
	Name string
	// Value stands for what follows the flag; it is empty if nothing does.
	Value   string
	Summary string
}

// Duration is the Value of a flag for a length of time, whose unit may be a word of its own.
const Duration = "DURATION"

// The flags that any command may have. Plain and Help are accepted everywhere.
var (
	Plain = Flag{"plain", "", "short sentences, for screen readers"}
	JSON  = Flag{"json", "", "JSON, for programs"}
	Help  = Flag{"help", "", "explain the command"}
)

func (f Flag) String() string { return strings.TrimSpace("--" + f.Name + " " + f.Value) }

func flagNames(flags []Flag) []string {
	list := make([]string, len(flags))
	for i, f := range flags {
		list[i] = "--" + f.Name
	}
	return list
}

// Command is a row of the table from which both parsing and help come.
type Command struct {
	Name string
	// Operands is their usage, from which they are counted: [optional] ones come last.
	Operands string
	Flags    []Flag
	// Summary is a line in the list of commands; Details adds to the command's own help.
	Summary, Details string
	// Loose commands take any number of words for their operands.
	Loose bool
	// Verbatim commands get the rest of the line unparsed.
	Verbatim bool
}

// Find looks a word up. kind, such as "command", is for the error.
func Find(commands []Command, word, kind string) (*Command, error) {
	key := names.Word(word)
	known := make([]string, len(commands))
	for i := range commands {
		if known[i] = commands[i].Name; known[i] == key {
			return &commands[i], nil
		}
	}
	return nil, Usagef("there is no %s %s%s", kind, names.Quote(word), suggest(key, known, "; help lists them"))
}

func (c *Command) accepted() []Flag { return append(slices.Clone(c.Flags), Plain, Help) }

// Short is the command's name and operands.
func (c *Command) Short() string { return strings.TrimSpace(c.Name + " " + c.Operands) }

// Synopsis is Short, and then the flags.
func (c *Command) Synopsis() string {
	words := []string{c.Short()}
	for _, f := range c.Flags {
		words = append(words, "["+f.String()+"]")
	}
	return strings.Join(words, " ")
}

func (c *Command) leastOperands() int {
	return len(strings.Fields(c.Operands)) - strings.Count(c.Operands, "[")
}

// CheckOperands refuses too few or too many.
func (c *Command) CheckOperands(operands []string) error {
	wanted := strings.Fields(c.Operands)
	least := c.leastOperands()
	switch {
	case c.Loose && len(operands) > 0:
	case len(operands) < least:
		return Usagef("%s needs %s; usage: %s", c.Name, strings.Join(wanted[len(operands):least], " "), c.Synopsis())
	case len(operands) > len(wanted):
		extra := operands[len(wanted)]
		hint := "; usage: " + c.Synopsis()
		if strings.HasPrefix(extra, "-") {
			hint = suggest(names.Key(extra), flagNames(c.Flags), hint)
		}
		return Usagef("%s did not expect %s%s", c.Name, names.Quote(extra), hint)
	}
	return nil
}
