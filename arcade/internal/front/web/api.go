package web

import (
	"encoding/json"
	"net/http"
	"net/url"
	"strconv"

	"example.com/arcade/arcade/internal/domain"
	"example.com/arcade/arcade/internal/names"
	"example.com/arcade/arcade/internal/service"
)

const maxQuery = 512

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
	_ = json.NewEncoder(w).Encode(s.arcade.EntriesJSON(asked.boards, asked.limit)) // likewise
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
	asked := query{limit: service.UsualEntries}
	if limit := names.Key(values.Get("limit")); limit != "" {
		if asked.limit, _ = strconv.Atoi(limit); asked.limit < 1 || asked.limit > service.MostEntries {
			return query{}, domain.Refusef("the limit must be a number from 1 to %d", service.MostEntries)
		}
	}
	wanted := service.BoardQuery{Game: values.Get("game"), Mode: values.Get("mode"), Period: values.Get("period"), Bots: values.Has("bots")}
	if values.Get("bots") != "" {
		if wanted.Bots, err = strconv.ParseBool(names.Key(values.Get("bots"))); err != nil {
			return query{}, domain.Refusal("bots must be true or false")
		}
	}
	asked.boards, err = s.arcade.SelectBoards(wanted)
	return asked, err
}
