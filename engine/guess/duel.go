package guess

import (
	"errors"
	"fmt"
	"time"

	"example.com/arcade/engine"
)

const (
	countdown = 3 * time.Second
	tryLimit  = 60 * time.Second
)

// duel is an engine.Match: one secret, and a clock for each player.
type duel struct {
	state   DuelView
	secret  string
	elapsed time.Duration
}

func newDuel(setup engine.Setup) (engine.Game, error) {
	secret, err := NewSecret(usualDigits, setup.Seed.Draw("secret", 0))
	if err != nil {
		return nil, err
	}
	return &duel{secret: secret, state: DuelView{
		Seat:     setup.Seat,
		Digits:   usualDigits,
		MaxTries: usualTries,
		Players:  [2]Duellist{{Left: tryLimit}, {Left: tryLimit}},
		Left:     countdown,
		Limit:    tryLimit,
		Winner:   engine.Nobody,
	}}, nil
}

func seated(seat engine.Seat) bool { return seat == 0 || seat == 1 }

func (d *duel) Apply(move engine.Move) error {
	switch {
	case d.state.Phase == Over:
		return engine.ErrOver
	case move.Kind == engine.Timeout:
		d.timeOut()
		return nil
	case !seated(move.Seat):
		return fmt.Errorf("a duel has no seat %d", move.Seat)
	}
	// Only a Timeout runs a clock out: a move that came before it was in time.
	wait := min(waited(move), d.Clock()-time.Millisecond)
	switch move.Kind {
	case engine.Input:
		return d.guess(move.Seat, move.Text, wait)
	case engine.Leave:
		d.leave(move.Seat, wait)
		return nil
	default:
		return errors.New("that is no move in a duel")
	}
}

func (d *duel) guess(seat engine.Seat, typed string, wait time.Duration) error {
	player := &d.state.Players[seat]
	switch {
	case d.state.Phase == Countdown:
		return errors.New("the duel has not started yet")
	case player.Done:
		return errors.New("you have finished: wait for your opponent")
	}
	try, err := judge(d.secret, typed, player.Tries, d.elapsed+wait)
	if err != nil {
		return err
	}
	d.pass(wait)
	player.spend(try)
	d.settle()
	return nil
}

func (d *duel) timeOut() {
	d.pass(d.Clock())
	if d.state.Phase == Countdown {
		d.state.Phase = Playing
		return
	}
	for seat := range d.state.Players {
		if player := &d.state.Players[seat]; !player.Done && player.Left == 0 {
			player.spend(Try{At: d.elapsed, Missed: true})
		}
	}
	d.settle()
}

// leave forfeits, unless the player has finished and has only to wait.
func (d *duel) leave(seat engine.Seat, wait time.Duration) {
	d.pass(wait)
	if !d.state.Players[seat].Done {
		d.state.Forfeit = true
		d.end(1 - seat)
	}
}

func (d *duel) pass(wait time.Duration) {
	d.elapsed += wait
	if d.state.Phase == Countdown {
		d.state.Left -= wait
		return
	}
	for seat := range d.state.Players {
		if player := &d.state.Players[seat]; !player.Done {
			player.Left -= wait
		}
	}
}

func (p *Duellist) spend(try Try) {
	p.Tries = append(p.Tries, try)
	p.Solved = try.A == usualDigits
	p.Done = p.Solved || len(p.Tries) == usualTries
	p.Left = tryLimit
	if p.Done {
		p.Left = 0
	}
}

// settle ends the duel as soon as its result is certain.
func (d *duel) settle() {
	switch players := &d.state.Players; {
	case players[0].beats(players[1]):
		d.end(0)
	case players[1].beats(players[0]):
		d.end(1)
	case players[0].Done && players[1].Done:
		d.end(engine.Nobody)
	}
}

func (p *Duellist) beats(other Duellist) bool {
	if other.Solved {
		return p.Solved && len(p.Tries) < len(other.Tries)
	}
	// At best the other finds it on their next try, and that loses a tie.
	return p.Solved && len(p.Tries) <= len(other.Tries)+1
}

func (d *duel) end(winner engine.Seat) {
	d.state.Phase, d.state.Winner, d.state.Left = Over, winner, 0
}

func (d *duel) Clock() time.Duration {
	if d.state.Phase != Playing {
		return d.state.Left
	}
	soonest := tryLimit
	for _, player := range d.state.Players {
		if !player.Done {
			soonest = min(soonest, player.Left)
		}
	}
	return soonest
}

func (d *duel) Round() int {
	if d.state.Phase == Over {
		return 1
	}
	return 0
}

func (d *duel) Winner() engine.Seat { return d.state.Winner }
