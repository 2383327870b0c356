package term

import (
	"cmp"
	"slices"
	"strings"
)

// controls is what a frame offers to a finger or a mouse. A tap only ever
// stands for keys, so a screen handles nothing more than it does on a terminal.
// Only a browser's frames have controls; for any other, marking does nothing.
type controls struct {
	// Areas lie over each other in their order.
	Areas []area `json:"areas,omitempty"`
	// Keypad is for single characters, and Buttons for the screen's listed keys.
	Keypad   []button    `json:"keypad,omitempty"`
	Buttons  []button    `json:"buttons,omitempty"`
	Field    *fieldState `json:"field,omitempty"`
	Swipes   bool        `json:"swipes,omitempty"`
	Bookmark Bookmark    `json:"bookmark,omitzero"`
	Nested   bool        `json:"nested,omitempty"`
	// KeysRow is the first that lists keys, which a touch screen leaves to its buttons.
	KeysRow int `json:"keysRow,omitempty"`
	// Background is the palette's.
	Background string `json:"background,omitempty"`

	rows []listRow
}

// area is cells of the whole frame, and what tapping them types.
type area struct {
	X      int    `json:"x"`
	Y      int    `json:"y"`
	Width  int    `json:"w"`
	Height int    `json:"h"`
	Keys   string `json:"keys"`
}

// button is a key as it is named, and what it does. One with no Keys is only words.
type button struct {
	Name  string `json:"name,omitempty"`
	Words string `json:"words,omitempty"`
	Keys  string `json:"keys,omitempty"`
}

// fieldState lets a browser put a field of its own in the place of a Field.
type fieldState struct {
	area
	Text  string `json:"text"`
	Limit int    `json:"limit"`
}

type listRow struct {
	area
	selected bool
}

// typed has what a terminal sends for a key. Escape is followed by a sequence
// that means nothing, which spares it the EscapeWait.
var typed = map[Code]string{
	Up: "\x1b[A", Down: "\x1b[B", Right: "\x1b[C", Left: "\x1b[D", PageUp: "\x1b[5~", PageDown: "\x1b[6~",
	Enter: "\r", Tab: "\t", Backspace: "\x7f", Escape: "\x1b\x1b\\", CtrlC: "\x03", CtrlL: "\x0c", CtrlU: "\x15",
}

// Typed is a key as Tap takes it. A character stands for itself.
func Typed(code Code) string { return typed[code] }

// Steps is the keys that move a cursor some way back or on.
func Steps(by int, back, on Code) string {
	if by < 0 {
		return strings.Repeat(typed[back], -by)
	}
	return strings.Repeat(typed[on], by)
}

// Tappable reports whether marking has any effect, for a caller who would have to work for it.
func (c *Canvas) Tappable() bool { return c.controls != nil }

// Press starts a sentence that asks for a hint's key, as in "Press y". A touch
// screen's buttons show only the hint's words, so a browser is told those.
func Press(hint string, browser bool) string {
	key, words, _ := strings.Cut(hint, " ")
	if browser {
		return `Choose "` + words + `"`
	}
	return "Press " + key
}

// Tap makes a tap on a rectangle type some keys.
func (c *Canvas) Tap(x, y, width, height int, keys string) {
	if c.Tappable() && keys != "" {
		c.controls.Areas = append(c.controls.Areas, c.areaOf(x, y, width, height, keys))
	}
}

func (c *Canvas) areaOf(x, y, width, height int, keys string) area {
	left, top := max(x, 0), max(y, 0)
	return area{c.left + left, c.top + top, max(0, min(x+width, c.Width)-left), max(0, min(y+height, c.Height)-top), keys}
}

// TapText is Tap for wherever some narrow text has been drawn.
func (c *Canvas) TapText(text, keys string) {
	if !c.Tappable() || text == "" {
		return
	}
	wanted := []rune(text)
	shows := func(shown cell, r rune) bool { return max(shown.glyph(), ' ') == cell(c.Charset.substitute(r)) }
	for y := range c.Height {
		line := c.row(y)[c.left:]
		for x := range c.Width - len(wanted) + 1 {
			if slices.EqualFunc(line[x:x+len(wanted)], wanted, shows) {
				c.Tap(x, y, len(wanted), 1, keys)
			}
		}
	}
}

// Keypad gives a touch screen a key for each character.
func (c *Canvas) Keypad(characters string) {
	if !c.Tappable() {
		return
	}
	for _, r := range characters {
		key := button{Name: string(r), Keys: string(r)}
		if r == '\b' {
			key = button{Name: "Bksp", Keys: typed[Backspace]}
		}
		if !slices.Contains(c.controls.Keypad, key) {
			c.controls.Keypad = append(c.controls.Keypad, key)
		}
	}
}

