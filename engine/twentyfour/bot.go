package twentyfour

import (
	"time"

	"example.com/arcade/engine"
)

// botReaction is the bot's least wait, when it is asked late in a hand.
const botReaction = time.Second

// botSkill is how a bot plays. It answers after quickest, plus a share of
// puzzling that grows with the hand's difficulty, plus up to wavering by chance.
type botSkill struct {
	quickest, puzzling, wavering time.Duration
	// How many of a hundred easiest, and of a hundred hardest, hands it gives up.
	failsEasiest, failsHardest int
}

func botSkillAt(strength engine.Strength) botSkill {
	switch strength {
	case engine.Easy:
		return botSkill{quickest: 15 * time.Second, puzzling: 6 * time.Second, wavering: 8 * time.Second, failsEasiest: 35, failsHardest: 100}
	case engine.Hard:
		return botSkill{quickest: 4 * time.Second, puzzling: 11 * time.Second, wavering: 6 * time.Second, failsEasiest: 2, failsHardest: 35}
	}
	return botSkill{quickest: 6 * time.Second, puzzling: 13 * time.Second, wavering: 6 * time.Second, failsEasiest: 5, failsHardest: 60}
}

func (d *duel) BotMove(seat engine.Seat, r *engine.Rand) (engine.Move, bool) {
	return d.BotMoveAt(engine.Medium, seat, r)
}

func (d *duel) BotMoveAt(strength engine.Strength, seat engine.Seat, r *engine.Rand) (engine.Move, bool) {
	if !seated(seat) || d.view.Phase != Playing || d.view.Locked[seat] {
		return engine.Move{}, false
	}
	bot, difficulty := botSkillAt(strength), Difficulty(d.view.Hand)
	move := engine.Move{Seat: seat, Text: study(d.view.Hand).easiest}
	if r.IntN(100) < bot.failsEasiest+int(difficulty*float64(bot.failsHardest-bot.failsEasiest)) {
		// Giving up takes as long as the hardest hand would.
		move.Text, difficulty = "", 1
	}
	thinking := bot.quickest + time.Duration(difficulty*float64(bot.puzzling)) +
		time.Duration(r.IntN(int(bot.wavering.Milliseconds())))*time.Millisecond
	spent := d.timer.limit - d.timer.left
	move.Wait = max(thinking-spent, botReaction).Truncate(time.Millisecond)
	if move.Wait >= d.timer.left {
		return engine.Move{}, false
	}
	return move, true
}
