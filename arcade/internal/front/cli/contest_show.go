package cli

import (
	"fmt"
	"slices"
	"strings"
	"time"

	"example.com/arcade/arcade/internal/domain"
	"example.com/arcade/arcade/internal/game"
	"example.com/arcade/arcade/internal/names"
	"example.com/arcade/arcade/internal/phrase"
	"example.com/arcade/arcade/internal/service"
)

// leadersGap is the least time between two sentences on who leads, so that a screen reader keeps up.
const leadersGap = 10 * time.Second

func showContest(s *session) error {
	code := s.call.Text()
	return openOperand(s, service.Opening{Contest: code}, func() error {
		opened, err := s.visit.OpenContest(code)
		if err != nil {
			return err
		}
		defer opened.Close()
		a := &announcer{lineMode: newLineMode(s, game.Story{Game: opened.Game, Role: game.Watching}), contest: opened, named: map[int]bool{}}
		a.introduce()
		a.loop(a, opened.Changed())
		return nil
	})
}

// announcer is the projector's screen in line mode.
type announcer struct {
	*lineMode
	contest *service.Contest
	// These are what has been told.
	named       map[int]bool
	phase       domain.ContestPhase
	entrants    []entrantJSON
	leaders     string
	leadersTold time.Time
	leaving     bool
}

type standingsEvent struct {
	game.Event
	Standings []entrantJSON `json:"standings"`
}

func (a *announcer) introduce() {
	contest := a.contest.Standings().Contest
	words := fmt.Sprintf("Contest %s: %s, for %s.", contest.Code, a.arcade.ContestTitle(contest), phrase.Length(contest.Length))
	if !contest.Over(time.Now()) {
		words += "\nTo join: " + a.arcade.JoinCommand(contest.Code, "", true)
		if link := a.arcade.JoinLink(contest.Code); link != "" {
			words += "\nOr open: " + link
		}
		if a.contest.Hosted {
			words += "\nType start to start it, end to end it early, or quit to leave it running."
		}
	}
	a.story.Emit(struct {
		game.Event
		Code    string `json:"code"`
		Game    string `json:"game"`
		Mode    string `json:"mode"`
		Seconds int    `json:"seconds"`
	}{a.story.Event("contest", words), contest.Code, contest.Game, contest.Mode, phrase.Seconds(contest.Length)})
}

func (a *announcer) advance(now time.Time) (alarm time.Time, finished bool) {
	standings := a.contest.Standings()
	phase, alarm := standings.Phase(now)
	entrants := entrantsJSON(standings.Entrants)
	if phase == domain.Finished {
		a.story.Emit(standingsEvent{a.story.Event("over", "The contest is over.\n"+standingsText(standings)), entrants})
		return alarm, true
	}
	a.tellNewcomers(standings)
	if phase != a.phase && phase == domain.Underway {
		a.story.Emit(a.story.Event("start", "The contest is on, with "+service.ContestNews(standings.Contest, now)+"."))
	}
	if a.phase = phase; !slices.Equal(entrants, a.entrants) {
		a.entrants = entrants
		a.story.Emit(standingsEvent{a.story.Event("standings"), entrants})
	}
	if leaders := leadersText(standings); leaders != a.leaders {
		if due := a.leadersTold.Add(leadersGap); now.Before(due) {
			return game.Earliest(alarm, due), a.leaving
		}
		a.leaders, a.leadersTold = leaders, now
		a.story.Say("%s. %s.", leaders, service.ContestNews(standings.Contest, now))
	}
	return alarm, a.leaving
}

func (a *announcer) tellNewcomers(standings *domain.Standings) {
	var newcomers []string
	for _, e := range standings.Entrants {
		if !a.named[e.Number] {
			a.named[e.Number], newcomers = true, append(newcomers, e.Name)
		}
	}
	if newcomers != nil {
		a.story.Say("Joined: %s. That makes %d.", strings.Join(newcomers, ", "), len(standings.Entrants))
	}
}

// leadersText names the first three who have scored; "" if nobody has.
func leadersText(standings *domain.Standings) string {
	var leaders []string
	for _, e := range standings.Entrants[:min(len(standings.Entrants), 3)] {
		if e.Score > 0 {
			leaders = append(leaders, fmt.Sprintf("%s %d", e.Name, e.Score))
		}
	}
	if leaders == nil {
		return ""
	}
	return "In the lead: " + strings.Join(leaders, ", ")
}

// hear goes on past the end of the input, so that a projector needs none.
func (a *announcer) hear(in input) {
	var err error
	switch word := names.Key(in.text); {
	case in.kind == quit:
		a.leaving = true
	case word == "start":
		err = a.contest.Start()
	case word == "end":
		err = a.contest.End()
	case word != "":
		err = domain.Refusal("type start, end or quit")
	}
	if err != nil {
		a.aside("%s", phrase.Sentence(a.visit.Explain(err)))
	}
}
