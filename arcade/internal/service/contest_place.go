package service

import (
	"errors"
	"time"

	"example.com/arcade/arcade/internal/domain"
	"example.com/arcade/arcade/internal/feed"
	"example.com/arcade/arcade/internal/game"
	"example.com/arcade/arcade/internal/players"
	"example.com/arcade/arcade/internal/run"
)

// vacancyTime is how long it may take for the place of someone who has just left to count as empty.
const vacancyTime = 500 * time.Millisecond

// Place is a visitor's own in a contest.
type Place struct {
	*Contest
	Nickname string
	// Returned is set if the visitor had it before.
	Returned bool
	// Leave keeps the place for them to come back to. The end of the visit does so too.
	Leave func()

	entry *players.Entry
}

// Join takes the visitor's own place, a guest's empty one of that nickname, or
// a new one. With no nickname it uses the player's name. It may wait.
func (c *Contest) Join(nickname string) (*Place, error) {
	v := c.visit
	entry, err := v.account.Join(v.ctx, c.live, nickname)
	if occupied, is := errors.AsType[players.OccupiedError](err); is && v.Service.mayHaveLeft(occupied.Place) {
		time.Sleep(vacancyTime)
		entry, err = v.account.Join(v.ctx, c.live, nickname)
	}
	if err != nil {
		return nil, err
	}
	vacate := v.Service.presence.occupy(entry.ID, v)
	p := &Place{Contest: c, Nickname: entry.Name, Returned: entry.Returned, entry: entry}
	p.Leave = v.atEnd(func() {
		vacate()
		entry.Leave()
	})
	return p, nil
}

func (p *presence) occupy(place domain.EntrantID, v *Visit) (vacate func()) {
	p.mu.Lock()
	defer p.mu.Unlock()
	if p.places == nil {
		p.places = map[domain.EntrantID]*Visit{}
	}
	p.places[place] = v
	return func() {
		p.mu.Lock()
		defer p.mu.Unlock()
		if p.places[place] == v {
			delete(p.places, place)
		}
	}
}

// mayHaveLeft ends the visit that has a place if its client no longer answers:
// a connection that Wi-Fi has dropped looks alive for a minute or more.
func (s *Service) mayHaveLeft(place domain.EntrantID) bool {
	s.presence.mu.Lock()
	visit := s.presence.places[place]
	s.presence.mu.Unlock()
	if visit == nil {
		return true
	}
	if visit.answers() {
		return false
	}
	visit.End(nil)
	return true
}

// Phase is the contest's, and when the next begins.
func (p *Place) Phase(now time.Time) (domain.ContestPhase, time.Time) {
	return p.entry.Status.Get().Phase(now)
}

// Lost says why the place is no longer this visit's; nil while it is.
func (p *Place) Lost() error { return p.entry.Status.Get().Lost }

// Turned fires when Phase has new times, or the place is Lost.
func (p *Place) Turned() *feed.Signal { return &p.entry.Status.Signal }

// Mine is the visitor's line of the standings. Its Rank is 0 until they have it.
func (p *Place) Mine() (mine domain.Entrant, of int) {
	standings := p.Standings()
	return standings.Find(p.entry.ID.Number), len(standings.Entrants)
}

// Withdraw is Leave, but before the start it takes the nickname off the list too. It may wait.
func (p *Place) Withdraw() error {
	defer p.Leave()
	return p.entry.Withdraw(p.visit.ctx)
}

// Play is Visit.Play for the place's run, or its next attempt. It may wait.
func (p *Place) Play(front game.Front) (game.Seat, error) {
	switch phase, _ := p.Phase(time.Now()); {
	case p.Lost() != nil:
		return nil, p.Lost()
	case phase < domain.Underway:
		return nil, domain.Refusal("the contest has not started")
	case phase > domain.Underway:
		return nil, domain.Refusal("the contest has ended")
	}
	v := p.visit
	return v.sit(front, func(player run.Player) (run.Seat, error) {
		return v.Service.runs.Contest(v.ctx, player, p.Game, p.entry)
	})
}

// Removed reports whether the host has removed the nickname, which leaves its player free to choose another.
func (p *Place) Removed() bool { return errors.Is(p.Lost(), players.ErrRemoved) }
