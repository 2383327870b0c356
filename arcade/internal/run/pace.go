package run

import (
	"slices"
	"strings"
	"time"

	"example.com/arcade/engine"
)

// A careful program can pass for a person. These bounds keep careless ones off
// the people's boards, and lie well beyond the quickest people.
const (
	// Nobody reads a question and types its answer in an instant. A person may
	// type a few answers ahead, such as their usual first guesses.
	instant = 200 * time.Millisecond
	// The median is no less than quickMedian. Among fewer than severalAnswers, a
	// person may have had mostly easy ones, so the mean must be under it too.
	someAnswers, severalAnswers, quickMedian = 5, 10, time.Second
	// Over many, even the mean is no less than quickMean.
	manyAnswers, quickMean = 25, 1300 * time.Millisecond
	// luckyMean is the least for a whole game of fewer answers, won by luck.
	luckyMean = 600 * time.Millisecond
)

// tooQuick says why a puzzle's moves cannot be a person's; "" if they can. over
// is set if the game was played to its end.
func tooQuick(moves engine.Log, over bool) (why string) {
	var thinking, total time.Duration
	var answers []time.Duration
	for move := range moves.All() {
		// Time that ends in a timeout or a skip counts towards the next answer, which may have been typed during it.
		if thinking += move.Wait; strings.TrimSpace(move.Text) != "" {
			answers, total, thinking = append(answers, thinking), total+thinking, 0
		}
	}
	n := len(answers)
	if n == 0 {
		return ""
	}
	slices.Sort(answers)
	median, mean := (answers[(n-1)/2]+answers[n/2])/2, total/time.Duration(n)
	switch {
	case median < quickMedian && (n >= severalAnswers || n >= someAnswers && mean < quickMedian):
		return "most answers took under a second"
	case n >= severalAnswers && answers[n*2/5] < instant:
		return "many answers took no time"
	case n >= manyAnswers && mean < quickMean, over && mean < luckyMean:
		return "that was too quick for a person"
	}
	return ""
}
