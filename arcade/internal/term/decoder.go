package term

import (
	"time"
	"unicode"
	"unicode/utf8"

	"github.com/charmbracelet/x/ansi"
	"github.com/charmbracelet/x/ansi/parser"
)

const (
	// EscapeWait is the silence after which an ESC is the Escape key, and ESC
	// with one more character is Alt and that key, and not a sequence's start.
	EscapeWait = 250 * time.Millisecond
	// sequencePatience is how long the rest of a longer sequence, a character or
	// a paste may take on a slow link. After it, what comes is typing.
	sequencePatience = 2 * time.Second
	// mostParams is more than any key that we know has.
	mostParams = 3
)

// Decoder turns a terminal's bytes into keys, however they are cut into
// packets, in bounded memory. Its zero value is ready to use.
//
// The ansi package's parser says where a sequence ends. It is given ASCII alone,
// since it would let a broken character swallow the keys after it, and it has no
// buffer for strings, since none is a key. Bubble Tea's own reader builds a table
// of keys for each session and keeps a paste of any size, which a server with
// thousands of sessions cannot afford.
type Decoder struct {
	parser   ansi.Parser
	sequence sequence
	// partial is the start of a character.
	partial []byte
	lastFed time.Time
	afterCR bool
	// escapedAt is when an ESC was taken for the Escape key, if nothing has come since.
	escapedAt time.Time
	pasting   bool
	pasted    []byte
}

// sequence is what the parser does not know of the sequence being read.
type sequence struct {
	// length counts its bytes, as far as 3.
	length int
	// ss3 marks ESC O. A keyboard follows that with what it would send after ESC [.
	ss3 bool
	// endsString marks an ESC that came within a string, and so is no key.
	endsString bool
	// trailing is how many bytes are still to come after its final one.
	trailing int
	// alt marks an ESC before a character that is not ASCII.
	alt bool
}

// Feed decodes the bytes that arrived at a moment. An ESC at their end is
// reported by the next call, which may have no bytes, if it proves to be Escape.
func (d *Decoder) Feed(data []byte, now time.Time, press func(Key)) {
	d.expire(now, press)
	if len(data) == 0 {
		return
	}
	switch {
	case d.escapeWaits() && !continuesEscape(data[0]):
		// A terminal sends Alt and a key together, so this is a key of its own.
		d.escape(press)
	case now.Sub(d.escapedAt) < sequencePatience && isRestOfArrow(data):
		// Escape cannot be taken back, but the A of this arrow must not steer left.
		d.begin()
	}
	d.lastFed, d.escapedAt = now, time.Time{}
	for _, b := range data {
		d.step(b, press)
	}
}

// expire gives up on whatever has waited too long for its end.
func (d *Decoder) expire(now time.Time, press func(Key)) {
	switch silence := now.Sub(d.lastFed); {
	case silence < EscapeWait:
	case d.escapeWaits():
		d.escape(press)
		d.escapedAt = d.lastFed
	case silence > sequencePatience:
		d.reset()
		d.breakCharacter(press)
		d.endPaste(press)
	case d.sequence.length == 2 && (d.sequence.ss3 || d.parser.State() != parser.CsiEntryState):
		d.reset()
	}
}

func (d *Decoder) escapeWaits() bool {
	return d.parser.State() == parser.EscapeState && !d.sequence.endsString && !d.pasting
}

// continuesEscape reports whether ESC and a byte start a longer sequence.
func continuesEscape(b byte) bool {
	next, _ := parser.Table.Transition(parser.EscapeState, b)
	return b == 'O' || isPrintableASCII(b) && next != parser.GroundState
}

func isRestOfArrow(data []byte) bool {
	return len(data) >= 2 && data[0] == '[' && 'A' <= data[1] && data[1] <= 'D' && (len(data) == 2 || data[2] == ansi.ESC)
}

func isPrintableASCII(b byte) bool { return ' ' <= b && b < ansi.DEL }

func (d *Decoder) escape(press func(Key)) {
	d.reset()
	press(Key{Code: Escape})
}

func (d *Decoder) reset() {
	d.parser.Reset()
	d.sequence = sequence{}
}

func (d *Decoder) begin() {
	endsString := d.inString()
	d.reset()
	d.parser.SetParamsSize(mostParams)
	d.parser.Advance(ansi.ESC)
	d.sequence = sequence{length: 1, endsString: endsString}
}

func (d *Decoder) inString() bool {
	switch d.parser.State() {
	case parser.OscStringState, parser.SosStringState, parser.PmStringState, parser.ApcStringState,
		parser.DcsEntryState, parser.DcsParamState, parser.DcsIntermediateState, parser.DcsStringState:
		return true
	}
	return false
}

