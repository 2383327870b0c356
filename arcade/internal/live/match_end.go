package live

import (
	"context"
	"sync"
	"time"

	"example.com/arcade/arcade/internal/domain"
	"example.com/arcade/arcade/internal/play"
	"example.com/arcade/arcade/internal/players"
	"example.com/arcade/engine"
)

const ratingTimeout = 4 * time.Second

// end needs mu. After it the game and the recording no longer change.
func (m *match) end() {
	if m.ended {
		return
	}
	m.ended = true
	m.timer.Stop()
	go m.settle()
	m.publish()
}

// settle rates the match and stores it once for each player.
func (m *match) settle() {
	defer m.floor.forget(m)
	defer close(m.settled)
	defer m.floor.contain(func() {})
	m.mu.Lock()
	views := [2]engine.View{m.game.ViewFrom(0), m.game.ViewFrom(1)}
	winner, decided := engine.Nobody, views[0].Standing().Over
	if decided {
		winner = m.game.Winner()
	}
	m.mu.Unlock()

	rating, note := m.rate(winner, decided)
	var results [2]*play.Result
	var saving sync.WaitGroup
	for seat, side := range m.sides {
		if side == nil {
			continue
		}
		saving.Go(func() {
			recording := m.recording
			recording.Setup.Seat = engine.Seat(seat)
			result := m.floor.keeper.Keep(play.Ending{
				Account: side.account, Recording: recording, View: views[seat], Note: note,
				Run: domain.Run{Ranked: rating.Rated, Bot: side.front == play.JSON, Opponent: m.nameNow(1 - seat)},
			})
			result.Outcome = play.OutcomeFor(engine.Seat(seat), winner)
			if rating.Rated {
				result.RatingBefore, result.Rating = rating.Before[seat], rating.After[seat]
			}
			results[seat] = &result
		})
	}
	saving.Wait()

	m.mu.Lock()
	defer m.mu.Unlock()
	m.results = results
	m.publish()
}

// nameNow respects a rename or a forget that came during the match.
func (m *match) nameNow(seat int) string {
	if side := m.sides[seat]; side != nil {
		return side.account.Player().Name
	}
	return m.names[seat]
}

// rate moves the ratings, or says why not.
func (m *match) rate(winner engine.Seat, decided bool) (players.Rating, string) {
	first, second := m.sides[0], m.sides[1]
	switch {
	case !decided:
		return players.Rating{}, "unrated: the match was cut short"
	case second == nil:
		return players.Rating{}, "unrated: against a bot"
	case first.Room != "":
		return players.Rating{}, "unrated: a friendly in a room"
	case first.front == play.JSON || second.front == play.JSON:
		return players.Rating{}, "unrated: a program played"
	case first.account.Player().Guest || second.account.Player().Guest:
		return players.Rating{}, "unrated: a guest played"
	}
	ctx, cancel := context.WithTimeout(context.Background(), ratingTimeout)
	defer cancel()
	rating, err := m.floor.club.Rate(ctx, first.Game.Name, [2]*players.Account{first.account, second.account}, winner)
	switch {
	case err != nil:
		m.floor.keeper.Log.Error("a duel was not rated", "err", err)
		return players.Rating{}, "unrated: the ratings could not be saved"
	case !rating.Rated:
		return rating, "unrated: three rated matches a day for a pair"
	}
	return rating, ""
}

func (m *match) leave(seat engine.Seat) play.Result {
	if ended := m.walkOut(seat); !ended && m.sides[seat].front == play.Screen {
		// The player had finished and the opponent plays on. The match will be
		// stored for both; only line mode has to wait and say so.
		return play.Result{}
	}
	<-m.settled
	if result := m.results[seat]; result != nil {
		return *result
	}
	return play.Result{}
}

func (m *match) walkOut(seat engine.Seat) (ended bool) {
	m.mu.Lock()
	defer m.mu.Unlock()
	m.wishes[seat] = Gone
	if m.floor.closing.Load() || m.applyNow(engine.Move{Kind: engine.Leave, Seat: seat}) != nil {
		m.end()
	}
	m.publish()
	return m.ended
}

func (m *match) wishesFrom(seat engine.Seat) (mine, theirs Wish) {
	m.mu.Lock()
	defer m.mu.Unlock()
	return m.wishes[seat], m.wishes[1-seat]
}

func (m *match) askAgain(seat engine.Seat) error {
	m.mu.Lock()
	defer m.mu.Unlock()
	switch {
	case m.results[seat] == nil:
		return domain.Refusal("the match is not over yet")
	case m.wishes[1-seat] == Gone:
		return domain.Refusal(m.names[1-seat] + " has left")
	case m.wishes[seat] != Undecided:
		return nil
	}
	if err := m.sides[seat].account.AllowRun(); err != nil {
		return err
	}
	m.wishes[seat] = Again
	if m.wishes[1-seat] == Again {
		return startMatch(m.floor, m.sides)
	}
	m.publish()
	return nil
}
