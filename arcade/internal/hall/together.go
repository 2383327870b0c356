package hall

import (
	"slices"
	"strings"
	"sync"
	"unicode"
	"unicode/utf8"

	"example.com/arcade/arcade/internal/domain"
	"example.com/arcade/arcade/internal/live"
	"example.com/arcade/arcade/internal/names"
	"example.com/arcade/arcade/internal/play"
	"example.com/arcade/engine"
)

// MaxRoom is the most characters of a room code.
const MaxRoom = 32

// Room is a room code as it is compared and shown.
func Room(code string) (string, error) {
	room := strings.Join(strings.Fields(names.Key(code)), "-")
	foreign := func(r rune) bool { return !unicode.In(r, unicode.L, unicode.M, unicode.N) && r != '-' && r != '_' }
	if room == "" || utf8.RuneCountInString(room) > MaxRoom || strings.ContainsFunc(room, foreign) {
		return "", domain.Refusef("a room code is 1 to %d letters, digits, - or _", MaxRoom)
	}
	return room, nil
}

// Duel waits for whoever gives the same room code, or with none for anyone.
func (v *Visit) Duel(gameName, room string, front play.Front) (duel *live.Duel, err error) {
	game, err := v.Hall.Game(gameName)
	if err != nil {
		return nil, err
	}
	if _, err := Mode(game, engine.Duel); err != nil {
		return nil, err
	}
	if room != "" {
		if room, err = Room(room); err != nil {
			return nil, err
		}
	}
	err = v.sit(func() (play.Seat, *live.Show, error) {
		if duel, err = v.Hall.Floor.Duel(v.Account, game, room, front); err != nil {
			return nil, nil, err
		}
		return duel, &live.Show{Game: game, Mode: engine.Duel, Frames: &duel.Public, Progress: &duel.Public.Signal}, nil
	})
	return duel, err
}

// Arena drops the visitor into the shared Snake field.
func (v *Visit) Arena(front play.Front) (seat *live.ArenaSeat, err error) {
	i := slices.IndexFunc(v.Hall.Games, func(game play.Game) bool {
		_, has := game.Mode(engine.Arena)
		return has
	})
	if i < 0 {
		return nil, domain.Refusal("this arcade has no arena")
	}
	game := v.Hall.Games[i]
	err = v.sit(func() (play.Seat, *live.Show, error) {
		seat = v.Hall.Floor.Arena(v.Account, game, front)
		return seat, &live.Show{Game: game, Mode: engine.Arena, Frames: seat.Frames(), Progress: &seat.Frames().Signal}, nil
	})
	return seat, err
}

// Watch is WatchShow for the game of a player who is known by name.
func (v *Visit) Watch(name string) (show *live.Show, leave func(), err error) {
	key := names.Key(name)
	err = domain.Refusef("%q is not playing right now", names.Printable(name))
	for _, listing := range v.Hall.Floor.Listings() {
		if names.Key(listing.Name()) != key {
			continue
		}
		if leave, err = v.WatchShow(listing.Show); err == nil {
			return listing.Show, leave, nil
		}
	}
	return nil, nil, err
}

// WatchShow joins a game's audience, which is not idling, until leave is
// called. The front must leave when the game ends, and when the show's
// Audience signal finds it Private.
func (v *Visit) WatchShow(show *live.Show) (leave func(), err error) {
	if show.Private() {
		return nil, ErrPrivate
	}
	if err := v.maySee(show.Game.Name, show.Day); err != nil {
		return nil, err
	}
	unwatch, release := show.Watch(), v.stayAwake()
	return sync.OnceFunc(func() { unwatch(); release() }), nil
}

// ErrPrivate turns a watcher away.
const ErrPrivate = domain.Refusal("that player has turned watching off")

// SetSettings changes the player's settings, and sends away watchers who are no longer welcome.
func (v *Visit) SetSettings(settings domain.Settings) error {
	err := v.Account.SetSettings(v.ctx, settings)
	me := v.Account.Player().ID
	for _, listing := range v.Hall.Floor.Listings() {
		if listing.Player == me {
			listing.Show.Audience.Notify()
		}
	}
	return err
}
