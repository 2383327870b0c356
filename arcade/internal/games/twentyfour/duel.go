package twentyfour

import (
	"fmt"
	"slices"

	"example.com/arcade/arcade/internal/game"
	"example.com/arcade/arcade/internal/term"
	"example.com/arcade/engine"
	"example.com/arcade/engine/twentyfour"
)

func duelTable(scene game.Scene, view twentyfour.DuelView) table {
	sides, name := game.Sides(scene.Seat), scene.Name
	t := table{standing: duelStanding(scene, view), slogan: makeIt}
	t.show(view.Hand, scene.Typed)
	playing := view.Phase == twentyfour.Playing
	if playing {
		t.left, t.limit = view.Left-scene.Since, view.Limit
	}
	switch {
	case view.Forfeit:
		t.say(term.Warn, name(1-view.Winner)+" left.")
	case !playing && len(view.Rounds) > 0:
		t.sayRound(scene, view)
	case view.Locked[sides[0]]:
		t.slogan = term.Span{Style: term.Bad, Text: "Locked out"}
		t.say(term.Bad, "✗ "+name(sides[0])+" missed: locked out of this hand.")
	case view.Locked[sides[1]]:
		t.say(term.Accent, name(sides[1])+" missed, and is locked out.")
	default:
		t.say(term.Dim, fmt.Sprintf("Hand %d. The first right answer takes it.", view.Number))
	}
	return t
}

func duelStanding(scene game.Scene, view twentyfour.DuelView) standing {
	sides := game.Sides(scene.Seat)
	first, second := view.Scores[sides[0]], view.Scores[sides[1]]
	return standing{
		figures: []figure{
			{scene.Name(sides[0]), fmt.Sprint(first), term.Accent},
			{"Hand", fmt.Sprint(view.Number), term.Dim},
			{scene.Name(sides[1]), fmt.Sprint(second), term.Pink},
		},
		short: term.Say(term.Accent, term.Clip(scene.Name(sides[0]), 14)).And(term.Bold, fmt.Sprintf("  %d : %d  ", first, second)).
			And(term.Pink.Heavy(), term.Clip(scene.Name(sides[1]), 14)),
	}
}

// sayRound tells how the hand on the table was decided.
func (t *table) sayRound(scene game.Scene, view twentyfour.DuelView) {
	t.caption = roundMarks(scene, view.Rounds)
	round := view.Rounds[len(view.Rounds)-1]
	if round.Winner == engine.Nobody {
		t.show(view.Hand, "")
		t.headline, t.slogan = pill(term.Warn, "Nobody got it."), term.Span{Style: term.Warn, Text: "No winner"}
		t.say(term.Bold, "One solution: "+round.Solution)
		return
	}
	last := len(view.Record) - 1
	t.showVerdict(view.Record[last])
	style, mark := term.Good, "✓ "
	if t.rim = term.Gold; scene.Playing && round.Winner != view.Seat {
		t.rim, style, mark = term.Bad, term.Bad, "✗ "
	}
	t.headline = pill(style, mark+scene.Name(round.Winner)+" took it in "+tenths(view.Took(last)))
	n := 0
	for n < len(view.Rounds) && view.Rounds[len(view.Rounds)-1-n].Winner == round.Winner {
		n++
	}
	if n > 1 {
		t.say(term.Gold, fmt.Sprintf("★ %d in a row", n))
	}
}

// roundMarks has a mark for each hand so far, from the side of the scene's seat.
func roundMarks(scene game.Scene, rounds []twentyfour.DuelRound) (line term.Line) {
	for _, round := range rounds {
		mark := term.Say(term.Pink, "✗ ")
		switch round.Winner {
		case scene.Seat:
			mark = term.Say(term.Accent, "✓ ")
		case engine.Nobody:
			mark = term.Say(term.Dim, "· ")
		}
		line = slices.Concat(line, mark)
	}
	return line
}
