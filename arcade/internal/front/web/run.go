package web

import (
	"context"
	"fmt"
	"html/template"
	"net/http"
	"strings"
	"time"

	"example.com/arcade/arcade/internal/domain"
	"example.com/arcade/arcade/internal/game"
	"example.com/arcade/arcade/internal/phrase"
	"example.com/arcade/arcade/internal/service"
	"example.com/arcade/engine"
)

const errBusy = domain.Refusal("many pages are being looked at just now; try again in a moment")

type runPage struct {
	frame
	Run                   domain.Run
	GameTitle, Time, Date string
	Standing, BoardLink   string
	Rank, Of              int
	// Challenge is empty for a run that cannot be raced.
	Replay, Challenge, Try action
	// Sealed is set for a run whose daily or contest is still in play. It has no Picture.
	Sealed, Contest bool
	// Duel is set for a run whose score means little without its Ending.
	Duel bool
	// Opens is the time of day at which a sealed daily does.
	Opens string
	// Spoils is set if the picture and the replay give the answers away.
	Spoils  bool
	Picture template.HTML
	// Ending spoils nothing.
	Ending string
}

func (runPage) template() string { return "run.html" }

// action is one thing to do, over SSH and, if Link is set, in the browser.
type action struct{ Command, Link string }

func (s *site) action(command, path string) action {
	if !s.playable {
		path = ""
	}
	return action{command, path}
}

func (s *site) playAction(name, mode string) action {
	return s.action(s.arcade.PlayCommand(name, mode, ""), service.PlayPath(name, mode, ""))
}

func (s *site) run(w http.ResponseWriter, r *http.Request) {
	if len(r.PathValue("id")) > maxOperand {
		s.notFound(w, r)
		return
	}
	var p runPage
	err := s.withRun(r.Context(), r.PathValue("id"), func(def *game.Definition, run domain.Run, tape *game.Tape) (err error) {
		if p = s.describe(def, run, tape == nil); !p.Sealed {
			p.Picture, p.Ending, err = s.picture(tape)
		}
		return err
	})
	if err != nil {
		s.fail(w, r, err)
		return
	}
	s.render(w, http.StatusOK, p)
}

// withRun waits for its turn to open a run. A sealed one has no tape.
func (s *site) withRun(ctx context.Context, id string, use func(*game.Definition, domain.Run, *game.Tape) error) error {
	select {
	case s.replays <- struct{}{}:
		defer func() { <-s.replays }()
	case <-time.After(patience):
		return errBusy
	case <-ctx.Done():
		return ctx.Err()
	}
	ctx, cancel := context.WithTimeout(ctx, patience)
	defer cancel()
	run, tape, err := s.arcade.PublicRun(ctx, id)
	if err != nil {
		return err
	}
	def, err := s.arcade.Game(run.Game)
	if err != nil {
		return err
	}
	return use(def, run, tape)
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
	if tape.Run.Entrant.Contest != "" {
		caption = "Played in a contest" // a recording cannot tell the contest's end from leaving
	}
	if data != nil {
		err = s.pages.pictures[tape.Game.Name].Execute(&html, data)
	}
	return template.HTML(html.String()), caption, err // html/template has escaped it
}

func (s *site) describe(def *game.Definition, run domain.Run, sealed bool) runPage {
	p := runPage{
		Run: run, GameTitle: def.Title, Time: phrase.Minutes(run.Elapsed), Date: s.arcade.Calendar().Format(run.At, "2 Jan 2006"),
		Replay: s.action(s.arcade.Command("replay "+run.ID, true), "/replay/"+run.ID), Try: s.playAction(def.Name, run.Mode),
		Sealed: sealed, Contest: run.Entrant.Contest != "", Spoils: def.Pacing == game.Puzzle,
	}
	if sealed && !p.Contest {
		p.Opens = s.arcade.Calendar().ClockWords(s.arcade.OpensAt(run.Day))
		p.Try = s.playAction(def.Name, engine.Daily)
	}
	if line, challenge := s.arcade.ShareCommand(run); challenge && !sealed {
		p.Challenge = s.action(line, "/challenge/"+run.ID)
	}
	invitation := "Can you do better? " + p.Try.Command
	if s.playable {
		invitation = "Can you do better? Play in your browser, with nothing to install."
	}
	p.frame = s.frame(fmt.Sprintf("%s scored %d in %s", run.Name, run.Score, def.Title), invitation)
	if p.Duel = run.Mode == engine.Duel; p.Duel {
		p.frame = s.frame(run.Name+"'s duel in "+def.Title, "See how it went, move by move.")
	}
	p.Game = def.Name
	place := s.arcade.PlaceOf(run)
	switch p.BoardLink = boardLink(place.Board, s.arcade.Calendar().Today()); {
	case p.Contest:
		p.Standing, p.BoardLink = "In a contest", ""
	case !run.Ranked:
		p.Standing, p.BoardLink = "Unranked", ""
	case run.Mode == engine.Duel:
		p.Standing = "Rated duel"
	case place.Rank == 0:
		p.Standing = "Not this player's best"
	default:
		p.Rank, p.Of, p.Standing = place.Rank, place.Of, place.Board.Period.Words()
		p.BoardLink = linkToEntry(place.Board, s.arcade.Calendar().Today(), run.Name)
	}
	return p
}
