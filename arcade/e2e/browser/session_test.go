package browser_test

import (
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/chromedp/cdproto/network"
	"github.com/chromedp/chromedp/kb"
	"golang.org/x/crypto/ssh"

	"example.com/arcade/arcade"
	"example.com/arcade/arcade/internal/arcadetest"
	"example.com/arcade/arcade/internal/arcadetest/chromium"
)

func TestARunGoesOnAfterALostSocketAReloadAndARestart(t *testing.T) {
	t.Parallel()
	east, west := nodes(t)
	site := balance(t, east.Web)
	tab := chromium.New(t, chromium.Phone).Visit(site.URL + "/play/2048").Shows("Slide equal")
	tab.Until("a score", func(text string) bool {
		slideAround(tab)
		return !strings.Contains(text, "Score 0")
	})
	// The question shows that every move before it has been made.
	tab.Button("quit").Shows("End this run?").Button("go on").Shows("Rules")
	score := tab.Find(`Score \d+`)

	site.switchTo("")
	tab.Shows("Reconnecting").Picture("reconnecting")
	site.switchTo(west.Web)
	goesOn := func() {
		t.Helper()
		tab.Until("the run to go on", func(text string) bool {
			return !strings.Contains(text, "Reconnecting") && strings.Contains(text, score) && strings.Contains(text, "Rules")
		})
	}
	goesOn()
	tab.Reload()
	goesOn()

	west.Restart()
	tab.Shows("Reconnecting")
	site.switchTo(west.Web)
	goesOn()
	tab.Button("quit").Shows("End this run?").Tap("y yes").Shows("Rank #1 of 1")
}

func TestALostSocketStartsNoNewGame(t *testing.T) {
	t.Parallel()
	server := arcadetest.Start(t)
	site := balance(t, server.Web)
	tab := chromium.New(t, chromium.Desktop).Visit(site.URL + "/play/guess").Shows("Tries left")
	tab.Press("qy").Shows("Hello")
	site.switchTo("")
	tab.Shows("Reconnecting")
	site.switchTo(server.Web)
	tab.Until("the socket", func(text string) bool { return !strings.Contains(text, "Reconnecting") })
	tab.Shows("Hello").Press("q").Shows("Thanks for playing").Picture("farewell")
}

func TestABrowserIsLinkedWithAKeyAndIsNoAdminForThat(t *testing.T) {
	t.Parallel()
	key, admins := arcadetest.NewKey(t), filepath.Join(t.TempDir(), "admins")
	check(t, os.WriteFile(admins, ssh.MarshalAuthorizedKey(key.PublicKey()), 0o600))
	east, west := nodes(t, func(c *arcade.Config) { c.Admins = admins })
	ada := west.Connect(t, key)
	ada.Output("name Ada")
	var given struct{ Code string }
	ada.JSON("link --json", &given)

	tab := chromium.New(t, chromium.Phone).Visit(east.Web + "/play")
	tab.Tap("Profile").Shows("Profile ·").Tap("Keys").Picture("keys").Button("enter one").TapIn("#field", "").Compose(strings.ToLower(given.Code))
	tab.Shows(strings.ToLower(given.Code)).Picture("field").Press(kb.Enter).Shows("Become one player with Ada?").Button("link").Shows("Profile · Ada")
	var me struct{ Keys []string }
	ada.JSON("me --json", &me)
	if len(me.Keys) != 2 || !slices.ContainsFunc(me.Keys, func(key string) bool { return strings.HasPrefix(key, "browser:") }) {
		t.Errorf("Ada's keys are %v", me.Keys)
	}

	ada.Output("admin who")
	tab.Visit(east.Web + "/play?plain").Shows("Type a command").Press("me" + kb.Enter).Shows("You are Ada.")
	tab.Find(`(?s)You are Ada.*Type a command`)
	tab.Press("admin who" + kb.Enter).Shows("admin commands are only for")
}

