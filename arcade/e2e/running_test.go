package e2e_test

import (
	"net/http"
	"strings"
	"testing"
	"time"

	"example.com/arcade/arcade"
	"example.com/arcade/arcade/internal/arcadetest"
)

// adminAgain brings an admin back after a restart.
func (v *venue) adminAgain(admin *arcadetest.Client) *arcadetest.Client {
	v.Service.SetAdmins([]string{fingerprintOf(admin.Key)})
	return v.Connect(admin.Key)
}

func TestOnlyTheChosenGamesAreOffered(t *testing.T) {
	t.Parallel()
	server := arcadetest.Start(t)
	ada := named(t, server, "Ada")
	run := solveHands(t, ada, 1).Text("run")
	for _, offer := range []string{"ＧＵＥＳＳ, snake", "2048"} {
		server.Config.Games = []string{offer}
		server.Restart()
		ada = server.Connect(t, ada.Key)
		for _, command := range []string{"24", "daily 24 --json", "duel 24", "top 24", "replay " + run, "challenge " + run, "contest create 24"} {
			if got := ada.Run(command, ""); got.Status == 0 || got.Stderr == "" {
				t.Errorf("with %s, %s gives %+v", offer, command, got)
			}
		}
		for _, command := range []string{"24", "--mode easy 24", "help 24", "24 --help", "solve 3 3 8 8", "top 24", "duel 24", "contest create 24"} {
			if got := ada.Run(command, ""); got.Status != 2 || !strings.Contains(got.Stderr, "this arcade does not offer") {
				t.Errorf("with %s, %s gives %+v", offer, command, got)
			}
		}
		if got := ada.Run("chess", ""); !strings.Contains(got.Stderr, "there is no command") {
			t.Errorf("with %s, chess gives %+v", offer, got)
		}
		for _, command := range []string{"help", "top --bots", "me", "daily", "history", "player Ada"} {
			ada.Output(command)
		}
		for _, key := range []string{"d", "b", "h", "p"} {
			lobby := ada.Screen("")
			if text := lobby.WaitFor("Profile"); strings.Contains(text, "Snake") != (offer != "2048") {
				t.Errorf("with %s the lobby is:\n%s", offer, text)
			}
			lobby.Press(key)
			lobby.WaitFor("q back")
			lobby.Press(arcadetest.CtrlC)
			lobby.Wait()
		}
		site := newReader(t, server.Web)
		site.get("/", http.StatusOK)
		site.get("/player/Ada", http.StatusOK)
		site.get("/play/24", http.StatusNotFound)
		site.get("/run/"+run, http.StatusNotFound)
	}
	server.Config.Games = nil
	server.Restart()
	expectExit(t, server.Connect(t, nil).Run("top 24 --bots", ""), 0, "Ada")
	config := arcade.DefaultConfig()
	if config.Games = []string{"chess"}; config.Validate() == nil {
		t.Error("an unknown game is accepted")
	}
}

func TestAGameThatIsNotOfferedBringsNoNews(t *testing.T) {
	atVenue(t, func(v *venue) {
		ada, bob := v.veteran("Ada"), v.veteran("Bob")
		ada.solves("daily", 1, 3)
		ada.solves("classic", 1, 3)
		v.sit(ada.Client, "").press("q").Wait()
		bob.solves("classic", 3, 3)
		challenge := bob.Lines("challenge " + v.list(ada.Client, "history")[0].Text("run"))
		challenge.Send(answerAloud(challenge))
		bob.finish(challenge)
		code := v.contest(ada.Client, "24")
		v.scoreIn24(ada.Client, "24")
		v.drop(ada.Client)

		v.Offer("guess")
		ada.Client = v.Connect(ada.Key)
		v.has(v.object(ada.Client, "me"), "held=[]")
		v.refuses(ada.Client, "resume --plain", "no run to go on with")
		v.prints(ada.Client, "challenges --json", "[]")
		if contests := ada.Output("contest"); strings.Contains(contests, code) {
			v.Errorf("her contests are:\n%s", contests)
		}
		v.sit(ada.Client, "").shows("1 to play").hides("Bob").press("q").Wait()

		v.Offer("guess", "24")
		ada.Client = v.Connect(ada.Key)
		v.prints(ada.Client, "me --json", `"held":[{`)
		v.prints(ada.Client, "challenges", "Bob")
		v.prints(ada.Client, "contest", code)
		v.sit(ada.Client, "").shows("1 to play", "overtaken by Bob")
	})
}

