package tui

import (
	tea "charm.land/bubbletea/v2"

	"example.com/arcade/arcade/internal/domain"
	"example.com/arcade/arcade/internal/term"
)

// linkForm takes a link code, says what it would do, and asks before doing it.
type linkForm struct {
	*prompt
	// offer is nil until a good code is entered.
	offer *linkOffer
}

type linkOffer struct {
	code  string
	other domain.Player
}

func newLinkForm(s *session) *linkForm {
	return &linkForm{prompt: &prompt{
		session: s, title: "Link code", field: term.Field{Limit: 40},
		about: "Get it on your other device. Enter only your own: it makes that player and you one.",
		accept: func(code string) tea.Cmd {
			return s.await(func() (tea.Msg, error) {
				other, err := s.visit.CodeOwner(code)
				return linkOffer{code, other}, err
			})
		},
	}}
}

func (f *linkForm) Update(msg tea.Msg) tea.Cmd {
	if offer, ok := msg.(linkOffer); ok {
		f.offer = &offer
		return nil
	}
	key, pressed := msg.(term.Key)
	switch {
	case f.offer == nil || !pressed:
		return f.prompt.Update(msg)
	case key.Yes():
		code := f.offer.code
		return f.await(func() (tea.Msg, error) {
			_, err := f.visit.Link(code)
			return doneMsg{}, err
		})
	case key.Letter() == 'n' || term.IsBack(key):
		return f.pop()
	}
	return nil
}

func (f *linkForm) Draw(c *term.Canvas) {
	if f.offer == nil {
		f.prompt.Draw(c)
		return
	}
	other := f.offer.other
	question := "Become one player with " + other.Name + "?"
	about := "The older name stays. Their keys can then play as you and rename you, so say yes only if that is you too. " +
		"For a week, either side can undo it by removing the other's key."
	if other.Guest {
		question, about = "Take the runs of "+other.Name+"?", "They become yours for good. The guest gets nothing of yours."
	}
	term.Header(c, f.title, f.player.Name)
	drawNote(section(term.Body(c).Middle(64, 14), term.Warn, "Are you sure?", ""), question, "", about)
	term.Keys(c, "y link", "n cancel")
}
