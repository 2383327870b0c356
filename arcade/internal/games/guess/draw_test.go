package guess

import (
	"fmt"
	"strings"
	"testing"

	"example.com/arcade/arcade/internal/domain"
	"example.com/arcade/arcade/internal/game"
	"example.com/arcade/arcade/internal/term"
	"example.com/arcade/engine"
	"example.com/arcade/engine/guess"
)

func roundOf(secret, guesses string) (round guess.Round) {
	for text := range strings.FieldsSeq(guesses) {
		round.Tries = append(round.Tries, guess.Try{Guess: text, Feedback: guess.Compare(secret, text)})
		round.Solved = text == secret
	}
	round.Secret = secret
	return round
}

func fitsIn(t *testing.T, what string, width, height int, draw func(*term.Canvas)) {
	t.Helper()
	for _, theme := range []term.Theme{{Palette: term.Dark}, {Palette: term.Mono, Charset: term.ASCIIOnly}} {
		new(term.Painter).Paint(nil, term.Viewport{Width: width, Height: height, Theme: theme}, func(c *term.Canvas) {
			if draw(c); c.Clipped() {
				t.Fatalf("%s does not fit %dx%d (ASCII: %v)", what, width, height, c.ASCII())
			}
		})
	}
}

func TestEverySheetFitsEveryWindow(t *testing.T) {
	open := roundOf("7356", "1234 5236 0189 3756 7365 6357")
	open.Secret = ""
	marathon := guess.View{Digits: 4, MaxTries: 7, Secrets: 10, Score: 12, Rounds: []guess.Round{roundOf("2456", "1234 2456"), open}}
	name := strings.Repeat("W", 16)
	frames := map[string]game.Frame{
		"a marathon":  {View: marathon},
		"a challenge": {View: marathon, Ghost: &game.Ghost{Run: &domain.Run{}, View: marathon}},
		"one digit":   {View: guess.View{Digits: 1, MaxTries: 1, Secrets: 1, Rounds: []guess.Round{{}}}},
		"six digits":  {View: guess.View{Digits: 6, MaxTries: 3, Secrets: 1, Rounds: []guess.Round{roundOf("123456", "654321 123456")}}},
		"ten digits": {View: guess.View{Digits: 10, MaxTries: 20, Secrets: 1,
			Rounds: []guess.Round{{Tries: roundOf("1234567890", strings.Repeat("2345678901 ", 19)).Tries}}}},
		"a duel": {Names: []string{name, name}, View: guess.DuelView{Phase: guess.Playing, Digits: 4, MaxTries: 7, Limit: 1,
			Players: [2]guess.Duellist{{Tries: open.Tries}, {Tries: append(open.Tries, guess.Try{Missed: true}), Solved: true}}}},
	}
	for _, width := range []int{40, 47, 58, 60, 72, 79, 80, 100, 120, 150, 200} {
		for _, height := range []int{20, 21, 23, 24, 27, 30, 33, 40, 47, 55, 60} {
			for what, frame := range frames {
				scene := game.Scene{Frame: frame, Playing: true}
				player := &controls{typed: "12"}
				fitsIn(t, what, width, height, func(c *term.Canvas) { draw(c, scene, player) })
			}
			page := newGuide()
			for _, keys := range []string{"", "5736\r", "\r"} {
				press(page, keys)
				fitsIn(t, "the guide", width, height, page.Draw)
			}
		}
	}
}

func TestThePosterFitsEverySize(t *testing.T) {
	for width := 16; width <= 46; width++ {
		for height := 5; height <= 20; height++ {
			fitsIn(t, "the poster", width, height, poster)
		}
	}
}

// press types keys, where \r is Enter, and reports whether the page is still open.
func press(page game.Page, keys string) (stay bool) {
	for _, r := range keys {
		key := term.Key{Code: term.Char, Rune: r}
		if r == '\r' {
			key = term.Key{Code: term.Enter}
		}
		stay = page.Key(key)
	}
	return stay
}

