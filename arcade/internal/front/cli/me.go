package cli

import (
	"fmt"
	"strconv"
	"time"

	"example.com/arcade/arcade/internal/cmdline"
	"example.com/arcade/arcade/internal/domain"
	"example.com/arcade/arcade/internal/phrase"
	"example.com/arcade/arcade/internal/service"
	"example.com/arcade/engine"
)

func me(s *session) error {
	if err := s.awaitBoards(); err != nil {
		return err
	}
	keys, err := s.visit.Keys()
	if err != nil {
		return err
	}
	dailies, err := s.visit.Dailies()
	if err != nil {
		return err
	}
	held, err := s.visit.Held()
	if err != nil {
		return err
	}
	player := s.visit.Player()
	bests := s.visit.Bests()
	if s.json() {
		return cmdline.WriteJSON(&s.out, profileOf(player, keys, dailies.Streak, bests, held))
	}
	switch {
	case player.Guest && s.terminal.Browser:
		s.out.Say("You are %s, a guest for this command. Allow this site's cookie to keep your name and scores.", player.Name)
	case player.Guest && !s.arcade.Local():
		s.out.Say("You are %s, a guest for this connection. With an SSH key (ssh-keygen) you keep your name and scores.", player.Name)
	default:
		s.out.Say("You are %s.", player.Name)
	}
	s.out.Say("Daily streak: %s.", phrase.Count(dailies.Streak, "day", "days"))
	for _, run := range held {
		s.out.Say("Held for you: %s %s, with a score of %d.", run.Game, run.Mode, run.Score)
	}
	if len(held) > 0 {
		s.out.Say("To go on: %s", s.arcade.Command("resume", true))
	}
	printBests(s, bests)
	printFalls(s)
	printKeys(s, keys)
	return nil
}

type profileJSON struct {
	Name   string     `json:"name"`
	Guest  bool       `json:"guest"`
	Keys   []string   `json:"keys"`
	Streak int        `json:"streak"`
	Bests  []bestJSON `json:"bests"`
	Held   []heldJSON `json:"held"`
}

type heldJSON struct {
	Game  string `json:"game"`
	Mode  string `json:"mode"`
	Score int    `json:"score"`
}

type bestJSON struct {
	domain.EntryJSON
	Bots bool `json:"bots"`
}

func profileOf(player domain.Player, keys []domain.Key, streak int, bests []service.Standing, held []domain.HeldRun) profileJSON {
	profile := profileJSON{Name: player.Name, Guest: player.Guest, Keys: []string{}, Streak: streak, Bests: []bestJSON{}, Held: []heldJSON{}}
	for _, key := range keys {
		profile.Keys = append(profile.Keys, key.Fingerprint)
	}
	for _, best := range bests {
		profile.Bests = append(profile.Bests, bestJSON{best.JSON(best.Board), best.Board.Bots})
	}
	for _, run := range held {
		profile.Held = append(profile.Held, heldJSON{run.Game, run.Mode, run.Score})
	}
	return profile
}

func printBests(s *session, bests []service.Standing) {
	if len(bests) == 0 {
		s.out.Say("No ranked scores yet.")
		return
	}
	var rows cmdline.Table
	rows.Add("Board", "Best", "Rank", "Run", "Just above you")
	for _, p := range bests {
		rival := ""
		if p.Rival.Rank > 0 {
			rival = fmt.Sprintf("%s with %d", p.Rival.Name, p.Rival.Score)
		}
		rank := fmt.Sprintf("%d of %d", p.Rank, p.Of)
		if p.Board.Mode == engine.Daily {
			rank += ", all time" // everywhere else a daily's rank is that day's
		}
		rows.Add(boardTitle(s, p.Board), strconv.Itoa(p.Score), rank, p.Run, rival)
	}
	s.out.Say("\n%s", rows)
}

// printFalls is a courtesy: the profile is shown even if ranks cannot be read.
func printFalls(s *session) {
	falls, err := s.visit.Overtaken()
	for _, fall := range falls {
		s.out.Say("%s overtook you in %s: you went from rank %d to %d.", fall.By, boardTitle(s, fall.Board), fall.From, fall.To)
	}
	if err != nil {
		s.out.Warn("arcade: %s", s.visit.Explain(err))
		return
	}
	s.visit.MarkOvertakesTold()
}

