package cli

import (
	"cmp"
	"encoding/csv"
	"encoding/json"
	"fmt"
	"strconv"
	"strings"
	"time"

	"example.com/arcade/arcade/internal/cmdline"
	"example.com/arcade/arcade/internal/domain"
	"example.com/arcade/arcade/internal/game"
	"example.com/arcade/arcade/internal/names"
)

const (
	usualRuns = 100
	mostRuns  = 10_000
)

type runJSON struct {
	Run      string `json:"run"`
	Game     string `json:"game"`
	Mode     string `json:"mode"`
	Score    int    `json:"score"`
	Ranked   bool   `json:"ranked"`
	At       string `json:"at"`
	Bot      bool   `json:"bot"`
	Opponent string `json:"opponent,omitempty"`
	Contest  string `json:"contest,omitempty"`
	URL      string `json:"url,omitempty"`
	// These three are nil unless the game lists its answers, and otherwise equally long.
	Record  []string `json:"record,omitzero"`
	Answers []string `json:"answers,omitzero"`
	Hands   [][]int  `json:"hands,omitzero"`
}

func history(s *session) error {
	limit, err := s.call.Number(limitFlag, mostRuns, usualRuns)
	switch err = cmp.Or(s.call.NotWithJSON(csvFlag), err); {
	case err != nil:
		return err
	case s.json():
		return historyJSON(s, limit)
	case s.call.Has(csvFlag):
		return historyCSV(s, limit)
	}
	return historyText(s, limit)
}

func historyText(s *session, limit int) error {
	var columns cmdline.Table
	headings := []string{"Run", "Game", "Mode", "Score", "Ranked", s.dateHeading("When")}
	if s.arcade.Site != "" {
		headings = append(headings, "Page")
	}
	columns.Fit(headings...)
	for _, def := range s.arcade.Games {
		for _, mode := range def.Modes {
			columns.Fit("", def.Name, mode.Name)
		}
	}
	err := s.visit.EachRun(limit, false, func(run game.ListedRun) error {
		if headings != nil {
			columns.Fit(run.ID, "", "", "", "", s.date(run.At))
			s.out.Say("%s", columns.Align(headings...))
			headings = nil
		}
		cells := []string{run.ID, run.Game, run.Mode, strconv.Itoa(run.Score), rankedWord(run.Run), s.date(run.At)}
		if link := s.arcade.RunLink(run.Run); link != "" {
			cells = append(cells, link)
		}
		s.out.Say("%s", columns.Align(cells...))
		return s.out.Err()
	})
	if headings != nil {
		return s.confirm(err, "No runs yet.")
	}
	return err
}

func (s *session) jsonOfRun(run game.ListedRun) runJSON {
	listed := runJSON{Run: run.ID, Game: run.Game, Mode: run.Mode, Score: run.Score, Ranked: run.Ranked, At: stamp(run.At), Bot: run.Bot, Opponent: run.Opponent, Contest: run.Entrant.Contest}
	listed.URL = s.arcade.RunLink(run.Run)
	if run.Answers != nil {
		listed.Record, listed.Answers, listed.Hands = []string{}, []string{}, [][]int{}
	}
	for _, answer := range run.Answers {
		listed.Record, listed.Answers, listed.Hands = append(listed.Record, answer.Verdict), append(listed.Answers, answer.Text), append(listed.Hands, answer.Question)
	}
	return listed
}

func historyJSON(s *session, limit int) error {
	opener := "["
	err := s.visit.EachRun(limit, true, func(run game.ListedRun) error {
		encoded, err := json.Marshal(s.jsonOfRun(run))
		fmt.Fprint(&s.out, opener, string(encoded))
		opener = ","
		return cmp.Or(err, s.out.Err())
	})
	return s.confirm(err, "%s]", strings.TrimPrefix(opener, ","))
}

func historyCSV(s *session, limit int) error {
	sheet := csv.NewWriter(&s.out)
	defer sheet.Flush()
	if err := sheet.Write([]string{"run", "game", "mode", "score", "ranked", "at", "record", "answers"}); err != nil {
		return err
	}
	return s.visit.EachRun(limit, true, func(run game.ListedRun) error {
		var record, answers []string
		for _, answer := range run.Answers {
			record, answers = append(record, answer.Verdict), append(answers, answer.Shown())
		}
		row := []string{
			run.ID, run.Game, run.Mode, strconv.Itoa(run.Score), strconv.FormatBool(run.Ranked), stamp(run.At),
			strings.Join(record, " "), strings.Join(answers, " | "),
		}
		for i := range row {
			row[i] = inert(row[i])
		}
		return sheet.Write(row)
	})
}

func stamp(t time.Time) string { return t.UTC().Format(time.RFC3339) }

// inert keeps a spreadsheet from taking a cell for a formula, even after it
// has trimmed the cell or narrowed its characters.
func inert(cell string) string {
	cell = names.Printable(cell)
	if key := names.Key(cell); key != "" && strings.ContainsRune("=+-−@|", []rune(key)[0]) {
		return "'" + cell
	}
	return cell
}

func rankedWord(run domain.Run) string {
	switch {
	case !run.Ranked:
		return "no"
	case run.Bot:
		return "bots"
	}
	return "yes"
}
