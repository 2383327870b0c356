package twentyfour

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"time"

	"example.com/arcade/arcade/internal/game"
	"example.com/arcade/arcade/internal/phrase"
	"example.com/arcade/engine"
	"example.com/arcade/engine/twentyfour"
)

func voice(s *game.Story, first engine.View) game.Voice {
	switch duel, ok := first.(twentyfour.DuelView); {
	case ok && s.Role == game.Watching:
		return &duelVoice{Story: s, attempts: len(duel.Record), tally: game.Tally{Rounds: len(duel.Rounds), Wins: duel.Scores}}
	case ok:
		return &duelVoice{Story: s}
	}
	view := first.(twentyfour.View)
	return &soloVoice{Story: s, attempts: len(view.Record), lives: view.Lives, score: view.Score, contest: view.Contest}
}

const howTo = "Make 24 from all four cards, with plus, minus, star, slash and brackets."

type hand struct {
	game.Event
	Cards   twentyfour.Hand `json:"cards"`
	Lives   int             `json:"lives"`
	Score   int             `json:"score"`
	Seconds int             `json:"seconds"`
	N       int             `json:"n"`
}

type right struct {
	game.Event
	Answer string `json:"answer"`
}

type wrong struct {
	game.Event
	Value    string `json:"value"`
	Solution string `json:"solution"`
	Answer   string `json:"answer"`
}

type hint struct {
	game.Event
	Text string `json:"text"`
}

func spokenCards(h twentyfour.Hand) string {
	return fmt.Sprintf("%d, %d, %d, %d", h[0], h[1], h[2], h[3])
}

func tellHand(s *game.Story, event hand, clock time.Duration) {
	limit := ""
	if event.Seconds = phrase.Seconds(clock); clock > 0 {
		limit = phrase.Count(event.Seconds, "second", "seconds") + "."
	}
	event.Event = s.Event("hand", fmt.Sprintf("Hand %d. Cards %s.", event.N, spokenCards(event.Cards)), limit)
	s.Emit(event)
}

// handClock is the time left on a hand that is being told: a watcher may have come late, and a run may have been held.
func handClock(s *game.Story, frame game.Frame, left time.Duration) time.Duration {
	if s.Role == game.Watching && !frame.Due.IsZero() {
		return time.Until(frame.Due)
	}
	return cmp.Or(frame.ClockLeft, left)
}

// tellAttempt gives the verdict, and then what follows from it.
func tellAttempt(s *game.Story, attempt twentyfour.Attempt, upshot string) {
	answer := ""
	if s.Role != game.Playing && attempt.Answer != "" {
		answer = attempt.Answer + "."
	}
	switch attempt.Verdict {
	case twentyfour.Right:
		s.Emit(right{s.Event("right", answer, "Right.", upshot), attempt.Answer})
	case twentyfour.Timeout:
		s.Emit(s.Event("timeout", "Time is up.", upshot))
	default:
		verdict, solution := mistake(attempt), ""
		if attempt.Answer != "" {
			verdict = "Wrong. " + verdict
		}
		if attempt.Solution != "" {
			solution = "One solution is " + attempt.Solution + "."
		}
		s.Emit(wrong{s.Event("wrong", answer, verdict, solution, upshot), attempt.Value, attempt.Solution, attempt.Answer})
	}
}

type soloVoice struct {
	*game.Story
	// attempts and hints count those told, and lives and score are as they left them.
	attempts, hints int
	lives, score    int
	// dealt says that the hand has been told since its clock last started.
	dealt   bool
	contest bool
}

func (v *soloVoice) HowTo() string {
	words := howTo + " An empty line skips a hand."
	if v.lives > 0 {
		words += fmt.Sprintf(" You have %d lives.", v.lives)
	}
	if v.Mode == twentyfour.Practice {
		words += " Type hint for a hint."
	}
	return words
}

func (v *soloVoice) Follow(frame game.Frame) game.Turn {
	view := frame.View.(twentyfour.View)
	for _, attempt := range view.Record[v.attempts:] {
		v.deal(attempt.Hand, attempt.Number, v.unlessContest(view.Limit))
		tellAttempt(v.Story, attempt, v.count(attempt, view.MaxLives > 0))
	}
	// While a screen shows a solution, the next hand's clock has not started.
	if held := v.Role == game.Watching && frame.Phase == game.Lingering; view.Over || held || view.Waiting {
		return game.Turn{}
	}
	v.deal(view.Hand, view.Number, handClock(v.Story, frame, view.Left))
	for _, step := range view.Hints[v.hints:] {
		v.hints++
		v.Emit(hint{v.Event("hint", "Hint: "+spokenStep(step)+"."), step})
	}
	return game.Turn{Clock: view.Left}
}

