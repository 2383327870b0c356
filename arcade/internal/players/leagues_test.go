package players

import (
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"
	"time"

	"example.com/arcade/arcade/internal/domain"
	"example.com/arcade/arcade/internal/store"
	"example.com/arcade/arcade/internal/store/pgtest"
)

func TestLeaguesAndPastBoards(t *testing.T) {
	cases := map[string]func(*testing.T, place){
		"points":                       testLeaguePoints,
		"a past week keeps its table":  testPastWeekIsKept,
		"owners":                       testLeagueOwners,
		"links":                        testLeagueLinks,
		"the other side of a link":     testLeagueOtherSide,
		"tables follow changes":        testLeagueTablesFollow,
		"changes are limited":          testLeagueChangesAreLimited,
		"removal":                      testLeagueRemoval,
		"limits":                       testLeagueLimits,
		"past boards rank as live did": testPastBoardsRankAsLive,
	}
	t.Run("SQLite", func(t *testing.T) {
		for name, test := range cases {
			t.Run(name, func(t *testing.T) { test(t, sqlitePlace(t)) })
		}
	})
	t.Run("Postgres", func(t *testing.T) {
		server := pgtest.Start(t)
		for name, test := range cases {
			t.Run(name, func(t *testing.T) { test(t, place{"pgx", server.NewDatabase(t)}) })
		}
		t.Run("two nodes", func(t *testing.T) {
			p := place{"pgx", server.NewDatabase(t)}
			ada, bob := named(t, p.open(t), "ada"), named(t, p.open(t), "bob")
			league := newLeague(t, ada, bob)
			playDaily(t, bob, 3)
			same(t, tableOn(t, ada, league, today()), "1 bob 2, 2 ada 0")
			ok(t, failure(ada.RemoveFromLeague(ctx, league.ID, "bob")))
			refused(t, failure(bob.LeagueTable(ctx, league.ID, today())), "no longer")
		})
	})
}

func newLeague(t *testing.T, owner *Account, others ...*Account) domain.League {
	t.Helper()
	league := got(owner.CreateLeague(ctx, "Class 5B"))(t)
	for _, a := range others {
		got(a.JoinLeague(ctx, league.Code))(t)
	}
	return league
}

// tableOn draws a table as "1 ada 9, 2 bob 7".
func tableOn(t *testing.T, a *Account, league domain.League, day domain.Day) string {
	t.Helper()
	var lines []string
	for _, row := range got(a.LeagueTable(ctx, league.ID, day))(t).Rows {
		lines = append(lines, fmt.Sprint(row.Rank, " ", row.Name, " ", row.Points))
	}
	return strings.Join(lines, ", ")
}

// dailyOn saves an attempt as if it had been played on a day.
func dailyOn(t *testing.T, a *Account, day domain.Day, run domain.Run) domain.Run {
	t.Helper()
	run.Mode, run.Day, run.At = "daily", day, day.Date()
	claim := got(a.ClaimDaily(ctx, run.Game+string(day)))(t)
	return got(a.Save(ctx, run, claim))(t).Run
}

func testLeaguePoints(t *testing.T, p place) {
	r := p.open(t)
	ada, bob, cy, robot, outsider := named(t, r, "ada"), named(t, r, "bob"), named(t, r, "cy"), named(t, r, "robot"), named(t, r, "eve")
	league := newLeague(t, ada, bob, cy, robot)
	quick, program, other := snake(5), snake(99), snake(1)
	quick.Elapsed, program.Bot, other.Game = time.Second, true, "24"
	dailyOn(t, outsider, today(), snake(50))
	dailyOn(t, ada, today(), snake(5))
	dailyOn(t, bob, today(), quick)
	dailyOn(t, cy, today(), snake(0))
	dailyOn(t, robot, today(), program)
	play(t, cy, 70)
	same(t, tableOn(t, cy, league, today()), "1 bob 4, 2 ada 3, 3 robot 2, 4 cy 0")
	dailyOn(t, cy, today(), other)
	same(t, tableOn(t, cy, league, today()), "1 bob 4, 1 cy 4, 3 ada 3, 4 robot 2")
	same(t, got(cy.LeagueTable(ctx, league.ID, today()))(t).Rows[3].Today, map[string]domain.LeagueDaily{"snake": {Score: 99, Points: 2, Bot: true}})

	board := got(ada.LeagueRanking(ctx, league.ID, dailies, 1))(t)
	same(t, fmt.Sprintln(board.Size, len(board.Entries), board.Entries[0].Name, board.Entries[0].Rank, board.Mine.Rank), "2 1 bob 1 2\n")
	refused(t, failure(outsider.LeagueRanking(ctx, league.ID, dailies, 1)), "no longer")
	refused(t, failure(outsider.LeagueTable(ctx, league.ID, today())), "no longer")
}

