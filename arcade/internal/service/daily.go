package service

import (
	"fmt"
	"strings"

	"example.com/arcade/arcade/internal/domain"
	"example.com/arcade/arcade/internal/game"
	"example.com/arcade/engine"
)

// Today is a player's day of dailies.
type Today struct {
	domain.Dailies
	// Played names the games whose attempt is used, in the arcade's order.
	Played []string
	// Card is a few lines to paste into a chat. They spoil nothing.
	Card string
}

// Today reads where the visitor stands with today's dailies. It may wait.
func (v *Visit) Today() (Today, error) {
	dailies, err := v.account.Dailies(v.ctx)
	if err != nil {
		return Today{}, err
	}
	today := Today{Dailies: dailies, Played: []string{}}
	lines := []string{fmt.Sprintf("%s daily %s", v.Service.Name, dailies.Day)}
	for _, def := range game.With(v.Service.Games, engine.Daily) {
		run, claimed := dailies.Attempts[def.Name]
		summary := "not played"
		if claimed {
			today.Played, summary = append(today.Played, def.Name), "played"
		}
		if tape, err := v.Service.tape(run); err == nil {
			summary = def.Share(tape.End())
		}
		lines = append(lines, def.Title+": "+summary)
	}
	if dailies.Streak > 1 {
		lines = append(lines, fmt.Sprintf("Streak: %d days", dailies.Streak))
	}
	today.Card = strings.Join(append(lines, v.Service.Command("", false)), "\n")
	return today, nil
}

// Dailies is Today without the card, which costs a replay of each. It may wait.
func (v *Visit) Dailies() (domain.Dailies, error) { return v.account.Dailies(v.ctx) }
