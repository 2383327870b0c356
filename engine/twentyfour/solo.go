package twentyfour

import (
	"errors"
	"slices"
	"time"

	"example.com/arcade/engine"
)

const (
	winningScore  = 100
	practiceHands = 200
	// bankStep is what a solved hand pays into the bank, and a missed one takes out.
	bankStep = 15 * time.Second
	// contestHands is more than a person gets through in two hours.
	contestHands   = 2000
	contestPenalty = 5 * time.Second
)

// soloMode is what sets one mode apart. A zero means that the mode has no such thing.
type soloMode struct {
	deal  dealer
	lives int
	// perHand is a clock that starts again with each hand; bank, one for the whole run.
	perHand, bank time.Duration
	// hands ends the run once so many are played; goal, once so many are solved.
	hands, goal int
	hints       bool
	// penalty is the wait after a miss, which then shows no solution.
	penalty time.Duration
}

var soloModes = map[string]soloMode{
	engine.Classic: {deal: dealAny, lives: 3, perHand: 15 * time.Second, goal: winningScore},
	Climb:          {deal: dealClimb, bank: 60 * time.Second, goal: winningScore},
	Easy:           {deal: dealEasy, lives: 3, perHand: 45 * time.Second, goal: winningScore},
	Practice:       {deal: dealAny, hands: practiceHands, hints: true},
	engine.Daily:   {deal: dealDaily, lives: 3, perHand: 30 * time.Second, hands: dailyHands},
}

// View is a solo run as its player sees it. Its slices are shared with other
// views of the run, and must not be changed.
type View struct {
	Mode string
	// Hand is the one in play, or the last one once the run is over.
	Hand Hand
	// Number counts the hands from 1.
	Number int
	// Hands is the Number of the last hand, if the run gets so far. In the modes
	// that end at 100 solved hands, each missed hand adds one.
	Hands int
	// Lives and MaxLives are 0 in a mode without lives.
	Lives, MaxLives int
	Score           int
	// Limit is the full length of the clock, or 0 if the mode has none.
	// Left is what remained of it after the last move.
	Limit, Left time.Duration
	// Hints are the steps of Explain that were given for this hand.
	Hints []string
	// Record only ever grows at its end.
	Record []Attempt
	// Contest is set under [engine.ContestOption], and Waiting during the wait
	// after a miss there. Hand is then the missed one, and the clock is the wait's.
	Contest, Waiting bool
	Over             bool
	// Won means 100 hands solved, or the end of a daily reached with a life left.
	Won bool
}

// Standing gives the hands solved.
func (v View) Standing() engine.Standing { return engine.Standing{Score: v.Score, Over: v.Over} }

// Took is how long the hand of Record[i] had been in play by then, earlier timeouts included.
func (v View) Took(i int) time.Duration { return v.Record[i].At - lastHandEnded(v.Record, i) }

type solo struct {
	mode  soloMode
	seed  engine.Seed
	timer timer
	view  View
}

func newSolo(setup engine.Setup, mode soloMode) *solo {
	g := &solo{mode: mode, seed: setup.Seed}
	g.view = View{Mode: setup.Mode, Hands: max(mode.hands, mode.goal), Lives: mode.lives, MaxLives: mode.lives, Contest: mode.penalty > 0}
	g.timer.start(mode.bank)
	g.deal()
	return g
}

func (g *solo) View() engine.View {
	view := g.view
	view.Limit, view.Left = g.timer.limit, g.timer.left
	view.Hints, view.Record = slices.Clip(view.Hints), slices.Clip(view.Record)
	return view
}

func (g *solo) Clock() time.Duration {
	if g.view.Over {
		return 0
	}
	return g.timer.left
}

func (g *solo) Apply(move engine.Move) error {
	switch {
	case g.view.Over:
		return engine.ErrOver
	case move.Seat != 0:
		return errNoSeat
	case move.Kind != engine.Input && move.Kind != engine.Timeout:
		return errNoMove
	}
	now, err := g.timer.after(move)
	switch {
	case g.view.Waiting && move.Kind == engine.Input:
		return errors.New("wait for the next hand: a miss costs five seconds")
	case err != nil:
		return err
	case g.view.Waiting:
		g.timer, g.view.Waiting = timer{elapsed: now.elapsed}, false
		g.deal()
		return nil
	case move.Kind == engine.Timeout:
		g.timeOut(now)
		return nil
	case asksForHint(move.Text):
		return g.hint(now)
	}
	return g.answer(move.Text, now)
}

func (g *solo) timeOut(now timer) {
	g.timer = now
	g.record(Attempt{Hand: g.view.Hand, Verdict: Timeout})
	g.loseLife()
	if g.lost() {
		g.view.Over = true
	} else {
		g.timer.start(g.mode.perHand)
	}
}

func (g *solo) hint(now timer) error {
	if !g.mode.hints {
		return errors.New("only the practice mode gives hints")
	}
	steps, given := study(g.view.Hand).steps, len(g.view.Hints)
	if given == len(steps) {
		return errors.New("no hints are left: those steps make 24")
	}
	g.timer = now
	g.view.Hints = append(g.view.Hints, steps[given])
	return nil
}

func (g *solo) answer(text string, now timer) error {
	try, err := attempt(text, g.view.Hand)
	if err != nil {
		return err
	}
	g.timer = now
	if try.Verdict == Right {
		g.view.Score++
		g.pay(bankStep)
	} else if !g.view.Contest {
		try.Solution = study(try.Hand).easiest
		g.loseLife()
		g.pay(-bankStep)
		if g.mode.goal > 0 {
			g.view.Hands++
		}
	}
	g.record(try)
	switch {
	case g.lost():
		g.view.Over = true
	case g.view.Number == g.view.Hands:
		g.view.Over, g.view.Won = true, g.view.Mode != Practice
	case g.view.Contest && try.Verdict != Right:
		g.view.Waiting = true
		g.timer.start(g.mode.penalty)
	default:
		g.deal()
	}
	return nil
}

func (g *solo) deal() {
	g.view.Number++
	g.view.Hand, g.view.Hints = g.mode.deal(g.seed, g.view.Number), nil
	if g.mode.perHand > 0 {
		g.timer.start(g.mode.perHand)
	}
}

func (g *solo) record(try Attempt) {
	try.Number, try.At = g.view.Number, g.timer.elapsed
	g.view.Record = append(g.view.Record, try)
}

func (g *solo) loseLife() { g.view.Lives = max(0, g.view.Lives-1) }

func (g *solo) pay(amount time.Duration) {
	if g.mode.bank > 0 {
		g.timer.left = max(0, g.timer.left+amount)
		g.timer.limit = max(g.mode.bank, g.timer.left)
	}
}

func (g *solo) lost() bool {
	return g.mode.lives > 0 && g.view.Lives == 0 || g.mode.bank > 0 && g.timer.left == 0
}
