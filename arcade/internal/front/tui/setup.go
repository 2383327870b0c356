package tui

import (
	"fmt"

	tea "charm.land/bubbletea/v2"

	"example.com/arcade/arcade/internal/game"
	"example.com/arcade/arcade/internal/phrase"
	"example.com/arcade/arcade/internal/service"
	"example.com/arcade/arcade/internal/term/canvas"
	"example.com/arcade/arcade/internal/term/terminal"
	"example.com/arcade/arcade/internal/term/ui"
)

// setup asks for the options of a mode that has some.
type setup struct {
	still
	*session
	game    *game.Definition
	request service.Request
	options []game.Option
	list    ui.List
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
	switch key, pressed := msg.(terminal.Key); {
	case !pressed, f.list.Key(key, len(f.options)):
	case ui.IsBack(key):
		return f.pop()
	case key.Code == terminal.Enter:
		return f.open(service.Opening{Play: &f.request}, true)
	default:
		option, values := f.options[f.list.Cursor], f.request.Options
		values[option.Name] = max(1, min(values[option.Name]+ui.Sideways(key), option.Most))
	}
	return nil
}

func (f *setup) Draw(c *canvas.Canvas) {
	const width = 26
	ui.Header(c, title(f.game, f.request.Mode), "")
	from, to := f.list.Window(len(f.options), 6)
	x, y := (c.Width-width)/2, c.Height/2-1-(to-from)
	ui.Panel(c, x-1, y-2, width+2, 2*(to-from)+3, "Your own game")
	for i, option := range f.options[from:to] {
		style, _ := ui.Row(c, x, y+2*i, width, from+i == f.list.Cursor)
		c.Text(x+2, y+2*i, style, phrase.Capital(option.Name))
		c.Right(x+width-4, y+2*i, style, fmt.Sprintf("◄ %2d ►", f.request.Options[option.Name]))
	}
	ui.Keys(c, "↑↓ choose", "←→ change", "Enter play", "q back")
}

func (f *setup) Help() ui.Help { return rules(f.game, f.request.Mode) }

// tool is one of a game's own pages.
type tool struct {
	still
	*session
	game.Page
	about ui.Help
}

func (t *tool) Help() ui.Help { return t.about }

func (t *tool) Update(msg tea.Msg) tea.Cmd {
	if key, pressed := msg.(terminal.Key); pressed && !t.Key(key) {
		return t.pop()
	}
	return nil
}
