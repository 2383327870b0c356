package e2e_test

import (
	"net/http"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"golang.org/x/crypto/ssh"

	"example.com/arcade/arcade"
	"example.com/arcade/arcade/internal/arcadetest"
)

// adminOf makes an admin's key, and the setting that lists it.
func adminOf(t *testing.T) (key ssh.Signer, listed func(*arcade.Config)) {
	t.Helper()
	key = arcadetest.NewKey(t)
	path := listAdmin(t, filepath.Join(t.TempDir(), "admins"), key)
	return key, func(c *arcade.Config) { c.Admins = path }
}

func named(t *testing.T, server *arcadetest.Server, name string) *arcadetest.Client {
	t.Helper()
	player := server.Connect(t, arcadetest.NewKey(t))
	player.Output("name " + name)
	return player
}

// guest is one who has solved some hands.
func (v *venue) guest(hands int) veteran {
	guest := veteran{v.Connect(nil), v, ""}
	guest.solves("classic", hands, 3)
	return guest
}

// beats has one player win a rated duel of 24, at a person's pace.
func (v *venue) beats(winner, loser *arcadetest.Client) {
	a, b := v.duel(winner, loser, "24 --plain")
	for range 5 {
		answer := answerAloud(a)
		v.Pass(3 * time.Second)
		a.Send(answer)
	}
	a.Wait()
	b.Wait()
}

func TestABanHidesAPlayerUntilItLapses(t *testing.T) {
	atVenue(t, func(v *venue) {
		admin, ada, eve := v.admin(), v.veteran("Ada"), v.veteran("Eve")
		league := v.object(ada.Client, "league create Class").Text("code")
		eve.Output("league join " + league)
		for _, mode := range []string{"daily", "classic"} {
			ada.solves(mode, 1, 3)
			eve.solves(mode, 3, 3)
		}
		adas, eves := v.list(ada.Client, "history")[0].Text("run"), v.list(eve.Client, "history")[0].Text("run")
		challenge := eve.Lines("challenge " + adas)
		challenge.Send(answerAloud(challenge))
		eve.finish(challenge)
		v.beats(eve.Client, ada.Client)
		duel := v.list(ada.Client, "history")[0].Text("run")
		listings := []string{
			"top", "top --period week", "top --period day", "top --mode daily", "top --mode duel", "top --date 2000-01-01",
			"top --league " + league, "league table " + league, "toplist", "toplist --all", "challenges", "attempts " + adas,
			"history --json", "replay --json " + duel,
		}
		expectEve := func(shown bool) {
			t.Helper()
			for _, command := range listings {
				if got := ada.Output(command); strings.Contains(got, "Eve") != shown {
					v.Errorf("Eve should be shown (%v) by %s:\n%s", shown, command, got)
				}
			}
		}
		expectEve(true)

		playing := eve.Lines("guess --json")
		playing.Await("secret")
		admin.Output("admin ban eve --for 10m --reason used a solver")
		if playing.Wait(); !strings.Contains(playing.Stderr.String(), "used a solver") {
			v.Errorf("her session ended with %q", playing.Stderr.String())
		}
		v.Restart()
		ada.Client, eve.Client, admin = v.Connect(ada.Key), v.Connect(eve.Key), v.adminAgain(admin)
		expectEve(false)
		v.refuses(eve.Client, "me", "banned from this arcade for another 10 min")
		v.refuses(ada.Client, "player Eve", "no player")
		v.refuses(ada.Client, "replay "+eves, "no run")
		admin.Output("replay " + eves)
		v.has(v.list(ada.Client, "top 24")[0], "name=Ada", "rank=1")
		v.has(v.list(ada.Client, "league table "+league)[0], "name=Ada", "rank=1")
		v.has(v.list(admin, "admin bans")[0], "target=Eve", "reason=used a solver")

		v.Pass(10 * time.Minute)
		ada.Client, admin = v.Connect(ada.Key), v.Connect(admin.Key)
		expectEve(true)
		v.Connect(eve.Key).Output("me")
		if bans := v.list(admin, "admin bans"); len(bans) > 0 {
			v.Errorf("still banned: %v", bans)
		}
		for _, bad := range []string{"--for soon", "--for -1h", "--for 0s", "cheating", "--reason " + strings.Repeat("x", 201)} {
			expectExit(v.T, admin.Run("admin ban Eve "+bad, ""), 2)
		}
	})
}

func TestABanHidesAPlayerFromAContest(t *testing.T) {
	atVenue(t, func(v *venue) {
		admin := v.admin()
		code := v.contest(admin, "24")
		session := v.player("Eve").Lines("join " + code + " --plain")
		v.Pass(0)
		admin.Output("contest start " + code)
		solveAloud(session)
		admin.Output("contest end " + code)
		session.Wait()
		v.standings(admin, code, "1 Eve 1")
		admin.Output("admin ban Eve")
		v.standings(admin, code)
		admin.Output("admin unban Eve")
		v.standings(admin, code, "1 Eve 1")
	})
}

func TestABannedPlayerIsOnNoPage(t *testing.T) {
	t.Parallel()
	key, listed := adminOf(t)
	server := arcadetest.Start(t, listed)
	admin, ada, mallory := server.Connect(t, key), named(t, server, "Ada"), named(t, server, "Mallory")
	run := solveHands(t, mallory, 2).Text("run")
	a, b := ada.Lines("duel 24 --room r --json"), mallory.Lines("duel 24 --room r --json")
	answerHand(a)
	b.Send("quit")
	duel := a.Await("over").Text("run")
	pages := []string{
		"/?game=24&bots", "/?game=24&bots&period=week", "/api/top?bots", "/player/mallory", "/player/Ada",
		"/run/" + run, "/run/" + duel, "/replay/" + run, "/challenge/" + run,
	}
	for _, action := range []string{"ban", "unban"} {
		admin.Output("admin " + action + " Mallory")
		for _, path := range pages {
			if status, page := arcadetest.Get(t, server.Web+path); strings.Contains(page, "Mallory") != (action == "unban") || status >= http.StatusInternalServerError {
				t.Errorf("after %s, %s gives %d:\n%s", action, path, status, page)
			}
		}
	}
}