func TestStatsTellNewPlayersFromReturningOnes(t *testing.T) {
	atVenue(t, func(v *venue) {
		admin, ada := v.admin(), v.veteran("Ada")
		// It is just past midnight on a Saturday, so Ada came on Friday.
		v.SQL(`UPDATE players SET created = created - 3600000000000 WHERE name = 'Ada'`)
		ada.solves("classic", 1, 3)
		ada.slides("classic", 2)
		v.veteran("Bob").solves("classic", 1, 3)
		v.guest(1)
		v.has(v.object(admin, "admin stats"), "players=3", "guests=1", "runs=4", "games=map[2048:1 24:3 guess:0 snake:0]",
			"today=map[guests:1 new:1 players:2 returning:1 runs:4]", "week=map[guests:1 new:2 players:2 returning:0 runs:4]")
		expectExit(v.T, admin.Run("admin stats", ""), 0, "Returning", "This week")
		v.has(v.object(admin, "admin status"), "sessions=1", "playing=0", "saving=true")
		v.has(v.list(admin, "admin who")[0], "name=Host", "address=127.0.0.1", "key="+fingerprintOf(admin.Key))
	})
}

func TestStatsAreMetricsToo(t *testing.T) {
	server := arcadetest.Start(t)
	solveHands(t, named(t, server, "Ada"), 1)
	solveHands(t, server.Connect(t, nil), 1)
	for series, want := range map[string]float64{
		`arcade_players{kind="key"}`: 1, `arcade_players{kind="guest"}`: 1, `arcade_stored_runs{game="24"}`: 2,
		`arcade_active_players{kind="new",period="week"}`: 1, `arcade_active_players{kind="guest",period="week"}`: 1,
	} {
		if got := server.Metric(t, series); got != want {
			t.Errorf("%s is %v, want %v", series, got, want)
		}
	}
}

func TestTheMessageOfTheDayIsStored(t *testing.T) {
	t.Parallel()
	key, listed := adminOf(t)
	server := arcadetest.Start(t, listed)
	lobby := server.Connect(t, nil).Screen("")
	lobby.WaitFor("Snake")
	server.Connect(t, key).Output("admin motd Final <b>tonight</b> at 8")
	lobby.WaitFor("Final <b>tonight</b> at 8")
	server.Restart()
	admin, site := server.Connect(t, key), newReader(t, server.Web)
	expectExit(t, admin.Run("admin motd", ""), 0, "at 8")
	if page := site.get("/", http.StatusOK); !strings.Contains(page, "Final &lt;b&gt;tonight&lt;/b&gt; at 8") {
		t.Errorf("the home page is:\n%s", page)
	}
	expectExit(t, admin.Run("admin motd "+strings.Repeat("x", 201), ""), 2, "200")
	admin.Output("admin motd --clear")
	if page := site.get("/", http.StatusOK); strings.Contains(page, "tonight") {
		t.Errorf("once it is cleared, the home page is:\n%s", page)
	}
}

func TestARestartIsCountedDownAndStartsNoDuel(t *testing.T) {
	atVenue(t, func(v *venue) {
		admin, ada := v.admin(), v.player("Ada")
		code := v.contest(admin, "24")
		lobby, game := v.sit(v.player("Bob"), ""), v.sit(v.player("Cy"), "2048")
		admin.Output("admin restart-in 2m")
		v.Pass(time.Second)
		lobby.shows("restarts in")
		game.shows("restarts in 2 min")
		v.refuses(ada, "duel 24", "restarts in")
		v.refuses(ada, "duel 24 --bot easy", "restarts in")
		v.refuses(ada, "invite Bob 24", "restarts in")
		v.refuses(ada, "contest create 24", "restarts in")
		v.refuses(admin, "contest start "+code, "restarts in")
		ada.Output("guess")
		v.Pass(90 * time.Second)
		game.shows("restarts in 30 s")

		admin.Output("admin restart-in --clear")
		v.Pass(time.Second)
		game.shows("The restart is off.")
		v.contest(ada, "24")

		admin.Output("admin restart-in 1h")
		v.Pass(time.Second)
		v.Restart()
		v.contest(v.Connect(ada.Key), "24")
	})
}

func TestAContestsDateIsInTheArcadesZone(t *testing.T) {
	atVenue(t, func(v *venue) {
		zone, err := time.LoadLocation("America/Los_Angeles")
		v.must(err)
		v.must(v.Store.SetZone(v.Context(), zone))
		v.Restart()
		ada := v.player("Ada")
		ada.Output("contest end " + v.contest(ada, "24"))
		v.Pass(time.Minute)
		v.sit(ada, "").press("c").shows("Dec 31")
	})
}
