package players

import (
	"testing"
	"testing/synctest"
	"time"
	_ "time/tzdata"

	"example.com/arcade/arcade/internal/domain"
)

func (p place) openIn(t *testing.T, zone string) *Registry {
	t.Helper()
	ok(t, p.store(t).SetZone(ctx, got(time.LoadLocation(zone))(t)))
	return p.open(t)
}

// Each step is a start of the arcade, some hours after the bubble's midnight in UTC on 2000-01-01.
func TestAChangeOfZoneBreaksNoStreakAndGivesNoSecondAttempt(t *testing.T) {
	const west, east = "America/Los_Angeles", "Asia/Shanghai"
	type step struct {
		hour  time.Duration
		zone  string
		day   domain.Day
		fresh bool
	}
	for name, steps := range map[string][]step{
		"west": {
			{2, "UTC", "2000-01-01", true}, {3, west, "2000-01-01", false}, {25, west, "2000-01-02", true},
			{55, west, "2000-01-02", false}, {56, west, "2000-01-03", true},
		},
		"east, missing the short day": {
			{20, "UTC", "2000-01-01", true}, {21, east, "2000-01-01", false}, {44, east, "2000-01-03", true},
			{63, east, "2000-01-03", false},
		},
		"east, over a whole date": {
			{12, "Pacific/Pago_Pago", "2000-01-01", true}, {13, "Pacific/Kiritimati", "2000-01-01", false},
			{36, "Pacific/Kiritimati", "2000-01-03", true},
		},
		"there and back": {
			{17, east, "2000-01-02", true}, {18, west, "2000-01-02", false}, {41, west, "2000-01-03", true},
			{70, east, "2000-01-03", false}, {81, east, "2000-01-04", true}, {88, east, "2000-01-05", true},
		},
	} {
		t.Run(name, func(t *testing.T) {
			p, played := sqlitePlace(t), 0
			for _, step := range steps {
				synctest.Test(t, func(t *testing.T) {
					time.Sleep(step.hour * time.Hour)
					r := p.openIn(t, step.zone)
					ada := r.Enter(ctx, key("ada"))
					if step.fresh {
						played++
						playDaily(t, ada, 100-played)
					}
					refused(t, claim(ada), oneTry)
					standing := got(ada.Dailies(ctx))(t)
					same(t, standing.Day, step.day)
					same(t, standing.Streak, played)
					same(t, r.Boards().Page(dailies, 0, 1)[0].Score, 100-played)
					same(t, ada.MaySee(ctx, "snake", step.day.Add(domain.Today, 1)), false)
					if played > 1 {
						first := dailies
						first.Date = steps[0].day
						same(t, got(r.Ranking(ctx, first, 0, 1))(t).Entries[0].Score, 99)
					}
				})
			}
		})
	}
}

func TestTheWeekAndAHeldDailyEndAtTheZonesMidnight(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		time.Sleep(39*time.Hour + 30*time.Minute) // Sunday, 23:30 in Shanghai
		r := sqlitePlace(t).openIn(t, "Asia/Shanghai")
		ada := named(t, r, "ada")
		play(t, ada, 9)
		playDaily(t, ada, 1)
		refused(t, claim(ada), "at midnight Asia/Shanghai time")
		same(t, time.Until(HeldUntil(r.Calendar(), "2000-01-02", time.Now())), 30*time.Minute)
		wantScores(t, r, "[ada 9]")
		time.Sleep(30 * time.Minute)
		wantScores(t, r, "[]")
		ok(t, claim(ada))
	})
}

func testNodesShareTheZone(t *testing.T, p place) {
	running := p.open(t)
	play(t, named(t, running, "ada"), 1)
	started := p.openIn(t, "Asia/Shanghai")
	eventually(t, "the zone", func() bool { return running.Calendar().Zone().String() == "Asia/Shanghai" })
	same(t, running.Calendar().ZoneStart().Equal(started.Calendar().ZoneStart()), true)
	same(t, running.Calendar().Today(), today())
}
