package tui

import (
	"slices"
	"time"

	tea "charm.land/bubbletea/v2"

	"example.com/arcade/arcade/internal/domain"
	"example.com/arcade/arcade/internal/feed"
	"example.com/arcade/arcade/internal/game"
	"example.com/arcade/arcade/internal/service"
	"example.com/arcade/arcade/internal/term"
	"example.com/arcade/engine"
)

// readingTime is the least in which anyone sees a question. An earlier answer was typed ahead.
const readingTime = 250 * time.Millisecond

// daily is today's challenges, the streak and the share card.
type daily struct {
	*session
	games []*game.Definition
	today service.Today
	list  term.List
	// askedAt is set while the player is asked whether to spend their attempt.
	askedAt time.Time
	// cardAlone is set while the card has the screen to itself, and otherForm
	// while it is not in the form that suits the terminal.
	cardAlone, otherForm bool
	cardPager            term.Pager
}

// attemptState is how far the player has come with one of today's dailies.
type attemptState int

const (
	attemptOpen attemptState = iota
	attemptHeld
	attemptFinished
	// attemptGone is used, and has no run to show for it.
	attemptGone
)

func (d *daily) Signals() []*feed.Signal { return []*feed.Signal{d.arcade.BoardsChanged()} }

func (d *daily) Init() tea.Cmd {
	d.askedAt = time.Time{}
	return tea.Batch(d.nextMinute(), d.await(func() (tea.Msg, error) { return d.visit.Today() }))
}

func (d *daily) nextMinute() tea.Cmd { return d.timer.at(d.now.Truncate(time.Minute).Add(time.Minute)) }

func (d *daily) Update(msg tea.Msg) tea.Cmd {
	switch msg := msg.(type) {
	case term.Key:
		return d.key(msg)
	case tickMsg:
		if d.outdated() {
			return d.Init()
		}
		return d.nextMinute()
	case service.Today:
		d.today = msg
	}
	return nil
}

func (d *daily) outdated() bool { return d.today.Day != d.calendar().DayOf(d.now) }

func (d *daily) asking() bool { return !d.askedAt.IsZero() }

func (d *daily) key(key term.Key) tea.Cmd {
	switch letter := key.Letter(); {
	case d.asking():
		return d.answer(key)
	case letter == 'c' && d.card() != "":
		d.copy(d.card())
	case key.Code == term.Tab:
		d.otherForm = !d.otherForm
	case letter == 's':
		d.cardAlone = !d.cardAlone
	case d.cardAlone:
		d.cardAlone = d.cardPager.Key(key) || !term.IsBack(key)
	case term.IsBack(key):
		return d.pop()
	case letter == 'b':
		return d.push(&boards{session: d.session, board: d.board()})
	case term.Sideways(key) != 0:
		d.list.Cursor = max(0, min(d.list.Cursor+term.Sideways(key), len(d.games)-1))
	case d.list.Choose(key, len(d.games)):
		return d.choose()
	}
	return nil
}

func (d *daily) choose() tea.Cmd {
	switch state := d.state(d.chosen()); {
	case state == attemptOpen || d.outdated():
		d.askedAt = d.now
	case state == attemptHeld:
		return d.playChosen()
	case state == attemptFinished:
		return d.openReplay(d.today.Attempts[d.chosen().Name].ID)
	default:
		d.say(term.Warn, "You have had your one try today.")
	}
	return nil
}

// answer ignores the keys that lead to the question, since they may be held.
func (d *daily) answer(key term.Key) tea.Cmd {
	switch {
	case key.Yes() && key.At.Sub(d.askedAt) >= readingTime:
		return d.guideFirst(d.chosen(), engine.Daily, d.playChosen)
	case key.Letter() == 'n' || term.IsBack(key):
		d.askedAt = time.Time{}
	}
	return nil
}

func (d *daily) playChosen() tea.Cmd {
	return d.play(service.Request{Game: d.chosen().Name, Mode: engine.Daily})
}

func (d *daily) chosen() *game.Definition { return d.games[d.list.Cursor] }

func (d *daily) board() domain.Board { return service.BoardOf(d.chosen().Name, engine.Daily) }

func (d *daily) state(def *game.Definition) attemptState {
	switch run, claimed := d.today.Attempts[def.Name]; {
	case run.ID != "":
		return attemptFinished
	case slices.Contains(d.today.Held, def.Name):
		return attemptHeld
	case claimed:
		return attemptGone
	}
	return attemptOpen
}

func (d *daily) Help() term.Help {
	help := rules(d.chosen(), engine.Daily)
	help.Text = append(help.Text, "",
		"Everyone gets the same daily, new at "+d.calendar().ClockWords(d.calendar().NextMidnight(d.now))+". Your one attempt is used when it starts, even if you then quit. If you are cut off, it waits for you.",
		"",
		"Your card spoils nothing. c copies it as it is shown, and Tab switches between squares and plain text. s shows it alone, for selecting with a mouse.")
	return help
}
