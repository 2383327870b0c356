package service

import (
	"fmt"
	"maps"
	"slices"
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
	// Squares is a card to paste into a chat, and Card its plain form, for ASCII
	// and screen readers. They spoil nothing.
	Squares, Card string
}

// Today reads where the visitor stands with today's dailies. It may wait.
func (v *Visit) Today() (Today, error) {
	dailies, err := v.Dailies()
	if err != nil {
		return Today{}, err
	}
	today, card := Today{Dailies: dailies, Played: []string{}}, shareCard{
		Dailies: dailies, games: game.With(v.Service.Games, engine.Daily), ends: map[string]engine.View{},
		title: fmt.Sprintf("%s daily %s", v.Service.Name, dailies.Day), address: v.Service.Command("", false),
	}
	if link := v.Service.Link("/#daily"); link != "" {
		card.address += "\n" + link
	}
	for _, def := range card.games {
		run, claimed := dailies.Attempts[def.Name]
		if claimed {
			today.Played = append(today.Played, def.Name)
		}
		if tape, err := v.Service.tape(run); err == nil {
			card.ends[def.Name] = tape.End()
		}
	}
	today.Squares, today.Card = card.squares(), card.plain()
	return today, nil
}

// Dailies is Today without the card, which costs a replay of each. It may wait.
func (v *Visit) Dailies() (domain.Dailies, error) {
	dailies, err := v.account.Dailies(v.ctx)
	maps.DeleteFunc(dailies.Attempts, func(name string, _ domain.Run) bool { return v.Service.shelved(name) })
	dailies.Held = slices.DeleteFunc(dailies.Held, v.Service.shelved)
	return dailies, err
}

type shareCard struct {
	domain.Dailies
	title, address string
	games          []*game.Definition
	// ends has the last view of each finished attempt, by its game's name.
	ends map[string]engine.View
}

// plain has a line for every game.
func (c shareCard) plain() string {
	lines := []string{c.title}
	for _, def := range c.games {
		summary := "not played"
		if end, finished := c.ends[def.Name]; finished {
			summary = def.Share(end)
		} else if slices.Contains(c.Held, def.Name) {
			summary = "not finished"
		} else if _, claimed := c.Attempts[def.Name]; claimed {
			summary = "played"
		}
		lines = append(lines, def.Title+": "+summary)
	}
	if c.Streak > 1 {
		lines = append(lines, fmt.Sprintf("Streak: %d days", c.Streak))
	}
	return strings.Join(append(lines, c.address), "\n")
}

// squares shows the finished games, and only counts the others.
func (c shareCard) squares() string {
	lines := []string{c.title, ""}
	for _, def := range c.games {
		if end, finished := c.ends[def.Name]; finished && def.Squares != nil {
			lines = append(lines, def.Title+": "+strings.Join(def.Squares(end), "\n"))
		} else if finished {
			lines = append(lines, def.Title+": "+def.Share(end))
		}
	}
	if len(c.ends) > 0 {
		lines = append(lines, "")
	}
	tally := fmt.Sprintf("%d of %d played", len(c.ends), len(c.games))
	if c.Streak > 1 {
		tally += fmt.Sprintf(" · %d-day streak", c.Streak)
	}
	return strings.Join(append(lines, tally, c.address), "\n")
}
