package cli

import (
	"math"
	"strings"
	"unicode"
	"unicode/utf8"

	"example.com/arcade/arcade/internal/domain"
	"example.com/arcade/engine/twentyfour"
)

func (s *session) solve() error {
	hand, err := twentyfour.ParseHand(unquote(s.call.text()))
	if err != nil {
		return misuse(err)
	}
	solutions := twentyfour.Solve(hand)
	if s.json() {
		err = writeJSON(s.out(), struct {
			Cards      twentyfour.Hand `json:"cards"`
			Solutions  []string        `json:"solutions"`
			Difficulty float64         `json:"difficulty"`
		}{hand, append([]string{}, solutions...), math.Round(twentyfour.Difficulty(hand)*1e4) / 1e4})
	} else {
		for _, solution := range solutions {
			s.say("%s", solution)
		}
	}
	if len(solutions) == 0 {
		return domain.Refusef("%d %d %d %d has no solution", hand[0], hand[1], hand[2], hand[3])
	}
	return err
}

func (s *session) check() error {
	judgement := twentyfour.Judgement{Verdict: twentyfour.Invalid}
	if answer, hand, err := cutCards(unquote(s.call.text())); err != nil {
		judgement.Message = err.Error()
	} else {
		judgement = twentyfour.Judge(answer, hand)
	}
	if s.json() {
		err := writeJSON(s.out(), struct {
			Verdict twentyfour.Verdict `json:"verdict"`
			Message string             `json:"message"`
			Value   string             `json:"value,omitempty"`
		}{judgement.Verdict, judgement.Message, judgement.Value})
		if err != nil {
			return err
		}
	} else if judgement.Verdict != twentyfour.Invalid {
		s.say("%s: %s", judgement.Verdict, judgement.Message)
	}
	switch judgement.Verdict {
	case twentyfour.Invalid:
		return usage(judgement.Message)
	case twentyfour.Wrong:
		return errNo
	}
	return nil
}

// cutCards takes the shortest ending that is a hand. It goes by the text, not
// by words, because SSH keeps no record of where the answer's quotes were.
func cutCards(text string) (answer string, hand twentyfour.Hand, err error) {
	separates := func(r rune) bool { return unicode.IsSpace(r) || strings.ContainsRune(",，、;", r) }
	answer = strings.TrimRightFunc(text, separates)
	for range hand {
		start := 0
		if i := strings.LastIndexFunc(answer, separates); i >= 0 {
			_, size := utf8.DecodeRuneInString(answer[i:])
			start = i + size
		}
		answer = strings.TrimRightFunc(answer[:start], separates)
		if hand, err = twentyfour.ParseHand(text[start:]); err == nil {
			return answer, hand, nil
		}
	}
	return "", hand, usagef("the answer must be followed by its four cards: %v", err)
}

// unquote drops quotes that have lost their partners: none belongs in a hand or an answer.
func unquote(text string) string {
	return strings.Map(func(r rune) rune {
		if strings.ContainsRune("\"'“”‘’＂", r) {
			return -1
		}
		return r
	}, text)
}
