package cli

import (
	"sync/atomic"
	"time"

	"example.com/arcade/arcade/internal/game"
	"example.com/arcade/arcade/internal/service"
	"example.com/arcade/arcade/internal/term"
)

// replayLines prints a run's events as fast as the client takes them.
func replayLines(s *session, id string) error {
	s.ignoreInput()
	tape, err := s.visit.Replay(id)
	if err != nil {
		return err
	}
	story := &game.Story{Out: &s.out, JSON: s.json(), Game: tape.Game, Mode: tape.Run.Mode, Role: game.Replaying, Player: tape.Run.Name}
	for s.visit.Context().Err() == nil {
		frame := tape.Frame()
		if story.Tell(frame); frame.Result != nil {
			story.End(*frame.Result)
			return nil
		}
		if err := s.out.Err(); err != nil {
			return err
		}
		tape.Step()
	}
	story.Leave("the replay was cut short")
	return nil
}

// lineWatcher follows one run of another player's.
type lineWatcher struct {
	*lineMode
	live service.Watcher
	// last keeps the run's final frame, which a rematch could replace before a slow watcher saw it.
	last    atomic.Pointer[game.Frame]
	leaving bool
	news    lineNews
}

func watchLines(s *session, name string) error {
	live, err := s.visit.WatchPlayer(name)
	if err != nil {
		return err
	}
	defer live.Leave()
	s.terminal.Mark(term.Bookmark{Path: service.PagePath("watch", name)})
	story := game.Story{Game: live.Game, Mode: live.Mode, Role: game.Watching, Player: live.Name()}
	w := &lineWatcher{lineMode: newLineMode(s, story), live: live}
	defer live.Changed().Listen(func() { _, _ = w.latest() })()
	w.loop(w, live.Changed(), &live.Audience, &s.visit.News)
	defer w.news.markTold(s)

	frame, err := w.latest()
	if err != nil {
		w.story.Leave(err.Error())
		return err
	}
	if w.story.Tell(frame); frame.Result != nil {
		w.story.End(*frame.Result)
	} else {
		w.story.Leave("the watching ended before the game did")
	}
	return nil
}

func (w *lineWatcher) latest() (game.Frame, error) {
	frame, err := w.live.Frame()
	if frame.Result != nil {
		w.last.CompareAndSwap(nil, new(frame))
	}
	if last := w.last.Load(); last != nil {
		frame = *last
	}
	return frame, err
}

func (w *lineWatcher) advance(time.Time) (alarm time.Time, finished bool) {
	frame, err := w.latest()
	if w.leaving || err != nil {
		return time.Time{}, true
	}
	if w.story.Tell(frame); !w.live.InContest() {
		w.news.tell(w.lineMode)
	}
	return time.Time{}, frame.Result != nil
}

// hear goes on past the end of the input, so that a watcher needs none.
func (w *lineWatcher) hear(in input) { w.leaving = w.leaving || in.kind == quit }
