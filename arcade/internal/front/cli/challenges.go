package cli

import (
	"strconv"

	"example.com/arcade/arcade/internal/cmdline"
	"example.com/arcade/arcade/internal/domain"
	"example.com/arcade/arcade/internal/phrase"
	"example.com/arcade/arcade/internal/service"
)

type challengeJSON struct {
	// Run and Mine are the run that was challenged, and Attempt and Score the challenger's.
	Run     string `json:"run"`
	Name    string `json:"name"`
	Score   int    `json:"score"`
	Mine    int    `json:"mine"`
	At      string `json:"at"`
	Game    string `json:"game"`
	Mode    string `json:"mode"`
	Attempt string `json:"attempt"`
	Bot     bool   `json:"bot"`
	New     bool   `json:"new"`
}

func challenges(s *session) error {
	list, err := s.visit.Challenges()
	if err != nil {
		return err
	}
	var rows cmdline.Table
	rows.Add("Name", "Game", "Score", "Yours", "Your run", s.dateHeading("When"), "")
	listed := []challengeJSON{}
	for _, c := range list {
		listed = append(listed, challengeJSON{c.Run.ID, c.Attempt.Name, c.Attempt.Score, c.Run.Score, stamp(c.Attempt.At), c.Run.Game, c.Run.Mode, c.Attempt.ID, c.Attempt.Bot, c.New})
		mark := ""
		if c.New {
			mark = "new"
		}
		rows.Add(service.ChallengerName(c.Attempt), c.Run.Game+" "+c.Run.Mode, strconv.Itoa(c.Attempt.Score), strconv.Itoa(c.Run.Score), c.Run.ID, s.date(c.Attempt.At), mark)
	}
	switch {
	case s.json():
		err = cmdline.WriteJSON(&s.out, listed)
	case len(list) == 0:
		s.out.Say("Nobody has challenged your runs yet. A friend does so with: %s", s.arcade.Command("challenge RUN", true))
		if link := s.arcade.PlayLink("/challenge/RUN"); link != "" {
			s.out.Say("Or, in a browser: %s", link)
		}
	default:
		s.out.Say("%s", rows)
	}
	if err == nil && s.out.Flush() == nil {
		s.visit.MarkTold(list...)
	}
	return err
}

type challengerJSON struct {
	Rank  int    `json:"rank"`
	Name  string `json:"name"`
	Score int    `json:"score"`
	Tries int    `json:"tries"`
	Run   string `json:"run"`
	At    string `json:"at"`
	Bot   bool   `json:"bot"`
}

func attempts(s *session) error {
	table, err := s.visit.Attempts(s.call.Operand(0))
	if err != nil {
		return err
	}
	var rows cmdline.Table
	rows.Add("Rank", "Name", "Score", "Time", "Tries", s.dateHeading("When"), "Run")
	listed := []challengerJSON{}
	for _, c := range table.Challengers {
		listed = append(listed, challengerJSON{c.Rank, c.Name, c.Score, c.Tries, c.ID, stamp(c.At), c.Bot})
		rows.Add(strconv.Itoa(c.Rank), service.ChallengerName(c.Run), strconv.Itoa(c.Score), phrase.Minutes(c.Elapsed), strconv.Itoa(c.Tries), s.date(c.At), c.ID)
	}
	if s.json() {
		return cmdline.WriteJSON(&s.out, listed)
	}
	run := table.Run
	s.out.Say("%s scored %d in %s %s.", run.Name, run.Score, run.Game, run.Mode)
	if len(listed) == 0 {
		s.out.Say("Nobody has challenged it yet: %s", s.arcade.Command("challenge "+run.ID, true))
		if link := s.arcade.RunLink(run); link != "" {
			s.out.Say("On the web: %s", link)
		}
	} else {
		s.out.Say("%s", rows)
	}
	return nil
}

// tellOfAttempts follows a challenge. It is a courtesy, so a table that cannot be read is left out.
func (p *linePlayer) tellOfAttempts(attempt domain.Run) {
	table, _ := p.visit.Attempts(attempt.Challenged)
	for _, c := range table.Challengers {
		if c.Player == attempt.Player {
			p.story.Say("Among its challengers your rank is %d. To see them: %s", c.Rank, p.line("attempts "+attempt.Challenged))
		}
	}
}
