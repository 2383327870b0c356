package tui

import (
	"cmp"
	"fmt"
	"time"

	tea "charm.land/bubbletea/v2"

	"example.com/arcade/arcade/internal/cmdline"
	"example.com/arcade/arcade/internal/domain"
	"example.com/arcade/arcade/internal/phrase"
	"example.com/arcade/arcade/internal/service"
)

func (p *adminPage) toolRows(a service.Admin) ([]adminRow, error) {
	tool := func(title, state, about string, open func() tea.Cmd, more ...adminAction) adminRow {
		return adminRow{cells: []string{title, state}, about: about, actions: append([]adminAction{{hint: "go", run: open}}, more...)}
	}
	// clearing offers a key to take down what is posted, if anything is.
	clearing := func(posted, logged string, do adminWork) []adminAction {
		if posted == "" {
			return nil
		}
		return []adminAction{{key: 'x', hint: "clear", run: func() tea.Cmd { return p.administer(logged, do) }}}
	}
	message, restart := a.Message(), a.RestartNews()
	return []adminRow{
		tool("Find a player", "by name", "Shows their keys, ratings, bans and runs.", p.askWhomToFind),
		tool("Ban", "a name or addresses", "Keeps out a player, an address or a range.", p.askWhomToBan),
		tool("Message", cmp.Or(message, "none"), cmp.Or(message, "A line that stays in the lobby and on the site."), p.askMessage,
			clearing(message, "motd --clear", func(a service.Admin) (string, error) { return "The message is down.", a.SetMessage("") })...),
		tool("Announce", "a line to everyone", "Everyone who is here sees it for a moment.", p.askAnnouncement),
		tool("Restart", cmp.Or(restart, "warn of one"), cmp.Or(restart, "Counts down for everyone, and starts no new duel or contest."), p.askRestart,
			clearing(restart, "restart-in --clear", func(a service.Admin) (string, error) { return "The restart is off.", a.RestartIn(0) })...),
		tool("Purge guests", "their recent runs", "Clears a flood of guests off the boards.", p.askGuestPurge),
	}, nil
}

func (p *adminPage) askWhomToFind() tea.Cmd {
	return p.ask("Find a player", "Type their name.", service.MaxLine, func(name string) tea.Cmd { return p.openPlayer(name, true) })
}

func (p *adminPage) askWhomToBan() tea.Cmd {
	return p.ask("Ban whom?", "Type a name, an address, or a range like 203.0.113.0/24.", service.MaxLine, func(typed string) tea.Cmd {
		return p.openBanForm(typed, p.replace)
	})
}

func (p *adminPage) askMessage() tea.Cmd {
	return p.askThen("Message", "It stays in the lobby and on the site.", "motd", func(a service.Admin, typed string) (string, error) {
		text, err := service.CleanLine("a message", typed)
		if err != nil {
			return "", err
		}
		return "The lobby and the site now show it.", a.SetMessage(text)
	})
}

func (p *adminPage) askAnnouncement() tea.Cmd {
	return p.askThen("Announce", "Everyone who is here sees it for a moment.", "announce", func(a service.Admin, typed string) (string, error) {
		text, err := service.CleanLine("an announcement", typed)
		if err != nil {
			return "", err
		}
		return "Announced.", a.Announce(text)
	})
}

func (p *adminPage) askRestart() tea.Cmd {
	return p.askThen("Restart", "In how long, like 5m? The restart itself is yours to make.", "restart-in", func(a service.Admin, typed string) (string, error) {
		wait, err := typedDuration(typed)
		if err != nil {
			return "", err
		}
		return "Restart the arcade yourself in " + phrase.Length(wait) + ".", a.RestartIn(wait)
	})
}

func (p *adminPage) askGuestPurge() tea.Cmd {
	return p.ask("Purge guests", "How far back, like 1h?", service.MaxLine, func(typed string) tea.Cmd {
		last, err := typedDuration(typed)
		if p.failed(err) {
			return nil
		}
		p.asking = &adminAction{question: "Purge the last " + phrase.Length(last) + "?", cost: "Guests' runs are deleted for good.", run: func() tea.Cmd {
			return p.administer("purge --guests --since "+typed, func(a service.Admin) (string, error) {
				guests, runs, err := a.PurgeGuests(last)
				return fmt.Sprintf("Deleted %s of %s.", phrase.Count(runs, "run", "runs"), phrase.Count(guests, "guest", "guests")), err
			})
		}}
		return p.pop()
	})
}

func typedDuration(typed string) (time.Duration, error) {
	length, err := cmdline.ParseDuration("the answer", typed)
	if err != nil {
		return 0, domain.Refusal(err.Error())
	}
	return length, nil
}
