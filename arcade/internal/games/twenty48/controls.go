package twenty48

import (
	"example.com/arcade/arcade/internal/game"
	"example.com/arcade/arcade/internal/phrase"
	"example.com/arcade/arcade/internal/term"
)

type controls struct {
	send game.Send
	// refusal says why the last direction was no move.
	refusal string
}

func (*controls) Follow(game.Scene) {}

func (p *controls) Key(key term.Key, scene game.Scene) bool {
	direction := scene.Direction(key)
	if p.refusal = ""; direction == "" {
		return !scene.Quits(key)
	}
	if err := p.send(game.Move, direction); err != nil {
		p.refusal = phrase.Sentence(err.Error())
	}
	return true
}

func (p *controls) Draw(c *term.Canvas, scene game.Scene) {
	c.Swipes()
	draw(c, scene, p.refusal)
}

func (*controls) Hints(scene game.Scene) []string {
	return []string{"←↑↓→ slide", "? rules", scene.QuitKey() + " quit"}
}
