package guess

import (
	"fmt"
	"math"

	"example.com/arcade/engine/guess"
)

// usefulShare is how much of what the best guess would have told makes a guess a useful one.
const usefulShare = 0.8

// remark is the coach's word on one try, in whole sentences.
type remark struct {
	// verdict comes first, and praises says whether it does.
	verdict string
	praises bool
	detail  string
}

// remarks has one for each try, which is empty if the clock took it, or none for a game that the coach does not know.
func remarks(tries []guess.Try, maxTries int) []remark {
	var all []remark
	for i, advice := range guess.Review(tries) {
		switch try := tries[i]; {
		case try.Missed:
			all = append(all, remark{})
		case try.A == len(try.Guess):
			all = append(all, onFinding(advice))
		case i+1 == maxTries:
			all = append(all, onLastTry(try, advice))
		default:
			all = append(all, onSearching(try, advice, i == 0))
		}
	}
	return all
}

func onFinding(advice guess.Advice) remark {
	const lucky = 6
	switch {
	case advice.Before == 1:
		return remark{"You worked it out!", true, "No other secret fitted the clues."}
	case advice.Before >= lucky:
		return remark{"A lucky hit!", true, fmt.Sprintf("It was one of %d possible secrets.", advice.Before)}
	}
	return remark{"You found it!", true, fmt.Sprintf("It was one of %d possible secrets.", advice.Before)}
}

// onLastTry does not weigh a guess by what it tells, since that comes too late.
func onLastTry(try guess.Try, advice guess.Advice) remark {
	if why := whyNotTheSecret(try, advice); why != "" {
		return remark{verdict: "A last try needs to fit every clue.", detail: why}
	}
	return remark{"Bad luck.", true, fmt.Sprintf("It fitted every clue, and was one of %d possible secrets.", advice.Before)}
}

func onSearching(try guess.Try, advice guess.Advice, opening bool) remark {
	why := whyNotTheSecret(try, advice)
	narrowed := fmt.Sprintf("It narrowed %d possible secrets down to %d.", advice.Before, advice.After)
	if advice.After == advice.Before {
		narrowed = fmt.Sprintf("It ruled out none of the %d possible secrets.", advice.Before)
	}
	switch {
	case advice.Before == 1:
		return remark{verdict: "You had enough clues already.", detail: "Only " + advice.Better + " fitted them all."}
	case opening && useful(advice):
		return remark{"A sound opening.", true, narrowed}
	case why != "" && useful(advice):
		return remark{"A good probe.", true, "It could not be the secret, but it split the possibilities well. " + narrowed}
	case advice.Better == "":
		return remark{"A strong guess.", true, narrowed}
	case useful(advice):
		return remark{"A good guess.", true, narrowed + " Guessing " + advice.Better + " is usually a little faster."}
	case float64(advice.After) <= max(1, advice.BetterLeaves) && advice.Before > 2:
		return remark{"That paid off.", true, narrowed}
	case why != "" && 2*advice.After <= advice.Before:
		return remark{"A fair probe.", true, narrowed}
	}
	return remark{verdict: narrowed, detail: "Guessing " + advice.Better + " would usually have narrowed it down faster."}
}

// useful compares guesses by the factor by which they shrink the possibilities, on average.
func useful(advice guess.Advice) bool {
	before := float64(advice.Before)
	return math.Log(before/advice.Leaves) >= usefulShare*math.Log(before/advice.BetterLeaves)
}

// whyNotTheSecret is "" for a guess that could have been.
func whyNotTheSecret(try guess.Try, advice guess.Advice) string {
	switch {
	case advice.Contradicts > 0:
		return fmt.Sprintf("Try %d had ruled this one out.", advice.Contradicts)
	case try.Guess[0] == '0':
		return "No secret starts with 0."
	}
	return ""
}