func testPastWeekIsKept(t *testing.T, p place) {
	r := p.openWith(t, Options{NoRateLimits: true})
	then := today().Add(domain.ThisWeek, -2)
	type class struct {
		ada, bob, cy *Account
		league       domain.League
		best         domain.Run
	}
	const before = "1 bob 3, 2 cy 2, 3 ada 1"
	for i, c := range []struct {
		name   string
		change func(class)
		want   string
	}{
		{"join", func(c class) { got(named(t, r, "late").JoinLeague(ctx, c.league.Code))(t) }, before},
		{"leave", func(c class) { ok(t, c.bob.LeaveLeague(ctx, c.league.ID)) }, before},
		{"remove", func(c class) { ok(t, failure(c.ada.RemoveFromLeague(ctx, c.league.ID, c.bob.Player().Name))) }, before},
		{"ban", func(c class) { got(r.BanPlayer(ctx, c.bob.Player().Name, domain.BanTerms{}))(t) }, "2 cy 2, 3 ada 1"},
		{"ban and lift", func(c class) {
			got(r.BanPlayer(ctx, c.bob.Player().Name, domain.BanTerms{}))(t)
			ok(t, r.Unban(ctx, c.bob.Player().Name))
		}, before},
		{"remove a run", func(c class) { ok(t, r.RemoveRun(ctx, c.best.ID)) }, before},
		{"forget", func(c class) { got(c.bob.Forget(ctx))(t) }, "2 cy 2, 3 ada 1"},
		{"link", func(c class) { link(t, c.bob, c.cy) }, "1 bob 3, 3 ada 1"},
		{"link and undo", func(c class) { link(t, c.bob, c.cy); got(c.bob.Unlink(ctx, c.cy.Fingerprint()))(t) }, before},
	} {
		suffix := "_" + string(rune('a'+i))
		one := class{ada: named(t, r, "ada"+suffix), bob: named(t, r, "bob"+suffix), cy: named(t, r, "cy"+suffix)}
		one.league = newLeague(t, one.ada, one.bob, one.cy)
		dailyOn(t, one.ada, then, snake(1))
		dailyOn(t, one.cy, then, snake(2))
		one.best = dailyOn(t, one.bob, then, snake(3))
		dailyOn(t, one.bob, then.Add(domain.ThisWeek, -1), snake(3))
		ok(t, r.store.Write(ctx, func(tx *store.Tx) error { return tx.SetSettled(ctx, one.league.ID, then.Date().Add(claimLife)) }))
		c.change(one)
		if table := strings.ReplaceAll(tableOn(t, one.ada, one.league, then), suffix, ""); table != c.want {
			t.Errorf("after %s the table is %q, want %q", c.name, table, c.want)
		}
		// The league is younger than the first of these, and nobody scored in the second.
		same(t, tableOn(t, one.ada, one.league, then.Add(domain.ThisWeek, -1))+tableOn(t, one.ada, one.league, then.Add(domain.ThisWeek, 1)), "")
	}
}

