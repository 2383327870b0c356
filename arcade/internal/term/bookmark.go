package term

import "encoding/json"

// Bookmark tells a browser what to come back to, if it is cut off.
type Bookmark struct {
	// Path is the page that opens it again, with Nickname where that takes one.
	Path     string `json:"path,omitempty"`
	Nickname string `json:"nickname,omitempty"`
	// Busy is set for a game, which must not go on where nobody is looking.
	Busy bool `json:"busy,omitempty"`
	// Held names the game's run, if that would be held.
	Held string `json:"held,omitempty"`
}

// Mark gives a frame a bookmark. nested is set if there is a screen to go back to.
func (c *Canvas) Mark(bookmark Bookmark, nested bool) {
	if c.Tappable() {
		c.controls.Bookmark, c.controls.Nested = bookmark, nested
	}
}

// Mark is Canvas.Mark for line mode, which has no frames.
func (t *Terminal) Mark(bookmark Bookmark) {
	if t.Browser {
		text, _ := json.Marshal(controls{Bookmark: bookmark})                // it has only text
		_, _ = t.Out.Write([]byte(newControls + string(text) + endOfString)) // a page that has gone needs none
	}
}
