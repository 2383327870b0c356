package snake

import (
	"slices"

	"example.com/arcade/engine"
)

const (
	// pilotSight is how many free cells a bot counts before it trusts a gap.
	// A larger trap catches it.
	pilotSight = 12
	// A bot fails to steer on one tick in lapseOdds.
	lapseOdds = 25

	// What a bot holds against a cell, in cells of detour.
	riskOfHeadOn = 4
	riskOfTrap   = 8
	riskOfCrash  = 1000
)

// pilot is the heading that a bot wants: toward its goal, clear of other heads
// and of small pockets. It goes straight on unless a turn is better, so chance
// decides only which way it turns, never whether.
func (p *pit) pilot(seat engine.Seat, goal Point, r *engine.Rand) Direction {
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
		cost += riskOfTrap * (pilotSight - p.room(next))
		if p.headNear(next, 1, seat) {
			cost += riskOfHeadOn
		}
		if cost < least {
			best, least = d, cost
		}
	}
	return best
}

// room counts the free cells that join a free cell, up to pilotSight.
func (p *pit) room(from Point) int {
	seen := append(make([]Point, 0, pilotSight), from)
	for i := 0; i < len(seen); i++ {
		for _, d := range compass {
			next := seen[i].step(d)
			if p.grid.at(next).solid() || slices.Contains(seen, next) {
				continue
			}
			if seen = append(seen, next); len(seen) == pilotSight {
				return pilotSight
			}
		}
	}
	return len(seen)
}

// Autopilot steers a seat for the next Step, as a bot that can be beaten. Call
// it once a tick.
func (f *Field) Autopilot(seat engine.Seat, r *engine.Rand) {
	if !f.alive(seat) || f.snakes[seat].steering.queued > 0 || r.IntN(lapseOdds) == 0 {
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
	if m.phase != Playing || !inDuel(seat) || m.snakes[seat].steering.queued > 0 || m.botLapses(seat) {
		return engine.Move{}, false
	}
	turn := m.pilot(seat, m.food, r)
	if s := &m.snakes[seat]; turn == s.aim || s.wait.tooLate(m.allowances[seat], m.sinceTick()) {
		return engine.Move{}, false
	}
	return engine.Move{Seat: seat, Text: turn.Text()}, true
}

// botLapses is fixed for the tick. Were it rolled on each ask, every key that
// the opponent pressed would give the bot another chance to wake up.
func (m *duel) botLapses(seat engine.Seat) bool {
	const scatter = 0x9E3779B1 // 2³² over the golden ratio
	mixed := uint32(m.ticks*len(m.grid.tiles)+m.grid.index(m.snakes[seat].body.head())) * scatter
	return mixed>>16%lapseOdds == 0
}
