package cli

import (
	"fmt"
	"time"

	"example.com/arcade/arcade/internal/domain"
	"example.com/arcade/arcade/internal/phrase"
)

func (s *session) me() error {
	account := s.visit.Account
	keys, err := account.Keys(s.ctx())
	if err != nil {
		return err
	}
	dailies, err := account.Dailies(s.ctx())
	if err != nil {
		return err
	}
	player := account.Player()
	placings := s.visit.Hall.Club.Boards().Placings(player.ID)
	if s.json() {
		return writeJSON(s.out(), profileOf(player, keys, dailies.Streak, placings))
	}
	if player.Guest && !s.visit.Hall.Local() {
		s.say("You are %s, a guest for this connection. With an SSH key (ssh-keygen) you keep your name and scores.", player.Name)
	} else {
		s.say("You are %s.", player.Name)
	}
	s.say("Daily streak: %s.", phrase.Count(dailies.Streak, "day", "days"))
	s.printBests(placings)
	s.printFalls()
	s.printKeys(keys)
	return nil
}

type profileJSON struct {
	Name   string     `json:"name"`
	Guest  bool       `json:"guest"`
	Keys   []string   `json:"keys"`
	Streak int        `json:"streak"`
	Bests  []bestJSON `json:"bests"`
}

type bestJSON struct {
	domain.EntryJSON
	Bots bool `json:"bots"`
}

func profileOf(player domain.Player, keys []domain.Key, streak int, placings []domain.Placing) profileJSON {
	profile := profileJSON{Name: player.Name, Guest: player.Guest, Keys: []string{}, Streak: streak, Bests: []bestJSON{}}
	for _, key := range keys {
		profile.Keys = append(profile.Keys, key.Fingerprint)
	}
	for _, placing := range placings {
		profile.Bests = append(profile.Bests, bestJSON{placing.JSON(placing.Board), placing.Board.Bots})
	}
	return profile
}

func (s *session) printBests(placings []domain.Placing) {
	if len(placings) == 0 {
		s.say("No ranked scores yet.")
		return
	}
	boards := s.visit.Hall.Club.Boards()
	var rows table
	rows.add("Board", "Best", "Rank", "Run", "Just above you")
	for _, p := range placings {
		rival := ""
		if above := boards.Page(p.Board, max(0, p.Rank-2), 1); p.Rank > 1 && len(above) > 0 {
			rival = fmt.Sprintf("%s with %d", above[0].Name, above[0].Score)
		}
		rows.add(s.boardTitle(p.Board), number(p.Score), fmt.Sprintf("%d of %d", p.Rank, boards.Size(p.Board)), p.Run, rival)
	}
	s.say("")
	s.print(rows)
}

// printFalls is a courtesy: the profile is shown even if ranks cannot be remembered.
func (s *session) printFalls() {
	falls, err := s.visit.Account.Overtaken(s.ctx())
	for _, fall := range falls {
		s.say("%s overtook you in %s: you went from rank %d to %d.", fall.By, s.boardTitle(fall.Board), fall.From, fall.To)
	}
	if err == nil {
		err = s.visit.Account.RememberRanks(s.ctx())
	}
	if err != nil {
		s.warn("arcade: %s", s.explain(err))
	}
}

func (s *session) printKeys(keys []domain.Key) {
	if len(keys) == 0 || s.visit.Hall.Local() {
		return
	}
	s.say("\nKeys:")
	for _, key := range keys {
		line := "  " + key.Fingerprint
		if key.Fingerprint == s.visit.Account.Fingerprint() {
			line += "  in use"
		}
		if !key.Linked.IsZero() {
			line += "  linked " + date(key.Linked) + " UTC"
		}
		if key.NewlyLinked(time.Now()) {
			line += "  (new)"
		}
		s.say("%s", line)
	}
}

func (s *session) rename() error {
	if err := s.visit.Account.Rename(s.ctx(), s.call.text()); err != nil {
		return err
	}
	s.say("You are now %s.", s.visit.Account.Player().Name)
	return nil
}

func (s *session) forget() error {
	if !s.call.has(yesFlag) {
		return usage("forget deletes your player and all your runs for good: add --yes if you mean it")
	}
	if err := s.visit.Account.Forget(s.ctx()); err != nil {
		return err
	}
	s.say("Your player and runs are deleted.")
	return nil
}