func TestTheGuideExplainsAGuessAndCanBeSkipped(t *testing.T) {
	if !press(newGuide(), "\r") || press(newGuide(), "q") {
		t.Error("a held Enter skips the guide, or q does not")
	}
	page := newGuide().(*guide)
	if !press(page, "1123\r") || page.step != asking || !strings.Contains(page.input.complaint, "twice") {
		t.Errorf("a bad guess gave %+v", page)
	}
	for typed, want := range map[string]string{
		exampleGuess:  "The 5 and 3 are in the secret, but misplaced: 2B. The 6 is in the right place: 1A. So the answer is 2B1A.",
		exampleSecret: "you have found the secret: 0B4A.",
		"1289":        "None of your digits",
	} {
		if press(page, typed+"\r"); !strings.Contains(page.lesson(page.step), want) {
			t.Errorf("%s is explained as %q", typed, page.lesson(page.step))
		}
		if !press(page, "\r") || page.try.Guess != exampleGuess || press(page, "\r") {
			t.Errorf("after %s the last step is %+v", typed, page)
		}
	}
	if press(page, "12"); page.Key(term.Key{Code: term.Escape}) {
		t.Error("Esc does not skip")
	}
}

func TestTheCoachPraisesAProbeAndNotAWastedTry(t *testing.T) {
	for _, test := range []struct {
		guesses  string
		maxTries int
		want     string
	}{
		{"1234", 7, "A sound opening. It narrowed 4536 possible secrets down to 1260."},
		{"1234 5678", 7, "A good probe. It could not be the secret, but it split the possibilities well."},
		{"1234 1243", 7, "would usually have narrowed it down faster."},
		{"1234 5678 5687 3567", 7, "That paid off. It narrowed 72 possible secrets down to 2."},
		{"1234 5678", 2, "A last try needs to fit every clue. Try 1 had ruled this one out."},
		{"1234 5367", 2, "Bad luck."},
		{"7356", 7, "A lucky hit! It was one of 4536 possible secrets."},
		{"3756 7365 6357 7536 1289", 7, "You had enough clues already. Only 7356 fitted them all."},
		{"3756 7365 6357 7536 7356", 7, "You worked it out!"},
	} {
		said := remarks(roundOf("7356", test.guesses).Tries, test.maxTries)
		if last := said[len(said)-1]; !strings.Contains(last.verdict+" "+last.detail, test.want) {
			t.Errorf("%s: %+v, want %q", test.guesses, last, test.want)
		}
	}
}

func TestTheCardGivesNoPlaceAway(t *testing.T) {
	view := guess.View{Digits: 4, MaxTries: 7, Rounds: []guess.Round{roundOf("7356", "1289 5236 7356")}}
	if got := strings.Join(squares(view), " "); got != "3/7 0B0A ⬛ 2B1A 🟨🟨🟩 0B4A 🟩🟩🟩🟩" {
		t.Errorf("the squares are %s", got)
	}
	if got := share(view); got != "found in 3 tries (0B0A 2B1A 0B4A)" {
		t.Errorf("the line is %q", got)
	}
}

func TestProgressCountsOnlySecretsThatWereDecided(t *testing.T) {
	run := func(mode string, maxTries int, rounds ...guess.Round) engine.View {
		return guess.View{Mode: mode, MaxTries: maxTries, Rounds: rounds}
	}
	got := progress([]engine.View{
		run(guess.Marathon, 7, roundOf("7356", "1234 7356"), roundOf("2456", "1234 5678 2456"), roundOf("9012", "1234")),
		run(engine.Classic, 5, roundOf("7356", "1234 1235 1236 1237 1238")),
		run(guess.Custom, 20, roundOf("1", "0 2 3 4 5 6 7 8 9 1")),
	})
	want := "{[{Secrets found 2 of 3} {Average tries 2.5} {Quickest find 2 tries} {Most in a row 2}] " +
		"[{Tries to find a secret  [0 1 1 0 0 0 0 1] [1 2 3 4 5 6 7 miss]} {Tries for each secret  [2 3] []}]}"
	if fmt.Sprint(got) != want {
		t.Errorf("got %v", got)
	}
}
