package service

import (
	"context"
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

// winnersRetry is the time between tries while the records are away.
const winnersRetry = time.Minute

// startChat posts records and each day's winners until the arcade closes. A
// record is known only to the node that saved it, and a day is claimed in the store.
func (s *Service) startChat() {
	chat := webhook.Start(s.closing, s.Webhook, s.WebhookTransport, s.Log)
	context.AfterFunc(s.closing, s.players.Record.Listen(func() {
		if message, offered := s.recordMessage(s.players.Record.Get()); offered {
			chat.Send(message)
		}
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

func (s *Service) recordMessage(record domain.Record) (message webhook.Message, offered bool) {
	run := record.Run
	def, err := s.Game(run.Game)
	if err != nil {
		return message, false
	}
	return webhook.Message{
		Event: "record", Score: &webhook.Score{Name: run.Name, Game: run.Game, Mode: run.Mode, Points: run.Score}, Link: s.Link("/run/" + run.ID),
		Text: fmt.Sprintf("New record at %s: %s scored %d in %s (%s), beating %d.", s.Name, run.Name, run.Score, def.Title, run.Mode, record.Beaten),
	}, true
}

func (s *Service) postWinners(chat *webhook.Sender, day domain.Day) error {
	message, lines := webhook.Message{Event: "winners", Date: string(day)}, []string{fmt.Sprintf("The daily's winners at %s on %s", s.Name, day)}
	for _, def := range game.With(s.Games, engine.Daily) {
		ranking, err := s.PublicRanking(s.closing, netip.Addr{}, domain.Board{Game: def.Name, Mode: engine.Daily, Period: domain.Today, Date: day}, 1)
		if err != nil {
			return err
		}
		for _, winner := range ranking.Entries {
			message.Winners = append(message.Winners, webhook.Score{Name: winner.Name, Game: def.Name, Mode: engine.Daily, Points: winner.Score})
			lines = append(lines, fmt.Sprintf("%s: %s, with %d", def.Title, winner.Name, winner.Score))
		}
	}
	if message.Winners == nil {
		return nil
	}
	ours, err := s.players.ClaimWinners(s.closing, day)
	if message.Text = strings.Join(lines, "\n"); ours {
		chat.Send(message)
	}
	return err
}