// Button gives a touch screen a button for a hint that Keys does not list. It comes after Keys.
func (c *Canvas) Button(hint string) {
	if c.Tappable() {
		c.controls.Buttons = append(buttonsOf(hint), c.controls.Buttons...)
	}
}

// Buttons puts other hints on a touch screen's buttons than those that Keys has listed.
func (c *Canvas) Buttons(hints ...string) { c.listKeys(hints) }

// Swipes makes a swipe the arrow that points its way. Otherwise a swipe scrolls.
func (c *Canvas) Swipes() {
	if c.Tappable() {
		c.controls.Swipes = true
	}
}

// namedKeys are the words that hints have for keys.
var namedKeys = map[string]string{
	"Enter": typed[Enter], "Tab": typed[Tab], "Esc": typed[Escape], "Bksp": typed[Backspace], "Space": " ",
	"Ctrl-C": typed[CtrlC], "Ctrl-L": typed[CtrlL], "Ctrl-U": typed[CtrlU], "PgUp": typed[PageUp], "PgDn": typed[PageDown],
	"↑": typed[Up], "↓": typed[Down], "←": typed[Left], "→": typed[Right],
}

// buttonsOf reads a hint. Its keys may be one with a name, a range such as
// "0-9", letters between slashes, or a few characters side by side.
func buttonsOf(hint string) (buttons []button) {
	name, words, _ := strings.Cut(hint, " ")
	names := strings.Split(name, "")
	switch _, named := namedKeys[name]; {
	case name == "":
		return []button{{Words: words}}
	case named:
		names = []string{name}
	case len(name) == 3 && name[1] == '-' && name[0] < name[2]:
		names = nil
		for key := name[0]; key <= name[2]; key++ {
			names = append(names, string(key))
		}
	case len(name) > 2 && name[1] == '/':
		names = strings.Split(name, "/")
	}
	for _, name := range names {
		keys, named := namedKeys[name]
		if !named {
			keys = name
		}
		buttons = append(buttons, button{name, words, keys})
	}
	return buttons
}

// listKeys makes buttons of hints. Keys such as "uiop" or "1-4" stand for
// things on the screen, which are tapped there.
func (c *Canvas) listKeys(hints []string) {
	if !c.Tappable() {
		return
	}
	marked := c.controls
	marked.Buttons = nil
	for _, hint := range hints {
		if strings.HasPrefix(hint, "0-9 ") {
			c.Keypad("1234567890\b")
		}
		if name, _, _ := strings.Cut(hint, " "); len(name) > 2 && !strings.ContainsFunc(name, notLower) || strings.HasPrefix(name, "1-") {
			continue
		}
		for _, b := range buttonsOf(hint) {
			if !slices.ContainsFunc(marked.Keypad, func(key button) bool { return key.Keys == b.Keys }) {
				marked.Buttons = append(marked.Buttons, b)
			}
		}
	}
}

func notLower(r rune) bool { return r < 'a' || r > 'z' }

// tapHint marks a hint that has been drawn. Each of several arrows is a key of its own.
func (c *Canvas) tapHint(x, y int, hint string) {
	if !c.Tappable() {
		return
	}
	c.controls.KeysRow = cmp.Or(c.controls.KeysRow, c.top+y)
	buttons := buttonsOf(hint)
	if len(buttons) == 1 && buttons[0].Keys != "" {
		c.Tap(x, y, Width(hint), 1, buttons[0].Keys)
		return
	}
	for _, b := range buttons {
		if before, _, shown := strings.Cut(strings.TrimSuffix(hint, b.Words), b.Name); shown && b.Keys != "" {
			c.Tap(x+Width(before), y, Width(b.Name), 1, b.Keys)
		}
	}
}

// tapRows lets a tap move a list's cursor to a row, and a tap on the cursor's
// row choose it. A list is the rows that have the same two ends.
func (marked *controls) tapRows() {
	var areas []area
	for _, cursor := range marked.rows {
		if !cursor.selected {
			continue
		}
		list := slices.DeleteFunc(slices.Clone(marked.rows), func(row listRow) bool { return row.X != cursor.X || row.Width != cursor.Width })
		at := slices.Index(list, cursor)
		for i, row := range list {
			if row.Keys = Steps(i-at, Up, Down); i == at {
				row.Keys = typed[Enter]
			}
			areas = append(areas, row.area)
		}
	}
	// What a screen has marked itself lies on top.
	marked.Areas = append(areas, marked.Areas...)
}
