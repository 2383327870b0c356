package tui

import (
	"fmt"

	"example.com/arcade/arcade/internal/service"
	"example.com/arcade/arcade/internal/term"
)

// Start runs a session. While that is at rest, look draws its top screen in any
// window, and gives its type and whether something fell outside.
func Start(visit *service.Visit, terminal *term.Terminal) (look func(term.Viewport) (string, bool)) {
	s := newSession(visit, terminal, service.Opening{})
	go s.readKeys(s.terminal.In)
	go func() { _ = s.run() }()
	var painter term.Painter
	return func(view term.Viewport) (kind string, clipped bool) {
		painter.Paint(nil, view, func(c *term.Canvas) {
			s.top().Draw(c)
			clipped = c.Clipped()
		})
		return fmt.Sprintf("%T", s.top()), clipped
	}
}
