package cli

import (
	"slices"

	"example.com/arcade/arcade/internal/domain"
	"example.com/arcade/arcade/internal/game"
	"example.com/arcade/arcade/internal/service"
	"example.com/arcade/engine"
)

// lineNews passes on invitations and challenges, and has those that it has told.
type lineNews struct {
	invitations []*service.Invitation
	challenges  []domain.Challenge
}

func (n *lineNews) tell(l *lineMode) {
	open := l.visit.Invitations()
	for _, invitation := range open {
		// A guest cannot answer from another connection.
		if !slices.Contains(n.invitations, invitation) && !l.visit.Player().Guest {
			l.aside("%s", howToAnswer(l.session, invitation))
		}
	}
	n.invitations = open
	if challenge, found := l.visit.TakeChallenge(); found {
		l.aside("%s", service.ChallengeNews(challenge))
		n.challenges = append(n.challenges, challenge)
	}
}

// markTold is for the end of the session, since it may wait.
func (n *lineNews) markTold(s *session) {
	if s.out.Flush() == nil {
		s.visit.MarkTold(n.challenges...)
	}
}

// tellNews leaves a contest in peace. A person who is playing against a clock hears when that has stopped.
func (p *linePlayer) tellNews(frame game.Frame) {
	hurried := frame.View != nil && !frame.Ended && (!frame.Due.IsZero() || p.story.Mode == engine.Arena)
	if !p.live.InContest() && (!hurried || p.json()) {
		p.news.tell(p.lineMode)
	}
}
