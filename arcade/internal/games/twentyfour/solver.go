package twentyfour

import (
	"strings"

	"example.com/arcade/arcade/internal/game"
	"example.com/arcade/arcade/internal/phrase"
	"example.com/arcade/arcade/internal/term/canvas"
	"example.com/arcade/arcade/internal/term/terminal"
	"example.com/arcade/arcade/internal/term/ui"
	"example.com/arcade/engine/twentyfour"
)

// solver shows the solutions of any four cards as they are typed.
type solver struct {
	field ui.Field
	pager ui.Pager
	// complaint is about the last key: an Enter before there is a hand, or one too many.
	complaint error
}

func solverTool() game.Tool {
	help := ui.Help{Title: "24 solver", Text: []string{
		"Type four cards to see every different way to make 24 from them, the shortest first.",
		"",
		"   3 3 8 8   gives   8/(3-8/3)",
		"",
		"Solutions that differ only in order or in brackets count as one.",
	}}
	return game.Tool{Key: 's', Blurb: "Every solution of any hand", Help: help, Open: func() game.Page { return &solver{field: ui.Field{Limit: 30}} }}
}

func (v *solver) Key(key terminal.Key) bool {
	switch v.complaint = nil; key.Code {
	case terminal.Enter:
		_, v.complaint = twentyfour.ParseHand(v.field.Text())
	case terminal.Up, terminal.Down, terminal.PageUp, terminal.PageDown:
		v.pager.Key(key)
	default:
		v.complaint = v.field.Edit(key)
	}
	return key.Code != terminal.Escape
}

func (v *solver) Draw(c *canvas.Canvas) {
	ui.Header(c, "24 solver", "")
	x, width := tableSpan(c)
	ui.Panel(c, x, 1, width, 3, "Four cards")
	v.field.Draw(c, x+2, 2, width-4, noFault)

	top := 4
	hand, err := twentyfour.ParseHand(v.field.Text())
	if !ui.Narrow(c) {
		var cards [4]card
		if err == nil {
			cards = dealt(hand, [4]bool{})
		}
		drawCards(c, top, cards, false)
		top += cardHeight
	}
	lines := ui.Paragraph(canvas.Dim, "Type them as 3 3 8 8, or A J Q K.", width-2)
	if v.complaint != nil {
		lines = ui.Paragraph(canvas.Bad, phrase.Sentence(v.complaint.Error()), width-2)
	} else if err == nil {
		lines = solutionLines(hand, width-2)
	}
	v.pager.Draw(c, x+1, top, width-2, ui.BodyEnd(c)-top, lines)
	ui.Keys(c, "Ctrl-U clear", "↑↓ scroll", "? help", "Esc back")
}

func solutionLines(hand twentyfour.Hand, width int) []ui.Line {
	solutions := twentyfour.Solve(hand)
	if len(solutions) == 0 {
		return ui.Paragraph(canvas.Bad, faces(hand)+" has no solution.", width)
	}
	lines := []ui.Line{ui.Say(canvas.Good, phrase.Count(len(solutions), "solution", "solutions")).And(canvas.Dim, " · "+hardness(hand)), nil}
	lines = append(lines, ui.Paragraph(canvas.Bold, strings.Join(solutions, "    "), width)...)
	return append(append(lines, nil), ui.Paragraph(canvas.Dim, "Easiest: "+strings.Join(twentyfour.Explain(hand), ", "), width)...)
}
