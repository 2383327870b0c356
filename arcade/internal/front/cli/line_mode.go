package cli

import (
	"cmp"
	"time"

	"example.com/arcade/arcade/internal/feed"
	"example.com/arcade/arcade/internal/game"
	"example.com/arcade/arcade/internal/service"
	"example.com/arcade/arcade/internal/term"
)

// listener is a player or a watcher in line mode.
type listener interface {
	// advance tells what has happened. It says when it must next be called
	// although nothing has, if ever, and whether it is finished.
	advance(now time.Time) (alarm time.Time, finished bool)
	hear(input)
}

// lineMode tells a game on the session's own goroutine, so that events, echoes
// and notices never cross. Only the blocking read is elsewhere.
type lineMode struct {
	*session
	story    game.Story
	keyboard keyboard
	notice   service.Notice
}

func newLineMode(s *session, story game.Story) *lineMode {
	l := &lineMode{session: s, story: story, keyboard: &pipe{}}
	l.story.Out, l.story.JSON = l, s.json()
	switch arrows := story.Game.Pacing != game.Puzzle; {
	case s.terminal.TTY && s.json():
		l.keyboard = &editor{echo: s.out.Stderr, arrows: arrows}
	case s.terminal.TTY:
		l.keyboard = &editor{echo: &s.out, arrows: arrows}
	}
	return l
}

// Write takes the story's lines.
func (l *lineMode) Write(lines []byte) (int, error) {
	l.keyboard.stepAside()
	return l.out.Write(lines)
}

// aside says something that is no event, and so is kept out of a program's stdout.
func (l *lineMode) aside(format string, args ...any) {
	l.keyboard.stepAside()
	if l.json() {
		l.out.Warn(format, args...)
	} else {
		l.out.Say(format, args...)
	}
}

// loop returns when the listener is finished, the visit ends or the client cannot be written to.
func (l *lineMode) loop(a listener, signals ...*feed.Signal) {
	wakes, stop := feed.Wakes(append(signals, &l.visit.Notice.Signal)...)
	defer stop()
	chunks, done := make(chan chunk), make(chan struct{})
	defer close(done)
	go pump(asUTF8(l.terminal.In), chunks, done)
	timer := time.NewTimer(time.Hour)
	defer timer.Stop()

	for {
		alarm, finished := a.advance(time.Now())
		if finished {
			return
		}
		l.showNotice()
		l.keyboard.comeBack()
		if l.out.Flush() != nil {
			return
		}
		if timer.Stop(); !alarm.IsZero() {
			timer.Reset(time.Until(alarm))
		}
		select {
		case read, open := <-chunks:
			if l.deliver(a, read, open); !open {
				chunks = nil
			}
		case <-wakes:
		case <-timer.C:
		case <-l.visit.Context().Done():
			return
		}
	}
}

// deliver lets the listener catch up before each input, so that every answer follows its question.
func (l *lineMode) deliver(a listener, read chunk, open bool) {
	hear := func(in input) {
		if _, finished := a.advance(time.Now()); finished {
			return
		}
		// A line that must wait for the start is refused in its turn, by the game.
		if err := term.CheckText(in.text); err != nil && l.story.Role == game.Playing && l.story.Ready() {
			l.story.Invalid(err)
			return
		}
		in.at = cmp.Or(read.at, time.Now())
		a.hear(in)
		a.advance(time.Now())
	}
	if open {
		l.visit.Touch()
		l.keyboard.feed(read.data, hear)
		return
	}
	if last := lineOf(l.keyboard.rest()); last != (input{}) {
		hear(last)
	}
	hear(input{kind: exhausted})
}

func (l *lineMode) showNotice() {
	if notice := l.visit.Notice.Get(); notice != l.notice {
		if l.notice = notice; notice.Text != "" {
			l.aside("Notice: %s", notice.Text)
		}
	}
}
