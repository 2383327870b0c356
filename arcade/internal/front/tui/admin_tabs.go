package tui

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strconv"
	"time"

	"example.com/arcade/arcade/internal/domain"
	"example.com/arcade/arcade/internal/phrase"
	"example.com/arcade/arcade/internal/service"
)

type adminTab struct {
	title, empty string
	columns      []adminColumn
	// A live tab is read again while it is on show.
	live bool
	// read runs in a command, so it must not use the page's own state.
	read func(*adminPage, service.Admin) ([]adminRow, error)
}

func adminTabs() []adminTab {
	return []adminTab{
		{title: "Top", empty: "No run is on a board yet.", live: true, read: (*adminPage).topRows,
			columns: []adminColumn{{head: "Player"}, {head: "Place"}, {head: "Score", figure: true}, {head: "Took", figure: true, extra: true}, {head: "Age", figure: true, extra: true}}},
		{title: "Here", empty: "Nobody is here.", live: true, read: (*adminPage).sessionRows,
			columns: []adminColumn{{head: "Player"}, {head: "From", extra: true}, {head: "Doing"}, {head: "For", figure: true}}},
		{title: "Bans", empty: "Nobody is banned.", read: (*adminPage).banRows,
			columns: []adminColumn{{head: "Banned"}, {head: "Reason"}, {head: "Lasts", figure: true}}},
		{title: "Names", empty: "No name holds a blocked word.", read: (*adminPage).nameRows,
			columns: []adminColumn{{head: "Names with a blocked word"}}},
		{title: "Stats", read: (*adminPage).statsRows,
			columns: []adminColumn{{}, {head: "Today", figure: true}, {head: "Week", figure: true}, {head: "In all", figure: true}}},
		{title: "Tools", read: (*adminPage).toolRows, columns: []adminColumn{{}, {}}},
	}
}

// roughly writes a time in its largest unit, for a narrow column.
func roughly(length time.Duration) string {
	const day = 24 * time.Hour
	in := func(unit time.Duration, name string) string {
		return fmt.Sprintf("%d %s", max(0, length).Round(unit)/unit, name)
	}
	switch {
	case length < time.Minute:
		return in(time.Second, "s")
	case length < time.Hour:
		return in(time.Minute, "min")
	case length < 2*day:
		return in(time.Hour, "h")
	}
	return in(day, "d")
}

func (p *adminPage) topRows(a service.Admin) (rows []adminRow, _ error) {
	for _, top := range a.TopRuns() {
		took, age := phrase.Minutes(top.Elapsed), roughly(time.Since(top.At))
		rows = append(rows, adminRow{
			id:      top.Run,
			cells:   []string{top.Name, fmt.Sprintf("#%-2d %s", top.Rank, boardTitle(top.Board)), strconv.Itoa(top.Score), took, age},
			about:   fmt.Sprintf("%s scored %d in %s, %s ago. It took %s.", top.Name, top.Score, boardTitle(top.Board), age, took),
			actions: append(p.runActions(top.Run, top.Name, top.Score), p.openAction('p', top.Name)),
		})
	}
	return rows, nil
}

func (p *adminPage) sessionRows(a service.Admin) (rows []adminRow, _ error) {
	sessions, incomplete := a.Sessions()
	for _, one := range sessions {
		about, banned := "From "+one.From.String()+", with a key.", one.Name
		if one.Key == "" {
			about, banned = "A guest from "+one.From.String()+". A ban falls on that address.", domain.Origin(one.From).String()
		}
		if one.Node != "" {
			about += " On node " + one.Node + "."
		}
		rows = append(rows, adminRow{
			id:      one.Name + " " + strconv.FormatInt(one.Began.UnixNano(), 10),
			cells:   []string{one.Name, one.From.String(), cmp.Or(one.Playing(), "not in a game"), roughly(time.Since(one.Began))},
			about:   about,
			actions: []adminAction{p.openAction(0, one.Name), p.kickAction(one.Name), p.banAction(banned)},
		})
	}
	return rows, incomplete
}

func aboutBan(ban domain.Ban) string {
	lasts := "ever"
	if !ban.Until.IsZero() {
		lasts = "another " + phrase.Until(time.Until(ban.Until))
	}
	return "Banned for " + lasts + ": " + cmp.Or(ban.Reason, "no reason was given") + "."
}

func (p *adminPage) banRows(a service.Admin) (rows []adminRow, _ error) {
	bans, err := a.Bans()
	for _, ban := range slices.Backward(bans) {
		lasts := "for ever"
		if !ban.Until.IsZero() {
			lasts = roughly(time.Until(ban.Until))
		}
		rows = append(rows, adminRow{cells: []string{ban.Target, ban.Reason, lasts}, about: aboutBan(ban), actions: []adminAction{p.unbanAction(ban.Target)}})
	}
	return rows, err
}

func (p *adminPage) nameRows(a service.Admin) (rows []adminRow, _ error) {
	blocked, err := a.BlockedNames()
	for _, name := range blocked {
		rows = append(rows, adminRow{cells: []string{name}, actions: []adminAction{p.openAction(0, name), p.renameAction(name)}})
	}
	return rows, err
}

func (*adminPage) statsRows(a service.Admin) (rows []adminRow, _ error) {
	stats, err := a.FreshStats()
	if err != nil {
		return nil, err
	}
	add := func(cells ...string) { rows = append(rows, adminRow{cells: cells}) }
	today, week, n := stats.Today, stats.Week, strconv.Itoa
	add("Players", n(today.Players), n(week.Players), n(stats.Players))
	add("  new", n(today.New), n(week.New), "")
	add("  returning", n(today.Returning), n(week.Returning), "")
	add("Guests", n(today.Guests), n(week.Guests), n(stats.Guests))
	add("Runs", n(today.Runs), n(week.Runs), n(stats.Runs))
	for _, game := range slices.Sorted(maps.Keys(stats.Games)) {
		add("  "+phrase.Capital(game), "", "", n(stats.Games[game]))
	}
	return rows, nil
}
