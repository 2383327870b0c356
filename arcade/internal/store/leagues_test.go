package store

import (
	"errors"
	"testing"

	"example.com/arcade/arcade/internal/domain"
)

var sampleLeague = domain.League{ID: 1<<62 + 7, Code: "7KMW-4TXC-GH39", Name: "Class 5B", Members: 2, Owner: yuki.ID}

// addSampleLeague gives the sample a row in each of the leagues' tables.
func addSampleLeague(t *testing.T, s *Store) {
	t.Helper()
	id := sampleLeague.ID
	ok(t, s.Write(ctx, func(tx *Tx) error {
		return errors.Join(
			tx.AddLeague(ctx, sampleLeague, noon),
			tx.AddLeagueMember(ctx, id, "SHA256:yuki"),
			tx.AddLeagueMember(ctx, id, "SHA256:phone"),
			tx.PutLeagueWeek(ctx, id, "2026-02-23", []LeagueRow{{Key: "SHA256:yuki", LeagueRow: domain.LeagueRow{Rank: 1, Points: 9}}}),
			tx.NoteRemovals(ctx, id, []string{"hash"}),
		)
	}))
}

func TestALeagueIsFoundByAnyKeyOfAMemberAndSurvivesACopy(t *testing.T) {
	from, s := sample(t, freshFile(t).open(t)), freshFile(t).open(t)
	ok(t, from.CopyTo(ctx, s))
	want := League{League: sampleLeague, Settled: noon}
	same(t, got(s.OwnLeagues(ctx, "SHA256:ada"))(t), []League{want})
	same(t, got(s.OwnLeague(ctx, "SHA256:ada", want.ID))(t), want)
	same(t, got(s.OwnLeagueWithCode(ctx, "SHA256:ada", want.Code))(t), want)
	same(t, got(s.OwnLeague(ctx, "guest:1", want.ID))(t), League{})
	same(t, got(s.OwnLeagueWithCode(ctx, "SHA256:no", want.Code))(t), League{})
	same(t, got(s.LeagueWeek(ctx, want.ID, "2026-02-23"))(t)[0].Points, 9)
	same(t, got(s.WasRemoved(ctx, want.ID, []string{"other", "hash"}))(t), true)
}
