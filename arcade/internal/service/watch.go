package service

import (
	"errors"

	"example.com/arcade/arcade/internal/domain"
	"example.com/arcade/arcade/internal/feed"
	"example.com/arcade/arcade/internal/game"
	"example.com/arcade/arcade/internal/names"
	"example.com/arcade/arcade/internal/nodes"
)

const errPrivate = domain.Refusal("that player has turned watching off")

// Watcher is a place in a game's audience, and the only way to another player's frames.
type Watcher struct {
	*LiveGame
	// Leave stops counting the visitor as a watcher, who is never idle. The end
	// of the visit does so too.
	Leave func()
}

// Frame is what watchers may see now. It fails once the player turns them away,
// which the Audience signal tells.
func (w Watcher) Frame() (game.Frame, error) {
	if w.Private() {
		return game.Frame{}, errPrivate
	}
	return w.seat.Public().Get(), nil
}

// Changed fires for each new frame.
func (w Watcher) Changed() *feed.Signal { return &w.seat.Public().Signal }

// Watch joins a game's audience, unless it would spoil a daily or a contest. It may wait.
func (v *Visit) Watch(live *LiveGame) (Watcher, error) {
	if live.Private() {
		return Watcher{}, errPrivate
	}
	if err := v.maySee(live.Game.Name, live.Day); err != nil {
		return Watcher{}, err
	}
	if live.InContest() && !v.account.Hosts(v.ctx, live.Entrant.Contest) {
		return Watcher{}, domain.Refusal("that player is in a contest, where only its host may watch")
	}
	if live.seat == nil {
		return Watcher{}, elsewhere(live.node, live.Name()+" is playing")
	}
	count := func(by int) {
		live.watchers.Add(int64(by))
		live.Audience.Notify()
		v.idle.watching.Add(int32(by))
		v.Touch()
	}
	count(1)
	return Watcher{live, v.atEnd(func() { count(-1) })}, nil
}

// WatchPlayer is Watch for the game of a player who is known by name. It may wait.
func (v *Visit) WatchPlayer(name string) (watcher Watcher, err error) {
	key := names.Key(name)
	notPlaying := domain.Refusef("%s is not playing right now", names.Quote(name))
	err = notPlaying
	for _, listing := range v.Service.Listings() {
		if err != nil && listing.seat != nil && names.Key(listing.Player().Name) == key {
			watcher, err = v.Watch(listing.LiveGame)
		}
	}
	for _, live := range v.Service.inContests() {
		// A nickname means something only to that contest's host.
		if err != nil && (names.Key(live.Player().Name) == key || names.Key(live.Nickname) == key && v.account.Hosts(v.ctx, live.Entrant.Contest)) {
			watcher, err = v.Watch(live)
		}
	}
	if errors.Is(err, notPlaying) && key != "" {
		err = v.find(nodes.Question{Kind: askPlaying, Text: key}, names.Quote(name)+" is playing", err)
	}
	return watcher, err
}
