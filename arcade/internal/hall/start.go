package hall

import (
	"strings"
	"time"

	"example.com/arcade/arcade/internal/domain"
	"example.com/arcade/arcade/internal/live"
	"example.com/arcade/arcade/internal/names"
	"example.com/arcade/arcade/internal/play"
	"example.com/arcade/engine"
)

// Choice is a solo game as a player asks for it.
type Choice struct {
	Game string
	// Mode is classic if empty.
	Mode string
	// Seed is nil for a secret one.
	Seed                 *uint64
	Speed, Digits, Tries int
}

// Mode finds one of a game's modes, in any case or width. An empty name is classic.
func Mode(game play.Game, name string) (engine.Mode, error) {
	if name == "" {
		name = engine.Classic
	}
	if mode, ok := game.Mode(names.Key(name)); ok {
		return mode, nil
	}
	known := make([]string, len(game.Modes))
	for i, mode := range game.Modes {
		known[i] = mode.Name
	}
	return engine.Mode{}, domain.Refusef("%s has no mode %q: its modes are %s", game.Name, names.Printable(name), strings.Join(known, ", "))
}

// UsualPeriod is the period of a mode's board when none is asked for: a daily
// is seen among that day's.
func UsualPeriod(mode string) domain.Period {
	if mode == engine.Daily {
		return domain.Today
	}
	return domain.AllTime
}

// Check reports what is wrong with a choice, as opposed to what keeps this
// visitor from playing it now.
func (h *Hall) Check(choice Choice) error {
	terms, err := h.terms(choice)
	if err != nil {
		return err
	}
	if _, err := terms.Game.New(terms.Setup); err != nil {
		return domain.Refusal(err.Error())
	}
	return nil
}

func (h *Hall) terms(choice Choice) (play.Terms, error) {
	game, err := h.Game(choice.Game)
	if err != nil {
		return play.Terms{}, err
	}
	mode, err := Mode(game, choice.Mode)
	if err != nil {
		return play.Terms{}, err
	}
	terms := play.Terms{Game: game, Setup: engine.Setup{
		Game: game.Name, Mode: mode.Name, Version: game.Version, Seed: play.RandomSeed(),
		Speed: choice.Speed, Digits: choice.Digits, Tries: choice.Tries,
	}}
	switch {
	case mode.Shared:
		return terms, domain.Refusef("%s is played with others: use the %[1]s command", mode.Name)
	case mode.Name == engine.Daily && (choice.Seed != nil || choice.Speed != 0):
		return terms, domain.Refusal("the daily is the same for everyone: it takes no seed or speed")
	case choice.Seed != nil:
		terms.Setup.Seed, terms.Unranked = engine.NumberedSeed(*choice.Seed), "you chose the seed"
	case choice.Speed != 0:
		terms.Unranked = "you chose the speed"
	case !mode.Ranked:
		terms.Unranked = mode.Name + " has no board"
	}
	return terms, nil
}

// Start begins a solo run. In the daily mode it claims today's attempt.
func (v *Visit) Start(choice Choice, front play.Front) (*play.Run, error) {
	terms, err := v.Hall.terms(choice)
	if err != nil {
		return nil, err
	}
	if terms.Game.Stepped && front != play.Screen {
		if terms.Setup.Mode == engine.Daily {
			return nil, domain.Refusef("the daily %s is played against the clock, on a terminal: %s",
				terms.Game.Title, v.Hall.Command("daily "+terms.Game.Name, true))
		}
		terms.Unranked = "in line mode the game waits for each move"
	}
	return v.begin(terms, front)
}

func (v *Visit) begin(terms play.Terms, front play.Front) (run *play.Run, err error) {
	terms.Account, terms.Front = v.Account, front
	err = v.sit(func() (play.Seat, *live.Show, error) {
		if terms.Setup.Mode == engine.Daily && terms.Ghost == nil {
			if err := v.claimDaily(&terms); err != nil {
				return nil, nil, err
			}
		}
		if run, err = play.Start(v.ctx, v.Hall.keeper, terms); err != nil {
			return nil, nil, err
		}
		return run, &live.Show{Game: terms.Game, Mode: terms.Setup.Mode, Day: terms.Day, Frames: run.Frames(), Progress: &run.Progress}, nil
	})
	return run, err
}

func (v *Visit) claimDaily(terms *play.Terms) (err error) {
	// A setup that the game refuses must not cost the attempt.
	if _, err := terms.Game.New(terms.Setup); err != nil {
		return domain.Refusal(err.Error())
	}
	if v.Account.Player().Guest {
		terms.Unranked = "guests play the daily for fun"
	}
	terms.Attempt = true
	if terms.Claim, err = v.Account.ClaimDaily(v.ctx, terms.Game.Name); err == nil {
		terms.Day, terms.Setup.Seed = terms.Claim.Day, terms.Claim.Seed
	}
	return err
}

// Challenge begins an unranked run on another run's seed, beside its ghost.
func (v *Visit) Challenge(id string, front play.Front) (*play.Run, error) {
	ghost, err := v.Replay(id)
	if err != nil {
		return nil, err
	}
	if mode, _ := ghost.Game.Mode(ghost.Run.Mode); mode.Shared {
		return nil, domain.Refusef("that %s run depended on other players, so it has no ghost; you can replay it", mode.Name)
	}
	return v.begin(play.Terms{
		Game: ghost.Game, Setup: ghost.Setup(), Day: ghost.Run.Day, Ghost: ghost,
		Unranked: "a challenge is on a known seed",
	}, front)
}

// Replay opens a stored run at its start.
func (v *Visit) Replay(id string) (*play.Tape, error) {
	run, err := v.Hall.Club.Run(v.ctx, id)
	if err != nil {
		return nil, err
	}
	if err := v.maySee(run.Game, run.Day); err != nil {
		return nil, err
	}
	return v.Hall.Tape(run)
}

// Tape opens a run at its start, with no regard to spoilers.
func (h *Hall) Tape(run domain.Run) (*play.Tape, error) {
	game, err := h.Game(run.Game)
	if err != nil {
		return nil, err
	}
	return play.NewTape(game, run)
}

func (v *Visit) maySee(game string, day domain.Day) error {
	if !v.Account.MaySee(v.ctx, game, day) {
		if day != domain.DayOf(time.Now()) {
			return domain.Refusef("you are still playing that daily %s: finish it first", game)
		}
		return domain.Refusef("that is today's daily %s: play it yourself first", game)
	}
	return nil
}
