package store

import (
	"errors"
	"fmt"
	"os"
	"slices"
	"testing"
	"time"

	"example.com/arcade/arcade/internal/domain"
)

// The sample has a row in every table. It is also what the files in testdata
// hold, each as far as its format goes, so its values must not change.
var (
	// noon is on a Wednesday.
	noon = time.Date(2026, 3, 4, 12, 0, 0, 123456789, time.UTC)

	ada = domain.Player{
		ID: 1<<62 + 1, Name: "Ada", NameAsked: true, Created: noon.Add(-900 * time.Hour),
		Settings: domain.Settings{Theme: "ascii", Steering: "ijkl", Private: true},
	}
	yuki    = domain.Player{ID: 2, Name: "雪ゆき", Created: noon.Add(-time.Hour)}
	visitor = domain.Player{ID: 3, Name: "guest-otter-4821", Guest: true, Created: noon}
	phone   = domain.Player{ID: 4, Name: "phone", Created: noon.Add(-time.Minute)}

	sampleRuns = []domain.Run{
		{
			ID: "oldbest2", Player: ada.ID, Name: ada.Name, Game: "snake", Mode: "classic", Score: 40, Ranked: true,
			Elapsed: 90 * time.Second, At: noon.AddDate(0, -1, 0), Recording: []byte{0, 1, 0xff, 0xfe},
		},
		{
			ID: "today234", Player: ada.ID, Name: ada.Name, Game: "snake", Mode: "classic", Score: 7, Ranked: true,
			Elapsed: time.Second, At: noon, Recording: []byte("'\x00\""),
		},
		{
			ID: "daily234", Player: yuki.ID, Name: yuki.Name, Game: "24", Mode: "daily", Score: 8, Ranked: true, Bot: true,
			At: noon.AddDate(0, 0, -1), Day: "2026-03-03", Recording: []byte{3},
		},
		{ID: "duel2345", Player: yuki.ID, Name: yuki.Name, Game: "24", Mode: "duel", Score: 5, Ranked: true, At: noon, Opponent: "Ada"},
		{ID: "nothing2", Player: visitor.ID, Name: visitor.Name, Game: "guess", Mode: "custom", At: noon, Recording: []byte{5}},
	}
	sampleClaim = Claim{Game: "24", Day: "2026-03-03", Token: 1 << 60, At: sampleRuns[2].At}
	sampleRanks = []Rank{{Game: "snake", Mode: "classic", Rank: 4000}, {Game: "24", Mode: "daily", Bots: true, Rank: 1}}
	sampleBans  = []Ban{
		{Ban: domain.Ban{Target: "192.0.2.0/24", At: noon}, Subject: "192.0.2.0/24"},
		{Ban: domain.Ban{Target: "Eve", At: noon}, Subject: "SHA256:eve", NameKey: "eve"},
	}
	sampleTimedBan = Ban{Subject: "198.51.100.0/24", Ban: domain.Ban{
		Target: "198.51.100.0/24", At: noon.Add(time.Hour), BanTerms: domain.BanTerms{Until: noon.AddDate(0, 0, 7), Reason: "a flood"},
	}}
	sampleBulletin = domain.Bulletin{Message: "Final tonight", Restart: noon.Add(time.Hour), RestartPosted: noon}
	sampleHeld     = Held{
		HeldRun: domain.HeldRun{
			ID: "HELD", Game: "guess", Mode: "daily", Score: 3, Day: "2026-03-04", At: noon, Expires: noon.Add(12 * time.Hour),
			Playing: true, Recording: []byte{1, 0, 0xff}, State: `{"front":1}`,
		},
		Stage: Playing, Token: 1<<61 + 1, Key: "SHA256:phone", Claim: 1<<60 + 1,
	}
	sampleLink = Link{At: noon, seq: 1, Sides: [2]Side{
		{
			Player: phone, Keys: []domain.Key{{Fingerprint: "SHA256:phone", Added: phone.Created}}, Via: "SHA256:phone",
			Ratings: Ratings{"24": {Points: 1184, Played: 1, At: noon}},
		},
		{Player: ada, Keys: []domain.Key{{Fingerprint: "SHA256:ada", Added: ada.Created}}, Via: "SHA256:ada", Ratings: Ratings{}},
	}}
	sampleHostKeys = []string{"SHA256:ed25519", "SHA256:rsa"}
)

