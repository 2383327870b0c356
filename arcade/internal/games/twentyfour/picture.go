package twentyfour

import (
	"cmp"
	_ "embed"
	"strings"

	"example.com/arcade/arcade/internal/game"
	"example.com/arcade/engine"
	"example.com/arcade/engine/twentyfour"
)

var (
	//go:embed picture.html
	pictureHTML string
	//go:embed picture.css
	pictureCSS string
)

// handsShown is how many of a run's last hands its page lists.
const handsShown = 8

// drawing has every one of the player's attempts, and the last few in full.
type drawing struct {
	All  []twentyfour.Attempt
	Last []drawnHand
}

type drawnHand struct {
	Cards   []string
	Verdict twentyfour.Verdict
	Says    string
}

func picture(_ engine.View, last game.Frame) (_ any, caption string) {
	drawn := drawing{All: ownAttempts(last.View)}
	if len(drawn.All) == 0 {
		return nil, captionOf(last)
	}
	for _, attempt := range drawn.All[max(0, len(drawn.All)-handsShown):] {
		says := cmp.Or(attempt.Answer, "skipped")
		if attempt.Verdict == twentyfour.Timeout {
			says = "out of time"
		}
		drawn.Last = append(drawn.Last, drawnHand{strings.Fields(faces(attempt.Hand)), attempt.Verdict, says})
	}
	return drawn, captionOf(last)
}

func captionOf(last game.Frame) string {
	if duel, is := last.View.(twentyfour.DuelView); is {
		return game.DuelCaption(last, duel.Forfeit)
	}
	switch solo, _ := last.View.(twentyfour.View); {
	case solo.Won:
		return "Reached the last hand, and won"
	case solo.Over && solo.MaxLives > 0:
		return "Ran out of lives"
	case solo.Over && solo.Limit > 0:
		return "Ran out of time"
	case solo.MaxLives == 0 && solo.Limit == 0:
		return "Stopped practising"
	}
	return game.LeftEarly
}
