package store

import (
	"errors"
	"testing"
	"time"

	"example.com/arcade/arcade/internal/domain"
)

var (
	sampleContest = Contest{
		Contest: domain.Contest{
			Code: "7KMW-4TXC", Game: "24", Mode: "easy", Length: time.Minute, NoSpeed: true, League: 1 << 40,
			Created: noon.Add(-time.Hour), Starts: noon, Ends: noon.Add(time.Minute),
		},
		Host: "SHA256:ada", Seed: []byte{0, 0xff, 7},
	}
	sampleEntrant = Entrant{
		Entrant: domain.Entrant{
			EntrantID: domain.EntrantID{Contest: sampleContest.Code, Number: 1}, Name: "小明", Joined: noon, Present: true,
			ContestScore: domain.ContestScore{Score: 4, Reached: noon.Add(time.Second), Untimed: true},
		},
		Key: "guest:1", Guest: true, LastJoin: 1,
	}
)

func addSampleContest(t *testing.T, s *Store) {
	t.Helper()
	ok(t, s.Write(ctx, func(tx *Tx) error {
		same(t, got(tx.AddContest(ctx, sampleContest))(t), true)
		return errors.Join(
			tx.Occupy(ctx, new(sampleEntrant), "a node", noon.Add(time.Second)),
			tx.OfferContestScores(ctx, map[domain.EntrantID]domain.ContestScore{sampleEntrant.EntrantID: sampleEntrant.ContestScore}),
		)
	}))
}

func checkSampleContest(t *testing.T, s *Store) {
	t.Helper()
	same(t, got(s.Contest(ctx, sampleContest.Code))(t), sampleContest)
	same(t, got(s.Entrants(ctx, sampleContest.Code, noon))(t), []Entrant{sampleEntrant})
}
