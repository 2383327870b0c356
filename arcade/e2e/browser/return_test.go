package browser_test

import (
	"strings"
	"testing"

	"github.com/chromedp/chromedp/kb"
	"github.com/coder/websocket"

	"example.com/arcade/arcade"
	"example.com/arcade/arcade/internal/arcadetest"
	"example.com/arcade/arcade/internal/arcadetest/chromium"
)

func TestALinkAsksBeforeItEndsAHeldRun(t *testing.T) {
	t.Parallel()
	server := arcadetest.Start(t)
	tab := chromium.New(t, chromium.Phone).Visit(server.Web + "/play/2048").Shows("Slide equal")
	tab.Until("a score", func(text string) bool {
		slideAround(tab)
		return !strings.Contains(text, "Score 0")
	})
	tab.Button("quit").Shows("End this run?").Button("go on").Shows("Rules")
	score := tab.Find(`Score \d+`)
	followLink := func() {
		t.Helper()
		tab.Visit(server.Web + "/")
		arcadetest.Eventually(t, "the run to be held", func() bool { return server.Metric(t, "arcade_sessions") == 0 })
		tab.Visit(server.Web + "/play/guess").Shows("Your 2048 run is waiting").Picture("held")
	}
	followLink()
	tab.Button("Go on with it").Shows(score)
	// In the lobby, the main button is named for what it does.
	tab.Visit(server.Web+"/play").Shows("Your run is waiting").Picture("lobby-held").TapIn("button.main", "Resume 2048").Shows("Rules").Shows(score)
	followLink()
	tab.Button("End it and play this").Shows("Tries left")
}

func TestAPageComesBackToItsOwnRunAndNoOther(t *testing.T) {
	t.Parallel()
	server := arcadetest.Start(t)
	options := websocket.DialOptions{HTTPHeader: headerFor(server.Web)}
	daily := open(t, server, "/play/guess?mode=daily", options.HTTPHeader).hears(guessing)
	say := func(line string) { check(t, daily.Write(t.Context(), websocket.MessageBinary, []byte(line+"\n"))) }
	say("0123")
	daily.hears("0123:")
	dial(t, server.Web+"/socket/play", options, `{"plain": true, "busy": true}`).hears("could not wait")
	dial(t, server.Web+"/socket/play", options, `{"plain": true, "busy": true, "held": "another"}`).hears("that run is over")
	say("quit")
	daily.hears("The secret was")
}

func TestADuelRoomOutlastsALostSocket(t *testing.T) {
	t.Parallel()
	server := arcadetest.Start(t)
	site := balance(t, server.Web)
	tab := chromium.New(t, chromium.Phone).Visit(site.URL + "/play/24?room=tea").Button("Enter the room").Shows("Waiting for a friend")
	site.switchTo("")
	tab.Shows("Reconnecting")
	site.switchTo(server.Web)
	tab.Until("the socket", func(text string) bool { return !strings.Contains(text, "Reconnecting") })
	player(t, server, "Ada").Lines("duel 24 --room tea --json").Await("hand")
	tab.Shows("Ada")
}

func TestTheBrowsersOwnKeysLoseNothing(t *testing.T) {
	t.Parallel()
	server := arcadetest.Start(t)
	tab := chromium.New(t, chromium.Desktop).Visit(server.Web + "/play").Shows("Hello")
	if focused := chromium.Eval[string](tab.Press(kb.Tab), "document.activeElement.id"); focused != "mode" {
		t.Errorf("a first Tab leads to %q", focused)
	}
	tab.Press("p").Shows("Profile ·")
	chromium.Eval[bool](tab, "history.back(), true")
	tab.Shows("Hello").Visit(server.Web + "/play/2048").Shows("Slide equal").Press("asd")
	chromium.Eval[bool](tab, `document.body.dispatchEvent(new KeyboardEvent("keydown", {key: "c", ctrlKey: true, bubbles: true}))`)
	tab.Shows("End this run?")
}

func TestAPageThatComesBackWaitsForRoom(t *testing.T) {
	t.Parallel()
	server := arcadetest.Start(t, func(c *arcade.Config) { c.MaxSessions = 1 })
	site := balance(t, server.Web)
	tab := chromium.New(t, chromium.Desktop).Visit(site.URL + "/play").Shows("Hello")
	site.switchTo("")
	arcadetest.Eventually(t, "its seat to be free", func() bool { return server.Metric(t, "arcade_sessions") == 0 })
	other := open(t, server, "/play/guess", headerFor(server.Web)).hears(guessing)
	site.switchTo(server.Web)
	arcadetest.Eventually(t, "a refusal", func() bool { return server.Metric(t, `arcade_refusals_total{reason="max_sessions"}`) > 0 })
	check(t, other.CloseNow())
	arcadetest.Eventually(t, "the page to try again", func() bool {
		return !chromium.Eval[bool](tab, `document.documentElement.classList.contains("lost") || document.querySelector("dialog").open`)
	})
}
