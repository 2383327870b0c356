package cli

import (
	"fmt"
	"strconv"

	"example.com/arcade/arcade/internal/cmdline"
	"example.com/arcade/arcade/internal/domain"
	"example.com/arcade/arcade/internal/service"
)

var waitFlag = cmdline.Flag{Name: "wait", Summary: "stay, so that you can be invited, until there is one"}

func friendCommands() []command {
	return []command{
		{run: challenges, social: true, spec: spec{Name: "challenges", Flags: inJSON, Summary: "see who has challenged my runs",
			Details: fmt.Sprintf("It lists %d, the new ones first. Each is new once.", service.MostChallenges)}},
		{run: attempts, spec: spec{Name: "attempts", Operands: "RUN", Flags: inJSON, Summary: "rank everyone who has challenged a run",
			Details: fmt.Sprintf("It lists each player's best attempt: the top %d, and yours.", service.MostChallenges)}},
		{run: player, social: true, spec: spec{Name: "player", Operands: "NAME", Flags: inJSON, Summary: "show someone's bests, and our record"}},
		{run: friends, social: true, spec: spec{Name: "friends", Flags: inJSON, Summary: "see who else is here"}},
		{run: invite, reads: true, social: true, spec: spec{Name: "invite", Operands: "NAME GAME", Flags: fronts, Summary: "invite someone who is here to a duel",
			Details: fmt.Sprintf("You wait up to %.0f minutes for the answer. The duel is unrated.", service.InvitationLife.Minutes())}},
		{run: invitations, reads: true, social: true, spec: spec{Name: "invitations", Flags: flags{waitFlag, cmdline.JSON}, Summary: "see who has invited me",
			Details: "To have none: settings invitations off"}},
		{run: accept, reads: true, social: true, spec: spec{Name: "accept", Operands: "[NAME]", Flags: fronts, Summary: "accept an invitation, and play"}},
		{run: decline, social: true, spec: spec{Name: "decline", Operands: "[NAME]", Summary: "decline an invitation"}},
	}
}

func friends(s *session) error {
	type presentJSON struct {
		Name        string `json:"name"`
		Game        string `json:"game,omitempty"`
		Mode        string `json:"mode,omitempty"`
		Invitations bool   `json:"invitations"`
	}
	var rows cmdline.Table
	rows.Add("Name", "Now", "Invitations")
	listed := []presentJSON{}
	for _, other := range s.visit.OthersPresent() {
		one := presentJSON{Name: other.Name, Invitations: !other.InvitationsOff}
		if other.Playing != nil {
			one.Game, one.Mode = other.Playing.Game.Name, other.Playing.Mode
		}
		listed = append(listed, one)
		rows.Add(other.Name, other.Doing(), onUnless(other.InvitationsOff))
	}
	switch {
	case s.json():
		return cmdline.WriteJSON(&s.out, listed)
	case len(listed) == 0:
		s.out.Say("Nobody else is here right now.")
	default:
		s.out.Say("%s\n\nTo ask one of them for a duel: %s", rows, s.arcade.Command("invite NAME GAME", true))
	}
	return nil
}

type playerJSON struct {
	Name  string     `json:"name"`
	Guest bool       `json:"guest"`
	Here  bool       `json:"here"`
	Bests []bestJSON `json:"bests"`
	Duels struct {
		Won   int `json:"won"`
		Lost  int `json:"lost"`
		Drawn int `json:"drawn"`
	} `json:"duels"`
	Challenges struct {
		Mine   triesJSON `json:"mine"`
		Theirs triesJSON `json:"theirs"`
	} `json:"challenges"`
}

type triesJSON struct {
	Made int `json:"made"`
	Won  int `json:"won"`
}

func player(s *session) error {
	page, err := s.arcade.PlayerPage(s.visit.Context(), s.call.Operand(0))
	if err != nil {
		return err
	}
	record, err := s.visit.RecordAgainst(page)
	if err != nil {
		return err
	}
	present, here := s.arcade.FindPresent(page.ID)
	if s.json() {
		out := playerJSON{Name: page.Name, Guest: page.Guest, Here: here, Bests: []bestJSON{}}
		out.Duels.Won, out.Duels.Lost, out.Duels.Drawn = record.Won, record.Lost, record.Drawn
		out.Challenges.Mine, out.Challenges.Theirs = triesJSON(record.Mine), triesJSON(record.Theirs)
		for _, best := range page.Bests {
			out.Bests = append(out.Bests, bestJSON{best.JSON(best.Board), best.Board.Bots})
		}
		return cmdline.WriteJSON(&s.out, out)
	}
	mine := page.ID == s.visit.Player().ID
	switch {
	case mine:
		s.out.Say("%s is you.", page.Name)
	case here:
		s.out.Say("%s is here, %s.", page.Name, present.Doing())
	default:
		s.out.Say("%s is not here right now.", page.Name)
	}
	printTheirBests(s, page.Bests)
	if mine {
		return nil
	}
	printRecord(s, record)
	if here && present.CheckInvitable() == nil {
		s.out.Say("To ask for a duel: %s", s.arcade.Command("invite "+page.Name+" GAME", true))
	}
	return nil
}

func printTheirBests(s *session, bests []service.Standing) {
	if len(bests) == 0 {
		s.out.Say("No ranked scores yet.")
		return
	}
	var rows cmdline.Table
	rows.Add("Board, all time", "Best", "Rank", "Run", "Your best")
	for _, best := range bests {
		own := ""
		if standing := s.visit.Standing(best.Board); standing.Rank > 0 {
			own = strconv.Itoa(standing.Score)
		}
		rows.Add(boardTitle(s, best.Board), strconv.Itoa(best.Score), fmt.Sprintf("%d of %d", best.Rank, best.Of), best.Run, own)
	}
	s.out.Say("\n%s\n", rows)
}

func printRecord(s *session, record service.Record) {
	if record == (service.Record{}) {
		s.out.Say("You have not duelled or challenged each other.")
	}
	if record.Won+record.Lost+record.Drawn > 0 {
		s.out.Say("Duels: you won %d, lost %d and drew %d.", record.Won, record.Lost, record.Drawn)
	}
	if record.Mine != (domain.Tries{}) {
		s.out.Say("Your challenges to their runs: %d won of %d.", record.Mine.Won, record.Mine.Made)
	}
	if record.Theirs != (domain.Tries{}) {
		s.out.Say("Their challenges to your runs: %d won of %d.", record.Theirs.Won, record.Theirs.Made)
	}
}
