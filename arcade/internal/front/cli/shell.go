// Package shell is the arcade's front door: the command table, the queries,
// and games in line mode. It hands a session that can draw to the full-screen
// front, which it is given and does not know. It knows no socket either.
package cli

import (
	"errors"
	"io"

	"example.com/arcade/arcade/internal/front/cli/narrate"
	"example.com/arcade/arcade/internal/hall"
	"example.com/arcade/arcade/internal/term/terminal"
)

// MaxCommand is the most bytes of a command line.
const MaxCommand = 4096

// Options are what a shell is made from.
type Options struct {
	// Narrators has an entry for each of the hall's games, by name.
	Narrators map[string]func() narrate.Narrator
	// FullScreen runs a whole session. If the opening is refused it returns
	// the error before it touches the screen.
	FullScreen func(*hall.Visit, *terminal.Terminal, hall.Opening) error
}

// Shell runs sessions. It is safe for concurrent use.
type Shell struct {
	options  Options
	listings throttle
}

// New returns a shell.
func New(options Options) *Shell { return &Shell{options: options, listings: newThrottle()} }

// Run serves one session, from its raw command line to its exit status. It may
// leave one Read of term.In waiting, which ends when the caller closes that.
func (sh *Shell) Run(visit *hall.Visit, term *terminal.Terminal, command string) int {
	s := &session{Options: sh.options, listings: sh.listings, visit: visit, term: term}
	if len(command) > MaxCommand {
		return s.exit(errLongCommand)
	}
	return s.exit(s.run(split(command)))
}

// RunArgs is Run for a command that a real shell has already split.
func (sh *Shell) RunArgs(visit *hall.Visit, term *terminal.Terminal, args []string) int {
	s := &session{Options: sh.options, listings: sh.listings, visit: visit, term: term}
	return s.exit(s.runArgs(args))
}

// Offline runs solve or check, which need no hall.
func Offline(args []string, stdout, stderr io.Writer) int {
	s := &session{term: &terminal.Terminal{Out: stdout, Err: stderr}}
	return s.exit(s.runArgs(args))
}

var errLongCommand = usagef("the command is too long: the limit is %d bytes", MaxCommand)

func (s *session) runArgs(args []string) error {
	size := -1
	words := make([]string, len(args))
	for i, arg := range args {
		size += 1 + len(arg)
		words[i] = trim(arg)
	}
	if size > MaxCommand {
		return errLongCommand
	}
	return s.run(words)
}

func (s *session) run(words []string) error {
	if len(words) == 0 {
		return s.lobby()
	}
	call, err := parse(s.commands(), words)
	if s.call = call; err != nil {
		return err
	}
	switch command := call.command; {
	case command == nil:
		return s.overview()
	case call.has(helpFlag):
		s.describe(command)
		return nil
	case command.social && s.visit.Hall.Local():
		return errAlone(command.name)
	case !command.reads:
		s.ignoreInput()
	}
	return call.command.run(s)
}

// The exit statuses.
const (
	statusDone = iota
	statusNo
	statusUsage
)

// errNo is a "no" that the output has already explained.
var errNo = errors.New("no")

// exit finishes the output and reports what went wrong.
func (s *session) exit(err error) int {
	s.over.Store(true)
	written := s.flush()
	if misuse, ok := errors.AsType[usage](err); ok {
		s.warn("arcade: %s", misuse)
		return statusUsage
	}
	switch {
	case errors.Is(err, errNo):
	case written != nil:
		s.warn("arcade: the output could not be written")
	case err != nil:
		s.warn("arcade: %s", s.explain(err))
	default:
		return statusDone
	}
	return statusNo
}
