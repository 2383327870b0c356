package tui

import (
	"time"

	tea "charm.land/bubbletea/v2"

	"example.com/arcade/arcade/internal/domain"
	"example.com/arcade/arcade/internal/phrase"
	"example.com/arcade/arcade/internal/service"
	"example.com/arcade/arcade/internal/term"
)

// rereadGap is the least time between two readings of what a league has on show.
const rereadGap = 3 * time.Second

// boardKey is a board among a league's members, or for 0 among everyone.
type boardKey struct {
	board  domain.Board
	league domain.LeagueID
}

// boardRead is a board from the database. A problem stands in for its entries.
type boardRead struct {
	domain.Ranking
	key     boardKey
	at      time.Time
	problem string
}

// inMemory reports whether a board needs no reading: it is everyone's, and of the present.
func (b *boards) inMemory(board domain.Board) bool {
	return b.league.ID == 0 && !board.Past(b.calendar().DayOf(b.now))
}

func (b *boards) readOf(board domain.Board) boardRead { return b.read[boardKey{board, b.league.ID}] }

func (b *boards) size(board domain.Board) int {
	if b.inMemory(board) {
		return b.arcade.BoardSize(board.Undated())
	}
	return b.readOf(board).Size
}

// listed counts the entries that the cursor can reach.
func (b *boards) listed(board domain.Board) int {
	if b.inMemory(board) {
		return b.size(board)
	}
	return len(b.readOf(board).Entries)
}

func (b *boards) entries(board domain.Board, offset, limit int) []domain.Entry {
	if b.inMemory(board) {
		return b.arcade.Entries(board.Undated(), offset, limit)
	}
	all := b.readOf(board).Entries
	return all[min(offset, len(all)):min(offset+limit, len(all))]
}

func (b *boards) mine(board domain.Board) domain.Entry {
	if b.inMemory(board) {
		return b.visit.Standing(board.Undated()).Entry
	}
	return b.readOf(board).Mine
}

// neighbourhood is the player's entry, between its neighbours if they are listed; nil if they have none.
func (b *boards) neighbourhood(board domain.Board) []domain.Entry {
	switch mine := b.mine(board); {
	case mine.Rank == 0:
		return nil
	case mine.Rank > b.listed(board):
		return []domain.Entry{mine}
	default:
		return b.entries(board, max(0, mine.Rank-2), 3)
	}
}

// whyEmpty is what to say of a board that lists nobody.
func (b *boards) whyEmpty(board domain.Board) string {
	switch read := b.readOf(board); {
	case b.inMemory(board):
	case read.at.IsZero():
		return loadingBoards
	case read.problem != "":
		return read.problem
	case board.Past(b.calendar().DayOf(b.now)):
		return "Nobody scored on this board then."
	}
	return b.emptyBoard(noScores)
}

// onShow has the chosen board first.
func (b *boards) onShow() []boardKey {
	keys := []boardKey{{b.board, b.league.ID}}
	for _, period := range domain.Periods() {
		other := b.board
		if other.Period = period; other != b.board && b.window.Holds(term.Large) {
			keys = append(keys, boardKey{other, b.league.ID})
		}
	}
	return keys
}

// readNext asks for a board on show that is missing or out of date. It asks
// for one at a time, so a key that is held down skips the boards on the way.
func (b *boards) readNext() tea.Cmd {
	wanted, due := boardKey{}, b.calendar().NextMidnight(b.now)
	kept := map[boardKey]boardRead{}
	for _, key := range b.onShow() {
		read, known := b.read[key]
		if known {
			kept[key] = read
		}
		outdated := known && read.at.Before(b.changed) && (read.problem != "" || !key.board.Past(b.calendar().DayOf(b.now)))
		switch again := read.at.Add(rereadGap); {
		case b.inMemory(key.board) || wanted != (boardKey{}):
		case !known || outdated && !b.now.Before(again):
			wanted = key
		case outdated && again.Before(due):
			due = again
		}
	}
	if b.read = kept; b.reading || wanted == (boardKey{}) {
		return b.timer.at(due)
	}
	b.reading = true
	read := boardRead{key: wanted, at: b.now}
	return b.load(func() (tea.Msg, error) {
		ranking, err := b.visit.Ranking(wanted.board, wanted.league, service.MostEntries)
		if read.Ranking = ranking; err != nil {
			read.Ranking, read.problem = domain.Ranking{}, phrase.Sentence(b.visit.Explain(err))
		}
		return read, nil
	})
}