func TestABrowserThatKeepsNoCookieIsAGuest(t *testing.T) {
	t.Parallel()
	server := arcadetest.Start(t)
	tab := chromium.New(t, chromium.Desktop)
	name := tab.Visit(server.Web + "/play").Find(`Hello, ([\w-]+)`)
	if again := tab.Reload().Find(`Hello, ([\w-]+)`); again != name || strings.HasPrefix(name, "guest") {
		t.Errorf("%s came back as %s", name, again)
	}
	if cookie := chromium.Eval[string](tab, "document.cookie"); cookie != "" {
		t.Errorf("a script can read %q", cookie)
	}
	tab.Visit(server.Web + "/play/guess?mode=daily").Shows("you have one try")
	chromium.Call(tab, network.ClearBrowserCookies, struct{}{})
	tab.Button("Take my try").Find(`guest-\w+`)
}

func TestABrowserDuelsAnSSHPlayer(t *testing.T) {
	t.Parallel()
	east, _ := nodes(t)
	rival := player(t, east, "Ada").Lines("duel 24 --room tea --json")
	tab := chromium.New(t, chromium.Device{Width: 360, Height: 640, Touch: true, Dark: true})
	tab.Visit(east.Web + "/play/24?room=Tea").Picture("door").Button("Enter the room")
	solveHand(t, tab)
	tab.Find(`You +1 : 0 +Ada`)
	tab.Picture("duel")
	rival.Send("quit")
	if over := rival.Await("over"); over.Text("winner") != "opponent" {
		t.Errorf("Ada's duel ended with %v", over)
	}
	tab.Shows("Hands: 1 to 0")
}

func TestBrowsersAndAnSSHPlayerShareAContest(t *testing.T) {
	t.Parallel()
	east, west := nodes(t)
	host := player(t, west, "teacher")
	var contest struct{ Code string }
	host.JSON("contest create 24 --mode easy --no-speed --json", &contest)
	ada := west.Connect(t, nil).Lines("join " + contest.Code + " --as Ada --json")
	standings := func() string { return host.Output("contest results " + contest.Code + " --csv") }
	arcadetest.Eventually(t, "Ada to join", func() bool { return strings.Contains(standings(), "Ada") })

	// One browser is a player, and the other a guest.
	site := balance(t, east.Web)
	tabs := map[string]*chromium.Tab{"小明": chromium.New(t, chromium.Phone), "Cy": chromium.New(t, chromium.Phone)}
	for nickname, tab := range tabs {
		tab.Visit(site.URL + "/join/" + strings.ToLower(contest.Code)).Shows("Choose the name").Picture("join")
		if nickname == "Cy" {
			chromium.Call(tab, network.ClearBrowserCookies, struct{}{})
		} else {
			tab.Compose("Ada").Button("Join").Shows("choose another nickname")
			tab.Picture("join-refused").Press(strings.Repeat(kb.Backspace, 3))
		}
		tab.Compose(nickname).Button("Join").Shows("Leave").Picture("contest-room")
	}
	host.Output("contest start " + contest.Code)
	ada.Await("hand")
	for _, tab := range tabs {
		solveHand(t, tab)
		tab.Shows("Hand 2").Picture("contest")
	}

	site.switchTo("")
	for _, tab := range tabs {
		tab.Shows("Reconnecting")
	}
	site.switchTo(west.Web)
	for _, tab := range tabs {
		tab.Until("the game to go on", func(text string) bool {
			return strings.Contains(text, "Skip") && !strings.Contains(text, "Reconnecting")
		})
	}
	solveHand(t, tabs["小明"].Shows("Hand 2"))
	tabs["小明"].Shows("Hand 3")
	host.Output("contest end " + contest.Code)
	ada.Await("over")
	arcadetest.Eventually(t, "the final standings", func() bool { return regexp.MustCompile(`(?s)1,小明,.*2,Cy,.*3,Ada,0`).MatchString(standings()) })
	tabs["Cy"].Shows("小明").Shows("Back").Picture("contest-end")
}

