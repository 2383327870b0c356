package narrate

import (
	"fmt"
	"slices"
	"strings"
	"time"

	"example.com/arcade/arcade/internal/phrase"
	"example.com/arcade/arcade/internal/play"
	"example.com/arcade/engine"
	"example.com/arcade/engine/twentyfour"
)

// TwentyFour narrates 24.
func TwentyFour() Narrator {
	return Narrator{voice: func(s *Story, first engine.View) voice {
		if duel, ok := first.(twentyfour.DuelView); ok {
			return newTwentyFourDuel(s, duel)
		}
		view := first.(twentyfour.View)
		return &twentyFourSolo{Story: s, attempts: len(view.Record), lives: view.Lives, score: view.Score}
	}}
}

const twentyFourHowTo = "Make 24 from all four cards, with plus, minus, star, slash and brackets."

type hand struct {
	head
	Cards   twentyfour.Hand `json:"cards"`
	Lives   int             `json:"lives"`
	Score   int             `json:"score"`
	Seconds int             `json:"seconds"`
	N       int             `json:"n"`
}

type right struct {
	head
	Answer string `json:"answer"`
}

type wrong struct {
	head
	Value    string `json:"value"`
	Solution string `json:"solution"`
	Answer   string `json:"answer"`
}

type hint struct {
	head
	Text string `json:"text"`
}

func cards(h twentyfour.Hand) string { return fmt.Sprintf("%d, %d, %d, %d", h[0], h[1], h[2], h[3]) }

func (s *Story) tellHand(event hand, clock time.Duration) {
	limit := ""
	if event.Seconds = seconds(clock); clock > 0 {
		limit = phrase.Count(event.Seconds, "second", "seconds") + "."
	}
	event.head = s.head("hand", fmt.Sprintf("Hand %d. Cards %s.", event.N, cards(event.Cards)), limit)
	s.emit(event)
}

// handClock is the time left on a hand that is being told: a watcher may have come late.
func (s *Story) handClock(left time.Duration) time.Duration {
	if s.watching() && !s.frame.Due.IsZero() {
		return time.Until(s.frame.Due)
	}
	return left
}

// tellAttempt gives the verdict, and then what follows from it.
func (s *Story) tellAttempt(attempt twentyfour.Attempt, upshot string) {
	answer := ""
	if !s.playing() && attempt.Answer != "" {
		answer = attempt.Answer + "."
	}
	switch attempt.Verdict {
	case twentyfour.Right:
		s.emit(right{s.head("right", answer, "Right.", upshot), attempt.Answer})
	case twentyfour.Timeout:
		s.emit(s.head("timeout", "Time is up.", upshot))
	default:
		verdict, solution := "Wrong. That makes "+attempt.Value+".", ""
		switch attempt.Value {
		case "":
			verdict = "Skipped."
		case "undefined":
			verdict = "Wrong. That divides by zero."
		}
		if attempt.Solution != "" {
			solution = "One solution is " + attempt.Solution + "."
		}
		s.emit(wrong{s.head("wrong", answer, verdict, solution, upshot), attempt.Value, attempt.Solution, attempt.Answer})
	}
}

type twentyFourSolo struct {
	*Story
	// attempts and hints count those told, and lives and score are as they left them.
	attempts, hints int
	lives, score    int
	// dealt says that the hand has been told since its clock last started.
	dealt bool
}

func (t *twentyFourSolo) howTo() string {
	words := twentyFourHowTo + " An empty line skips a hand."
	if t.lives > 0 {
		words += fmt.Sprintf(" You have %d lives.", t.lives)
	}
	if t.scene.Mode == twentyfour.Practice {
		words += " Type hint for a hint."
	}
	return words
}

func (t *twentyFourSolo) follow(frame play.Frame) turn {
	view := frame.View.(twentyfour.View)
	for _, attempt := range view.Record[t.attempts:] {
		t.deal(attempt.Hand, attempt.Number, view.Limit)
		t.tellAttempt(attempt, t.count(attempt, view.MaxLives > 0))
	}
	// While a screen shows a solution, the next hand's clock has not started.
	if held := t.watching() && frame.At.IsZero(); view.Over || held {
		return turn{}
	}
	t.deal(view.Hand, view.Number, t.handClock(view.Left))
	for _, step := range view.Hints[t.hints:] {
		t.hints++
		t.emit(hint{t.head("hint", "Hint: "+spokenStep(step)+"."), step})
	}
	return turn{clock: view.Left}
}

func (t *twentyFourSolo) deal(cards twentyfour.Hand, number int, clock time.Duration) {
	if !t.dealt {
		t.dealt = true
		t.tellHand(hand{Cards: cards, Lives: t.lives, Score: t.score, N: number}, clock)
	}
}

// count takes an attempt in, and says what it changed.
func (t *twentyFourSolo) count(attempt twentyfour.Attempt, hasLives bool) string {
	t.attempts, t.hints, t.dealt = t.attempts+1, 0, false
	switch {
	case attempt.Verdict == twentyfour.Right:
		t.score++
		return fmt.Sprintf("Score %d.", t.score)
	case hasLives:
		t.lives--
		return phrase.Count(t.lives, "life", "lives") + " left."
	}
	return ""
}

func (t *twentyFourSolo) conclude(last engine.View, end *over) {
	view := last.(twentyfour.View)
	if end.Won = &view.Won; view.Won {
		end.how = t.who(t.seat) + " won."
	}
	end.coach = func() { t.reviewHands(view.Record) }
}

// reviewHands explains the last few hands that the player tried and did not solve.
func (s *Story) reviewHands(record []twentyfour.Attempt) {
	const most = 10
	var missed []twentyfour.Attempt
	for _, attempt := range record {
		if attempt.Seat != s.seat {
			continue
		}
		missed = slices.DeleteFunc(missed, func(earlier twentyfour.Attempt) bool { return earlier.Number == attempt.Number })
		if attempt.Verdict != twentyfour.Right {
			missed = append(missed, attempt)
		}
	}
	if len(missed) > 0 {
		s.Say("Coach. The solve command lists all solutions of a hand.")
	}
	for _, attempt := range missed[max(0, len(missed)-most):] {
		s.Say("Hand %d was %s. Cards %s. %s.", attempt.Number, hardness(attempt.Hand), cards(attempt.Hand),
			spokenStep(strings.Join(twentyfour.Explain(attempt.Hand), ". ")))
	}
}

func hardness(h twentyfour.Hand) string {
	switch difficulty := twentyfour.Difficulty(h); {
	case difficulty < 0.35:
		return "easy"
	case difficulty < 0.65:
		return "middling"
	case difficulty < 0.85:
		return "hard"
	}
	return "very hard"
}

// spokenStep spells the signs out, because screen readers skip punctuation.
func spokenStep(step string) string {
	return strings.NewReplacer(" + ", " plus ", " - ", " minus ", " * ", " times ", " / ", " divided by ", " = ", " is ", "/", " over ").Replace(step)
}
