package service

import (
	"context"
	"errors"
	"fmt"
	"net/netip"
	"strings"
	"time"

	"example.com/arcade/arcade/internal/domain"
	"example.com/arcade/arcade/internal/game"
	"example.com/arcade/arcade/internal/players"
	"example.com/arcade/arcade/internal/webhook"
	"example.com/arcade/engine"
)

const (
	// winnersRetry is the time between tries while the records are away.
	winnersRetry = time.Minute
	// chatReadTimeout bounds reading what a message is about.
	chatReadTimeout = 10 * time.Second
)

// startChat posts records and each day's winners until the arcade closes. A
// record is known only to the node that saved it, and a day is claimed in the store.
func (s *Service) startChat() {
	chat := webhook.Start(s.closing, s.Webhook, nil, s.Log)
	context.AfterFunc(s.closing, s.players.Record.Listen(func() {
		record := s.players.Record.Get()
		chat.Send(func() (webhook.Message, bool) { return s.recordMessage(record) })
	}))
	go func() {
		for {
			day, next := players.LastSettledDay(s.Calendar(), time.Now())
			if err := s.postWinners(chat, day); err != nil {
				next = time.Now().Add(winnersRetry)
			}
			select {
			case <-time.After(time.Until(next)):
			case <-s.closing.Done():
				return
			}
		}
	}()
}

// recordMessage has the player's present name, and is not wanted if they have been banned or the run deleted. It may wait.
func (s *Service) recordMessage(record domain.Record) (message webhook.Message, wanted bool) {
	ctx, cancel := context.WithTimeout(s.closing, chatReadTimeout)
	defer cancel()
	run, err := s.players.Run(ctx, record.Run.ID)
	if _, gone := errors.AsType[domain.Refusal](err); gone {
		return message, false
	} else if err != nil {
		run = record.Run
	}
	def, err := s.Game(run.Game)
	if err != nil || s.players.Hidden(run.Name) {
		return message, false
	}
	return webhook.Message{
		Event: "record", Score: &webhook.Score{Name: run.Name, Game: run.Game, Mode: run.Mode, Points: run.Score}, Link: s.Link("/run/" + run.ID),
		Text: fmt.Sprintf("New record at %s: %s scored %d in %s (%s), beating %d.", s.Name, run.Name, run.Score, def.Title, run.Mode, record.Beaten),
	}, true
}

func (s *Service) postWinners(chat *webhook.Sender, day domain.Day) error {
	message, err := s.winnersMessage(day)
	if err != nil || message.Winners == nil {
		return err
	}
	ours, err := s.players.ClaimWinners(s.closing, day)
	if ours {
		chat.Send(func() (webhook.Message, bool) {
			// A winner may have been banned meanwhile.
			if fresh, err := s.winnersMessage(day); err == nil {
				message = fresh
			}
			return message, message.Winners != nil
		})
	}
	return err
}

// winnersMessage may wait.
func (s *Service) winnersMessage(day domain.Day) (webhook.Message, error) {
	ctx, cancel := context.WithTimeout(s.closing, chatReadTimeout)
	defer cancel()
	message, lines := webhook.Message{Event: "winners", Date: string(day)}, []string{fmt.Sprintf("The daily's winners at %s on %s", s.Name, day)}
	for _, def := range game.With(s.Games, engine.Daily) {
		ranking, err := s.PublicRanking(ctx, netip.Addr{}, domain.Board{Game: def.Name, Mode: engine.Daily, Period: domain.Today, Date: day}, 1)
		if err != nil {
			return message, err
		}
		for _, winner := range ranking.Entries {
			message.Winners = append(message.Winners, webhook.Score{Name: winner.Name, Game: def.Name, Mode: engine.Daily, Points: winner.Score})
			lines = append(lines, fmt.Sprintf("%s: %s, with %d", def.Title, winner.Name, winner.Score))
		}
	}
	message.Text = strings.Join(lines, "\n")
	return message, nil
}
