package web

import (
	"fmt"
	"html"
	"net/url"
	"regexp"
	"strings"
	"testing"
	"time"

	"example.com/arcade/arcade/internal/domain"
	"example.com/arcade/arcade/internal/players"
)

// pupil is the name of whoever has a rank in these tests.
func pupil(rank int) string { return fmt.Sprintf("pupil-%02dx", rank) }

func TestBoardsPageOnAndFindAName(t *testing.T) {
	f := open(t, "Arcade", "")
	past := time.Now().AddDate(0, 0, -9)
	for rank := 1; rank <= 23; rank++ {
		f.save(pupil(rank), domain.Run{Game: "snake", Mode: "classic", Score: 100 - rank, Ranked: true, At: past})
	}
	f.save("Elsewhere", scored("snake", "wrap", 1))
	marked := regexp.MustCompile(`(?s)<tr aria-current="true">.*?data-rank="(\d+)"`)
	for _, board := range []string{"/?game=snake", "/?game=snake&date=" + string((domain.Calendar{}).DayOf(past))} {
		lacks(t, f.expect(board, 200, pupil(10), "23 players", "page=2", "page=3"), pupil(11))
		lacks(t, f.expect(board+"&page=2", 200, pupil(11), pupil(20), `width="89%"`), pupil(10), pupil(21))
		lacks(t, f.expect(board+"&page=2147483647", 200, pupil(23)), pupil(20))
		f.expect(board+"&limit=5&page=2", 200, pupil(6), "limit=5&amp;mode=classic&amp;page=3")
		for _, typed := range []string{pupil(13), " ＰＵＰＩＬ-13X ", "L-13"} {
			page := f.expect(board+"&name="+url.QueryEscape(typed), 200, pupil(11), pupil(20))
			if found := marked.FindStringSubmatch(page); found == nil || found[1] != "13" {
				t.Errorf("%s: %q marks %q", board, typed, found)
			}
		}
		for _, typed := range []string{"Elsewhere", "nobody", "%00%ff"} {
			f.expect(board+"&name="+typed, 200, "Nobody named", pupil(1))
		}
	}
	for _, bad := range []string{"page=0", "page=two", "page=99999999999"} {
		f.expect("/?"+bad, 400, "the page must be")
	}
	f.expect("/?name="+strings.Repeat("x", 65), 400, "at most 64")
}

func TestTabsKeepWhatWasChosen(t *testing.T) {
	f := open(t, "Arcade", "")
	tabOf := func(path, label string) string {
		return html.UnescapeString(regexp.MustCompile(`href="([^"#]*)#boards"[^>]*>` + label + `<`).FindStringSubmatch(f.expect(path, 200))[1])
	}
	for _, def := range f.Games {
		if tab := tabOf("/", def.Title); f.expect(tab, 200) != f.expect("/?game="+def.Name, 200) {
			t.Errorf("%s is not the board of /?game=%s", tab, def.Name)
		}
	}
	for _, c := range [][3]string{
		{"period=week", "wrap", "week"}, {"period=day", "duel", "day"}, {"period=week", "daily", "week"},
		{"period=all", "daily", "day"}, {"mode=daily&period=all", "daily", "all"},
	} {
		if tab := tabOf("/?game=snake&"+c[0], c[1]); !strings.HasSuffix(tab, "period="+c[2]) {
			t.Errorf("from %s, %s leads to %s", c[0], c[1], tab)
		}
	}
	f.expect("/?game=24&period=week&bots", 200, `type="date"`, `name="period" value="week"`, `name="bots" value="true"`)
}

func TestDuelBoardsHaveNoTimesOrDates(t *testing.T) {
	f := open(t, "Arcade", "")
	_, err := f.players.Rate(t.Context(), "24", [2]*players.Account{f.player("Ada"), f.player("Bob")}, 0)
	must(t, err)
	lacks(t, f.expect("/?game=24&mode=duel", 200, "Rating", `href="/player/Bob"`), ">Time<", `type="date"`)
	f.expect("/player/Ada", 200, "1216 <small>rating")
}
