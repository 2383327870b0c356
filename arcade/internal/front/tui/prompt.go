package tui

import (
	"example.com/arcade/arcade/internal/front/tui/ui"
	"example.com/arcade/arcade/internal/term/canvas"
	"example.com/arcade/arcade/internal/term/terminal"
)

// prompt asks for one line, and keeps it if it is refused.
type prompt struct {
	ui.Base
	*app
	title, about string
	field        ui.Field
	// accept returns the screen to go on to, or nil to go back.
	accept func(text string) (ui.Screen, error)
}

func newPrompt(a *app, title, about string, limit int, accept func(string) (ui.Screen, error)) *prompt {
	return &prompt{app: a, title: title, about: about, field: ui.Field{Limit: limit}, accept: accept}
}

func (p *prompt) Key(key terminal.Key) {
	switch {
	case key.Code == terminal.Escape || key.Code == terminal.Enter && p.field.Empty():
		p.Pop()
	case key.Code != terminal.Enter:
		p.field.Edit(p.Session, key)
	default:
		switch next, err := p.accept(p.field.Text()); {
		case p.Failed(err):
		case next == nil:
			p.Pop()
		default:
			p.Replace(next)
		}
	}
}

func (p *prompt) Draw(c *canvas.Canvas) {
	const width = 38
	x, y := (c.Width-width)/2, c.Height/2-6
	ui.Header(c, p.title, p.Player.Name)
	ui.Panel(c, x, y, width, 3, p.title)
	p.field.Draw(c, x+2, y+1, width-3, -1)
	ui.CenterLines(c, y+4, ui.Paragraph(canvas.Dim, p.about, min(c.Width-2, 60)))
	ui.Keys(c, "Enter done", "Esc cancel")
}

func (p *prompt) Help() ui.Help { return ui.Help{Title: p.title, Text: []string{p.about}} }
