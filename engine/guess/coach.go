package guess

const (
	// reviewBudget is the comparisons that one review may spend on looking for
	// better guesses. Each try may use half of what is left, which is more than
	// a sensible game needs.
	reviewBudget = 2_000_000
	// worthSaying is how many times more secrets a guess must leave than the
	// coach's would, before the coach mentions its own.
	worthSaying = 1.15
)

// Advice is the coach's word on one try.
type Advice struct {
	// Before and After count the secrets still possible around the try.
	Before, After int
	// Contradicts is the first earlier try, counted from 1, whose feedback
	// shows that this guess could not be the secret; 0 if there is none.
	Contradicts int
	// Better is the coach's guess. It is empty if the player's was about as
	// good, or found the secret.
	Better string
	// BetterLeaves and Leaves are how many secrets the coach's guess and the
	// player's leave on average, where finding the secret leaves none. They are
	// equal when there is no better guess.
	BetterLeaves, Leaves float64
}

// Review advises on each try of one round, within a fixed budget of work.
// It returns nil unless the tries are up to 20 guesses of four digits, or
// misses, whose feedback fits some secret.
func Review(tries []Try) []Advice {
	if len(tries) > mostTries {
		return nil
	}
	var review []Advice
	possible, budget := allSecrets(), reviewBudget
	for i, try := range tries {
		guess, made := parseCode(try.Guess)
		if !made && !try.Missed {
			return nil
		}
		advice := Advice{Before: len(possible), Leaves: float64(len(possible))}
		better, spent := bestGuess(possible, budget/2)
		budget -= spent
		betterLeaves := leaves(possible, better)
		if made {
			advice.Leaves = leaves(possible, guess)
			advice.Contradicts = contradicted(try.Guess, tries[:i])
			possible = narrow(possible, guess, try.Feedback)
		}
		if len(possible) == 0 {
			return nil
		}
		advice.After, advice.BetterLeaves = len(possible), advice.Leaves
		if try.A != usualDigits && advice.Leaves > betterLeaves*worthSaying {
			advice.Better, advice.BetterLeaves = better.String(), betterLeaves
		}
		review = append(review, advice)
	}
	return review
}

func leaves(possible []code, guess code) float64 {
	return float64(crowding(possible, guess)) / float64(len(possible))
}

func contradicted(guess string, earlier []Try) int {
	for i, try := range earlier {
		if !try.Missed && Compare(guess, try.Guess) != try.Feedback {
			return i + 1
		}
	}
	return 0
}
