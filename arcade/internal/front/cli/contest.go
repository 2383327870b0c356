package cli

import (
	"cmp"
	"strings"
	"time"

	"example.com/arcade/arcade/internal/cmdline"
	"example.com/arcade/arcade/internal/domain"
	"example.com/arcade/arcade/internal/phrase"
	"example.com/arcade/arcade/internal/service"
)

var (
	lengthFlag    = cmdline.Flag{Name: "length", Value: "10m", Summary: "how long it lasts, from 10s to 2h; 10m by default"}
	noSpeedFlag   = cmdline.Flag{Name: "no-speed", Summary: "equal scores share a place, whoever was first"}
	forLeagueFlag = cmdline.Flag{Name: "league", Value: "CODE", Summary: "for that league's members alone"}
	asFlag        = cmdline.Flag{Name: "as", Value: "NICK", Summary: "my nickname in the contest; my name by default"}
)

func contestCommands() []command {
	return []command{
		{run: join, reads: true, social: true, spec: spec{Name: "join", Operands: "CODE", Loose: true, Flags: flags{asFlag, cmdline.Plain, cmdline.JSON}, Summary: "play in a contest",
			Details: "It needs no key, and waits for the start. If you are cut off, the same command gives you your place back."}},
		{run: contest, reads: true, social: true, spec: spec{Name: "contest", Operands: "[ACTION] [...]", Loose: true, Flags: contestActions().flags(), Summary: "host a contest for a class or a party",
			Details: "With no action it lists my contests.\n" + contestActions().help()}},
	}
}

func contestActions() actions[func(*session) error] {
	return actions[func(*session) error]{
		{spec{Name: "create", Operands: "GAME", Flags: flags{modeFlag, lengthFlag, noSpeedFlag, forLeagueFlag, cmdline.JSON}, Summary: "make one, and print its code"}, createContest},
		{spec{Name: "show", Operands: "CODE", Loose: true, Flags: fronts, Summary: "the screen for a projector"}, showContest},
		{spec{Name: "start", Operands: "CODE", Loose: true, Summary: "begin the countdown"}, inContest(startContest)},
		{spec{Name: "end", Operands: "CODE", Loose: true, Summary: "end it early"}, inContest(endContest)},
		{spec{Name: "kick", Operands: "CODE NICK", Loose: true, Summary: "remove a nickname"}, kickFromContest},
		{spec{Name: "results", Operands: "CODE", Loose: true, Flags: flags{csvFlag, cmdline.JSON}, Summary: "the standings, during and after"}, inContest(contestResults)},
		{spec{Name: "review", Operands: "CODE", Loose: true, Flags: inJSON, Summary: "what most got wrong, with solutions"}, inContest(reviewContest)},
	}
}

func contest(s *session) error {
	if len(s.call.Operands) == 0 {
		s.ignoreInput()
		return listContests(s)
	}
	run, err := contestActions().choose(s)
	if err = cmp.Or(err, s.call.NotWithJSON(csvFlag)); err != nil {
		return err
	}
	return run(s)
}

// inContest opens the contest that the operands name. A code may be typed with a space in it.
func inContest(run func(*session, *service.Contest) error) func(*session) error {
	return func(s *session) error {
		s.ignoreInput()
		opened, err := s.visit.OpenContest(s.call.Text())
		if err != nil {
			return err
		}
		defer opened.Close()
		return run(s, opened)
	}
}

func createContest(s *session) (err error) {
	s.ignoreInput()
	request := service.ContestRequest{
		Game: s.call.Operand(0), Mode: s.call.Value(modeFlag),
		NoSpeed: s.call.Has(noSpeedFlag), League: s.call.Value(forLeagueFlag),
	}
	if request.Length, err = s.call.Duration(lengthFlag, domain.UsualContest); err != nil {
		return err
	}
	if _, err := s.arcade.CheckContest(request); err != nil {
		return misuse(err)
	}
	made, err := s.visit.CreateContest(request)
	switch {
	case err != nil:
		return err
	case s.json():
		return cmdline.WriteJSON(&s.out, struct {
			Code string `json:"code"`
		}{made.Code})
	}
	s.out.Say("Your contest's code is %s. It is %s, for %s.\n", made.Code, s.arcade.ContestTitle(made), phrase.Length(made.Length))
	var rows cmdline.Table
	rows.Add("On the projector:", s.arcade.Command("contest show "+made.Code, true))
	rows.Add("Players run:", s.arcade.JoinCommand(made.Code, "", true))
	if link := s.arcade.JoinLink(made.Code); link != "" {
		rows.Add("Or they open:", link)
	}
	s.out.Say("%s\n\nStart it with Enter on the projector's screen, or with: %s", rows, s.line("contest start "+made.Code))
	return nil
}

func startContest(s *session, c *service.Contest) error {
	return s.confirm(c.Start(), "The contest starts in a moment, and lasts %s.", phrase.Length(c.Standings().Length))
}

func endContest(s *session, c *service.Contest) error {
	return s.confirm(c.End(), "The contest is over. Its results: %s", s.line("contest results "+c.Code))
}

func kickFromContest(s *session) error {
	if len(s.call.Operands) < 2 {
		return cmdline.Usage("contest kick needs NICK; usage: contest kick CODE NICK")
	}
	nickname := strings.Join(s.call.Operands[1:], " ")
	s.call.Operands = s.call.Operands[:1]
	return inContest(func(s *session, c *service.Contest) error {
		removed, err := c.Remove(nickname)
		return s.confirm(err, "Removed %s.", removed)
	})(s)
}

func listContests(s *session) error {
	type contestJSON struct {
		Code    string `json:"code"`
		Game    string `json:"game"`
		Mode    string `json:"mode"`
		Seconds int    `json:"seconds"`
		Host    bool   `json:"host"`
		Starts  string `json:"starts,omitempty"`
		Over    bool   `json:"over"`
	}
	for _, flag := range contestActions().flags() {
		if s.call.Has(flag) && flag != cmdline.JSON && flag != cmdline.Plain {
			return cmdline.Usagef("--%s goes with an action: help contest lists them", flag.Name)
		}
	}
	contests, err := s.visit.Contests()
	if err != nil {
		return err
	}
	listed, rows, now := []contestJSON{}, cmdline.Table{}, time.Now()
	rows.Add("Code", "Game", s.dateHeading("Made"), "State", "")
	for _, c := range contests {
		one, role := contestJSON{c.Code, c.Game, c.Mode, phrase.Seconds(c.Length), c.Hosted, "", c.Over(now)}, ""
		if !c.Starts.IsZero() {
			one.Starts = stamp(c.Starts)
		}
		if c.Hosted {
			role = "you host it"
		}
		listed = append(listed, one)
		rows.Add(c.Code, s.arcade.ContestTitle(c.Contest), s.date(c.Created), service.ContestNews(c.Contest, now), role)
	}
	switch {
	case s.json():
		return cmdline.WriteJSON(&s.out, listed)
	case len(listed) == 0:
		s.out.Say("You have no contests. To host one: %s", s.line("contest create GAME"))
	default:
		s.out.Say("%s", rows)
	}
	return nil
}
