package service

import (
	"context"
	"net/netip"
	"strings"
	"time"

	"example.com/arcade/arcade/internal/domain"
	"example.com/arcade/arcade/internal/names"
	"example.com/arcade/engine"
)

// ErrNoPastRatings is why a duel board has no earlier days.
const ErrNoPastRatings = domain.Refusal("duel ratings have no past boards: only the present rating is kept")

// Calendar says when days and weeks begin, and in which zone times are shown.
func (s *Service) Calendar() domain.Calendar { return s.players.Calendar() }

// ParseDay reads a date as a person typed it, and refuses one that is still to come.
func (s *Service) ParseDay(typed string) (domain.Day, error) {
	today := s.Calendar().Today()
	word := strings.ToLower(names.Word(typed))
	switch word {
	case "today":
		return today, nil
	case "yesterday":
		return today.Add(domain.Today, -1), nil
	}
	date, err := time.Parse("2006-1-2", word)
	switch day := domain.Day(date.Format(time.DateOnly)); {
	case err != nil:
		return "", domain.Refusef("%s is not a date: write it as YYYY-MM-DD, like %s", names.Quote(typed), today)
	case date.Unix() < 0:
		return "", domain.Refusef("%s is too early: the records go back no further than 1970", day)
	case day > today:
		return "", domain.Refusef("%s is in the future: today is %s, in %s", day, today, s.Calendar().ZoneWords())
	default:
		return day, nil
	}
}

// CheckDate refuses a board that cannot be given for its date.
func (s *Service) CheckDate(board domain.Board) error {
	if board.Mode == engine.Duel && board.Past(s.Calendar().Today()) {
		return ErrNoPastRatings
	}
	return nil
}

// PublicRanking is the top of a board of any date, for someone who is no
// visitor. It may wait.
func (s *Service) PublicRanking(ctx context.Context, from netip.Addr, board domain.Board, limit int) (domain.Ranking, error) {
	return s.ranking(ctx, domain.Origin(from), board, 0, limit)
}

// Ranking is the top of a board of any date, with the visitor's own entry:
// among the members of one of their leagues, or for 0 among everyone. It may wait.
func (v *Visit) Ranking(board domain.Board, league domain.LeagueID, limit int) (ranking domain.Ranking, err error) {
	if league == 0 {
		return v.Service.ranking(v.ctx, v.account.Origin, board, v.Player().ID, limit)
	}
	err = v.inTurn(func(ctx context.Context) (err error) {
		if err = v.Service.CheckDate(board); err == nil {
			ranking, err = v.account.LeagueRanking(ctx, league, board, limit)
		}
		return err
	})
	return ranking, err
}

func (s *Service) ranking(ctx context.Context, origin netip.Prefix, board domain.Board, player domain.PlayerID, limit int) (ranking domain.Ranking, err error) {
	read := func(ctx context.Context) (err error) {
		if err = s.CheckDate(board); err == nil {
			ranking, err = s.players.Ranking(ctx, board, player, limit)
		}
		return err
	}
	if board.Past(s.Calendar().Today()) {
		err = s.listings.do(ctx, origin, read)
	} else {
		err = read(ctx)
	}
	return ranking, err
}
