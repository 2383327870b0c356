package tui

import (
	tea "charm.land/bubbletea/v2"

	"fmt"
	"strings"
	"time"

	"example.com/arcade/arcade/internal/domain"
	"example.com/arcade/arcade/internal/phrase"
	"example.com/arcade/arcade/internal/term/canvas"
	"example.com/arcade/arcade/internal/term/terminal"
	"example.com/arcade/arcade/internal/term/ui"
)

// announcementTime is how long an announcement stays over the header.
const announcementTime = 12 * time.Second

// patcher is a screen that can tell what a tick or a key has changed, where that is little.
type patcher interface {
	Patch(terminal.Size) (changes []canvas.Change, ok bool)
}

// View implements tea.Model. It leaves Bubble Tea nothing to render: the
// display sends the terminal only the cells that have changed.
func (s model) View() tea.View {
	defer func() {
		if cause := recover(); cause != nil {
			go s.program.Send(loadedMsg{err: s.panicked(cause)})
		}
	}()
	// During a short wait the last frame stays, so that nothing flickers.
	if !s.ended && (s.wait == nil || s.wait.long(s.now)) && !s.patch() {
		s.painted = nil
		view := canvas.Viewport{Width: s.window.Width, Height: s.window.Height, Theme: s.theme()}
		if s.display.Paint(view, s.draw) && s.uncovered() && s.fits() {
			s.painted = s.top()
		}
	}
	return tea.View{}
}

func (s *session) uncovered() bool {
	return s.help == nil && s.wait == nil && s.flash.Text == "" && s.notice.Text == ""
}

func (s *session) patch() bool {
	top, can := s.painted.(patcher)
	if !can || !s.uncovered() {
		return false
	}
	changes, ok := top.Patch(terminal.Size{Width: min(s.window.Width, canvas.MaxWidth), Height: min(s.window.Height, canvas.MaxHeight)})
	return ok && s.display.Patch(changes)
}

// theme applies the player's choice, as far as the terminal can show it.
func (s *session) theme() canvas.Theme {
	theme, chosen := canvas.Theme{Palette: canvas.Standard}, s.player.Settings.Theme
	switch {
	case chosen == domain.ContrastTheme:
		theme.Palette = canvas.Contrast
	case !s.term.Env.Color():
		theme.Palette = canvas.Mono
	case chosen == domain.ColorBlindTheme:
		theme.Palette = canvas.ColorBlind
	}
	if !s.term.Env.Unicode() {
		theme.Charset = canvas.ASCIIOnly
	} else if chosen == domain.ASCIITheme {
		theme.Charset = canvas.ASCIIDrawing
	}
	return theme
}

// say shows a message above the keys, until the next key.
func (s *session) say(style canvas.Style, text string) { s.flash = ui.Span{Style: style, Text: text} }

// failed shows an error likewise, and reports whether there was one.
func (s *session) failed(err error) bool {
	if err != nil {
		s.say(canvas.Bad, phrase.Capital(s.visit.Explain(err)))
	}
	return err != nil
}

func (s *session) copy(text string) {
	if s.term.Env.Hardware() || s.term.Env.Term == "linux" {
		s.say(canvas.Warn, "This terminal has no clipboard.")
		return
	}
	s.display.Copy(text)
	s.say(canvas.Good, "Copied, if your terminal allows it.")
}

func (s *session) draw(c *canvas.Canvas) {
	switch {
	case len(s.stack) == 0:
	case !s.fits():
		s.drawTooSmall(c)
	case s.help != nil:
		s.drawHelp(c)
	default:
		s.top().Draw(c)
		drawFlash(c, s.flash)
	}
	if s.wait != nil {
		drawFlash(c, ui.Span{Style: canvas.Warn, Text: "Waiting for the arcade's records… Ctrl-C leaves."})
	}
	if s.notice.Text != "" {
		for y, line := range canvas.Wrap(s.notice.Text, c.Width-2) {
			c.Fill(0, y, c.Width, 1, canvas.Selected, ' ')
			c.Center(y, canvas.Selected, line)
		}
	}
}

func (s *session) drawTooSmall(c *canvas.Canvas) {
	window, needs := s.window, s.top().Needs()
	lines := ui.Paragraph(canvas.Warn, "Window too small", c.Width)
	text := fmt.Sprintf("This screen needs %d×%d; yours is %d×%d.", needs.Width, needs.Height, window.Width, window.Height)
	lines = append(lines, ui.Paragraph(canvas.Plain, text, c.Width)...)
	advice := "Enlarge it, or press Ctrl-C to leave."
	if needs == ui.Full {
		advice = "Enlarge it, or press q, then y, to go back. Most games have a mode that fits 40×20."
	}
	lines = append(lines, ui.Paragraph(canvas.Dim, advice, c.Width)...)
	ui.CenterLines(c, max(0, (c.Height-len(lines))/2), lines)
}

func (s *session) drawHelp(c *canvas.Canvas) {
	help := s.top().Help()
	width := min(c.Width-2, 70)
	var lines []ui.Line
	for _, text := range help.Text {
		if strings.HasPrefix(text, " ") {
			lines = append(lines, ui.Say(canvas.Accent, text))
		} else {
			lines = append(lines, ui.Paragraph(canvas.Plain, text, width)...)
		}
	}
	ui.Header(c, help.Title, "")
	s.help.Draw(c, (c.Width-width)/2, 2, width, ui.BodyEnd(c)-2, lines)
	if len(lines) > ui.BodyEnd(c)-2 {
		ui.Keys(c, "↑↓ scroll", "Enter close")
	} else {
		ui.Keys(c, "Ctrl-L redraw", "Ctrl-C leave", "Enter close")
	}
}

func drawFlash(c *canvas.Canvas, flash ui.Span) {
	if flash.Text != "" {
		lines := ui.Paragraph(flash.Style, flash.Text, c.Width-2)
		top := ui.BodyEnd(c) - len(lines)
		c.Fill(0, top, c.Width, len(lines), canvas.Plain, ' ')
		ui.CenterLines(c, top, lines)
	}
}
