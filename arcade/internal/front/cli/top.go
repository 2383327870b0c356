package cli

import (
	"encoding/csv"
	"strconv"
	"time"

	"example.com/arcade/arcade/internal/cmdline"
	"example.com/arcade/arcade/internal/domain"
	"example.com/arcade/arcade/internal/service"
	"example.com/arcade/engine"
)

var (
	dateFlag    = cmdline.Flag{Name: "date", Value: "YYYY-MM-DD", Summary: "an earlier day, or any day of an earlier week"}
	membersFlag = cmdline.Flag{Name: "league", Value: "CODE", Summary: "only the members of one of my leagues, by its code or name"}
)

func topCommand() command {
	return command{run: top, spec: spec{Name: "top", Operands: "[GAME]", Flags: flags{modeFlag, periodFlag, dateFlag, membersFlag, limitFlag, botsFlag, csvFlag, cmdline.JSON}, Summary: "show the boards",
		Details: "It lists 10 entries a board, and at most 1,000. The daily board is today's unless --period says otherwise.\n" +
			"--date gives the board of that day, or with --period week of its week. Duel ratings have no past boards."}}
}

func top(s *session) error {
	if err := s.call.NotWithJSON(csvFlag); err != nil {
		return err
	}
	limit, err := s.call.Number(limitFlag, service.MostEntries, service.UsualEntries)
	if err != nil {
		return err
	}
	if err := s.awaitBoards(); err != nil {
		return err
	}
	if len(s.call.Operands) > 0 {
		if _, err := s.arcade.Game(s.call.Operand(0)); err != nil {
			return misuse(err) // a blank one too
		}
	}
	boards, err := s.arcade.SelectBoards(service.BoardQuery{
		Game: s.call.Operand(0), Mode: s.call.Value(modeFlag), Period: s.call.Value(periodFlag), Date: s.call.Value(dateFlag), Bots: s.call.Has(botsFlag),
	})
	if err != nil {
		return misuse(err)
	}
	var league domain.League
	if s.call.Has(membersFlag) {
		if league, err = s.visit.League(s.call.Value(membersFlag)); err != nil {
			return err
		}
	}
	rankings := make([]domain.Ranking, len(boards))
	for i, board := range boards {
		if rankings[i], err = s.visit.Ranking(board, league.ID, limit); err != nil {
			return err
		}
	}
	if s.json() {
		return cmdline.WriteJSON(&s.out, domain.EntriesJSON(rankings))
	}
	if s.call.Has(csvFlag) {
		return boardsCSV(s, rankings)
	}
	for i, ranking := range rankings {
		if i > 0 {
			s.out.Say("")
		}
		printBoard(s, ranking.Board, league, ranking.Entries)
	}
	return nil
}

func boardsCSV(s *session, rankings []domain.Ranking) error {
	sheet := [][]string{{"game", "mode", "rank", "name", "score", "at", "run"}}
	for _, ranking := range rankings {
		for _, entry := range ranking.Entries {
			sheet = append(sheet, []string{ranking.Board.Game, ranking.Board.Mode, strconv.Itoa(entry.Rank), inert(entry.Name),
				strconv.Itoa(entry.Score), entry.At.UTC().Format(time.RFC3339), entry.Run})
		}
	}
	return csv.NewWriter(&s.out).WriteAll(sheet)
}

func printBoard(s *session, board domain.Board, league domain.League, entries []domain.Entry) {
	now := time.Now()
	title := boardTitle(s, board) + ", " + board.When(s.arcade.Calendar().DayOf(now))
	if league.ID != 0 {
		title += ", in " + league.Name
	}
	switch s.out.Say("%s", title); {
	case len(entries) == 0 && board.Past(s.arcade.Calendar().DayOf(now)):
		s.out.Say("Nobody scored.")
		return
	case len(entries) == 0:
		s.out.Say("No scores yet.")
		return
	}
	var rows cmdline.Table
	if board.Mode == engine.Duel {
		rows.Add("Rank", "Name", "Rating", s.dateHeading("When"))
	} else {
		rows.Add("Rank", "Name", "Score", s.dateHeading("When"), "Run")
	}
	for _, entry := range entries {
		rows.Add(strconv.Itoa(entry.Rank), entry.Name, strconv.Itoa(entry.Score), s.date(entry.At), entry.Run)
	}
	s.out.Say("%s", rows)
}

func boardTitle(s *session, board domain.Board) string {
	title := board.Game
	if def, err := s.arcade.Game(board.Game); err == nil {
		title = def.Title
	}
	if title += ", " + board.Mode; board.Bots {
		title += ", bots"
	}
	return title
}

func live(s *session) error {
	type playerJSON struct {
		Name  string `json:"name"`
		Game  string `json:"game"`
		Mode  string `json:"mode"`
		Score int    `json:"score"`
	}
	players := []playerJSON{}
	for _, listing := range s.arcade.Listings() {
		players = append(players, playerJSON{listing.Player().Name, listing.Game.Name, listing.Mode, listing.Score})
	}
	switch {
	case s.json():
		return cmdline.WriteJSON(&s.out, players)
	case len(players) == 0:
		s.out.Say("%s", s.arcade.NobodyListed())
		return nil
	}
	var rows cmdline.Table
	rows.Add("Name", "Game", "Mode", "Score")
	for _, player := range players {
		rows.Add(player.Name, player.Game, player.Mode, strconv.Itoa(player.Score))
	}
	s.out.Say("%s", rows)
	return nil
}

// awaitBoards tells a person why it waits.
func (s *session) awaitBoards() error {
	if s.terminal.TTY && s.arcade.BoardsLoading() {
		s.out.Warn("The boards are still loading…")
	}
	return s.arcade.AwaitBoards(s.visit.Context())
}
