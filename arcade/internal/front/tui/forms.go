package tui

import (
	"fmt"

	tea "charm.land/bubbletea/v2"

	"example.com/arcade/arcade/internal/game"
	"example.com/arcade/arcade/internal/phrase"
	"example.com/arcade/arcade/internal/service"
	"example.com/arcade/arcade/internal/term"
)

// prompt asks for one line, and keeps it if it is refused.
type prompt struct {
	baseScreen
	*session
	title, about string
	field        term.Field
	// accept returns a command that opens another screen, or gives a doneMsg to go back.
	accept func(text string) tea.Cmd
}

// doneMsg says that what a player typed has been accepted.
type doneMsg struct{}

func (s *session) ask(title, about string, limit int, accept func(string) tea.Cmd) tea.Cmd {
	return s.push(&prompt{session: s, title: title, about: about, field: term.Field{Limit: limit}, accept: accept})
}

// readable reports whether what was typed is all text, and says so if it is not.
func (s *session) readable(typed string) bool {
	err := term.CheckText(typed)
	if err != nil {
		s.say(term.Bad, phrase.Capital(err.Error()))
	}
	return err == nil
}

func (s *session) rename(name string) tea.Cmd {
	return s.await(func() (tea.Msg, error) { return doneMsg{}, s.visit.Rename(name) })
}

func (p *prompt) Update(msg tea.Msg) tea.Cmd {
	_, done := msg.(doneMsg)
	switch key, _ := msg.(term.Key); {
	case done || key.Code == term.Escape || key.Code == term.Enter && p.field.Empty():
		return p.pop()
	case key.Code == term.Enter:
		if p.readable(p.field.Text()) {
			return p.accept(p.field.Text())
		}
	default:
		p.edit(&p.field, key)
	}
	return nil
}

func (p *prompt) Draw(c *term.Canvas) {
	const width = 38
	x, y := (c.Width-width)/2, c.Height/2-6
	term.Header(c, p.title, p.player.Name)
	term.Panel(c, x, y, width, 3, p.title)
	p.field.Draw(c, x+2, y+1, width-3, -1)
	term.CenterLines(c, y+4, term.Paragraph(term.Dim, p.about, min(c.Width-2, 60)))
	term.Keys(c, "Enter done", "Esc cancel")
}

func (p *prompt) Help() term.Help { return term.Help{Title: p.title, Text: []string{p.about}} }

// setup asks for the options of a mode that has some.
type setup struct {
	baseScreen
	*session
	game    *game.Definition
	request service.Request
	options []game.Option
	list    term.List
}

// start plays a mode, after its setup if it has one.
func (s *session) start(def *game.Definition, mode string) tea.Cmd {
	form := &setup{session: s, game: def, request: service.Request{Game: def.Name, Mode: mode, Options: map[string]int{}}}
	for _, option := range def.Options {
		if option.Mode == mode {
			form.options, form.request.Options[option.Name] = append(form.options, option), max(1, option.Usual)
		}
	}
	if len(form.options) == 0 {
		return s.play(form.request)
	}
	return s.push(form)
}

func (f *setup) Update(msg tea.Msg) tea.Cmd {
	switch key, pressed := msg.(term.Key); {
	case !pressed, f.list.Key(key, len(f.options)):
	case term.IsBack(key):
		return f.pop()
	case key.Code == term.Enter:
		return f.open(service.Opening{Play: &f.request}, true)
	default:
		option, values := f.options[f.list.Cursor], f.request.Options
		values[option.Name] = max(1, min(values[option.Name]+term.Sideways(key), option.Most))
	}
	return nil
}

func (f *setup) Draw(c *term.Canvas) {
	const width = 26
	term.Header(c, title(f.game, f.request.Mode), "")
	from, to := f.list.Window(len(f.options), 6)
	x, y := (c.Width-width)/2, c.Height/2-1-(to-from)
	term.Panel(c, x-1, y-2, width+2, 2*(to-from)+3, "Your own game")
	for i, option := range f.options[from:to] {
		style, _ := term.Row(c, x, y+2*i, width, from+i == f.list.Cursor)
		c.Text(x+2, y+2*i, style, phrase.Capital(option.Name))
		c.Right(x+width-4, y+2*i, style, fmt.Sprintf("◄ %2d ►", f.request.Options[option.Name]))
	}
	term.Keys(c, "↑↓ choose", "←→ change", "Enter play", "q back")
}

func (f *setup) Help() term.Help { return rules(f.game, f.request.Mode) }
