package service

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"strings"
	"time"

	"example.com/arcade/arcade/internal/domain"
	"example.com/arcade/arcade/internal/game"
	"example.com/arcade/arcade/internal/names"
	"example.com/arcade/arcade/internal/players"
)

// mostDuels is how far back a record of duels goes. Each costs a replay.
const mostDuels = 100

// PlayerPage is what anybody may know of a player.
type PlayerPage struct {
	ID    domain.PlayerID
	Name  string
	Guest bool
	// Since is zero for someone of whom nothing is stored.
	Since time.Time
	Bests []Standing
}

// PlayerPage finds a player who is stored, or connected, by a name
// as someone typed it. It needs no visitor. It may wait.
func (s *Service) PlayerPage(ctx context.Context, name string) (PlayerPage, error) {
	player, err := s.players.FindPlayer(ctx, name)
	if _, unknown := errors.AsType[domain.Refusal](err); unknown {
		if visit := s.visitNamed(name); visit != nil {
			player, err = visit.Player(), nil
		} else if far, found := s.remoteNamed(name); found {
			player, err = far, nil
		}
	}
	if s.players.Hidden(player.Name) {
		err = players.NoPlayer(name)
	}
	if err == nil {
		err = s.AwaitBoards(ctx)
	}
	if err != nil {
		return PlayerPage{}, err
	}
	return PlayerPage{ID: player.ID, Name: player.Name, Guest: player.Guest, Since: player.Created, Bests: s.bests(player.ID)}, nil
}

// visitNamed is nil if nobody here has the name. A generated name is not
// reserved, so a stored player comes before a bystander who bears theirs.
func (s *Service) visitNamed(name string) (found *Visit) {
	key := names.Key(strings.TrimSpace(name))
	for _, visit := range s.visitsHere() {
		if player := visit.Player(); names.Key(player.Name) == key && (found == nil || !player.Created.IsZero()) {
			found = visit
		}
	}
	return found
}

// remoteNamed finds a player whom another node has reported.
func (s *Service) remoteNamed(name string) (domain.Player, bool) {
	key := names.Key(strings.TrimSpace(name))
	for _, one := range s.remote.Load().present {
		if names.Key(one.Name) == key {
			return domain.Player{ID: one.ID, Name: one.Name, Guest: one.guest}, true
		}
	}
	return domain.Player{}, false
}

func (s *Service) visitsOfPlayer(player domain.PlayerID) []*Visit {
	return slices.DeleteFunc(s.visitsHere(), func(v *Visit) bool { return v.Player().ID != player })
}

// Present is a player who is connected.
type Present struct {
	ID   domain.PlayerID
	Name string
	// InvitationsOff and InContest each keep them from being invited.
	InvitationsOff, InContest bool
	// Playing is nil unless they are in a game that is listed.
	Playing *LiveGame
	guest   bool
}

// Doing is like "playing 24 classic".
func (p Present) Doing() string {
	switch {
	case p.InContest:
		return "in a contest"
	case p.Playing == nil:
		return "free to play"
	}
	return "playing " + p.Playing.Game.Name + " " + p.Playing.Mode
}

// CheckInvitable says why they cannot be invited, if they cannot.
func (p Present) CheckInvitable() error {
	switch {
	case p.InvitationsOff:
		return domain.Refusef("no duel: %s has turned invitations off", p.Name)
	case p.InContest:
		return domain.Refusef("not now: %s is in a contest", p.Name)
	}
	return nil
}

// entrants are the players who have their place in a contest open on this node.
func (s *Service) entrants() map[domain.PlayerID]bool {
	s.presence.mu.Lock()
	defer s.presence.mu.Unlock()
	entrants := map[domain.PlayerID]bool{}
	for _, visit := range s.presence.places {
		entrants[visit.Player().ID] = true
	}
	return entrants
}

// presentList is shared by all who are woken for one change of presence.
type presentList struct {
	made    time.Time
	players []Present
}

// Below crowd visits the list is cheap, and made afresh. From there on it is kept for presentListLife.
const (
	crowd           = 100
	presentListLife = presenceGap / 4
)