func testLeagueOwners(t *testing.T, p place) {
	r := p.open(t)
	ada, bob, cy := named(t, r, "ada"), named(t, r, "bob"), named(t, r, "cy")
	league := newLeague(t, ada, bob, cy)
	owned := func(by *Account, members int) {
		t.Helper()
		now := got(by.League(ctx, league.Code))(t)
		same(t, now.Owner, by.Player().ID)
		same(t, now.Members, members)
	}
	refused(t, failure(bob.RecodeLeague(ctx, league.ID)), "only the league's owner")
	refused(t, bob.DeleteLeague(ctx, league.ID), "only the league's owner")
	refused(t, failure(bob.RemoveFromLeague(ctx, league.ID, "cy")), "only the league's owner")
	playDaily(t, ada, 9)
	got(r.BanPlayer(ctx, "ada", domain.BanTerms{}))(t)
	owned(bob, 2)
	same(t, tableOn(t, bob, league, today()), "1 bob 0, 1 cy 0")
	same(t, got(bob.LeagueRanking(ctx, league.ID, dailies, 9))(t).Size, 0)
	ok(t, r.Unban(ctx, "ada"))
	owned(ada, 3)
	ok(t, ada.LeaveLeague(ctx, league.ID))
	got(ada.JoinLeague(ctx, strings.ToLower(strings.ReplaceAll(league.Code, "-", " "))))(t)
	owned(bob, 3)
	got(bob.Forget(ctx))(t)
	owned(cy, 2)
	same(t, len(got(bob.Leagues(ctx))(t)), 0)
	ok(t, cy.LeaveLeague(ctx, league.ID))
	got(ada.Forget(ctx))(t)
	same(t, p.count(t, "leagues")+p.count(t, "league_members"), 0)
}

func testLeagueLinks(t *testing.T, p place) {
	r := p.open(t)
	laptop, phone, bob := named(t, r, "laptop"), named(t, r, "phone"), named(t, r, "bob")
	shared, private := newLeague(t, phone, bob, laptop), newLeague(t, phone)
	link(t, laptop, phone)
	same(t, tableOn(t, laptop, shared, today()), "1 bob 0, 1 laptop 0")
	same(t, got(laptop.League(ctx, private.Code))(t).Owner, laptop.Player().ID)

	got(laptop.Unlink(ctx, key("phone")))(t)
	same(t, tableOn(t, laptop, shared, today()), "1 bob 0, 1 laptop 0, 1 phone 0")
	same(t, got(laptop.League(ctx, shared.Code))(t).Owner, phone.Player().ID)
	refused(t, failure(laptop.League(ctx, private.Code)), "not a member")

	// Once a link is for good, a key that is removed leaves its leagues behind.
	link(t, laptop, phone)
	got(p.raw(t).Exec(`DELETE FROM links`))(t)
	got(laptop.Unlink(ctx, key("phone")))(t)
	leagues := got(laptop.Leagues(ctx))(t)
	same(t, []domain.PlayerID{leagues[0].Owner, leagues[1].Owner}, []domain.PlayerID{laptop.Player().ID, laptop.Player().ID})
	same(t, len(got(phone.Leagues(ctx))(t)), 0)
	same(t, p.count(t, "league_members"), 3)
}

func testLeagueRemoval(t *testing.T, p place) {
	r := p.open(t)
	ada, bob, phone := named(t, r, "ada"), named(t, r, "bob"), named(t, r, "phone")
	league := newLeague(t, ada, bob)
	refused(t, failure(ada.RemoveFromLeague(ctx, league.ID, "ada")), "yourself")
	refused(t, failure(ada.RemoveFromLeague(ctx, league.ID, "phone")), "no member named")
	ok(t, failure(ada.RemoveFromLeague(ctx, league.ID, "ＢＯＢ")))
	refused(t, failure(bob.JoinLeague(ctx, league.Code)), "you were removed")
	link(t, bob, phone)
	refused(t, failure(phone.JoinLeague(ctx, league.Code)), "you were removed")
	got(bob.Forget(ctx))(t)
	refused(t, failure(bob.JoinLeague(ctx, league.Code)), "you were removed")
	code := got(ada.RecodeLeague(ctx, league.ID))(t)
	refused(t, failure(bob.JoinLeague(ctx, league.Code)), "no league has that code")
	same(t, got(bob.JoinLeague(ctx, code))(t).Members, 2)
	same(t, got(bob.JoinLeague(ctx, code))(t).Members, 2)
	ok(t, failure(ada.RemoveFromLeague(ctx, league.ID, bob.Player().Name)))
	ok(t, ada.DeleteLeague(ctx, league.ID))
	refused(t, failure(ada.JoinLeague(ctx, code)), "no league has that code")
}

