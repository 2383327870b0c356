package cli

import (
	"cmp"
	"context"
	"math"
	"slices"
	"strings"

	"example.com/arcade/arcade/internal/domain"
	"example.com/arcade/arcade/internal/names"
	"example.com/arcade/engine"
	"example.com/arcade/engine/twentyfour"
)

const recentRuns = 1000

// toplist lists the runs first, and then fetches their recordings a few at a time.
func (s *session) toplist() error {
	var ids []string
	var columns table
	columns.fit("", "100")
	list := func(id, name string) {
		ids = append(ids, id)
		columns.fit(name)
	}
	err := s.listings.do(s.ctx(), func(ctx context.Context) error {
		if !s.call.has(allFlag) {
			for _, entry := range s.bestsIn24() {
				list(entry.Run, entry.Name)
			}
			return nil
		}
		runs, err := s.visit.Hall.Club.RecentRuns(ctx, twentyfour.Rules().Name, engine.Classic, recentRuns)
		for _, run := range runs {
			list(run.ID, run.Name)
		}
		return err
	})
	if err != nil {
		return err
	}
	return s.printAnswers(columns, ids)
}

// bestsIn24 is the people's board, and then those who are only on the bots'.
func (s *session) bestsIn24() []domain.Entry {
	boards := s.visit.Hall.Club.Boards()
	board := domain.Board{Game: twentyfour.Rules().Name, Mode: engine.Classic, Period: domain.AllTime}
	people := boards.Page(board, 0, math.MaxInt32)
	listed := make(map[domain.PlayerID]bool, len(people))
	for _, entry := range people {
		listed[entry.Player] = true
	}
	board.Bots = true
	bots := slices.DeleteFunc(boards.Page(board, 0, math.MaxInt32), func(entry domain.Entry) bool { return listed[entry.Player] })
	return append(people, bots...)
}

func (s *session) printAnswers(columns table, ids []string) error {
	for page := range slices.Chunk(ids, runsAtOnce) {
		var lines []string
		err := s.listings.do(s.ctx(), func(ctx context.Context) error {
			runs, err := s.visit.Hall.Club.Runs(ctx, page)
			for _, run := range runs {
				lines = append(lines, columns.align(run.Name, number(run.Score), s.verdicts(run)))
			}
			return err
		})
		if err != nil {
			return err
		}
		for _, line := range lines {
			s.say("%s", line)
		}
		if err := s.flush(); err != nil {
			return err
		}
	}
	return nil
}

func (s *session) verdicts(run domain.Run) string {
	var answers []string
	for _, attempt := range s.attempts(run) {
		answers = append(answers, shown(attempt.Answer)+" "+string(attempt.Verdict))
	}
	line := strings.Join(answers, "; ")
	if run.Bot {
		line += " [bot]"
	}
	return line
}

// shown is an answer in a list, where a skip or a timeout must take up a place.
func shown(answer string) string { return cmp.Or(names.Printable(answer), "(no answer)") }
