package tui

import (
	"example.com/arcade/arcade/internal/game"
	"example.com/arcade/arcade/internal/term"
)

// A game without ticks has no pause of its own. The arcade pauses it when its
// connection stalls or drops, and hides it meanwhile.

func drawHidden(c *term.Canvas, scene game.Scene) {
	y := c.Height/2 - 6
	if scene.Phase == game.Resuming {
		c.Center(y, term.Bold, "Get ready")
		term.BigNumber(c, c.Width/2, y+2, term.Accent, scene.Count())
		lines := term.Paragraph(term.Plain, scene.ClockNews(), c.Width-2)
		term.CenterLines(c, y+6, append(append(lines, nil), scene.PauseNews(c.Width-2)...))
		return
	}
	term.Big(c, c.Width/2, y-2, c.Width, term.Accent, "Hold on")
	c.Center(y+2, term.Bold, "Paused")
	term.CenterLines(c, y+4, scene.PauseNews(c.Width-4))
}

// hiddenKey stands in for the game's controls, and likewise reports false for a key that asks to quit.
func (p *playing) hiddenKey(key term.Key) (stay bool) {
	if key.Code == term.Enter || key.Rune == ' ' {
		p.send(game.Continue)
	}
	return key.Code != term.Escape && key.Letter() != 'q'
}

func hiddenHints(scene game.Scene) []string {
	if scene.Phase == game.Resuming {
		return []string{"q quit"}
	}
	return []string{"Enter go on", "q " + scene.QuitWords()}
}
