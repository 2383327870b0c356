package tui

import (
	"cmp"
	"errors"
	"time"

	tea "charm.land/bubbletea/v2"

	"example.com/arcade/arcade/internal/service"
	"example.com/arcade/arcade/internal/term"
)

const (
	// shortWait is how long a screen may wait for a command before the player is told.
	shortWait = 300 * time.Millisecond
	// mostHeld is more keys than a packet or a quick hand brings in a short wait.
	mostHeld = 512
)

// work is anything that may wait, such as the database or a coach. Its message,
// or for nil a refreshMsg, goes to the screen that asked, if that is on top; its
// error is flashed instead.
type work func() (tea.Msg, error)

type loadedMsg struct {
	msg     tea.Msg
	err     error
	awaited bool
	// asked marks the result of a wait that the player began.
	asked bool
	asker screen
}

// wait is the time during which a screen cannot go on without its commands' results.
type wait struct {
	since    time.Time
	commands int
	keys     []term.Key
}

func (w *wait) long(now time.Time) bool { return now.Sub(w.since) >= shortWait }

func (w *wait) hold(key term.Key) {
	if len(w.keys) < mostHeld {
		w.keys = append(w.keys, key)
	}
}

// load is a command that works while the screen goes on.
func (s *session) load(do work) tea.Cmd { return s.command(do, false) }

// await begins a wait, and returns the command that ends it. Keys other than
// Ctrl-C are held meanwhile, so that typing ahead works. A long wait is
// announced, and its keys are dropped, since the player could not see what they would do.
func (s *session) await(do work) tea.Cmd {
	s.wait = cmp.Or(s.wait, &wait{since: s.now})
	s.wait.commands++
	return s.command(do, true)
}

func (s *session) command(do work, awaited bool) tea.Cmd {
	asker, asked := s.top(), awaited && s.asked
	return func() (result tea.Msg) {
		defer func() {
			if cause := recover(); cause != nil {
				result = loadedMsg{err: s.panicked(cause)}
			}
		}()
		msg, err := do()
		return loadedMsg{msg, err, awaited, asked, asker}
	}
}

func (s *session) loaded(result loadedMsg) (cmd tea.Cmd) {
	s.asked = result.asked
	defer func() { s.asked = false }()
	var held []term.Key
	if result.awaited {
		s.wait.commands--
	}
	if result.awaited && s.wait.commands == 0 {
		if !s.wait.long(s.now) {
			held = s.wait.keys
		}
		s.wait = nil
	}
	s.readShared()
	opened, opens := result.msg.(openMsg)
	guided, guides := result.msg.(guideMsg)
	elsewhere, moves := errors.AsType[service.Elsewhere](result.err)
	switch {
	case moves:
		elsewhere.Opening.OverLobby = len(s.stack) > 0 || s.opening.OverLobby
		return s.fail(elsewhere)
	case len(s.stack) == 0 && s.opening.OverLobby && s.failed(result.err):
		cmd = s.push(&lobby{session: s})
	case result.err != nil && len(s.stack) == 0, errors.Is(result.err, errBroken):
		return s.fail(result.err)
	case s.failed(result.err), result.msg == nil, !opens && result.asker != s.top():
		cmd = s.refreshTop(refreshMsg{})
	case opens:
		cmd = s.show(opened)
	case guides:
		cmd = s.showGuide(guided)
	default:
		cmd = s.refreshTop(result.msg)
	}
	return tea.Batch(cmd, s.pressAll(held))
}
