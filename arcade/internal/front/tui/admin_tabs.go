package tui

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"
	"time"

	tea "charm.land/bubbletea/v2"

	"example.com/arcade/arcade/internal/cmdline"
	"example.com/arcade/arcade/internal/domain"
	"example.com/arcade/arcade/internal/phrase"
	"example.com/arcade/arcade/internal/service"
)

// adminTab's read runs in a command, so it must not use the page's own state.
type adminTab struct {
	title, empty string
	heads        [3]string
	read         func(*adminPage, service.Admin) ([]adminRow, error)
}

func adminTabs() []adminTab {
	return []adminTab{
		{"Top", "No run is on a board yet.", [3]string{"Player", "Place", "Age"}, (*adminPage).topRows},
		{"Here", "Nobody is here.", [3]string{"Player", "Doing", "For"}, (*adminPage).sessionRows},
		{"Bans", "Nobody is banned.", [3]string{"Banned", "Reason", "Lasts"}, (*adminPage).banRows},
		{"Names", "No name holds a blocked word.", [3]string{"Names with a blocked word"}, (*adminPage).nameRows},
		{"Stats", "", [3]string{}, (*adminPage).statsRows},
		{"Tools", "", [3]string{}, (*adminPage).toolRows},
	}
}

func ago(at time.Time) string {
	switch age := time.Since(at); {
	case age < time.Hour:
		return fmt.Sprintf("%d min", int(age.Minutes()))
	case age < 48*time.Hour:
		return fmt.Sprintf("%d h", int(age.Hours()))
	default:
		return fmt.Sprintf("%d d", int(age.Hours()/24))
	}
}

func (p *adminPage) openAction(key rune, name string) adminAction {
	return adminAction{key: key, hint: "player", run: func() tea.Cmd { return p.push(&adminPage{session: p.session, subject: name}) }}
}

func (p *adminPage) runActions(id, name string, score int) []adminAction {
	question := fmt.Sprintf("Remove %s's %d?", name, score)
	return []adminAction{
		{hint: "replay", run: func() tea.Cmd { return p.openReplay(id) }},
		{key: 'x', hint: "remove", question: question, cost: "The run is deleted for good.", run: func() tea.Cmd {
			return p.do("remove "+id, "The run is removed.", func(a service.Admin) error { return a.RemoveRun(id) })
		}},
	}
}

func (p *adminPage) renameAction(name string) adminAction {
	return adminAction{key: 'r', hint: "rename", run: func() tea.Cmd {
		return p.askThen("A new name", name+" cannot take the old one back.", "rename "+name, func(a service.Admin, to string) error { return a.Rename(name, to) })
	}}
}

func (p *adminPage) unbanAction(target string) adminAction {
	return adminAction{key: 'u', hint: "unban", run: func() tea.Cmd {
		return p.do("unban "+target, "The ban is lifted.", func(a service.Admin) error { return a.Unban(target) })
	}}
}

func (p *adminPage) banAction(target string, ban func(service.Admin, domain.BanTerms) (news string, err error)) adminAction {
	return adminAction{key: 'b', hint: "ban", run: func() tea.Cmd {
		const about = "Type how long, and then any reason, which they will see: 7d cheating, or forever spam."
		return p.askThenTell("Ban "+target, about, "ban "+target, func(a service.Admin, typed string) (string, error) {
			var terms domain.BanTerms
			length, reason, _ := strings.Cut(strings.TrimSpace(typed), " ")
			if !strings.EqualFold(length, "forever") {
				lasts, err := cmdline.ParseDuration("the first word, unless it is forever,", length)
				if err != nil {
					return "", domain.Refusal(err.Error())
				}
				terms.Until = service.BanEnd(lasts)
			}
			terms.Reason, _ = service.CleanLine("a reason", reason) // it cannot be too long for the field, and may be blank
			return ban(a, terms)
		})
	}}
}

func (p *adminPage) banPlayerAction(name string) adminAction {
	return p.banAction(name, func(a service.Admin, terms domain.BanTerms) (string, error) {
		banned, err := a.BanPlayer(name, terms)
		if len(banned.Parted) == 0 {
			return "", err
		}
		return "Unlinked, not banned: " + strings.Join(banned.Parted, ", "), err
	})
}

