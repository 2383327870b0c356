package tui

import (
	"testing"

	"example.com/arcade/arcade/internal/alarm"
	"example.com/arcade/arcade/internal/domain"
	"example.com/arcade/arcade/internal/service"
	"example.com/arcade/arcade/internal/term"
)

func TestPartOfAListIsShownWithAWarningUntilItIsWhole(t *testing.T) {
	page := &adminPage{session: &session{visit: &service.Visit{}, timer: timer{queue: new(alarm.Queue)}}}
	defer page.timer.stop()
	page.Update(adminRowsMsg{rows: []adminRow{{id: "near"}}, err: domain.Refusal("1 node did not answer")})
	if len(page.rows) != 1 || page.flash.Text != "1 node did not answer" {
		t.Errorf("with a node away there are %d rows and %q", len(page.rows), page.flash.Text)
	}
	whole := adminRowsMsg{rows: []adminRow{{id: "far"}, {id: "near"}}}
	if page.Update(whole); page.chosen().id != "near" || page.flash.Text != "" {
		t.Errorf("with it back the cursor is on %q, under %q", page.chosen().id, page.flash.Text)
	}
	page.say(term.Good, "Kicked eve.")
	if page.Update(whole); page.flash.Text == "" {
		t.Error("reading the rows again took down what an action said")
	}
}
