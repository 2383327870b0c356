package narrate

import (
	"fmt"
	"slices"
	"strings"

	"example.com/arcade/arcade/internal/play"
	"example.com/arcade/engine"
	"example.com/arcade/engine/snake"
)

type snakeDuel struct {
	*Story
	tally   tally
	lookout lookout
	phase   snake.Phase
	// ticks is that of the round's last board, or -1 before its first.
	ticks int
}

func newSnakeDuel(s *Story, first snake.DuelView) *snakeDuel {
	s.takeSide(first.Seat)
	t := &snakeDuel{Story: s, ticks: -1, phase: first.Phase}
	if s.watching() {
		t.tally = tally{rounds: len(first.Rounds), wins: first.Wins}
	}
	return t
}

func (*snakeDuel) howTo() string {
	return snakeHowTo + " The snakes move by themselves. First to two rounds."
}

func (t *snakeDuel) follow(frame play.Frame) turn {
	view := frame.View.(snake.DuelView)
	for _, winner := range view.Rounds[t.tally.rounds:] {
		t.tally.add(winner)
		crashes := strings.TrimSpace(t.fate(0, view.Snakes[0].End) + " " + t.fate(1, view.Snakes[1].End))
		t.emit(t.round(t.tally, winner, "round", crashes))
		t.ticks, t.lookout = -1, lookout{}
	}
	if t.phase == snake.Countdown && view.Phase == snake.Playing {
		t.Say("Go.")
	}
	t.phase = view.Phase
	if view.Ticks != t.ticks && (view.Phase == snake.Countdown || view.Phase == snake.Playing) {
		t.tellBoard(view)
	}
	return turn{}
}

func (t *snakeDuel) tellBoard(view snake.DuelView) {
	mine, theirs := view.Snakes[t.seat], view.Snakes[1-t.seat]
	o := outlook{
		width: view.Width, height: view.Height, body: mine.Body, heading: mine.Heading,
		food: view.Food, others: [][]snake.Point{theirs.Body},
	}
	if t.ticks < 0 {
		t.Say("Round %d.", t.tally.rounds+1)
	}
	t.ticks = view.Ticks
	if !t.scene.JSON {
		t.lookout.report(t.Story, o, view.Ticks)
		return
	}
	event := t.board(o, view.Wins[t.seat])
	event.Opponent = cells(theirs.Body)
	t.emit(event)
}

func (t *snakeDuel) conclude(last engine.View, end *over) {
	view := last.(snake.DuelView)
	end.Cause, end.Forfeit = string(view.Snakes[t.seat].End), view.Forfeit
	if view.Forfeit && view.Winner != t.seat {
		end.Cause = string(snake.Quit)
	}
}

type snakeArena struct {
	*Story
	lookout lookout
	ticks   int
	alive   bool
}

type rival struct {
	Name  string `json:"name"`
	Snake []cell `json:"snake"`
}

type death struct {
	head
	Cause  snake.Cause `json:"cause"`
	Length int         `json:"length"`
	Killer string      `json:"killer,omitempty"`
}

func (*snakeArena) howTo() string {
	return snakeHowTo + " The snakes move by themselves. Your longest life is your score."
}

func (t *snakeArena) follow(frame play.Frame) turn {
	view := frame.View.(snake.ArenaView)
	switch mine := view.Snakes[t.seat]; {
	case mine.Body != nil && (view.Ticks != t.ticks || !t.alive):
		t.ticks, t.alive = view.Ticks, true
		t.tellBoard(view)
	case mine.Body == nil && t.alive:
		t.alive, t.lookout = false, lookout{}
		t.tellDeath(mine)
	}
	return turn{}
}

func (t *snakeArena) tellBoard(view snake.ArenaView) {
	mine := view.Snakes[t.seat]
	o := outlook{width: view.Width, height: view.Height, body: mine.Body, heading: mine.Heading, food: nearest(view.Food, mine.Body[0])}
	rivals := []rival{}
	for seat, other := range view.Snakes {
		if other.Body == nil || engine.Seat(seat) == t.seat {
			continue
		}
		o.others = append(o.others, other.Body)
		if t.scene.JSON {
			rivals = append(rivals, rival{Name: t.who(engine.Seat(seat)), Snake: cells(other.Body)})
		}
	}
	if !t.scene.JSON {
		t.lookout.report(t.Story, o, view.Ticks)
		return
	}
	event := t.board(o, mine.Length)
	event.Foods, event.Others = cells(view.Food), rivals
	t.emit(event)
}

func (t *snakeArena) tellDeath(mine snake.ArenaSnake) {
	event, how, next := death{Cause: mine.End, Length: mine.Length}, t.fate(t.seat, mine.End), ""
	if mine.End == snake.HitSnake && mine.Killer != engine.Nobody {
		event.Killer = t.who(mine.Killer)
		how = t.who(t.seat) + " hit " + event.Killer + "."
	}
	if t.playing() {
		next = "Press Enter to come back."
	}
	event.head = t.head("dead", how, fmt.Sprintf("Length %d.", mine.Length), next)
	t.emit(event)
}

func (t *snakeArena) conclude(last engine.View, end *over) {
	end.Cause = string(snake.Quit)
	if mine := last.(snake.ArenaView).Snakes[t.seat]; mine.Body == nil && mine.End != "" {
		end.Cause = string(mine.End)
	}
}

// nearest is the head itself when there is no food.
func nearest(food []snake.Point, head snake.Point) snake.Point {
	if len(food) == 0 {
		return head
	}
	distance := func(p snake.Point) int {
		return int(max(p.X-head.X, head.X-p.X) + max(p.Y-head.Y, head.Y-p.Y))
	}
	return slices.MinFunc(food, func(a, b snake.Point) int { return distance(a) - distance(b) })
}