func sample(t *testing.T, s *Store) *Store {
	t.Helper()
	ok(t, format4Sample(t, s).Write(ctx, func(tx *Tx) error {
		same(t, got(tx.ClaimWinners(ctx, "2026-03-03"))(t), true)
		return errors.Join(tx.AddBan(ctx, sampleTimedBan), tx.SetBulletin(ctx, sampleBulletin))
	}))
	return s
}

func format4Sample(t *testing.T, s *Store) *Store {
	t.Helper()
	addSampleLeague(t, format3Sample(t, s))
	addSampleContest(t, s)
	return s
}

func format3Sample(t *testing.T, s *Store) *Store {
	t.Helper()
	ok(t, format2Sample(t, s).Write(ctx, func(tx *Tx) error {
		return errors.Join(
			tx.PutLink(ctx, ada.ID, sampleLink),
			tx.TieNewRuns(ctx, sampleRuns[1:2], []string{"SHA256:phone"}),
			tx.exec(ctx, `INSERT INTO displaced_attempts (run, player, day, game, at, ranked)
				VALUES ('gone2345', $1, '2026-03-01', '24', 1, TRUE)`, ada.ID),
			tx.BarName(ctx, []string{"SHA256:yuki"}, "Rude"),
			tx.RetireName(ctx, "phone", noon),
		)
	}))
	return s
}

func format2Sample(t *testing.T, s *Store) *Store {
	t.Helper()
	ok(t, format1Sample(t, s).Write(ctx, func(tx *Tx) error {
		same(t, got(tx.PutHeld(ctx, sampleHeld))(t), true)
		return nil
	}))
	return s
}

func format1Sample(t *testing.T, s *Store) *Store {
	t.Helper()
	ok(t, s.SetHostKeys(ctx, sampleHostKeys))
	ok(t, s.Write(ctx, func(tx *Tx) error {
		ok(t, errors.Join(
			tx.setMeta(ctx, "secret", "a sample's secret"),
			tx.AddPlayers(ctx, []Owner{{"SHA256:ada", ada}, {"SHA256:yuki", yuki}, {"guest:1", visitor}, {"SHA256:phone", phone}}),
			tx.Merge(ctx, ada, phone, noon),
			tx.AddRuns(ctx, sampleRuns),
			tx.AddMatch(ctx, "24", [2]domain.PlayerID{yuki.ID, ada.ID}, [2]int{1216, 1184}, noon),
			tx.PutClaim(ctx, []string{"holder"}, sampleClaim),
			tx.SetRanks(ctx, ada.ID, sampleRanks),
			tx.SetCode(ctx, visitor.ID, "", "hash", noon.Add(time.Hour)),
			tx.AddBan(ctx, sampleBans[0]),
			tx.AddBan(ctx, sampleBans[1]),
		))
		same(t, got(tx.FinishClaim(ctx, sampleClaim.Token, sampleRuns[2]))(t), true)
		return nil
	}))
	return s
}

func checkSample(t *testing.T, s *Store) {
	t.Helper()
	checkFormat4Sample(t, s)
	same(t, got(s.Bans(ctx))(t)[len(sampleBans):], []Ban{sampleTimedBan})
	same(t, got(s.Bulletin(ctx))(t), sampleBulletin)
	same(t, got(s.meta(ctx, "winners"))(t), "2026-03-03")
}

func checkFormat4Sample(t *testing.T, s *Store) {
	t.Helper()
	checkFormat3Sample(t, s)
	checkSampleContest(t, s)
	same(t, got(s.OwnLeagues(ctx, "SHA256:ada"))(t), []League{{League: sampleLeague, Settled: noon}})
}

func checkFormat3Sample(t *testing.T, s *Store) {
	t.Helper()
	checkFormat2Sample(t, s)
	same(t, got(s.Links(ctx, ada.ID, noon))(t), []Link{sampleLink})
	same(t, got(s.BarredNames(ctx, []string{"SHA256:yuki"}))(t), []string{"Rude"})
	same(t, got(s.opponentToStore(ctx, domain.Run{Opponent: "phone", At: noon}))(t), "")
}

func checkFormat2Sample(t *testing.T, s *Store) {
	t.Helper()
	checkFormat1Sample(t, s)
	same(t, got(s.HeldRun(ctx, sampleHeld.ID))(t), sampleHeld)
}

