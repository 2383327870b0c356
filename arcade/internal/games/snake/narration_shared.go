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

func (*duelVoice) HowTo() string {
	return howTo + " The snakes move by themselves. First to two rounds."
}

func (v *duelVoice) Follow(frame game.Frame) game.Turn {
	view := frame.View.(snake.DuelView)
	for _, winner := range view.Rounds[v.tally.Rounds:] {
		crashes := strings.TrimSpace(fate(v.Story, 0, view.Snakes[0].End) + " " + fate(v.Story, 1, view.Snakes[1].End))
		v.Emit(v.Round(&v.tally, winner, "round", crashes))
		v.ticks, v.lookout = -1, lookout{}
	}
	if v.phase == snake.Countdown && view.Phase == snake.Playing {
		v.Say("Go.")
	}
	v.phase = view.Phase
	if view.Ticks != v.ticks && (view.Phase == snake.Countdown || view.Phase == snake.Playing) {
		v.tellBoard(view)
	}
	return game.Turn{}
}

func (v *duelVoice) tellBoard(view snake.DuelView) {
	mine, theirs := view.Snakes[v.Seat()], view.Snakes[1-v.Seat()]
	o := outlook{
		width: view.Width, height: view.Height, body: mine.Body, heading: mine.Heading,
		food: view.Food, others: [][]snake.Point{theirs.Body},
	}
	if v.ticks < 0 {
		v.Say("Round %d.", v.tally.Rounds+1)
	}
	v.ticks = view.Ticks
	if !v.JSON {
		v.lookout.report(v.Story, o, view.Ticks)
		return
	}
	event := boardEvent(v.Story, o, view.Wins[v.Seat()])
	event.Opponent = cells(theirs.Body)
	v.Emit(event)
}

func (v *duelVoice) Conclude(last engine.View) game.Conclusion {
	view := last.(snake.DuelView)
	cause := view.Snakes[v.Seat()].End
	if view.Forfeit && view.Winner != v.Seat() {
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

func (v *arenaVoice) Follow(frame game.Frame) game.Turn {
	view := frame.View.(snake.ArenaView)
	switch mine := view.Snakes[v.Seat()]; {
	case mine.Body != nil && (view.Ticks != v.ticks || !v.alive):
		v.ticks, v.alive = view.Ticks, true
		v.tellBoard(view)
	case mine.Body == nil && v.alive:
		v.alive, v.lookout = false, lookout{}
		v.tellDeath(mine)
	}
	return game.Turn{}
}

func (v *arenaVoice) tellBoard(view snake.ArenaView) {
	mine := view.Snakes[v.Seat()]
	o := outlook{width: view.Width, height: view.Height, body: mine.Body, heading: mine.Heading, food: nearest(view.Food, mine.Body[0])}
	rivals := []rival{}
	for seat, other := range view.Snakes {
		if other.Body == nil || engine.Seat(seat) == v.Seat() {
			continue
		}
		o.others = append(o.others, other.Body)
		if v.JSON {
			rivals = append(rivals, rival{Name: v.Who(engine.Seat(seat)), Snake: cells(other.Body)})
		}
	}
	if !v.JSON {
		v.lookout.report(v.Story, o, view.Ticks)
		return
	}
	event := boardEvent(v.Story, o, mine.Length)
	event.Foods, event.Others = cells(view.Food), rivals
	v.Emit(event)
}

func (v *arenaVoice) tellDeath(mine snake.ArenaSnake) {
	event, how, next := death{Cause: mine.End, Length: mine.Length}, fate(v.Story, v.Seat(), mine.End), ""
	if mine.End == snake.HitSnake && mine.Killer != engine.Nobody {
		event.Killer = v.Who(mine.Killer)
		how = v.Who(v.Seat()) + " hit " + event.Killer + "."
	}
	if v.Role == game.Playing {
		next = "Press Enter to come back."
	}
	event.Event = v.Event("dead", how, fmt.Sprintf("Length %d.", mine.Length), next)
	v.Emit(event)
}

func (v *arenaVoice) Conclude(last engine.View) game.Conclusion {
	if mine := last.(snake.ArenaView).Snakes[v.Seat()]; mine.Body == nil && mine.End != "" {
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
