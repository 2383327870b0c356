package run

import (
	"context"
	"fmt"
	"slices"
	"sync"
	"time"

	"example.com/arcade/arcade/internal/game"
	"example.com/arcade/arcade/internal/lag"
	"example.com/arcade/arcade/internal/names"
	"example.com/arcade/engine"
)

// botSeat is where a bot sits, as a nil duelSeat.
const botSeat engine.Seat = 1

// match is one duel in play. Its single timer serves the game's clock, the
// bot's thinking, and answers and players that are waited for.
type match struct {
	manager *Manager
	game    *game.Definition
	names   []string
	stored  chan struct{}

	mu sync.Mutex
	// sides do not change once the match has ended.
	sides         [2]*duelSeat
	state         engine.GradedMatch
	recording     engine.Recording
	timer         *time.Timer
	ignoreClosing func() bool
	frozen        frozen
	unwatch       func()
	// last is the time of the last move. It advances by each move's Wait, so
	// that the pace never drifts.
	last time.Time
	bot  bot
	// moved says who has made a move of their own.
	moved [2]bool
	// roundsPlayed leaves out one that a forfeit ended.
	roundsPlayed int
	ended        bool
	results      [2]*game.Result
	votes        [2]game.RematchVote

	// These make up for lag; see match_answers.go.
	links   [2]lag.Status
	told    [2]time.Duration
	answers []answer
	trials  [2]engine.Game
	// resting is set before the first round and between rounds; see match_away.go.
	resting  bool
	absences [2]absence
}

// bot is the move that the bot has in mind, and when it will make it.
type bot struct {
	strength engine.Strength
	chance   *engine.Rand
	move     engine.Move
	due      time.Time
	round    int
}

// startMatch seats a bot of the strength on a side that is nil.
func (m *Manager) startMatch(sides [2]*duelSeat, strength engine.Strength) error {
	if m.MayStartMatch != nil {
		if err := m.MayStartMatch(); err != nil {
			return err
		}
	}
	rules := sides[0].terms.Game
	setup := engine.Setup{Game: rules.Name, Mode: engine.Duel, Version: rules.VersionOf(engine.Duel), Seed: m.NewSeed()}
	state, err := rules.New(setup)
	if err != nil {
		return fmt.Errorf("starting a duel: %w", err)
	}
	duel := state.(engine.GradedMatch) // Definition.Check has seen to that
	started := &match{
		manager: m, game: rules, resting: true, names: make([]string, 2), stored: make(chan struct{}),
		state: duel, recording: engine.Recording{Setup: setup}, last: time.Now(),
		votes: [2]game.RematchVote{game.Undecided, game.Undecided},
	}
	started.mu.Lock()
	defer started.mu.Unlock()
	for seat, side := range sides {
		if side == nil {
			started.bot = bot{strength: strength, chance: m.NewSeed().Draw("bot", 0)}
			started.names[seat], started.votes[seat] = names.DuelBot(strength), game.Again
			continue
		}
		started.names[seat] = side.Account.Player().Name
		started.seat(engine.Seat(seat), side)
	}
	m.matches.Add(1)
	started.ignoreClosing = context.AfterFunc(m.closing, func() {
		started.mu.Lock()
		defer started.mu.Unlock()
		started.end()
	})
	started.timer = time.AfterFunc(duel.Clock(), started.wake)
	started.frozen, started.unwatch = m.freezes.watch(func() { started.timer.Reset(0) })
	started.advance()
	return nil
}

func (m *match) seat(seat engine.Seat, d *duelSeat) {
	m.sides[seat] = d
	if d.match.Store(m); d.returnable() {
		m.manager.returnable.add(d)
	}
}

// seatOf reports false once another connection has taken the seat over.
func (m *match) seatOf(d *duelSeat) (seat engine.Seat, seated bool) {
	i := slices.Index(m.sides[:], d)
	return engine.Seat(max(i, 0)), i >= 0
}

func (m *match) send(d *duelSeat, in game.Input) error {
	m.mu.Lock()
	defer m.mu.Unlock()
	seat, seated := m.seatOf(d)
	switch {
	case !seated:
		return engine.ErrOver
	case in.Action == game.Rematch:
		return m.voteForRematch(seat)
	case m.ended:
		return engine.ErrOver
	}
	defer m.setTimer()
	m.refresh(time.Now())
	return m.input(in.At, engine.Move{Seat: seat, Text: in.Text})
}

