// Package tui is the full-screen arcade: the lobby, the boards, the profile,
// and the frame around every game. It knows the games only as cabinets, and
// never saves a run itself.
package tui

import (
	"fmt"

	"example.com/arcade/arcade/internal/domain"
	"example.com/arcade/arcade/internal/front/tui/ui"
	"example.com/arcade/arcade/internal/hall"
	"example.com/arcade/arcade/internal/phrase"
	"example.com/arcade/arcade/internal/play"
	"example.com/arcade/arcade/internal/term/terminal"
	"example.com/arcade/engine"
)

// Cabinets are the games' screens, by game name.
type Cabinets map[string]ui.Cabinet

// app is what every screen of one session shares.
type app struct {
	*ui.Session
	hall     *hall.Hall
	cabinets Cabinets
	// unreported is a game whose result the player has not been shown.
	unreported play.Seat
}

// Run shows the arcade until the visitor leaves. An opening that is refused
// comes back as an error, with the terminal untouched.
func (cabinets Cabinets) Run(visit *hall.Visit, term *terminal.Terminal, opening hall.Opening) error {
	a := &app{hall: visit.Hall, cabinets: cabinets}
	err := ui.Run(visit, term, func(s *ui.Session) error {
		a.Session = s
		s.Push(newLobby(a))
		screen, err := a.open(opening)
		if screen != nil {
			s.Push(screen)
		}
		return err
	})
	if a.unreported != nil {
		report(term, a.unreported.Finish())
	}
	return err
}

// report tells a player who left in mid-run what became of it.
func report(term *terminal.Terminal, result play.Result) {
	out, run := term.Text(term.Out), result.Run
	switch {
	case result.Unsaved != "":
		fmt.Fprintf(out, "You scored %d, but %s.\n", run.Score, result.Unsaved)
	case run.ID != "":
		fmt.Fprintf(out, "Your %s run is saved with a score of %d.\n", run.Game, run.Score)
	}
}

// open makes the screen for an opening; the lobby has none.
func (a *app) open(opening hall.Opening) (ui.Screen, error) {
	if err := a.checkWindow(opening); err != nil {
		return nil, err
	}
	switch {
	case opening.Solo != nil:
		run, err := a.Visit.Start(*opening.Solo, play.Screen)
		if err != nil {
			return nil, err
		}
		if run.Terms().Attempt {
			// There is no second try at a daily, so "again" is the game's own mode.
			opening = hall.Opening{Solo: &hall.Choice{Game: opening.Solo.Game, Mode: run.Terms().Game.Featured}}
		}
		return newPlaying(a, run, opening), nil
	case opening.Challenge != "":
		run, err := a.Visit.Challenge(opening.Challenge, play.Screen)
		if err != nil {
			return nil, err
		}
		return newPlaying(a, run, opening), nil
	case opening.Duel != "":
		duel, err := a.Visit.Duel(opening.Duel, opening.Room, play.Screen)
		if err != nil {
			return nil, err
		}
		return &waiting{app: a, duel: duel, opening: opening, since: a.Now}, nil
	case opening.Arena:
		seat, err := a.Visit.Arena(play.Screen)
		if err != nil {
			return nil, err
		}
		return newPlaying(a, seat, opening), nil
	case opening.Replay != "":
		return openReplay(a, opening.Replay)
	case opening.Watch != "":
		show, leave, err := a.Visit.Watch(opening.Watch)
		if err != nil {
			return nil, err
		}
		return newWatching(a, show, leave), nil
	}
	return nil, nil
}

// checkWindow keeps a player out of a duel, and their daily attempt unspent,
// while their window cannot show the game. Other games wait behind a notice.
func (a *app) checkWindow(opening hall.Opening) error {
	needs := terminal.Size{}
	switch {
	case opening.Duel != "":
		needs = a.needs(opening.Duel, engine.Duel)
	case opening.Solo != nil && opening.Solo.Mode == engine.Daily:
		needs = a.needs(opening.Solo.Game, engine.Daily)
	}
	if !a.Size().Holds(needs) {
		return domain.Refusef("this game needs a window of at least %dx%d", needs.Width, needs.Height)
	}
	return nil
}

// push opens a screen above this one, or says why not.
func (a *app) push(opening hall.Opening) {
	if screen, err := a.open(opening); !a.Failed(err) {
		a.Push(screen)
	}
}

// needs is the smallest window for a game's mode.
func (a *app) needs(game, mode string) terminal.Size {
	if needs := a.cabinets[game].Needs; needs != nil {
		return needs(mode)
	}
	return ui.Phone
}

func (a *app) rules(game play.Game, mode string) ui.Help {
	return ui.Help{Title: title(game, mode), Text: a.cabinets[game.Name].Rules(mode)}
}

func title(game play.Game, mode string) string { return game.Title + " · " + mode }

// boardTitle names a board in few words.
func boardTitle(board domain.Board) string {
	name := phrase.Capital(board.Game) + " " + board.Mode
	if board.Bots {
		name += " (bots)"
	}
	return name
}

// boardOf is where a mode's runs are best seen.
func boardOf(game, mode string, bots bool) domain.Board {
	return domain.Board{Game: game, Mode: mode, Period: hall.UsualPeriod(mode), Bots: bots}
}
