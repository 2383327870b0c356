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
		ctx, cancel := context.WithTimeout(l.visit.Context(), shortWait*2/3)
		defer cancel()
		runs, err := l.visit.Resumable(ctx)
		return heldMsg{runs, err != nil}, nil
	})
}

// offer puts the runs at the top of the menu, and the cursor on the first if it is new.
func (l *lobby) offer(msg heldMsg) tea.Cmd {
	if msg.tooSlow {
		return l.load(func() (tea.Msg, error) {
			runs, _ := l.visit.Resumable(l.visit.Context()) // not worth an error in the lobby
			return heldMsg{runs: runs}, nil
		})
	}
	before := l.items
	l.items = nil
	for _, held := range msg.runs {
		def, err := l.arcade.Game(held.Game)
		if err != nil {
			continue
		}
		offer := item{title: "Resume " + phrase.Capital(def.Name), blurb: heldBlurb(held), held: &held}
		offer.open = func() tea.Cmd { return l.play(service.Request{Game: held.Game, Mode: held.Mode, Resume: held.ID}) }
		if len(l.items) == 0 {
			offer.key = resumeKey
		}
		l.items = append(l.items, offer)
	}
	offers, offered := len(l.items), slices.IndexFunc(before, func(item item) bool { return item.held == nil })
	l.items = append(l.items, before[offered:]...)
	if offers > 0 && (offered == 0 || before[0].held.ID != l.items[0].held.ID) {
		l.list.Cursor = 0
	} else if l.list.Cursor += offers - offered; l.list.Cursor < offers {
		l.list.Cursor = 0
	}
	return nil
}

func heldBlurb(held domain.HeldRun) string {
	switch {
	case held.Playing:
		return "Take it from your other connection"
	case held.Mode == engine.Duel:
		return "Your opponent is waiting"
	case held.Day != "":
		return fmt.Sprintf("Go on from score %d; kept all day", held.Score)
	}
	return fmt.Sprintf("Score %d; a new game would end it", held.Score)
}
