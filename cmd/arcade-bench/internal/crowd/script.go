package crowd

import (
	"time"

	"example.com/arcade/engine/snake"
)

// TurnEvery is the time between a player's keys.
const TurnEvery = 500 * time.Millisecond

const (
	keyUp    = "\x1b[A"
	keyDown  = "\x1b[B"
	keyRight = "\x1b[C"
	keyLeft  = "\x1b[D"
	keyEnter = "\r"

	// The baselines draw a snake with these, and the arcade its big digits and walls.
	headGlyph = "█"
	bodyGlyph = "▓"
)

// Script is what each member of a crowd does.
type Script struct {
	Command string
	// Tick is the time between frames; 0 where none are due.
	Tick time.Duration

	// OpenSSH is the program that plays; by default it is Go's client, which sends no chaff.
	OpenSSH string
	// Browser plays over a WebSocket, and not over SSH.
	Browser bool

	// landmark is text that the first frame holds.
	landmark string
	// turns are typed in a cycle.
	turns []string
	// shared says that frames keep coming after a death, and that deaths are common.
	shared bool
}

// Solo plays Snake up a staircase, which joins itself only after 40 cells.
func Solo() Script {
	return Script{
		Command: "snake --mode wrap --speed 10", Tick: 100 * time.Millisecond,
		landmark: headGlyph, turns: []string{keyUp, keyLeft},
	}
}

// InBrowser is the same script for a browser.
func (s Script) InBrowser() Script {
	s.Browser = true
	return s
}

// Arena circles, to stay off the walls. It cannot tell when it has died, so
// it presses Enter once a lap.
func Arena() Script {
	return Script{
		Command: "arena", Tick: snake.ArenaTick,
		landmark: "LENGTHS", turns: []string{keyUp, keyLeft, keyDown, keyEnter + keyRight}, shared: true,
	}
}

// Watch follows a player of [Solo], and types nothing.
func Watch(name string) Script {
	return Script{Command: "watch " + name, Tick: Solo().Tick, landmark: headGlyph}
}

// Idle sits in the lobby.
func Idle() Script { return Script{landmark: "Snake"} }

// driver chooses one player's keys.
type driver struct {
	turns []string
	turn  int
	// still counts the turns in a row that found the screen at a standstill.
	still int
}

// next returns the keys for this turn, if any. A screen that has stood still
// for a whole turn shows a result, which takes Enter only once the keys have stopped.
func (d *driver) next(moving bool) string {
	const handsOff = 2
	if moving || d.turn == 0 {
		d.still = 0
		d.turn++
		return d.turns[(d.turn-1)%len(d.turns)]
	}
	if d.still++; d.still <= handsOff {
		return ""
	}
	d.turn = 0
	return keyEnter
}
