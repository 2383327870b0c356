package guessscreen

import (
	"fmt"

	"example.com/arcade/arcade/internal/front/tui/ui"
	"example.com/arcade/arcade/internal/hall"
	"example.com/arcade/arcade/internal/term/canvas"
	"example.com/arcade/arcade/internal/term/terminal"
	"example.com/arcade/engine/guess"
)

// custom asks for the digits and the tries of a custom game.
type custom struct {
	ui.Base
	session *ui.Session
	choice  hall.Choice
	start   func(hall.Choice)
	list    ui.List
}

type dial struct {
	name  string
	value *int
	most  int
}

func prepare(s *ui.Session, choice hall.Choice, start func(hall.Choice)) ui.Screen {
	if choice.Mode != guess.Custom {
		return nil
	}
	choice.Digits, choice.Tries = 4, 7
	return &custom{session: s, choice: choice, start: start}
}

func (v *custom) dials() []dial {
	return []dial{{"Digits", &v.choice.Digits, 10}, {"Tries", &v.choice.Tries, 20}}
}

func (v *custom) Key(key terminal.Key) {
	switch dials := v.dials(); {
	case ui.IsBack(key):
		v.session.Pop()
	case key.Code == terminal.Enter:
		v.session.Pop()
		v.start(v.choice)
	case !v.list.Key(key, len(dials)):
		dial := dials[v.list.Cursor]
		*dial.value = max(1, min(*dial.value+ui.Sideways(key), dial.most))
	}
}

func (v *custom) Draw(c *canvas.Canvas) {
	const width = 26
	ui.Header(c, "Guess the Number · custom", "")
	x, y := (c.Width-width)/2, c.Height/2-3
	ui.Panel(c, x-1, y-2, width+2, 7, "Your own game")
	for i, dial := range v.dials() {
		style, _ := ui.Row(c, x, y+2*i, width, i == v.list.Cursor)
		c.Text(x+2, y+2*i, style, fmt.Sprintf("%-14s◄ %2d ►", dial.name, *dial.value))
	}
	ui.Keys(c, "↑↓ choose", "←→ change", "Enter play", "q back")
}

func (v *custom) Help() ui.Help { return ui.Help{Title: "Guess the Number", Text: rules(guess.Custom)} }
