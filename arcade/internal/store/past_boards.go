package store

import (
	"context"
	"database/sql"

	"example.com/arcade/arcade/internal/domain"
)

// boardOrder ranks runs as the leaderboard does.
const boardOrder = `r.score DESC, r.elapsed, r.at, r.id`

// PastBoard ranks the stored runs of the period that holds a board's Date: of
// a league's members, or for 0 of everyone. It lists up to limit entries, and finds one player's.
func (r Reader) PastBoard(ctx context.Context, board domain.Board, league domain.LeagueID, player domain.PlayerID, limit int) (domain.Ranking, error) {
	from, calendar := board.Date.First(board.Period), r.Calendar()
	args := []any{board.Game, board.Mode, board.Bots, nanos(calendar.Start(from)), nanos(calendar.Start(from.Add(board.Period, 1))), limit, player}
	members := ""
	if league != 0 {
		members, args = `AND r.player IN (SELECT k.player`+fromMembers+`WHERE m.league = $8 AND NOT `+memberBanned+`)`, append(args, league)
	}
	ranking := domain.Ranking{Board: board}
	err := r.each(ctx, func(rows *sql.Rows) error {
		var e domain.Entry
		err := rows.Scan(&e.Rank, &ranking.Size, &e.Player, &e.Name, &e.Score, &e.Elapsed, &e.Run, moment{&e.At})
		if e.Player == player {
			ranking.Mine = e
		}
		if e.Rank <= limit {
			ranking.Entries = append(ranking.Entries, e)
		}
		return err
	}, `WITH played AS (
			SELECT r.player, r.score, r.elapsed, r.id, r.at, row_number() OVER (PARTITION BY r.player ORDER BY `+boardOrder+`) AS nth
			FROM runs r WHERE r.game = $1 AND r.mode = $2 AND r.bot = $3 AND r.at >= $4 AND r.at < $5 AND r.ranked AND r.player NOT IN `+bannedPlayers+` `+members+`
		), placed AS (
			SELECT r.*, row_number() OVER (ORDER BY `+boardOrder+`) AS place, count(*) OVER () AS size FROM played r WHERE nth = 1
		)
		SELECT r.place, r.size, r.player, p.name, r.score, r.elapsed, r.id, r.at FROM placed r JOIN players p ON p.id = r.player
		WHERE r.place <= $6 OR r.player = $7 ORDER BY r.place`, args...)
	return ranking, err
}

// PlayedBefore reports whether a board's mode has any run from before the period that holds its Date.
func (r Reader) PlayedBefore(ctx context.Context, board domain.Board) (bool, error) {
	found, err := first(ctx, r, itself[int], `SELECT 1 FROM runs WHERE game = $1 AND mode = $2 AND at < $3 ORDER BY at DESC LIMIT 1`,
		board.Game, board.Mode, nanos(r.Calendar().Start(board.Date.First(board.Period))))
	return found != 0, err
}