// unlessContest keeps the wait after a miss from being told as a hand's clock.
func (v *soloVoice) unlessContest(clock time.Duration) time.Duration {
	if v.contest {
		return 0
	}
	return clock
}

func (v *soloVoice) deal(cards twentyfour.Hand, number int, clock time.Duration) {
	if !v.dealt {
		v.dealt = true
		tellHand(v.Story, hand{Cards: cards, Lives: v.lives, Score: v.score, N: number}, clock)
	}
}

// count takes an attempt in, and says what it changed.
func (v *soloVoice) count(attempt twentyfour.Attempt, hasLives bool) string {
	v.attempts, v.hints, v.dealt = v.attempts+1, 0, false
	switch {
	case attempt.Verdict == twentyfour.Right:
		v.score++
		return fmt.Sprintf("Score %d.", v.score)
	case v.contest:
		return "The next hand comes in 5 seconds."
	case hasLives:
		v.lives--
		return phrase.Count(v.lives, "life", "lives") + " left."
	}
	return ""
}

func (v *soloVoice) Conclude(last engine.View) (end game.Conclusion) {
	view := last.(twentyfour.View)
	end.Fields = struct {
		Won bool `json:"won"`
	}{view.Won}
	if view.Won {
		end.Words = v.Who(v.Seat()) + " won."
	}
	end.Coach = func() { reviewHands(v.Story, view) }
	return end
}

// reviewHands explains the last few hands that the player tried and did not solve.
func reviewHands(s *game.Story, view engine.View) {
	const most = 10
	missed := slices.DeleteFunc(handsOf(view), func(hand played) bool { return len(hand.attempts) == 0 || hand.solved() })
	if len(missed) > 0 {
		s.Say("Coach. The solve command lists all solutions of a hand.")
	}
	for _, m := range missed[max(0, len(missed)-most):] {
		s.Say("Hand %d was %s. Cards %s. %s.", m.attempts[0].Number, hardness(m.hand), spokenCards(m.hand), spokenStep(strings.Join(twentyfour.Explain(m.hand), ". ")))
	}
}

// spokenStep spells the signs out, because screen readers skip punctuation.
func spokenStep(step string) string {
	return strings.NewReplacer(" + ", " plus ", " - ", " minus ", " * ", " times ", " / ", " divided by ", " = ", " is ", "/", " over ").Replace(step)
}

type duelVoice struct {
	*game.Story
	tally game.Tally
	// attempts counts those told, and dealt is the number of the last hand told.
	attempts, dealt int
}

type round struct {
	game.Round
	Solution string `json:"solution,omitempty"`
}

func (*duelVoice) HowTo() string {
	return howTo + " The first right answer takes the hand. A wrong or empty one locks you out of it. First to five."
}

func (v *duelVoice) Follow(frame game.Frame) game.Turn {
	view := frame.View.(twentyfour.DuelView)
	for _, decided := range view.Rounds[v.tally.Rounds:] {
		v.tellPlay(view, decided.Hand, 0)
		event := round{v.Round(&v.tally, decided.Winner, "hand", ""), decided.Solution}
		if decided.Winner != v.Seat() {
			event.Words += " One solution is " + decided.Solution + "."
		}
		v.Emit(event)
	}
	if view.Number > v.tally.Rounds {
		v.tellPlay(view, view.Hand, handClock(v.Story, frame, view.Left))
	}
	if view.Phase != twentyfour.Playing || view.Locked[v.Seat()] {
		return game.Turn{}
	}
	return game.Turn{Clock: view.Left}
}

// tellPlay tells the hand that the tally has reached, and the attempts at it.
func (v *duelVoice) tellPlay(view twentyfour.DuelView, cards twentyfour.Hand, clock time.Duration) {
	number := v.tally.Rounds + 1
	if v.dealt < number {
		v.dealt = number
		tellHand(v.Story, hand{Cards: cards, Score: v.tally.Wins[v.Seat()], N: number}, clock)
	}
	for _, attempt := range view.Record[v.attempts:] {
		if attempt.Number > number {
			return
		}
		v.attempts++
		switch {
		case attempt.Seat != v.Seat() && attempt.Verdict == twentyfour.Wrong:
			v.Emit(v.Event("opponent_wrong", v.Who(attempt.Seat)+" dropped out of this hand."))
		case attempt.Seat == v.Seat() && attempt.Verdict == twentyfour.Wrong && attempt.Solution == "":
			tellAttempt(v.Story, attempt, v.Who(v.Seat())+" dropped out of this hand.")
		case attempt.Seat == v.Seat():
			tellAttempt(v.Story, attempt, "")
		}
	}
}

func (v *duelVoice) Conclude(last engine.View) (end game.Conclusion) {
	view := last.(twentyfour.DuelView)
	end.Forfeit = view.Forfeit
	end.Coach = func() { reviewHands(v.Story, view) }
	return end
}
