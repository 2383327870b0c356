package tui

import (
	"slices"

	tea "charm.land/bubbletea/v2"

	"example.com/arcade/arcade/internal/domain"
	"example.com/arcade/arcade/internal/feed"
	"example.com/arcade/arcade/internal/phrase"
	"example.com/arcade/arcade/internal/service"
	"example.com/arcade/arcade/internal/term"
)

// entrantList is everybody in a contest, for its host to watch or remove.
type entrantList struct {
	*session
	contest  *service.Contest
	entrants []domain.Entrant
	list     term.List
	// chosen is whom the host is being asked about; its Number is 0 otherwise. They are to be watched, or else removed.
	chosen  domain.Entrant
	toWatch bool
}

func (l *entrantList) Signals() []*feed.Signal { return []*feed.Signal{l.contest.Changed()} }
func (l *entrantList) Init() tea.Cmd           { return l.Update(refreshMsg{}) }
func (l *entrantList) Help() term.Help         { return contestHelp() }

func (l *entrantList) Update(msg tea.Msg) tea.Cmd {
	key, pressed := msg.(term.Key)
	if !pressed {
		l.relist()
		return nil
	}
	chosen, hosts := l.chosen, l.contest.Hosted && len(l.entrants) > 0
	switch l.chosen = (domain.Entrant{}); {
	case chosen.Number != 0 && key.Yes() && l.toWatch:
		return l.await(func() (tea.Msg, error) {
			live, err := l.contest.Watch(chosen)
			return openMsg{screen: &watching{session: l.session, live: live}}, err
		})
	case chosen.Number != 0 && key.Yes():
		return l.await(func() (tea.Msg, error) {
			_, err := l.contest.Remove(chosen.Name)
			return nil, err
		})
	case chosen.Number != 0, l.list.Key(key, len(l.entrants)):
	case term.IsBack(key):
		return l.pop()
	case hosts && (key.Letter() == 'x' || key.Code == term.Delete || key.Letter() == 'w'):
		l.chosen, l.toWatch = l.entrants[l.list.Cursor], key.Letter() == 'w'
	}
	return nil
}

// relist keeps the cursor on its entrant while the order changes.
func (l *entrantList) relist() {
	before := l.entrants
	if l.entrants = l.contest.Standings().Entrants; len(before) > 0 {
		number := before[l.list.Cursor].Number
		if i := slices.IndexFunc(l.entrants, func(e domain.Entrant) bool { return e.Number == number }); i >= 0 {
			l.list.Cursor = i
		}
	}
	l.list.Cursor = max(0, min(l.list.Cursor, len(l.entrants)-1))
}

func (l *entrantList) Draw(c *term.Canvas) {
	const widest, awayWidth = 56, len(" away")
	term.Header(c, "Contest "+l.contest.Code, phrase.Count(len(l.entrants), "player", "players"))
	body, over := term.Body(c), l.contest.Standings().Over(l.now)
	if len(l.entrants) == 0 {
		drawNote(body, "Nobody has joined yet.")
	}
	body = below(body, 1).Middle(min(body.Width-1, widest), body.Height)
	from, to := l.list.Window(len(l.entrants), body.Height)
	for y, entrant := range l.entrants[from:to] {
		ink, lesser := term.Row(body, 0, y, body.Width-1, from+y == l.list.Cursor)
		drawEntrant(body.Part(1, y, body.Width-3-awayWidth, 1), entrant, ink, lesser)
		if !entrant.Present && !over {
			body.Right(body.Width-2, y, lesser, "away")
		}
	}
	term.Arrows(body, body.Width-1, 0, body.Height, from > 0, to < len(l.entrants))
	switch {
	case l.chosen.Number != 0 && l.toWatch:
		term.Keys(c, drawYesNo(c, "Watch "+term.Clip(l.chosen.Name, 24)+"?", "Their answers will show here.", "y watch", "n not now")...)
	case l.chosen.Number != 0:
		term.Keys(c, drawYesNo(c, "Remove "+term.Clip(l.chosen.Name, 24)+"?", "They can join under another name.", "y remove", "n keep")...)
	case l.contest.Hosted && over:
		term.Keys(c, "↑↓ choose", "x remove", "q back")
	case l.contest.Hosted:
		term.Keys(c, "↑↓ choose", "x remove", "w watch", "q back")
	default:
		term.Keys(c, "↑↓ scroll", "q back")
	}
}