// refresh reads what the match depends on: its players' links, and the server's freezes.
func (m *match) refresh(now time.Time) {
	for seat, side := range m.sides {
		if side != nil && !m.absences[seat].dropped {
			m.links[seat] = side.Lag.Sample(now, sampleEvery)
		}
	}
	if lost := m.manager.freezes.since(&m.frozen); lost > 0 {
		postpone(lost, &m.last, &m.bot.due, &m.absences[0].until, &m.absences[1].until)
		for i := range m.answers {
			postpone(lost, &m.answers[i].at)
		}
		m.publish()
	}
}

// applyAt times a move by the match's clock, after any timeout that came first.
func (m *match) applyAt(arrived time.Time, move engine.Move) error {
	m.expire(arrived)
	move.Wait = max(0, arrived.Sub(m.last)).Truncate(time.Millisecond)
	return m.apply(move)
}

func (m *match) expire(now time.Time) {
	for !m.ended && !m.waiting() {
		clock := m.state.Clock()
		late := now.Sub(m.last) - clock
		if late < 0 {
			return
		}
		m.manager.metrics.Ticked(late)
		if late > clock {
			// On a busy server, going on from now is fairer than a burst of ticks.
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
	round := m.state.Round()
	if err := m.state.Apply(move); err != nil {
		return err
	}
	m.recording.Moves.Append(m.game.Recorded(move))
	m.moved[move.Seat] = m.moved[move.Seat] || move.Kind == engine.Input
	m.last, m.trials = m.last.Add(move.Wait), [2]engine.Game{}
	if move.Kind == engine.Timeout {
		// What comes next is shown late, and its clock starts then.
		m.last, m.resting = m.last.Add(m.timeoutDelay()), false
	}
	if m.state.Round() != round && move.Kind != engine.Leave {
		m.resting, m.roundsPlayed = true, m.roundsPlayed+1
	}
	m.advance()
	return nil
}

// advance shows the match as it now stands, and sets the timer for what comes next.
func (m *match) advance() {
	if m.state.View().Standing().Over {
		m.end()
		return
	}
	m.planBotMove()
	m.setTimer()
	m.publish()
}

func (m *match) setTimer() {
	if m.ended {
		return
	}
	// Waking every second keeps the round trips fresh, and notices a silence.
	next := game.Earliest(time.Now().Add(time.Second), m.bot.due)
	if !m.waiting() {
		next = game.Earliest(next, m.last.Add(m.state.Clock()+m.timeoutDelay()))
	}
	if len(m.answers) > 0 {
		next = game.Earliest(next, m.answers[0].at.Add(m.delay()))
	}
	for _, away := range m.absences {
		next = game.Earliest(next, away.until)
	}
	m.timer.Reset(time.Until(next))
}

func (m *match) planBotMove() {
	answered := slices.ContainsFunc(m.answers, func(a answer) bool { return a.move.Seat == botSeat })
	if m.bot.chance == nil || answered || !m.bot.due.IsZero() && m.bot.round == m.state.Round() {
		return
	}
	m.bot.due = time.Time{}
	if move, ok := m.state.BotMoveAt(m.bot.strength, botSeat, m.bot.chance); ok {
		m.bot.move, m.bot.due, m.bot.round = move, time.Now().Add(move.Wait), m.state.Round()
	}
}

func (m *match) wake() {
	m.mu.Lock()
	defer m.mu.Unlock()
	defer m.manager.recoverWith(m.end)
	if m.ended {
		return
	}
	defer m.setTimer()
	now := time.Now()
	m.refresh(now)
	if m.game.Pacing == game.Ticked {
		m.tellAllowances()
	}
	m.takeAnswers(now.Add(-m.delay()))
	m.expire(now.Add(-m.timeoutDelay()))
	m.checkAbsences(now)
	if !m.ended && !m.bot.due.IsZero() && !now.Before(m.bot.due) {
		m.bot.due = time.Time{}
		_ = m.input(now, m.bot.move) // a bot that is too late waits for the next move
	}
}

func (m *match) publish() {
	frame := game.Frame{At: m.last, Names: m.names, Ended: m.ended}
	if !m.ended && !m.waiting() {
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
		if !m.ended {
			frame.OpponentUntil = m.absences[1-seat].until
		}
		side.frames.Set(frame)
		frame.View = public
		side.public.Set(frame)
	}
}
