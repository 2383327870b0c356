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
type doneMsg struct {
	// news, if any, is shown on the screen that a prompt goes back to.
	news string
}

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
	accepted, done := msg.(doneMsg)
	if accepted.news != "" {
		p.say(term.Good, accepted.news)
	}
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
	term.Header(c, p.title, p.player.Name)
	about := term.Paragraph(term.Dim, p.about, formWidth(c)-4)
	form := drawForm(c, p.title, term.Accent, len(about)+4)
	drawInput(form.Part(0, 0, form.Width, 3).Middle(48, 3), "", &p.field)
	term.CenterLines(form, 4, about[:min(len(about), form.Height-4)])
	term.Keys(c, "Enter done", "Esc cancel")
}

func formWidth(c *term.Canvas) int {
	if term.Roomy(c) {
		return 96
	}
	return min(c.Width, 60)
}

// drawForm puts a card with a coloured top in the middle of the screen, and
// returns its inside, which has up to a number of rows.
func drawForm(c *term.Canvas, heading string, color term.Style, rows int) *term.Canvas {
	top, margin := 1, 1
	if term.Roomy(c) {
		top, margin = term.BigHeight+1, 3
	}
	card := term.Body(c).Middle(formWidth(c), top+rows+2*margin+1)
	if card.Paper(0, 0, card.Width, card.Height, term.Surface); !c.Rich() {
		card.Box(0, 0, card.Width, card.Height, color)
	}
	if card.Fill(0, 0, card.Width, top, color.Filled(), ' '); top > 1 {
		term.Big(card, card.Width/2, 1, card.Width-2, color.Filled().Heavy(), heading)
	} else {
		card.Center(0, color.Filled().Heavy(), term.Clip(heading, card.Width-2))
	}
	return card.Part(2, top+margin, card.Width-4, card.Height-top-2*margin-1)
}

// drawInput fills three rows with a box to type in.
func drawInput(c *term.Canvas, label string, field *term.Field) {
	c.Box(0, 0, c.Width, 3, term.Accent)
	x := c.Text(2, 1, term.Dim, label)
	field.Draw(c, x, 1, c.Width-x-1, -1)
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
	rows := 3 // for each option: its value, its slider and a gap
	if term.Roomy(c) {
		rows += term.BigHeight + 1
	}
	term.Header(c, title(f.game, f.request.Mode), f.player.Name)
	form := drawForm(c, "Your own game", inkOf(f.game), rows*len(f.options)+1)
	from, to := f.list.Window(len(f.options), (form.Height-1)/rows)
	for i, option := range f.options[from:to] {
		value, y := f.request.Options[option.Name], rows*i
		style, _ := term.Row(form, 0, y, form.Width, from+i == f.list.Cursor)
		form.Text(2, y, style, phrase.Capital(option.Name))
		form.Right(form.Width-2, y, style.Heavy(), fmt.Sprintf("◄ %2d ►", value))
		if term.Roomy(c) {
			term.BigNumber(form, form.Width/2, y+2, inkOf(f.game), value)
		}
		drawMeter(form.Part(2, y+rows-2, form.Width-4, 1), inkOf(f.game), value, option.Most)
	}
	form.Center(form.Height-1, term.Dim, "Just for fun: not ranked.")
	term.Keys(c, "↑↓ choose", "←→ change", "Enter play", "q back")
}

// drawMeter fills a row with a bar for part of a whole, which is not 0.
func drawMeter(c *term.Canvas, color term.Style, part, whole int) {
	full := max(1, min(part, whole)*c.Width/whole)
	c.Fill(0, 0, full, 1, color, '━')
	c.Fill(full, 0, c.Width-full, 1, term.Faint, '─')
}

func (f *setup) Help() term.Help { return rules(f.game, f.request.Mode) }
