package players

import (
	"context"
	"fmt"
	"math"
	"time"

	"example.com/arcade/arcade/internal/domain"
	"example.com/arcade/arcade/internal/store"
	"example.com/arcade/engine"
)

const (
	firstRating      = 1200
	ratingStep       = 32
	ratedMatchesADay = 3
	// Keys are free, so beating a newcomer takes nobody past newcomerCeiling. A
	// player is new for their first day: matches among fresh keys are free too.
	newcomerCeiling = 1250
	newcomerTime    = 24 * time.Hour
)

// Rating is what a match did to the Elo ratings of its two seats. It is all
// zero if the match was not rated.
type Rating struct {
	Rated         bool
	Before, After [2]int
}

// Rate records the result of a duel, in which engine.Nobody wins a draw. It
// does not rate a guest, a bot (a nil seat), a player against themselves, or a
// pair's fourth match of the day.
func (r *Registry) Rate(ctx context.Context, game string, seats [2]*Account, winner engine.Seat) (Rating, error) {
	if !store.Storable(game) || winner < engine.Nobody || winner > 1 {
		return Rating{}, fmt.Errorf("cannot rate a match of %q won by seat %d", game, winner)
	}
	if seats[0] == nil || seats[1] == nil || seats[0].guest() || seats[1].guest() || seats[0].member == seats[1].member {
		return Rating{}, nil
	}
	var rating Rating
	err := r.submit(ctx, job{once: true, edit: func(ctx context.Context, tx *store.Tx, change *store.Change) error {
		players, err := r.ensureStored(ctx, tx, change, seats[0].member, seats[1].member)
		if err != nil {
			return err
		}
		pair := [2]domain.Player{players[seats[0].member.key], players[seats[1].member.key]}
		keys := [2]string{seats[0].member.key, seats[1].member.key}
		if rating, err = rateMatch(ctx, tx, game, pair, keys, winner); rating.Rated {
			change.Add(store.Change{Players: []domain.PlayerID{pair[0].ID, pair[1].ID}})
		}
		return err
	}})
	if err != nil {
		return Rating{}, err
	}
	return rating, nil
}

func rateMatch(ctx context.Context, tx *store.Tx, game string, players [2]domain.Player, keys [2]string, winner engine.Seat) (Rating, error) {
	now, pair := time.Now(), [2]domain.PlayerID{players[0].ID, players[1].ID}
	played, err := tx.Matches(ctx, pair, tx.Calendar().DayOf(now))
	if err != nil || played >= ratedMatchesADay || pair[0] == pair[1] {
		return Rating{}, err
	}
	m := match{game: game, winner: winner}
	for seat, player := range players {
		m.isNew[seat] = now.Sub(player.Created) < newcomerTime
		if m.before[seat], err = tx.Rating(ctx, player.ID, game, firstRating); err != nil {
			return Rating{}, err
		}
	}
	var after [2]int
	for seat, player := range pair {
		after[seat] = m.pointsAfter(seat, m.before[seat])
		if err := creditMatch(ctx, tx, player, keys[seat], m, seat); err != nil {
			return Rating{}, err
		}
	}
	return Rating{Rated: true, Before: m.before, After: after}, tx.AddMatch(ctx, game, pair, after, now)
}

// match is a rated duel. Its arrays go by seat.
type match struct {
	game   string
	winner engine.Seat
	before [2]int
	isNew  [2]bool
}

// pointsAfter is what the match makes of a rating of some points in one seat.
func (m match) pointsAfter(seat, points int) int {
	before := m.before
	before[seat] = points
	after := elo(before, m.winner)[seat]
	if m.isNew[1-seat] {
		return min(after, max(points, newcomerCeiling))
	}
	return after
}

// elo moves points from one seat to the other, so that their sum never changes.
func elo(before [2]int, winner engine.Seat) [2]int {
	result := 0.5
	if winner != engine.Nobody {
		result = float64(1 - winner)
	}
	expected := 1 / (1 + math.Pow(10, float64(before[1]-before[0])/400))
	gain := int(math.Round(ratingStep * (result - expected)))
	return [2]int{before[0] + gain, before[1] - gain}
}
