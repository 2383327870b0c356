package web

import (
	"net/http"
	"strings"
	"testing"
	"time"

	"example.com/arcade/arcade/internal/domain"
)

func TestPastBoardsOnThePageAndAsJSON(t *testing.T) {
	f := open(t, "Arcade", "")
	today := (domain.Calendar{}).Today()
	day := today.Add(domain.ThisWeek, -2).First(domain.ThisWeek).Add(domain.Today, 2)
	before, after := day.Add(domain.Today, -1), day.Add(domain.Today, 1)
	for name, at := range map[string]time.Time{"grace": day.Date(), "linus": after.Date(), "radia": time.Now(), "ken": day.Date().AddDate(0, 0, -9)} {
		f.save(name, domain.Run{Game: "snake", Mode: "classic", Score: 7, Ranked: true, At: at})
	}
	page := f.expect("/?game=snake&date="+string(day), http.StatusOK, "grace", day.Date().Format("Wednesday 2 January 2006"),
		`rel="prev" href="/?date=`+string(before), `rel="next" href="/?date=`+string(after))
	if strings.Contains(page, "linus") || strings.Contains(page, "radia") {
		t.Errorf("another day's runs are on the page:\n%s", page)
	}
	f.expect("/?game=snake&date="+string(before), http.StatusOK, "Nobody scored on this board then")
	if page := f.expect("/?game=snake&date="+string(day.Add(domain.Today, -9)), http.StatusOK, "ken"); strings.Contains(page, `rel="prev"`) {
		t.Error("the links lead back for ever")
	}
	if page := f.expect("/?game=snake&date="+string(today), http.StatusOK, "radia"); strings.Contains(page, `rel="next"`) {
		t.Error("today's page leads to tomorrow")
	}
	f.expect("/api/top?period=week&date="+string(before), http.StatusOK, `[{"rank":1,"name":"grace"`, `{"rank":2,"name":"linus"`)
	f.expect("/api/top?bots&date="+string(day), http.StatusOK, "[]")
	for query, want := range map[string]string{
		"date=2026-02-30": "not a date", "date=9999-01-01": "future", "date=0001-01-01": "too early", "league=7KMW": "for its members",
		"period=all&date=" + string(day): "cannot be all", "mode=duel&date=" + string(day): "no past boards",
	} {
		f.expect("/api/top?"+query, http.StatusBadRequest, want)
		f.expect("/?"+query, http.StatusBadRequest, want)
	}
}
