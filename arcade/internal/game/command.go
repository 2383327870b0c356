package game

import (
	"cmp"

	"example.com/arcade/arcade/internal/cmdline"
	"example.com/arcade/arcade/internal/domain"
	"example.com/arcade/arcade/internal/names"
)

// Command is a command of a game's own.
type Command struct {
	cmdline.Command
	// Offline commands also run with no arcade, so they must not use the Records.
	Offline bool
	Run     func(*cmdline.Call, *cmdline.Output, Records) error
}

// Records are the stored runs, as a game's command may read them.
type Records interface {
	// BestRuns has the ID and Name of each player's best run in a mode: the
	// people's board, and then those who are only on the bots'.
	BestRuns(game, mode string) ([]domain.Run, error)
	// RecentRuns lists everyone's latest runs in a mode, newest first.
	RecentRuns(game, mode string, limit int) ([]domain.Run, error)
	// EachAnswered goes through some of those runs, with their answers.
	EachAnswered(runs []domain.Run, each func(ListedRun) error) error
}

// ListedRun is a run without its recording, and what a replay of that showed.
type ListedRun struct {
	domain.Run
	// Answers is nil unless the game lists them.
	Answers []Answer
}

// Shown is the answer in a list, where a skip or a timeout must take up a place.
func (a Answer) Shown() string { return cmp.Or(names.Printable(a.Text), "(no answer)") }
