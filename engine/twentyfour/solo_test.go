package twentyfour

import (
	"slices"
	"strings"
	"testing"
	"time"

	"example.com/arcade/engine"
)

func TestSoloRules(t *testing.T) {
	type state struct {
		number, hands, score, lives, seconds int
		over, won                            bool
	}
	times := strings.Repeat
	for _, test := range []struct {
		mode, script string
		want         state
	}{
		{engine.Classic, "", state{number: 1, hands: 100, lives: 3, seconds: 15}},
		{engine.Classic, "right", state{number: 2, hands: 100, score: 1, lives: 3, seconds: 15}},
		{engine.Classic, "wrong skip", state{number: 3, hands: 102, lives: 1, seconds: 15}},
		{engine.Classic, "timeout", state{number: 1, hands: 100, lives: 2, seconds: 15}},
		{engine.Classic, "right timeout timeout timeout", state{number: 2, hands: 100, score: 1, over: true}},
		{engine.Classic, "skip " + times("right ", 99), state{number: 101, hands: 101, score: 99, lives: 2, seconds: 15}},
		{engine.Classic, "skip " + times("right ", 100), state{number: 101, hands: 101, score: 100, lives: 2, over: true, won: true}},
		{Climb, "right right", state{number: 3, hands: 100, score: 2, seconds: 88}},
		{Climb, "wrong skip", state{number: 3, hands: 102, seconds: 28}},
		{Climb, "skip skip skip skip", state{number: 4, hands: 104, over: true}},
		{Climb, "right timeout", state{number: 2, hands: 100, score: 1, over: true}},
		{Climb, times("right ", 100), state{number: 100, hands: 100, score: 100, over: true, won: true}},
		{Easy, "right wrong timeout", state{number: 3, hands: 101, score: 1, lives: 1, seconds: 45}},
		{Easy, "timeout skip timeout", state{number: 2, hands: 101, over: true}},
		{Easy, times("right ", 100), state{number: 100, hands: 100, score: 100, lives: 3, over: true, won: true}},
		{Practice, "wrong skip wrong skip hint right", state{number: 6, hands: 200, score: 1}},
		{Practice, times("right skip ", 100), state{number: 200, hands: 200, score: 100, over: true}},
		{engine.Daily, "timeout right", state{number: 2, hands: 10, score: 1, lives: 2, seconds: 30}},
		{engine.Daily, times("right ", 9) + "skip", state{number: 10, hands: 10, score: 9, lives: 2, over: true, won: true}},
		{engine.Daily, times("right ", 7) + "skip skip skip", state{number: 10, hands: 10, score: 7, over: true}},
	} {
		game := start(t, test.mode)
		play(t, game, test.script)
		v := game.View().(View)
		if got := (state{v.Number, v.Hands, v.Score, v.Lives, int(game.Clock().Seconds()), v.Over, v.Won}); got != test.want || v.Left > v.Limit {
			t.Errorf("%s after %.40q: %+v with %v of %v left, want %+v", test.mode, test.script, got, v.Left, v.Limit, test.want)
		}
	}
}

func TestRecord(t *testing.T) {
	game := start(t, engine.Classic)
	first := handOf(game)
	play(t, game, "timeout")
	answer := Solve(first)[0]
	if err := game.Apply(engine.Move{Wait: 2500 * time.Millisecond, Text: "\ufeff " + answer + "\t＝\u202e24\r"}); err != nil {
		t.Fatal(err)
	}
	second := handOf(game)
	play(t, game, "wrong")
	third := handOf(game)
	play(t, game, "skip")
	want := []Attempt{
		{Hand: first, Number: 1, Verdict: Timeout, At: 15 * time.Second},
		{Hand: first, Number: 1, Verdict: Right, Answer: answer + " ＝24", Value: "24", At: 17500 * time.Millisecond},
		{
			Hand: second, Number: 2, Verdict: Wrong, Answer: wrongAnswer(second), Value: Judge(wrongAnswer(second), second).Value,
			Solution: study(second).easiest, At: 18500 * time.Millisecond,
		},
		{Hand: third, Number: 3, Verdict: Wrong, Solution: study(third).easiest, At: 19500 * time.Millisecond},
	}
	if got := game.View().(View).Record; !slices.Equal(got, want) {
		t.Errorf("the record is\n%+v, want\n%+v", got, want)
	}
	for i, want := range []time.Duration{15 * time.Second, 17500 * time.Millisecond, time.Second, time.Second} {
		if got := game.View().(View).Took(i); got != want {
			t.Errorf("attempt %d took %v, want %v", i, got, want)
		}
	}
}

func TestSoloRefusals(t *testing.T) {
	game := start(t, engine.Classic)
	answer := Solve(handOf(game))[0]
	for want, move := range map[string]engine.Move{
		"unopened":      {Text: answer + ")", Wait: time.Second},
		"1024 bytes":    {Text: strings.Repeat(" ", 1025)},
		"only the prac": {Text: "hint"},
		"too late":      {Text: answer, Wait: 15 * time.Second},
		"backwards":     {Text: answer, Wait: -time.Second},
		"not run out":   {Kind: engine.Timeout, Wait: 14 * time.Second},
		"no such seat":  {Text: answer, Seat: 1},
		"no such move":  {Kind: engine.Leave},
	} {
		refused(t, game, move, want)
	}
	if err := game.Apply(engine.Move{Text: answer, Wait: 15*time.Second - time.Millisecond}); err != nil {
		t.Errorf("an answer in the last millisecond: %v", err)
	}
}

func TestPracticeHints(t *testing.T) {
	game := start(t, Practice)
	steps := Explain(handOf(game))
	for i, text := range []string{"hint", " HINT\r", "\ufeffＨｉｎｔ"} {
		if err := game.Apply(engine.Move{Text: text, Wait: time.Hour}); err != nil {
			t.Fatal(err)
		}
		if got := game.View().(View).Hints; !slices.Equal(got, steps[:i+1]) {
			t.Errorf("the hints are %q, want %q", got, steps[:i+1])
		}
	}
	refused(t, game, engine.Move{Text: "hint"}, "no hints are left")
	refused(t, game, engine.Move{Kind: engine.Timeout}, "not run out")
	play(t, game, "right")
	if view := game.View().(View); len(view.Hints) != 0 || len(view.Record) != 1 || view.Record[0].At != 3*time.Hour+time.Second {
		t.Errorf("the next hand starts as %+v", view)
	}
}