func TestLinksWatchReplayAndChallenge(t *testing.T) {
	t.Parallel()
	east, west := nodes(t)
	game := player(t, east, "小明").Lines("2048 --seed 1 --json")
	game.Await("board")
	tab := chromium.New(t, chromium.Desktop).Visit(east.Web + "/watch/小明.").Shows("小明")
	for _, move := range []string{"left", "down", "left"} {
		game.Send(move)
		game.Await("board")
	}
	tab.Find(`Move +3`)
	game.Send("quit")
	run := game.Await("over").Text("run")

	tab.Visit(west.Web + "/replay/" + run + "/").Find(`Replay: 小明.* end `)
	tab.Visit(west.Web + "/challenge/" + run).Button("Start").Find(`(?i)ghost`)
	tab.Visit(west.Web + "/watch/nobody").Shows("Try again").Picture("refused").Shows("nobody")
}

func TestAScreenReaderPlaysInALiveRegion(t *testing.T) {
	t.Parallel()
	server := arcadetest.Start(t)
	tab := chromium.New(t, chromium.Desktop).Visit(server.Web + "/play")
	// The way there is the first thing on the page.
	tab.Visit(chromium.Eval[string](tab, `document.body.querySelector("*").href`)).Shows("To play, type").Shows("Type a command")
	tab.Press("guess" + kb.Enter).Shows(guessing)
	tab.Press("1123" + kb.Enter + "0123" + kb.Enter).Find(`0123: \d`)
	tab.Press("quit" + kb.Enter).Find(`(?s)The secret was.*Type a command`)
	tab.Picture("lines")
	if heard := chromium.Eval[string](tab, `document.querySelector("[role=log][aria-live=polite]").innerText`); !strings.Contains(heard, "The secret was") {
		t.Errorf("the live region has:\n%s", heard)
	}
}

func TestLineModeLeadsOnInLineMode(t *testing.T) {
	t.Parallel()
	var site *balancer
	server := arcadetest.Start(t, func(c *arcade.Config) {
		site = balance(t, "")
		c.PublicURL = site.URL
	})
	site.switchTo(server.Web)
	tab := chromium.New(t, chromium.Desktop).Visit(site.URL + "/play/guess?plain").Shows(guessing)
	run := tab.Press("0123" + kb.Enter + "quit" + kb.Enter).Find(`To see it again: replay (\w+)`)
	tab.Locate("#log a", site.URL+"/run/"+run)

	daily := player(t, server, "ada").Lines("daily 2048 --json")
	daily.Await("board")
	for _, line := range []string{"left", "down", "right", "quit"} {
		daily.Send(line)
	}
	tab.Visit(site.URL + "/challenge/" + daily.Await("over").Text("run") + "?plain").Button("Start").Shows("play it yourself first")
	tab.Locate(`#door a[href$="/play?plain"]`, "Lobby")
}

func TestAPhoneIsNotToldOfLetterKeysOrTerminals(t *testing.T) {
	t.Parallel()
	server := arcadetest.Start(t)
	tab := chromium.New(t, chromium.Phone).Visit(server.Web + "/play").Shows("Pick a game")
	tab.Button("Leaderboards").Shows("No scores yet").Press("l").Shows(`Choose "League"`).Button("back").Shows("Hello")
	tab.Button("Profile").Tap("Settings").Shows("Follows your device")
	tab.Tap("Keys").Shows("Get a code on one")
	tab.Visit(server.Web + "/play/24?mode=practice").Shows("Hand 1").Button("skip").Shows(`Choose "skip"`)
}

func TestScreensSpeakOfTheBrowser(t *testing.T) {
	t.Parallel()
	server := arcadetest.Start(t, func(c *arcade.Config) { c.PublicURL = "https://arcade.test" })
	tab := chromium.New(t, chromium.Phone).Visit(server.Web + "/play").Shows("Pick a game").Picture("lobby")
	tab.Button("Watch").Shows("or at https://arcade.test/play").Button("back").Shows("Hello")
	tab.Button("rules").Shows("swipe").Button("close").Shows("Hello")
	tab.Tap("Duel").Shows("Medium bot").Picture("duel-menu")
	tab.Visit(server.Web + "/play/2048").Button("rules").Shows("swipe to slide").Picture("rules")
}
