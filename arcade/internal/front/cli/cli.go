// Package cli is the arcade's commands: the table of them, the queries, and
// games in line mode. It hands a session that can draw to the full-screen
// front, which it is given and does not know. It knows no socket either.
package cli

import (
	"cmp"
	"errors"
	"io"
	"strings"
	"sync/atomic"
	"time"

	"example.com/arcade/arcade/internal/cmdline"
	"example.com/arcade/arcade/internal/domain"
	"example.com/arcade/arcade/internal/game"
	"example.com/arcade/arcade/internal/service"
	"example.com/arcade/arcade/internal/term"
)

// FullScreen runs a whole session on a terminal that can draw.
type FullScreen func(*service.Visit, *term.Terminal, service.Opening) error

// CLI runs sessions. It is safe for concurrent use.
type CLI struct {
	// Relay is set before use if there can be other nodes.
	Relay Relay

	fullScreen FullScreen
	table      table
}

// New makes the commands for some games, unless a name of theirs is in use.
func New(games []*game.Definition, fullScreen FullScreen) (*CLI, error) {
	commands := newTable(allCommands(games))
	return &CLI{fullScreen: fullScreen, table: commands}, commands.check()
}

// Run serves one session, from its raw command line to its exit status. It may
// leave one Read of term.In waiting, which ends when the caller closes that.
func (c *CLI) Run(visit *service.Visit, terminal *term.Terminal, command string) int {
	return c.RunArgs(visit, terminal, cmdline.Split(command))
}

// RunArgs is Run for a command that a real shell has already split.
func (c *CLI) RunArgs(visit *service.Visit, terminal *term.Terminal, args []string) int {
	if c.Relay != nil {
		return c.runOnAnyNode(visit, terminal, args)
	}
	return c.RunTask(visit, terminal, service.Task{Args: args}).Status
}

func (c *CLI) newSession(visit *service.Visit, terminal *term.Terminal) *session {
	s := &session{CLI: c, visit: visit, terminal: terminal, out: cmdline.Output{Stdout: terminal.Text(terminal.Out), Stderr: terminal.Text(terminal.Err)}}
	if visit != nil {
		s.arcade = visit.Service
	}
	return s
}

// Offline runs one of the games' commands that need no arcade.
func Offline(games []*game.Definition, args []string, stdout, stderr io.Writer) int {
	c := &CLI{table: newTable(ownCommands(games, true))}
	return c.RunArgs(nil, &term.Terminal{Out: stdout, Err: stderr}, args)
}

// session is one command being run. Its visit and arcade are nil offline.
type session struct {
	*CLI
	arcade   *service.Service
	visit    *service.Visit
	terminal *term.Terminal
	call     cmdline.Call
	out      cmdline.Output
	over     atomic.Bool
	// drew is set once the command has used the full screen.
	drew bool
}

func (s *session) run(args []string) (err error) {
	if err := cmdline.CheckLength(len(strings.Join(args, " "))); err != nil {
		return err
	}
	if err := term.CheckText(strings.Join(args, " ")); err != nil {
		return misuse(err)
	}
	words := make([]string, len(args))
	for i, arg := range args {
		words[i] = cmdline.Trim(arg)
	}
	if s.call, err = cmdline.Parse(s.table.specs, words); err != nil {
		return cmp.Or(s.notOffered(words), err)
	}
	switch {
	case s.call.Command == nil && s.visit == nil:
		return cmdline.Usage("say which command")
	case len(words) == 0:
		return lobby(s)
	case s.call.Command == nil:
		return overview(s)
	case s.call.Has(cmdline.Help):
		return describe(s, s.call.Command)
	}
	command := s.table.byName[s.call.Command.Name]
	if command.social && s.arcade.Local() {
		return errAlone(command.Name)
	}
	if !command.reads {
		s.ignoreInput()
	}
	return command.run(s)
}

// exit finishes the output, reports what went wrong, and gives the exit status.
func (s *session) exit(err error) int {
	const done, no, misused = 0, 1, 2
	s.over.Store(true)
	written := s.out.Flush()
	if misuse, ok := errors.AsType[cmdline.Usage](err); ok {
		s.out.Warn("arcade: %s", misuse)
		return misused
	}
	switch {
	case errors.Is(err, cmdline.ErrNo):
	case written != nil:
		s.out.Warn("arcade: the output could not be written")
	case err == nil:
		return done
	case s.visit == nil:
		s.out.Warn("arcade: %v", err)
	default:
		s.out.Warn("arcade: %s", s.visit.Explain(cmp.Or(s.visit.Dismissal(), err)))
	}
	return no
}

func (s *session) json() bool { return s.call.Has(cmdline.JSON) }

// line is what the visitor types to run a command.
func (s *session) line(command string) string {
	if s.visit == nil {
		return "arcade " + command
	}
	if s.terminal.Browser && !s.terminal.TTY {
		return command // line mode's page has a prompt for it
	}
	return s.arcade.Command(command, false)
}

// confirm says that something is done, unless it failed.
func (s *session) confirm(err error, format string, args ...any) error {
	if err == nil {
		s.out.Say(format, args...)
	}
	return err
}

// ignoreInput keeps what a client sends to a query from piling up in the
// server. A local terminal's input is left for whoever reads it next.
func (s *session) ignoreInput() {
	if s.visit == nil || s.arcade.Local() || s.terminal.In == nil {
		return
	}
	in := s.terminal.In
	go func() {
		scrap := make([]byte, readSize)
		for !s.over.Load() {
			if _, err := in.Read(scrap); err != nil {
				return
			}
		}
	}()
}

// misuse turns a refusal of something that was typed into bad usage.
func misuse(err error) error { return cmdline.Usage(err.Error()) }

func errAlone(what string) error {
	return domain.Refusef("%s needs other people or devices, and local play has none: arcade serve opens an arcade for them", what)
}

func (s *session) date(t time.Time) string { return s.arcade.Calendar().Format(t, "2006-01-02 15:04") }

// dateHeading heads a column of dates.
func (s *session) dateHeading(title string) string {
	return title + " (" + s.arcade.Calendar().Zone().String() + ")"
}
