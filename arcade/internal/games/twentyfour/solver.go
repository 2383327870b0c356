package twentyfour

import (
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
		_, v.complaint = twentyfour.ParseHand(v.field.Text())
	case term.Up, term.Down, term.PageUp, term.PageDown:
		v.pager.Key(key)
	default:
		v.complaint = v.field.Edit(key)
	}
	return key.Code != term.Escape
}

func (v *solver) Draw(c *term.Canvas) {
	term.Header(c, "24 solver", "")
	x, width := tableSpan(c)
	term.Panel(c, x, 1, width, 3, "Four cards")
	v.field.Draw(c, x+2, 2, width-4, noFault)

	top := 4
	hand, err := twentyfour.ParseHand(v.field.Text())
	if !term.Narrow(c) {
		var cards [4]card
		if err == nil {
			cards = dealt(hand, [4]bool{})
		}
		drawCards(c, top, cards, false)
		top += cardHeight
	}
	lines := term.Paragraph(term.Dim, "Type them as 3 3 8 8, or A J Q K.", width-2)
	if v.complaint != nil {
		lines = term.Paragraph(term.Bad, phrase.Sentence(v.complaint.Error()), width-2)
	} else if err == nil {
		lines = solutionLines(hand, width-2)
	}
	v.pager.Draw(c, x+1, top, width-2, term.BodyEnd(c)-top, lines)
	term.Keys(c, "Ctrl-U clear", "↑↓ scroll", "? help", "Esc back")
}

func solutionLines(hand twentyfour.Hand, width int) []term.Line {
	solutions := twentyfour.Solve(hand)
	if len(solutions) == 0 {
		return term.Paragraph(term.Bad, faces(hand)+" has no solution.", width)
	}
	lines := []term.Line{term.Say(term.Good, phrase.Count(len(solutions), "solution", "solutions")).And(term.Dim, " · "+hardness(hand)), nil}
	lines = append(lines, term.Paragraph(term.Bold, strings.Join(solutions, "    "), width)...)
	return append(append(lines, nil), term.Paragraph(term.Dim, "Easiest: "+strings.Join(twentyfour.Explain(hand), ", "), width)...)
}
