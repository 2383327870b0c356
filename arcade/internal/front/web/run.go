package web

import (
	"context"
	"errors"
	"fmt"
	"net/http"
	"time"

	"example.com/arcade/arcade/internal/domain"
	"example.com/arcade/arcade/internal/phrase"
	"example.com/arcade/arcade/internal/play"
	"example.com/arcade/arcade/internal/players"
	"example.com/arcade/engine"
)

const (
	maxRunID = 64
	errBusy  = domain.Refusal("many runs are being looked at just now; try again in a moment")
)

type runPage struct {
	frame
	Run                    domain.Run
	GameTitle, Time, Date  string
	Standing, BoardLink    string
	Rank, Of               int
	Replay, Challenge, Try string
	// Sealed is set for a run on a daily that is still in play. It has no Picture.
	Sealed  bool
	Picture picture
}

func (runPage) template() string { return "run.html" }

func (s *site) run(w http.ResponseWriter, r *http.Request) {
	if len(r.PathValue("id")) > maxRunID {
		s.notFound(w, r)
		return
	}
	p, err := s.runPage(r.Context(), r.PathValue("id"))
	_, refused := domain.Explain(err)
	switch {
	case err == nil:
		s.render(w, http.StatusOK, p)
	case errors.Is(err, errBusy):
		s.hall.Metrics.Refused("web_busy")
		w.Header().Set("Retry-After", "5")
		s.problem(w, http.StatusServiceUnavailable, err)
	case refused:
		s.problem(w, http.StatusNotFound, err)
	case r.Context().Err() == nil:
		s.hall.Log.Error("cannot show a run on the web", "err", err)
		s.problem(w, http.StatusServiceUnavailable, err)
	}
}

func (s *site) runPage(ctx context.Context, id string) (runPage, error) {
	select {
	case s.replays <- struct{}{}:
		defer func() { <-s.replays }()
	case <-time.After(patience):
		return runPage{}, errBusy
	case <-ctx.Done():
		return runPage{}, ctx.Err()
	}
	ctx, cancel := context.WithTimeout(ctx, patience)
	defer cancel()
	run, err := s.hall.Club.Run(ctx, id)
	if err != nil {
		return runPage{}, err
	}
	game, err := s.hall.Game(run.Game)
	if err != nil {
		return runPage{}, err
	}
	p := s.describe(game, run)
	if p.Sealed {
		return p, nil
	}
	tape, err := s.hall.Tape(run)
	if err != nil {
		return runPage{}, err
	}
	_, moves := tape.Position()
	tape.Seek(moves - 1)
	before := tape.Frame().View
	tape.Step()
	p.Picture = draw(before, tape.Frame())
	return p, nil
}

func (s *site) describe(game play.Game, run domain.Run) runPage {
	mode, _ := game.Mode(run.Mode)
	p := runPage{
		frame: s.frame(
			fmt.Sprintf("%s scored %d in %s", run.Name, run.Score, game.Title),
			"Can you do better? "+s.playLine(game, mode),
		),
		Run: run, GameTitle: game.Title, Time: phrase.Minutes(run.Elapsed), Date: run.At.UTC().Format("2 Jan 2006"),
		Replay: s.hall.Command("replay "+run.ID, true), Try: s.playLine(game, mode),
		Sealed: players.InPlay(run.Day),
	}
	p.Game = game.Name
	if !mode.Shared {
		p.Challenge = s.hall.Command("challenge "+run.ID, true)
	}
	s.place(&p)
	return p
}

// place finds the run on the longest period's board that has it.
func (s *site) place(p *runPage) {
	run, boards := p.Run, s.hall.Club.Boards()
	if !run.Ranked {
		p.Standing = "Unranked"
		return
	}
	board := domain.Board{Game: run.Game, Mode: run.Mode, Period: domain.AllTime, Bots: run.Bot}
	p.Standing, p.BoardLink = "Not this player's best", boardLink(board)
	if run.Mode == engine.Duel {
		p.Standing = "Rated duel"
		return
	}
	periods := domain.Periods()
	if run.Day >= domain.DayOf(time.Now()) {
		periods = []domain.Period{domain.Today}
	}
	for _, board.Period = range periods {
		if entry, ok := boards.Find(board, run.Player); ok && entry.Run == run.ID {
			p.Rank, p.Of, p.Standing, p.BoardLink = entry.Rank, boards.Size(board), board.Period.Words(), boardLink(board)
			return
		}
	}
}