func (p *adminPage) topRows(a service.Admin) (rows []adminRow, _ error) {
	for _, top := range a.TopRuns() {
		cells := [3]string{top.Name, fmt.Sprintf("#%-2d %s", top.Rank, boardTitle(top.Board)), ago(top.At)}
		about := fmt.Sprintf("%s scored %d in %s, in %s.", top.Name, top.Score, boardTitle(top.Board), phrase.Minutes(top.Elapsed))
		rows = append(rows, adminRow{cells, about, append(p.runActions(top.Run, top.Name, top.Score), p.openAction('p', top.Name))})
	}
	return rows, nil
}

func (p *adminPage) sessionRows(a service.Admin) (rows []adminRow, _ error) {
	sessions, incomplete := a.Sessions()
	for _, one := range sessions {
		ban := p.banPlayerAction(one.Name)
		if origin := domain.Origin(one.From); one.Key == "" {
			ban = p.banAction(origin.String(), func(a service.Admin, terms domain.BanTerms) (string, error) { return "", a.BanAddresses(origin, terms) })
		}
		kick := adminAction{key: 'x', hint: "kick", question: "Kick " + one.Name + "?", cost: "Their runs are saved.", run: func() tea.Cmd {
			return p.do("kick "+one.Name, "Kicked.", func(a service.Admin) error {
				_, err := a.Kick(one.Name)
				return err
			})
		}}
		about := "From " + one.From.String() + ", with a key."
		if one.Key == "" {
			about = "A guest from " + one.From.String() + ". A ban falls on that address."
		}
		rows = append(rows, adminRow{[3]string{one.Name, cmp.Or(one.Playing(), "not in a game"), ago(one.Began)}, about, []adminAction{p.openAction(0, one.Name), kick, ban}})
	}
	return rows, incomplete
}

func banWords(ban domain.Ban) string {
	if ban.Until.IsZero() {
		return "for ever"
	}
	return phrase.Until(time.Until(ban.Until).Round(time.Minute))
}

func aboutBan(ban domain.Ban) string {
	return "Banned for " + strings.TrimPrefix(banWords(ban), "for ") + ": " + cmp.Or(ban.Reason, "no reason was given") + "."
}

func (p *adminPage) banRows(a service.Admin) (rows []adminRow, _ error) {
	bans, err := a.Bans()
	for _, ban := range slices.Backward(bans) {
		rows = append(rows, adminRow{[3]string{ban.Target, ban.Reason, banWords(ban)}, aboutBan(ban), []adminAction{p.unbanAction(ban.Target)}})
	}
	return rows, err
}

func (p *adminPage) nameRows(a service.Admin) (rows []adminRow, _ error) {
	blocked, err := a.BlockedNames()
	for _, name := range blocked {
		rows = append(rows, adminRow{[3]string{name}, "", []adminAction{p.openAction(0, name), p.renameAction(name)}})
	}
	return rows, err
}

func (*adminPage) statsRows(a service.Admin) (rows []adminRow, _ error) {
	stats, err := a.FreshStats()
	add := func(label, about string, n int) {
		rows = append(rows, adminRow{cells: [3]string{label, about, strconv.Itoa(n)}})
	}
	for i, active := range []domain.Activity{stats.Today, stats.Week} {
		add([]string{"Today", "This week"}[i], "new players", active.New)
		add("", "returning players", active.Returning)
		add("", "guests", active.Guests)
		add("", "runs", active.Runs)
	}
	add("In all", "players", stats.Players)
	add("", "guests", stats.Guests)
	for _, game := range slices.Sorted(maps.Keys(stats.Games)) {
		add("", "runs of "+game, stats.Games[game])
	}
	return rows, err
}

