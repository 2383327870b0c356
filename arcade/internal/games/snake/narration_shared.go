package snake

import (
	"fmt"
	"slices"
	"strings"

	"example.com/arcade/arcade/internal/game"
	"example.com/arcade/engine"
	"example.com/arcade/engine/snake"
)

type duelVoice struct {
	*game.Story
	tally   game.Tally
	lookout lookout
	phase   snake.Phase
	// ticks is that of the round's last board, or -1 before its first.
	ticks int
}

func newDuelVoice(s *game.Story, first snake.DuelView) *duelVoice {
	t := &duelVoice{Story: s, ticks: -1, phase: first.Phase}
	if s.Role == game.Watching {
		t.tally = game.Tally{Rounds: len(first.Rounds), Wins: first.Wins}
	}
	return t
}

func (*duelVoice) HowTo() string {
	return howTo + " The snakes move by themselves. First to two rounds."
}

func (t *duelVoice) Follow(frame game.Frame) game.Turn {
	view := frame.View.(snake.DuelView)
	for _, winner := range view.Rounds[t.tally.Rounds:] {
		crashes := strings.TrimSpace(fate(t.Story, 0, view.Snakes[0].End) + " " + fate(t.Story, 1, view.Snakes[1].End))
		t.Emit(t.Round(&t.tally, winner, "round", crashes))
		t.ticks, t.lookout = -1, lookout{}
	}
	if t.phase == snake.Countdown && view.Phase == snake.Playing {
		t.Say("Go.")
	}
	t.phase = view.Phase
	if view.Ticks != t.ticks && (view.Phase == snake.Countdown || view.Phase == snake.Playing) {
		t.tellBoard(view)
	}
	return game.Turn{}
}

func (t *duelVoice) tellBoard(view snake.DuelView) {
	mine, theirs := view.Snakes[t.Seat()], view.Snakes[1-t.Seat()]
	o := outlook{
		width: view.Width, height: view.Height, body: mine.Body, heading: mine.Heading,
		food: view.Food, others: [][]snake.Point{theirs.Body},
	}
	if t.ticks < 0 {
		t.Say("Round %d.", t.tally.Rounds+1)
	}
	t.ticks = view.Ticks
	if !t.JSON {
		t.lookout.report(t.Story, o, view.Ticks)
		return
	}
	event := boardEvent(t.Story, o, view.Wins[t.Seat()])
	event.Opponent = cells(theirs.Body)
	t.Emit(event)
}

func (t *duelVoice) Conclude(last engine.View) game.Conclusion {
	view := last.(snake.DuelView)
	cause := view.Snakes[t.Seat()].End
	if view.Forfeit && view.Winner != t.Seat() {
		cause = snake.Quit
	}
	return game.Conclusion{Fields: outcome{cause}, Forfeit: view.Forfeit}
}

type arenaVoice struct {
	*game.Story
	lookout lookout
	ticks   int
	alive   bool
}

type rival struct {
	Name  string `json:"name"`
	Snake []cell `json:"snake"`
}

type death struct {
	game.Event
	Cause  snake.Cause `json:"cause"`
	Length int         `json:"length"`
	Killer string      `json:"killer,omitempty"`
}

func (*arenaVoice) HowTo() string {
	return howTo + " The snakes move by themselves. Your longest life is your score."
}

func (t *arenaVoice) Follow(frame game.Frame) game.Turn {
	view := frame.View.(snake.ArenaView)
	switch mine := view.Snakes[t.Seat()]; {
	case mine.Body != nil && (view.Ticks != t.ticks || !t.alive):
		t.ticks, t.alive = view.Ticks, true
		t.tellBoard(view)
	case mine.Body == nil && t.alive:
		t.alive, t.lookout = false, lookout{}
		t.tellDeath(mine)
	}
	return game.Turn{}
}

func (t *arenaVoice) tellBoard(view snake.ArenaView) {
	mine := view.Snakes[t.Seat()]
	o := outlook{width: view.Width, height: view.Height, body: mine.Body, heading: mine.Heading, food: nearest(view.Food, mine.Body[0])}
	rivals := []rival{}
	for seat, other := range view.Snakes {
		if other.Body == nil || engine.Seat(seat) == t.Seat() {
			continue
		}
		o.others = append(o.others, other.Body)
		if t.JSON {
			rivals = append(rivals, rival{Name: t.Who(engine.Seat(seat)), Snake: cells(other.Body)})
		}
	}
	if !t.JSON {
		t.lookout.report(t.Story, o, view.Ticks)
		return
	}
	event := boardEvent(t.Story, o, mine.Length)
	event.Foods, event.Others = cells(view.Food), rivals
	t.Emit(event)
}

func (t *arenaVoice) tellDeath(mine snake.ArenaSnake) {
	event, how, next := death{Cause: mine.End, Length: mine.Length}, fate(t.Story, t.Seat(), mine.End), ""
	if mine.End == snake.HitSnake && mine.Killer != engine.Nobody {
		event.Killer = t.Who(mine.Killer)
		how = t.Who(t.Seat()) + " hit " + event.Killer + "."
	}
	if t.Role == game.Playing {
		next = "Press Enter to come back."
	}
	event.Event = t.Event("dead", how, fmt.Sprintf("Length %d.", mine.Length), next)
	t.Emit(event)
}

func (t *arenaVoice) Conclude(last engine.View) game.Conclusion {
	if mine := last.(snake.ArenaView).Snakes[t.Seat()]; mine.Body == nil && mine.End != "" {
		return game.Conclusion{Fields: outcome{mine.End}}
	}
	return game.Conclusion{Fields: outcome{snake.Quit}}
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