func testLeagueLimits(t *testing.T, p place) {
	r := p.open(t)
	ada, bob, cy := named(t, r, "ada"), named(t, r, "bob"), named(t, r, "cy")
	var league, unvisited domain.League
	for range mostLeaguesOwned {
		unvisited, league = league, newLeague(t, ada)
	}
	refused(t, failure(ada.CreateLeague(ctx, "more")), "own at most 10")
	for range mostLeaguesOwned {
		newLeague(t, bob, ada)
	}
	refused(t, failure(cy.CreateLeague(ctx, "more")), "your address has made 20")
	cy.Origin = home
	refused(t, failure(ada.JoinLeague(ctx, newLeague(t, cy).Code)), "in at most 20")

	ok(t, r.store.Write(ctx, func(tx *store.Tx) error {
		for n := range mostLeagueMembers - 2 {
			name := fmt.Sprint("p", n)
			ok(t, tx.AddPlayers(ctx, []store.Owner{{Key: key(name), Player: domain.Player{ID: domain.PlayerID(n + 1), Name: name, Created: time.Now()}}}))
			ok(t, tx.AddLeagueMember(ctx, league.ID, key(name)))
		}
		return nil
	}))
	same(t, got(bob.JoinLeague(ctx, league.Code))(t).Members, 500)
	refused(t, failure(cy.JoinLeague(ctx, league.Code)), "full")
	for range wrongGroupCodesAMinute {
		refused(t, failure(cy.JoinLeague(ctx, "3333-3333-\x00")), "no league has that code")
	}
	refused(t, failure(cy.JoinLeague(ctx, unvisited.Code)), "too many wrong codes")
	refused(t, failure(cy.JoinLeague(ctx, league.Code)), "full") // this address has shown that it knows the code
	got(r.BanPlayer(ctx, "bob", domain.BanTerms{}))(t)
	same(t, got(cy.JoinLeague(ctx, league.Code))(t).Members, 500)
	refused(t, failure(r.Enter(ctx, "").JoinLeague(ctx, league.Code)), "ssh-keygen")
}

func testPastBoardsRankAsLive(t *testing.T, p place) {
	r := p.open(t)
	var accounts []*Account
	for _, name := range []string{"ada", "bob", "cy", "dee", "eve", "fay"} {
		accounts = append(accounts, named(t, r, name))
	}
	ada, league := accounts[0], newLeague(t, accounts[0], accounts[1:3]...)
	chance := rand.New(rand.NewPCG(1, 2))
	// Few values make ties of every kind. The first and last instants of a day are its own.
	moments := []time.Time{today().Date().Add(-1), today().Date(), today().Date().Add(1)}
	for _, a := range accounts {
		for i := range 2 * len(moments) {
			run := snake(chance.IntN(3))
			run.Elapsed, run.At, run.Bot = time.Duration(chance.IntN(2)), moments[i/2], i%2 == 0
			got(a.Save(ctx, run, nil))(t)
		}
	}
	for _, board := range []domain.Board{{Period: domain.Today}, {Period: domain.ThisWeek}, {Period: domain.Today, Bots: true}} {
		board.Game, board.Mode, board.Date = "snake", "classic", today()
		for _, limit := range []int{2, 10} {
			live := got(r.Ranking(ctx, board, ada.Player().ID, limit))(t)
			if live.Size < 3 {
				t.Fatalf("too few on %v to tell", live)
			}
			same(t, got(r.store.PastBoard(ctx, board, 0, ada.Player().ID, limit))(t), live)
			same(t, got(r.store.PastBoard(ctx, board, league.ID, ada.Player().ID, limit))(t), got(ada.LeagueRanking(ctx, league.ID, board, limit))(t))
		}
	}
	yesterday := got(r.Ranking(ctx, dailies.Shifted(-1, today()), 0, 10))(t)
	same(t, yesterday.Size, 0)
	for _, entry := range got(r.Ranking(ctx, classic.Shifted(-1, today()), 0, 10))(t).Entries {
		same(t, entry.At, moments[0])
		yesterday.Size++
	}
	same(t, yesterday.Size > 1, true)
}