func (p *adminPage) toolRows(a service.Admin) ([]adminRow, error) {
	tool := func(title, state, about, logged string, action func(service.Admin, string) error, more ...adminAction) adminRow {
		open := adminAction{hint: "go", run: func() tea.Cmd { return p.askThen(title, about, logged, action) }}
		return adminRow{[3]string{title, state}, about, append([]adminAction{open}, more...)}
	}
	line := func(post func(service.Admin, string) error) func(service.Admin, string) error {
		return func(a service.Admin, typed string) error {
			text, err := service.CleanLine("that", typed)
			if err != nil {
				return err
			}
			return post(a, text)
		}
	}
	restartIn := func(a service.Admin, typed string) error {
		wait, err := typedDuration(typed)
		if err != nil {
			return err
		}
		return a.RestartIn(wait)
	}
	takeDown := func(logged string, action func(service.Admin) error) adminAction {
		return adminAction{key: 'x', hint: "clear", run: func() tea.Cmd { return p.do(logged+" --clear", "Cleared.", action) }}
	}
	find := adminAction{hint: "go", run: func() tea.Cmd {
		return p.ask("Find a player", "Type their name.", mostNickname, func(name string) tea.Cmd { return p.replace(&adminPage{session: p.session, subject: name}) })
	}}
	return []adminRow{
		{[3]string{"Find a player", "by name"}, "Shows their keys, ratings, bans and runs.", []adminAction{find}},
		tool("Message", cmp.Or(a.Message(), "none"), "It stays in the lobby and on the site.", "motd", line(service.Admin.SetMessage),
			takeDown("motd", func(a service.Admin) error { return a.SetMessage("") })),
		tool("Announce", "a line to everyone", "Everyone sees it for a moment.", "announce", line(service.Admin.Announce)),
		tool("Restart", cmp.Or(a.RestartNews(), "warn of one"), "In how long, like 5m? The restart itself is yours to make.", "restart-in", restartIn,
			takeDown("restart-in", func(a service.Admin) error { return a.RestartIn(0) })),
		p.purgeGuestsRow(),
	}, nil
}

func (p *adminPage) purgeGuestsRow() adminRow {
	const title, about = "Purge guests", "How far back, like 1h? Those runs are deleted for good."
	purge := func(a service.Admin, typed string) (string, error) {
		last, err := typedDuration(typed)
		if err != nil {
			return "", err
		}
		guests, runs, err := a.PurgeGuests(last)
		return "Deleted " + phrase.Count(runs, "run", "runs") + " of " + phrase.Count(guests, "guest", "guests") + ".", err
	}
	open := adminAction{hint: "go", run: func() tea.Cmd { return p.askThenTell(title, about, "purge --guests --since", purge) }}
	return adminRow{[3]string{title, "their recent runs"}, about, []adminAction{open}}
}

func typedDuration(typed string) (time.Duration, error) {
	length, err := cmdline.ParseDuration("that", typed)
	if err != nil {
		return 0, domain.Refusal(err.Error())
	}
	return length, nil
}

func (p *adminPage) playerRows(a service.Admin) ([]adminRow, error) {
	dossier, runs, err := a.Dossier(p.subject)
	name := dossier.Name
	purge := adminAction{key: 'x', hint: "purge", question: "Purge " + name + "?", cost: "All runs and ratings go.", run: func() tea.Cmd {
		return p.do("purge "+name, "Purged.", func(a service.Admin) error {
			_, _, err := a.Purge(name)
			return err
		})
	}}
	state, about, ban := "", "A ban hides them until it is lifted. A purge deletes their runs and ratings.", p.banPlayerAction(name)
	for _, banned := range dossier.Bans {
		state, about, ban = "banned", aboutBan(banned), p.unbanAction(name)
	}
	whole := []adminAction{ban, purge, p.renameAction(name)}
	rows := []adminRow{{[3]string{name, state, phrase.Count(dossier.RunCount, "run", "runs")}, about, whole}}
	for _, key := range dossier.Keys {
		rows = append(rows, adminRow{[3]string{"key", key.Fingerprint}, about, whole})
	}
	for _, game := range slices.Sorted(maps.Keys(dossier.Ratings)) {
		rows = append(rows, adminRow{[3]string{"rating", game, strconv.Itoa(dossier.Ratings[game])}, about, whole})
	}
	for _, run := range runs {
		scored := fmt.Sprintf("%d in %s %s", run.Score, run.Game, run.Mode)
		about := fmt.Sprintf("Run %s scored %s, in %s.", run.ID, scored, phrase.Minutes(run.Elapsed))
		rows = append(rows, adminRow{[3]string{"run", scored, ago(run.At)}, about, p.runActions(run.ID, name, run.Score)})
	}
	return rows, err
}
