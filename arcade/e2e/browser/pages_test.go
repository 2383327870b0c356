package browser_test

import (
	"regexp"
	"strings"
	"testing"

	"example.com/arcade/arcade/internal/arcadetest"
	"example.com/arcade/arcade/internal/arcadetest/chromium"
)

func TestARunsLinkLeadsToItsReplayAndItsChallenge(t *testing.T) {
	t.Parallel()
	server := arcadetest.Start(t)
	ada := player(t, server, "ada")
	said := ada.Run("2048 --plain", strings.Repeat("a\ns\nd\ns\n", 5)).Stdout
	link := regexp.MustCompile(`on the web: \S+(/run/\w+)`).FindStringSubmatch(said)
	if link == nil {
		t.Fatalf("the result has no link:\n%s", said)
	}
	for _, command := range []string{"history", "history --json"} {
		if listed := ada.Output(command); !strings.Contains(listed, link[1]) {
			t.Errorf("%s lacks the link:\n%s", command, listed)
		}
	}
	tab := chromium.New(t, chromium.Phone).Visit(server.Web + link[1] + ".")
	press := func(selector string) {
		chromium.Eval[bool](tab, "(document.querySelector(%q).click(), true)", selector)
	}
	if broken := chromium.Eval[string](tab, `[...document.querySelectorAll(".command span")].find((word) => word.getClientRects().length > 1)?.textContent ?? ""`); broken != "" {
		t.Errorf("%q is broken across lines", broken)
	}
	press("#watch")
	tab.Shows("Replay: ada").Shows(" end ")
	press("[data-key=back]")
	tab.Shows("paused").Picture("run-replay-phone")
	tab.Become(chromium.Device{Width: 1280, Height: 720, Dark: true}).Shows("paused").Picture("run-replay-desktop")
	press("[data-key=close]")
	arcadetest.Eventually(t, "the picture to come back", func() bool {
		return chromium.Eval[bool](tab, `document.querySelector("figure").checkVisibility()`)
	})
	tab.Visit(chromium.Eval[string](tab, `document.querySelector(".buttons a").href`)).Shows("Beat ada's")
}

func TestTheFrontPageFollowsWhoIsPlayingAndFindsAName(t *testing.T) {
	t.Parallel()
	server := arcadetest.Start(t)
	const long = "عبدالرحمنبنمحمد"
	player(t, server, long).Run("2048 --plain", strings.Repeat("a\ns\nd\ns\n", 5))
	tab := chromium.New(t, chromium.Phone).Visit(server.Web + "/?game=2048")
	holds := func(condition string) {
		t.Helper()
		arcadetest.Eventually(t, condition, func() bool { return chromium.Eval[bool](tab, "Boolean(%s)", condition) })
	}
	// What overflows is cut on the side where the box's direction ends.
	holds(`document.querySelector(".name bdi").matches(":dir(rtl)") && getComputedStyle(document.querySelector(".name bdi")).overflowX === "hidden"`)
	player(t, server, "bob").Lines("guess --plain")
	holds(`document.querySelector('.live a[href="/watch/bob"]')`)
	chromium.Eval[bool](tab, `(document.querySelector("[name=name]").focus(), true)`)
	tab.Compose(long)
	// The form is sent by loading what it would, since a page that is leaving cannot be asked anything.
	tab.Visit(server.Web + "/?" + chromium.Eval[string](tab, `String(new URLSearchParams(new FormData(document.forms[0])))`))
	holds(`document.querySelector("tr[aria-current]") && document.documentElement.scrollWidth === 360`)
}

func TestARunIsSealedWhileItsContestIsOn(t *testing.T) {
	t.Parallel()
	server, _ := nodes(t)
	host, ada := player(t, server, "teacher"), player(t, server, "ada")
	var contest struct{ Code string }
	host.JSON("contest create 2048 --json", &contest)
	playing, waiting := ada.Lines("join "+contest.Code+" --as Ann --json"), player(t, server, "bob").Lines("join "+contest.Code+" --as Ben --json")
	arcadetest.Eventually(t, "both to join", func() bool {
		standings := host.Output("contest results " + contest.Code + " --csv")
		return strings.Contains(standings, "Ann") && strings.Contains(standings, "Ben")
	})
	host.Output("contest start " + contest.Code)
	waiting.Await("start")
	playing.Await("start")
	for _, line := range []string{"a", "s", "d", "s", "quit"} {
		playing.Send(line)
	}
	run := playing.Await("over").Text("run")
	_, page := arcadetest.Get(t, server.Web+"/run/"+run)
	if !strings.Contains(page, "contest is still being played") || strings.Contains(page, "daily is") || strings.Contains(page, `id="watch"`) ||
		strings.Contains(page, contest.Code[:4]+"-") {
		t.Errorf("the run is not sealed as a contest's:\n%s", page)
	}
	host.Output("contest end " + contest.Code)
	arcadetest.Eventually(t, "the run to open", func() bool {
		_, page = arcadetest.Get(t, server.Web+"/run/"+run)
		return strings.Contains(page, "Played in a contest")
	})
	if _, page = arcadetest.Get(t, server.Web+"/player/ada"); !strings.Contains(page, "No runs to show") {
		t.Errorf("the player's page lists the run:\n%s", page)
	}
}
