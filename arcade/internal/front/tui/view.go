package tui

import (
	"fmt"
	"time"

	tea "charm.land/bubbletea/v2"

	"example.com/arcade/arcade/internal/phrase"
	"example.com/arcade/arcade/internal/term"
)

// announcementTime is how long an announcement stays over the header.
const announcementTime = 12 * time.Second

// View implements tea.Model. It leaves Bubble Tea nothing to render: the
// display sends the terminal only the cells that have changed.
func (s model) View() tea.View {
	defer func() {
		if cause := recover(); cause != nil {
			go s.program.Send(loadedMsg{err: s.panicked(cause)})
		}
	}()
	if !s.paintedEarly {
		s.paint()
	}
	s.paintedEarly = false
	return tea.View{}
}

func (s *session) paint() {
	// During a short wait the last frame stays, so that nothing flickers.
	if !s.ended && (s.wait == nil || s.wait.long(s.now)) && !s.patch() {
		s.painted = nil
		if s.view = s.viewport(); s.display.Paint(s.view, s.draw) && s.uncovered() && s.fits() {
			s.painted = s.top()
		}
	}
}

func (s *session) uncovered() bool {
	return s.help == nil && s.wait == nil && s.flash.Text == "" && s.notice.Text == ""
}

// say shows a message above the keys, until the next key.
func (s *session) say(style term.Style, text string) { s.flash = term.Span{Style: style, Text: text} }

// failed shows an error likewise, and reports whether there was one.
func (s *session) failed(err error) bool {
	if err != nil {
		s.say(term.Bad, phrase.Capital(s.visit.Explain(err)))
	}
	return err != nil
}

// edit passes a key to a field, and says so if it does not fit.
func (s *session) edit(field *term.Field, key term.Key) {
	if err := field.Edit(key); err != nil {
		s.say(term.Bad, phrase.Capital(err.Error()))
	}
}

// askFor starts a sentence that asks for the key of a hint; see term.Press.
func (s *session) askFor(hint string) string { return term.Press(hint, s.terminal.Browser) }

// worded chooses between two ways to say one thing.
func (s *session) worded(onTerminal, inBrowser string) string {
	if s.terminal.Browser {
		return inBrowser
	}
	return onTerminal
}

func (s *session) copy(text string) {
	if s.terminal.Env.Hardware() || s.terminal.Env.Term == "linux" {
		s.say(term.Warn, "This terminal has no clipboard.")
		return
	}
	if s.display.Copy(text); !s.terminal.Browser { // whose page knows whether it worked, and says so
		s.say(term.Good, "Copied, if your terminal allows it.")
	}
}

func (s *session) draw(c *term.Canvas) {
	if c.Tappable() {
		c.Mark(s.bookmark(), len(s.stack) > 1 || s.help != nil)
	}
	switch {
	case len(s.stack) == 0:
	case !s.fits():
		s.drawTooSmall(c)
	case s.help != nil:
		s.drawHelp(c)
	default:
		s.top().Draw(c)
		if top, is := s.top().(tappable); is && c.Tappable() {
			top.markTaps(c)
		}
		drawFlash(c, s.flash)
	}
	if s.wait != nil {
		drawFlash(c, term.Span{Style: term.Warn, Text: "Waiting for the arcade's records… Ctrl-C leaves."})
	}
	if s.notice.Text != "" {
		for y, line := range term.Wrap(s.notice.Text, c.Width-2) {
			c.Fill(0, y, c.Width, 1, term.Selected, ' ')
			c.Center(y, term.Selected, line)
		}
	}
}

func (s *session) drawTooSmall(c *term.Canvas) {
	window, needs := s.window, term.Phone
	lines := term.Paragraph(term.Warn, "Window too small", c.Width)
	text := fmt.Sprintf("The arcade needs %d×%d; yours is %d×%d.", needs.Width, needs.Height, window.Width, window.Height)
	lines = append(lines, term.Paragraph(term.Plain, text, c.Width)...)
	lines = append(lines, term.Paragraph(term.Dim, s.worded("Enlarge it or make the font smaller. Ctrl-C leaves, and --plain plays in any window.", "Enlarge it or zoom out."), c.Width)...)
	term.CenterLines(c, max(0, (c.Height-len(lines))/2), lines)
}

func drawFlash(c *term.Canvas, flash term.Span) {
	if flash.Text != "" {
		lines := term.Paragraph(flash.Style, flash.Text, c.Width-2)
		top := term.BodyEnd(c) - len(lines)
		c.Paper(0, top, c.Width, len(lines), term.Raised)
		term.CenterLines(c, top, lines)
	}
}

// waysIn is the advice of a screen that waits for other people.
func (s *session) waysIn() []string {
	ways := []string{"A friend can come with", s.arcade.Command("", false)}
	if link := s.arcade.PlayLink("/play"); link != "" {
		ways = append(ways, "or at "+link)
	}
	return ways
}
