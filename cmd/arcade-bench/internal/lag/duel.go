package lag

import (
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"time"

	"golang.org/x/sync/errgroup"

	"example.com/arcade/cmd/arcade-bench/internal/crowd"
)

// Wins counts the hands or rounds of duels.
type Wins struct {
	Near, Far, Drawn int
}

// Add counts other duels too.
func (w *Wins) Add(other Wins) {
	w.Near += other.Near
	w.Far += other.Far
	w.Drawn += other.Drawn
}

// Total counts the drawn ones too.
func (w Wins) Total() int { return w.Near + w.Far + w.Drawn }

// duellist answers one event of a duel with a move, or with nothing.
type duellist func(ctx context.Context, e event) (move string, err error)

// Pair is two equal players at different distances, who play match after match.
type Pair struct {
	Near, Far crowd.Host
	// FarFirst gives the far player the first seat of the first match. Then they alternate.
	FarFirst bool
}

// PlayHands plays a number of hands of 24.
func (p Pair) PlayHands(ctx context.Context, hands int) (Wins, error) {
	return p.play(ctx, "24", func() duellist { return answerHand }, func(w Wins) bool { return w.Total() >= hands })
}

// PlayRounds plays Snake for a time, since one round can take a minute and a
// half. The round that is then in play does not count.
func (p Pair) PlayRounds(ctx context.Context, length time.Duration) (Wins, error) {
	end := time.Now().Add(length)
	return p.play(ctx, "snake", func() duellist { return new(chaser).steer }, func(Wins) bool { return time.Now().After(end) })
}

func (p Pair) play(ctx context.Context, game string, newDuellist func() duellist, enough func(Wins) bool) (wins Wins, err error) {
	for err == nil && !enough(wins) {
		err = p.match(ctx, game, newDuellist, func(e event) bool {
			wins.count(e)
			return enough(wins)
		})
		p = Pair{Near: p.Near, Far: p.Far, FarFirst: !p.FarFirst}
	}
	return wins, err
}

// count takes the near player's events.
func (w *Wins) count(e event) {
	switch {
	case e.Event != "round":
	case e.Winner == "you":
		w.Near++
	case e.Winner == "opponent":
		w.Far++
	default:
		w.Drawn++
	}
}

// errEnough stops both players in the middle of a match.
var errEnough = errors.New("enough has been played")

// match shows the near player's events to enough, and stops early if that says so.
func (p Pair) match(ctx context.Context, game string, newDuellist func() duellist, enough func(event) bool) error {
	ctx, leave := context.WithCancel(ctx)
	defer leave()
	both, ctx := errgroup.WithContext(ctx)
	near, far, err := p.seat(ctx, fmt.Sprintf("duel %s --room %s --json", game, rand.Text()))
	if err != nil {
		return err
	}
	both.Go(func() error { return playMatch(ctx, near, newDuellist(), enough) })
	both.Go(func() error { return playMatch(ctx, far, newDuellist(), func(event) bool { return false }) })
	if err := both.Wait(); !errors.Is(err, errEnough) {
		return err
	}
	return nil
}

// seat lets the second player in only once the first has been told to wait.
func (p Pair) seat(ctx context.Context, command string) (near, far *program, err error) {
	hosts := [2]crowd.Host{p.Near, p.Far}
	if p.FarFirst {
		hosts = [2]crowd.Host{p.Far, p.Near}
	}
	first, err := crowd.StartProgram[event](ctx, hosts[0], nil, command)
	if err != nil {
		return nil, nil, err
	}
	if _, err := first.Notices.Read(make([]byte, 1)); err != nil {
		return nil, nil, fmt.Errorf("%s did not say that it waits: %w", command, err)
	}
	second, err := crowd.StartProgram[event](ctx, hosts[1], nil, command)
	if p.FarFirst {
		return second, first, err
	}
	return first, second, err
}

func playMatch(ctx context.Context, session *program, player duellist, enough func(event) bool) error {
	for {
		e, err := session.Next()
		switch {
		case err != nil:
			return err
		case e.Forfeit:
			return errors.New("a duel was forfeited, though neither player left")
		case e.Event == "over":
			return nil
		case enough(e):
			return errEnough
		}
		move, err := player(ctx, e)
		if err != nil {
			return err
		}
		if move != "" {
			session.Send(move)
		}
	}
}
