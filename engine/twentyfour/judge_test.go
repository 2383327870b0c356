package twentyfour

import (
	"strings"
	"testing"
	"unicode"
	"unicode/utf8"
)

func nested(depth int, text string) string {
	return strings.Repeat("(", depth) + text + strings.Repeat(")", depth)
}

func TestJudgeAcceptsWhatPeopleType(t *testing.T) {
	for cards, answers := range map[string][]string{
		"3 3 8 8": {
			"8/(3-8/3)", " 8 / ( 3 - 8 / 3 ) ", "8÷(3−8÷3)", "8/[3-8/3]", "8/{3–[8/3]}", "８／（３－８／３）＝２４", "８／【３ー８／３】",
			"8/(3-8/3)=", "8/(3-8/3) = 24", "\ufeff8/(3-8/3)\r\n", "8\u200b/\u00a0(3\t-\u30008/3)", nested(31, "8/(3-8/3)"),
			"8:(3-8:3)", "8：(3-8∶3)", "24=8/(3-8/3)", "２４ ＝ 8/(3-8/3)", "8、（3-8、3）", "۸/(۳-٨/३)", "𝟠/(𝟥-8/3)",
			"8/(3-8/3)" + strings.Repeat(" ", 1015),
		},
		"1 2 4 4":    {"(1+2)(4+4)", "(A+2)x(4+4)", "(a+2)X(4+4)", "[1+2] {4+4}", "(ａ+2)ｘ(4+4)", "(1+2)×(4+4)", "(1+2)х(4+4)", "(1+2)•(4+4)", "(1+2)✖\ufe0f(4+4)"},
		"1 3 4 4":    {"3(4+4)1", "(4+4)3/1"},
		"1 2 5 8":    {"8/2(1+5)"},
		"4 4 10 10":  {"(t*T-4)/4", "(1\u200b0*１０-4)/4"},
		"1 11 12 13": {"(k-j)*q*a", "(13-J)*Ｑ/1", "Q(K-J)A"},
		"1 2 5 9":    {"(1-9)*(2-5)"},
	} {
		for _, answer := range answers {
			if got := Judge(answer, mustHand(t, cards)); got.Verdict != Right || got.Value != "24" || got.Column != -1 {
				t.Errorf("Judge(%q, %s) = %+v", answer, cards, got)
			}
		}
	}
}

func TestJudgeGivesExactWrongValues(t *testing.T) {
	for _, test := range []struct{ answer, cards, value string }{
		{"7/2*8*1", "1 2 7 8", "28"},
		{"12*2-1/2", "1 2 2 12", "47/2"},
		{"1/2-12*2", "1 2 2 12", "-47/2"},
		{"12/(1-2*3)", "1 2 3 12", "-12/5"},
		{"K*K*K*K=24", "KKKK", "28561"},
		{"8-8-3-3", "3388", "-6"},
		{"8/(3-3)+8", "3388", "undefined"},
		{"8/(8/(3-3))", "3388", "undefined"},
		{"8-8/(3-3)", "3388", "undefined"},
	} {
		if got := Judge(test.answer, mustHand(t, test.cards)); got.Verdict != Wrong || got.Value != test.value {
			t.Errorf("Judge(%q) = %+v, want wrong with %s", test.answer, got, test.value)
		}
	}
}

