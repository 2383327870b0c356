package cli

import (
	"encoding/csv"
	"fmt"
	"strconv"
	"time"

	"example.com/arcade/arcade/internal/cmdline"
	"example.com/arcade/arcade/internal/domain"
	"example.com/arcade/arcade/internal/phrase"
	"example.com/arcade/arcade/internal/service"
)

type entrantJSON struct {
	Rank    int    `json:"rank"`
	Name    string `json:"name"`
	Score   int    `json:"score"`
	Bot     bool   `json:"bot"`
	Untimed bool   `json:"untimed,omitempty"`
}

func entrantsJSON(entrants []domain.Entrant) []entrantJSON {
	listed := make([]entrantJSON, len(entrants))
	for i, e := range entrants {
		listed[i] = entrantJSON{e.Rank, e.Name, e.Score, e.Bot, e.Untimed}
	}
	return listed
}

func contestResults(s *session, c *service.Contest) error {
	standings, err := c.Results()
	switch {
	case err != nil:
		return err
	case s.json():
		return cmdline.WriteJSON(&s.out, entrantsJSON(standings.Entrants))
	case s.call.Has(csvFlag):
		return contestCSV(s, c, standings)
	}
	s.out.Say("Contest %s, %s: %s.\n%s", c.Code, s.arcade.ContestTitle(standings.Contest), service.ContestNews(standings.Contest, time.Now()), standingsText(standings))
	return nil
}

func standingsText(standings *domain.Standings) string {
	if len(standings.Entrants) == 0 {
		return "Nobody has joined."
	}
	var rows cmdline.Table
	rows.Add("Rank", "Name", "Score", "Reached at", "")
	for _, e := range standings.Entrants {
		reached := "-"
		if e.Score > 0 {
			reached = phrase.Minutes(standings.Took(e))
		}
		rows.Add(strconv.Itoa(e.Rank), e.Name, strconv.Itoa(e.Score), reached, e.Mark())
	}
	return rows.String()
}

func contestCSV(s *session, c *service.Contest, standings *domain.Standings) (err error) {
	var review domain.ContestReview
	if c.Game.Contest != nil && standings.Over(time.Now()) {
		if review, err = c.Review(); err != nil {
			return err
		}
	}
	rows := [][]string{{"rank", "name", "score", "missed", "seconds_to_score", "joined", "note"}}
	for _, e := range standings.Entrants {
		missed, seconds, note := "", "", e.Mark()
		if count, counted := review.Missed[e.Number]; counted {
			missed = strconv.Itoa(count)
		}
		if e.Score > 0 {
			seconds = fmt.Sprintf("%.1f", standings.Took(e).Seconds())
		}
		if e.Reached.IsZero() {
			note = "has not played"
		}
		rows = append(rows, []string{strconv.Itoa(e.Rank), inert(e.Name), strconv.Itoa(e.Score), missed, seconds, stamp(e.Joined), note})
	}
	return csv.NewWriter(&s.out).WriteAll(rows)
}

func reviewContest(s *session, c *service.Contest) error {
	type questionJSON struct {
		N        int    `json:"n"`
		Question string `json:"question"`
		Solution string `json:"solution"`
		Missed   int    `json:"missed"`
		Tried    int    `json:"tried"`
	}
	review, err := c.Review()
	if err != nil {
		return err
	}
	listed, rows := []questionJSON{}, cmdline.Table{}
	rows.Add("Number", phrase.Capital(c.Game.Contest.Noun), "Missed or stuck", "Solution")
	for _, q := range review.Questions {
		listed = append(listed, questionJSON{q.Number, q.Text, q.Solution, q.Missed, q.Tried})
		rows.Add(strconv.Itoa(q.Number), q.Text, fmt.Sprintf("%d of %d", q.Missed, q.Tried), q.Solution)
	}
	switch {
	case s.json():
		return cmdline.WriteJSON(&s.out, listed)
	case len(listed) == 0:
		s.out.Say("Nobody played a %s.", c.Game.Contest.Noun)
	default:
		s.out.Say("%s", rows)
	}
	return nil
}
