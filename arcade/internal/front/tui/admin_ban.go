package tui

import (
	"strings"
	"time"

	tea "charm.land/bubbletea/v2"

	"example.com/arcade/arcade/internal/names"
	"example.com/arcade/arcade/internal/service"
	"example.com/arcade/arcade/internal/term"
)

// banLengths are those that the form offers; 0 is for ever.
var banLengths = []struct {
	title  string
	length time.Duration
}{{"Hour", time.Hour}, {"Day", 24 * time.Hour}, {"Week", 7 * 24 * time.Hour}, {"Month", 30 * 24 * time.Hour}, {"For ever", 0}}

// usualBan is the index of a week.
const usualBan = 2

// banForm asks how long a ban lasts, and why.
type banForm struct {
	baseScreen
	*session
	target service.BanTarget
	choice int
	reason term.Field
}

// openBanForm shows the form for a name or a range, by push or replace.
func (s *session) openBanForm(typed string, open func(screen) tea.Cmd) tea.Cmd {
	target, err := service.ParseBanTarget(typed)
	if s.failed(err) {
		return nil
	}
	return open(&banForm{session: s, target: target, choice: usualBan, reason: term.Field{Limit: service.MaxLine}})
}

func (f *banForm) Update(msg tea.Msg) tea.Cmd {
	if done, is := msg.(doneMsg); is {
		f.say(term.Good, done.news)
		return f.pop()
	}
	switch key, pressed := msg.(term.Key); {
	case !pressed:
	case key.Code == term.Escape:
		return f.pop()
	case key.Code == term.Enter:
		if f.readable(f.reason.Text()) {
			return f.ban()
		}
	case key.Code == term.Tab:
		f.choice = term.Cycle(f.choice, 1, len(banLengths))
	case term.Sideways(key) != 0:
		f.choice = term.Cycle(f.choice, term.Sideways(key), len(banLengths))
	default:
		f.edit(&f.reason, key)
	}
	return nil
}

func (f *banForm) ban() tea.Cmd {
	target, length, reason := f.target, banLengths[f.choice].length, strings.TrimSpace(names.Printable(f.reason.Text()))
	logged := "ban " + target.String()
	if length > 0 {
		logged += " --for " + length.String()
	}
	if reason != "" {
		logged += " --reason " + reason
	}
	return f.administer(logged, func(a service.Admin) (string, error) {
		report, err := a.Ban(target, length, reason)
		return strings.Join(report, " "), err
	})
}

func (f *banForm) Draw(c *term.Canvas) {
	const width = 48
	title := "Ban " + f.target.String()
	term.Header(c, title, f.player.Name)
	form := drawForm(c, title, term.Bad, 8)
	form = form.Middle(width, form.Height)
	var titles []string
	for _, choice := range banLengths {
		titles = append(titles, choice.title)
	}
	form.Text(1, 0, term.Dim, "How long?")
	term.Tabs(form, 0, 1, form.Width, f.choice, titles...)
	form.Text(1, 3, term.Dim, "Why? They will see what you type.")
	drawInput(form.Part(0, 4, form.Width, 3), "", &f.reason)
	form.Text(1, 7, term.Dim, "Nothing is deleted.")
	term.Keys(c, "←→ length", "Enter ban", "Esc cancel")
}

func (f *banForm) Help() term.Help {
	return term.Help{Title: "A ban", Text: []string{
		"A ban ends their sessions and keeps them out. A player is also hidden from every board and page, until the ban lapses or is lifted.",
		"",
		"For any other length:",
		"",
		f.arcade.Command("admin ban NAME --for 3d", false),
	}}
}
