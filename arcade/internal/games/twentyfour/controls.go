package twentyfour

import (
	"strings"
	"time"

	"example.com/arcade/arcade/internal/game"
	"example.com/arcade/arcade/internal/phrase"
	"example.com/arcade/arcade/internal/term"
	"example.com/arcade/engine/twentyfour"
)

// solutionGuard keeps a doubled Enter from dismissing a solution unread.
const solutionGuard = 400 * time.Millisecond

type controls struct {
	send     game.Send
	entry    entry
	table    table
	skipping bool
	// now is the time of the scene, and answered that of the last answer.
	now, answered time.Time
}

// Follow starts a fresh entry for each new hand. A timeout keeps the hand, and so the entry.
func (p *controls) Follow(scene game.Scene) {
	now := tableOf(scene)
	if now.number != p.table.number {
		p.entry, p.skipping = newEntry(), false
		p.entry.hand = now.hand
		p.showTyping()
	}
	// What the clock or the opponent has just done matters more than an old slip.
	if now.attempts != p.table.attempts {
		p.entry.complaint, p.entry.fault = "", noFault
	}
	p.table, p.now = now, scene.Now
}

func (p *controls) Key(key term.Key, _ game.Scene) bool {
	if key.Code == term.Escape {
		return false
	}
	skipping := p.skipping
	p.skipping, p.entry.complaint, p.entry.fault = false, "", noFault
	switch {
	case p.table.missed:
		if (key.Code == term.Enter || key.Rune == ' ') && p.now.Sub(p.answered) >= solutionGuard {
			_ = p.send(game.Continue, "") // refused only after the end
		}
	case !p.table.open:
	case skipping && key.Yes():
		p.answer("")
	case skipping && key.Letter() == 'n':
	case key.Code == term.Tab && p.table.practice:
		p.answer("hint")
	case key.Code == term.Enter:
		p.enter()
	case p.entry.edit(key):
		p.enter()
	default:
		p.showTyping()
	}
	return true
}

func (p *controls) enter() {
	if p.entry.merging() {
		if answer, whole := p.entry.table().Answer(); whole {
			p.answer(answer)
		} else {
			p.entry.complaint = "merge all four cards first"
		}
		return
	}
	switch text := strings.TrimSpace(p.entry.field.Text()); {
	case text == "":
		// Straight after an answer, it is that answer's Enter again.
		p.skipping = p.now.Sub(p.answered) >= solutionGuard
	case strings.EqualFold(text, "hint") && p.table.practice:
		p.entry.field.Clear()
		p.answer(text)
	default:
		p.answer(p.entry.field.Text())
	}
}

func (p *controls) answer(text string) {
	if err := p.send(game.Move, text); err != nil {
		p.entry.complaint = err.Error()
		if text == p.entry.field.Text() {
			p.entry.fault = twentyfour.Judge(text, p.entry.hand).Column
		}
		return
	}
	p.answered = p.now
}

func (p *controls) showTyping() {
	_ = p.send(game.Draft, p.entry.text()) // refused only after the end
}

func (p *controls) Draw(c *term.Canvas, scene game.Scene) { draw(c, scene, p) }

// news is what the player's own last key calls for, if anything.
func (p *controls) news() (term.Style, string) {
	switch {
	case p.skipping:
		return term.Warn, "Skip this hand? " + p.table.skipCost + "Press y to skip."
	case p.entry.complaint != "":
		return term.Bad, phrase.Capital(p.entry.complaint) + "."
	}
	return term.Plain, ""
}

func (p *controls) Hints(game.Scene) []string {
	hints := []string{"Enter answer", "uiop pick cards"}
	switch {
	case p.table.missed:
		hints = []string{"Enter next hand"}
	case p.skipping:
		hints = []string{"y skip", "n keep trying"}
	case p.entry.merging():
		hints = []string{"uiop card", "+-*/ sign", "Bksp undo"}
	case p.entry.field.Empty():
		hints[0] = "Enter skip"
	}
	if p.table.practice && !p.table.missed {
		hints = append(hints, "Tab hint")
	}
	return append(hints, "? rules", "Esc quit")
}
