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
	// Nobody reads a question and types its answer in an instant. Such an answer
	// was typed ahead, or held up by the link with the one before.
	instant = 200 * time.Millisecond
	// With fewer answers and fewer points than this, a blind win may be a fluke.
	leastEvidence = 3
	// A person's usual first tries, up to longestOpening, take less than a thought.
	longestOpening, thought = 3, time.Second

	someAnswers, severalAnswers, manyAnswers = 5, 10, 25
	// A program that sleeps before each answer has the middle half of them within evenBeat.
	evenBeat = 50 * time.Millisecond
	// easyMode, in any game, has questions that people answer sooner.
	easyMode = "easy"
)

// bounds are the least times of a person.
type bounds struct {
	// Among fewer than severalAnswers, a person may have had mostly easy ones, so
	// the mean must be under median too.
	median time.Duration
	// mean is over manyAnswers, and luckyMean over a whole game of fewer, won by luck.
	mean, luckyMean time.Duration
}

var (
	usualBounds = bounds{median: time.Second, mean: 1300 * time.Millisecond, luckyMean: 600 * time.Millisecond}
	easyBounds  = bounds{median: 600 * time.Millisecond, mean: 900 * time.Millisecond, luckyMean: 400 * time.Millisecond}
)

// question is the answers up to one that scored, or else up to the run's end.
type question struct {
	answers []time.Duration
	points  int
}

// questionsOf plays a puzzle's moves again on a new game, to see which of them scored.
func questionsOf(fresh engine.Game, moves engine.Log) (questions []question) {
	var open question
	var thinking time.Duration
	score := 0
	for move := range moves.All() {
		if fresh.Apply(move) != nil {
			break
		}
		// Time that ends in a timeout or a skip counts towards the next answer, which may have been typed during it.
		if thinking += move.Wait; strings.TrimSpace(move.Text) == "" {
			continue
		}
		open.answers, thinking = append(open.answers, thinking), 0
		if now := fresh.View().Standing().Score; now > score {
			open.points, score = now-score, now
			questions, open = append(questions, open), question{}
		}
	}
	return append(questions, open)
}

// wonBlind reports whether the winning answer came in an instant, from a player
// who can have read the reply to one earlier answer at most.
func (q question) wonBlind() bool {
	tookTime := func(took time.Duration) bool { return took >= instant }
	return q.points > 0 && !slices.ContainsFunc(q.answers[min(2, len(q.answers)-1):], tookTime)
}

// pastOpening leaves out the quick first tries, unless they led to a win with no thought.
func (q question) pastOpening() (answers []time.Duration) {
	thoughtOut := q.points == 0 || len(q.answers) > 1 && slices.Max(q.answers[1:]) >= thought
	for i, took := range q.answers {
		if i >= longestOpening || took >= thought || !thoughtOut {
			answers = append(answers, took)
		}
	}
	return answers
}

// tooQuick says why a puzzle's answers cannot be a person's; "" if they can. over
// is set if the game was played to its end.
func tooQuick(questions []question, mode string, over bool) (why string) {
	var answers []time.Duration
	for _, q := range questions {
		answers = append(answers, q.pastOpening()...)
	}
	if why = tooQuickOnAverage(answers, mode, over); why == "" && oftenWonBlind(questions) {
		return "right answers took no time"
	}
	return why
}

func oftenWonBlind(questions []question) bool {
	var answers, points, won, blind int
	for _, q := range questions {
		if answers, points = answers+len(q.answers), points+q.points; q.points > 0 {
			won++
		}
		if q.wonBlind() {
			blind++
		}
	}
	return max(answers, points) >= leastEvidence && blind > 0 && blind*5 >= won*2
}

func tooQuickOnAverage(answers []time.Duration, mode string, over bool) (why string) {
	n, least := len(answers), usualBounds
	if n == 0 {
		return ""
	}
	if mode == easyMode {
		least = easyBounds
	}
	var total time.Duration
	for _, took := range answers {
		total += took
	}
	slices.Sort(answers)
	median, mean := (answers[(n-1)/2]+answers[n/2])/2, total/time.Duration(n)
	if answers[n*3/4]-answers[n/4] < evenBeat {
		least.mean = usualBounds.mean
	}
	switch {
	case median < least.median && (n >= severalAnswers || n >= someAnswers && mean < least.median):
		return "most answers took under a second"
	case n >= severalAnswers && answers[n*2/5] < instant:
		return "many answers took no time"
	case n >= manyAnswers && mean < least.mean, over && mean < least.luckyMean:
		return "that was too quick for a person"
	}
	return ""
}
