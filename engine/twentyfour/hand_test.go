package twentyfour

import (
	"strings"
	"testing"
)

func TestParseHand(t *testing.T) {
	for want, texts := range map[Hand][]string{
		{3, 3, 8, 8}:    {"3 3 8 8", "3,3,8,8", " 3, 3,\t8 ,8\r\n", "3388", "\ufeff３　３，８、８", "[3, 3, 8, 8]", "33\u200b88"},
		{1, 11, 12, 13}: {"A J Q K", "ajqk", "1 11 12 13", "ＡｊＱｋ", "a11qk", "a 11 q 13"},
		{10, 10, 4, 4}:  {"T t 4 4", "101044", "10t44"},
		{1, 2, 3, 4}:    {"1234"},
		{1, 1, 1, 1}:    {"1111"},
	} {
		for _, text := range texts {
			if got, err := ParseHand(text); got != want || err != nil {
				t.Errorf("ParseHand(%q) = %v, %v; want %v", text, got, err, want)
			}
		}
	}
}

func TestParseHandRefusals(t *testing.T) {
	for text, want := range map[string]string{
		"":                        "four cards, not 0",
		"12":                      "four cards, not 1",
		"1 2 13":                  "four cards, not 3",
		"1 2 3 4 5":               "four cards, not 5",
		"1 2 3 14":                "14 is not a card",
		"0 2 3 4":                 "0 is not a card",
		"-1 2 3 4":                "'-' is not a card",
		"1 2 3 z":                 "'z' is not a card",
		"1 2 3 JQ":                "JQ is not a card",
		"1 2 3 \x1b":              "U+001B is not a card",
		"338":                     "338 is not four cards",
		"11234":                   "could be [1 12 3 4] or [11 2 3 4]",
		strings.Repeat("1", 1024): "1111111111... is not four cards",
		strings.Repeat("1", 1025): "at most 1024 bytes",
	} {
		if _, err := ParseHand(text); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("ParseHand(%.20q) gave the error %v, want %q", text, err, want)
		}
	}
}

func TestCardName(t *testing.T) {
	for card, want := range strings.Fields("? A 2 3 4 5 6 7 8 9 10 J Q K ?") {
		if got := CardName(card); got != want {
			t.Errorf("CardName(%d) = %q, want %q", card, got, want)
		}
	}
}

func FuzzParseHand(f *testing.F) {
	for _, text := range []string{"3 3 8 8", "ajqk", "101044", "11234", "１,2;3\x00"} {
		f.Add(text)
	}
	f.Fuzz(func(t *testing.T, text string) {
		hand, err := ParseHand(text)
		if err != nil {
			if !printable(err.Error()) || len(err.Error()) > 100 {
				t.Fatalf("the error %q is not fit to show", err)
			}
		} else if again := mustHand(t, cardNames(hand[:], " ")); again != hand {
			t.Fatalf("%v reads back as %v", hand, again)
		}
	})
}
