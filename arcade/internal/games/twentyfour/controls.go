package twentyfour

import (
	"strings"
	"time"

	"example.com/arcade/arcade/internal/game"
	"example.com/arcade/arcade/internal/term"
	"example.com/arcade/engine/twentyfour"
)

// solutionGuard keeps a doubled Enter from dismissing a solution unread.
const solutionGuard = 400 * time.Millisecond

type controls struct {
	send     game.Send
	entry    entry
	turn     turn
	skipping bool
	// now is the time of the scene, and answered that of the last answer.
	now, answered time.Time
}

// goesOn reports the keys that leave a verdict behind.
func goesOn(key term.Key) bool { return key.Code == term.Enter || key.Rune == ' ' }

// doubled reports whether a key came so soon after an answer that it belongs to it.
func doubled(answered, now time.Time) bool {
	return !answered.IsZero() && now.Sub(answered) < solutionGuard
}

// Follow starts a fresh entry for each new hand. A timeout keeps the hand, and so the entry.
func (p *controls) Follow(scene game.Scene) {
	now := turnOf(scene)
	if now.number != p.turn.number {
		p.entry, p.skipping = newEntry(now.hand), false
		p.showTyping()
	}
	// What the clock or the opponent has just done matters more than an old slip.
	if now.attempts != p.turn.attempts {
		p.entry.forgetSlip()
	}
	p.turn, p.now = now, scene.Now
}

func (p *controls) Key(key term.Key, _ game.Scene) bool {
	if key.Code == term.Escape {
		return false
	}
	skipping := p.skipping
	p.skipping = false
	p.entry.forgetSlip()
	switch {
	case p.turn.missed:
		if goesOn(key) && !doubled(p.answered, p.now) {
			_ = p.send(game.Continue, "") // refused only after the end
		}
	case !p.turn.open:
	case skipping && key.Yes():
		p.answer("")
	case skipping && key.Letter() == 'n':
	case key.Code == term.Tab && p.turn.practice:
		p.answer("hint")
	default:
		p.press(key)
	}
	return true
}

func (p *controls) press(key term.Key) {
	switch answer, given := p.entry.press(key); {
	case !given:
		p.showTyping()
	case answer == "":
		p.skipping = !doubled(p.answered, p.now)
	case strings.EqualFold(strings.TrimSpace(answer), "hint") && p.turn.practice:
		p.entry.field.Clear()
		p.answer("hint")
	default:
		p.answer(answer)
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

// addTo puts on the table what only the player sees.
func (p *controls) addTo(t *table, browser bool) {
	if !p.turn.open {
		return
	}
	if t.take(&p.entry); p.skipping {
		t.headline = nil
		t.say(term.Warn, "Skip this hand? "+p.turn.skipCost+term.Press("y skip", browser)+" to skip.")
	}
}

func (p *controls) Hints(game.Scene) []string {
	hints := p.entry.hints("Enter skip")
	switch {
	case p.turn.missed:
		hints = []string{"Enter next hand"}
	case !p.turn.open:
		hints = nil
	case p.skipping:
		hints = []string{"y skip", "n keep trying"}
	}
	if p.turn.practice && !p.turn.missed {
		hints = append(hints, "Tab hint")
	}
	return append(hints, "? rules", "Esc quit")
}
