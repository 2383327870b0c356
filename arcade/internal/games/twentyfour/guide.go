package twentyfour

import (
	"fmt"
	"slices"
	"strings"
	"time"

	"example.com/arcade/arcade/internal/game"
	"example.com/arcade/arcade/internal/term"
	"example.com/arcade/engine/twentyfour"
)

// lesson is a hand, and a way through it. Any other right answer will do too.
type lesson struct {
	title string
	hand  twentyfour.Hand
	steps []lessonStep
}

// lessonStep is what to say, and the key to press, when the entry reads so.
type lessonStep struct{ entry, key, say string }

var lessons = [...]lesson{
	{"Type it", twentyfour.Hand{4, 5, 3, 1}, []lessonStep{
		{"", "4", "Make 24, using each card once. Start by typing 4*5, which is 20."},
		{"4", "*", "That card is used. The star means times."},
		{"4*", "5", "The signs are + - * / and brackets work too."},
		{"4*5", "+", "20 so far. Now add the 3."},
		{"4*5+", "3", "20 so far. Now add the 3."},
		{"4*5+3", "+", "23. An ace is 1, so add that. (J, Q and K are 11, 12 and 13.)"},
		{"4*5+3+", "1", "23. An ace is 1, so add that. (J, Q and K are 11, 12 and 13.)"},
		{"4*5+3+1", "Enter", "24, with all four cards. Press Enter."},
	}},
	{"Merge it", twentyfour.Hand{6, 2, 4, 8}, []lessonStep{
		{"", "u", "Right! Now a quicker way: u i o p pick the cards. Press u for the 6."},
		{"6", "+", "The 6 is picked. Now a sign: press +."},
		{"6+", "i", "Press i to add the 2."},
		{"6+2", "*", "They merged into an 8, which stays picked. Multiply it by the 4."},
		{"(6+2)*", "o", "Press o for the 4."},
		{"(6+2)*4", "-", "32. Take the last card away."},
		{"(6+2)*4-", "p", "Press p. At 24 the answer sends itself."},
	}},
}

// withTaps rewords the steps for a browser, which may have no letter keys.
var withTaps = strings.NewReplacer(
	"u i o p pick the cards. Press u for the 6.", "tap the cards, or pick them with u i o p. Start with the 6.",
	"Press i to add the 2", "Tap the 2 to add it", "Press o for", "Tap", "Press p.", "Tap the last card.",
	"press +", "choose +",
)

// guide takes a newcomer through two hands, and then waits to start the game.
type guide struct {
	// lesson is len(lessons) on the last page.
	lesson int
	entry  entry
	// solvedAt keeps an Enter that follows an answer from starting the game unseen.
	solvedAt time.Time
}

func newGuide() game.Page { return &guide{entry: newEntry(lessons[0].hand)} }

func (g *guide) Key(key term.Key) bool {
	switch {
	case key.Code == term.Escape:
		return false
	case g.lesson == len(lessons):
		return !goesOn(key) || doubled(g.solvedAt, key.At)
	}
	answer, given := g.entry.press(key)
	if !given || answer == "" {
		return true
	}
	switch judgement := g.entry.judge(answer); judgement.Verdict {
	case twentyfour.Right:
		if g.lesson, g.solvedAt = g.lesson+1, key.At; g.lesson < len(lessons) {
			g.entry = newEntry(lessons[g.lesson].hand)
		}
	case twentyfour.Wrong:
		g.entry.complaint = judgement.Message + ": Backspace rubs out"
	}
	return true
}

func (g *guide) Draw(c *term.Canvas) {
	term.Header(c, "24 · how to play", "no clock yet")
	if g.lesson == len(lessons) {
		g.lastPage().draw(c)
		term.Keys(c, "Enter start the game")
		return
	}
	l := lessons[g.lesson]
	t := table{standing: g.standing(l.title), slogan: makeIt}
	typed := strings.NewReplacer(" ", "", "A", "1", "X", "*").Replace(strings.ToUpper(g.entry.text()))
	at := slices.IndexFunc(l.steps, func(step lessonStep) bool { return step.entry == typed })
	switch {
	// The steps of one way would mislead somebody who has chosen the other.
	case at < 0, typed != "" && g.entry.merging() != (g.lesson > 0):
		t.say(term.Plain, "Any way to 24 will do. Ctrl-U starts this hand again.")
	default:
		t.caption = l.keys(at)
		say := l.steps[at].say
		if c.Tappable() {
			say = withTaps.Replace(say)
		}
		t.say(term.Bold, say)
	}
	t.take(&g.entry)
	t.pickKeys = t.pickKeys && g.lesson > 0
	t.draw(c)
	if term.Keys(c, "Bksp undo", "Esc skip to the game"); !g.entry.field.Empty() {
		c.Button("Enter answer")
	}
}

// keys lists the lesson's keys, and marks the one to press next.
func (l lesson) keys(next int) term.Line {
	line := term.Say(term.Dim, "Press ")
	for i, step := range l.steps {
		switch {
		case i < next:
			line = line.And(term.Dim, " "+step.key+" ")
		case i == next:
			line = append(line, pill(term.Gold, step.key)...)
		default:
			line = line.And(term.Bold, " "+step.key+" ")
		}
	}
	return line
}

func (g *guide) standing(title string) standing {
	step := fmt.Sprintf("%d/%d", g.lesson+1, len(lessons)+1)
	return standing{
		figures: []figure{{"Step " + step, title, term.Accent}},
		short:   term.Say(term.Dim, "Step "+step+"  ").And(term.Accent, title),
	}
}

func (g *guide) lastPage() table {
	t := table{standing: g.standing("Ready?"), rim: term.Gold, cards: faceDown, typed: g.entry.text(), value: "24"}
	t.caption = pill(term.Good, "✓ Right! You know both ways.")
	t.headline = term.Say(term.Warn, "Enter starts the game and its clock.")
	t.say(term.Plain, "A hand that you miss waits in the lobby's drill, with no clock.")
	return t
}
