package web

import (
	"cmp"
	"encoding/json"
	"net/http"
	"net/url"
	"slices"
	"strconv"

	"example.com/arcade/arcade/internal/domain"
	"example.com/arcade/arcade/internal/hall"
	"example.com/arcade/arcade/internal/names"
	"example.com/arcade/arcade/internal/play"
)

const (
	defaultLimit = 10
	maxLimit     = 1000
	maxQuery     = 512
)

// query is a request for boards, with the options of the top command.
type query struct {
	boards []domain.Board
	limit  int
}

type failure struct {
	Error string `json:"error"`
}

func (s *site) top(w http.ResponseWriter, r *http.Request) {
	w.Header().Set("Content-Type", "application/json")
	// The boards are public, so any site may show them.
	w.Header().Set("Access-Control-Allow-Origin", "*")
	asked, err := s.readQuery(r.URL.RawQuery)
	if err != nil {
		w.WriteHeader(http.StatusBadRequest)
		_ = json.NewEncoder(w).Encode(failure{Error: err.Error()}) // fails only if the client has gone
		return
	}
	entries := []domain.EntryJSON{}
	for _, board := range asked.boards {
		for _, e := range s.hall.Club.Boards().Page(board, 0, asked.limit) {
			entries = append(entries, e.JSON(board))
		}
	}
	_ = json.NewEncoder(w).Encode(entries) // likewise
}

// readQuery returns at least one board, or a domain.Refusal.
func (s *site) readQuery(raw string) (query, error) {
	if len(raw) > maxQuery {
		return query{}, domain.Refusef("the query is longer than %d bytes", maxQuery)
	}
	values, err := url.ParseQuery(raw)
	if err != nil {
		return query{}, domain.Refusal("the query is malformed: expected game=GAME&mode=MODE")
	}
	asked := query{limit: defaultLimit}
	if limit := names.Key(values.Get("limit")); limit != "" {
		if asked.limit, _ = strconv.Atoi(limit); asked.limit < 1 || asked.limit > maxLimit {
			return query{}, domain.Refusef("the limit must be a number from 1 to %d", maxLimit)
		}
	}
	board := domain.Board{Period: domain.Period(names.Key(values.Get("period")))}
	if board.Period != "" && !slices.Contains(domain.Periods(), board.Period) {
		return query{}, domain.Refusal("the period must be all, week or day")
	}
	if board.Bots = values.Has("bots"); values.Get("bots") != "" {
		if board.Bots, err = strconv.ParseBool(names.Key(values.Get("bots"))); err != nil {
			return query{}, domain.Refusal("bots must be true or false")
		}
	}
	games := s.hall.Games
	if name := values.Get("game"); name != "" {
		game, err := s.hall.Game(name)
		if err != nil {
			return query{}, err
		}
		games = []play.Game{game}
	}
	asked.boards, err = boardsIn(games, values.Get("mode"), board)
	return asked, err
}

// boardsIn fills a board in for each of the games that ranks a mode.
func boardsIn(games []play.Game, modeName string, board domain.Board) (boards []domain.Board, refusal error) {
	for _, game := range games {
		switch mode, err := hall.Mode(game, modeName); {
		case err == nil && mode.Ranked:
			board.Game = game.Name
			boards = append(boards, inMode(board, mode.Name))
		case err == nil:
			refusal = domain.Refusef("%s %s is unranked, so it has no board", game.Name, mode.Name)
		case len(games) == 1:
			refusal = err
		case refusal == nil:
			refusal = domain.Refusef("no game has a mode %q", names.Printable(modeName))
		}
	}
	if len(boards) > 0 {
		return boards, nil
	}
	return nil, refusal
}

// inMode moves a board to a mode, and gives it that mode's usual period if it has none.
func inMode(board domain.Board, mode string) domain.Board {
	board.Mode, board.Period = mode, cmp.Or(board.Period, hall.UsualPeriod(mode))
	return board
}
