package game

import (
	"strings"
	"unicode"

	"example.com/arcade/engine"
)

// Recorded is a move that a game has taken, as it is stored: without the
// padding that would let a client fill the disk.
func (d *Definition) Recorded(move engine.Move) engine.Move {
	const short = 8
	if len(move.Text) > short {
		padding := false
		move.Text = strings.TrimSpace(strings.Map(func(r rune) rune {
			repeated := padding
			switch {
			case unicode.In(r, unicode.Cf, unicode.Variation_Selector, unicode.Other_Default_Ignorable_Code_Point):
				return -1
			case !unicode.IsSpace(r) && !strings.ContainsRune(d.Separators, r):
				padding = false
				return r
			}
			if padding = true; repeated {
				return -1
			}
			return ' '
		}, move.Text))
	}
	return move
}
