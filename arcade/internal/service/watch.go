package service

import (
	"context"
	"sync"

	"example.com/arcade/arcade/internal/domain"
	"example.com/arcade/arcade/internal/names"
)

// ErrPrivate turns a watcher away.
const ErrPrivate = domain.Refusal("that player has turned watching off")

// WatchPlayer is Watch for the game of a player who is known by name. It may wait.
func (v *Visit) WatchPlayer(name string) (live *LiveGame, leave func(), err error) {
	key := names.Key(name)
	err = domain.Refusef("%s is not playing right now", names.Quote(name))
	for _, listing := range v.Service.Listings() {
		if names.Key(listing.Player().Name) != key {
			continue
		}
		if leave, err = v.Watch(listing.LiveGame); err == nil {
			return listing.LiveGame, leave, nil
		}
	}
	return nil, nil, err
}

// Watch joins a game's audience, which is not idling, until leave is called or
// the visit ends. The front must leave when the game ends, and when its
// Audience signal finds it Private. It may wait.
func (v *Visit) Watch(live *LiveGame) (leave func(), err error) {
	if live.Private() {
		return nil, ErrPrivate
	}
	if err := v.maySee(live.Game.Name, live.Day); err != nil {
		return nil, err
	}
	count := func(by int) {
		live.watchers.Add(int64(by))
		live.Audience.Notify()
		v.countWatching(by)
	}
	count(1)
	countOut := sync.OnceFunc(func() { count(-1) })
	stop := context.AfterFunc(v.ctx, countOut)
	return func() { stop(); countOut() }, nil
}
