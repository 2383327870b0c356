package snake

import (
	"slices"

	"example.com/arcade/engine"
)

// skill is how well a bot steers.
type skill struct {
	// sight is how many free cells it counts before it trusts a gap. A larger trap catches it.
	sight int
	// It fails to steer on one tick in lapseOdds, and to go for its goal on one in dawdleOdds, if that is set.
	lapseOdds, dawdleOdds int
}

const longestSight = 48

func skillAt(strength engine.Strength) skill {
	switch strength {
	case engine.Easy:
		return skill{sight: 2, lapseOdds: 10, dawdleOdds: 2}
	case engine.Hard:
		return skill{sight: longestSight, lapseOdds: 120}
	}
	return skill{sight: 12, lapseOdds: 25}
}

const (
	// What a bot holds against a cell, in cells of detour.
	riskOfHeadOn = 4
	riskOfTrap   = 8
	riskOfCrash  = 1000
)

// pilot steers as the arena's bots do.
func (p *pit) pilot(seat engine.Seat, goal Point, r *engine.Rand) Direction {
	return p.bestHeading(seat, goal, skillAt(engine.Medium).sight, r)
}

// bestHeading is the one that a bot wants: toward its goal, clear of other heads
// and of small pockets. It goes straight on unless a turn is better, so chance
// decides only which way it turns, never whether.
func (p *pit) bestHeading(seat engine.Seat, goal Point, sight int, r *engine.Rand) Direction {
	s := &p.snakes[seat]
	sides := s.heading.sides()
	if r.IntN(2) == 0 {
		slices.Reverse(sides[:])
	}
	best, least := s.heading, riskOfCrash
	for _, d := range [...]Direction{s.heading, sides[0], sides[1]} {
		next := s.body.head().step(d)
		cost := next.distance(goal)
		if cost >= least || p.grid.at(next).solid() {
			continue
		}
		cost += riskOfTrap * (sight - p.room(next, sight))
		if p.headNear(next, 1, seat) {
			cost += riskOfHeadOn
		}
		if cost < least {
			best, least = d, cost
		}
	}
	return best
}

// room counts the free cells that join a free cell, up to sight.
func (p *pit) room(from Point, sight int) int {
	seen := append(make([]Point, 0, longestSight), from)
	for i := 0; i < len(seen); i++ {
		for _, d := range compass {
			next := seen[i].step(d)
			if p.grid.at(next).solid() || slices.Contains(seen, next) {
				continue
			}
			if seen = append(seen, next); len(seen) == sight {
				return sight
			}
		}
	}
	return len(seen)
}

// Autopilot steers a seat for the next Step, as a bot that can be beaten. Call
// it once a tick.
func (f *Field) Autopilot(seat engine.Seat, r *engine.Rand) {
	if !f.alive(seat) || f.snakes[seat].steering.queued > 0 || r.IntN(skillAt(engine.Medium).lapseOdds) == 0 {
		return
	}
	f.Turn(seat, f.pilot(seat, nearest(f.food, f.snakes[seat].body.head()), r))
}

func nearest(cells []Point, from Point) Point {
	best, least := from, arenaWidth+arenaHeight
	for _, p := range cells {
		if distance := p.distance(from); distance < least {
			best, least = p, distance
		}
	}
	return best
}

func (m *duel) BotMove(seat engine.Seat, r *engine.Rand) (engine.Move, bool) {
	return m.BotMoveAt(engine.Medium, seat, r)
}

func (m *duel) BotMoveAt(strength engine.Strength, seat engine.Seat, r *engine.Rand) (engine.Move, bool) {
	bot := skillAt(strength)
	if m.phase != Playing || !inDuel(seat) || m.snakes[seat].steering.queued > 0 || m.botLuck(seat)%bot.lapseOdds == 0 {
		return engine.Move{}, false
	}
	s, goal := &m.snakes[seat], m.food
	if bot.dawdleOdds > 0 && m.botLuck(seat)/bot.lapseOdds%bot.dawdleOdds == 0 {
		goal = s.next()
	}
	turn := m.bestHeading(seat, goal, bot.sight, r)
	if turn == s.aim || s.wait.tooLate(m.allowances[seat], m.sinceTick()) {
		return engine.Move{}, false
	}
	return engine.Move{Seat: seat, Text: turn.Text()}, true
}

// botLuck is fixed for the tick. Were it rolled on each ask, every key that
// the opponent pressed would give the bot another chance to wake up.
func (m *duel) botLuck(seat engine.Seat) int {
	const scatter = 0x9E3779B1 // 2³² over the golden ratio
	mixed := uint32(m.ticks*len(m.grid.tiles)+m.grid.index(m.snakes[seat].body.head())) * scatter
	return int(mixed >> 16)
}
