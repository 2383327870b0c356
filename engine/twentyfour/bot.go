package twentyfour

import (
	"time"

	"example.com/arcade/engine"
)

// The bot answers after botQuickest, plus a share of botPuzzling that grows
// with the hand's difficulty, plus up to botWavering by chance: 6 to 25 seconds.
const (
	botQuickest = 6 * time.Second
	botPuzzling = 13 * time.Second
	botWavering = 6 * time.Second
	// botReaction is its least wait, when it is asked late in a hand.
	botReaction = time.Second

	// How many of a hundred easiest, and of a hundred hardest, hands it gives up.
	botFailsEasiest = 5
	botFailsHardest = 60
)

func (d *duel) BotMove(seat engine.Seat, r *engine.Rand) (engine.Move, bool) {
	if !seated(seat) || d.view.Phase != Playing || d.view.Locked[seat] {
		return engine.Move{}, false
	}
	difficulty := Difficulty(d.view.Hand)
	move := engine.Move{Seat: seat, Text: study(d.view.Hand).easiest}
	if r.IntN(100) < botFailsEasiest+int(difficulty*(botFailsHardest-botFailsEasiest)) {
		// Giving up takes as long as the hardest hand would.
		move.Text, difficulty = "", 1
	}
	thinking := botQuickest + time.Duration(difficulty*float64(botPuzzling)) +
		time.Duration(r.IntN(int(botWavering.Milliseconds())))*time.Millisecond
	spent := d.timer.limit - d.timer.left
	move.Wait = max(thinking-spent, botReaction).Truncate(time.Millisecond)
	if move.Wait >= d.timer.left {
		return engine.Move{}, false
	}
	return move, true
}
