package tui

import (
	"context"
	"fmt"
	"slices"

	tea "charm.land/bubbletea/v2"

	"example.com/arcade/arcade/internal/domain"
	"example.com/arcade/arcade/internal/phrase"
	"example.com/arcade/arcade/internal/service"
	"example.com/arcade/engine"
)

// resumeKey goes on with the latest held run. No game's tool can have it.
const resumeKey = 'r'

// quickLook is how long the lobby waits for records that it can do without.
const quickLook = shortWait * 2 / 3

// heldMsg is the runs that the player can go on with, unless the records were too slow to say.
type heldMsg struct {
	runs    []domain.HeldRun
	tooSlow bool
}

// loadHeld holds the keys back for a moment, so that an Enter which is typed
// ahead goes on with a held run, and does not end it by starting another.
func (l *lobby) loadHeld() tea.Cmd {
	if l.player.Guest || l.arcade.Local() {
		return nil
	}
	return l.await(func() (tea.Msg, error) {
		ctx, cancel := context.WithTimeout(l.visit.Context(), quickLook)
		defer cancel()
		runs, err := l.visit.Resumable(ctx)
		return heldMsg{runs, err != nil}, nil
	})
}

// offer puts the runs above the machines, and the cursor on the first if it is new.
func (l *lobby) offer(msg heldMsg) tea.Cmd {
	if msg.tooSlow {
		return l.load(func() (tea.Msg, error) {
			runs, _ := l.visit.Resumable(l.visit.Context()) // not worth an error in the lobby
			return heldMsg{runs: runs}, nil
		})
	}
	before := l.firstOffer
	l.offers.all, l.firstOffer = nil, ""
	for _, held := range msg.runs {
		m := slices.IndexFunc(l.machines, func(m *machine) bool { return m.Name == held.Game })
		if m < 0 {
			continue
		}
		offer := button{title: "Resume " + phrase.Capital(held.Game), blurb: heldBlurb(held), status: func() string { return held.Mode }}
		offer.open = func() tea.Cmd { return l.play(service.Request{Game: held.Game, Mode: held.Mode, Resume: held.ID}) }
		if code := held.Entrant.Contest; code != "" {
			offer.status = func() string { return "contest" }
			offer.open = func() tea.Cmd { return l.open(service.Opening{Contest: code, Join: true}, false) }
		}
		if len(l.offers.all) == 0 {
			offer.key, l.firstOffer = resumeKey, held.ID
		}
		l.offers.all = append(l.offers.all, offer)
		l.skipGuide(l.machines[m].Definition)
	}
	switch l.offers.cursor = 0; {
	case len(l.offers.all) > 0 && l.firstOffer != before:
		l.zone = atOffers
	case len(l.offers.all) == 0 && l.zone == atOffers:
		l.goTo(l.row.Cursor)
	}
	return nil
}

func heldBlurb(held domain.HeldRun) string {
	switch {
	case held.Playing:
		return "Take it from your other connection"
	case held.Mode == engine.Duel:
		return "Your opponent is waiting"
	case held.Entrant.Contest != "":
		return fmt.Sprintf("Score %d; the contest is still on", held.Score)
	case held.Day != "":
		return fmt.Sprintf("Go on from score %d; kept all day", held.Score)
	}
	return fmt.Sprintf("Score %d; a new game would end it", held.Score)
}
