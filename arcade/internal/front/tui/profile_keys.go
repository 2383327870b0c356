package tui

import (
	"slices"
	"time"

	tea "charm.land/bubbletea/v2"

	"example.com/arcade/arcade/internal/domain"
	"example.com/arcade/arcade/internal/term"
)

// keysTab lists the player's keys, links another and removes one.
type keysTab struct {
	*session
	keys     []domain.Key
	list     term.List
	code     linkCodeMsg
	removing bool
}

func (t *keysTab) name() string {
	if slices.ContainsFunc(t.keys, t.isNew) {
		return "Keys (new)"
	}
	return "Keys"
}

func (t *keysTab) isNew(key domain.Key) bool {
	return key.NewlyLinked(t.now) && key.Fingerprint != t.visit.Fingerprint()
}

type linkCodeMsg string

func (t *keysTab) init() tea.Cmd { return t.load(t.listKeys) }

func (t *keysTab) listKeys() (tea.Msg, error) { return t.visit.Keys() }

func (t *keysTab) update(msg tea.Msg) tea.Cmd {
	switch msg := msg.(type) {
	case []domain.Key:
		if !slices.Equal(msg, t.keys) {
			t.keys, t.list.Cursor, t.removing = msg, min(t.list.Cursor, max(0, len(msg)-1)), false
		}
	case linkCodeMsg:
		t.code = msg
	}
	return nil
}

func (t *keysTab) key(key term.Key) (tea.Cmd, bool) {
	removing := t.removing
	t.removing = false
	switch letter := key.Letter(); {
	case removing && key.Yes():
		unwanted := t.keys[t.list.Cursor].Fingerprint
		return t.await(func() (tea.Msg, error) {
			if _, err := t.visit.Unlink(unwanted); err != nil {
				return nil, err
			}
			return t.visit.Keys()
		}), true
	case removing:
	case t.player.Guest:
		return nil, false
	case letter == 'x' && len(t.keys) > 0:
		t.removing = true
	case letter == 'l':
		return t.await(func() (tea.Msg, error) {
			code, err := t.visit.LinkCode()
			return linkCodeMsg(code), err
		}), true
	case letter == 'e':
		return t.push(newLinkForm(t.session)), true
	case !t.list.Key(key, len(t.keys)):
		return nil, false
	case t.code != "":
		// The other device may have entered it by now, and the next key may be meant for its line.
		return t.await(t.listKeys), true
	}
	return nil, true
}

func (t *keysTab) draw(c *term.Canvas) []string {
	const rows = 5
	width := c.Width - 4
	if t.player.Guest {
		text := "You came without an SSH key. Make one with ssh-keygen and connect again to keep a name and scores. " +
			"If you score today, you get a code on leaving that claims those scores."
		term.DrawLines(c, 2, profileTop+1, width, term.Paragraph(term.Plain, text, width))
		return nil
	}
	from, to := t.list.Window(len(t.keys), rows)
	for i := from; i < to; i++ {
		t.drawKey(c, profileTop+i-from, t.keys[i], i == t.list.Cursor)
	}
	y := profileTop + rows + 1
	switch {
	case t.removing:
		term.DrawLines(c, 2, y, width, term.Paragraph(term.Warn, "Remove this key from your player? Press y. A link of the last week is undone.", width))
	case t.code != "":
		c.Center(y, term.Accent, string(t.code))
		lines := term.Paragraph(term.Dim, "In ten minutes, on the other device:", width)
		lines = append(lines, term.Paragraph(term.Plain, t.arcade.Command("link "+string(t.code), false), width)...)
		term.CenterLines(c, y+1, append(lines, term.Paragraph(term.Bad, "Never share it: whoever enters it becomes you.", width)...))
	default:
		term.DrawLines(c, 2, y, width, term.Paragraph(term.Dim, "To be the same player on another device, press l for a code and enter it there.", width))
	}
	return []string{"l get a code", "e enter one", "x remove key"}
}

func (t *keysTab) drawKey(c *term.Canvas, y int, key domain.Key, selected bool) {
	main, lesser := term.Row(c, 1, y, c.Width-2, selected)
	c.Text(3, y, main, term.Clip(key.Fingerprint, c.Width-20))
	switch {
	case key.Fingerprint == t.visit.Fingerprint():
		c.Right(c.Width-2, y, lesser, "in use")
	case t.isNew(key) && !selected:
		c.Right(c.Width-2, y, term.Warn, "newly linked")
	case t.isNew(key):
		c.Right(c.Width-2, y, main, "newly linked")
	default:
		c.Right(c.Width-2, y, lesser, key.Added.UTC().Format(time.DateOnly))
	}
}
