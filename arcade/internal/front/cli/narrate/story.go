// Package narrate tells a game in lines: JSON events for programs, or short
// sentences that are written to be heard. It works from frames alone, so one
// narrator serves playing, watching and replays, and may miss any frame but
// the last. It reads no input and makes no move.
package narrate

import (
	"encoding/json"
	"fmt"
	"io"
	"slices"
	"strings"
	"time"

	"example.com/arcade/arcade/internal/names"
	"example.com/arcade/arcade/internal/play"
	"example.com/arcade/engine"
)

// Narrator knows how to tell one game, in all its modes.
type Narrator struct {
	// voice picks the voice for a story by its first view.
	voice func(s *Story, first engine.View) voice
	// pace, if set, says more of a ghost's progress than its score does.
	pace func(ghost engine.View) string
	// mute, if set, is the engine's answer to input that is no move and no mistake.
	mute error
}

// voice tells one kind of view.
type voice interface {
	// howTo is for a player who is about to start.
	howTo() string
	// follow tells what has changed since it was last called.
	follow(play.Frame) turn
	// conclude adds how the game ended.
	conclude(last engine.View, end *over)
}

// turn is where the player stands in a frame.
type turn struct {
	// clock is the time that they have to answer; 0 if there is no hurry.
	clock time.Duration
	// early means that a move which is refused now will be welcome in a moment.
	early bool
}

// Role is what the listener has to do with the game.
type Role uint8

// The roles.
const (
	Playing Role = iota
	Watching
	Replaying
)

// Scene is what a story is about, and who it is for.
type Scene struct {
	Game play.Game
	Mode string
	JSON bool
	Role Role
	// Player is whose side a watcher or a replay takes.
	Player string
	// Ghost is the run that is being challenged. The caller winds it on.
	Ghost *play.Tape
}

// Story is one telling of one run. It is not safe for concurrent use, and it
// leaves write errors to its writer.
type Story struct {
	scene    Scene
	narrator Narrator
	out      io.Writer
	encoder  *json.Encoder

	voice     voice
	seat      engine.Seat
	frame     play.Frame
	turn      turn
	reminders reminders
	ghost     ghost
}

// Tell opens a story, which begins with the first frame that has a view.
func (n Narrator) Tell(out io.Writer, scene Scene) *Story {
	s := &Story{scene: scene, narrator: n, out: out, encoder: json.NewEncoder(out)}
	s.encoder.SetEscapeHTML(false)
	return s
}

// Begun reports whether the start has been told.
func (s *Story) Begun() bool { return s.voice != nil }

// Ready reports whether the game has come far enough to take a move.
func (s *Story) Ready() bool { return s.Begun() && !s.turn.early }

// Follow tells what has happened since the last frame that it was given.
func (s *Story) Follow(frame play.Frame) {
	if frame.View == nil {
		return
	}
	wasPaused := s.frame.Paused
	s.frame = frame
	s.glanceAtGhost()
	if !s.Begun() {
		s.begin()
	}
	if frame.Paused {
		if !wasPaused {
			s.emit(s.head("pause", "Paused."))
		}
		return
	}
	s.turn = s.voice.follow(frame)
	s.tellGhost()
	s.setReminders()
}

type start struct {
	head
	Game     string `json:"game"`
	Mode     string `json:"mode"`
	Player   string `json:"player,omitempty"`
	Opponent string `json:"opponent,omitempty"`
}

func (s *Story) begin() {
	s.voice = s.narrator.voice(s, s.frame.View)
	event := start{Game: s.scene.Game.Name, Mode: s.scene.Mode, Player: s.scene.Player}
	words := s.scene.Game.Title + ", " + s.scene.Mode
	if s.scene.Mode == engine.Duel {
		event.Opponent = s.who(1 - s.seat)
		words += " against " + event.Opponent
	}
	switch s.scene.Role {
	case Playing:
		words += ".\n" + s.voice.howTo() + " Type quit to stop."
	case Watching:
		words = "Watching " + s.scene.Player + ": " + words + ". Type quit to stop."
	case Replaying:
		words = "A replay of " + s.scene.Player + ": " + words + "."
	}
	event.head = s.head("start", words)
	s.emit(event)
}

// takeSide settles whose game this is. A watcher's view of a duel has no seat.
func (s *Story) takeSide(seat engine.Seat) {
	s.seat = seat
	if seat == engine.Nobody {
		s.seat = engine.Seat(max(0, slices.Index(s.frame.Names, s.scene.Player)))
	}
}

// who names a seat, as the subject of a verb in the past tense.
func (s *Story) who(seat engine.Seat) string {
	switch {
	case seat == s.seat && s.playing():
		return "You"
	case seat >= 0 && int(seat) < len(s.frame.Names) && s.frame.Names[seat] != "":
		return s.frame.Names[seat]
	}
	return "Somebody"
}

func (s *Story) playing() bool  { return s.scene.Role == Playing }
func (s *Story) watching() bool { return s.scene.Role == Watching }

type invalid struct {
	head
	Message string `json:"message"`
}

// Invalid tells why some input was no move.
func (s *Story) Invalid(why error) {
	if s.narrator.mutes(why) {
		return
	}
	message := names.Printable(why.Error())
	s.emit(invalid{s.head("invalid", Sentence(message)), message})
}

// Say adds a line for people. Programs get nothing.
func (s *Story) Say(format string, args ...any) {
	if !s.scene.JSON {
		fmt.Fprintf(s.out, format+"\n", args...)
	}
}

// head opens every event. Its words are the event as people get it.
type head struct {
	Event string `json:"event"`
	// Ghost is the ghost's score at this point of a challenge.
	Ghost *int `json:"ghost,omitempty"`
	words string
}

func (h head) spoken() string { return h.words }

func (s *Story) head(name string, sentences ...string) head {
	sentences = slices.DeleteFunc(sentences, func(sentence string) bool { return sentence == "" })
	return head{Event: name, Ghost: s.ghost.score, words: strings.Join(sentences, " ")}
}

func (s *Story) emit(event interface{ spoken() string }) {
	if s.scene.JSON {
		_ = s.encoder.Encode(event) // events always encode, and the writer keeps its own errors
	} else if words := event.spoken(); words != "" {
		fmt.Fprintln(s.out, words)
	}
}
