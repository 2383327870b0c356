package term_test

import (
	"testing"
	"unicode"

	"example.com/arcade/arcade/internal/term"
	"example.com/arcade/engine/snake"
	"example.com/arcade/engine/twentyfour"
)

func TestOnlyTheLatinYIsYes(t *testing.T) {
	for typed, want := range map[rune]bool{'y': true, 'Y': true, 'ｙ': true, 'Ｙ': true, 'н': false, 'Н': false, 'υ': false, 'у': false, 'n': false} {
		if got := (term.Key{Code: term.Char, Rune: typed}).Yes(); got != want {
			t.Errorf("%q gave %v", typed, got)
		}
	}
}

// The engines keep their own tables, since they import nothing.
func TestLayoutsSteerAsTheyDoInTheEngines(t *testing.T) {
	for r := range rune(0x10000) {
		if !unicode.IsLetter(r) {
			continue
		}
		// What is no direction is Straight.
		typed, _ := snake.ParseDirection(string(r))
		pressed, _ := snake.ParseDirection(string(term.Key{Code: term.Char, Rune: r}.Letter()))
		if typed != pressed {
			t.Errorf("%q is %v in a line, and %v as a key", r, typed, pressed)
		}
	}
}

func TestDigitsAreReadAsTheyAreInTheEngines(t *testing.T) {
	for r := range unicode.MaxRune {
		if !unicode.IsDigit(r) {
			continue
		}
		letter := term.Key{Code: term.Char, Rune: r}.Letter()
		// Only 0 is no card, and it gives the empty hand.
		typed, _ := twentyfour.ParseHand(string(r) + " 1 1 1")
		pressed, _ := twentyfour.ParseHand(string(letter) + " 1 1 1")
		if letter < '0' || letter > '9' || typed != pressed {
			t.Errorf("%q makes the hand %v in a line, and is %q as a key", r, typed, letter)
		}
	}
}
