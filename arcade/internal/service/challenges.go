package service

import (
	"context"
	"fmt"
	"time"

	"example.com/arcade/arcade/internal/domain"
	"example.com/arcade/arcade/internal/phrase"
	"example.com/arcade/engine"
)

// MostChallenges bounds the list of a player's challenges, and of a run's challengers.
const MostChallenges = 100

const (
	// challengeGap is the least time between two challenges that interrupt a visitor. The rest wait for the lobby.
	challengeGap = 20 * time.Second
	// reportTimeout bounds telling a run's owner at once, and noting that they have heard.
	reportTimeout = time.Second
)

// CanBeChallenged is false for a run that depended on other players, or was part of a contest.
func CanBeChallenged(stored domain.Run) bool {
	return stored.Mode != engine.Duel && stored.Mode != engine.Arena && stored.Entrant == domain.EntrantID{}
}

// ChallengerName marks an attempt that a program made.
func ChallengerName(attempt domain.Run) string {
	if attempt.Bot {
		return attempt.Name + " (bot)"
	}
	return attempt.Name
}

// ChallengeNews tells a run's owner of an attempt at it.
func ChallengeNews(c domain.Challenge) string {
	who, where := ChallengerName(c.Attempt), phrase.Capital(c.Run.Game)+" "+c.Run.Mode
	switch {
	case c.Beaten():
		return fmt.Sprintf("%s beat your %d in %s, with %d.", who, c.Run.Score, where, c.Attempt.Score)
	case c.Attempt.Score == c.Run.Score:
		return fmt.Sprintf("%s matched your %d in %s.", who, c.Run.Score, where)
	}
	return fmt.Sprintf("%s challenged your %d in %s, and got %d.", who, c.Run.Score, where, c.Attempt.Score)
}

// Challenges lists others' attempts at the visitor's runs: the new ones, and
// then the rest, each newest first. It may wait.
func (v *Visit) Challenges() ([]domain.Challenge, error) { return v.readChallenges(false) }

// NewChallenges is those that the visitor has not been told of. It may wait.
func (v *Visit) NewChallenges() ([]domain.Challenge, error) {
	if v.Player().Created.IsZero() {
		return nil, nil
	}
	return v.readChallenges(true)
}

func (v *Visit) readChallenges(onlyNew bool) (list []domain.Challenge, err error) {
	err = v.inTurn(func(ctx context.Context) error {
		list, err = v.account.Challenges(ctx, onlyNew, MostChallenges)
		return err
	})
	return onOffer(v.Service, list, func(c domain.Challenge) string { return c.Run.Game }), err
}

// MarkTold follows the showing of some challenges, even if the visitor has left
// since. It may wait. If it fails, they are new again.
func (v *Visit) MarkTold(challenges ...domain.Challenge) {
	ctx, cancel := context.WithTimeout(context.Background(), reportTimeout)
	defer cancel()
	_ = v.Service.players.MarkTold(ctx, challenges)
}

// Attempts is a run, without its recording, and the table of its challengers.
type Attempts struct {
	Run         domain.Run
	Challengers []domain.Challenger
}

// Attempts ranks each player's best attempt at a run, unless that is a daily which the visitor has yet to play. It may wait.
func (v *Visit) Attempts(id string) (table Attempts, err error) {
	if table.Run, err = v.Service.players.Run(v.ctx, id); err != nil {
		return Attempts{}, err
	}
	if table.Run.Recording = nil; !CanBeChallenged(table.Run) {
		return Attempts{}, domain.Refusal("a duel, an arena life or a run in a contest cannot be challenged, so it has no attempts")
	}
	if err := v.maySee(table.Run.Game, table.Run.Day); err != nil {
		return Attempts{}, err
	}
	err = v.inTurn(func(ctx context.Context) error {
		table.Challengers, err = v.account.Challengers(ctx, table.Run.ID, MostChallenges)
		return err
	})
	return table, err
}

// liveChallenges is what a visit knows of challenges as they happen. The visit's mu guards it.
type liveChallenges struct {
	// reported is the ID of the visitor's own last attempt that was passed on.
	reported string
	// count is of the attempts at the visitor's runs; untold is one that was due to be told at once.
	count       int
	untold      *domain.Challenge
	interrupted time.Time
}

// ReportChallenge tells the owner of the run that an attempt raced, if they are
// on this node. Otherwise they find it in the records. It does nothing for any
// other run, for the same one again, or for one that is no better than the
// visitor's earlier attempts. It may wait.
func (v *Visit) ReportChallenge(attempt domain.Run) {
	if attempt.ID == "" || attempt.Challenged == "" {
		return
	}
	v.mu.Lock()
	again := v.challenges.reported == attempt.ID
	v.challenges.reported = attempt.ID
	v.mu.Unlock()
	if again {
		return
	}
	ctx, cancel := context.WithTimeout(v.Service.closing, reportTimeout)
	defer cancel()
	raced, err := v.Service.players.Run(ctx, attempt.Challenged)
	if err != nil || raced.Player == v.Player().ID {
		return
	}
	if news, err := v.Service.players.Improves(ctx, attempt); err != nil || !news {
		return
	}
	attempt.Name, attempt.Recording, raced.Recording = v.Player().Name, nil, nil
	for _, owner := range v.Service.visitsOfPlayer(raced.Player) {
		owner.hearOf(domain.Challenge{Attempt: attempt, Run: raced, New: true})
	}
}

func (v *Visit) hearOf(challenge domain.Challenge) {
	welcome := !v.Player().Settings.InvitationsOff
	v.mu.Lock()
	heard := &v.challenges
	interrupts := welcome && time.Since(heard.interrupted) >= challengeGap
	if heard.count++; interrupts {
		heard.untold, heard.interrupted = &challenge, time.Now()
	}
	v.mu.Unlock()
	if interrupts {
		v.mention(ChallengeNews(challenge))
	}
	v.News.Notify()
}

// TimesChallenged counts the attempts at the visitor's runs that were reported during this visit.
func (v *Visit) TimesChallenged() int {
	v.mu.Lock()
	defer v.mu.Unlock()
	return v.challenges.count
}

// TakeChallenge hands over, once, the challenge that a front should tell as soon as it can.
func (v *Visit) TakeChallenge() (challenge domain.Challenge, found bool) {
	v.mu.Lock()
	defer v.mu.Unlock()
	if untold := v.challenges.untold; untold != nil {
		challenge, found, v.challenges.untold = *untold, true, nil
	}
	return challenge, found
}
