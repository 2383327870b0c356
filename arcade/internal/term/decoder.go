package term

import (
	"bytes"
	"strings"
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
	mostParams   = 3
	longestReply = 32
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
	// reply is the start of the OSC string being read.
	reply []byte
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
	d.join(data, now, press)
	d.lastFed, d.escapedAt = now, time.Time{}
	for i, b := range data {
		// Some terminals send Alt and an arrow as ESC and the arrow's sequence.
		if b == ansi.ESC && d.escapeWaits() && !opensKey(data[i+1:]) {
			d.escape(press)
		}
		d.step(b, press)
	}
	if d.sequence.length == 2 && !d.keyOpened() {
		d.reset() // Alt and a sign, such as ( or _, that could have opened a sequence
	}
}

// join decides whether a packet goes on with the sequence that the last one began, or is typing.
func (d *Decoder) join(data []byte, now time.Time, press func(Key)) {
	switch {
	case d.escapeWaits():
		// A terminal sends Alt and a key together, so anything else is a key of its own.
		if !opensKey(data) && !opensString(data) {
			d.escape(press)
		}
	case now.Sub(d.escapedAt) < sequencePatience:
		// Escape cannot be taken back, but the rest of its sequence must not be typed.
		if isRestAfterEscape(data) {
			d.begin()
		}
	case d.keyOpened() && !d.pasting && now.Sub(d.lastFed) >= EscapeWait:
		if !d.isRestAfterOpener(data) {
			d.reset() // Alt and [ or O
		}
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
	}
}

func (d *Decoder) escapeWaits() bool {
	return d.parser.State() == parser.EscapeState && !d.sequence.endsString && !d.pasting
}

// keyOpened reports whether the sequence so far is just ESC [ or ESC O.
func (d *Decoder) keyOpened() bool {
	return d.sequence.length == 2 && d.parser.State() == parser.CsiEntryState
}

// opensKey reports whether the bytes after an ESC start as a key's sequence does.
func opensKey(data []byte) bool { return len(data) > 0 && (data[0] == '[' || data[0] == 'O') }

// opensString reports whether the bytes after an ESC start as a terminal's reply
// does, and are more than one typed key.
func opensString(data []byte) bool { return len(data) > 1 && strings.IndexByte("]PX^_", data[0]) >= 0 }

// isRestAfterEscape tells the late rest of a sequence from typing, such as "[" or "Oliver".
func isRestAfterEscape(data []byte) bool {
	rest := beforeEscape(data)
	return len(rest) > 1 && rest[0] == '[' || len(rest) == 2 && rest[0] == 'O' && isFinal(rest[1])
}

// isRestAfterOpener does the same for what comes late after ESC [ or ESC O.
func (d *Decoder) isRestAfterOpener(data []byte) bool {
	rest := beforeEscape(data)
	isArrow := len(rest) == 1 && 'A' <= rest[0] && rest[0] <= 'D'
	return isArrow || len(rest) > 1 && !d.sequence.ss3
}

// beforeEscape leaves out the sequences that a slow link has put in the same packet.
func beforeEscape(data []byte) []byte {
	before, _, _ := bytes.Cut(data, []byte{ansi.ESC})
	return before
}

func isFinal(b byte) bool { return '@' <= b && b <= '~' }

func isPrintableASCII(b byte) bool { return ' ' <= b && b < ansi.DEL }

func (d *Decoder) escape(press func(Key)) {
	d.reset()
	press(Key{Code: Escape})
}

func (d *Decoder) reset() {
	d.parser.Reset()
	d.sequence, d.reply = sequence{}, nil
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
	if d.parser.State() == parser.OscStringState {
		d.stepReply(b, press)
	}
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
	case d.inString() && b != '\r', state != parser.GroundState && isPrintableASCII(b):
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

// stepReply listens for the colour of the background, as in "11;rgb:ffff/ffff/dddd".
func (d *Decoder) stepReply(b byte, press func(Key)) {
	if b != ansi.BEL && b != ansi.ESC {
		if len(d.reply) < longestReply {
			d.reply = append(d.reply, b)
		}
		return
	}
	spec, isBackground := strings.CutPrefix(string(d.reply), "11;")
	d.reply = nil
	switch background := ansi.XParseColor(spec); {
	case !isBackground || background == nil:
	case IsDark(background):
		d.emit(Key{Code: DarkBackground}, press)
	default:
		d.emit(Key{Code: LightBackground}, press)
	}
}

func (d *Decoder) stepSequence(b byte, press func(Key)) {
	from := d.parser.State()
	if from == parser.EscapeState && b == 'O' {
		d.sequence.ss3, b = true, '['
	}
	d.sequence.length = min(d.sequence.length+1, 3)
	// The parser lists a parameter only once it has ended.
	inFirstNumber := from == parser.CsiParamState && d.parser.Command() == 0 && len(d.parser.Params()) == 0
	if b == '$' && inFirstNumber {
		b = '~' // rxvt ends a shifted key, such as ESC [ 3 $, where ECMA-48 would go on
	}
	action := d.parser.Advance(b)
	if d.parser.State() != parser.GroundState {
		return
	}
	ss3 := d.sequence.ss3
	d.sequence = sequence{}
	// Only ESC [ or ESC O, then numbers if any, then a final byte, can be a key.
	afterOpenerOrNumbers := from == parser.CsiEntryState || from == parser.CsiParamState
	if action != parser.DispatchAction || !afterOpenerOrNumbers {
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
	withAlt := alt && r != utf8.RuneError
	if !withAlt && !unicode.In(r, unicode.Cc, unicode.Cf, unicode.Zl, unicode.Zp) {
		d.emit(Key{Code: Char, Rune: r}, press)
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
