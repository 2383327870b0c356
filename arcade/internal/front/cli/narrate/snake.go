package narrate

import (
	"cmp"
	"fmt"

	"example.com/arcade/arcade/internal/play"
	"example.com/arcade/engine"
	"example.com/arcade/engine/snake"
)

// Snake narrates Snake.
func Snake() Narrator {
	return Narrator{mute: snake.ErrIgnored, voice: func(s *Story, first engine.View) voice {
		switch view := first.(type) {
		case snake.DuelView:
			return newSnakeDuel(s, view)
		case snake.ArenaView:
			s.takeSide(view.Seat)
			return &snakeArena{Story: s, ticks: -1}
		}
		return &snakeSolo{Story: s, ticks: -1}
	}}
}

const snakeHowTo = "Type up, down, left or right, or w, s, a or d, and press Enter. Distances count moves from your head."

type cell [2]int16

func cellOf(p snake.Point) cell { return cell{p.X, p.Y} }

func cells(points []snake.Point) []cell {
	list := make([]cell, len(points))
	for i, p := range points {
		list[i] = cellOf(p)
	}
	return list
}

type board struct {
	head
	Width   int    `json:"width"`
	Height  int    `json:"height"`
	Snake   []cell `json:"snake"`
	Food    cell   `json:"food"`
	Walls   []cell `json:"walls"`
	Score   int    `json:"score"`
	Heading string `json:"heading"`
	Wrap    bool   `json:"wrap,omitempty"`

	Opponent []cell  `json:"opponent,omitempty"`
	Foods    []cell  `json:"foods,omitzero"`
	Others   []rival `json:"others,omitzero"`
}

func (s *Story) board(o outlook, score int) board {
	return board{
		head: s.head("board"), Width: o.width, Height: o.height, Wrap: o.wrap, Walls: cells(o.walls),
		Snake: cells(o.body), Heading: o.heading.String(), Food: cellOf(o.food), Score: score,
	}
}

func (s *Story) fate(seat engine.Seat, cause snake.Cause) string {
	switch cause {
	case snake.HitWall:
		return s.who(seat) + " hit a wall."
	case snake.HitSelf:
		if seat == s.seat && s.playing() {
			return "You hit your own body."
		}
		return s.who(seat) + " hit their own body."
	case snake.HitSnake:
		return s.who(seat) + " hit another snake."
	case snake.Full:
		return s.who(seat) + " filled the board and won."
	}
	return ""
}

type snakeSolo struct {
	*Story
	// ticks and score are those of the last board told.
	ticks, score int
}

func (*snakeSolo) howTo() string {
	return snakeHowTo + " Each line moves one cell. An empty line goes straight on."
}

func (t *snakeSolo) follow(frame play.Frame) turn {
	view := frame.View.(snake.View)
	if view.Ticks == t.ticks || view.End != "" && view.End != snake.Full {
		return turn{}
	}
	o := outlook{
		width: view.Width, height: view.Height, wrap: view.Wrap, walls: view.Walls,
		body: view.Body, heading: view.Heading, food: view.Food,
	}
	if t.scene.JSON {
		t.emit(t.board(o, view.Score))
	} else if view.End == "" {
		t.describe(view, o)
	}
	t.ticks, t.score = view.Ticks, view.Score
	return turn{}
}

// describe gives a player every move, and an onlooker only the food eaten.
func (t *snakeSolo) describe(view snake.View, o outlook) {
	news := ""
	switch {
	case t.ticks < 0:
		news = fmt.Sprintf("The board is %d by %d. ", view.Width, view.Height)
		if view.Wrap {
			news += "Its edges join. "
		}
	case view.Score != t.score:
		news = fmt.Sprintf("Score %d. ", view.Score)
	case !t.playing():
		return
	}
	t.Say("%s%s", news, o.bearings())
}

func (t *snakeSolo) conclude(last engine.View, end *over) {
	cause := cmp.Or(last.(snake.View).End, snake.Quit)
	end.Cause, end.how = string(cause), t.fate(t.seat, cause)
}
