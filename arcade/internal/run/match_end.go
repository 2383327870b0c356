package run

import (
	"context"
	"slices"
	"sync"
	"time"

	"example.com/arcade/arcade/internal/domain"
	"example.com/arcade/arcade/internal/game"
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
	m.unwatch()
	m.timer.Stop()
	m.ignoreClosing()
	for seat, side := range m.sides {
		m.manager.returnable.remove(side)
		if m.absences[seat].dropped {
			m.votes[seat] = game.Gone
		}
	}
	go m.store()
	m.publish()
}

// store rates the match and saves it once for each player.
func (m *match) store() {
	defer m.manager.matches.Done()
	defer close(m.stored)
	defer m.manager.recoverWith(func() {})
	m.mu.Lock()
	views := [2]engine.View{m.state.ViewFrom(0), m.state.ViewFrom(1)}
	winner, decided := engine.Nobody, views[0].Standing().Over
	if decided {
		winner = m.state.Winner()
	}
	// A player who is too slow to answer has played all the same, if they sat through a round.
	played := m.moved == [2]bool{true, true} || m.roundsPlayed > 0
	cutOff := m.absences[0].dropped || m.absences[1].dropped
	m.mu.Unlock()
	if cutOff {
		// A player who never came back does not leave, and must not hold their room for ever.
		m.manager.queueMu.Lock()
		m.manager.vacate(m.sides[0])
		m.manager.queueMu.Unlock()
	}

	rating, note := m.rate(winner, decided, played)
	var results [2]*game.Result
	var saving sync.WaitGroup
	for seat, side := range m.sides {
		if side == nil {
			continue
		}
		saving.Go(func() {
			defer m.manager.recoverWith(func() { results[seat] = &game.Result{View: views[seat], Unsaved: notSaved} })
			recording := m.recording
			recording.Setup.Seat = engine.Seat(seat)
			result := side.save(ending{
				recording: recording, view: views[seat], note: note,
				run: domain.Run{Ranked: rating.Rated, Opponent: m.nameNow(1 - seat)},
			})
			result.Outcome = game.OutcomeFor(engine.Seat(seat), winner)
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
		return side.Account.Player().Name
	}
	return m.names[seat]
}

// rate moves the ratings, or says why not.
func (m *match) rate(winner engine.Seat, decided, played bool) (players.Rating, string) {
	first, second := m.sides[0], m.sides[1]
	switch {
	case !decided:
		return players.Rating{}, "unrated: the match was cut short"
	case second == nil:
		return players.Rating{}, "unrated: against a bot"
	case first.terms.Room != "":
		return players.Rating{}, "unrated: a friendly in a room"
	case first.Front == game.JSON || second.Front == game.JSON:
		return players.Rating{}, "unrated: a program played"
	case first.Account.Player().Guest || second.Account.Player().Guest:
		return players.Rating{}, "unrated: a guest played"
	case !played:
		return players.Rating{}, "unrated: it ended before both had played"
	}
	ctx, cancel := context.WithTimeout(context.Background(), ratingTimeout)
	defer cancel()
	rating, err := m.manager.players.Rate(ctx, first.terms.Game.Name, [2]*players.Account{first.Account, second.Account}, winner)
	switch {
	case err != nil:
		m.manager.log.Error("a duel was not rated", "err", err)
		return players.Rating{}, "unrated: the ratings could not be saved"
	case !rating.Rated:
		return rating, "unrated: three rated matches a day for a pair"
	}
	return rating, ""
}

func (m *match) leave(d *duelSeat) game.Result {
	m.mu.Lock()
	seat, _ := m.seatOf(d)
	if slices.ContainsFunc(m.answers, func(a answer) bool { return a.move.Seat == seat }) {
		// The player's last answer gets its turn, and no sooner for their leaving.
		delay := m.delay()
		m.mu.Unlock()
		time.Sleep(delay)
		m.mu.Lock()
	}
	seat, seated := m.seatOf(d)
	if seated {
		m.walkOut(seat)
	}
	ended := m.ended
	m.mu.Unlock()
	if !seated || !ended && d.Front == game.FullScreen {
		// The player had finished and the opponent plays on. The match will be
		// stored for both; only line mode has to wait and say so.
		return game.Result{}
	}
	<-m.stored
	if result := m.results[seat]; result != nil {
		return *result
	}
	return game.Result{}
}

// walkOut needs mu.
func (m *match) walkOut(seat engine.Seat) {
	m.votes[seat] = game.Gone
	m.manager.returnable.remove(m.sides[seat])
	at := time.Now().Add(-m.delay())
	// Nobody forfeits to a closing arcade, or to an opponent who is not there either.
	opponentCutOff := m.absences[1-seat].dropped && m.votes[1-seat] != game.Gone && !m.absences[seat].dropped
	closedOut := m.sides[seat].ClosedOut
	cutShort := m.manager.closing.Err() != nil || closedOut != nil && closedOut() || opponentCutOff
	if !cutShort {
		m.takeAnswers(at)
	}
	if cutShort || m.applyAt(at, engine.Move{Kind: engine.Leave, Seat: seat}) != nil {
		m.end()
	}
	m.absences[seat].until = time.Time{}
	m.setTimer()
	m.publish()
}

// voteForRematch needs mu.
func (m *match) voteForRematch(seat engine.Seat) error {
	switch {
	case m.results[seat] == nil:
		return domain.Refusal("the match is not over yet")
	case m.votes[1-seat] == game.Gone:
		return domain.Refusal(m.names[1-seat] + " has left")
	case m.votes[seat] != game.Undecided:
		return nil
	}
	if err := m.sides[seat].Account.AllowRun(); err != nil {
		return err
	}
	m.votes[seat] = game.Again
	if m.votes[1-seat] == game.Again {
		return m.manager.startMatch(m.sides, m.bot.strength)
	}
	m.publish()
	return nil
}
