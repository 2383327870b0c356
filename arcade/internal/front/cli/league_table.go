package cli

import (
	"encoding/csv"
	"fmt"
	"strconv"

	"example.com/arcade/arcade/internal/cmdline"
	"example.com/arcade/arcade/internal/domain"
	"example.com/arcade/arcade/internal/game"
	"example.com/arcade/arcade/internal/phrase"
	"example.com/arcade/arcade/internal/service"
	"example.com/arcade/engine"
)

var weekFlag = cmdline.Flag{Name: "date", Value: "YYYY-MM-DD", Summary: "any day of the week to show"}

func leagueTable(s *session) (err error) {
	if err := s.call.NotWithJSON(csvFlag); err != nil {
		return err
	}
	var day domain.Day
	if s.call.Has(weekFlag) {
		if day, err = s.arcade.ParseDay(s.call.Value(weekFlag)); err != nil {
			return misuse(err)
		}
	}
	league, err := s.namedOrOnlyLeague()
	if err != nil {
		return err
	}
	switch week, err := s.visit.LeagueWeek(league.ID, day); {
	case err != nil:
		return err
	case s.json():
		return leagueTableJSON(s, week.Rows)
	case s.call.Has(csvFlag):
		sheet := [][]string{{"rank", "name", "points"}}
		for _, row := range week.Rows {
			sheet = append(sheet, []string{strconv.Itoa(row.Rank), inert(row.Name), strconv.Itoa(row.Points)})
		}
		return csv.NewWriter(&s.out).WriteAll(sheet)
	default:
		printLeagueWeek(s, week)
		return nil
	}
}

func (s *session) namedOrOnlyLeague() (domain.League, error) {
	if len(s.call.Operands) > 0 || s.visit.Player().Guest {
		return s.visit.League(s.call.Text())
	}
	switch leagues, err := s.visit.Leagues(); {
	case err != nil:
		return domain.League{}, err
	case len(leagues) == 0:
		return domain.League{}, domain.Refusal("you are in no league; make one with league create, or join one with league join")
	case len(leagues) > 1:
		return domain.League{}, cmdline.Usagef("you are in %d leagues, so give a name or a code; the league command lists them", len(leagues))
	default:
		return leagues[0], nil
	}
}

func leagueTableJSON(s *session, rows []domain.LeagueRow) error {
	type dailyJSON struct {
		Score  int  `json:"score"`
		Points int  `json:"points"`
		Bot    bool `json:"bot"`
	}
	type rowJSON struct {
		Rank   int                  `json:"rank"`
		Name   string               `json:"name"`
		Points int                  `json:"points"`
		Today  map[string]dailyJSON `json:"today,omitempty"`
	}
	listed := make([]rowJSON, len(rows))
	for i, row := range rows {
		listed[i] = rowJSON{row.Rank, row.Name, row.Points, map[string]dailyJSON{}}
		for name, played := range row.Today {
			listed[i].Today[name] = dailyJSON(played)
		}
	}
	return cmdline.WriteJSON(&s.out, listed)
}

func printLeagueWeek(s *session, week service.LeagueWeek) {
	s.out.Say("%s, week of %s", week.League.Name, week.Week)
	if len(week.Rows) == 0 {
		s.out.Say("Nobody scored in this league that week.")
		return
	}
	var dailies []*game.Definition
	if !week.Over {
		dailies = game.With(s.arcade.Games, engine.Daily)
	}
	var rows cmdline.Table
	headings := []string{"Rank", "Name", "Points"}
	for _, def := range dailies {
		headings = append(headings, phrase.Capital(def.Name)+" today")
	}
	rows.Add(headings...)
	for _, row := range week.Rows {
		cells := []string{strconv.Itoa(row.Rank), row.Name, strconv.Itoa(row.Points)}
		if row.Points == 0 {
			cells[0] = "-"
		}
		if row.Player == week.League.Owner {
			cells[1] += " (owner)"
		}
		for _, def := range dailies {
			cells = append(cells, dailyCell(row.Today[def.Name]))
		}
		rows.Add(cells...)
	}
	s.out.Say("%s", rows)
	if week.HasGap() {
		s.out.Say("%s", service.LeagueGap)
	}
	if winners := week.Last.Winners(); winners != "" && len(week.Last.Leaders()) == 0 {
		s.out.Say("Last week was won by %s.", winners)
	} else if winners != "" {
		s.out.Say("Last week was won by %s, with %s.", winners, phrase.Count(week.Last.Rows[0].Points, "point", "points"))
	}
}

func dailyCell(played domain.LeagueDaily) string {
	switch {
	case played.Points == 0:
		return "-"
	case played.Bot:
		return fmt.Sprintf("%d (+%d, bot)", played.Score, played.Points)
	}
	return fmt.Sprintf("%d (+%d)", played.Score, played.Points)
}
