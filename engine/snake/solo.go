package snake

import (
	"errors"
	"slices"
	"time"

	"example.com/arcade/engine"
)

const (
	boardSide  = 20
	smallSide  = 10
	soloLength = 2

	slowestTick = 170 * time.Millisecond
	fastestTick = 70 * time.Millisecond
	gainPerFood = 2 * time.Millisecond
	smallExtra  = 50 * time.Millisecond
)

var errOnlyTicks = errors.New("a solo snake takes only its own player's ticks")

// View is a picture of a solo game.
type View struct {
	Mode          string
	Width, Height int
	// Wrap says that the edges join.
	Wrap bool
	// Body is head first. After a crash it is where it was just before.
	Body []Point
	// Heading, after a crash, points at what was hit.
	Heading Direction
	// Food is under the head once the board is full.
	Food Point
	// Walls are a maze's obstacles, row by row. The edges are not among them.
	Walls []Point
	Score int
	Ticks int
	// Tick is how long a tick lasts at this score.
	Tick time.Duration
	End  Cause
}

// Standing gives the food eaten.
func (v View) Standing() engine.Standing {
	return engine.Standing{Score: v.Score, Over: v.End != ""}
}

type solo struct {
	seed  engine.Seed
	mode  string
	speed int
	grid  grid
	walls []Point

	body    body
	heading Direction
	food    Point
	score   int
	ticks   int
	end     Cause
}

func newSolo(setup engine.Setup) *solo {
	side := int16(boardSide)
	if setup.Mode == modeSmall {
		side = smallSide
	}
	g := &solo{
		seed:    setup.Seed,
		mode:    setup.Mode,
		speed:   setup.Speed,
		grid:    newGrid(side, side),
		body:    straightBody(Point{side / 2, side / 2}, Left, soloLength),
		heading: Left,
	}
	if g.mode == modeMaze || g.mode == engine.Daily {
		g.walls = mazeWalls(g.seed)
	}
	g.grid.fill(g.walls, wallTile)
	g.grid.fill(g.body.cells(), snakeTile)
	g.serveFood()
	return g
}

// Copy returns an independent copy of a solo game, and nil for any other game.
// It replays nothing, so it is cheap enough to call on every tick.
func Copy(game engine.Game) engine.Game {
	original, ok := game.(*solo)
	if !ok {
		return nil
	}
	g := *original
	g.grid.tiles = slices.Clone(g.grid.tiles)
	g.body = g.body.fork()
	return &g
}

func (g *solo) Apply(move engine.Move) error {
	if g.end != "" {
		return engine.ErrOver
	}
	if move.Kind != engine.Input || move.Seat != 0 {
		return errOnlyTicks
	}
	turn, err := ParseDirection(move.Text)
	if err != nil {
		return err
	}
	g.ticks++
	g.heading = g.heading.turned(turn)
	g.end = g.step()
	return nil
}

// step moves the snake one cell.
func (g *solo) step() Cause {
	next := g.body.head().step(g.heading)
	if g.mode == modeWrap {
		next = g.grid.wrap(next)
	}
	switch found := g.grid.at(next); {
	case found == wallTile:
		return HitWall
	case found == snakeTile && next != g.body.tail(): // the tail leaves on this tick
		return HitSelf
	case found == foodTile:
		g.score++
		g.enter(next)
		return g.serveFood()
	}
	g.grid.set(g.body.popTail(), emptyTile)
	g.enter(next)
	return ""
}

func (g *solo) enter(p Point) {
	g.body.pushHead(p)
	g.grid.set(p, snakeTile)
}

func (g *solo) serveFood() Cause {
	food, ok := g.grid.dropFood(g.seed.Draw("food", g.score))
	if !ok {
		return Full
	}
	g.food = food
	return ""
}

func (g *solo) tick() time.Duration {
	if g.speed != 0 {
		return (time.Second / time.Duration(g.speed)).Round(time.Millisecond)
	}
	tick := max(fastestTick, slowestTick-gainPerFood*time.Duration(g.score))
	if g.mode == modeSmall {
		tick += smallExtra
	}
	return tick
}

func (g *solo) Clock() time.Duration {
	if g.end != "" {
		return 0
	}
	return g.tick()
}

func (g *solo) View() engine.View {
	return View{
		Mode:    g.mode,
		Width:   int(g.grid.width),
		Height:  int(g.grid.height),
		Wrap:    g.mode == modeWrap,
		Body:    g.body.cells(),
		Heading: g.heading,
		Food:    g.food,
		Walls:   g.walls,
		Score:   g.score,
		Ticks:   g.ticks,
		Tick:    g.tick(),
		End:     g.end,
	}
}
