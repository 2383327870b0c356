package shell

import (
	"cmp"
	"iter"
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
	club := s.visit.Hall.Club
	var ids []string
	var columns table
	columns.fit("", "100")
	if s.call.has(allFlag) {
		runs, err := club.RecentRuns(s.ctx(), twentyfour.Rules().Name, engine.Classic, recentRuns)
		if err != nil {
			return err
		}
		for _, run := range runs {
			ids = append(ids, run.ID)
			columns.fit(run.Name)
		}
		return s.printAnswers(columns, ids)
	}
	for page := range s.bestsIn24() {
		for _, entry := range page {
			columns.fit(entry.Name)
		}
	}
	for page := range s.bestsIn24() {
		ids = ids[:0]
		for _, entry := range page {
			ids = append(ids, entry.Run)
		}
		if err := s.printAnswers(columns, ids); err != nil {
			return err
		}
	}
	return nil
}

// bestsIn24 pages through the people's board, and then those who are only on the bots'.
func (s *session) bestsIn24() iter.Seq[[]domain.Entry] {
	boards := s.visit.Hall.Club.Boards()
	people := domain.Board{Game: twentyfour.Rules().Name, Mode: engine.Classic, Period: domain.AllTime}
	bots := people
	bots.Bots = true
	return func(yield func([]domain.Entry) bool) {
		for _, board := range []domain.Board{people, bots} {
			for offset := 0; offset < boards.Size(board); offset += runsAtOnce {
				page := slices.DeleteFunc(boards.Page(board, offset, runsAtOnce), func(entry domain.Entry) bool {
					_, listed := boards.Find(people, entry.Player)
					return board.Bots && listed
				})
				if len(page) > 0 && !yield(page) {
					return
				}
			}
		}
	}
}

func (s *session) printAnswers(columns table, ids []string) error {
	for page := range slices.Chunk(ids, runsAtOnce) {
		runs, err := s.visit.Hall.Club.Runs(s.ctx(), page)
		if err != nil {
			return err
		}
		for _, run := range runs {
			s.say("%s", columns.align(run.Name, number(run.Score), s.verdicts(run)))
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
