package web

import (
	"context"
	"encoding/json"
	"net/http"
	"net/url"
	"strconv"

	"example.com/arcade/arcade/internal/domain"
	"example.com/arcade/arcade/internal/names"
	"example.com/arcade/arcade/internal/service"
)

const maxQuery = 512

type failure struct {
	Error string `json:"error"`
}

func (s *site) top(w http.ResponseWriter, r *http.Request) {
	w.Header().Set("Content-Type", "application/json")
	// The boards are public, so any site may show them.
	w.Header().Set("Access-Control-Allow-Origin", "*")
	boards, limit, err := s.readQuery(r.URL.RawQuery)
	status := http.StatusBadRequest
	if err == nil {
		status, err = http.StatusServiceUnavailable, s.awaitBoards(w, r)
	}
	var rankings []domain.Ranking
	if err == nil {
		rankings, err = s.rankings(w, r, boards, limit)
	}
	if err != nil {
		w.WriteHeader(status)
		_ = json.NewEncoder(w).Encode(failure{Error: err.Error()}) // fails only if the client has gone
		return
	}
	_ = json.NewEncoder(w).Encode(domain.EntriesJSON(rankings)) // likewise
}

// rankings reads some boards. Its error is a domain.Refusal, for a 503.
func (s *site) rankings(w http.ResponseWriter, r *http.Request, boards []domain.Board, limit int) (rankings []domain.Ranking, err error) {
	ctx, cancel := context.WithTimeout(r.Context(), patience)
	defer cancel()
	rankings = make([]domain.Ranking, len(boards))
	for i, board := range boards {
		if rankings[i], err = s.arcade.PublicRanking(ctx, s.clientOf(r), board, limit); err != nil {
			if s.putOff(w); ctx.Err() == nil {
				s.arcade.Log.Error("cannot read a past board", "err", err)
			}
			return nil, domain.Refusal("that board cannot be read just now; try again in a moment")
		}
	}
	return rankings, nil
}

// readQuery takes the options of the top command. It returns at least one board, or a domain.Refusal.
func (s *site) readQuery(raw string) (boards []domain.Board, limit int, err error) {
	if len(raw) > maxQuery {
		return nil, 0, domain.Refusef("the query is longer than %d bytes", maxQuery)
	}
	values, err := url.ParseQuery(raw)
	if err != nil {
		return nil, 0, domain.Refusal("the query is malformed: expected game=GAME&mode=MODE")
	}
	limit = service.UsualEntries
	if typed := names.Key(values.Get("limit")); typed != "" {
		if limit, _ = strconv.Atoi(typed); limit < 1 || limit > service.MostEntries {
			return nil, 0, domain.Refusef("the limit must be a number from 1 to %d", service.MostEntries)
		}
	}
	if values.Has("league") {
		return nil, 0, domain.Refusal("a league's boards are for its members, and so not on the web: use top --league over SSH")
	}
	wanted := service.BoardQuery{
		Game: values.Get("game"), Mode: values.Get("mode"), Period: values.Get("period"), Date: values.Get("date"), Bots: values.Has("bots"),
	}
	if values.Get("bots") != "" {
		if wanted.Bots, err = strconv.ParseBool(names.Key(values.Get("bots"))); err != nil {
			return nil, 0, domain.Refusal("bots must be true or false")
		}
	}
	boards, err = s.arcade.SelectBoards(wanted)
	return boards, limit, err
}
