package twentyfour

import (
	"fmt"
	"slices"
	"time"

	"example.com/arcade/arcade/internal/game"
	"example.com/arcade/arcade/internal/phrase"
	"example.com/arcade/arcade/internal/term"
	"example.com/arcade/engine"
	"example.com/arcade/engine/twentyfour"
)

const drillTitle = "24 drill"

// drill deals missed hands until each is solved without help.
type drill struct {
	// hands are those still to learn, with the one on the table first.
	hands  []twentyfour.Hand
	learnt int
	entry  entry
	hints  int
	// verdict stays on show, with its hand, until the player goes on.
	verdict   *twentyfour.Attempt
	verdictAt time.Time
}

func drillTool() game.Tool {
	help := term.Help{Title: drillTitle, Text: []string{
		"Practise the hands that you missed in your latest games of 24, the latest first. There is no clock, and no score.",
		"",
		"Type or merge as in a game. Tab gives a hint, and Enter on an empty line shows a solution.",
		"",
		"A hand comes round again until you solve it with no help. It leaves the drill for good when you solve it in a game, or when its run is no longer among your latest.",
	}}
	return game.Tool{Key: 'm', Blurb: "Practise the hands you missed", Help: help, Recalls: true, Open: func(ends []engine.View) game.Page {
		d := &drill{hands: missedHands(ends)}
		d.deal()
		return d
	}}
}

// missedHands lists the hands whose latest attempt failed, the latest first.
func missedHands(ends []engine.View) (hands []twentyfour.Hand) {
	seen := map[twentyfour.Hand]bool{}
	for _, end := range slices.Backward(ends) {
		for _, attempt := range slices.Backward(ownAttempts(end)) {
			sorted := attempt.Hand
			if slices.Sort(sorted[:]); !seen[sorted] && attempt.Verdict != twentyfour.Right {
				hands = append(hands, attempt.Hand)
			}
			seen[sorted] = true
		}
	}
	return hands
}

func (d *drill) deal() {
	if d.verdict, d.hints = nil, 0; len(d.hands) > 0 {
		d.entry = newEntry(d.hands[0])
	}
}

func (d *drill) Key(key term.Key) bool {
	switch {
	case key.Code == term.Escape:
		return false
	case d.verdict != nil:
		if goesOn(key) && !doubled(d.verdictAt, key.At) {
			d.verdictAt = key.At
			d.deal()
		}
	case len(d.hands) == 0:
		return !term.IsBack(key)
	case key.Code == term.Tab:
		d.entry.forgetSlip()
		d.hints = min(d.hints+1, len(twentyfour.Explain(d.hands[0])))
	default:
		if answer, given := d.entry.press(key); given && (answer != "" || !doubled(d.verdictAt, key.At)) {
			d.answer(answer, key.At)
		}
	}
	return true
}

func (d *drill) answer(text string, at time.Time) {
	hand := d.hands[0]
	attempt := twentyfour.Attempt{Hand: hand, Verdict: twentyfour.Wrong, Answer: text, Solution: twentyfour.Solve(hand)[0]}
	if text != "" {
		judgement := d.entry.judge(text)
		if judgement.Verdict == twentyfour.Invalid {
			return
		}
		attempt.Verdict, attempt.Value = judgement.Verdict, judgement.Value
	}
	d.verdict, d.verdictAt, d.hands = &attempt, at, d.hands[1:]
	if attempt.Verdict == twentyfour.Right && d.hints == 0 {
		d.learnt++
	} else {
		d.hands = append(d.hands, hand)
	}
}

func (d *drill) Draw(c *term.Canvas) {
	term.Header(c, drillTitle, "no clock")
	t := table{slogan: makeIt, standing: standing{figures: []figure{
		{"To learn", fmt.Sprint(len(d.hands)), term.Accent}, {"Learnt", fmt.Sprint(d.learnt), term.Good},
	}}}
	var hints []string
	switch {
	case d.verdict != nil:
		d.showVerdict(&t)
		hints = []string{"Enter go on"}
	case len(d.hands) == 0:
		d.drawEnd(c)
		term.Keys(c, "? help", "Esc back")
		return
	default:
		hand := d.hands[0]
		t.caption = hardnessLine(hand)
		if t.say(term.Dim, "You missed this hand. Take your time."); d.hints > 0 {
			t.sayHints(twentyfour.Explain(hand)[:d.hints])
		}
		t.take(&d.entry)
		hints = append(d.entry.hints("Enter give up"), "Tab hint")
	}
	t.draw(c)
	term.Keys(c, append(hints, "? help", "Esc back")...)
}

func (d *drill) showVerdict(t *table) {
	t.showVerdict(*d.verdict)
	t.caption = term.Say(term.Dim, "This hand will come round again.")
	switch {
	case d.verdict.Verdict == twentyfour.Wrong:
		t.sayMissed(*d.verdict)
		t.rim, t.slogan = term.Bad, term.Span{Style: term.Bad, Text: "Skipped"}
	case d.hints > 0:
		t.headline = pill(term.Good, "✓ Right, with a hint")
	default:
		t.rim, t.caption, t.headline = term.Gold, nil, pill(term.Good, "✓ Right. That one is learnt.")
	}
}

// drawEnd is for a drill that is done, or that had no hands.
func (d *drill) drawEnd(c *term.Canvas) {
	title, style := "No misses", term.Accent
	text := "When you get a hand of 24 wrong, skip it or run out of time, it waits for you here. New to 24? The lobby has an easy mode."
	if d.learnt > 0 {
		title, style = "All done!", term.Gold
		text = "You solved " + phrase.Count(d.learnt, "missed hand", "missed hands") + " with no help. Now try it against the clock."
	}
	body := drawHandAbove(c, faceDown, 8)
	lines := term.Paragraph(term.Plain, text, min(body.Width-2, 64))
	y := term.BigHeight + 1
	if term.Roomy(c) {
		y = term.HugeHeight + 2
		term.Huge(body, body.Width/2, 1, body.Width, style, title)
	} else {
		term.Big(body, body.Width/2, 1, body.Width, style, title)
	}
	term.CenterLines(body, y, lines)
}
