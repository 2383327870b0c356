package enginetest

import (
	"testing"
	"time"

	"example.com/arcade/engine"
)

const matchesPerPair = 200

// Strengths plays each of a duel's bots against each weaker one, from both
// seats. The stronger must win three matches in five, and logs how many it did.
func Strengths(t *testing.T, rules engine.Rules) {
	t.Helper()
	all := engine.Strengths()
	for i, weaker := range all {
		for _, stronger := range all[i+1:] {
			won, lost := 0, 0
			for n := range uint64(matchesPerPair) {
				seat := engine.Seat(n % 2)
				var bots [2]engine.Strength
				bots[seat], bots[1-seat] = stronger, weaker
				switch playBots(t, rules, engine.NumberedSeed(n), bots) {
				case seat:
					won++
				case 1 - seat:
					lost++
				}
			}
			t.Logf("%s against %s: %d won, %d lost, %d drawn", stronger, weaker, won, lost, matchesPerPair-won-lost)
			if won < matchesPerPair*3/5 {
				t.Errorf("%s is not clearly stronger than %s", stronger, weaker)
			}
		}
	}
}

// playBots asks a bot for a move whenever it has none in mind for this round, as the arcade does.
func playBots(t *testing.T, rules engine.Rules, seed engine.Seed, bots [2]engine.Strength) (winner engine.Seat) {
	t.Helper()
	game, err := rules.New(engine.Setup{Game: rules.Name, Mode: engine.Duel, Version: rules.VersionOf(engine.Duel), Seed: seed})
	match, graded := game.(engine.GradedMatch)
	if err != nil || !graded {
		t.Fatalf("the duel is no GradedMatch: %v", err)
	}
	var plans [2]struct {
		move  engine.Move
		made  bool
		due   time.Duration
		round int
	}
	chance, now := seed.Draw("bots", 0), time.Duration(0)
	for match.Clock() > 0 {
		next := engine.Move{Kind: engine.Timeout, Wait: match.Clock()}
		for seat, strength := range bots {
			plan := &plans[seat]
			if !plan.made || plan.round != match.Round() {
				plan.move, plan.made = match.BotMoveAt(strength, engine.Seat(seat), chance)
				plan.due, plan.round = now+plan.move.Wait, match.Round()
			}
			if plan.made && plan.due-now < next.Wait {
				next = plan.move
				next.Wait = plan.due - now
			}
		}
		if err := match.Apply(next); err != nil {
			t.Fatalf("%v: the move %+v was refused: %v", bots, next, err)
		}
		if now += next.Wait; next.Kind == engine.Input {
			plans[next.Seat].made = false
		}
	}
	return match.Winner()
}