func (d *Decoder) step(b byte, press func(Key)) {
	afterCR := d.afterCR
	if d.afterCR = false; utf8.RuneStart(b) {
		d.breakCharacter(press)
	}
	switch state := d.parser.State(); {
	case b == ansi.ETX:
		d.reset()
		press(Key{Code: CtrlC})
	case b == ansi.ESC:
		d.begin()
	case d.sequence.trailing > 0:
		d.sequence.trailing--
	case d.inString() && b >= utf8.RuneSelf:
		d.stepSequence('?', press)
	case d.inString(), state != parser.GroundState && isPrintableASCII(b):
		d.stepSequence(b, press)
	case state == parser.EscapeState && b < utf8.RuneSelf:
		d.reset() // Alt and a control key
	case state != parser.GroundState:
		// No sequence holds such a byte, so this one was cut short.
		d.reset()
		d.sequence.alt = state == parser.EscapeState
		d.stepText(b, press)
	case b != '\n' || !afterCR:
		d.stepText(b, press)
	}
}

func (d *Decoder) stepSequence(b byte, press func(Key)) {
	from := d.parser.State()
	if from == parser.EscapeState && b == 'O' {
		d.sequence.ss3, b = true, '['
	}
	d.sequence.length = min(d.sequence.length+1, 3)
	if b == '$' && from == parser.CsiParamState && d.parser.Command() == 0 && len(d.parser.Params()) == 0 {
		b = '~' // rxvt ends a shifted key, such as ESC [ 3 $, where ECMA-48 would go on
	}
	action := d.parser.Advance(b)
	if d.parser.State() != parser.GroundState {
		return
	}
	ss3 := d.sequence.ss3
	d.sequence = sequence{}
	if action != parser.DispatchAction || from != parser.CsiEntryState && from != parser.CsiParamState {
		return
	}
	command, params := ansi.Cmd(d.parser.Command()), d.parser.Params()
	number, _ := d.parser.Param(0, 1)
	switch final := command.Final(); {
	case command.Prefix() != 0 || len(params) == mostParams:
	case ss3:
		d.emit(keypadKey(final), press)
	case final == 'M' && len(params) == 0:
		d.sequence.trailing = 3 // an X10 mouse report: button, column and row
	case final == '[' && len(params) == 0:
		d.sequence.trailing = 1 // the Linux console's F1 to F5
	case final == '~' && number == pasteStart:
		d.pasting = true
	case final == '~' && number == pasteEnd:
		d.endPaste(press)
	case final == '~' && len(params) > 0:
		d.emit(Key{Code: numberedKeys[number]}, press)
	case number == 1:
		d.emit(Key{Code: letteredKeys[final]}, press)
	}
}

func (d *Decoder) stepText(b byte, press func(Key)) {
	switch {
	case isPrintableASCII(b):
		d.emit(Key{Code: Char, Rune: rune(b)}, press)
	case b < utf8.RuneSelf:
		d.afterCR = b == '\r'
		d.emit(Key{Code: controlKeys[b]}, press)
	default:
		if d.partial = append(d.partial, b); utf8.FullRune(d.partial) {
			r, _ := utf8.DecodeRune(d.partial)
			d.endCharacter(r, press)
		}
	}
}

func (d *Decoder) breakCharacter(press func(Key)) {
	if len(d.partial) > 0 {
		d.endCharacter(utf8.RuneError, press)
	}
}

// endCharacter drops only what nobody could have seen. If a sign that we cannot
// read vanished, the rest of its line might mean something else.
func (d *Decoder) endCharacter(r rune, press func(Key)) {
	alt := d.sequence.alt
	d.partial, d.sequence.alt = d.partial[:0], false
	switch {
	case alt && r != utf8.RuneError, unicode.In(r, unicode.Cc, unicode.Cf, unicode.Zl, unicode.Zp):
	case unicode.IsGraphic(r):
		d.emit(Key{Code: Char, Rune: r}, press)
	default:
		d.emit(Key{Code: Char, Rune: utf8.RuneError}, press)
	}
}

func (d *Decoder) emit(key Key, press func(Key)) {
	switch {
	case key.Code == 0:
	case !d.pasting:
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

const pasteStart, pasteEnd = 200, 201

// The keys that we know: by their control character, by the last letter of
// their sequence, and by the number in one that ends in a tilde.
var (
	controlKeys = map[byte]Code{
		'\r': Enter, '\n': Enter, '\t': Tab, '\b': Backspace, ansi.DEL: Backspace,
		'D' - '@': CtrlD, 'L' - '@': CtrlL, 'U' - '@': CtrlU, 'W' - '@': CtrlW,
	}
	letteredKeys = map[byte]Code{'A': Up, 'B': Down, 'C': Right, 'D': Left, 'H': Home, 'F': End}
	numberedKeys = map[int]Code{1: Home, 3: Delete, 4: End, 5: PageUp, 6: PageDown, 7: Home, 8: End}
)

// keypadKey reads what follows ESC O, as the keypad and the arrows send it in application mode.
func keypadKey(final byte) Key {
	switch {
	case 'j' <= final && final <= 'y':
		return Key{Code: Char, Rune: rune("*+,-./0123456789"[final-'j'])}
	case final == 'X':
		return Key{Code: Char, Rune: '='}
	case final == 'M':
		return Key{Code: Enter}
	}
	return Key{Code: letteredKeys[final]}
}
