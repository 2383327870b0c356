package term

import (
	"errors"
	"io"
	"slices"
	"strings"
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
	// These two are the terminal's answer to Display.AskBackground.
	DarkBackground
	LightBackground
)

// Key is one key press, or one paste.
type Key struct {
	Code Code
	// Rune is the character of a Char: never a control character, but it may be
	// private or unassigned; see Visible. Bytes that are not UTF-8
	// come as utf8.RuneError, here and in Text; see CheckText.
	Rune rune
	// Text is a Paste on one line. One longer than MaxLine is cut just past it.
	Text string
	// At is when the key arrived, if it came through ReadKeys.
	At time.Time
}

// ErrNotUTF8 refuses text of which a part could not be read.
var ErrNotUTF8 = errors.New("that is not UTF-8: check your terminal's encoding")

// CheckText refuses bytes that are not UTF-8, and the mark that a decoder leaves for them.
func CheckText(text string) error {
	if strings.ContainsRune(text, utf8.RuneError) {
		return ErrNotUTF8
	}
	return nil
}

// Lower is a character in its usual width and in lower case.
func Lower(r rune) rune {
	if r >= utf8.RuneSelf {
		if folded := width.LookupRune(r).Folded(); folded != 0 {
			r = folded
		}
	}
	return unicode.ToLower(r)
}

// layouts has what the keys A to Z of a US keyboard type in Russian, Ukrainian and Greek.
var layouts = [...][]rune{
	[]rune("фисвуапршолдьтщзйкыегмцчня"),
	[]rune("фисвуапршолдьтщзйкіегмцчня"),
	[]rune("αβψδεφγηιξκλμνοπ;ρστθωςχυζ"),
}

// Letter is the key's character as a shortcut: narrow, in lower case, a digit
// of any script as 0 to 9, and a letter of another layout as the Latin one on
// its key. It is 0 for a key that is no character.
func (k Key) Letter() rune {
	r := Lower(k.Rune)
	if r < utf8.RuneSelf {
		return r
	}
	if unicode.IsDigit(r) {
		// Unicode keeps each script's digits together, from 0 to 9.
		zero := r
		for unicode.IsDigit(zero - 1) {
			zero--
		}
		return '0' + (r-zero)%10
	}
	for _, layout := range layouts {
		if i := slices.Index(layout, r); i >= 0 {
			return 'a' + rune(i)
		}
	}
	return r
}

// Yes reports whether the key confirms a question. Only the Latin y does: the
// same key types н in Russian, which is the first letter of "no".
func (k Key) Yes() bool { return Lower(k.Rune) == 'y' }

// Keys past these limits are dropped; no hand comes near them.
const (
	keysPerSecond = 200
	keyBurst      = 2048
)

// ReadKeys passes on the keys of each packet until the input ends. It never
// stops reading, so that a flood cannot pile up. Calls of press never overlap.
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
	feed := func(data []byte) {
		now = time.Now()
		if decoder.Feed(data, now, collect); len(keys) > 0 {
			press(keys)
			keys = nil
		}
	}
	packet := make([]byte, 256)
	for {
		stop := func() {}
		if decoder.escapeWaits() {
			stop = after(EscapeWait, func() { feed(nil) })
		}
		n, err := in.Read(packet)
		stop()
		if feed(packet[:n]); err != nil {
			return
		}
	}
}

// after is time.AfterFunc with a stop that waits for a call that has begun.
func after(delay time.Duration, call func()) (stop func()) {
	done := make(chan struct{})
	timer := time.AfterFunc(delay, func() {
		defer close(done)
		call()
	})
	return func() {
		if !timer.Stop() {
			<-done
		}
	}
}
