package game

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"time"

	"example.com/arcade/arcade/internal/phrase"
	"example.com/arcade/arcade/internal/term"
	"example.com/arcade/engine"
)

// Screen is what a game brings to the full screen. The header, the help,
// quitting, results, replays and watching are the same for all, and not its concern.
type Screen struct {
	// Rules explain a mode, with an example, as term.Help.Text.
	Rules func(mode string) []string
	// Draw shows any moment of any mode, between the header and the keys.
	Draw     func(*term.Canvas, Scene)
	Controls func(Send) Controls
	// Verdict says in one line how a run ended.
	Verdict func(engine.View) string

	// The rest is optional.

	// Touch says in a sentence or two how to play with a finger.
	Touch string
	// Color is the game's own, on its machine and in its titles.
	Color term.Style
	// Poster fills a canvas of any size from LeastPoster to LargestPoster with a still picture of play.
	Poster func(*term.Canvas)
	// Guide is a short example with no clock, shown before a first game. Its
	// page closes when it is done or skipped, and the game then starts.
	Guide func() Page
	// OwnClock is what was left of the viewer's own time at the last move, where
	// each player has a clock. It is 0 once theirs has stopped.
	OwnClock func(Scene) (left time.Duration, own bool)
	// RedrawAfter lists the times after each move at which Draw's picture changes, in order.
	RedrawAfter []time.Duration
	// Patch saves drawing a whole frame where a tick changes only a few cells.
	Patch func(screen term.Viewport, before, after engine.View) (changes term.Patch, ok bool)
	// Review is the coach's word on a finished run, in lines of a width.
	Review func(view engine.View, width int) (title string, lines []term.Line)
	// Tools get a line each in the lobby.
	Tools []Tool
}

// The sizes that a Screen's Poster must fill.
var (
	LeastPoster   = term.Size{Width: 16, Height: 5}
	LargestPoster = term.Size{Width: 46, Height: 20}
)

// Send passes an input to the player's seat, with the time at which its key arrived.
type Send func(action Action, text string) error

// Controls turn a player's keys into inputs.
type Controls interface {
	// Follow is given the latest scene whenever that may have changed, and before each Key.
	Follow(Scene)
	// Key reports false for a key that asks to quit.
	Key(term.Key, Scene) (stay bool)
	// Draw shows the scene, with whatever only the player sees. It also says what
	// a finger can do besides the Hints, with the canvas's Tap, Keypad and Swipes.
	Draw(*term.Canvas, Scene)
	// Hints are for term.Keys.
	Hints(Scene) []string
}

// Animated are Controls with effects of their own. No Patch is made while one shows.
type Animated interface {
	// NextChange is when to draw again although nothing has moved; zero once all is at rest.
	NextChange(now time.Time) time.Time
}

// Tool is a page that belongs to a game without being a run of it.
type Tool struct {
	// Key opens it from the lobby, unless that has another use for the key.
	Key   rune
	Blurb string
	Help  term.Help
	// Open is given the ends of the player's latest solo runs, oldest first, if the tool Recalls them.
	Open    func(ends []engine.View) Page
	Recalls bool
}

// Page is an open Tool.
type Page interface {
	// Key reports false for a key that closes the page.
	Key(term.Key) (stay bool)
	Draw(*term.Canvas)
}

// Scene is a frame at one instant.
type Scene struct {
	Frame
	Now time.Time
	// Since is how long the game's clock has run since the frame's last move,
	// and Age how long that move has been on show.
	Since, Age time.Duration
	// Still is set for a viewer who has turned effects off. Every move then looks old.
	Still bool
	// Playing is set for the player, and not for a watcher or a replay. Only
	// then are the rest set.
	Playing bool
	Ranked  bool
	// Best is the player's own best in this mode, and Record the arcade's.
	Best, Record int
	// SteeringKeys are the player's own: up, left, down, right.
	SteeringKeys string
}

