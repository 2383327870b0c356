package term

import (
	"encoding/json"
	"fmt"
	"strings"
	"testing"
	"time"
)

var inBrowser = Viewport{Width: 40, Height: 20, Theme: Theme{Palette: Dark}, Browser: true}

func controlsOf(t *testing.T, draw func(*Canvas)) (sent controls) {
	t.Helper()
	_, text, _ := strings.Cut(string(new(Painter).Paint(nil, inBrowser, draw)), newControls)
	if err := json.Unmarshal([]byte(strings.TrimSuffix(text, endOfString)), &sent); err != nil {
		t.Fatal(err)
	}
	return sent
}

// typedAt is what a tap on a cell types.
func (marked controls) typedAt(x, y int) (keys string) {
	for _, a := range marked.Areas {
		if x >= a.X && x < a.X+a.Width && y >= a.Y && y < a.Y+a.Height {
			keys = a.Keys
		}
	}
	return keys
}

func TestWhatATapTypesIsReadAsItsKeyAtOnce(t *testing.T) {
	for code, keys := range typed {
		var got []Code
		new(Decoder).Feed([]byte(keys+"x"), time.Now(), func(key Key) { got = append(got, key.Code) })
		if len(got) != 2 || got[0] != code || got[1] != Char {
			t.Errorf("%q and a letter are read as %v, want %v first", keys, got, code)
		}
	}
}

func TestHintsBecomeButtons(t *testing.T) {
	for hint, want := range map[string]string{
		"Enter play":  `["\r"] []`,
		"? rules":     `["?"] []`,
		"Space pause": `[" "] []`,
		"←→ game":     `["\x1b[D" "\x1b[C"] []`,
		"e/m/h bot":   `["e" "m" "h"] []`,
		"+-*/ sign":   `["+" "-" "*" "/"] []`,
		"0-9 type":    `[] ["1" "2" "3" "4" "5" "6" "7" "8" "9" "0" "\x7f"]`,
		"uiop card":   `[] []`,
		"1-4 game":    `[] []`,
		" Saving…":    `[""] []`,
	} {
		sent := controlsOf(t, func(c *Canvas) { Keys(c, hint) })
		keysOf := func(buttons []button) (keys []string) {
			for _, b := range buttons {
				keys = append(keys, b.Keys)
			}
			return keys
		}
		if got := fmt.Sprintf("%q %q", keysOf(sent.Buttons), keysOf(sent.Keypad)); got != want {
			t.Errorf("%q gives the buttons and keypad %s, want %s", hint, got, want)
		}
	}
}

func TestWidgetsMarkWhereTheyAreDrawn(t *testing.T) {
	sent := controlsOf(t, func(c *Canvas) {
		list := c.Part(5, 2, 10, 8)
		for row := range 4 {
			Row(list, 0, 2*row, 10, row == 1)
		}
		Row(c, 20, 2, 10, false) // in a list that has no cursor
		c.Text(3, 12, Plain, "小 y yes")
		c.TapText("y yes", "y")
		(&Field{Limit: 9, text: []rune("hi")}).Draw(c.Part(2, 14, 20, 1), 1, 0, 12, -1)
		Keys(c, "←→ game", "q back") // from column 12
	})
	for _, c := range []struct {
		x, y int
		keys string
	}{
		{5, 2, "\x1b[A"}, {14, 4, "\r"}, {15, 4, ""}, {5, 5, ""}, {9, 8, "\x1b[B\x1b[B"}, {22, 2, ""},
		{5, 12, ""}, {6, 12, "y"}, {10, 12, "y"},
		{12, 19, "\x1b[D"}, {13, 19, "\x1b[C"}, {16, 19, ""}, {26, 19, "q"},
	} {
		if got := sent.typedAt(c.x, c.y); got != c.keys {
			t.Errorf("a tap at %d, %d types %q, want %q", c.x, c.y, got, c.keys)
		}
	}
	if want := (fieldState{area{3, 14, 12, 1, ""}, "hi", 9}); sent.Field == nil || *sent.Field != want {
		t.Errorf("the field is %+v", sent.Field)
	}
}

func TestOnlyABrowserIsSentControlsAndOnlyWhenTheyChange(t *testing.T) {
	draw := func(c *Canvas) {
		c.Text(0, 0, Plain, "小")
		c.Swipes()
		Keys(c, "q back")
	}
	var painter Painter
	if first := string(painter.Paint(nil, inBrowser, draw)); !strings.Contains(first, "\x1b]66;w=2;小\a") || !strings.Contains(first, `"swipes":true`) {
		t.Errorf("the first frame is %q", first)
	}
	if again := painter.Paint(nil, inBrowser, draw); len(again) > 0 {
		t.Errorf("the same frame again is %q", again)
	}
	terminal := inBrowser
	terminal.Browser = false
	if frame := string(painter.Paint(nil, terminal, draw)); strings.Contains(frame, "\x1b]") {
		t.Errorf("a terminal is sent %q", frame)
	}
}