func checkFormat1Sample(t *testing.T, s *Store) {
	t.Helper()
	same(t, got(s.HostKeys(ctx))(t), sampleHostKeys)
	same(t, string(got(s.Secret(ctx))(t)), "a sample's secret")
	same(t, got(s.Owners(ctx, []string{"SHA256:ada", "SHA256:phone", "SHA256:yuki", "guest:1", "SHA256:no", "\x00"}))(t),
		map[string]domain.Player{"SHA256:ada": ada, "SHA256:phone": ada, "SHA256:yuki": yuki, "guest:1": visitor})
	same(t, got(s.PlayerNamed(ctx, "ＡＤＡ"))(t), ada)
	same(t, got(s.Keys(ctx, ada.ID))(t), []domain.Key{
		{Fingerprint: "SHA256:ada", Added: ada.Created}, {Fingerprint: "SHA256:phone", Added: phone.Created, Linked: noon},
	})
	same(t, everyRun(t, s), sampleRuns)
	same(t, placings(t, s, noon), []string{
		"24 daily all bots: 雪ゆき 8 daily234", "24 daily week bots: 雪ゆき 8 daily234",
		"24 duel all: Ada 1184 ", "24 duel all: 雪ゆき 1216 ", "24 duel day: Ada 1184 ", "24 duel day: 雪ゆき 1216 ",
		"24 duel week: Ada 1184 ", "24 duel week: 雪ゆき 1216 ",
		"snake classic all: Ada 40 oldbest2", "snake classic day: Ada 7 today234", "snake classic week: Ada 7 today234",
	})
	same(t, got(s.Matches(ctx, [2]domain.PlayerID{ada.ID, yuki.ID}, "2026-03-04"))(t), 1)
	finished := sampleClaim
	finished.Finished = true
	same(t, got(s.Claims(ctx, []string{"holder"}))(t), []Claim{finished})
	same(t, got(s.Attempts(ctx, yuki.ID, "2026-03-03"))(t), sampleRuns[2:3])
	same(t, got(s.DaysPlayed(ctx, yuki.ID))(t), []domain.Day{"2026-03-03"})
	same(t, got(s.Ranks(ctx, ada.ID))(t), sampleRanks)
	same(t, got(s.CodeOwner(ctx, "hash", noon))(t).Player, visitor)
	same(t, got(s.CodeOwner(ctx, "hash", noon.Add(time.Hour)))(t), Owner{})
	same(t, got(s.Bans(ctx))(t)[:len(sampleBans)], sampleBans)
}

func everyRun(t *testing.T, s *Store) (runs []domain.Run) {
	t.Helper()
	ok(t, s.EachRun(ctx, func(run domain.Run) error {
		runs = append(runs, run)
		return nil
	}))
	return runs
}

func placings(t *testing.T, s *Store, now time.Time) (lines []string) {
	t.Helper()
	ok(t, s.EachPlacing(ctx, now, func(p domain.Placing) {
		bots := map[bool]string{true: " bots"}[p.Board.Bots]
		lines = append(lines, fmt.Sprintf("%s %s %s%s: %s %d %s", p.Board.Game, p.Board.Mode, p.Board.Period, bots, p.Name, p.Score, p.Run))
	}))
	slices.Sort(lines)
	return lines
}

// Each file was written by its format and is never made again.
func TestEveryFormatStillOpens(t *testing.T) {
	for _, stored := range []struct {
		file   string
		sample func(*testing.T, *Store) *Store
		check  func(*testing.T, *Store)
	}{
		{"format1.db", format1Sample, checkFormat1Sample},
		{"format2.db", format2Sample, checkFormat2Sample},
		{"format3.db", format3Sample, checkFormat3Sample},
		{"format4.db", format4Sample, checkFormat4Sample},
		{"format5.db", sample, checkSample},
	} {
		p := freshFile(t)
		ok(t, os.WriteFile(p.address, got(os.ReadFile("testdata/"+stored.file))(t), 0o600))
		s := p.open(t)
		ok(t, s.RefreshSkeletons(ctx))
		stored.check(t, s)
		same(t, dump(t, s), dump(t, stored.sample(t, freshFile(t).open(t))))
		same(t, schema(t, s), schema(t, freshFile(t).open(t)))
		ok(t, addRuns(s, manyRuns(1, 1)...))
	}
}

func schema(t *testing.T, s *Store) []string {
	t.Helper()
	return got(all(ctx, s.Reader, itself[string], `SELECT sql FROM sqlite_schema WHERE tbl_name <> $1 AND sql <> '' ORDER BY name`, versionTable))(t)
}
