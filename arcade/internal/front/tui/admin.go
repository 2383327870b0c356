package tui

import (
	"slices"

	tea "charm.land/bubbletea/v2"

	"example.com/arcade/arcade/internal/service"
	"example.com/arcade/arcade/internal/term"
)

// adminPage is lists of rows, each with keys that act on it.
type adminPage struct {
	baseScreen
	*session
	// subject is set on the page of one player, which has no tabs.
	subject string
	tab     int
	// rows is nil while it is being read.
	rows []adminRow
	list term.List
	// asking is the action that waits for a yes.
	asking *adminAction
}

type adminRow struct {
	// cells are a name, what there is to say of it, and a short figure.
	cells [3]string
	// about is shown in full under the list while the row is chosen.
	about   string
	actions []adminAction
}

type adminAction struct {
	key  rune
	hint string
	// question, if set, must get a yes first.
	question, cost string
	run            func() tea.Cmd
}

// adminRowsMsg brings a tab's rows.
type adminRowsMsg struct {
	tab  int
	rows []adminRow
}

// adminDoneMsg says what an action did.
type adminDoneMsg string

func (p *adminPage) Init() tea.Cmd {
	tab, read := p.tab, adminTabs()[p.tab].read
	if p.subject != "" {
		read = (*adminPage).playerRows
	}
	return p.load(func() (tea.Msg, error) {
		admin, err := p.visit.AsAdmin()
		if err != nil {
			return nil, err
		}
		rows, err := read(p, admin)
		return adminRowsMsg{tab, append([]adminRow{}, rows...)}, err
	})
}

func (p *adminPage) Update(msg tea.Msg) tea.Cmd {
	switch msg := msg.(type) {
	case adminRowsMsg:
		if msg.tab == p.tab {
			p.rows, p.list.Cursor = msg.rows, max(0, min(p.list.Cursor, len(msg.rows)-1))
		}
	case adminDoneMsg:
		p.say(term.Good, string(msg))
		return p.Init()
	case term.Key:
		return p.key(msg)
	}
	return nil
}

func (p *adminPage) key(key term.Key) tea.Cmd {
	asking, step := p.asking, term.Sideways(key)
	if p.asking = nil; key.Code == term.Tab {
		step = 1
	}
	actions := p.actions()
	chosen := slices.IndexFunc(actions, func(a adminAction) bool {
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
		return p.Init()
	case chosen >= 0 && actions[chosen].question != "":
		p.asking = &actions[chosen]
	case chosen >= 0:
		return actions[chosen].run()
	default:
		p.list.Key(key, len(p.rows))
	}
	return nil
}

func (p *adminPage) actions() []adminAction {
	if len(p.rows) == 0 {
		return nil
	}
	return p.rows[p.list.Cursor].actions
}

// do is the command for an action, which is logged in the words of the admin command that does the same.
func (p *adminPage) do(logged, done string, action func(service.Admin) error) tea.Cmd {
	return p.await(func() (tea.Msg, error) { return adminDoneMsg(done), p.visit.Administer(logged, action) })
}

// askThen is do for an action that needs a line of text.
func (p *adminPage) askThen(title, about, logged string, action func(service.Admin, string) error) tea.Cmd {
	return p.askThenTell(title, about, logged, func(a service.Admin, text string) (string, error) { return "", action(a, text) })
}

// askThenTell is askThen for an action that has something to report.
func (p *adminPage) askThenTell(title, about, logged string, action func(service.Admin, string) (news string, err error)) tea.Cmd {
	return p.ask(title, about, service.MaxLine, func(text string) tea.Cmd {
		return p.await(func() (tea.Msg, error) {
			var done doneMsg
			err := p.visit.Administer(logged+" "+text, func(a service.Admin) (err error) {
				done.news, err = action(a, text)
				return err
			})
			return done, err
		})
	})
}

func (p *adminPage) Draw(c *term.Canvas) {
	body, hints := term.Body(c).Middle(min(c.Width, 90), c.Height), []string{"↑↓ choose"}
	if p.subject == "" {
		term.Header(c, "Admin", p.player.Name)
		titles := make([]string, len(adminTabs()))
		for i, tab := range adminTabs() {
			titles[i] = tab.title
		}
		term.Tabs(body, 1, 1, body.Width-2, p.tab, titles...)
		body, hints = below(body, 2), []string{"←→ tab"}
	} else {
		term.Header(c, "Admin · "+p.subject, "")
	}
	switch body = below(body, 1); {
	case len(p.rows) > 0:
		p.drawRows(p.drawAbout(body))
	case p.rows != nil:
		drawNote(body, adminTabs()[p.tab].empty)
	}
	for _, action := range p.actions() {
		key := "Enter"
		if action.key != 0 {
			key = string(action.key)
		}
		hints = append(hints, key+" "+action.hint)
	}
	if hints = append(hints, "q back"); p.asking != nil {
		hints = drawYesNo(c, term.Clip(p.asking.question, c.Width-6), p.asking.cost, "y yes", "n no")
	}
	term.Keys(c, hints...)
}

// drawAbout describes the chosen row at the bottom, and returns the room above that.
func (p *adminPage) drawAbout(c *term.Canvas) *term.Canvas {
	const most = 3
	about := p.rows[p.list.Cursor].about
	if about == "" {
		return c
	}
	lines, top := term.Paragraph(term.Plain, about, c.Width-4), c.Height-most-2
	c.Fill(2, top, c.Width-4, 1, term.Dim, '─')
	term.DrawLines(c, 2, top+1, c.Width-4, lines[:min(len(lines), most)])
	return c.Part(0, 0, c.Width, top)
}

func (p *adminPage) drawRows(c *term.Canvas) {
	var heads [3]string
	if p.subject == "" {
		heads = adminTabs()[p.tab].heads
	}
	names := 0
	for _, row := range p.rows {
		names = min(max(names, term.Width(heads[0]), term.Width(row.cells[0])), c.Width*2/5)
	}
	if heads[0] != "" {
		c.Text(2, 0, term.Accent, heads[0])
		c.Text(names+4, 0, term.Accent, heads[1])
		c.Right(c.Width-2, 0, term.Accent, heads[2])
		c = below(c, 1)
	}
	from, to := p.list.Window(len(p.rows), c.Height)
	for y, row := range p.rows[from:to] {
		ink, lesser := term.Row(c, 0, y, c.Width-1, from+y == p.list.Cursor)
		c.Text(2, y, ink.Heavy(), term.Clip(row.cells[0], names))
		c.Text(names+4, y, lesser, term.Clip(row.cells[1], max(1, c.Width-names-7-term.Width(row.cells[2]))))
		c.Right(c.Width-2, y, ink, row.cells[2])
	}
	term.Arrows(c, c.Width-1, 0, c.Height, from > 0, to < len(p.rows))
}

func (p *adminPage) Help() term.Help {
	return term.Help{Title: "Admin", Text: []string{
		"Top has the runs in the first ten of every board, the newest first: replay one, and remove it if it is a cheat's. Here has the sessions, and Names the players whose names hold a blocked word.",
		"",
		"A ban keeps a player out and hides them, until it is lifted. A purge deletes their runs and ratings for good.",
		"",
		"Every action is logged, and is also a command:",
		"",
		p.arcade.Command("help admin", false),
	}}
}
