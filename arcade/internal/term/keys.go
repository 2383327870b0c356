package term

import (
	"io"
	"time"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/width"
	"golang.org/x/time/rate"
)

// Code names a key.
type Code uint8

// The keys that the arcade tells apart.
const (
	Char Code = iota + 1
	Paste
	Up
	Down
	Left
	Right
	Home
	End
	PageUp
	PageDown
	Enter
	Tab
	Backspace
	Delete
	Escape
	CtrlC
	CtrlD
	CtrlL
	CtrlU
	CtrlW
)

// Key is one key press, or one paste.
type Key struct {
	Code Code
	// Rune is the printable character of a Char.
	Rune rune
	// Text is a Paste on one line. One longer than MaxLine is cut just past it.
	Text string
	// At is when the key arrived, if it came through ReadKeys.
	At time.Time
}

// Letter is the key's character as a shortcut: narrow and in lower case.
// It is 0 for a key that is no character.
func (k Key) Letter() rune {
	r := k.Rune
	if r >= utf8.RuneSelf {
		if folded := width.LookupRune(r).Folded(); folded != 0 {
			r = folded
		}
	}
	return unicode.ToLower(r)
}

const (
	esc = 0x1b
	// sequencePatience is how long the rest of an escape sequence may take on
	// a slow link. After it, what comes is typing.
	sequencePatience = 2 * time.Second
	maxSequence      = 16
)

type decoderState uint8

const (
	ground decoderState = iota
	afterEscape
	inSequence
)

// Decoder turns a terminal's bytes into keys, however they are cut into
// packets, in bounded memory. Its zero value is ready to use.
//
// Bubble Tea's own reader builds a table of keys for each session and keeps a
// paste of any size, which a server with thousands of sessions cannot afford.
type Decoder struct {
	state          decoderState
	pending        []byte
	lastFed        time.Time
	afterCR        bool
	pasting        bool
	pasted         []byte
	escapeReported bool
}

// Feed decodes the bytes that arrived at a moment.
//
// An Escape at the end of a packet is reported at once, yet stays pending: if
// "[A" follows, that is the arrow key it was, and never the letter A.
func (d *Decoder) Feed(data []byte, now time.Time, press func(Key)) {
	if now.Sub(d.lastFed) > sequencePatience {
		d.state, d.pending = ground, d.pending[:0]
		d.endPaste(press)
	}
	d.lastFed = now
	for _, b := range data {
		d.step(b, press)
	}
	if d.state == afterEscape {
		d.reportEscape(press)
	}
}

func (d *Decoder) step(b byte, press func(Key)) {
	switch d.state {
	case afterEscape:
		if b == '[' || b == 'O' {
			d.state = inSequence
			return
		}
		d.reportEscape(press)
	case inSequence:
		if b >= ' ' && b < 0x7f {
			d.stepSequence(b, press)
			return
		}
		d.pending = d.pending[:0]
	}
	d.state = ground
	d.stepGround(b, press)
}

func (d *Decoder) reportEscape(press func(Key)) {
	if !d.escapeReported {
		d.escapeReported = true
		d.emit(Key{Code: Escape}, press)
	}
}

func (d *Decoder) stepGround(b byte, press func(Key)) {
	afterCR := d.afterCR
	d.afterCR = b == '\r'
	if b >= utf8.RuneSelf {
		d.stepRune(b, press)
		return
	}
	d.pending = d.pending[:0]
	switch {
	case b == esc:
		d.state, d.escapeReported = afterEscape, false
	case b == '\n' && afterCR:
	case b >= ' ' && b < 0x7f:
		d.emit(Key{Code: Char, Rune: rune(b)}, press)
	default:
		d.emit(Key{Code: controlKey(b)}, press)
	}
}

func (d *Decoder) stepRune(b byte, press func(Key)) {
	if utf8.RuneStart(b) {
		d.pending = d.pending[:0]
	}
	d.pending = append(d.pending, b)
	if !utf8.FullRune(d.pending) {
		return
	}
	r, _ := utf8.DecodeRune(d.pending)
	d.pending = d.pending[:0]
	if r != utf8.RuneError && unicode.IsGraphic(r) {
		d.emit(Key{Code: Char, Rune: r}, press)
	}
}

func (d *Decoder) stepSequence(b byte, press func(Key)) {
	// The Linux console sends its function keys as ESC [ [ A to E.
	if b < '@' || b == '[' {
		if len(d.pending) < maxSequence {
			d.pending = append(d.pending, b)
		}
		return
	}
	parameters := string(d.pending)
	d.state, d.pending = ground, d.pending[:0]
	switch {
	case parameters == "[":
	case b != '~':
		d.emit(Key{Code: letterSequence(b)}, press)
	case parameters == "200":
		d.pasting = true
	case parameters == "201":
		d.endPaste(press)
	default:
		d.emit(Key{Code: tildeSequence(parameters)}, press)
	}
}

func (d *Decoder) emit(key Key, press func(Key)) {
	switch {
	case key.Code == 0:
	case !d.pasting || key.Code == CtrlC:
		press(key)
	case len(d.pasted) > MaxLine:
	case key.Code == Char:
		d.pasted = utf8.AppendRune(d.pasted, key.Rune)
	case key.Code == Enter || key.Code == Tab:
		d.pasted = append(d.pasted, ' ')
	}
}

func (d *Decoder) endPaste(press func(Key)) {
	if len(d.pasted) > 0 {
		press(Key{Code: Paste, Text: string(d.pasted)})
	}
	d.pasting, d.pasted = false, nil
}

func controlKey(b byte) Code {
	switch b {
	case '\r', '\n':
		return Enter
	case '\t':
		return Tab
	case '\b', 0x7f:
		return Backspace
	case 'C' - '@':
		return CtrlC
	case 'D' - '@':
		return CtrlD
	case 'L' - '@':
		return CtrlL
	case 'U' - '@':
		return CtrlU
	case 'W' - '@':
		return CtrlW
	}
	return 0
}

func letterSequence(final byte) Code {
	switch final {
	case 'A':
		return Up
	case 'B':
		return Down
	case 'C':
		return Right
	case 'D':
		return Left
	case 'H':
		return Home
	case 'F':
		return End
	case 'M':
		return Enter
	}
	return 0
}

func tildeSequence(number string) Code {
	switch number {
	case "1", "7":
		return Home
	case "3":
		return Delete
	case "4", "8":
		return End
	case "5":
		return PageUp
	case "6":
		return PageDown
	}
	return 0
}

// Keys past these limits are dropped; no hand comes near them.
const (
	keysPerSecond = 200
	keyBurst      = 2048
)

// ReadKeys passes on the keys of each packet until the input ends. It never
// stops reading, so that a flood cannot pile up.
func ReadKeys(in io.Reader, press func([]Key)) {
	var (
		decoder Decoder
		keys    []Key
		now     time.Time
	)
	limiter := rate.NewLimiter(keysPerSecond, keyBurst)
	collect := func(key Key) {
		if key.At = now; key.Code == CtrlC || limiter.AllowN(now, 1) {
			keys = append(keys, key)
		}
	}
	packet := make([]byte, 256)
	for {
		n, err := in.Read(packet)
		now = time.Now()
		if decoder.Feed(packet[:n], now, collect); len(keys) > 0 {
			press(keys)
			keys = nil
		}
		if err != nil {
			return
		}
	}
}
