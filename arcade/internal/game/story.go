package game

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"
	"time"

	"example.com/arcade/arcade/internal/cmdline"
	"example.com/arcade/arcade/internal/names"
	"example.com/arcade/arcade/internal/phrase"
	"example.com/arcade/engine"
)

// Narration is how a game is told in line mode, in all its modes.
type Narration struct {
	// Voice picks the voice for a story by its first view.
	Voice func(s *Story, first engine.View) Voice
	// Progress, if set, says more of a ghost than its score does.
	Progress func(ghost engine.View) string
	// Ignored, if set, is the engine's answer to input that is no move and no mistake.
	Ignored error
}

// Voice tells one kind of view. It may miss any frame but the last.
type Voice interface {
	// HowTo is for a player who is about to start.
	HowTo() string
	// Follow tells what has changed since it was last called.
	Follow(Frame) Turn
	// Conclude says how the game ended.
	Conclude(last engine.View) Conclusion
}

// Turn is where the player stands in a frame.
type Turn struct {
	// Clock is the time that they have to answer; 0 if there is no hurry.
	Clock time.Duration
	// Early means that a move which is refused now will be welcome in a moment.
	Early bool
}

// Role is what the listener has to do with the game.
type Role uint8

// The roles.
const (
	Playing Role = iota
	Watching
	Replaying
)

// Story tells one run in lines: JSON events for programs, or short sentences
// that are written to be heard. It works from frames alone, so one voice serves
// playing, watching and replays. It leaves write errors to Out.
type Story struct {
	Out  io.Writer
	Game *Definition
	Mode string
	JSON bool
	Role Role
	// Player is whose side a watcher or a replay takes.
	Player string

	voice     Voice
	frame     Frame
	turn      Turn
	reminders reminders
	// ghostTold is what was last said of the ghost.
	ghostTold string
}

// Begun reports whether the start has been told, which takes a frame with a view.
func (s *Story) Begun() bool { return s.voice != nil }

// Ready reports whether the game has come far enough to take a move.
func (s *Story) Ready() bool { return s.Begun() && !s.turn.Early }

// Seat is that of the player whose story this is.
func (s *Story) Seat() engine.Seat { return s.frame.Seat }

// Tell tells what has happened since the last frame that it was given.
func (s *Story) Tell(frame Frame) {
	if frame.View == nil {
		return
	}
	wasPaused := s.frame.Phase == Paused
	if s.frame = frame; s.Role != Playing {
		s.frame.Ghost = nil
	}
	if !s.Begun() {
		s.begin()
	}
	if frame.Phase == Paused || frame.Hidden(s.Game.Pacing) {
		if s.reminders = (reminders{}); frame.Phase == Paused && !wasPaused && !frame.Ended {
			s.Emit(s.Event("pause", "Paused.", s.whyPaused()))
		}
		return
	}
	s.turn = s.voice.Follow(frame)
	s.tellGhost()
	s.setReminders()
}

func (s *Story) whyPaused() string {
	switch {
	case s.Role != Playing:
		return ""
	case s.frame.GoingOnUnranks:
		return SixthPause + " Press Enter to play on, or type quit."
	}
	return "Your connection stalled. Press Enter to go on."
}

func (s *Story) begin() {
	s.voice = s.Game.Narration.Voice(s, s.frame.View)
	words, opponent := s.Game.Title+", "+s.Mode, ""
	if s.Mode == engine.Duel {
		opponent = s.Who(1 - s.Seat())
		words += " against " + opponent
	}
	switch s.Role {
	case Playing:
		words += ".\n" + s.voice.HowTo() + " Type quit to stop."
	case Watching:
		words = "Watching " + s.Player + ": " + words + ". Type quit to stop."
	case Replaying:
		words = "A replay of " + s.Player + ": " + words + "."
	}
	s.Emit(struct {
		Event
		Game     string `json:"game"`
		Mode     string `json:"mode"`
		Player   string `json:"player,omitempty"`
		Opponent string `json:"opponent,omitempty"`
	}{s.Event("start", words), s.Game.Name, s.Mode, s.Player, opponent})
}

// Who names a seat, as the subject of a verb in the past tense.
func (s *Story) Who(seat engine.Seat) string {
	return cmp.Or(s.frame.name(seat, s.Role == Playing), "Somebody")
}

