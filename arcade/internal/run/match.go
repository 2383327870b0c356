package run

import (
	"fmt"
	"sync"
	"time"

	"example.com/arcade/arcade/internal/game"
	"example.com/arcade/arcade/internal/names"
	"example.com/arcade/engine"
)

// botSeat is where a bot sits, as a nil duelSeat.
const botSeat engine.Seat = 1

// match is one duel in game. Its single timer serves the game's clock and the
// bot's thinking.
type match struct {
	manager *Manager
	sides   [2]*duelSeat
	names   []string
	stored  chan struct{}

	mu        sync.Mutex
	state     engine.Match
	recording engine.Recording
	timer     *time.Timer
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
	duel, ok := state.(engine.Match)
	if !ok {
		return fmt.Errorf("%s has no duel", rules.Name)
	}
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
	m.matchesMu.Lock()
	if m.matches == nil {
		m.matches = map[*match]struct{}{}
	}
	m.matches[started] = struct{}{}
	m.matchesMu.Unlock()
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
		m.manager.Metrics.Ticked(late)
		if late > clock {
			// After a stall, going on from now is fairer than a burst of ticks.
			m.last = now.Add(-clock)
		}
		if err := m.apply(engine.Move{Kind: engine.Timeout, Wait: clock}); err != nil {
			m.manager.Log.Error("a duel refused its own clock", "err", err)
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
