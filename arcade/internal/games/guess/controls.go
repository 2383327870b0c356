package guess

import (
	"strings"

	"example.com/arcade/arcade/internal/game"
	"example.com/arcade/arcade/internal/term/canvas"
	"example.com/arcade/arcade/internal/term/terminal"
)

// note is what the player believes of a digit.
type note uint8

const (
	unsure note = iota
	ruledOut
	ruledIn
	noteCount
)

type controls struct {
	send      game.Send
	sheet     sheet
	typed     string
	complaint string
	notes     [10]note
	noting    bool
}

// Follow turns to a clean page for each secret.
func (p *controls) Follow(scene game.Scene) {
	now := sheetOf(scene)
	if now.number != p.sheet.number {
		p.notes = [10]note{}
	}
	p.sheet = now
}

func (p *controls) Key(key terminal.Key, _ game.Scene) bool {
	p.complaint = ""
	switch letter := key.Letter(); {
	case letter == 'q' || key.Code == terminal.Escape:
		return false
	case key.Code == terminal.Tab || letter == 'n' || p.noting && key.Code == terminal.Enter:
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

func (p *controls) edit(key terminal.Key) {
	switch key.Code {
	case terminal.Char:
		p.add(key)
	case terminal.Paste:
		for _, r := range key.Text {
			p.add(terminal.Key{Code: terminal.Char, Rune: r})
		}
	case terminal.Backspace:
		p.typed = p.typed[:max(0, len(p.typed)-1)]
	case terminal.CtrlU, terminal.CtrlW:
		p.typed = ""
	case terminal.Enter:
		// A refused guess goes too, so that the next can be typed straight off.
		if err := p.send(game.Move, p.typed); err != nil && p.typed != "" {
			p.complaint = err.Error()
		}
		p.typed = ""
	}
}

// add keeps one digit too many, so that a long guess is refused and never cut to fit.
func (p *controls) add(key terminal.Key) {
	switch letter := key.Letter(); {
	case strings.ContainsRune(" ,、", letter):
	case letter < '0' || letter > '9':
		p.complaint = "\"" + string(key.Rune) + "\" is not a digit: use 0 to 9"
	case len(p.typed) > p.sheet.digits:
		p.complaint = "too many digits: Backspace takes one away"
	default:
		p.typed += string(letter)
	}
}

func (p *controls) Draw(c *canvas.Canvas, scene game.Scene) { draw(c, scene, p) }

func (p *controls) Hints(game.Scene) []string {
	if p.noting {
		return []string{"0-9 mark out, in, clear", "Tab back to guessing"}
	}
	return []string{"0-9 type", "Enter guess", "Tab notes", "? rules", "q quit"}
}

// digitStyle carries the notes into the list of tries. It is safe on no controls.
func (p *controls) digitStyle(digit rune) canvas.Style {
	if p == nil {
		return canvas.Bold
	}
	return [...]canvas.Style{unsure: canvas.Bold, ruledOut: canvas.Dim, ruledIn: canvas.Good}[p.notes[digit-'0']]
}

func (p *controls) drawNotes(c *canvas.Canvas, y int) {
	const pitch = 3
	x := (c.Width - 10*pitch - 7) / 2
	if p.noting {
		c.Text(x, y, canvas.Selected, "►Notes")
	} else {
		c.Text(x+1, y, canvas.Dim, "Notes")
	}
	for digit, note := range p.notes {
		column, style := x+8+digit*pitch, p.digitStyle(rune('0'+digit))
		c.Number(column, y, style, digit)
		c.Text(column, y+1, style, [...]string{unsure: "", ruledOut: "✗", ruledIn: "✓"}[note])
	}
}
