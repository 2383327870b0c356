package guess

import (
	"slices"
	"time"

	"example.com/arcade/engine"
)

const (
	quickestThought = 8 * time.Second
	slowestThought  = 20 * time.Second
	// slipOdds is one in how many guesses overlooks an earlier answer.
	slipOdds = 5
)

// BotMove plays any secret that fits the bot's own tries, or now and then all
// but one of them.
func (d *duel) BotMove(seat engine.Seat, r *engine.Rand) (engine.Move, bool) {
	if d.state.Phase != Playing || !seated(seat) || d.state.Players[seat].Done {
		return engine.Move{}, false
	}
	bot := d.state.Players[seat]
	overlooked := -1
	if len(bot.Tries) > 0 && r.IntN(slipOdds) == 0 {
		overlooked = r.IntN(len(bot.Tries))
	}
	possible := allSecrets()
	for i, try := range bot.Tries {
		switch guess, made := parseCode(try.Guess); {
		case !made:
		case i == overlooked:
			possible = slices.DeleteFunc(possible, func(secret code) bool { return secret == guess })
		default:
			possible = narrow(possible, guess, try.Feedback)
		}
	}
	guess := possible[r.IntN(len(possible))]
	return engine.Move{Seat: seat, Wait: thinkingTime(tryLimit-bot.Left, r), Text: guess.String()}, true
}

// thinkingTime counts the time already spent on the try, so that an opponent's
// moves do not make the bot start its thinking again.
func thinkingTime(spent time.Duration, r *engine.Rand) time.Duration {
	spread := int((slowestThought - quickestThought).Milliseconds())
	thought := quickestThought + time.Duration(r.IntN(spread+1))*time.Millisecond
	return max(thought-spent, time.Millisecond)
}