// Direction reads an arrow, WASD, hjkl or one of the player's own keys, which
// come first, as "w", "a", "s" or "d". Any other key gives "".
func (s Scene) Direction(key term.Key) string {
	const ways = "wasd"
	i := slices.Index([]term.Code{term.Up, term.Left, term.Down, term.Right}, key.Code)
	if i < 0 && key.Code == term.Char {
		i = slices.Index([]rune(s.SteeringKeys), term.Lower(key.Rune))
	}
	for _, keys := range [...]string{s.SteeringKeys, ways, "khjl"} {
		if i < 0 && key.Code == term.Char {
			i = slices.Index([]rune(keys), key.Letter())
		}
	}
	if i < 0 || i >= len(ways) {
		return ""
	}
	return ways[i : i+1]
}

// Steers reports whether the player has taken a shortcut's key to steer with.
func (s Scene) Steers(shortcut rune) bool {
	return strings.ContainsFunc(s.SteeringKeys, func(own rune) bool { return term.Key{Rune: own}.Letter() == shortcut })
}

// QuitKey names the key that leaves a steered game: q, or Esc for a player who steers with q.
func (s Scene) QuitKey() string {
	if s.Steers('q') {
		return "Esc"
	}
	return "q"
}

// Quits reports whether a key that is no Direction asks to leave a steered game.
func (s Scene) Quits(key term.Key) bool {
	return key.Letter() == 'q' || key.Code == term.Escape && s.Steers('q')
}

// Name is who sits in a seat, in at most 16 cells: "You" for the player's own.
func (s Scene) Name(seat engine.Seat) string {
	return term.Clip(cmp.Or(s.name(seat, s.Playing), "somebody"), 16)
}

// Sides orders a duel's seats for the screen: the given one first.
func Sides(first engine.Seat) [2]engine.Seat { return [2]engine.Seat{first, 1 - first} }

// DuelVerdict gives a duel's score from the viewer's side.
func DuelVerdict(what string, mine, theirs int, forfeit bool) string {
	verdict := fmt.Sprintf("%s: %d to %d", what, mine, theirs)
	if forfeit {
		return verdict + ", and a forfeit."
	}
	return verdict + "."
}

// Countdown fills the screen before a duel.
func Countdown(c *term.Canvas, scene Scene, left time.Duration, terms string) {
	sides, y := Sides(scene.Seat), c.Height/2-5
	term.Say(term.Bold, scene.Name(sides[0])).And(term.Dim, " vs ").And(term.Bold, scene.Name(sides[1])).Center(c, y)
	term.BigNumber(c, c.Width/2, y+2, term.Accent, max(1, term.SecondsLeft(left-scene.Since)))
	term.CenterLines(c, y+6, term.Paragraph(term.Dim, terms, c.Width-2))
}

// Count is the number, from 3 to 1, that the countdown after a pause has reached.
func (s Scene) Count() int {
	beat := max(1, s.Due.Sub(s.At)/3)
	return min(3, max(1, int((s.Due.Sub(s.Now)-1)/beat)+1))
}

// PauseNews tells a paused player why, and what it costs, in lines of a width.
func (s Scene) PauseNews(width int) (lines []term.Line) {
	if s.Stalled && s.Playing {
		lines = append(term.Paragraph(term.Plain, "Your connection stalled.", width), nil)
	}
	style, cost := term.Dim, phrase.Count(s.PausesLeft, "pause", "pauses")+" left before the run is unranked."
	switch {
	case !s.Ranked:
		return lines
	case s.GoingOnUnranks:
		style, cost = term.Bad, SixthPause
	case s.PausesLeft < 0:
		style, cost = term.Bad, "Sixth pause: this run is now unranked."
	case s.PausesLeft == 0:
		style, cost = term.Warn, "One more pause makes this run unranked."
	}
	return append(lines, term.Paragraph(style, cost, width)...)
}

// SixthPause warns of a frame's GoingOnUnranks.
const SixthPause = "Playing on makes this a sixth pause, and the run unranked."

// OpponentAway says how much longer a duel waits for an opponent who has been cut off.
func OpponentAway(name string, left time.Duration) string {
	return fmt.Sprintf("%s was cut off, and has %d s to come back.", name, max(1, phrase.Seconds(left)))
}