// Present lists who is here, those with keys first and then by name. It is
// shared, so callers must not alter it.
func (s *Service) Present() []Present {
	if list := s.present.Load(); list != nil && s.Visitors() >= crowd && time.Since(list.made) < presentListLife {
		return list.players
	}
	// Of a player's connections, one that is playing stands for all.
	present, seen := slices.Concat(s.presentHere(), s.remote.Load().present), map[domain.PlayerID]bool{}
	slices.SortStableFunc(present, func(a, b Present) int { return lastIf(a.Playing == nil) - lastIf(b.Playing == nil) })
	present = slices.DeleteFunc(present, func(p Present) (again bool) {
		again, seen[p.ID] = seen[p.ID], true
		return again
	})
	slices.SortFunc(present, func(a, b Present) int {
		return cmp.Or(lastIf(a.guest)-lastIf(b.guest), cmp.Compare(strings.ToLower(a.Name), strings.ToLower(b.Name)), cmp.Compare(a.ID, b.ID))
	})
	list := &presentList{time.Now(), present}
	s.present.Store(list)
	return list.players
}

func lastIf(last bool) int {
	if last {
		return 1
	}
	return 0
}

// presentHere lists this node's players, each once, in no order.
func (s *Service) presentHere() (present []Present) {
	playing := map[domain.PlayerID]*LiveGame{}
	for _, listing := range s.Listings() {
		if listing.seat != nil {
			playing[listing.player] = listing.LiveGame
		}
	}
	listed, entrants := map[domain.PlayerID]bool{}, s.entrants()
	for _, visit := range s.visitsHere() {
		if player := visit.Player(); !listed[player.ID] {
			listed[player.ID] = true
			present = append(present, Present{player.ID, player.Name, player.Settings.InvitationsOff, entrants[player.ID], playing[player.ID], player.Guest})
		}
	}
	return present
}

// FindPresent reports whether a player is connected.
func (s *Service) FindPresent(player domain.PlayerID) (Present, bool) {
	present := s.Present()
	if i := slices.IndexFunc(present, func(p Present) bool { return p.ID == player }); i >= 0 {
		return present[i], true
	}
	return Present{}, false
}

// OthersPresent is Present without the visitor.
func (v *Visit) OthersPresent() []Present {
	me := v.Player().ID
	return slices.DeleteFunc(slices.Clone(v.Service.Present()), func(p Present) bool { return p.ID == me })
}

// Record is how the visitor has done against another player.
type Record struct {
	// These count the latest duels that were played to an end, from the visitor's side.
	Won, Lost, Drawn int
	// Mine are the visitor's attempts at the other's runs, and Theirs the other way round.
	Mine, Theirs domain.Tries
}

// RecordAgainst is empty for the visitor's own page. It may wait.
func (v *Visit) RecordAgainst(other PlayerPage) (record Record, err error) {
	s, me := v.Service, v.Player().ID
	if other.ID == me || other.Since.IsZero() {
		return record, nil
	}
	var duels []string
	err = v.inTurn(func(ctx context.Context) error {
		var errs [3]error
		record.Mine, errs[0] = s.players.Tries(ctx, me, other.ID)
		record.Theirs, errs[1] = s.players.Tries(ctx, other.ID, me)
		duels, errs[2] = v.account.DuelsAgainst(ctx, other.Name, mostDuels)
		return cmp.Or(errs[:]...)
	})
	for some := range slices.Chunk(duels, runsAtOnce) {
		if err != nil {
			break
		}
		err = v.inTurn(func(ctx context.Context) error {
			runs, err := s.players.Runs(ctx, some)
			for _, duel := range runs {
				record.count(s.outcomeOf(duel))
			}
			return err
		})
	}
	return record, err
}

func (r *Record) count(outcome game.Outcome) {
	switch outcome {
	case game.Won:
		r.Won++
	case game.Lost:
		r.Lost++
	case game.Drawn:
		r.Drawn++
	}
}

// outcomeOf replays a duel, since only its recording says who won. It is "" for
// one that was cut short or cannot be opened.
func (s *Service) outcomeOf(duel domain.Run) game.Outcome {
	tape, err := s.tape(duel)
	if err != nil || !tape.End().Standing().Over {
		return ""
	}
	return tape.Frame().Result.Outcome
}

// RoomGame is the duel in a room as it can be watched; nil between matches, or
// if both players turn watchers away.
func (s *Service) RoomGame(taken domain.RoomTaken) *LiveGame {
	listings := s.Listings()
	for _, name := range taken.Players {
		for _, listing := range listings {
			if listing.Room == taken.Room && listing.Game.Name == taken.Game && listing.Player().Name == name && !listing.Private() {
				return listing.LiveGame
			}
		}
	}
	return nil
}
