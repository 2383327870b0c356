package cli

import (
	"sync/atomic"
	"time"

	"example.com/arcade/arcade/internal/front/cli/narrate"
	"example.com/arcade/arcade/internal/hall"
	"example.com/arcade/arcade/internal/live"
	"example.com/arcade/arcade/internal/play"
)

// tellReplay prints a run's events as fast as the client takes them.
func (s *session) tellReplay(id string) error {
	s.ignoreInput()
	tape, err := s.visit.Replay(id)
	if err != nil {
		return err
	}
	story := s.stage(narrate.Scene{Game: tape.Game, Mode: tape.Run.Mode, Role: narrate.Replaying, Player: tape.Run.Name}).story
	for s.ctx().Err() == nil {
		frame := tape.Frame()
		if story.Follow(frame); frame.Result != nil {
			story.End(*frame.Result, false)
			return nil
		}
		// Writing nothing finds out whether the client is still there.
		if _, err := s.out().Write(nil); err != nil {
			return err
		}
		tape.Step()
	}
	story.Leave("the replay was cut short")
	return nil
}

// watchAct follows one run of another player's.
type watchAct struct {
	*stage
	show *live.Show
	// last keeps the run's final frame, which a rematch could replace before a slow watcher saw it.
	last    atomic.Pointer[play.Frame]
	leaving bool
}

func (s *session) tellShow(name string) error {
	show, leave, err := s.visit.Watch(name)
	if err != nil {
		return err
	}
	defer leave()
	scene := narrate.Scene{Game: show.Game, Mode: show.Mode, Role: narrate.Watching, Player: show.Account.Player().Name}
	a := &watchAct{stage: s.stage(scene), show: show}
	defer show.Frames.Listen(func() { a.latest() })()
	a.perform(a, &show.Frames.Signal, &show.Audience)

	if show.Private() {
		a.story.Leave(hall.ErrPrivate.Error())
		return hall.ErrPrivate
	}
	frame := a.latest()
	if a.story.Follow(frame); frame.Result != nil {
		a.story.End(*frame.Result, false)
	} else {
		a.story.Leave("the watching ended before the game did")
	}
	return nil
}

func (a *watchAct) latest() play.Frame {
	frame := a.show.Frames.Get()
	if frame.Result != nil {
		a.last.CompareAndSwap(nil, new(frame))
	}
	if last := a.last.Load(); last != nil {
		return *last
	}
	return frame
}

func (a *watchAct) advance(time.Time) (alarm time.Time, finished bool) {
	if a.leaving || a.show.Private() {
		return time.Time{}, true
	}
	frame := a.latest()
	a.story.Follow(frame)
	return time.Time{}, frame.Result != nil
}

// hear goes on past the end of the input, so that a watcher needs none.
func (a *watchAct) hear(in input) { a.leaving = a.leaving || in.kind == quit }
