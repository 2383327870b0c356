package lag

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"image"
	"math/rand/v2"
	"time"

	"example.com/arcade/cmd/arcade-bench/internal/crowd"
	"example.com/arcade/engine/twentyfour"
)

// A player of 24 thinks for Thinking, give or take up to ThinkingSpread. The
// spread is so small that a round trip of 200 ms, left alone, decides every hand.
const (
	Thinking       = time.Second
	ThinkingSpread = 30 * time.Millisecond
)

// answerHand is the duellist for 24.
func answerHand(ctx context.Context, e event) (string, error) {
	switch e.Event {
	case "wrong":
		return "", errors.New("a solution of 24 was judged wrong")
	case "hand":
		ready := time.Now().Add(Thinking - ThinkingSpread + rand.N(2*ThinkingSpread))
		solutions := twentyfour.Solve(e.Cards)
		if len(solutions) == 0 {
			return "", fmt.Errorf("the hand %v has no solution", e.Cards)
		}
		return solutions[0], crowd.Sleep(ctx, time.Until(ready))
	}
	return "", nil
}

// chaser is the duellist for Snake. It heads for the food on the board that it
// sees, and does not press ahead of time to make up for its distance.
type chaser struct {
	// wanted is a turn that was sent at turned, and has not shown yet.
	wanted image.Point
	turned time.Time
}

func (c *chaser) steer(_ context.Context, e event) (string, error) {
	if e.Event != "board" {
		return "", nil
	}
	var rival [][2]int
	if err := json.Unmarshal(e.Opponent, &rival); err != nil || len(e.Snake) < 2 {
		return "", errors.Join(errors.New("a duel's board lacks a snake"), err)
	}
	seen := position{body: points(e.Snake), rival: points(rival), food: new(image.Pt(e.Food[0], e.Food[1]))}
	seen.heading = seen.body[0].Sub(seen.body[1])
	// A second turn, chosen on a board without the first, would be queued behind it.
	if seen.heading != c.wanted && time.Since(c.turned) < doubt {
		return "", nil
	}
	move := seen.bestMove()
	if move == seen.heading {
		return "", nil
	}
	c.wanted, c.turned = move, time.Now()
	return keys[move], nil
}

func points(cells [][2]int) []image.Point {
	found := make([]image.Point, len(cells))
	for i, cell := range cells {
		found[i] = image.Pt(cell[0], cell[1])
	}
	return found
}