func TestJudgeSaysWhatIsWrongAndWhere(t *testing.T) {
	for _, test := range []struct {
		answer  string
		column  int
		message string
	}{
		{" \u200b", -1, "the answer is empty"},
		{"3*8", -1, "use all four cards: A, 2 left out"},
		{"3*8*(2-", 7, "a card is missing at the end"},
		{"3+*8", 2, "a card is missing before '*' at character 3"},
		{"3*()", 3, "a card is missing before ')'"},
		{"+3*8*(2-1)", 0, "a card is missing before '+'"},
		{"-3*8*(1-2)", 0, "a minus sign at character 1"},
		{"3*-8*(1-2)", 2, "a minus sign at character 3"},
		{"3*8*1**2", 6, "powers are not allowed"},
		{"3*8*1^2", 5, "a power at character 6"},
		{"3 8", 2, "an operator is missing before 8"},
		{"(A2)", 2, "an operator is missing before 2"},
		{"32-8*1", 0, "cards cannot be joined"},
		{"３×７", 2, "no such card as 7 at character 3: the hand is A 2 3 8"},
		{"03*8", 0, "no such card as 03"},
		{strings.Repeat("9", 900), 0, "no such card as 9999999999... at"},
		{"3*8*(2-1)*a", 10, "one A too many"},
		{"3*8*(2-1", 4, "an unclosed '(' at character 5"},
		{"3*8*(2-1=24", 4, "an unclosed '('"},
		{"3*8*2-1)", 7, "an unopened ')'"},
		{"3*8*(2-1]", 8, "'(' closes with ')'"},
		{"3*8*(2-1)=25", 10, "only 24 may follow"},
		{"3*8*(2-1)=24=", 12, "only 24 may follow"},
		{"3.8", 1, "cannot read '.'"},
		{"3*\x1b[2J", 2, "cannot read U+001B"},
		{"3*\xff", 2, "cannot read a byte that is not UTF-8"},
		{"(3)\xf7(8)", 3, "cannot read a byte that is not UTF-8 at character 4"},
		{"3§8", 1, "cannot read '§' (U+00A7)"},
		{"3\u0301", 1, "cannot read U+0301"},
		{"24=3*7", 5, "no such card as 7 at character 6"},
		{"25=3*8*(2-1)", 0, "no such card as 25"},
		{"3\x00", 1, "cannot read U+0000"},
		{nested(33, "3"), 32, "at most 32 deep"},
		{strings.Repeat(" ", 1025), -1, "at most 1024 bytes"},
	} {
		got := Judge(test.answer, Hand{1, 2, 3, 8})
		if got.Verdict != Invalid || got.Value != "" || got.Column != test.column || !strings.Contains(got.Message, test.message) {
			t.Errorf("Judge(%.40q) = %+v, want column %d and %q", test.answer, got, test.column, test.message)
		}
	}
}

func TestPreview(t *testing.T) {
	const o, x = false, true
	for partial, want := range map[string]Progress{
		"":               {},
		"((":             {},
		"8":              {[4]bool{x, o, o, o}, "8"},
		"8/(":            {[4]bool{x, o, o, o}, "8"},
		"8/(3":           {[4]bool{x, x, o, o}, "8/3"},
		"8/(3-8":         {[4]bool{x, x, x, o}, "-8/5"},
		"８/(3-8/3":       {[4]bool{x, x, x, x}, "24"},
		"8/(3-8/3)=2":    {[4]bool{x, x, x, x}, "24"},
		"8/(3-3":         {[4]bool{x, x, o, x}, "undefined"},
		"24=8/3":         {[4]bool{x, x, o, o}, "8/3"},
		"8+8+8":          {[4]bool{x, o, x, o}, "16"},
		"8*7+3":          {[4]bool{x, x, o, o}, "8"},
		"?3":             {[4]bool{o, x, o, o}, ""},
		nested(600, "8"): {},
	} {
		if got := Preview(partial, Hand{8, 3, 8, 3}); got != want {
			t.Errorf("Preview(%.20q) = %+v, want %+v", partial, got, want)
		}
	}
}

func printable(text string) bool {
	return !strings.ContainsFunc(text, func(r rune) bool { return !unicode.IsPrint(r) || r == utf8.RuneError })
}

func FuzzJudge(f *testing.F) {
	for _, answer := range []string{"8/(3-8/3)", "(3+3)(8-8)=24", "８÷［3−3］x8", "3*\x1b[2J", "-3", "33 88", "24=۸:(3-8、3)", "(3)\xf7(8)", "8\u202e+8+3+3\r", nested(40, "8")} {
		f.Add(answer, uint8(2), uint8(2), uint8(7), uint8(7))
	}
	f.Fuzz(func(t *testing.T, answer string, a, b, c, d uint8) {
		hand := Hand{int(a%13) + 1, int(b%13) + 1, int(c%13) + 1, int(d%13) + 1}
		got, progress := Judge(answer, hand), Preview(answer, hand)
		if got.Message == "" || len(got.Message) > 120 || !printable(got.Message) || got.Column < -1 || got.Column > utf8.RuneCountInString(answer) {
			t.Fatalf("the judgement %+v is not fit to show", got)
		}
		if got.Verdict == Invalid {
			return
		}
		if (got.Verdict == Right) != (got.Value == "24") || progress != (Progress{[4]bool{true, true, true, true}, got.Value}) {
			t.Fatalf("the judgement %+v disagrees with itself or with the preview %+v", got, progress)
		}
		if kept := tidy(answer); Judge(kept, hand) != got || strings.ContainsFunc(kept, func(r rune) bool { return !unicode.IsPrint(r) }) {
			t.Fatalf("the record would keep %q", kept)
		}
	})
}

func BenchmarkJudge(b *testing.B) {
	for b.Loop() {
		Judge("8/(3-8/3)", Hand{3, 3, 8, 8})
	}
}
