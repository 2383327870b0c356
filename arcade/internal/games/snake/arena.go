package snake

import (
	"cmp"
	"fmt"
	"slices"
	"time"

	"example.com/arcade/arcade/internal/game"
	"example.com/arcade/arcade/internal/term"
	"example.com/arcade/engine"
	"example.com/arcade/engine/snake"
)

const (
	// shieldTime is how long a new snake cannot crash.
	shieldTime = 3 * time.Second
	// wreckTicks is how long a crash stays marked, and its player's window stays on it.
	wreckTicks = 10
)

func arenaSkin(view snake.ArenaView, seat engine.Seat) skin {
	if seat == view.Seat {
		return ownSkin
	}
	return rivalSkin(int(seat))
}

// centreOfAction is the viewer's head. Once that has crashed it is the wreck for a moment,
// and then the head of the killer or of the longest snake, whose seat it also returns.
func centreOfAction(view snake.ArenaView) (snake.Point, engine.Seat) {
	own := view.Snakes[view.Seat]
	if own.Body != nil {
		return own.Body[0], engine.Nobody
	}
	for _, death := range view.Deaths {
		if death.Seat == view.Seat && view.Ticks-death.Tick < wreckTicks {
			return death.At, engine.Nobody
		}
	}
	for _, seat := range append([]engine.Seat{own.Killer}, byLength(view)...) {
		if seat != engine.Nobody && view.Snakes[seat].Body != nil {
			return view.Snakes[seat].Body[0], seat
		}
	}
	return snake.Point{X: int16(view.Width / 2), Y: int16(view.Height / 2)}, engine.Nobody
}

// byLength lists the living, longest first.
func byLength(view snake.ArenaView) []engine.Seat {
	living := make([]engine.Seat, 0, snake.ArenaSeats)
	for seat, other := range view.Snakes {
		if other.Body != nil {
			living = append(living, engine.Seat(seat))
		}
	}
	slices.SortStableFunc(living, func(a, b engine.Seat) int { return cmp.Compare(view.Snakes[b].Length, view.Snakes[a].Length) })
	return living
}

func drawArena(c *term.Canvas, scene game.Scene, view snake.ArenaView) {
	f, panel := layOutArena(c, view)
	focus, followed := centreOfAction(view)
	f.follow(focus)
	f.drawBorder(term.Wall, false)
	f.drawGround()
	for _, food := range view.Food {
		f.drawFood(food)
	}
	for seat, other := range view.Snakes {
		f.drawSnake(serpent{body: other.Body, heading: other.Heading, skin: arenaSkin(view, engine.Seat(seat)), shielded: other.SafeFor > 0})
	}
	drawWrecks(&f, scene, view)
	drawArenaNews(&f, scene, view, followed)
	if panel != nil {
		drawArenaPanel(panel, &f, scene, view)
		return
	}
	for _, seat := range byLength(view) {
		f.pointTo(view.Snakes[seat].Body[0], arenaSkin(view, seat).color.Filled())
	}
}

// layOutArena keeps room for a panel, unless the window is narrow.
func layOutArena(c *term.Canvas, view snake.ArenaView) (f field, panel *term.Canvas) {
	const narrowPanel, widePanel = 24, 36
	board := term.Size{Width: view.Width, Height: view.Height}
	if term.Narrow(c) {
		return wholeWindow(c, view.Width, view.Height), nil
	}
	whole := board.Width*textScale + 2
	width := max(narrowPanel, min(c.Width-whole, widePanel))
	columns := min(c.Width-width, whole)
	// A tiny field could fit, but its snakes would have no faces.
	f = layOut(c.Size(), term.Theme{Palette: term.Mono}, columns, board)
	margin := (c.Width - width - columns) / 2
	f.c, f.Theme, f.x = c, c.Theme, f.x+margin
	return f, c.Part(margin+columns+1, f.y-1, width-2, f.rows()+2)
}

// drawWrecks marks fresh crashes. A dead snake's head turns into food, so the mark goes beside it, if there is room.
func drawWrecks(f *field, scene game.Scene, view snake.ArenaView) {
	for _, death := range view.Deaths {
		if view.Ticks-death.Tick >= wreckTicks || scene.Still || f.scale == tinyScale {
			return
		}
		for _, way := range [...]snake.Direction{snake.Up, snake.Down, snake.Left, snake.Right} {
			if at := next(death.At, way); isEmpty(view, at) {
				f.label(at, arenaSkin(view, death.Seat).color.Heavy(), "**")
			}
		}
	}
}

func isEmpty(view snake.ArenaView, at snake.Point) bool {
	return !slices.Contains(view.Food, at) &&
		!slices.ContainsFunc(view.Snakes, func(s snake.ArenaSnake) bool { return slices.Contains(s.Body, at) })
}

func drawArenaNews(f *field, scene game.Scene, view snake.ArenaView, followed engine.Seat) {
	own := view.Snakes[view.Seat]
	switch {
	case own.SafeFor > 0 && scene.Playing:
		f.caption(term.Good, fmt.Sprintf("Safe for %d s: steer!", term.SecondsLeft(own.SafeFor)))
	case own.Body == nil && own.End != "":
		news := "Crashed"
		if own.End == snake.HitSnake && own.Killer != engine.Nobody {
			news += " into " + scene.Name(own.Killer)
		}
		f.caption(term.Bad, news)
	case len(view.Deaths) > 0 && view.Deaths[0].Killer == view.Seat && view.Ticks-view.Deaths[0].Tick < 2*wreckTicks:
		f.caption(term.Gold, scene.Name(view.Seat)+" got "+scene.Name(view.Deaths[0].Seat)+"!")
	}
	switch {
	case followed != engine.Nobody:
		f.footnote(rivalSkin(int(followed)).color, "Watching "+scene.Name(followed))
	case term.Narrow(f.c) && own.Body != nil:
		f.footnote(term.Wall, arenaStanding(view))
	}
}
