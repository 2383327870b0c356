package tui

import (
	"fmt"

	tea "charm.land/bubbletea/v2"

	"example.com/arcade/arcade/internal/names"
	"example.com/arcade/arcade/internal/phrase"
	"example.com/arcade/arcade/internal/service"
	"example.com/arcade/arcade/internal/term"
)

// openPlayer shows a player's page if there is such a player. replaces is as in openMsg.
func (p *adminPage) openPlayer(name string, replaces bool) tea.Cmd {
	return p.await(func() (tea.Msg, error) {
		admin, err := p.visit.AsAdmin()
		if err != nil {
			return nil, err
		}
		dossier, _, err := admin.Dossier(name)
		return openMsg{&adminPage{session: p.session, subject: dossier.Name}, replaces}, err
	})
}

func (p *adminPage) openAction(key rune, name string) adminAction {
	return adminAction{key: key, hint: "player", run: func() tea.Cmd { return p.openPlayer(name, false) }}
}

func (p *adminPage) runActions(id, name string, score int) []adminAction {
	run := fmt.Sprintf("%s's %d", name, score)
	return []adminAction{
		{hint: "replay", run: func() tea.Cmd { return p.openReplay(id) }},
		{key: 'x', hint: "remove", question: "Remove " + run + "?", cost: "The run is deleted for good.", run: func() tea.Cmd {
			return p.administer("remove "+id, func(a service.Admin) (string, error) { return "Removed " + run + ".", a.RemoveRun(id) })
		}},
	}
}

func (p *adminPage) renameAction(name string) adminAction {
	return adminAction{key: 'r', hint: "rename", run: func() tea.Cmd {
		return p.push(&renameForm{page: p, prompt: &prompt{
			session: p.session, title: "Rename " + name, about: name + " cannot take the old name back.", field: term.Field{Limit: service.MaxLine},
			accept: func(to string) tea.Cmd {
				return p.administer("rename "+name+" "+to, func(a service.Admin) (string, error) {
					return fmt.Sprintf("Renamed %s to %s.", name, names.Printable(to)), a.Rename(name, to)
				})
			},
		}})
	}}
}

// renameForm lets a player's page follow them to their new name.
type renameForm struct {
	*prompt
	page *adminPage
}

func (f *renameForm) Update(msg tea.Msg) tea.Cmd {
	if _, done := msg.(doneMsg); done && f.page.subject != "" {
		f.page.subject = f.field.Text()
	}
	return f.prompt.Update(msg)
}

func (p *adminPage) kickAction(name string) adminAction {
	return adminAction{key: 'x', hint: "kick", question: "Kick " + name + "?", cost: "Their runs are saved.", run: func() tea.Cmd {
		return p.administer("kick "+name, func(a service.Admin) (string, error) {
			_, err := a.Kick(name)
			return "Kicked " + name + ".", err
		})
	}}
}

// banAction is for a name or a range.
func (p *adminPage) banAction(typed string) adminAction {
	return adminAction{key: 'b', hint: "ban", run: func() tea.Cmd { return p.openBanForm(typed, p.push) }}
}

func (p *adminPage) unbanAction(target string) adminAction {
	return adminAction{key: 'u', hint: "unban", run: func() tea.Cmd {
		return p.administer("unban "+target, func(a service.Admin) (string, error) { return "Unbanned " + target + ".", a.Unban(target) })
	}}
}

func (p *adminPage) purgeAction(name string) adminAction {
	return adminAction{key: 'x', hint: "purge", question: "Purge " + name + "?", cost: "All runs and ratings go, for good.", run: func() tea.Cmd {
		return p.administer("purge "+name, func(a service.Admin) (string, error) {
			_, runs, err := a.Purge(name)
			return fmt.Sprintf("Deleted %s's ratings and %s.", name, phrase.Count(runs, "run", "runs")), err
		})
	}}
}
