package cli

import (
	"context"
	"encoding/csv"
	"encoding/json"
	"slices"
	"strconv"
	"strings"

	"example.com/arcade/arcade/internal/domain"
	"example.com/arcade/arcade/internal/names"
	"example.com/arcade/engine"
	"example.com/arcade/engine/twentyfour"
)

const (
	usualRuns = 100
	mostRuns  = 10_000
	// runsAtOnce bounds the recordings that a listing holds in memory.
	runsAtOnce = 25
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
	// These three are nil outside 24, and otherwise equally long.
	Record  []string          `json:"record,omitzero"`
	Answers []string          `json:"answers,omitzero"`
	Hands   []twentyfour.Hand `json:"hands,omitzero"`
}

func (s *session) history() error {
	limit, err := s.call.number(limitFlag, mostRuns, usualRuns)
	switch {
	case err != nil:
		return err
	case s.json():
		return s.historyJSON(limit)
	case s.call.has(csvFlag):
		return s.historyCSV(limit)
	}
	return s.historyText(limit)
}

// listedRun is a run without its recording, and what a replay of that showed.
type listedRun struct {
	domain.Run
	detail runJSON
}

func (s *session) historyPage(offset, limit int) (page []listedRun, err error) {
	err = s.listings.do(s.ctx(), func(ctx context.Context) error {
		runs, err := s.visit.Account.History(ctx, offset, limit)
		for _, run := range runs {
			listed := listedRun{Run: run}
			if s.json() || s.call.has(csvFlag) {
				listed.detail = s.detail(run)
			}
			listed.Recording = nil
			page = append(page, listed)
		}
		return err
	})
	return page, err
}

// eachRun visits the player's runs a page at a time, and counts them.
func (s *session) eachRun(limit int, visit func(n int, run listedRun) error) (count int, err error) {
	var last []listedRun
	for offset := 0; count < limit; offset += len(last) {
		page, err := s.historyPage(offset, min(runsAtOnce, limit-count))
		if err != nil || len(page) == 0 {
			return count, err
		}
		for _, run := range page {
			// A run that is saved meanwhile pushes the others down a place.
			if slices.ContainsFunc(last, func(seen listedRun) bool { return seen.ID == run.ID }) {
				continue
			}
			if err := visit(count, run); err != nil {
				return count, err
			}
			count++
		}
		if err := s.flush(); err != nil {
			return count, err
		}
		last = page
	}
	return count, nil
}

func (s *session) historyText(limit int) error {
	var columns table
	headings := []string{"Run", "Game", "Mode", "Score", "Ranked", "When (UTC)"}
	columns.fit(headings...)
	for _, game := range s.visit.Hall.Games {
		for _, mode := range game.Modes {
			columns.fit("", game.Name, mode.Name)
		}
	}
	count, err := s.eachRun(limit, func(n int, run listedRun) error {
		if n == 0 {
			columns.fit(run.ID)
			s.say("%s", columns.align(headings...))
		}
		ranked := "no"
		if run.Ranked && run.Bot {
			ranked = "bots"
		} else if run.Ranked {
			ranked = "yes"
		}
		s.say("%s", columns.align(run.ID, run.Game, run.Mode, number(run.Score), ranked, date(run.At)))
		return nil
	})
	if count == 0 && err == nil {
		s.say("No runs yet.")
	}
	return err
}

func (s *session) historyJSON(limit int) error {
	opener := "["
	count, err := s.eachRun(limit, func(_ int, run listedRun) error {
		encoded, err := json.Marshal(run.detail)
		if err == nil {
			_, err = s.out().WriteString(opener + string(encoded))
		}
		opener = ","
		return err
	})
	switch {
	case err != nil:
		return err
	case count == 0:
		s.say("[]")
	default:
		s.say("]")
	}
	return nil
}

func (s *session) historyCSV(limit int) error {
	sheet := csv.NewWriter(s.out())
	defer sheet.Flush()
	if err := sheet.Write([]string{"run", "game", "mode", "score", "ranked", "at", "record", "answers"}); err != nil {
		return err
	}
	_, err := s.eachRun(limit, func(_ int, run listedRun) error {
		d := run.detail
		for i, answer := range d.Answers {
			d.Answers[i] = shown(answer)
		}
		row := []string{
			d.Run, d.Game, d.Mode, number(d.Score), strconv.FormatBool(d.Ranked), d.At,
			strings.Join(d.Record, " "), strings.Join(d.Answers, " | "),
		}
		for i := range row {
			row[i] = inert(row[i])
		}
		return sheet.Write(row)
	})
	return err
}

// inert keeps a spreadsheet from taking a cell for a formula, even after it
// has trimmed the cell or narrowed its characters.
func inert(cell string) string {
	cell = names.Printable(cell)
	if key := names.Key(cell); key != "" && strings.ContainsRune("=+-−@|", []rune(key)[0]) {
		return "'" + cell
	}
	return cell
}

func (s *session) detail(run domain.Run) runJSON {
	d := runJSON{
		Run: run.ID, Game: run.Game, Mode: run.Mode, Score: run.Score, Ranked: run.Ranked,
		At: stamp(run.At), Bot: run.Bot, Opponent: run.Opponent,
	}
	if run.Game != twentyfour.Rules().Name {
		return d
	}
	d.Record, d.Answers, d.Hands = []string{}, []string{}, []twentyfour.Hand{}
	for _, attempt := range s.attempts(run) {
		d.Record = append(d.Record, string(attempt.Verdict))
		d.Answers = append(d.Answers, attempt.Answer)
		d.Hands = append(d.Hands, attempt.Hand)
	}
	return d
}

// attempts replays a run of 24 for its player's record. A recording that is
// damaged has none, and does not hide the other runs.
func (s *session) attempts(run domain.Run) []twentyfour.Attempt {
	tape, err := s.visit.Hall.Tape(run)
	if err != nil {
		s.visit.Hall.Log.Error("a recording does not open", "err", err)
		return nil
	}
	var record []twentyfour.Attempt
	var seat engine.Seat
	switch view := tape.End().(type) {
	case twentyfour.View:
		record = view.Record
	case twentyfour.DuelView:
		record, seat = view.Record, view.Seat
	}
	return slices.DeleteFunc(slices.Clone(record), func(attempt twentyfour.Attempt) bool { return attempt.Seat != seat })
}
