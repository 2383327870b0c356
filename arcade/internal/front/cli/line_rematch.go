package cli

import (
	"time"

	"example.com/arcade/arcade/internal/game"
	"example.com/arcade/arcade/internal/names"
	"example.com/arcade/arcade/internal/phrase"
	"example.com/arcade/engine"
)

// rematchWait is how long a line-mode session stays after a duel, for both players to agree.
const rematchWait = time.Minute

// rematch is where a line-mode player stands on another match. Scripts count on
// a duel ending by itself, so a session stays only for someone who has typed
// "rematch" before the end, or a person at a terminal, who is asked.
type rematch struct {
	wanted, voted, offerTold bool
	// after is the result that has been told, while the session waits between matches.
	after *game.Result
	until time.Time
}

func (p *linePlayer) staysAfterDuel() bool {
	return p.story.Mode == engine.Duel && !p.leaving && (p.rematch.wanted || p.terminal.TTY && !p.json())
}

// hearRematch reports whether some input was about a rematch, and so is no move.
func (p *linePlayer) hearRematch(in input) bool {
	between := p.rematch.after != nil
	switch word := names.Key(in.text); {
	case p.story.Mode != engine.Duel, in.kind == quit, in.kind == exhausted:
		return false
	case word == "rematch":
		if !between && !p.rematch.wanted {
			p.aside("You will ask for a rematch when this duel ends.")
		}
		p.rematch.wanted = true
	case between && !p.rematch.wanted:
		p.aside("The duel is over. Type rematch or quit.")
	default:
		return between
	}
	return true
}

// noteRematch starts a new story if another match has begun.
func (p *linePlayer) noteRematch(frame game.Frame) {
	if after := p.rematch.after; after != nil && frame.Result != after {
		p.rematch, p.held = rematch{}, nil
		p.story = game.Story{Out: p.story.Out, JSON: p.story.JSON, Game: p.story.Game, Mode: p.story.Mode}
	}
}

// betweenMatches is advance for a player who stays after a duel.
func (p *linePlayer) betweenMatches(frame game.Frame, now time.Time) (alarm time.Time, finished bool) {
	r, opponent := &p.rematch, p.story.Who(1-frame.Seat)
	if frame.Result == nil {
		return time.Time{}, false
	}
	if r.after == nil {
		r.after, r.until = frame.Result, now.Add(rematchWait)
		if p.failed = p.tellResult(*frame.Result); p.failed != nil {
			return time.Time{}, true
		}
		if !r.wanted && frame.OpponentRematch != game.Gone {
			p.aside("Type rematch to play again, or quit.")
		}
	}
	switch {
	case frame.OpponentRematch == game.Gone:
		return p.noRematch(opponent + " has left")
	case !now.Before(r.until):
		return p.noRematch("it was not agreed within a minute")
	case r.wanted && !r.voted:
		if err := p.seat.Send(game.Input{Action: game.Rematch, At: now}); err != nil {
			return p.noRematch(p.visit.Explain(err))
		}
		if r.voted = true; frame.OpponentRematch != game.Again {
			p.aside("Waiting for %s to agree to a rematch.", opponent)
		}
		return now, false // it may have begun
	case !r.wanted && !r.offerTold && frame.OpponentRematch == game.Again && !p.againstBot:
		r.offerTold = true
		p.aside("%s wants a rematch.", opponent)
	}
	return r.until, false
}

func (p *linePlayer) noRematch(why string) (alarm time.Time, finished bool) {
	p.story.Emit(struct {
		game.Event
		Message string `json:"message"`
	}{p.story.Event("no_rematch", phrase.Sentence("no rematch: "+why)), why})
	p.leaving = true
	return time.Time{}, true
}
