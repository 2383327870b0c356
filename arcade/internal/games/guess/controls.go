package guess

import (
	"strings"
	"unicode/utf8"

	"example.com/arcade/arcade/internal/game"
	"example.com/arcade/arcade/internal/term"
)

// unreadable takes the place of bytes that are not UTF-8, until it is rubbed out.
const unreadable = "?"

type controls struct {
	send      game.Send
	sheet     sheet
	typed     string
	complaint string
	notes     notes
	noting    bool
	// begun is set by the first key for a secret, which ends the cheer for the one before.
	begun bool
}

// Follow turns to a clean page for each secret.
func (p *controls) Follow(scene game.Scene) {
	now := sheetOf(scene)
	if now.number != p.sheet.number {
		p.notes, p.begun = notes{}, false
	}
	p.sheet = now
}

func (p *controls) Key(key term.Key, _ game.Scene) bool {
	p.complaint, p.begun = "", true
	switch letter := key.Letter(); {
	case letter == 'q' || key.Code == term.Escape:
		return false
	case key.Code == term.Tab || letter == 'n' || p.noting && key.Code == term.Enter:
		p.noting = !p.noting
	case p.noting:
		if letter >= '0' && letter <= '9' {
			p.notes[letter-'0'] = (p.notes[letter-'0'] + 1) % noteCount
		}
	case p.sheet.open:
		p.edit(key)
		_ = p.send(game.Draft, p.typed) // refused only after the end
	}
	return true
}

func (p *controls) edit(key term.Key) {
	switch key.Code {
	case term.Char:
		p.add(key)
	case term.Paste:
		for _, r := range key.Text {
			p.add(term.Key{Code: term.Char, Rune: r})
		}
	case term.Backspace:
		p.typed = p.typed[:max(0, len(p.typed)-1)]
	case term.CtrlU, term.CtrlW:
		p.typed = ""
	case term.Enter:
		// A refused guess goes too, so that the next can be typed straight off.
		if strings.Contains(p.typed, unreadable) {
			p.complaint = term.ErrNotUTF8.Error()
		} else if err := p.send(game.Move, p.typed); err != nil && p.typed != "" {
			p.complaint = err.Error()
		}
		p.typed = ""
	}
}

// add keeps one digit too many, so that a long guess is refused and never cut to fit.
func (p *controls) add(key term.Key) {
	switch letter := key.Letter(); {
	case strings.ContainsRune(" ,、،", letter):
	case letter == utf8.RuneError && len(p.typed) <= p.sheet.digits:
		p.typed, p.complaint = p.typed+unreadable, term.ErrNotUTF8.Error()
	case letter < '0' || letter > '9':
		p.complaint = "\"" + term.Visible(string(key.Rune)) + "\" is not a digit: use 0 to 9"
	case len(p.typed) > p.sheet.digits:
		p.complaint = "too many digits: Backspace takes one away"
	default:
		p.typed += string(letter)
	}
}

func (p *controls) Draw(c *term.Canvas, scene game.Scene) { draw(c, scene, p) }

func (p *controls) Hints(game.Scene) []string {
	if p.noting {
		return []string{"0-9 mark out, in, clear", "Tab back to guessing"}
	}
	return []string{"0-9 type", "Enter guess", "Tab notes", "? rules", "q quit"}
}
