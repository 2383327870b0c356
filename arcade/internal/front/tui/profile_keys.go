package tui

import (
	"slices"
	"time"

	"example.com/arcade/arcade/internal/domain"
	"example.com/arcade/arcade/internal/front/tui/ui"
	"example.com/arcade/arcade/internal/term/canvas"
	"example.com/arcade/arcade/internal/term/terminal"
)

// keysTab lists the player's keys, links another and removes one.
type keysTab struct {
	*app
	keys     []domain.Key
	read     bool
	list     ui.List
	code     string
	removing bool
}

func (t *keysTab) name() string {
	if slices.ContainsFunc(t.keys, t.isNew) {
		return "Keys (new)"
	}
	return "Keys"
}

func (t *keysTab) isNew(key domain.Key) bool {
	return key.NewlyLinked(t.Now) && key.Fingerprint != t.Visit.Account.Fingerprint()
}

func (t *keysTab) update() {
	if !t.read {
		keys, err := t.Visit.Account.Keys(t.Visit.Context())
		t.Failed(err)
		t.keys, t.read = keys, true
		t.list.Cursor = min(t.list.Cursor, max(0, len(keys)-1))
	}
}

func (t *keysTab) key(key terminal.Key) bool {
	ctx, account, removing := t.Visit.Context(), t.Visit.Account, t.removing
	t.removing = false
	switch letter := key.Letter(); {
	case removing && letter == 'y':
		t.read = t.Failed(account.Unlink(ctx, t.keys[t.list.Cursor].Fingerprint))
	case removing:
	case t.Player.Guest:
		return false
	case letter == 'x' && len(t.keys) > 0:
		t.removing = true
	case letter == 'l':
		if code, err := account.LinkCode(ctx); !t.Failed(err) {
			t.code = code
		}
	case letter == 'e':
		about := "Get it on your other device. Enter only your own: it makes that player and you one."
		t.Push(newPrompt(t.app, "Link code", about, 40, func(code string) (ui.Screen, error) {
			t.read = false
			return nil, account.Link(ctx, code, t.Visit.Origin())
		}))
	default:
		// The other device may have entered the code by now.
		t.read = t.code == ""
		return t.list.Key(key, len(t.keys))
	}
	return true
}

func (t *keysTab) draw(c *canvas.Canvas) []string {
	const rows = 5
	width := c.Width - 4
	if t.Player.Guest {
		text := "You came without an SSH key. Make one with ssh-keygen and connect again to keep a name and scores. " +
			"If you score today, you get a code on leaving that claims those scores."
		ui.DrawLines(c, 2, profileTop+1, width, ui.Paragraph(canvas.Plain, text, width))
		return nil
	}
	from, to := t.list.Window(len(t.keys), rows)
	for i := from; i < to; i++ {
		t.drawKey(c, profileTop+i-from, t.keys[i], i == t.list.Cursor)
	}
	y := profileTop + rows + 1
	switch {
	case t.removing:
		ui.DrawLines(c, 2, y, width, ui.Paragraph(canvas.Warn, "Remove this key from your player? Press y.", width))
	case t.code != "":
		c.Center(y, canvas.Accent, t.code)
		lines := ui.Paragraph(canvas.Dim, "In ten minutes, on the other device:", width)
		lines = append(lines, ui.Paragraph(canvas.Plain, t.hall.Command("link "+t.code, false), width)...)
		ui.CenterLines(c, y+1, append(lines, ui.Paragraph(canvas.Bad, "Never share it: whoever enters it becomes you.", width)...))
	default:
		ui.DrawLines(c, 2, y, width, ui.Paragraph(canvas.Dim, "To be the same player on another device, press l for a code and enter it there.", width))
	}
	return []string{"l get a code", "e enter one", "x remove key"}
}

func (t *keysTab) drawKey(c *canvas.Canvas, y int, key domain.Key, selected bool) {
	main, lesser := ui.Row(c, 1, y, c.Width-2, selected)
	c.Text(3, y, main, canvas.Clip(key.Fingerprint, c.Width-20))
	switch {
	case key.Fingerprint == t.Visit.Account.Fingerprint():
		c.Right(c.Width-2, y, lesser, "in use")
	case t.isNew(key) && !selected:
		c.Right(c.Width-2, y, canvas.Warn, "newly linked")
	case t.isNew(key):
		c.Right(c.Width-2, y, main, "newly linked")
	default:
		c.Right(c.Width-2, y, lesser, key.Added.UTC().Format(time.DateOnly))
	}
}
