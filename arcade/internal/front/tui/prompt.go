package tui

import (
	tea "charm.land/bubbletea/v2"

	"example.com/arcade/arcade/internal/term/canvas"
	"example.com/arcade/arcade/internal/term/terminal"
	"example.com/arcade/arcade/internal/term/ui"
)

// prompt asks for one line, and keeps it if it is refused.
type prompt struct {
	still
	*session
	title, about string
	field        ui.Field
	// accept returns a command that opens another screen, or gives a doneMsg to go back.
	accept func(text string) tea.Cmd
}

// doneMsg says that what a player typed has been accepted.
type doneMsg struct{}

func (s *session) ask(title, about string, limit int, accept func(string) tea.Cmd) tea.Cmd {
	return s.push(&prompt{session: s, title: title, about: about, field: ui.Field{Limit: limit}, accept: accept})
}

func (s *session) rename(name string) tea.Cmd {
	return s.await(func() (tea.Msg, error) { return doneMsg{}, s.visit.Rename(name) })
}

func (p *prompt) Update(msg tea.Msg) tea.Cmd {
	switch key, pressed := msg.(terminal.Key); {
	case !pressed:
		if _, done := msg.(doneMsg); done {
			return p.pop()
		}
	case key.Code == terminal.Escape || key.Code == terminal.Enter && p.field.Empty():
		return p.pop()
	case key.Code == terminal.Enter:
		return p.accept(p.field.Text())
	default:
		p.failed(p.field.Edit(key))
	}
	return nil
}

func (p *prompt) Draw(c *canvas.Canvas) {
	const width = 38
	x, y := (c.Width-width)/2, c.Height/2-6
	ui.Header(c, p.title, p.player.Name)
	ui.Panel(c, x, y, width, 3, p.title)
	p.field.Draw(c, x+2, y+1, width-3, -1)
	ui.CenterLines(c, y+4, ui.Paragraph(canvas.Dim, p.about, min(c.Width-2, 60)))
	ui.Keys(c, "Enter done", "Esc cancel")
}

func (p *prompt) Help() ui.Help { return ui.Help{Title: p.title, Text: []string{p.about}} }
