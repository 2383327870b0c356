package ui

import (
	"fmt"
	"strings"
	"time"

	"example.com/arcade/arcade/internal/hall"
	"example.com/arcade/arcade/internal/phrase"
	"example.com/arcade/arcade/internal/term/canvas"
)

// announcementTime is how long an announcement stays over the header.
const announcementTime = 12 * time.Second

type flash struct {
	style canvas.Style
	text  string
}

// Flash shows a message above the keys, until the next key.
func (s *Session) Flash(style canvas.Style, text string) { s.flash = flash{style, text} }

// Failed flashes an error, and reports whether there was one.
func (s *Session) Failed(err error) bool {
	if err != nil {
		s.Flash(canvas.Bad, phrase.Capital(s.Visit.Explain(err)))
	}
	return err != nil
}

func (s *Session) draw(c *canvas.Canvas) {
	switch {
	case !s.fits():
		s.drawTooSmall(c)
	case s.help != nil:
		s.drawHelp(c)
	default:
		s.top().Draw(c)
		s.drawFlash(c)
	}
	s.drawNotice(c)
}

func (s *Session) drawTooSmall(c *canvas.Canvas) {
	window, needs := s.window, s.top().Needs()
	lines := Paragraph(canvas.Warn, "Window too small", c.Width)
	text := fmt.Sprintf("This screen needs %d×%d; yours is %d×%d.", needs.Width, needs.Height, window.Width, window.Height)
	lines = append(lines, Paragraph(canvas.Plain, text, c.Width)...)
	advice := "Enlarge it, or press Ctrl-C to leave."
	if needs == Full {
		advice = "Enlarge it, or press q, then y, to go back. Small Snake, 24 and Guess fit 40×20."
	}
	lines = append(lines, Paragraph(canvas.Dim, advice, c.Width)...)
	for i, line := range lines {
		line.Center(c, max(0, (c.Height-len(lines))/2)+i)
	}
}

func (s *Session) drawHelp(c *canvas.Canvas) {
	help := s.top().Help()
	width := min(c.Width-2, 70)
	var lines []Line
	for _, text := range help.Text {
		if strings.HasPrefix(text, " ") {
			lines = append(lines, Line{{canvas.Accent, text}})
		} else {
			lines = append(lines, Paragraph(canvas.Plain, text, width)...)
		}
	}
	Header(c, help.Title, "")
	s.help.Draw(c, (c.Width-width)/2, 2, width, BodyEnd(c)-2, lines)
	if len(lines) > BodyEnd(c)-2 {
		Keys(c, "↑↓ scroll", "Enter close")
	} else {
		Keys(c, "Ctrl-L redraw", "Ctrl-C leave", "Enter close")
	}
}

func (s *Session) drawFlash(c *canvas.Canvas) {
	if s.flash.text == "" {
		return
	}
	lines := Paragraph(s.flash.style, s.flash.text, c.Width-2)
	top := BodyEnd(c) - len(lines)
	c.Fill(0, top, c.Width, len(lines), canvas.Plain, ' ')
	for i, line := range lines {
		line.Center(c, top+i)
	}
}

func (s *Session) drawNotice(c *canvas.Canvas) {
	notice := s.notice
	if notice.Text == "" {
		return
	}
	if !notice.Idle {
		until := notice.At.Add(announcementTime)
		if !s.Now.Before(until) {
			s.notice = hall.Notice{}
			return
		}
		s.WakeAt(until)
	}
	for y, line := range canvas.Wrap(notice.Text, c.Width-2) {
		c.Fill(0, y, c.Width, 1, canvas.Selected, ' ')
		c.Center(y, canvas.Selected, line)
	}
}
