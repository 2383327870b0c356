package twentyfour

import (
	"errors"
	"slices"
	"time"

	"example.com/arcade/engine"
)

const (
	countdownTime = 3 * time.Second
	duelHandTime  = 30 * time.Second
	restTime      = 2500 * time.Millisecond
	handsToWin    = 5
	duelHands     = 15
)

// Phase is the stage that a duel is at. A Timeout moves it on.
type Phase string

const (
	// Countdown comes before the first hand.
	Countdown Phase = "countdown"
	// Playing is the only phase that takes answers.
	Playing Phase = "playing"
	// Rest follows each hand but the last.
	Rest Phase = "rest"
	// Over follows the last hand, or a forfeit.
	Over Phase = "over"
)

// DuelRound is a hand that is decided.
type DuelRound struct {
	Hand Hand
	// Winner is engine.Nobody if neither solved it.
	Winner engine.Seat
	// Solution is the easiest one; the winner's own is in the record.
	Solution string
}

// DuelView is a duel as one seat sees it. Its slices are shared with other
// views of the duel, and must not be changed.
type DuelView struct {
	// Seat is the viewer's; a watcher's is engine.Nobody.
	Seat  engine.Seat
	Phase Phase
	// Hand and its Number, from 1, are zero in the Countdown.
	// In a Rest they are those of the hand just decided.
	Hand   Hand
	Number int
	Scores [2]int
	// Locked marks who has answered this hand wrongly, or passed.
	Locked [2]bool
	// Limit is the full length of this phase, and Left what remained of it
	// after the last move.
	Limit, Left time.Duration
	// Record has the attempts of both seats. When a hand's time is up, each seat
	// that was still in it gets a Timeout. Record and Rounds only ever grow.
	Record []Attempt
	Rounds []DuelRound
	// Winner is engine.Nobody until the end, and after a draw.
	Winner engine.Seat
	// Forfeit means that the loser left.
	Forfeit bool
}

// Standing gives the hands that the viewer has taken; a watcher has none.
func (v DuelView) Standing() engine.Standing {
	standing := engine.Standing{Over: v.Phase == Over}
	if seated(v.Seat) {
		standing.Score = v.Scores[v.Seat]
	}
	return standing
}

// Took is how long the hand of Record[i] had been in play by then.
func (v DuelView) Took(i int) time.Duration {
	wait := restTime
	if v.Record[i].Number == 1 {
		wait = countdownTime
	}
	return v.Record[i].At - lastHandEnded(v.Record, i) - wait
}

func seated(seat engine.Seat) bool { return seat == 0 || seat == 1 }

type duel struct {
	seed  engine.Seed
	timer timer
	view  DuelView
}

func newDuel(setup engine.Setup) engine.Match {
	d := &duel{seed: setup.Seed, view: DuelView{Seat: setup.Seat, Winner: engine.Nobody}}
	d.enter(Countdown, countdownTime)
	return d
}

func (d *duel) Clock() time.Duration { return d.timer.left }
func (d *duel) Round() int           { return len(d.view.Rounds) }
func (d *duel) Winner() engine.Seat  { return d.view.Winner }
func (d *duel) View() engine.View    { return d.ViewFrom(d.view.Seat) }

func (d *duel) ViewFrom(seat engine.Seat) engine.View {
	view := d.view
	view.Seat = engine.Nobody
	if seated(seat) {
		view.Seat = seat
	}
	view.Limit, view.Left = d.timer.limit, d.timer.left
	view.Record, view.Rounds = slices.Clip(view.Record), slices.Clip(view.Rounds)
	return view
}

func (d *duel) Apply(move engine.Move) error {
	switch {
	case d.view.Phase == Over:
		return engine.ErrOver
	case !seated(move.Seat):
		return errNoSeat
	}
	now, err := d.timer.after(move)
	if err != nil {
		return err
	}
	switch move.Kind {
	case engine.Input:
		return d.answer(move.Seat, move.Text, now)
	case engine.Timeout:
		d.timeOut(now)
	case engine.Leave:
		d.view.Forfeit = true
		d.finish(1 - move.Seat)
	default:
		return errNoMove
	}
	return nil
}

func (d *duel) answer(seat engine.Seat, text string, now timer) error {
	if err := d.mayAnswer(seat); err != nil {
		return err
	}
	try, err := attempt(text, d.view.Hand)
	if err != nil {
		return err
	}
	d.timer = now
	if try.Verdict == Right {
		d.view.Scores[seat]++
		d.record(seat, try)
		d.decide(seat)
		return nil
	}
	d.view.Locked[seat] = true
	if !d.view.Locked[1-seat] {
		d.record(seat, try)
		return nil
	}
	try.Solution = study(try.Hand).easiest
	d.record(seat, try)
	d.decide(engine.Nobody)
	return nil
}

func (d *duel) mayAnswer(seat engine.Seat) error {
	switch {
	case d.view.Phase == Countdown:
		return errors.New("not yet: the first hand is on its way")
	case d.view.Phase == Rest && d.view.Rounds[d.Round()-1].Winner != engine.Nobody:
		return errors.New("too late: that hand is taken")
	case d.view.Phase == Rest:
		return errors.New("too late: that hand is over")
	case d.view.Locked[seat]:
		return errors.New("you are out of this hand: wait for the next")
	}
	return nil
}

func (d *duel) timeOut(now timer) {
	d.timer = now
	if d.view.Phase != Playing {
		d.deal()
		return
	}
	for seat, locked := range d.view.Locked {
		if !locked {
			d.record(engine.Seat(seat), Attempt{Hand: d.view.Hand, Verdict: Timeout})
		}
	}
	d.decide(engine.Nobody)
}

func (d *duel) deal() {
	d.view.Number++
	d.view.Hand, d.view.Locked = dealAny(d.seed, d.view.Number), [2]bool{}
	d.enter(Playing, duelHandTime)
}

// decide closes the hand. No rest follows the last one, in which a winner could
// still forfeit by leaving.
func (d *duel) decide(winner engine.Seat) {
	hand, scores := d.view.Hand, d.view.Scores
	d.view.Rounds = append(d.view.Rounds, DuelRound{Hand: hand, Winner: winner, Solution: study(hand).easiest})
	switch {
	case max(scores[0], scores[1]) < handsToWin && d.Round() < duelHands:
		d.enter(Rest, restTime)
	case scores[0] > scores[1]:
		d.finish(0)
	case scores[1] > scores[0]:
		d.finish(1)
	default:
		d.finish(engine.Nobody)
	}
}

func (d *duel) record(seat engine.Seat, try Attempt) {
	try.Seat, try.Number, try.At = seat, d.view.Number, d.timer.elapsed
	d.view.Record = append(d.view.Record, try)
}

func (d *duel) finish(winner engine.Seat) {
	d.view.Winner = winner
	d.enter(Over, 0)
}

func (d *duel) enter(phase Phase, length time.Duration) {
	d.view.Phase = phase
	d.timer.start(length)
}
