package guess

import (
	"slices"
	"time"

	"example.com/arcade/engine"
)

// botSkill is how a bot plays.
type botSkill struct {
	// It thinks for between quickest and slowest about each guess.
	quickest, slowest time.Duration
	// memory is how many of its latest answers it heeds.
	memory int
	// slipOdds, if set, is one in how many guesses overlooks an answer.
	slipOdds int
	// search, if set, is its budget for bestGuess. Otherwise any secret that fits will do.
	search int
}

func botSkillAt(strength engine.Strength) botSkill {
	switch strength {
	case engine.Easy:
		return botSkill{quickest: 12 * time.Second, slowest: 28 * time.Second, memory: 2, slipOdds: 3}
	case engine.Hard:
		return botSkill{quickest: 6 * time.Second, slowest: 14 * time.Second, memory: usualTries, search: 200_000}
	}
	return botSkill{quickest: 8 * time.Second, slowest: 20 * time.Second, memory: usualTries, slipOdds: 5}
}

func (d *duel) BotMove(seat engine.Seat, r *engine.Rand) (engine.Move, bool) {
	return d.BotMoveAt(engine.Medium, seat, r)
}

func (d *duel) BotMoveAt(strength engine.Strength, seat engine.Seat, r *engine.Rand) (engine.Move, bool) {
	if d.state.Phase != Playing || !seated(seat) || d.state.Players[seat].Done {
		return engine.Move{}, false
	}
	bot, own := botSkillAt(strength), d.state.Players[seat]
	guess := bot.choose(own.Tries, r)
	return engine.Move{Seat: seat, Wait: bot.thinkingTime(tryLimit-own.Left, r), Text: guess.String()}, true
}

// choose is given the bot's own tries and nothing else, so it cannot cheat.
func (b botSkill) choose(tries []Try, r *engine.Rand) code {
	overlooked := -1
	if len(tries) > 0 && b.slipOdds > 0 && r.IntN(b.slipOdds) == 0 {
		overlooked = r.IntN(len(tries))
	}
	possible := allSecrets()
	for i, try := range tries {
		switch guess, made := parseCode(try.Guess); {
		case !made:
		case i == overlooked, i < len(tries)-b.memory:
			possible = slices.DeleteFunc(possible, func(secret code) bool { return secret == guess })
		default:
			possible = narrow(possible, guess, try.Feedback)
		}
	}
	if b.search == 0 || len(tries) == 0 {
		return possible[r.IntN(len(possible))]
	}
	best, _ := bestGuess(possible, b.search)
	return best
}

// thinkingTime counts the time already spent on the try, so that an opponent's
// moves do not make the bot start its thinking again.
func (b botSkill) thinkingTime(spent time.Duration, r *engine.Rand) time.Duration {
	spread := int((b.slowest - b.quickest).Milliseconds())
	thought := b.quickest + time.Duration(r.IntN(spread+1))*time.Millisecond
	return max(thought-spent, time.Millisecond)
}
