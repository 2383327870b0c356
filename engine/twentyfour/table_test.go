package twentyfour

import (
	"slices"
	"testing"

	"example.com/arcade/engine"
)

// Whatever is merged, the table, the judge and Go's own arithmetic agree on its value.
func TestMergedAnswersMeanWhatTheTableShows(t *testing.T) {
	for n := range 3000 {
		r, hand := engine.NumberedSeed(1).Draw("merges", n), dealAny(engine.NumberedSeed(1), n)
		table, last := NewTable(hand), 0
		for merges := 0; merges < 3; {
			if answer, done := table.Answer(); done {
				t.Fatalf("%s is an answer after %d merges", answer, merges)
			}
			last = r.IntN(4)
			if next, err := table.Merge(r.IntN(4), operators[r.IntN(4)], last); err == nil {
				table = next
				merges++
			}
		}
		answer, _ := table.Answer()
		shown, judged, want := table.Piles()[last].Value, Judge(answer, hand).Value, reference(t, answer, faceValue).RatString()
		if shown != want || judged != want {
			t.Fatalf("%s makes %s, but is shown as %s and judged as %s", answer, want, shown, judged)
		}
	}
}

func TestMergeRefusals(t *testing.T) {
	start := NewTable(Hand{3, 3, 8, 12})
	table, err := start.Merge(0, '-', 1)
	want := []Pile{{Gone: true}, {Value: "0", Text: "3-3"}, {Value: "8", Text: "8"}, {Value: "12", Text: "12"}}
	if err != nil || !slices.Equal(table.Piles(), want) || start.Piles()[0].Gone {
		t.Fatalf("the merge gave %+v, %v, and left %+v", table.Piles(), err, start.Piles())
	}
	for _, s := range []step{
		{from: 2, op: '/', to: 1}, {from: 0, op: '+', to: 2}, {from: 2, op: '+', to: 0}, {from: 2, op: '+', to: 2},
		{from: -1, op: '+', to: 2}, {from: 2, op: '+', to: 4}, {from: 2, op: '^', to: 3},
	} {
		if got, err := table.Merge(s.from, s.op, s.to); err == nil || got != table {
			t.Errorf("Merge(%d, %c, %d) = %+v, %v", s.from, s.op, s.to, got.Piles(), err)
		}
	}
}