func TestAnAdminSeesAPlayerAndPurgesThem(t *testing.T) {
	atVenue(t, func(v *venue) {
		admin, ada, eve := v.admin(), v.veteran("Ada"), v.veteran("Eve")
		ada.solves("classic", 1, 3)
		eve.solves("classic", 2, 3)
		eve.solves("daily", 2, 3)
		v.beats(eve.Client, ada.Client)
		v.has(v.object(admin, "admin player ＥＶＥ"), "name=Eve", "run_count=3", "ratings=map[24:1216]", "keys=["+fingerprintOf(eve.Key)+"]")
		expectExit(v.T, admin.Run("admin player eve", ""), 0, "Eve has 3 runs", "Rating in 24: 1216", "daily")
		v.refuses(ada.Client, "admin purge Eve", "only for the keys")
		var dossier struct {
			Runs []struct {
				Mode    string
				Answers []any
			}
		}
		admin.JSON("admin player eve --json", &dossier)
		answers := map[string]bool{}
		for _, run := range dossier.Runs {
			answers[run.Mode] = len(run.Answers) > 0
		}
		if !answers["classic"] || answers["daily"] {
			v.Errorf("an admin who has not played today's daily sees the answers of %v", answers)
		}

		expectExit(v.T, admin.Run("admin purge eve", ""), 0, "Eve's ratings and 3 runs")
		v.has(v.object(admin, "admin player Eve"), "run_count=0", "runs=[]", "ratings=map[]")
		for _, board := range []string{"top", "top --mode daily", "top --mode duel", "top --date 2000-01-01"} {
			if got := ada.Output(board); strings.Contains(got, "Eve") {
				v.Errorf("%s:\n%s", board, got)
			}
		}
		v.has(v.object(admin, "admin player Ada"), "run_count=2")
		v.refuses(eve.Client, "daily 24 --json", "today")
		v.refuses(admin, "admin purge Nobody", "no player")
	})
}

func TestAFloodOfGuestsIsPurged(t *testing.T) {
	atVenue(t, func(v *venue) {
		admin, ada, early := v.admin(), v.veteran("Ada"), v.guest(1)
		v.Pass(3 * time.Minute)
		ada.solves("classic", 2, 3)
		early.solves("classic", 3, 3)
		v.guest(3)
		v.guest(4)
		for _, bad := range []string{"", "--guests", "--since 1h", "Ada --guests --since 1h", "--guests --since never"} {
			expectExit(v.T, admin.Run("admin purge "+bad, ""), 2)
		}
		expectExit(v.T, admin.Run("admin purge --guests --since 2m", ""), 0, "3 runs of 3 guests")
		if board := v.list(admin, "top 24"); len(board) != 2 || board[0].Text("name") != "Ada" || board[1].Int("score") != 1 {
			v.Errorf("the board is %v", board)
		}
	})
}

func TestUnclaimedGuestsAreNotKept(t *testing.T) {
	t.Parallel()
	server := arcadetest.Start(t)
	ada, claimed := named(t, server, "Ada"), server.Connect(t, nil)
	solveHands(t, server.Connect(t, nil), 2)
	solveHands(t, claimed, 1)
	link, board := arcadetest.Event{}, []arcadetest.Event{}
	claimed.JSON("link --json", &link)
	ada.Output("link " + link.Text("code"))
	if ada.JSON("top 24 --bots --json", &board); len(board) != 2 {
		t.Fatalf("at first the board is %v", board)
	}
	server.Config.KeepGuests = time.Millisecond
	server.Restart()
	ada = server.Connect(t, ada.Key)
	arcadetest.Eventually(t, "only the claimed run to be left", func() bool {
		ada.JSON("top 24 --bots --json", &board)
		return len(board) == 1 && board[0].Text("name") == "Ada"
	})
}

func TestBlockedWordsAreReloadedAndMatchesNamed(t *testing.T) {
	t.Parallel()
	key, listed := adminOf(t)
	words := filepath.Join(t.TempDir(), "words")
	succeed(t, os.WriteFile(words, []byte("toad\n"), 0o600))
	server := arcadetest.Start(t, listed, func(c *arcade.Config) { c.BlockedWords = words })
	admin, player := server.Connect(t, key), named(t, server, "Big_N3wt")
	lobby := admin.Screen("")
	lobby.WaitFor("Admin")

	succeed(t, os.WriteFile(words, []byte("newt\r\n"), 0o600))
	server.Reload()
	server.Log.WaitFor(t, "Big_N3wt")
	lobby.WaitFor("1 name holds a blocked word")
	expectExit(t, admin.Run("admin blocked --json", ""), 0, `["Big_N3wt"]`)
	expectExit(t, player.Run("name Toad", ""), 0)

	succeed(t, os.Remove(words))
	server.Reload()
	expectExit(t, player.Run("name Newton", ""), 1)

	succeed(t, os.WriteFile(words, []byte("toad\n"), 0o600))
	server.Restart()
	server.Log.WaitFor(t, "names=Toad")
}
