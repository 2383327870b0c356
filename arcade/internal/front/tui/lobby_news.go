package tui

import (
	"fmt"
	"slices"
	"time"

	tea "charm.land/bubbletea/v2"

	"example.com/arcade/arcade/internal/domain"
	"example.com/arcade/arcade/internal/game"
	"example.com/arcade/arcade/internal/phrase"
	"example.com/arcade/arcade/internal/term"
)

// newsTime is how long a piece of news has the foot of the lobby, while others wait for it.
const newsTime = 4 * time.Second

// newsItem is a line for the foot of the lobby.
type newsItem struct {
	// id keeps the same news from coming twice in a session.
	id, text string
	// told, if set, is called once the line has been shown. It may wait.
	told func()
	// reread marks news that is reported again for as long as it has not been told.
	reread bool
}

// newsQueue shows its items in turn. Those that the player leaves before seeing wait for their return.
type newsQueue struct {
	items []newsItem
	// at is the item that is up, and since is when it came up or was last seen to be covered.
	at    int
	since time.Time
	// shown counts the items, from the first, that have been in sight.
	shown int
	known []string
}

func (q *newsQueue) add(items ...newsItem) {
	const mostKnown = 64
	for _, item := range items {
		if item.text != "" && !slices.Contains(q.known, item.id) {
			q.items, q.known = append(q.items, item), append(q.known[max(0, len(q.known)-mostKnown):], item.id)
		}
	}
}

// prepareToReread keeps the latest few of the items that have been shown. It
// drops the unseen that will come again, unless another screen has told them meanwhile.
func (q *newsQueue) prepareToReread(few int) {
	old := max(0, q.shown-few)
	kept := slices.Clone(q.items[old:q.shown])
	for _, item := range q.items[q.shown:] {
		if item.reread {
			q.known = slices.DeleteFunc(q.known, func(id string) bool { return id == item.id })
		} else {
			kept = append(kept, item)
		}
	}
	q.items, q.shown = kept, q.shown-old
	q.at = max(0, min(q.at-old, q.shown-1))
}

// next is when another item is due, if ever.
func (q *newsQueue) next() time.Time {
	if len(q.items) < 2 {
		return time.Time{}
	}
	return q.since.Add(newsTime)
}

// turn moves on if that is due, and returns the told of an item that has just come into sight.
func (q *newsQueue) turn(now time.Time, inSight bool) (told func()) {
	if !inSight {
		q.since = now
	}
	if !inSight || len(q.items) == 0 {
		return nil
	}
	if next := q.next(); q.at < q.shown && !next.IsZero() && !now.Before(next) {
		if q.at, q.since = (q.at+1)%len(q.items), now; q.shown < len(q.items) {
			q.at = q.shown
		}
	}
	if q.at < q.shown {
		return nil
	}
	q.since = now
	q.shown++
	return q.items[q.at].told
}

func (q *newsQueue) lines(width int) []term.Line {
	if len(q.items) == 0 {
		return nil
	}
	text := q.items[q.at].text
	if len(q.items) > 1 {
		text += fmt.Sprintf(" (%d/%d)", q.at+1, len(q.items))
	}
	return term.Paragraph(term.Warn, text, width)
}

// inSight reports whether a screen is on top, with nothing over its foot.
func (s *session) inSight(shown screen) bool {
	return s.top() == shown && s.help == nil && s.fits() && s.flash.Text == ""
}

// later is the command for something that may wait, and has nothing to say.
func (s *session) later(do func()) tea.Cmd {
	return s.load(func() (tea.Msg, error) {
		do()
		return nil, nil
	})
}

// turnNews returns the commands for the news that is now in sight, and for the lobby's next tick.
func (l *lobby) turnNews() (cmd tea.Cmd) {
	if l.top() != l {
		return nil
	}
	if told := l.news.turn(l.now, l.inSight(l) && l.invitation.shown == nil); told != nil {
		cmd = l.later(told)
	}
	return tea.Batch(cmd, l.timer.at(game.Earliest(l.midnight, l.news.next())))
}

// reportsMsg comes in one piece, so that news is always in the same order.
type reportsMsg struct {
	// buttons has a report for each of the menu's.
	buttons   []buttonReport
	falls     []domain.Overtake
	fallsRead bool
}

func (l *lobby) loadReports() tea.Cmd {
	// The lobby reads challenges from the records, so no other screen need tell this one.
	l.visit.TakeChallenge()
	l.timesChallenged = l.visit.TimesChallenged()
	menu, readFalls := slices.Clone(l.menu.all), !l.newsRead && !l.arcade.BoardsLoading()
	return l.load(func() (tea.Msg, error) {
		read := reportsMsg{buttons: make([]buttonReport, len(menu)), fallsRead: readFalls}
		if readFalls {
			read.falls, _ = l.visit.Overtaken() // not worth an error in the lobby
		}
		for i, one := range menu {
			if one.report != nil {
				read.buttons[i] = one.report()
			}
		}
		return read, nil
	})
}

func (l *lobby) takeReports(read reportsMsg) {
	if l.newsRead = l.newsRead || read.fallsRead; len(read.falls) > 0 {
		l.news.add(l.overtakeNews(read.falls))
	}
	for i, report := range read.buttons {
		if one := &l.menu.all[i]; one.report != nil {
			one.status = func() string { return report.status }
			l.news.add(append(report.once, newsItem{id: report.news, text: report.news})...)
		}
	}
}

func (l *lobby) overtakeNews(falls []domain.Overtake) newsItem {
	text := fmt.Sprintf("You were overtaken by %s: #%d → #%d in %s", falls[0].By, falls[0].From, falls[0].To, boardTitle(falls[0].Board))
	if len(falls) > 1 {
		text += ", and on " + phrase.Count(len(falls)-1, "more board", "more boards")
	}
	return newsItem{id: text, text: text, told: l.visit.MarkOvertakesTold}
}