func printKeys(s *session, keys []domain.Key) {
	if len(keys) == 0 || s.arcade.Local() {
		return
	}
	s.out.Say("\nKeys:")
	for _, key := range keys {
		line := "  " + key.Fingerprint
		if key.Fingerprint == s.visit.Fingerprint() {
			line += "  in use"
		}
		if !key.Linked.IsZero() {
			line += "  linked " + s.date(key.Linked) + " " + s.arcade.Calendar().ZoneWords()
		}
		if key.NewlyLinked(time.Now()) {
			line += "  (new)"
		}
		s.out.Say("%s", line)
	}
	if !s.terminal.Browser {
		s.out.Say("%s", service.ChooseKey)
	}
}

func rename(s *session) error {
	err := s.visit.Rename(s.call.Text())
	return s.confirm(err, "You are now %s.", s.visit.Player().Name)
}

func forget(s *session) error {
	if !s.call.Has(yesFlag) {
		return cmdline.Usage("forget deletes your player and all your runs for good: add --yes if you mean it")
	}
	remaining, err := s.visit.Forget()
	if err != nil {
		return err
	}
	s.out.Say("Your player and runs are deleted.")
	for _, name := range remaining {
		s.out.Say("A link of the last week was undone first, so %s remains, with their keys and runs. If that is you too, run forget there.", name)
	}
	return nil
}

func link(s *session) error {
	if len(s.call.Operands) == 0 {
		return giveCode(s)
	}
	before := s.visit.Player()
	other, err := s.visit.Link(s.call.Text())
	if err != nil {
		return err
	}
	if s.json() {
		return cmdline.WriteJSON(&s.out, struct {
			Name string `json:"name"`
		}{s.visit.Player().Name})
	}
	s.out.Say("Linked. You are %s.", s.visit.Player().Name)
	if other.Guest {
		s.out.Say("The runs of %s are now yours.", other.Name)
		return nil
	}
	s.out.Say("%s and %s are now one player: the keys of both can play as you, rename you and see your runs.", before.Name, other.Name)
	s.out.Say("For a week, either side can undo this and leave with what it brought: me lists the keys, and unlink takes the other side's.")
	return nil
}

func giveCode(s *session) error {
	code, err := s.visit.LinkCode()
	if err != nil {
		return err
	}
	if s.json() {
		return cmdline.WriteJSON(&s.out, struct {
			Code string `json:"code"`
		}{code})
	}
	if s.visit.Player().Guest {
		s.out.Say("Your code is %s. It works once, within %s.", code, claimTime(s, "seven days"))
		s.out.Say("Make a key with ssh-keygen, and run: %s", s.line("link "+code))
		s.out.Say("Never share it: whoever enters it gets your scores.")
		return nil
	}
	s.out.Say("Your code is %s. It works once, within ten minutes.", code)
	s.out.Say("On your other device, run: %s", s.line("link "+code))
	s.out.Say("Never share it: whoever enters it becomes you.")
	return nil
}

func unlink(s *session) error {
	other, err := s.visit.Unlink(s.call.Operand(0))
	if other != "" {
		s.out.Say("The link is undone. You are %s and they are %s, each with the keys and runs that you brought.", s.visit.Player().Name, other)
	}
	return s.confirm(err, "That key is no longer yours.")
}

func offerPartingCode(s *session) {
	code, late, err := s.visit.PartingCode()
	if late {
		s.out.Warn("Your scores are not saved yet. The code below works once they are.")
	}
	switch {
	case err != nil:
		s.out.Warn("arcade: no code to claim your scores could be made: %s", s.visit.Explain(err))
	case code == "":
	case s.terminal.Browser:
		s.out.Warn("You played as a guest. To keep your scores, allow this site's cookie, and within %s enter this code under Keys in your profile:\n%s\nNever share that code.", claimTime(s, "a week"), code)
	default:
		s.out.Warn("You played as a guest. To keep your scores, make a key with ssh-keygen,\nand within %s run:\n  %s\nNever share that code.", claimTime(s, "a week"),
			s.line("link "+code))
	}
}

// claimTime says how long a guest's code works, which a host can make shorter than the usual week.
func claimTime(s *session, week string) string {
	if limit := s.arcade.GuestClaimTime(); limit < 7*24*time.Hour {
		return phrase.Length(limit)
	}
	return week
}
