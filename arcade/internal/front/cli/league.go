package cli

import (
	"strconv"
	"strings"

	"example.com/arcade/arcade/internal/cmdline"
	"example.com/arcade/arcade/internal/domain"
	"example.com/arcade/arcade/internal/phrase"
	"example.com/arcade/arcade/internal/service"
)

func leagueActions() actions[func(*session) error] {
	return actions[func(*session) error]{
		{spec{Name: "list", Flags: inJSON, Summary: "list my leagues (the default)"}, listLeagues},
		{spec{Name: "create", Operands: "NAME", Loose: true, Flags: inJSON, Summary: "make a league, and get its code"}, createLeague},
		{spec{Name: "join", Operands: "CODE", Loose: true, Flags: inJSON, Summary: "join a league"}, joinLeague},
		{spec{Name: "table", Operands: "[CODE]", Loose: true, Flags: flags{weekFlag, csvFlag, cmdline.JSON}, Summary: "show the week's points, and today's dailies"}, leagueTable},
		{spec{Name: "leave", Operands: "CODE", Flags: inJSON, Summary: "leave a league"}, inLeague(leaveLeague)},
		{spec{Name: "remove", Operands: "CODE NAME", Flags: inJSON, Summary: "remove a member (owner only)"}, inLeague(removeFromLeague)},
		{spec{Name: "recode", Operands: "CODE", Flags: inJSON, Summary: "change the code (owner only)"}, inLeague(recodeLeague)},
		{spec{Name: "rename", Operands: "CODE NAME", Loose: true, Flags: inJSON, Summary: "change the name (owner only)"}, inLeague(renameLeague)},
		{spec{Name: "delete", Operands: "CODE", Flags: flags{yesFlag, cmdline.JSON}, Summary: "delete the league and its tables (owner only)"}, inLeague(deleteLeague)},
	}
}

func leagueCommands() []command {
	all := leagueActions()
	return []command{{social: true,
		spec: spec{Name: "league", Operands: "[ACTION]", Loose: true, Flags: all.flags(), Summary: "keep a weekly table with my group",
			Details: service.LeagueRule + ".\nThe owner is whoever has been a member longest. top --league narrows any board to the members.\n" +
				"The name of one of your leagues will do for its code, and table needs neither if you are in only one.\n" + all.help()},
		run: func(s *session) error {
			if len(s.call.Operands) == 0 {
				s.call.Operands = []string{"list"}
			}
			run, err := all.choose(s)
			if err != nil {
				return err
			}
			return run(s)
		},
	}}
}

// inLeague runs an action on the league whose code is its first operand.
func inLeague(do func(*session, domain.League) error) func(*session) error {
	return func(s *session) error {
		league, err := s.visit.League(s.call.Operand(0))
		if err != nil {
			return err
		}
		return do(s, league)
	}
}

type leagueJSON struct {
	Code    string `json:"code"`
	Name    string `json:"name"`
	Members int    `json:"members"`
	// Owner is set if the league is the asker's.
	Owner bool `json:"owner"`
}

func (s *session) leagueJSON(league domain.League) leagueJSON {
	return leagueJSON{league.Code, league.Name, league.Members, league.Owner == s.visit.Player().ID}
}

// confirmLeague is confirm, but gives a program the league's code and name.
func (s *session) confirmLeague(err error, league domain.League, format string, args ...any) error {
	if err == nil && s.json() {
		return cmdline.WriteJSON(&s.out, struct {
			Code string `json:"code"`
			Name string `json:"name"`
		}{league.Code, league.Name})
	}
	return s.confirm(err, format, args...)
}

func listLeagues(s *session) error {
	leagues, err := s.visit.Leagues()
	listed := make([]leagueJSON, len(leagues))
	for i, league := range leagues {
		listed[i] = s.leagueJSON(league)
	}
	switch {
	case err != nil:
		return err
	case s.json():
		return cmdline.WriteJSON(&s.out, listed)
	case s.visit.Player().Guest:
		s.out.Say("%s", phrase.Sentence(service.ErrLeagueNeedsKey.Error()))
		return nil
	case len(leagues) == 0:
		s.out.Say("You are in no league. Make one, or join one by its code:\n  %s\n  %s", s.line("league create NAME"), s.line("league join CODE"))
		return nil
	}
	var rows cmdline.Table
	rows.Add("Code", "Name", "Members", "You are")
	for _, league := range listed {
		role := "a member"
		if league.Owner {
			role = "the owner"
		}
		rows.Add(league.Code, league.Name, strconv.Itoa(league.Members), role)
	}
	s.out.Say("%s", rows)
	return nil
}

func createLeague(s *session) error {
	league, err := s.visit.CreateLeague(s.call.Text())
	return s.confirmLeague(err, league, "You made the league %s. Its code is %s.\nAnyone who has the code can join, with:\n  %s",
		league.Name, league.Code, s.arcade.JoinLeagueCommand(league))
}

func joinLeague(s *session) error {
	league, err := s.visit.JoinLeague(s.call.Text())
	return s.confirmLeague(err, league, "You are in %s, which has %s, as %s.\nPlay the dailies to earn points, and see the table with:\n  %s",
		league.Name, phrase.Count(league.Members, "member", "members"), s.visit.Player().Name, s.line("league table "+league.Code))
}

func leaveLeague(s *session, league domain.League) error {
	week, err := s.visit.LeagueWeek(league.ID, "")
	if err != nil {
		return err
	}
	if err := s.visit.LeaveLeague(league.ID); err != nil {
		return err
	}
	after := ""
	switch _, err := s.visit.League(league.Code); {
	case err == nil:
		after = " A device that you have just linked joined it too, and is still in it."
	case league.Members == 1:
		after = " You were its last member, so the league and its tables are deleted."
	case league.Owner == s.visit.Player().ID:
		after = " " + week.Heir + " is now the owner."
	}
	return s.confirmLeague(nil, league, "You left %s.%s", league.Name, after)
}

func removeFromLeague(s *session, league domain.League) error {
	name, err := s.visit.RemoveFromLeague(league.ID, s.call.Operand(1))
	return s.confirmLeague(err, league, "Removed %s, who could still use this code as a new player. To stop that, get a code that they will not see:\n  %s",
		name, s.line("league recode "+league.Code))
}

func renameLeague(s *session, league domain.League) (err error) {
	league.Name, err = s.visit.RenameLeague(league.ID, strings.Join(s.call.Operands[1:], " "))
	return s.confirmLeague(err, league, "The league is now called %s. Its code stays %s.", league.Name, league.Code)
}

func recodeLeague(s *session, league domain.League) (err error) {
	league.Code, err = s.visit.RecodeLeague(league.ID)
	return s.confirmLeague(err, league, "The code of %s is now %s. The old one no longer works.\nEvery member can see the new one: to keep someone out, remove them and then recode.", league.Name, league.Code)
}

func deleteLeague(s *session, league domain.League) error {
	if !s.call.Has(yesFlag) {
		return cmdline.Usage("league delete deletes the league and its tables for good: add --yes if you mean it")
	}
	return s.confirmLeague(s.visit.DeleteLeague(league.ID), league, "Deleted %s. Its members keep their runs.", league.Name)
}
