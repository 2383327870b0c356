package tui

import (
	tea "charm.land/bubbletea/v2"

	"example.com/arcade/arcade/internal/domain"
	"example.com/arcade/arcade/internal/game"
	"example.com/arcade/arcade/internal/phrase"
	"example.com/arcade/arcade/internal/service"
	"example.com/arcade/arcade/internal/term"
	"example.com/arcade/engine"
)

// The keys that answer an invitation, wherever one is shown. No game's tool can have them.
const (
	acceptKey  = 'y'
	declineKey = 'n'
)

// openInvite asks which game to invite someone to, or says why they cannot be.
func (s *session) openInvite(id domain.PlayerID, name string) tea.Cmd {
	games := game.With(s.arcade.Games, engine.Duel)
	if s.failed(s.arcade.CheckInvitable(id, name)) || len(games) == 0 {
		return nil
	}
	return s.push(&duelMenu{session: s, games: games, invited: name})
}

func (s *session) accept(invitation *service.Invitation, replaces bool) tea.Cmd {
	window := s.window
	return s.await(func() (tea.Msg, error) {
		request, err := s.visit.Accept(invitation)
		if err != nil {
			return nil, err
		}
		next, err := s.takeSeat(request, window)
		return openMsg{next, replaces}, err
	})
}

// invitationBar shows the oldest invitation, on a screen that can answer it.
// That screen listens to the visit's News.
type invitationBar struct {
	shown *service.Invitation
}

// follow is for each message but a key, so that a key answers the invitation that was in sight.
func (b *invitationBar) follow(s *session) {
	if s.notice.Friendly {
		s.notice = service.Notice{} // these screens have their own way to tell
	}
	var oldest *service.Invitation
	if open := s.visit.Invitations(); len(open) > 0 {
		oldest = open[0]
	}
	if oldest != nil && oldest != b.shown {
		s.ring()
	}
	b.shown = oldest
}

// key reports whether a key was an answer.
func (b *invitationBar) key(s *session, key term.Key, replaces bool) (cmd tea.Cmd, answered bool) {
	switch {
	case b.shown == nil:
	case key.Yes():
		return s.accept(b.shown, replaces), true
	case key.Letter() == declineKey:
		s.visit.Decline(b.shown)
		b.follow(s)
		return nil, true
	}
	return nil, false
}

func shortInvitation(invitation *service.Invitation, width int) string {
	game := " invites you to " + phrase.Capital(invitation.Game.Name)
	return term.Clip(invitation.From(), width-term.Width(game)) + game
}

// lines are one, or in a narrow window two; nil if there is no invitation.
func (b *invitationBar) lines(width int) []term.Line {
	if b.shown == nil {
		return nil
	}
	ink, words := term.Pink.Filled().Heavy(), b.shown.Words()
	if term.Width(words)+2 > width {
		words = shortInvitation(b.shown, width-2)
	}
	news := term.Say(ink, " "+words+" ")
	keys := term.Say(term.Accent, string(acceptKey)).And(term.Plain, " accept  ").And(term.Accent, string(declineKey)).And(term.Plain, " decline")
	if both := append(news.And(term.Plain, "  "), keys...); both.Width() <= width {
		return []term.Line{both}
	}
	return []term.Line{news, keys}
}
