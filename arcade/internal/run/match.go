package run

import (
	"context"
	"fmt"
	"sync"
	"time"

	"example.com/arcade/arcade/internal/domain"
	"example.com/arcade/arcade/internal/game"
	"example.com/arcade/arcade/internal/names"
	"example.com/arcade/arcade/internal/players"
	"example.com/arcade/engine"
)

// botSeat is where a bot sits, as a nil duelSeat.
const botSeat engine.Seat = 1

// match is one duel in play. Its single timer serves the game's clock and the
// bot's thinking.
type match struct {
	manager *Manager
	sides   [2]*duelSeat
	names   []string
	stored  chan struct{}

	mu            sync.Mutex
	state         engine.Match
	recording     engine.Recording
	timer         *time.Timer
	ignoreClosing func() bool
	// last is the time of the last move. It advances by each move's Wait, so
	// that the pace never drifts.
	last    time.Time
	bot     bot
	ended   bool
	results [2]*game.Result
	votes   [2]game.RematchVote
}

// bot is the move that the bot has in mind, and when it will make it.
type bot struct {
	chance *engine.Rand
	move   engine.Move
	due    time.Time
	round  int
}

func (m *Manager) startMatch(sides [2]*duelSeat) error {
	rules := sides[0].terms.Game.Rules
	setup := engine.Setup{Game: rules.Name, Mode: engine.Duel, Version: rules.Version, Seed: RandomSeed()}
	state, err := rules.New(setup)
	if err != nil {
		return fmt.Errorf("starting a duel: %w", err)
	}
	duel := state.(engine.Match) // Definition.Check has seen to that
	started := &match{
		manager: m, sides: sides, names: make([]string, 2), stored: make(chan struct{}),
		state: duel, recording: engine.Recording{Setup: setup}, last: time.Now(),
		votes: [2]game.RematchVote{game.Undecided, game.Undecided},
	}
	started.mu.Lock()
	defer started.mu.Unlock()
	for seat, side := range sides {
		if side == nil {
			started.bot.chance = RandomSeed().Draw("bot", 0)
			started.names[seat], started.votes[seat] = names.Bot(started.bot.chance.IntN(1000)), game.Again
			continue
		}
		started.names[seat] = side.Account.Player().Name
		side.match.Store(started)
	}
	m.matches.Add(1)
	started.ignoreClosing = context.AfterFunc(m.closing, func() {
		started.mu.Lock()
		defer started.mu.Unlock()
		started.end()
	})
	started.timer = time.AfterFunc(duel.Clock(), started.wake)
	started.advance()
	return nil
}

func (m *match) seatOf(d *duelSeat) engine.Seat {
	if m.sides[0] == d {
		return 0
	}
	return 1
}

// applyAt times a move by the match's clock, after any timeout that came first.
func (m *match) applyAt(arrived time.Time, move engine.Move) error {
	m.expire(arrived)
	move.Wait = max(0, arrived.Sub(m.last)).Truncate(time.Millisecond)
	return m.apply(move)
}

func (m *match) expire(now time.Time) {
	for !m.ended {
		clock := m.state.Clock()
		late := now.Sub(m.last) - clock
		if late < 0 {
			return
		}
		m.manager.metrics.Ticked(late)
		if late > clock {
			// After a stall, going on from now is fairer than a burst of ticks.
			m.last = now.Add(-clock)
		}
		if err := m.apply(engine.Move{Kind: engine.Timeout, Wait: clock}); err != nil {
			m.manager.log.Error("a duel refused its own clock", "err", err)
			m.end()
		}
	}
}

func (m *match) apply(move engine.Move) error {
	if m.ended {
		return engine.ErrOver
	}
	if err := m.state.Apply(move); err != nil {
		return err
	}
	m.recording.Moves.Append(move)
	m.last = m.last.Add(move.Wait)
	m.advance()
	return nil
}

// advance shows the match as it now stands, and sets the timer for what comes next.
func (m *match) advance() {
	if m.state.View().Standing().Over {
		m.end()
		return
	}
	next := m.last.Add(m.state.Clock())
	if m.planBotMove(); !m.bot.due.IsZero() && m.bot.due.Before(next) {
		next = m.bot.due
	}
	m.timer.Reset(time.Until(next))
	m.publish()
}

func (m *match) planBotMove() {
	if m.bot.chance == nil || !m.bot.due.IsZero() && m.bot.round == m.state.Round() {
		return
	}
	m.bot.due = time.Time{}
	if move, ok := m.state.BotMove(botSeat, m.bot.chance); ok {
		m.bot.move, m.bot.due, m.bot.round = move, time.Now().Add(move.Wait), m.state.Round()
	}
}

func (m *match) wake() {
	m.mu.Lock()
	defer m.mu.Unlock()
	defer m.manager.recoverWith(m.end)
	now := time.Now()
	m.expire(now)
	if m.ended || m.bot.due.IsZero() || now.Before(m.bot.due) {
		return
	}
	m.bot.due = time.Time{}
	if m.applyAt(now, m.bot.move) != nil && !m.ended {
		m.timer.Reset(time.Until(m.last.Add(m.state.Clock())))
	}
}

func (m *match) publish() {
	frame := game.Frame{At: m.last, Names: m.names, Ended: m.ended}
	if !m.ended {
		frame.Due = m.last.Add(m.state.Clock())
	}
	public := m.state.ViewFrom(engine.Nobody)
	for seat, side := range m.sides {
		if side == nil || side.match.Load() != m {
			continue
		}
		frame.View, frame.Result = m.state.ViewFrom(engine.Seat(seat)), m.results[seat]
		frame.Seat, frame.Score = engine.Seat(seat), frame.View.Standing().Score
		frame.Rematch, frame.OpponentRematch = m.votes[seat], m.votes[1-seat]
		side.frames.Set(frame)
		frame.View = public
		side.public.Set(frame)
	}
}

const ratingTimeout = 4 * time.Second

// end needs mu. After it the game and the recording no longer change.
func (m *match) end() {
	if m.ended {
		return
	}
	m.ended = true
	m.timer.Stop()
	m.ignoreClosing()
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
	m.mu.Unlock()

	rating, note := m.rate(winner, decided)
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
func (m *match) rate(winner engine.Seat, decided bool) (players.Rating, string) {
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

func (m *match) leave(seat engine.Seat) game.Result {
	if ended := m.walkOut(seat); !ended && m.sides[seat].Front == game.FullScreen {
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

func (m *match) walkOut(seat engine.Seat) (ended bool) {
	m.mu.Lock()
	defer m.mu.Unlock()
	m.votes[seat] = game.Gone
	if m.manager.closing.Err() != nil || m.applyAt(time.Now(), engine.Move{Kind: engine.Leave, Seat: seat}) != nil {
		m.end()
	}
	m.publish()
	return m.ended
}

func (m *match) voteForRematch(seat engine.Seat) error {
	m.mu.Lock()
	defer m.mu.Unlock()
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
		return m.manager.startMatch(m.sides)
	}
	m.publish()
	return nil
}
