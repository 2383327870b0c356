package tui

import (
	"slices"

	"example.com/arcade/arcade/internal/service"
	"example.com/arcade/arcade/internal/term"
)

// bookmark is the topmost screen that a browser can come back to. With none, it comes back to the lobby.
func (s *session) bookmark() term.Bookmark {
	for _, open := range slices.Backward(s.stack) {
		switch open := open.(type) {
		case *playing:
			if open.room == nil {
				return term.Bookmark{Busy: true, Held: open.terms.Held}
			}
		case *contestRoom:
			return term.Bookmark{Path: service.PagePath("join", open.place.Code), Nickname: open.place.Nickname, Busy: s.unreported}
		case *waiting:
			if terms := open.seat.Terms(); open.invitation == nil {
				return term.Bookmark{Path: service.PlayPath(terms.Game.Name, terms.Mode, terms.Room), Busy: true}
			}
		case *watching:
			return term.Bookmark{Path: service.PagePath("watch", open.live.Player().Name)}
		case *replay:
			return term.Bookmark{Path: service.PagePath("replay", open.tape.Run.ID)}
		}
	}
	return term.Bookmark{}
}
