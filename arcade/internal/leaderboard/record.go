package leaderboard

import (
	"time"

	"example.com/arcade/arcade/internal/domain"
)

// A score below smallScore is news only on a board that already had someRivals players.
const (
	smallScore = 10
	someRivals = 3
)

// record is a run that was worth announcing, and the score that it beat.
type record struct {
	run    string
	player domain.PlayerID
	beaten int
}

// noteRecord is called before an entry goes on an all-time board. A record
// outscores the leader of a people's board: a first score beats nothing, and
// a quicker equal one takes the lead quietly.
func (l *Leaderboard) noteRecord(board domain.Board, entry domain.Entry, now time.Time) {
	ranking := l.index.rankings[l.index.keyAt(board, now)]
	if board.Bots || ranking == nil || entry.Score < smallScore && ranking.size < someRivals {
		return
	}
	if leader := ranking.page(0, 1); len(leader) > 0 && entry.Score > leader[0].Score {
		l.records[board], l.latest = record{entry.Run, entry.Player, leader[0].Score}, board
	}
}

// Record is the latest offer that was worth announcing, as it stands now.
// There is none once that run has left the top of its board.
func (l *Leaderboard) Record() (domain.Placing, bool) {
	l.mu.RLock()
	defer l.mu.RUnlock()
	latest := l.records[l.latest]
	entry, _ := l.index.find(l.latest, latest.player, time.Now())
	if entry.Rank != 1 || entry.Run != latest.run {
		return domain.Placing{}, false
	}
	return domain.Placing{Board: l.latest, Entry: entry}, true
}

// RecordBrokenBy is the score that a run beat, if it is the latest record on its all-time board.
func (l *Leaderboard) RecordBrokenBy(run domain.Run) (score int, broken bool) {
	l.mu.RLock()
	defer l.mu.RUnlock()
	latest, found := l.records[domain.Board{Game: run.Game, Mode: run.Mode, Period: domain.AllTime}]
	if !found || latest.run != run.ID {
		return 0, false
	}
	return latest.beaten, true
}
