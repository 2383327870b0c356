package snake

import (
	"cmp"
	"fmt"
	"strings"

	"example.com/arcade/arcade/internal/game"
	"example.com/arcade/engine"
	"example.com/arcade/engine/snake"
)

func voice(s *game.Story, first engine.View) game.Voice {
	switch view := first.(type) {
	case snake.DuelView:
		duel := &duelVoice{Story: s, ticks: -1, phase: view.Phase}
		if s.Role == game.Watching {
			duel.tally = game.Tally{Rounds: len(view.Rounds), Wins: view.Wins}
		}
		return duel
	case snake.ArenaView:
		return &arenaVoice{Story: s, ticks: -1}
	}
	return &soloVoice{Story: s, ticks: -1}
}

// outcome is what Snake adds to the over event.
type outcome struct {
	Cause snake.Cause `json:"cause,omitempty"`
}

const howTo = "Type up, down, left or right, or w, s, a or d, and press Enter. Distances count moves from your head."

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
	game.Event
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

func boardEvent(s *game.Story, o outlook, score int) board {
	return board{
		Event: s.Event("board"), Width: o.width, Height: o.height, Wrap: o.wrap, Walls: cells(o.walls),
		Snake: cells(o.body), Heading: o.heading.String(), Food: cellOf(o.food), Score: score,
	}
}

func fate(s *game.Story, seat engine.Seat, cause snake.Cause) string {
	switch who, told := s.Who(seat), endings[cause].told; {
	case told == "":
		return ""
	case seat == s.Seat() && s.Role == game.Playing:
		return who + " " + strings.Replace(told, "their", "your", 1) + "."
	default:
		return who + " " + told + "."
	}
}

type soloVoice struct {
	*game.Story
	// ticks and score are those of the last board told.
	ticks, score int
}

func (*soloVoice) HowTo() string {
	return howTo + " Each line moves one cell. An empty line goes straight on."
}

func (v *soloVoice) Follow(frame game.Frame) game.Turn {
	view := frame.View.(snake.View)
	if view.Ticks == v.ticks || view.End != "" && view.End != snake.Full {
		return game.Turn{}
	}
	o := outlook{
		width: view.Width, height: view.Height, wrap: view.Wrap, walls: view.Walls,
		body: view.Body, heading: view.Heading, food: view.Food,
	}
	if v.JSON {
		v.Emit(boardEvent(v.Story, o, view.Score))
	} else if view.End == "" {
		v.describe(view, o)
	}
	v.ticks, v.score = view.Ticks, view.Score
	return game.Turn{}
}

// describe gives a player every move, and an onlooker only the food eaten.
func (v *soloVoice) describe(view snake.View, o outlook) {
	news := ""
	switch {
	case v.ticks < 0:
		news = fmt.Sprintf("The board is %d by %d. ", view.Width, view.Height)
		if view.Wrap {
			news += "Its edges join. "
		}
	case view.Score != v.score:
		news = fmt.Sprintf("Score %d. ", view.Score)
	case v.Role != game.Playing:
		return
	}
	v.Say("%s%s", news, o.bearings())
}

func (v *soloVoice) Conclude(last engine.View) game.Conclusion {
	cause := cmp.Or(last.(snake.View).End, snake.Quit)
	return game.Conclusion{Words: fate(v.Story, v.Seat(), cause), Fields: outcome{cause}}
}
