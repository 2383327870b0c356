package service

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"time"

	"example.com/arcade/arcade/internal/domain"
	"example.com/arcade/arcade/internal/feed"
	"example.com/arcade/arcade/internal/game"
	"example.com/arcade/arcade/internal/names"
	"example.com/arcade/engine"
)

// How many entries of a board are listed unless the asker says, and at most.
const (
	UsualEntries = 10
	MostEntries  = 1000
)

const boardsPatience = 30 * time.Second

// BoardQuery asks for boards in a person's own words. Any of it may be empty.
type BoardQuery struct {
	Game, Mode, Period, Date string
	Bots                     bool
}

// SelectBoards gives at least one board, or a refusal. With no game it gives
// every game's that ranks the mode.
func (s *Service) SelectBoards(query BoardQuery) (boards []domain.Board, refusal error) {
	period, games := domain.Period(names.Key(query.Period)), s.Games
	if period != "" && !slices.Contains(domain.Periods(), period) {
		return nil, domain.Refusef("the period must be all, week or day, not %s", names.Quote(query.Period))
	}
	var day domain.Day
	if query.Date != "" {
		if day, refusal = s.ParseDay(query.Date); refusal != nil {
			return nil, refusal
		}
		if period = cmp.Or(period, domain.Today); period == domain.AllTime {
			return nil, domain.Refusal("a date picks a day or a week, so the period cannot be all")
		}
	}
	if query.Game != "" {
		def, err := s.Game(query.Game)
		if err != nil {
			return nil, err
		}
		games = []*game.Definition{def}
	}
	refusal = domain.Refusef("no game has a mode %s", names.Quote(query.Mode))
	for _, def := range games {
		switch mode, err := def.FindMode(query.Mode); {
		case err == nil && mode.Ranked:
			board := BoardOf(def.Name, mode.Name)
			board.Period, board.Bots, board.Date = cmp.Or(period, board.Period), query.Bots, day
			if err := s.CheckDate(board); err != nil {
				return nil, err
			}
			boards = append(boards, board)
		case err == nil:
			refusal = domain.Refusef("%s %s is unranked, so it has no board", def.Name, mode.Name)
		case query.Game != "":
			refusal = err
		}
	}
	if len(boards) == 0 {
		return nil, refusal
	}
	return boards, nil
}

// BoardOf is where people's runs in a mode are best seen: a daily's among that day's.
func BoardOf(name, mode string) domain.Board {
	if mode == engine.Daily {
		return domain.Board{Game: name, Mode: mode, Period: domain.Today}
	}
	return domain.Board{Game: name, Mode: mode, Period: domain.AllTime}
}

// BoardFor is where a run went, or else where its game's runs usually go.
func BoardFor(def *game.Definition, ended domain.Run) domain.Board {
	if mode, _ := def.Mode(ended.Mode); !mode.Ranked {
		return BoardOf(def.Name, def.Featured)
	}
	board := BoardOf(def.Name, ended.Mode)
	board.Bots = ended.Bot && ended.Ranked
	return board
}

// BoardsChanged fires when any board has changed.
func (s *Service) BoardsChanged() *feed.Signal { return &s.players.Boards().Changed }

// BoardsLoading reports whether the boards are still empty, just after the start of a large arcade.
func (s *Service) BoardsLoading() bool { return s.players.Boards().Loading() }

// AwaitBoards is for whoever must not take those for the truth. It may wait.
func (s *Service) AwaitBoards(ctx context.Context) error {
	if !s.BoardsLoading() {
		return nil
	}
	ctx, cancel := context.WithTimeout(ctx, boardsPatience)
	defer cancel()
	select {
	case <-s.players.Boards().Loaded():
		return nil
	case <-ctx.Done():
		return domain.Refusal("the boards are still loading; try again in a moment")
	}
}

// AwaitRanks completes a run that was saved while the boards were loading. It may wait.
func (s *Service) AwaitRanks(ctx context.Context, saved *domain.Saved) {
	if saved.RanksPending && s.AwaitBoards(ctx) == nil {
		s.players.FindRanks(saved)
	}
}

// Entries is a page of a board.
func (s *Service) Entries(board domain.Board, offset, limit int) []domain.Entry {
	return s.players.Boards().Page(board, offset, limit)
}

// BoardSize counts a board's entries.
func (s *Service) BoardSize(board domain.Board) int { return s.players.Boards().Size(board) }

// LatestRecord is the last run to have taken the top of a board with a score worth announcing.
func (s *Service) LatestRecord() (domain.Placing, bool) { return s.players.Boards().Record() }

// RecordBrokenBy is the score that a run beat, if the run has just set such a record.
func (s *Service) RecordBrokenBy(ended domain.Run) (score int, broken bool) {
	return s.players.Boards().RecordBrokenBy(ended)
}

// Standing is a player's place on a board. A Rank of 0 means that they have none.
type Standing struct {
	domain.Placing
	// Of is the size of the board.
	Of int
	// Rival is the entry just above, with a Rank of 0 at the top.
	Rival domain.Entry
	// RankToday is the player's on today's board of the same mode.
	RankToday int
}

// Standing is the visitor's place on a board.
func (v *Visit) Standing(board domain.Board) Standing {
	return v.Service.standing(board, v.Player().ID)
}

func (s *Service) standing(board domain.Board, player domain.PlayerID) Standing {
	boards, today := s.players.Boards(), board
	today.Period = domain.Today
	entry, _ := boards.Find(board, player)
	todays, _ := boards.Find(today, player)
	standing := Standing{Placing: domain.Placing{Board: board, Entry: entry}, Of: boards.Size(board), RankToday: todays.Rank}
	if above := boards.Page(board, max(0, entry.Rank-2), 1); entry.Rank > 1 && len(above) > 0 {
		standing.Rival = above[0]
	}
	return standing
}

// RankWords is like "#4 of 90, #1 today".
func (s Standing) RankWords() string {
	if s.When() == "" && s.RankToday > 0 {
		return fmt.Sprintf("#%d of %d, #%d today", s.Rank, s.Of, s.RankToday)
	}
	return fmt.Sprintf("#%d of %d%s", s.Rank, s.Of, s.When())
}

// When follows a rank or a best that is not of all time, as in " today".
func (s Standing) When() string {
	if s.Board.Period == domain.AllTime {
		return ""
	}
	return " " + s.Board.Period.Words()
}

// Bests is the visitor's place on each all-time board that they are on.
func (v *Visit) Bests() []Standing { return v.Service.bests(v.Player().ID) }

func (s *Service) bests(player domain.PlayerID) (bests []Standing) {
	for _, placing := range s.players.Boards().Placings(player) {
		if _, err := s.Game(placing.Board.Game); err == nil {
			bests = append(bests, s.standing(placing.Board, player))
		}
	}
	return bests
}

// PlaceOf finds a run on the longest period's board that has it. The Rank is
// 0, and the board the all-time one, if it is not its player's best on any.
func (s *Service) PlaceOf(stored domain.Run) Standing {
	board, periods := domain.Board{Game: stored.Game, Mode: stored.Mode, Bots: stored.Bot}, domain.Periods()
	if stored.Day >= s.Calendar().Today() {
		periods = []domain.Period{domain.Today}
	}
	for _, board.Period = range periods {
		if standing := s.standing(board, stored.Player); standing.Run == stored.ID {
			return standing
		}
	}
	board.Period = domain.AllTime
	return Standing{Placing: domain.Placing{Board: board}}
}
