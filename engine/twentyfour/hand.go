package twentyfour

import (
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"
)

const (
	ace  = 1
	king = 13
	// cardLetters has one character for each card, from the ace up.
	cardLetters  = "A23456789TJQK"
	whatCardsAre = "cards are 1 to 13, or A, T, J, Q and K"
)

// Hand is four cards, each from 1 (the ace) to 13 (the king).
type Hand [4]int

// CardName is a card as its face shows it: A, 2 to 10, J, Q or K.
// Any other number is "?".
func CardName(card int) string {
	switch {
	case !isCard(card):
		return "?"
	case card == 10:
		return "10"
	}
	return cardLetters[card-ace : card]
}

// ParseHand reads four cards: numbers or A, T, J, Q and K, in any case or
// width, between spaces or commas. They may also be run together, as in "3388"
// or "AJQK", if that can mean only one hand.
func ParseHand(text string) (Hand, error) {
	if len(text) > maxInput {
		return Hand{}, fmt.Errorf("a hand can be at most %d bytes long", maxInput)
	}
	for _, r := range text {
		if f := fold(r); f != dropped && !separatesCards(f) && !isDigit(f) && !strings.ContainsRune(cardLetters, f) {
			return Hand{}, fmt.Errorf("%s is not a card: %s", quote(r), whatCardsAre)
		}
	}
	words := strings.FieldsFunc(strings.Map(fold, text), separatesCards)
	if len(words) == 1 && cardNamed(words[0]) == 0 {
		return parseRunTogether(words[0])
	}
	var cards []int
	for _, word := range words {
		card := cardNamed(word)
		if card == 0 {
			return Hand{}, fmt.Errorf("%s is not a card: %s", shorten(word), whatCardsAre)
		}
		cards = append(cards, card)
	}
	if len(cards) != len(Hand{}) {
		return Hand{}, fmt.Errorf("a hand has four cards, not %d", len(cards))
	}
	return Hand(cards), nil
}

func separatesCards(r rune) bool { return strings.ContainsRune(" ,;[]()", r) }

func parseRunTogether(word string) (Hand, error) {
	hands := readings(word, Hand{}, 0)
	if len(hands) == 0 {
		return Hand{}, errors.New(shorten(word) + " is not four cards: " + whatCardsAre)
	}
	for _, other := range hands[1:] {
		if other.sorted() != hands[0].sorted() {
			return Hand{}, fmt.Errorf("%s could be %v or %v: put spaces between the cards", word, hands[0], other)
		}
	}
	return hands[0], nil
}

// readings lists the ways in which rest completes a hand that has n cards so far.
func readings(rest string, hand Hand, n int) []Hand {
	if n == len(hand) {
		if rest != "" {
			return nil
		}
		return []Hand{hand}
	}
	var hands []Hand
	for size := 1; size <= min(2, len(rest)); size++ {
		if hand[n] = cardNamed(rest[:size]); hand[n] != 0 {
			hands = append(hands, readings(rest[size:], hand, n+1)...)
		}
	}
	return hands
}

// cardNamed reads one card from folded digits or letters; 0 means that it is none.
func cardNamed(word string) int {
	if n, err := strconv.Atoi(word); err == nil && isCard(n) && word[0] != '0' {
		return n
	}
	if len(word) == 1 {
		return strings.Index(cardLetters, word) + ace
	}
	return 0
}

// shorten keeps a long run of digits or letters from filling a message.
func shorten(word string) string {
	const most = 10
	if len(word) > most {
		return word[:most] + "..."
	}
	return word
}

func isCard(n int) bool { return ace <= n && n <= king }

func (h Hand) valid() bool {
	return isCard(slices.Min(h[:])) && isCard(slices.Max(h[:]))
}

func (h Hand) sorted() Hand {
	slices.Sort(h[:])
	return h
}

// take marks the first unused card of a value, if there is one.
func (h Hand) take(card int, used *[4]bool) bool {
	for i, held := range h {
		if held == card && isCard(card) && !used[i] {
			used[i] = true
			return true
		}
	}
	return false
}