// Invalid tells why some input was no move. The end of the game speaks for itself.
func (s *Story) Invalid(why error) {
	if errors.Is(why, engine.ErrOver) || errors.Is(why, s.Game.Narration.Ignored) {
		return
	}
	message := names.Printable(why.Error())
	s.Emit(struct {
		Event
		Message string `json:"message"`
	}{s.Event("invalid", phrase.Sentence(message)), message})
}

// Say adds a line for people. Programs get nothing.
func (s *Story) Say(format string, args ...any) {
	if !s.JSON {
		fmt.Fprintf(s.Out, format+"\n", args...)
	}
}

// Event is embedded in every event, ahead of that event's own fields.
type Event struct {
	Name string `json:"event"`
	// Ghost is the ghost's score at this point of a challenge.
	Ghost *int `json:"ghost,omitempty"`
	// Words are the event as people get it.
	Words string `json:"-"`
}

func (e Event) spoken() string { return e.Words }

// Event starts an event, with those of its sentences that are not empty.
func (s *Story) Event(name string, sentences ...string) Event {
	sentences = slices.DeleteFunc(sentences, func(sentence string) bool { return sentence == "" })
	event := Event{Name: name, Words: strings.Join(sentences, " ")}
	if ghost := s.frame.Ghost; ghost != nil {
		event.Ghost = new(ghost.Score())
	}
	return event
}

// Emit writes an event: an Event, or a struct that embeds one.
func (s *Story) Emit(event interface{ spoken() string }) {
	if s.JSON {
		_ = cmdline.WriteJSON(s.Out, event) // events always encode
	} else if words := event.spoken(); words != "" {
		fmt.Fprintln(s.Out, words)
	}
}

// reminders are the few times at which a running clock is read out.
type reminders struct {
	deadline time.Time
	// marks are the times left that are still to be announced, the longest first.
	marks []time.Duration
}

// setReminders keeps the first half of any clock quiet.
func (s *Story) setReminders() {
	if s.JSON || s.Role != Playing || s.frame.Ended || s.turn.Clock == 0 {
		s.reminders = reminders{}
		return
	}
	deadline := s.frame.At.Add(s.turn.Clock)
	if deadline.Equal(s.reminders.deadline) {
		return
	}
	s.reminders = reminders{deadline: deadline}
	for _, mark := range []time.Duration{30 * time.Second, 10 * time.Second, 5 * time.Second} {
		if s.turn.Clock >= 2*mark {
			s.reminders.marks = append(s.reminders.marks, mark)
		}
	}
}

// Remind reads the clock out if that is due, and returns when it next will
// be; the zero time means never.
func (s *Story) Remind(now time.Time) time.Time {
	r := &s.reminders
	left, due := r.deadline.Sub(now), false
	for len(r.marks) > 0 && left <= r.marks[0] {
		r.marks, due = r.marks[1:], true
	}
	if due && phrase.Seconds(left) > 0 {
		s.Say("%s left.", phrase.Count(phrase.Seconds(left), "second", "seconds"))
	}
	if len(r.marks) == 0 {
		return time.Time{}
	}
	return r.deadline.Add(-r.marks[0])
}

func (s *Story) tellGhost() {
	ghost := s.frame.Ghost
	if ghost == nil {
		return
	}
	progress := fmt.Sprint("score ", ghost.Score())
	if ghost.Ended {
		progress = "finished with " + progress
	} else if more := s.Game.Narration.Progress; more != nil {
		progress += ", " + more(ghost.View)
	}
	switch s.ghostTold {
	case progress:
	case "":
		s.Say("You race the ghost of %s, who scored %d.", ghost.Run.Name, ghost.Run.Score)
	default:
		s.Say("Ghost: %s.", progress)
	}
	s.ghostTold = progress
}

func (s *Story) tellGhostVerdict(score int) {
	switch ghost := s.frame.Ghost; {
	case ghost == nil:
	case score > ghost.Run.Score:
		s.Say("You beat the ghost's %d.", ghost.Run.Score)
	case score == ghost.Run.Score:
		s.Say("You matched the ghost.")
	default:
		s.Say("The ghost won, with %d.", ghost.Run.Score)
	}
}
