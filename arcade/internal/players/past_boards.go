package players

import (
	"cmp"
	"context"
	"slices"

	"example.com/arcade/arcade/internal/domain"
)

// Ranking is the top of a board of any date, with one player's entry.
func (r *Registry) Ranking(ctx context.Context, board domain.Board, player domain.PlayerID, limit int) (domain.Ranking, error) {
	if board.Past(r.Calendar().Today()) {
		ranking, err := r.store.PastBoard(ctx, board, 0, player, limit)
		if err != nil {
			return ranking, err
		}
		earlier, err := r.store.PlayedBefore(ctx, board)
		ranking.Earliest = !earlier
		return ranking, err
	}
	live := board.Undated()
	mine, _ := r.boards.Find(live, player)
	return domain.Ranking{Board: board, Entries: r.boards.Page(live, 0, limit), Size: r.boards.Size(live), Mine: mine}, nil
}

// LeagueRanking is Registry.Ranking among the present members of one of the player's leagues.
func (a *Account) LeagueRanking(ctx context.Context, id domain.LeagueID, board domain.Board, limit int) (domain.Ranking, error) {
	r, me := a.registry, a.Player().ID
	if _, err := a.ownLeague(ctx, r.store.Reader, id); err != nil {
		return domain.Ranking{}, err
	}
	if board.Past(r.Calendar().Today()) {
		return r.store.PastBoard(ctx, board, id, me, limit)
	}
	members, err := activeMembers(ctx, r.store.Reader, id)
	var entries []domain.Entry
	for _, m := range members {
		if entry, found := r.boards.Find(board.Undated(), m.Player); found {
			entries = append(entries, entry)
		}
	}
	slices.SortFunc(entries, func(a, b domain.Entry) int { return cmp.Compare(a.Rank, b.Rank) })
	ranking := domain.Ranking{Board: board, Entries: entries[:min(limit, len(entries))], Size: len(entries)}
	for i := range entries {
		if entries[i].Rank = i + 1; entries[i].Player == me {
			ranking.Mine = entries[i]
		}
	}
	return ranking, err
}
