package browser_test

import (
	"strings"
	"testing"

	"github.com/chromedp/chromedp/kb"

	"example.com/arcade/arcade/internal/arcadetest"
	"example.com/arcade/arcade/internal/arcadetest/chromium"
)

func hostContest(t *testing.T, server *arcadetest.Server) (host *arcadetest.Client, code string) {
	t.Helper()
	host = player(t, server, "teacher")
	var contest struct{ Code string }
	host.JSON("contest create 24 --mode easy --json", &contest)
	return host, contest.Code
}

func TestAWrongCodeOrNicknameIsCorrectedOnTheCard(t *testing.T) {
	t.Parallel()
	for way, query := range map[string]string{"full screen": "", "line mode": "?plain"} {
		t.Run(way, func(t *testing.T) {
			t.Parallel()
			const wrong = "AAAA-BBBB"
			server := arcadetest.Start(t)
			_, code := hostContest(t, server)
			tab := chromium.New(t, chromium.Phone).Visit(server.Web + "/join/" + wrong + query).Shows("Choose the name")
			tab.Compose("admin").Button("Join").Shows("There is no contest").Picture("join-wrong-code")
			tab.Become(chromium.Device{Width: 640, Height: 360, Touch: true}).Picture("join-wrong-code")
			if last := tab.Locate("#door nav", ""); last.Y+last.Height > float64(tab.Height) {
				t.Errorf("on a phone on its side, the card's links are at %+v", last)
			}
			tab.Press(strings.Repeat(kb.Backspace, len(wrong))).Compose(" " + code + ".").Button("Join").Shows("reserved")
			if boxes := chromium.Eval[int](tab, `document.querySelectorAll("#door input:not([hidden])").length`); boxes != 1 {
				t.Errorf("a refused nickname has %d boxes", boxes)
			}
			tab.Press(strings.Repeat(kb.Backspace, len("admin"))).Compose("Mia").Button("Join").Shows("Waiting for the host")
			tab.Reload().Shows("Waiting for the host").Shows("Mia")
		})
	}
}

func TestAPhoneThatSleptThroughAContestsEndShowsTheResults(t *testing.T) {
	t.Parallel()
	server := arcadetest.Start(t)
	host, code := hostContest(t, server)
	site := balance(t, server.Web)
	tab := chromium.New(t, chromium.Phone).Visit(site.URL + "/join/" + code).Shows("Choose the name")
	tab.Compose("Mia").Button("Join").Shows("Waiting for the host")
	host.Output("contest start " + code)
	solveHand(t, tab.Shows("Hand 1"))
	tab.Shows("Hand 2")

	site.switchTo("")
	tab.Shows("Reconnecting")
	host.Output("contest end " + code)
	site.switchTo(server.Web)
	tab.Shows("Review").Shows("Mia").Picture("contest-missed-end")
	tab.Visit(site.URL + "/join/" + code + "?plain").Button("Join").Find(`The contest is over[^$]*1 +Mia +1`)
}
