package guess

import (
	"errors"
	"slices"
	"time"

	"example.com/arcade/engine"
)

// View is a solo game as its player sees it.
type View struct {
	Mode string
	// Digits is the length of each secret, and MaxTries the tries allowed for each.
	Digits, MaxTries int
	// Secrets is how many there are in the whole run.
	Secrets int
	// Rounds has one round for each secret so far, the current one last.
	// Rounds and their tries are only ever added to.
	Rounds []Round
	Score  int
	// Won is set when every secret of the run was found.
	Over, Won bool
	// Contest is set under [engine.ContestOption].
	Contest bool
}

// Round is the search for one secret.
type Round struct {
	Tries []Try
	// Secret is empty until the round is decided, and in a contest if it was missed.
	Secret string
	Solved bool
}

// Standing is the score, and whether the game is over.
func (v View) Standing() engine.Standing { return engine.Standing{Score: v.Score, Over: v.Over} }

// Points is what one of the view's rounds has scored.
func (v View) Points(round Round) int {
	if !round.Solved {
		return 0
	}
	return points(v.MaxTries, len(round.Tries))
}

// Reveal is a solo game's view with its secrets so far filled in, for a run
// that was quit or a contest that is over. It leaves the game as it is. Any other game gives a zero View.
func Reveal(game engine.Game) View {
	s, ok := game.(*solo)
	if !ok {
		return View{}
	}
	view := s.snapshot()
	for i := range view.Rounds {
		view.Rounds[i].Secret = s.secrets[i]
	}
	return view
}

type solo struct {
	state   View
	secrets []string
	elapsed time.Duration
}

func newSolo(setup engine.Setup, secrets, digits, tries int) (engine.Game, error) {
	s := &solo{state: View{Mode: setup.Mode, Digits: digits, MaxTries: tries, Secrets: secrets, Rounds: []Round{{}}, Contest: setup.Contest()}}
	for n := range secrets {
		secret, err := NewSecret(digits, setup.Seed.Draw("secret", n))
		if err != nil {
			return nil, err
		}
		s.secrets = append(s.secrets, secret)
	}
	return s, nil
}

func (s *solo) Apply(move engine.Move) error {
	if s.state.Over {
		return engine.ErrOver
	}
	if move.Kind != engine.Input {
		return errors.New("the only move in this game is a guess")
	}
	round := &s.state.Rounds[len(s.state.Rounds)-1]
	try, err := judge(s.secret(), move.Text, round.Tries, s.elapsed+waited(move))
	if err != nil {
		return err
	}
	s.elapsed = try.At
	round.Tries = append(round.Tries, try)
	switch {
	case try.A == s.state.Digits:
		s.solve(round)
	case len(round.Tries) < s.state.MaxTries:
	case s.state.Contest:
		s.nextSecret()
	default:
		round.Secret, s.state.Over = s.secret(), true
	}
	return nil
}

func (s *solo) solve(round *Round) {
	round.Secret, round.Solved = s.secret(), true
	s.state.Score += points(s.state.MaxTries, len(round.Tries))
	s.nextSecret()
}

func (s *solo) nextSecret() {
	if len(s.state.Rounds) == s.state.Secrets {
		s.state.Over, s.state.Won = true, !slices.ContainsFunc(s.state.Rounds, func(round Round) bool { return !round.Solved })
		return
	}
	s.state.Rounds = append(s.state.Rounds, Round{})
}

func (s *solo) secret() string { return s.secrets[len(s.state.Rounds)-1] }

func (s *solo) Clock() time.Duration { return 0 }

func (s *solo) View() engine.View { return s.snapshot() }

func (s *solo) snapshot() View {
	view := s.state
	view.Rounds = slices.Clone(view.Rounds)
	for i := range view.Rounds {
		view.Rounds[i].Tries = slices.Clone(view.Rounds[i].Tries)
	}
	return view
}

// waited is a move's Wait as a recording keeps it.
func waited(move engine.Move) time.Duration { return max(move.Wait, 0).Truncate(time.Millisecond) }
