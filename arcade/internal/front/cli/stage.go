package cli

import (
	"time"

	"example.com/arcade/arcade/internal/feed"
	"example.com/arcade/arcade/internal/front/cli/narrate"
	"example.com/arcade/arcade/internal/hall"
)

// act is what goes on in line mode: a run, a duel, the arena or watching.
type act interface {
	// advance tells what has happened. It says when the act next needs a turn
	// of its own, if ever, and whether it is finished.
	advance(now time.Time) (alarm time.Time, finished bool)
	hear(input)
}

// stage runs an act on the session's own goroutine, so that events, echoes and
// notices never cross. Only the blocking read is elsewhere.
type stage struct {
	*session
	story    *narrate.Story
	keyboard keyboard
	notice   hall.Notice
}

func (s *session) stage(scene narrate.Scene) *stage {
	st := &stage{session: s, keyboard: &pipe{}}
	switch {
	case s.term.TTY && s.json():
		st.keyboard = &editor{echo: s.term.Text(s.term.Err), arrows: scene.Game.Stepped}
	case s.term.TTY:
		st.keyboard = &editor{echo: s.out(), arrows: scene.Game.Stepped}
	}
	scene.JSON = s.json()
	st.story = s.Narrators[scene.Game.Name]().Tell(st, scene)
	return st
}

// Write takes the story's lines.
func (st *stage) Write(lines []byte) (int, error) {
	st.keyboard.stepAside()
	return st.out().Write(lines)
}

// aside says something that is no event, and so is kept out of a program's stdout.
func (st *stage) aside(format string, args ...any) {
	st.keyboard.stepAside()
	if st.json() {
		st.warn(format, args...)
	} else {
		st.say(format, args...)
	}
}

// perform returns when the act is finished, the visit ends or the client cannot be written to.
func (st *stage) perform(a act, cues ...*feed.Signal) {
	wakes := make(chan struct{}, 1)
	for _, cue := range append(cues, &st.visit.Notice.Signal) {
		defer cue.Listen(func() {
			select {
			case wakes <- struct{}{}:
			default:
			}
		})()
	}
	chunks, done := make(chan []byte), make(chan struct{})
	defer close(done)
	go pump(st.term.In, chunks, done)
	timer := time.NewTimer(time.Hour)
	defer timer.Stop()

	for {
		alarm, finished := a.advance(time.Now())
		if finished {
			return
		}
		st.showNotice()
		st.keyboard.comeBack()
		if st.flush() != nil {
			return
		}
		if timer.Stop(); !alarm.IsZero() {
			timer.Reset(time.Until(alarm))
		}
		select {
		case chunk, open := <-chunks:
			if st.deliver(a, chunk, open); !open {
				chunks = nil
			}
		case <-wakes:
		case <-timer.C:
		case <-st.ctx().Done():
			return
		}
	}
}

// deliver lets the act catch up before each input, so that every answer follows its question.
func (st *stage) deliver(a act, chunk []byte, open bool) {
	hear := func(in input) {
		if _, finished := a.advance(time.Now()); !finished {
			a.hear(in)
			a.advance(time.Now())
		}
	}
	if open {
		st.visit.Touch()
		st.keyboard.feed(chunk, hear)
		return
	}
	if last := lineOf(st.keyboard.rest()); last != (input{}) {
		hear(last)
	}
	hear(input{kind: exhausted})
}

func (st *stage) showNotice() {
	if notice := st.visit.Notice.Get(); notice != st.notice {
		if st.notice = notice; notice.Text != "" {
			st.aside("Notice: %s", notice.Text)
		}
	}
}

// sooner treats the zero time as never.
func sooner(a, b time.Time) time.Time {
	if a.IsZero() || !b.IsZero() && b.Before(a) {
		return b
	}
	return a
}
