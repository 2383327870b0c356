package web

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"html/template"
	"net/http"
	"strings"
	"time"

	"example.com/arcade/arcade/internal/domain"
	"example.com/arcade/arcade/internal/game"
	"example.com/arcade/arcade/internal/phrase"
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
	Picture template.HTML
	Caption string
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
		s.putOff(w)
		s.problem(w, http.StatusServiceUnavailable, err)
	case refused:
		s.problem(w, http.StatusNotFound, err)
	case r.Context().Err() == nil:
		s.arcade.Log.Error("cannot show a run on the web", "err", err)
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
	run, tape, err := s.arcade.PublicRun(ctx, id)
	if err != nil {
		return runPage{}, err
	}
	def, err := s.arcade.Game(run.Game)
	if err != nil {
		return runPage{}, err
	}
	p := s.describe(def, run)
	if p.Sealed = tape == nil; !p.Sealed {
		p.Picture, p.Caption, err = s.picture(tape)
	}
	return p, err
}

// picture has the game draw how a run ended.
func (s *site) picture(tape *game.Tape) (_ template.HTML, caption string, err error) {
	_, moves := tape.Position()
	tape.Seek(moves - 1)
	before := tape.Frame().View
	tape.Step()
	last := tape.Frame()
	var html strings.Builder
	data, caption := tape.Game.Picture.Data(before, last)
	if data != nil {
		err = s.pages.pictures[tape.Game.Name].Execute(&html, data)
	}
	if last.Result != nil && last.Result.Outcome != "" {
		verbs := map[game.Outcome]string{game.Won: "Won against ", game.Lost: "Lost to ", game.Drawn: "Drew with "}
		caption = verbs[last.Result.Outcome] + cmp.Or(tape.Run.Opponent, "an opponent")
	}
	return template.HTML(html.String()), caption, err // html/template has escaped it
}

func (s *site) describe(def *game.Definition, run domain.Run) runPage {
	try := s.arcade.PlayCommand(def.Name, run.Mode, "")
	p := runPage{
		frame: s.frame(fmt.Sprintf("%s scored %d in %s", run.Name, run.Score, def.Title), "Can you do better? "+try),
		Run:   run, GameTitle: def.Title, Time: phrase.Minutes(run.Elapsed), Date: run.At.UTC().Format("2 Jan 2006"),
		Replay: s.arcade.Command("replay "+run.ID, true), Try: try,
	}
	p.Game = def.Name
	if line, challenge := s.arcade.ShareCommand(run); challenge {
		p.Challenge = line
	}
	place := s.arcade.PlaceOf(run)
	switch p.BoardLink = boardLink(place.Board); {
	case !run.Ranked:
		p.Standing, p.BoardLink = "Unranked", ""
	case run.Mode == engine.Duel:
		p.Standing = "Rated duel"
	case place.Rank == 0:
		p.Standing = "Not this player's best"
	default:
		p.Rank, p.Of, p.Standing = place.Rank, place.Of, place.Board.Period.Words()
	}
	return p
}
