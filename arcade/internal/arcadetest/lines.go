package arcadetest

import (
	"encoding/json"
	"io"
	"strings"
	"testing"

	"golang.org/x/crypto/ssh"
)

// Lines is a session with no terminal, driven a line at a time.
type Lines struct {
	Session        *ssh.Session
	Stdout, Stderr Output

	t       testing.TB
	stdin   io.WriteCloser
	running *running
	changed chan struct{}
	read    int
}

// Lines starts a command.
func (c *Client) Lines(command string) *Lines {
	c.t.Helper()
	session, err := c.NewSession()
	check(c.t, err)
	l := &Lines{Session: session, t: c.t, changed: make(chan struct{}, 1)}
	l.stdin, err = session.StdinPipe()
	check(c.t, err)
	session.Stdout, session.Stderr = announcer{&l.Stdout, l.changed}, &l.Stderr
	l.running = c.begin(session, command)
	return l
}

type announcer struct {
	to      io.Writer
	changed chan<- struct{}
}

func (a announcer) Write(p []byte) (int, error) {
	n, err := a.to.Write(p)
	select {
	case a.changed <- struct{}{}:
	default:
	}
	return n, err
}

// Send types a line.
func (l *Lines) Send(line string) {
	l.t.Helper()
	if _, err := io.WriteString(l.stdin, line+"\n"); err != nil {
		l.t.Fatalf("sending %q: %v; the session wrote:\n%s", line, err, l.seen())
	}
}

// EndInput is Ctrl-D, or the end of a pipe.
func (l *Lines) EndInput() { _ = l.stdin.Close() }

// Line waits for the next line of the standard output.
func (l *Lines) Line() (line string) {
	l.t.Helper()
	err := l.running.until(l.changed, func() (whole bool) {
		line, _, whole = strings.Cut(l.Stdout.String()[l.read:], "\n")
		return whole
	})
	if err != nil {
		l.t.Fatalf("waiting for a line: %v; the session wrote:\n%s", err, l.seen())
	}
	l.read += len(line) + 1
	return line
}

// WaitFor passes over lines until one contains some text, and returns that one.
func (l *Lines) WaitFor(text string) string {
	l.t.Helper()
	for {
		if line := l.Line(); strings.Contains(line, text) {
			return line
		}
	}
}

// Next waits for the next event.
func (l *Lines) Next() (event Event) {
	l.t.Helper()
	line := l.Line()
	if err := json.Unmarshal([]byte(line), &event); err != nil {
		l.t.Fatalf("%q is no event: %v", line, err)
	}
	return event
}

// Await passes over events until one has this name.
func (l *Lines) Await(name string) Event {
	l.t.Helper()
	for {
		if event := l.Next(); event.Name() == name {
			return event
		}
	}
}

// Wait returns the exit status, or -1 if the session ended without one.
func (l *Lines) Wait() int {
	l.t.Helper()
	return l.running.wait(l.t, l.seen)
}

func (l *Lines) seen() string { return l.Stdout.String() + l.Stderr.String() }

// Event is one line of --json. A field that is absent reads as zero.
type Event map[string]any

// Name is the event field.
func (e Event) Name() string { return e.Text("event") }

// Text is a string field.
func (e Event) Text(field string) string {
	text, _ := e[field].(string)
	return text
}

// Int is a number field.
func (e Event) Int(field string) int {
	number, _ := e[field].(float64)
	return int(number)
}

// Ints is a field that lists numbers.
func (e Event) Ints(field string) []int {
	items, _ := e[field].([]any)
	numbers := make([]int, len(items))
	for i, item := range items {
		number, _ := item.(float64)
		numbers[i] = int(number)
	}
	return numbers
}
