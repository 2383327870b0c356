package cli

import (
	"bufio"
	"context"
	"encoding/json"
	"fmt"
	"io"
	"strconv"
	"sync/atomic"
	"time"

	"example.com/arcade/arcade/internal/domain"
	"example.com/arcade/arcade/internal/hall"
	"example.com/arcade/arcade/internal/names"
	"example.com/arcade/arcade/internal/term/terminal"
)

// session is one command being run.
type session struct {
	Options
	// listings is shared by all who fetch and replay pages of runs.
	listings throttle
	// visit is nil offline.
	visit *hall.Visit
	term  *terminal.Terminal
	call  call
	// buffer is made on first use, which a full-screen session never comes to.
	buffer *bufio.Writer
	over   atomic.Bool
}

func (s *session) ctx() context.Context { return s.visit.Context() }

// out keeps its first write error for flush, so that no print has to check.
func (s *session) out() *bufio.Writer {
	if s.buffer == nil {
		s.buffer = bufio.NewWriter(s.term.Text(s.term.Out))
	}
	return s.buffer
}

func (s *session) flush() error {
	if s.buffer == nil {
		return nil
	}
	return s.buffer.Flush()
}

// say writes a line of output.
func (s *session) say(format string, args ...any) { fmt.Fprintf(s.out(), format+"\n", args...) }

// warn writes a line to stderr, after all the output so far.
func (s *session) warn(format string, args ...any) {
	_ = s.flush() // exit reports it
	fmt.Fprintf(s.term.Text(s.term.Err), format+"\n", args...)
}

func (s *session) json() bool { return s.call.has(jsonFlag) }

func writeJSON[T any](out io.Writer, value T) error {
	encoder := json.NewEncoder(out)
	encoder.SetEscapeHTML(false)
	return encoder.Encode(value)
}

// ignoreInput keeps what a client sends to a query from piling up in the
// server. A local terminal's input is left for whoever reads it next.
func (s *session) ignoreInput() {
	if s.visit == nil || s.visit.Hall.Local() || s.term.In == nil {
		return
	}
	go func() {
		scrap := make([]byte, readSize)
		for !s.over.Load() {
			if _, err := s.term.In.Read(scrap); err != nil {
				return
			}
		}
	}()
}

// line is what the visitor types to run a command.
func (s *session) line(command string) string {
	if s.visit == nil {
		return "arcade " + command
	}
	return s.visit.Hall.Command(command, false)
}

func (s *session) explain(err error) string {
	if s.visit == nil {
		message, _ := domain.Explain(err)
		return message
	}
	if cause := s.dismissal(); cause != nil {
		err = cause
	}
	return s.visit.Explain(err)
}

// dismissal is why the arcade ended the visit; nil if it has not.
func (s *session) dismissal() error {
	cause := context.Cause(s.ctx())
	if _, refused := domain.Explain(cause); refused {
		return cause
	}
	return nil
}

// usage is a mistake in the command line.
type usage string

func (u usage) Error() string { return string(u) }

func usagef(format string, args ...any) error { return usage(fmt.Sprintf(format, args...)) }

// misuse turns a refusal of something that was typed into bad usage.
func misuse(err error) error {
	if err == nil {
		return nil
	}
	return usage(err.Error())
}

func errAlone(what string) error {
	return domain.Refusef("%s needs other people or devices, and local play has none: arcade serve opens an arcade for them", what)
}

// quote makes the client's text safe and short enough for a message.
func quote(text string) string {
	const longest = 40
	runes := []rune(names.Printable(text))
	if len(runes) > longest {
		runes = append(runes[:longest], '.', '.', '.')
	}
	return `"` + string(runes) + `"`
}

func stamp(t time.Time) string { return t.UTC().Format(time.RFC3339) }

func date(t time.Time) string { return t.UTC().Format("2006-01-02 15:04") }

func number(n int) string { return strconv.Itoa(n) }