func testLeagueOtherSide(t *testing.T, p place) {
	r := p.open(t)
	ada, bob, eve := named(t, r, "ada"), named(t, r, "bob"), named(t, r, "eve")
	league := newLeague(t, ada, bob, eve)
	link(t, eve, ada)
	ok(t, eve.LeaveLeague(ctx, league.ID))
	for _, err := range []error{
		eve.LeaveLeague(ctx, league.ID), eve.DeleteLeague(ctx, league.ID), failure(eve.RecodeLeague(ctx, league.ID)),
		failure(eve.RemoveFromLeague(ctx, league.ID, "bob")), failure(eve.RenameLeague(ctx, league.ID, "Mine")),
	} {
		refused(t, err, "the device that joined")
	}
	got(ada.RenameLeague(ctx, league.ID, "Class 6B"))(t)
	got(ada.Unlink(ctx, key("eve")))(t)
	same(t, tableOn(t, ada, league, today()), "1 ada 0, 1 bob 0")
	same(t, got(ada.League(ctx, "class 6b"))(t).Owner, ada.Player().ID)
}

func testLeagueTablesFollow(t *testing.T, p place) {
	r := p.open(t)
	ada, bob := named(t, r, "ada"), named(t, r, "bob")
	league := newLeague(t, ada, bob)
	same(t, tableOn(t, ada, league, today()), "1 ada 0, 1 bob 0")
	playDaily(t, bob, 3)
	same(t, tableOn(t, ada, league, today()), "1 bob 2, 2 ada 0")
	ok(t, bob.Rename(ctx, "rob"))
	same(t, tableOn(t, ada, league, today()), "1 rob 2, 2 ada 0")
}

func TestViewersShareALeaguesTable(t *testing.T) {
	r := sqlitePlace(t).open(t)
	ada, bob, eve := named(t, r, "ada"), named(t, r, "bob"), named(t, r, "eve")
	league := newLeague(t, ada, bob)
	first := got(ada.LeagueTable(ctx, league.ID, today()))(t)
	playDaily(t, eve, 3)
	play(t, bob, 3)
	got(bob.JoinLeague(ctx, league.Code))(t)
	if second := got(bob.LeagueTable(ctx, league.ID, today()))(t); &first.Rows[0] != &second.Rows[0] {
		t.Error("the table was read again, though nothing in it had changed")
	}
}

func testLeagueChangesAreLimited(t *testing.T, p place) {
	r := p.open(t)
	ada, bob := named(t, r, "ada"), named(t, r, "bob")
	league := newLeague(t, ada)
	r.leagueChanges.count(key("bob"), leagueChangesAnHour-2)
	got(bob.JoinLeague(ctx, league.Code))(t)
	got(bob.JoinLeague(ctx, league.Code))(t) // changes nothing, so it does not count
	ok(t, bob.LeaveLeague(ctx, league.ID))
	refused(t, failure(bob.JoinLeague(ctx, league.Code)), "too many changes")
}

func TestAGroupCodeIsFoundInWhatPeoplePaste(t *testing.T) {
	for typed, want := range map[string]string{
		"7kmw 4txc gh39.":  "7KMW-4TXC-GH39",
		"“7KMW-4TXC GH39”": "7KMW-4TXC-GH39",
		"ssh -p 2222 arcade.test league join 7KMW-4TXC-GH39.": "7KMW-4TXC-GH39",
		"https://arcade.test/c/7kmw-4txc":                     "7KMW-4TXC",
	} {
		same(t, groupCode(typed), want)
	}
}
