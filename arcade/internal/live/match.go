package live

import (
	"fmt"
	"sync"
	"time"

	"example.com/arcade/arcade/internal/names"
	"example.com/arcade/arcade/internal/play"
	"example.com/arcade/engine"
)

// botSeat is where a bot sits, as a nil Duel.
const botSeat engine.Seat = 1

// match is one duel in play. Its single timer serves the game's clock and the
// bot's thinking.
type match struct {
	floor   *Floor
	sides   [2]*Duel
	names   []string
	settled chan struct{}

	mu        sync.Mutex
	game      engine.Match
	recording engine.Recording
	timer     *time.Timer
	// last is the time of the last move. It advances by each move's Wait, so
	// that the pace never drifts.
	last    time.Time
	bot     bot
	ended   bool
	results [2]*play.Result
	wishes  [2]Wish
}

// bot is the move that the bot has in mind, and when it will make it.
type bot struct {
	chance *engine.Rand
	move   engine.Move
	due    time.Time
	round  int
}

func startMatch(floor *Floor, sides [2]*Duel) error {
	rules := sides[0].Game.Rules
	setup := engine.Setup{Game: rules.Name, Mode: engine.Duel, Version: rules.Version, Seed: play.RandomSeed()}
	game, err := rules.New(setup)
	if err != nil {
		return fmt.Errorf("starting a duel: %w", err)
	}
	duel, ok := game.(engine.Match)
	if !ok {
		return fmt.Errorf("%s has no duel", rules.Name)
	}
	m := &match{
		floor: floor, sides: sides, names: make([]string, 2), settled: make(chan struct{}),
		game: duel, recording: engine.Recording{Setup: setup}, last: time.Now(),
	}
	m.mu.Lock()
	defer m.mu.Unlock()
	for seat, side := range sides {
		if side == nil {
			m.bot.chance = play.RandomSeed().Draw("bot", 0)
			m.names[seat], m.wishes[seat] = names.Bot(m.bot.chance.IntN(1000)), Again
			continue
		}
		m.names[seat] = side.account.Player().Name
		side.match.Store(m)
	}
	floor.track(m)
	m.timer = time.AfterFunc(duel.Clock(), m.wake)
	m.advance()
	return nil
}

func (m *match) seatOf(d *Duel) engine.Seat {
	if m.sides[0] == d {
		return 0
	}
	return 1
}

func (m *match) input(seat engine.Seat, text string) error {
	m.mu.Lock()
	defer m.mu.Unlock()
	return m.applyNow(engine.Move{Seat: seat, Text: text})
}

// applyNow times a move by the match's clock, after any timeout that came first.
func (m *match) applyNow(move engine.Move) error {
	now := time.Now()
	m.expire(now)
	move.Wait = now.Sub(m.last).Truncate(time.Millisecond)
	return m.apply(move)
}

func (m *match) expire(now time.Time) {
	for !m.ended {
		clock := m.game.Clock()
		late := now.Sub(m.last) - clock
		if late < 0 {
			return
		}
		m.floor.keeper.Metrics.Ticked(late)
		if late > clock {
			// After a stall, going on from now is fairer than a burst of ticks.
			m.last = now.Add(-clock)
		}
		if err := m.apply(engine.Move{Kind: engine.Timeout, Wait: clock}); err != nil {
			m.floor.keeper.Log.Error("a duel refused its own clock", "err", err)
			m.end()
		}
	}
}

func (m *match) apply(move engine.Move) error {
	if m.ended {
		return engine.ErrOver
	}
	if err := m.game.Apply(move); err != nil {
		return err
	}
	m.recording.Moves.Append(move)
	m.last = m.last.Add(move.Wait)
	m.advance()
	return nil
}

// advance shows the match as it now stands, and sets the timer for what comes next.
func (m *match) advance() {
	if m.game.View().Standing().Over {
		m.end()
		return
	}
	next := m.last.Add(m.game.Clock())
	if m.planBotMove(); !m.bot.due.IsZero() && m.bot.due.Before(next) {
		next = m.bot.due
	}
	m.timer.Reset(time.Until(next))
	m.publish()
}

func (m *match) planBotMove() {
	if m.bot.chance == nil || !m.bot.due.IsZero() && m.bot.round == m.game.Round() {
		return
	}
	m.bot.due = time.Time{}
	if move, ok := m.game.BotMove(botSeat, m.bot.chance); ok {
		m.bot.move, m.bot.due, m.bot.round = move, time.Now().Add(move.Wait), m.game.Round()
	}
}

func (m *match) wake() {
	m.mu.Lock()
	defer m.mu.Unlock()
	defer m.floor.contain(m.end)
	now := time.Now()
	m.expire(now)
	if m.ended || m.bot.due.IsZero() || now.Before(m.bot.due) {
		return
	}
	m.bot.due = time.Time{}
	if m.applyNow(m.bot.move) != nil && !m.ended {
		m.timer.Reset(time.Until(m.last.Add(m.game.Clock())))
	}
}

func (m *match) publish() {
	frame := play.Frame{At: m.last, Names: m.names, Ended: m.ended}
	if !m.ended {
		frame.Due = m.last.Add(m.game.Clock())
	}
	public := m.game.ViewFrom(engine.Nobody)
	for seat, side := range m.sides {
		if side == nil || side.match.Load() != m {
			continue
		}
		frame.View, frame.Result = m.game.ViewFrom(engine.Seat(seat)), m.results[seat]
		frame.Seat, frame.Score = engine.Seat(seat), frame.View.Standing().Score
		side.frames.Set(frame)
		frame.View = public
		side.Public.Set(frame)
	}
}
