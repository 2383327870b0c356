package twentyfour

import (
	"cmp"
	"slices"
	"strings"

	"example.com/arcade/arcade/internal/game"
	"example.com/arcade/arcade/internal/phrase"
	"example.com/arcade/arcade/internal/term"
	"example.com/arcade/engine"
	"example.com/arcade/engine/twentyfour"
)

// solver shows the solutions of any four cards as they are typed.
type solver struct {
	field term.Field
	pager term.Pager
	// complaint is about the last key: an Enter before there is a hand, or one too many.
	complaint error
}

func solverTool() game.Tool {
	help := term.Help{Title: "24 solver", Text: []string{
		"Type four cards to see every different way to make 24 from them, the shortest first.",
		"",
		"   3 3 8 8   gives   8/(3-8/3)",
		"",
		"Solutions that differ only in order or in brackets count as one.",
	}}
	return game.Tool{Key: 's', Blurb: "Every solution of any hand", Help: help, Open: func([]engine.View) game.Page { return &solver{field: term.Field{Limit: 30}} }}
}

func (v *solver) Key(key term.Key) bool {
	switch v.complaint = nil; key.Code {
	case term.Enter:
		_, err := twentyfour.ParseHand(v.field.Text())
		v.complaint = cmp.Or(term.CheckText(v.field.Text()), err)
	case term.Up, term.Down, term.PageUp, term.PageDown:
		v.pager.Key(key)
	default:
		v.complaint = v.field.Edit(key)
	}
	return key.Code != term.Escape
}

func (v *solver) Draw(c *term.Canvas) {
	term.Header(c, "24 solver", "")
	cards := faceDown
	hand, err := twentyfour.ParseHand(v.field.Text())
	if err == nil {
		cards = dealt(hand, [4]bool{})
	}
	body := drawHandAbove(c, cards, 10)
	body = body.Middle(min(body.Width-2, 110), body.Height)
	body.Box(0, 0, body.Width, 3, term.Accent)
	body.Text(2, 0, term.Bold, " Four cards ")
	v.field.Draw(body, 2, 1, body.Width-4, noFault)

	top, width := 3, body.Width-3
	lines := term.Paragraph(term.Dim, "Type them as 3 3 8 8, or A J Q K.", width)
	if v.complaint != nil {
		lines = term.Paragraph(term.Bad, phrase.Sentence(v.complaint.Error()), width)
	} else if err == nil {
		lines = solutionLines(hand, width)
	}
	if solutions := twentyfour.Solve(hand); err == nil && len(solutions) > 0 && term.Roomy(c) && !c.ASCII() {
		shortest := largest(solutions[0]+"=24", 1, body.Width)
		shortest.draw(body, (body.Width-shortest.width())/2, 2*top+2, term.Good)
		top += 6
	}
	v.pager.Draw(body, 2, top, width, body.Height-top, lines)
	term.Keys(c, "Ctrl-U clear", "↑↓ scroll", "? help", "Esc back")
}

func solutionLines(hand twentyfour.Hand, width int) []term.Line {
	solutions := twentyfour.Solve(hand)
	if len(solutions) == 0 {
		return term.Paragraph(term.Bad, faces(hand)+" has no solution.", width)
	}
	lines := []term.Line{slices.Concat(pill(term.Good, phrase.Count(len(solutions), "solution", "solutions")).And(term.Plain, " "), hardnessLine(hand))}
	for _, row := range inColumns(solutions, width) {
		lines = append(lines, term.Say(term.Bold, row))
	}
	return append(append(lines, nil), term.Paragraph(term.Dim, "Easiest: "+strings.Join(twentyfour.Explain(hand), ", "), width)...)
}
