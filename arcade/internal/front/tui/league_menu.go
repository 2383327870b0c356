package tui

import (
	"slices"

	tea "charm.land/bubbletea/v2"

	"example.com/arcade/arcade/internal/domain"
	"example.com/arcade/arcade/internal/names"
	"example.com/arcade/arcade/internal/phrase"
	"example.com/arcade/arcade/internal/service"
	"example.com/arcade/arcade/internal/term"
)

// longestPaste leaves room for the whole line that a member shares.
const longestPaste = 300

// choices are what the player can do about their leagues.
func (l *leagues) choices() []button {
	if l.player.Guest || l.problem != "" {
		return nil
	}
	choices := []button{
		{key: 'e', title: "Enter a league's code", open: func() tea.Cmd {
			return l.askForLeague("League code", "Any member can give it to you. The members will see your name and your scores.", longestPaste, l.visit.JoinLeague)
		}},
		{key: 'n', title: "Start a new league", open: func() tea.Cmd {
			return l.askForLeague("League name", "Such as Class 5B, or Second floor. You then get a code to share.", names.MaxLeague, l.visit.CreateLeague)
		}},
	}
	if len(l.all) == 0 {
		return choices
	}
	league, member := l.week.League, l.selected()
	sure := func(key rune, title string, question leagueQuestion) {
		question.leagues, question.question = l, title+"?"
		choices = append(choices, button{key: key, title: title, open: func() tea.Cmd { return l.push(&question) }})
	}
	choices = slices.Insert(choices, 0, button{key: 'c', title: "Copy the line to join", open: func() tea.Cmd {
		l.copy(l.arcade.JoinLeagueCommand(league))
		return nil
	}})
	sure('l', "Leave this league", leagueQuestion{about: l.aboutLeaving(), leaves: true, do: func() error { return l.visit.LeaveLeague(league.ID) }})
	if league.Owner != l.player.ID {
		return choices
	}
	recode := func() error {
		_, err := l.visit.RecodeLeague(league.ID)
		return err
	}
	if member.Name != "" && member.Player != l.player.ID {
		sure('r', "Remove "+member.Name, leagueQuestion{
			about: "They cannot join with this code again, unless as a new player.",
			do: func() error {
				_, err := l.visit.RemoveFromLeague(league.ID, member.Name)
				return err
			},
			next: &leagueQuestion{leagues: l, question: "Get a new code too?", do: recode,
				about: member.Name + " is out, and will not see it. The old one would let them in as a new player."},
		})
	}
	sure('g', "Get a new code", leagueQuestion{about: "The old code stops working. Every member sees the new one, so first remove anyone who should not.", do: recode})
	choices = append(choices, button{key: 't', title: "Rename this league", open: func() tea.Cmd {
		return l.askForLeague("New name", "Its code and its members stay.", names.MaxLeague, func(typed string) (domain.League, error) {
			_, err := l.visit.RenameLeague(league.ID, typed)
			return league, err
		})
	}})
	sure('x', "Delete this league", leagueQuestion{about: "Its tables go for good. Its members keep their runs.", leaves: true,
		do: func() error { return l.visit.DeleteLeague(league.ID) }})
	return choices
}

func (l *leagues) aboutLeaving() string {
	switch league := l.week.League; {
	case league.Members == 1:
		return "You are its last member, so leaving deletes the league and its tables for good."
	case league.Owner == l.player.ID:
		return l.week.Heir + " becomes the owner."
	}
	return "You can come back with its code."
}

func (l *leagues) menuKey(key term.Key) tea.Cmd {
	choices := l.choices()
	picked := slices.IndexFunc(choices, func(choice button) bool { return choice.key == key.Letter() })
	switch {
	case term.IsBack(key) && len(l.all) == 0:
		return l.pop()
	case term.IsBack(key):
		l.managing = false
	case l.menu.Key(key, len(choices)):
	case picked >= 0:
		return choices[picked].open()
	case key.Code == term.Enter && len(choices) > 0:
		return choices[l.menu.Cursor].open()
	}
	return nil
}

