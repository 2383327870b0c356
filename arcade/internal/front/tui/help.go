package tui

import (
	"fmt"
	"strings"
	"time"

	"example.com/arcade/arcade/internal/term"
)

// clocked is a screen whose game goes on while its help is open.
type clocked interface {
	// Running says what goes on, if anything does, and for how much longer if that is known.
	Running() (news string, left time.Duration)
}

func (s *session) drawHelp(c *term.Canvas) {
	const widest = 72
	help := s.top().Help()
	if s.terminal.Browser && help.Touch != "" {
		help.Text = append([]string{help.Touch, ""}, help.Text...)
	}
	term.Header(c, help.Title, "")
	page := term.Body(c)
	if top, is := s.top().(clocked); is {
		page = drawRunning(page, top)
	}
	padding := 1
	if !term.Narrow(c) {
		padding = 3
	}
	width := min(c.Width-2*padding, widest)
	lines := helpLines(help, width)
	height := len(lines) + 2*min(padding, 2)
	page = drawHeading(page, help, page.Height-height).Middle(width+2*padding, height)
	margin := max(0, min((page.Height-len(lines))/2, 2))
	if margin > 0 && padding > 1 {
		page.Paper(0, 0, page.Width, page.Height, term.Surface)
		page.Box(0, 0, page.Width, page.Height, term.Faint)
	}
	if s.help.Draw(page, padding, margin, width, page.Height-2*margin, lines); len(lines) > page.Height {
		term.Keys(c, "↑↓ scroll", "Enter close")
	} else if s.terminal.Browser {
		term.Keys(c, "Enter close")
	} else {
		term.Keys(c, "Ctrl-L redraw", "Ctrl-C leave", "Enter close")
	}
}

// drawRunning keeps a clock from running unseen, and returns the rest of the page.
func drawRunning(c *term.Canvas, top clocked) *term.Canvas {
	news, left := top.Running()
	if news == "" {
		return c
	}
	if left > 0 {
		news += fmt.Sprintf(": %d s left", term.SecondsLeft(left))
	}
	c.Fill(0, 0, c.Width, 1, term.Alarm, ' ')
	c.Center(0, term.Alarm.Heavy(), news)
	return c.Part(0, 1, c.Width, c.Height-1)
}

// drawHeading puts a large title and the picture in some spare rows, as far as they fit, and returns the rest.
func drawHeading(c *term.Canvas, help term.Help, spare int) *term.Canvas {
	const leastPicture, mostPicture = 6, 14
	titleRows, pictureRows := 0, 0
	if term.Roomy(c) && spare >= term.HugeHeight+2 {
		titleRows = term.HugeHeight + 2
	}
	if rows := min(spare-titleRows-1, mostPicture); help.Picture != nil && rows >= leastPicture {
		pictureRows = rows + 1
	}
	used := titleRows + pictureRows
	c = c.Middle(c.Width, c.Height-spare+used)
	if name, _, _ := strings.Cut(help.Title, " · "); titleRows > 0 {
		term.Huge(c, c.Width/2, 0, c.Width-2, term.Accent, name)
	}
	if pictureRows > 0 {
		help.Picture(c.Part(0, titleRows, c.Width, pictureRows-1).Middle(min(c.Width-2, 44), pictureRows-1))
	}
	return c.Part(0, used, c.Width, c.Height-used)
}

// helpLines wraps a help's paragraphs, and leaves its examples as they are.
func helpLines(help term.Help, width int) (lines []term.Line) {
	for _, text := range help.Text {
		if strings.HasPrefix(text, " ") {
			lines = append(lines, term.Say(term.Accent, text))
		} else {
			lines = append(lines, term.Paragraph(term.Plain, text, width)...)
		}
	}
	return lines
}
