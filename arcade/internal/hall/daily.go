package hall

import (
	"fmt"
	"strings"

	"example.com/arcade/arcade/internal/domain"
)

// Today is a player's day of dailies.
type Today struct {
	domain.Dailies
	// Played names the games whose attempt is used, in the arcade's order.
	Played []string
	// Card is a few lines to paste into a chat. They spoil nothing.
	Card string
}

// Today reads where the visitor stands with today's dailies.
func (v *Visit) Today() (Today, error) {
	dailies, err := v.Account.Dailies(v.ctx)
	if err != nil {
		return Today{}, err
	}
	today := Today{Dailies: dailies, Played: []string{}}
	lines := []string{fmt.Sprintf("%s daily %s", v.Hall.Name, dailies.Day)}
	for _, game := range v.Hall.Games {
		run, claimed := dailies.Attempts[game.Name]
		summary := "not played"
		if claimed {
			today.Played, summary = append(today.Played, game.Name), "played"
		}
		if tape, err := v.Hall.Tape(run); err == nil {
			summary = game.Share(tape.End())
		}
		lines = append(lines, game.Title+": "+summary)
	}
	if dailies.Streak > 1 {
		lines = append(lines, fmt.Sprintf("Streak: %d days", dailies.Streak))
	}
	today.Card = strings.Join(append(lines, v.Hall.Command("", false)), "\n")
	return today, nil
}
