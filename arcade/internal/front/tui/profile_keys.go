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

func (t *keysTab) show() tea.Cmd { return nil }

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
	if t.player.Guest {
		lack, remedy := "You came without an SSH key.", "Make one with ssh-keygen and connect again to keep a name and scores."
		if t.terminal.Browser {
			lack, remedy = "This browser keeps no cookie.", "Allow this site's and load the page again to keep a name and scores."
		}
		drawNote(section(c, term.Accent, "Your keys", ""), lack, remedy, "",
			"If you score today, you get a code on leaving that claims those scores.")
		return nil
	}
	height := min(max(len(t.keys), 1)+2, c.Height/3)
	list, guide := c.Part(0, 0, c.Width, height), below(c, height)
	if c.Width >= roomyTab.Width {
		list, guide = splitAcross(c, min(c.Width/2, wideTab.Width))
	}
	rows := section(list, term.Accent, "Your keys", "").Height
	from, to := t.list.Window(len(t.keys), rows)
	for i := from; i < to; i++ {
		t.drawKey(list, 1+i-from, t.keys[i], i == t.list.Cursor)
	}
	if len(t.keys) == 0 {
		list.Text(3, 1, term.Dim, "Yours is stored at your first run.")
	}
	term.Arrows(list, list.Width-1, 1, rows, from > 0, to < len(t.keys))
	switch {
	case t.removing:
		drawNote(section(guide, term.Warn, "Remove a key", ""), "Remove this key from your player? "+t.askFor("y remove")+".", "A link of the last week is undone.")
		return []string{"y remove", "n keep it"}
	case t.code != "":
		t.drawCode(section(guide, term.Accent, "Your code", "it works once"))
	default:
		t.drawLinkGuide(section(guide, term.Accent, "Another device", ""))
	}
	return []string{"l get a code", "e enter one", "x remove key"}
}

func (t *keysTab) drawCode(c *term.Canvas) {
	code := string(t.code)
	lines := slices.Concat(
		term.Paragraph(term.Dim, "In ten minutes, on the other device:", c.Width),
		term.Paragraph(term.Plain, t.arcade.Command("link "+code, false), c.Width), []term.Line{nil},
		term.Paragraph(term.Bad, "Never share it: whoever enters it becomes you.", c.Width))
	height := 1
	if width := term.BigWidth(code); width > 0 && width <= c.Width && c.Height > len(lines)+term.BigHeight && !c.ASCII() {
		height = term.BigHeight
	}
	c = c.Middle(c.Width, height+1+len(lines))
	if height == 1 {
		term.Pill(c, (c.Width-len(code)-2)/2, 0, term.Accent, code)
	} else {
		term.Big(c, c.Width/2, 0, c.Width, term.Accent, code)
	}
	term.CenterLines(c, max(1, c.Height-len(lines)), lines)
}

// devices is in dots: a laptop and a phone, with the same game on both.
var devices = []string{
	" ffffffffffff           fffffff",
	" f          f           f     f",
	" f ooo    p f           f o p f",
	" f   o      f  a a a a  f o   f",
	" f   oooo   f           f ooo f",
	" f          f           f     f",
	" ffffffffffff           fffffff",
	"ffffffffffffff          fffffff",
}

func (t *keysTab) drawLinkGuide(c *term.Canvas) {
	lines := term.Paragraph(term.Bold, "Be the same player on every device.", c.Width)
	if t.terminal.Browser {
		lines = append(lines, nil, term.Say(term.Plain, "Get a code on one,"), term.Say(term.Plain, "and enter it on the other."))
	} else {
		lines = append(lines, nil,
			term.Say(term.Plain, "Here, press ").And(term.Accent, "l").And(term.Plain, " for a code."),
			term.Say(term.Plain, "There, press ").And(term.Accent, "e").And(term.Plain, " and enter it."))
	}
	height := len(devices) / 2
	scale := min((c.Height-len(lines)-1)/height, c.Width/len(devices[0]), 1+c.Height/12)
	if scale < 1 || c.ASCII() {
		term.CenterLines(c.Middle(c.Width, len(lines)), 0, lines)
		return
	}
	picture, words := splitDown(c.Middle(c.Width, height*scale+1+len(lines)), height*scale)
	colors := map[rune]term.Style{'f': term.Dim, 'o': term.Own, 'p': term.Prize, 'a': term.Accent}
	picture.Sprite((picture.Width-len(devices[0])*scale)/2, 0, scale, colors, devices...)
	term.CenterLines(words, 0, lines)
}

func (t *keysTab) drawKey(c *term.Canvas, y int, key domain.Key, selected bool) {
	main, lesser := term.Row(c, 1, y, c.Width-2, selected)
	c.Text(3, y, main, term.Clip(key.Fingerprint, c.Width-20))
	style, note := lesser, t.calendar().Format(key.Added, time.DateOnly)
	switch {
	case key.Fingerprint == t.visit.Fingerprint():
		style, note = term.Good, "in use"
	case t.isNew(key):
		style, note = term.Warn, "newly linked"
	}
	if selected {
		style = main
	}
	c.Right(c.Width-2, y, style, note)
}
