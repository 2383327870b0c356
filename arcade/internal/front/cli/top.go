package cli

import (
	"cmp"
	"slices"

	"example.com/arcade/arcade/internal/domain"
	"example.com/arcade/arcade/internal/hall"
	"example.com/arcade/arcade/internal/names"
	"example.com/arcade/arcade/internal/play"
	"example.com/arcade/engine"
)

const (
	usualEntries = 10
	mostEntries  = 1000
)

func (s *session) top() error {
	limit, err := s.call.number(limitFlag, mostEntries, usualEntries)
	if err != nil {
		return err
	}
	boards, err := s.boards()
	if err != nil {
		return misuse(err)
	}
	listed := []domain.EntryJSON{}
	for i, board := range boards {
		entries := s.visit.Hall.Club.Boards().Page(board, 0, limit)
		if !s.json() {
			s.printBoard(board, entries, i > 0)
			continue
		}
		for _, entry := range entries {
			listed = append(listed, entry.JSON(board))
		}
	}
	if s.json() {
		return writeJSON(s.out(), listed)
	}
	return nil
}

// boards are those that the call asks for: without a game, every game's that has the mode.
func (s *session) boards() ([]domain.Board, error) {
	games := s.visit.Hall.Games
	if len(s.call.operands) > 0 {
		game, err := s.visit.Hall.Game(s.call.operand(0))
		if err != nil {
			return nil, err
		}
		games = []play.Game{game}
	}
	var boards []domain.Board
	for _, game := range games {
		mode, err := hall.Mode(game, s.call.flags[modeFlag])
		switch {
		case err != nil && len(games) == 1:
			return nil, err
		case err != nil:
			continue
		case !mode.Ranked:
			return nil, usagef("%s is unranked, so it has no board", mode.Name)
		}
		period, err := s.period(mode.Name)
		if err != nil {
			return nil, err
		}
		boards = append(boards, domain.Board{Game: game.Name, Mode: mode.Name, Period: period, Bots: s.call.has(botsFlag)})
	}
	if len(boards) == 0 {
		return nil, usagef("no game has a mode %s", quote(s.call.flags[modeFlag]))
	}
	return boards, nil
}

func (s *session) period(mode string) (domain.Period, error) {
	period := domain.Period(names.Key(s.call.flags[periodFlag]))
	if period != "" && !slices.Contains(domain.Periods(), period) {
		return "", usagef("--period is all, week or day, not %s", quote(string(period)))
	}
	return cmp.Or(period, hall.UsualPeriod(mode)), nil
}

func (s *session) printBoard(board domain.Board, entries []domain.Entry, apart bool) {
	if apart {
		s.say("")
	}
	s.say("%s, %s", s.boardTitle(board), board.Period.Words())
	if len(entries) == 0 {
		s.say("No scores yet.")
		return
	}
	var rows table
	if board.Mode == engine.Duel {
		rows.add("Rank", "Name", "Rating", "When (UTC)")
	} else {
		rows.add("Rank", "Name", "Score", "When (UTC)", "Run")
	}
	for _, entry := range entries {
		rows.add(number(entry.Rank), entry.Name, number(entry.Score), date(entry.At), entry.Run)
	}
	s.print(rows)
}

func (s *session) boardTitle(board domain.Board) string {
	title := board.Game
	if game, err := s.visit.Hall.Game(board.Game); err == nil {
		title = game.Title
	}
	if title += ", " + board.Mode; board.Bots {
		title += ", bots"
	}
	return title
}

func (s *session) live() error {
	type playerJSON struct {
		Name  string `json:"name"`
		Game  string `json:"game"`
		Mode  string `json:"mode"`
		Score int    `json:"score"`
	}
	players := []playerJSON{}
	for _, listing := range s.visit.Hall.Floor.Listings() {
		players = append(players, playerJSON{listing.Name(), listing.Show.Game.Name, listing.Show.Mode, listing.Score})
	}
	switch {
	case s.json():
		return writeJSON(s.out(), players)
	case len(players) == 0:
		s.say("Nobody is playing right now.")
		return nil
	}
	var rows table
	rows.add("Name", "Game", "Mode", "Score")
	for _, player := range players {
		rows.add(player.Name, player.Game, player.Mode, number(player.Score))
	}
	s.print(rows)
	return nil
}
