package tui

import (
	"slices"
	"time"

	tea "charm.land/bubbletea/v2"

	"example.com/arcade/arcade/internal/service"
	"example.com/arcade/arcade/internal/term"
)

// adminRefresh is how often a live tab is read again.
const adminRefresh = 5 * time.Second

// adminPage is lists of rows, each with keys that act on it.
type adminPage struct {
	baseScreen
	*session
	// subject is set on the page of one player, which has no tabs.
	subject string
	tab     int
	// rows is nil until it has been read.
	rows []adminRow
	list term.List
	// asking is the action that waits for a yes.
	asking *adminAction
	// trouble is what was flashed when the rows last could not be read in full.
	trouble term.Span
}

type adminRow struct {
	// id keeps the cursor on a row when others come and go.
	id    string
	cells []string
	// about is shown in full under the list while the row is chosen.
	about   string
	actions []adminAction
}

type adminAction struct {
	// key is 0 for Enter.
	key  rune
	hint string
	// question, if set, must get a yes first.
	question, cost string
	run            func() tea.Cmd
}

// adminWork is what an action does. It says what it did, and may wait.
type adminWork func(service.Admin) (news string, err error)

// adminRowsMsg brings a tab's rows. With an error they may be only some.
type adminRowsMsg struct {
	tab  int
	rows []adminRow
	err  error
}

func (p *adminPage) shown() adminTab {
	if p.subject != "" {
		return playerTab(p.subject)
	}
	return adminTabs()[p.tab]
}

func (p *adminPage) Init() tea.Cmd {
	tab, read := p.tab, p.shown().read
	return p.load(func() (tea.Msg, error) {
		admin, err := p.visit.AsAdmin()
		if err != nil {
			return nil, err
		}
		rows, err := read(p, admin)
		return adminRowsMsg{tab, rows, err}, nil
	})
}

func (p *adminPage) Update(msg tea.Msg) tea.Cmd {
	switch msg := msg.(type) {
	case adminRowsMsg:
		if msg.tab == p.tab {
			return p.take(msg)
		}
	case tickMsg:
		return p.Init()
	case doneMsg:
		p.say(term.Good, msg.news)
		return p.Init()
	case term.Key:
		return p.key(msg)
	}
	return nil
}

func (p *adminPage) take(read adminRowsMsg) tea.Cmd {
	if p.failed(read.err) {
		p.trouble = p.flash
	} else if p.flash == p.trouble {
		p.flash = term.Span{}
	}
	if read.err == nil || len(read.rows) > 0 {
		id := p.chosen().id
		if same := slices.IndexFunc(read.rows, func(row adminRow) bool { return row.id == id }); id != "" && same >= 0 {
			p.list.Cursor = same
		}
		p.rows, p.list.Cursor = append([]adminRow{}, read.rows...), max(0, min(p.list.Cursor, len(read.rows)-1))
	}
	if !p.shown().live {
		return nil
	}
	return p.timer.at(p.now.Add(adminRefresh))
}

func (p *adminPage) key(key term.Key) tea.Cmd {
	asking, step := p.asking, term.Sideways(key)
	if p.asking = nil; key.Code == term.Tab {
		step = 1
	}
	actions := p.chosen().actions
	pressed := slices.IndexFunc(actions, func(a adminAction) bool {
		return a.key == key.Letter() && a.key != 0 || a.key == 0 && key.Code == term.Enter
	})
	switch {
	case asking != nil && key.Yes():
		return asking.run()
	case asking != nil:
	case term.IsBack(key):
		return p.pop()
	case step != 0 && p.subject == "":
		p.tab, p.rows, p.list = term.Cycle(p.tab, step, len(adminTabs())), nil, term.List{}
		p.timer.stop()
		return p.Init()
	case pressed >= 0 && actions[pressed].question != "":
		p.asking = &actions[pressed]
	case pressed >= 0:
		return actions[pressed].run()
	default:
		p.list.Key(key, len(p.rows))
	}
	return nil
}

// chosen is the row under the cursor, or an empty one.
func (p *adminPage) chosen() adminRow {
	if len(p.rows) == 0 {
		return adminRow{}
	}
	return p.rows[p.list.Cursor]
}

// administer is the command for an action, which is logged in the words of the admin command that does the same.
func (s *session) administer(logged string, do adminWork) tea.Cmd {
	return s.await(func() (tea.Msg, error) {
		var done doneMsg
		err := s.visit.Administer(logged, func(a service.Admin) (err error) {
			done.news, err = do(a)
			return err
		})
		return done, err
	})
}

// askThen is administer for an action that needs a line of text.
func (p *adminPage) askThen(title, about, logged string, do func(service.Admin, string) (news string, err error)) tea.Cmd {
	return p.ask(title, about, service.MaxLine, func(text string) tea.Cmd {
		return p.administer(logged+" "+text, func(a service.Admin) (string, error) { return do(a, text) })
	})
}

func (p *adminPage) Help() term.Help {
	return term.Help{Title: "Admin", Text: []string{
		"Top has the runs in the first ten of every board, the newest first: replay one, and remove it if it is a cheat's. Here has the sessions, and Names the players whose names hold a blocked word.",
		"",
		"A ban keeps a player out and hides them, until it is lifted. A purge deletes their runs and ratings for good.",
		"",
		"In Stats, players have keys. They are new if they first came in that day or week, and otherwise returning.",
		"",
		"Every action is logged, and is also a command:",
		"",
		p.arcade.Command("help admin", false),
	}}
}