// leaguePrompt asks for a code or a name, and turns the screen below it to that league.
type leaguePrompt struct {
	*prompt
	below *leagues
}

func (l *leagues) askForLeague(title, about string, limit int, enter func(string) (domain.League, error)) tea.Cmd {
	return l.push(&leaguePrompt{below: l, prompt: &prompt{
		session: l.session, title: title, about: about, field: term.Field{Limit: limit},
		accept: func(typed string) tea.Cmd { return l.await(func() (tea.Msg, error) { return enter(typed) }) },
	}})
}

func (p *leaguePrompt) Update(msg tea.Msg) tea.Cmd {
	league, entered := msg.(domain.League)
	if !entered {
		return p.prompt.Update(msg)
	}
	// Whoever is alone in a league needs its code more than its table.
	l := p.below
	l.chosen, l.day, l.list, l.menu, l.managing = league.ID, "", term.List{}, term.List{}, league.Members == 1
	return p.pop()
}

// leagueQuestion asks before doing something that cannot be taken back.
type leagueQuestion struct {
	baseScreen
	leagues         *leagues
	question, about string
	do              func() error
	// leaves is set if the player is out of the league afterwards. next, if set, is asked then.
	leaves bool
	next   *leagueQuestion
}

func (q *leagueQuestion) Update(msg tea.Msg) tea.Cmd {
	l := q.leagues
	_, done := msg.(doneMsg)
	switch key, _ := msg.(term.Key); {
	case done && q.next != nil:
		l.managing = false
		return l.replace(q.next)
	case done:
		l.managing, l.left = false, q.leaves
		return l.pop()
	case key.Yes():
		return l.await(func() (tea.Msg, error) { return doneMsg{}, q.do() })
	case key.Letter() == 'n' || term.IsBack(key):
		return l.pop()
	}
	return nil
}

func (q *leagueQuestion) Draw(c *term.Canvas) {
	q.leagues.drawHeader(c)
	drawNote(section(term.Body(c).Middle(64, 11), term.Warn, "Are you sure?", ""), q.question, "", q.about)
	term.Keys(c, "y yes", "n cancel")
}

func (q *leagueQuestion) Help() term.Help { return q.leagues.Help() }

func (l *leagues) drawMenu(c *term.Canvas) {
	choices, body := l.choices(), term.Body(c).Middle(100, 30)
	top, menu := splitDown(body, body.Height-len(choices)-2)
	switch {
	case l.problem != "":
		drawNote(top, l.problem)
	case l.player.Guest:
		drawEmptyShelf(top, trophy, "A weekly table for your group", phrase.Sentence(service.ErrLeagueNeedsKey.Error()))
	case len(l.all) == 0:
		drawEmptyShelf(top, trophy, "A weekly table for your group", "Play the dailies, and win the week.", "Nobody outside can see it.")
	default:
		l.drawInvitation(top)
	}
	menu = menu.Middle(36, menu.Height)
	for i, choice := range choices {
		selected := i == min(l.menu.Cursor, len(choices)-1)
		term.Row(menu, 0, i, menu.Width, selected)
		choice.label(selected).Draw(menu, 0, i, menu.Width)
	}
	if len(choices) == 0 {
		term.Keys(c, "? rules", "q back")
		return
	}
	term.Keys(c, "↑↓ choose", "Enter go", "? rules", "q back")
}

func (l *leagues) drawInvitation(c *term.Canvas) {
	league := l.week.League
	line := term.Paragraph(term.Plain, l.arcade.JoinLeagueCommand(league), c.Width-4)
	inside := section(c.Middle(c.Width, term.BigHeight+len(line)+6), term.Gold, "Whoever has this code can join", "")
	line = line[:min(len(line), inside.Height-term.BigHeight)]
	inside = inside.Middle(inside.Width, term.BigHeight+1+len(line))
	term.Big(inside, inside.Width/2, 0, inside.Width, term.Gold.Heavy(), league.Code)
	term.CenterLines(inside, inside.Height-len(line), line)
}
