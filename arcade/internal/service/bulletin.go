package service

import (
	"context"
	"strings"
	"time"
	"unicode/utf8"

	"example.com/arcade/arcade/internal/domain"
	"example.com/arcade/arcade/internal/feed"
	"example.com/arcade/arcade/internal/names"
	"example.com/arcade/arcade/internal/phrase"
)

const (
	// MaxLine is the most characters of an announcement, a message of the day or a ban's reason.
	MaxLine = 200
	// longestRestart bounds the time in which no duel can start.
	longestRestart = 24 * time.Hour
	// restartPatience is how late a restart may be before it counts as called off.
	restartPatience = 5 * time.Minute
)

// restartWarnings are the times before a restart at which everyone is told again.
var restartWarnings = []time.Duration{time.Hour, 30 * time.Minute, 15 * time.Minute, 5 * time.Minute, 2 * time.Minute, time.Minute, 30 * time.Second, 10 * time.Second}

// CleanLine makes an admin's words safe to print. what names them in a refusal.
func CleanLine(what, typed string) (string, error) {
	text := strings.TrimSpace(names.Printable(typed))
	if length := utf8.RuneCountInString(text); length == 0 || length > MaxLine {
		return "", domain.Refusef("%s is 1 to %d characters, not %d", what, MaxLine, length)
	}
	return text, nil
}

// Message is the message of the day; "" if there is none.
func (s *Service) Message() string { return s.players.Bulletin.Get().Message }

// BulletinChanged fires for a new Message or RestartNews.
func (s *Service) BulletinChanged() *feed.Signal { return &s.players.Bulletin.Signal }

// restartTime is zero unless a restart is ahead. A node that has started since the announcement has had its restart.
func (s *Service) restartTime() time.Time {
	if b := s.players.Bulletin.Get(); !b.RestartPosted.Before(s.opened) && time.Since(b.Restart) < restartPatience {
		return b.Restart
	}
	return time.Time{}
}

// RestartNews is "" unless a restart is ahead.
func (s *Service) RestartNews() string {
	at := s.restartTime()
	switch left := time.Until(at).Round(time.Second); {
	case at.IsZero():
		return ""
	case left >= time.Minute:
		return "The arcade restarts in " + phrase.Until(left) + "."
	case left > 0:
		return "The arcade restarts in " + phrase.Length(left) + "."
	}
	return "The arcade restarts in a moment."
}

// checkNoRestart refuses what a restart would cut short.
func (s *Service) checkNoRestart() error {
	if news := s.RestartNews(); news != "" {
		return domain.Refusef("no new duel or contest starts just now. %s Solo games go on.", news)
	}
	return nil
}

// warnOfRestarts counts each restart down for everyone on this node, until the arcade closes.
func (s *Service) warnOfRestarts(ctx context.Context) {
	changes, stop := feed.Wakes(s.BulletinChanged())
	defer stop()
	var told time.Time
	for due := false; ctx.Err() == nil; {
		at := s.restartTime()
		if !at.IsZero() && (due || !at.Equal(told)) {
			s.announce(s.RestartNews())
		} else if at.IsZero() && time.Now().Before(told) {
			s.announce("The restart is off.")
		}
		told, due = at, false
		var next <-chan time.Time
		for _, before := range restartWarnings {
			if wait := time.Until(at) - before; !at.IsZero() && wait > 0 && next == nil {
				next = time.After(wait)
			}
		}
		select {
		case <-next:
			due = true
		case <-changes:
		case <-ctx.Done():
		}
	}
}

func (s *Service) announce(text string) {
	for _, v := range s.allVisits() {
		v.Notice.Set(Notice{Text: text, At: time.Now()})
	}
}

// SetMessage stores the message of the day, or with "" clears it.
func (a Admin) SetMessage(text string) error {
	return a.players.Post(a.visit.ctx, func(b *domain.Bulletin) { b.Message = text })
}

// RestartIn announces a restart, or with 0 calls it off. The restart itself is the host's to make.
func (a Admin) RestartIn(wait time.Duration) error {
	if wait > longestRestart {
		return domain.Refusal("a restart can be announced at most 24 hours ahead")
	}
	now := time.Now()
	return a.players.Post(a.visit.ctx, func(b *domain.Bulletin) {
		if b.Restart, b.RestartPosted = now.Add(wait), now; wait == 0 {
			b.Restart = time.Time{}
		}
	})
}
