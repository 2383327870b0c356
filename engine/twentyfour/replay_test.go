package twentyfour

import (
	"testing"

	"example.com/arcade/engine"
)

// A recording holds only accepted answers, and none with a byte that is not
// UTF-8. A terminal's decoder once dropped such a byte, and what it left is stored.
func TestAnAnswerStoredWithoutItsSignKeepsItsVerdict(t *testing.T) {
	hand := Hand{1, 7, 10, 6}
	if got, err := attempt("(10-6)(7-1)", hand); err != nil || got.Verdict != Right {
		t.Errorf("the stored answer gave %+v, %v", got, err)
	}
	game := start(t, engine.Classic)
	if err := game.Apply(engine.Move{Kind: engine.Input, Text: "\xf7"}); err == nil {
		t.Error("a byte that is not UTF-8 could enter a recording")
	}
}
