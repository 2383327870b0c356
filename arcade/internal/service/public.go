package service

import (
	"context"
	"errors"
	"net/netip"
	"slices"
	"strings"

	"example.com/arcade/arcade/internal/domain"
	"example.com/arcade/arcade/internal/names"
)

// MostPublicRuns is how far back anybody may list a player's runs.
const MostPublicRuns = 1000

const mostAlike = 8

// publicTurn does the work of someone who is no visitor, in their address's place in the line.
func (s *Service) publicTurn(ctx context.Context, from netip.Addr, work func(context.Context) error) error {
	return s.listings.do(ctx, domain.Origin(from), work)
}

// PublicPlayer is PlayerPage for someone who is no visitor. It may wait.
func (s *Service) PublicPlayer(ctx context.Context, from netip.Addr, name string) (page PlayerPage, err error) {
	err = s.publicTurn(ctx, from, func(ctx context.Context) (err error) {
		page, err = s.PlayerPage(ctx, name)
		return err
	})
	return page, err
}

// PublicFacts is PublicRun without the work of a tape. It may wait.
func (s *Service) PublicFacts(ctx context.Context, from netip.Addr, id string) (stored domain.Run, err error) {
	err = s.publicTurn(ctx, from, func(ctx context.Context) (err error) {
		stored, err = s.players.Run(ctx, id)
		return err
	})
	stored.Recording = nil
	return stored, err
}

// BoardPage is a stretch of a board. Its Mine is the entry that was looked for.
type BoardPage struct {
	domain.Ranking
	// Number counts from 1, up to Last.
	Number, Last int
	// Best is the leader's score.
	Best int
	// Alike are a few more names on the board that have the text that was looked for.
	Alike []string
}

// PageOfBoard gives the page that has a name on it, or else the one with a
// number, or else the last. Only the first MostEntries of a past board have pages. It may wait.
func (s *Service) PageOfBoard(ctx context.Context, from netip.Addr, board domain.Board, number, size int, name string) (page BoardPage, err error) {
	var sought domain.Player
	limit, past := 1, board.Past(s.Calendar().Today())
	if name = strings.TrimSpace(name); name != "" {
		err = s.publicTurn(ctx, from, func(ctx context.Context) (err error) {
			sought, err = s.players.FindPlayer(ctx, name)
			return err
		})
		if _, unknown := errors.AsType[domain.Refusal](err); err != nil && !unknown {
			return page, err
		}
	}
	if past || name != "" {
		limit = MostEntries
	}
	if page.Ranking, err = s.ranking(ctx, domain.Origin(from), board, sought.ID, limit); err != nil {
		return page, err
	}
	top, paged := page.Entries, page.Size
	if past {
		paged = len(top)
	}
	if len(top) > 0 {
		page.Best = top[0].Score
	}
	for _, entry := range namedLike(top, name) {
		switch {
		case page.Mine.Rank == 0 && sought.Name == "":
			page.Mine = entry
		case entry.Player != page.Mine.Player && len(page.Alike) < mostAlike:
			page.Alike = append(page.Alike, entry.Name)
		}
	}
	if page.Mine.Rank > 0 {
		number = (page.Mine.Rank-1)/size + 1
	}
	page.Last = max(0, paged-1)/size + 1
	page.Number = min(max(number, 1), page.Last)
	if offset := (page.Number - 1) * size; past {
		page.Entries = top[offset:min(offset+size, len(top))]
	} else {
		page.Entries = s.Entries(board.Undated(), offset, size)
	}
	return page, nil
}

func namedLike(entries []domain.Entry, part string) []domain.Entry {
	key := names.Key(part)
	if key == "" {
		return nil
	}
	return slices.DeleteFunc(slices.Clone(entries), func(e domain.Entry) bool { return !strings.Contains(names.Key(e.Name), key) })
}

// PublicRuns is a page of a player's runs, newest first, and whether there are older ones.
// It has no recordings, and leaves out contests, whose scores go by nickname. It may wait.
func (s *Service) PublicRuns(ctx context.Context, from netip.Addr, player domain.PlayerID, offset, limit int) (runs []domain.Run, older bool, err error) {
	if limit = min(limit, MostPublicRuns-offset); limit <= 0 {
		return nil, false, nil
	}
	err = s.publicTurn(ctx, from, func(ctx context.Context) error {
		stored, err := s.players.RunFacts(ctx, player, offset, limit+1)
		if err != nil {
			return err
		}
		older = len(stored) > limit && offset+limit < MostPublicRuns
		runs = slices.DeleteFunc(stored[:min(len(stored), limit)], func(run domain.Run) bool { return run.Entrant.Contest != "" })
		return nil
	})
	return runs, older, err
}
