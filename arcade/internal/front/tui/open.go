package tui

import (
	"errors"

	tea "charm.land/bubbletea/v2"

	"example.com/arcade/arcade/internal/domain"
	"example.com/arcade/arcade/internal/game"
	"example.com/arcade/arcade/internal/phrase"
	"example.com/arcade/arcade/internal/service"
	"example.com/arcade/arcade/internal/term"
	"example.com/arcade/engine"
)

// openMsg brings a screen that a command has made ready.
type openMsg struct {
	screen screen
	// replaces is set if it takes the top screen's place.
	replaces bool
}

func (s *session) show(opened openMsg) tea.Cmd {
	if len(s.stack) == 0 {
		s.stack = []screen{&lobby{session: s}}
	}
	if opened.replaces {
		return s.replace(opened.screen)
	}
	return s.push(opened.screen)
}

// open is the command that starts, replays or watches a game, or opens a contest.
func (s *session) open(opening service.Opening, replaces bool) tea.Cmd {
	window := s.window
	return s.awaitOpening(opening, func() (tea.Msg, error) {
		switch {
		case opening.Invite != "":
			request, err := s.visit.Invite(opening.Invite, opening.Play.Game)
			if err != nil {
				return nil, err
			}
			next, err := s.takeSeat(request, window)
			return openMsg{next, replaces}, err
		case opening.Play != nil:
			next, err := s.takeSeat(*opening.Play, window)
			return openMsg{next, replaces}, err
		case opening.Admin:
			_, err := s.visit.AsAdmin()
			return openMsg{&adminPage{session: s}, replaces}, err
		case opening.Contest != "":
			next, err := s.openContest(opening)
			return openMsg{next, replaces}, err
		case opening.Replay != "":
			tape, err := s.visit.Replay(opening.Replay)
			return openMsg{&replay{session: s, tape: tape, speed: normalSpeed}, replaces}, err
		}
		live, err := s.visit.WatchPlayer(opening.Watch)
		return openMsg{&watching{session: s, live: live}, replaces}, err
	})
}

// awaitOpening is await for work that another node may have to do. That node starts from the opening.
func (s *session) awaitOpening(opening service.Opening, do work) tea.Cmd {
	return s.await(func() (tea.Msg, error) {
		msg, err := do()
		if elsewhere, moves := errors.AsType[service.Elsewhere](err); moves {
			elsewhere.Opening = &opening
			err = elsewhere
		}
		return msg, err
	})
}

func (s *session) play(request service.Request) tea.Cmd {
	return s.open(service.Opening{Play: &request}, false)
}

func (s *session) openReplay(id string) tea.Cmd { return s.open(service.Opening{Replay: id}, false) }

func (s *session) takeSeat(request service.Request, window term.Size) (screen, error) {
	if terms, err := s.arcade.Check(request); err == nil {
		// A held run's countdown must not start behind a notice either.
		terms.Attempt = terms.Attempt || request.Resume != ""
		if err := checkWindow(terms, window); err != nil {
			return nil, err
		}
	}
	seat, err := s.visit.Play(request, game.FullScreen)
	if taken, is := errors.AsType[domain.RoomTaken](err); is {
		def, err := s.arcade.Game(taken.Game)
		return &roomTaken{session: s, game: def, taken: taken, again: request}, err
	}
	if err != nil {
		return nil, err
	}
	terms := seat.Terms()
	switch ghost := seat.Frame().Ghost; {
	case ghost != nil:
		request = service.Request{Challenge: ghost.Run.ID}
	case terms.Mode == engine.Daily:
		request = service.Request{Game: terms.Game.Name, Mode: terms.Game.Featured} // there is no second try
	default:
		request.Resume = ""
	}
	if terms.Mode == engine.Duel {
		return &waiting{session: s, seat: seat, again: request}, nil
	}
	return &playing{session: s, seat: seat, again: request}, nil
}

// checkWindow keeps a player out of a duel, and their daily attempt unspent,
// while their window cannot show the game. Other games wait behind a notice.
func checkWindow(terms game.Terms, window term.Size) error {
	if least := term.Phone; (terms.Attempt || terms.Mode == engine.Duel) && !window.Holds(least) {
		return domain.Refusef("this game needs a window of at least %dx%d", least.Width, least.Height)
	}
	return nil
}

func rules(def *game.Definition, mode string) term.Help {
	return term.Help{Title: title(def, mode), Text: def.Screen.Rules(mode), Touch: def.Screen.Touch, Picture: def.Screen.Poster}
}

func title(def *game.Definition, mode string) string { return def.Title + " · " + mode }

// boardTitle names a board in few words.
func boardTitle(board domain.Board) string {
	name := phrase.Capital(board.Game) + " " + board.Mode
	if board.Bots {
		name += " (bots)"
	}
	return name
}
