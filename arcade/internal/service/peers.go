package service

import (
	"cmp"
	"context"
	"slices"

	"example.com/arcade/arcade/internal/domain"
	"example.com/arcade/arcade/internal/names"
	"example.com/arcade/arcade/internal/nodes"
	"example.com/arcade/arcade/internal/phrase"
)

// searchesASecond bounds the questions that one node's players put to all the others.
const searchesASecond = 50

// The kinds of question that nodes ask each other.
const (
	askWho      = "who"
	askKick     = "kick"
	askAnnounce = "announce"
	askNamed    = "named"
	askPlaying  = "playing"
	askInvited  = "invited"
)

// remote is what is on the other nodes, as of their last reports.
type remote struct {
	sessions, playing int
	waiting           map[string]int
	present           []Present
	listings          []Listing
	// games keep their identity from report to report, so that a cursor can stay on one.
	games map[remoteGameID]*LiveGame
}

type remoteGameID struct {
	node       string
	player     domain.PlayerID
	game, mode string
}

func (s *Service) joinNodes() {
	s.unsaved.Go(func() {
		s.Nodes.Run(s.closing, nodes.Local{Census: s.census, Answer: s.answer, PeersChanged: s.readPeers})
	})
}

func (s *Service) census(mostPeople int) domain.Census {
	census := domain.Census{Waiting: map[string]int{}, Duelling: s.runs.Duelling()}
	census.Sessions, census.Playing = s.Here()
	for _, def := range s.Games {
		if waiting := s.runs.Waiting(def.Name); waiting > 0 {
			census.Waiting[def.Name] = waiting
		}
	}
	for _, one := range s.presentHere() {
		person := domain.Person{ID: one.ID, Name: one.Name, Guest: one.guest, InvitationsOff: one.InvitationsOff, InContest: one.InContest}
		if live := one.Playing; live != nil {
			person.Game, person.Mode, person.Day = live.Game.Name, live.Mode, live.Day
			person.Private, person.Score, person.Watchers = live.Private(), int(live.score.Load()), live.Watchers()
		}
		census.People = append(census.People, person)
	}
	worth := func(p domain.Person) int { return min(len(p.Game), 1) + p.Score }
	slices.SortFunc(census.People, func(a, b domain.Person) int {
		return cmp.Or(cmp.Compare(worth(b), worth(a)), cmp.Compare(a.ID, b.ID))
	})
	census.People = census.People[:min(len(census.People), mostPeople)]
	return census
}

func (s *Service) readPeers() {
	s.remoteMu.Lock()
	before, now := s.remote.Load(), &remote{waiting: map[string]int{}, games: map[remoteGameID]*LiveGame{}}
	for _, peer := range s.Nodes.Peers() {
		now.sessions, now.playing = now.sessions+peer.Sessions, now.playing+peer.Playing
		for name, waiting := range peer.Waiting {
			now.waiting[name] += waiting
		}
		for _, person := range peer.People {
			one := Present{ID: person.ID, Name: person.Name, guest: person.Guest, InvitationsOff: person.InvitationsOff, InContest: person.InContest}
			if def, err := s.Game(person.Game); err == nil {
				id := remoteGameID{peer.ID, person.ID, person.Game, person.Mode}
				if one.Playing = before.games[id]; one.Playing == nil {
					one.Playing = &LiveGame{calendar: s.Calendar, node: peer.Node}
					one.Playing.Game, one.Playing.Mode, one.Playing.Day = def, person.Mode, person.Day
				}
				one.Playing.reported.Store(&domain.Player{ID: person.ID, Name: person.Name, Guest: person.Guest, Settings: domain.Settings{Private: person.Private}})
				one.Playing.watchers.Store(int64(person.Watchers))
				now.games[id], now.listings = one.Playing, append(now.listings, Listing{one.Playing, person.Score, person.ID})
			}
			now.present = append(now.present, one)
		}
	}
	s.remote.Store(now)
	s.remoteMu.Unlock()
	s.presence.stale.Store(true)
	s.PresenceChanged.Notify()
	s.tellOfLostPlaces()
}

// answer does what another node asks.
func (s *Service) answer(question nodes.Question) []domain.Session {
	switch question.Kind {
	case askWho:
		return s.describe(s.visitsHere())
	case askKick:
		return s.kick(s.visitsNamed(question.Text))
	case askAnnounce:
		s.announce(question.Text)
	case askNamed:
		return s.describe(s.visitsNamed(question.Text))
	case askPlaying:
		return s.describe(slices.DeleteFunc(s.visitsHere(), func(v *Visit) bool {
			live := v.LiveGame()
			return live == nil || !live.playing.Load() || names.Key(live.Player().Name) != question.Text && names.Key(live.Nickname) != question.Text
		}))
	case askInvited:
		return s.describe(s.invitersOf(question.Player))
	}
	return nil
}

// askAll gathers what the other nodes answer. It may wait.
func (s *Service) askAll(ctx context.Context, kind, text string) (sessions []domain.Session, err error) {
	answers, silent := s.Nodes.Ask(ctx, nodes.Question{Kind: kind, Text: text})
	for _, answer := range answers {
		sessions = append(sessions, answer.Sessions...)
	}
	if silent > 0 {
		err = domain.Refusef("%s not answer, so this covers only the others", phrase.Count(silent, "node did", "nodes did"))
	}
	return sessions, err
}
