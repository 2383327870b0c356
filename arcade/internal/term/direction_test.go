package term

import (
	"strings"
	"testing"
)

func TestARightToLeftNameIsClosedOnTheScreen(t *testing.T) {
	for charset, want := range map[Charset]bool{Unicode: true, ASCIIDrawing: true, ASCIIOnly: false} {
		view := standard
		view.Theme.Charset = charset
		sent := string(new(Painter).Paint(nil, view, func(c *Canvas) {
			if end := c.Text(0, 0, Plain, "שלום 120"); end != 8 {
				t.Errorf("the row ends at %d", end)
			}
		}))
		if strings.Contains(sent, "ם\u200E") != want || !want && strings.Contains(sent, "\u200E") {
			t.Errorf("charset %d was sent %+q", charset, sent)
		}
	}
}
