package cli

import (
	"cmp"
	"maps"
	"runtime"
	"slices"
	"strconv"
	"time"

	"example.com/arcade/arcade/internal/cmdline"
	"example.com/arcade/arcade/internal/domain"
	"example.com/arcade/arcade/internal/game"
	"example.com/arcade/arcade/internal/names"
	"example.com/arcade/arcade/internal/phrase"
	"example.com/arcade/arcade/internal/service"
)

var (
	forFlag    = cmdline.Flag{Name: "for", Value: cmdline.Duration, Summary: "how long a ban lasts; for ever by default"}
	reasonFlag = cmdline.Flag{Name: "reason", Value: "TEXT", Summary: "what the banned are told"}
	guestsFlag = cmdline.Flag{Name: "guests", Summary: "all guests, in place of one player"}
	sinceFlag  = cmdline.Flag{Name: "since", Value: cmdline.Duration, Summary: "how far back"}
	clearFlag  = cmdline.Flag{Name: "clear", Summary: "take it down"}
)

func adminActions() actions[func(*session, service.Admin) error] {
	return actions[func(*session, service.Admin) error]{
		{spec{Name: "status", Flags: inJSON, Summary: "show how this server is doing"}, status},
		{spec{Name: "stats", Flags: inJSON, Summary: "count players and runs"}, stats},
		{spec{Name: "who", Flags: inJSON, Summary: "list the sessions"}, who},
		{spec{Name: "player", Operands: "NAME", Flags: inJSON, Summary: "show a player's keys, runs, ratings and bans"}, showDossier},
		{spec{Name: "kick", Operands: "NAME", Summary: "end a player's sessions"}, kick},
		{spec{Name: "ban", Operands: "NAME|CIDR", Loose: true, Flags: flags{forFlag, reasonFlag}, Summary: "keep out and hide; takes --for 7d and --reason TEXT"}, ban},
		{spec{Name: "unban", Operands: "NAME|CIDR", Summary: "lift a ban"}, unban},
		{spec{Name: "bans", Flags: inJSON, Summary: "list the bans"}, bans},
		{spec{Name: "rename", Operands: "OLD NEW", Summary: "change a player's name"}, renameOther},
		{spec{Name: "blocked", Flags: inJSON, Summary: "list the names that hold a blocked word"}, blockedNames},
		{spec{Name: "remove", Operands: "RUN", Summary: "delete a run"}, remove},
		{spec{Name: "purge", Operands: "[NAME]", Flags: flags{guestsFlag, sinceFlag}, Summary: "delete their runs and ratings; or --guests --since 1h"}, purge},
		{spec{Name: "announce", Operands: "TEXT", Summary: "show everyone a line for a moment", Loose: true}, announce},
		{spec{Name: "motd", Operands: "[TEXT]", Flags: flags{clearFlag}, Summary: "show or set the message of the day; or --clear", Loose: true}, motd},
		{spec{Name: "restart-in", Operands: "[DURATION]", Flags: flags{clearFlag}, Summary: "count down to a restart; or --clear", Loose: true}, restartIn},
	}
}

func admin(s *session) error {
	if len(s.call.Operands) == 0 && s.front() == game.FullScreen {
		return s.fullScreen(s.visit, s.terminal, service.Opening{Admin: true})
	}
	s.ignoreInput()
	return s.visit.Administer(s.call.Text(), func(a service.Admin) error {
		if asked, err := adminHelp(s, a); asked {
			return err
		}
		run, err := adminActions().choose(s)
		switch {
		case err != nil:
			return err
		case s.call.Has(cmdline.Help):
			return describe(s, s.call.Command)
		}
		return run(s, a)
	})
}

func status(s *session, a service.Admin) error {
	sessions, playing := a.Here()
	health, saving := a.Health(s.visit.Context()), "working"
	if health != nil {
		saving = "failing: " + names.Printable(health.Error())
	}
	if s.json() {
		return cmdline.WriteJSON(&s.out, struct {
			Uptime     int  `json:"uptime"`
			Sessions   int  `json:"sessions"`
			Playing    int  `json:"playing"`
			Saving     bool `json:"saving"`
			Goroutines int  `json:"goroutines"`
		}{phrase.Seconds(a.Uptime()), sessions, playing, health == nil, runtime.NumGoroutine()})
	}
	var rows cmdline.Table
	rows.Add("Uptime", a.Uptime().Round(time.Second).String())
	rows.Add("Sessions", strconv.Itoa(sessions))
	rows.Add("Playing", strconv.Itoa(playing))
	rows.Add("Saving", saving)
	rows.Add("Goroutines", strconv.Itoa(runtime.NumGoroutine()))
	s.out.Say("%s", rows)
	return nil
}

func stats(s *session, a service.Admin) error {
	counted, err := a.FreshStats()
	switch {
	case err != nil:
		return err
	case s.json():
		return cmdline.WriteJSON(&s.out, counted)
	}
	var people, games cmdline.Table
	n := strconv.Itoa
	people.Add("", "Players", "New", "Returning", "Guests", "Runs")
	for i, active := range []domain.Activity{counted.Today, counted.Week} {
		people.Add([]string{"Today", "This week"}[i], n(active.Players), n(active.New), n(active.Returning), n(active.Guests), n(active.Runs))
	}
	people.Add("In all", n(counted.Players), "", "", n(counted.Guests), n(counted.Runs))
	games.Add("Game", "Runs")
	for _, name := range slices.Sorted(maps.Keys(counted.Games)) {
		games.Add(name, n(counted.Games[name]))
	}
	s.out.Say("%s\n\n%s", people, games)
	return nil
}

func who(s *session, a service.Admin) error {
	type sessionJSON struct {
		Name    string `json:"name"`
		Address string `json:"address"`
		Since   string `json:"since"`
		Game    string `json:"game,omitempty"`
		Mode    string `json:"mode,omitempty"`
		Key     string `json:"key,omitempty"`
		Node    string `json:"node,omitempty"`
	}
	listed, rows := []sessionJSON{}, cmdline.Table{}
	sessions, incomplete := a.Sessions()
	onNodes := slices.ContainsFunc(sessions, func(one domain.Session) bool { return one.Node != "" })
	add := func(node string, cells ...string) {
		if onNodes {
			cells = append(cells, node)
		}
		rows.Add(cells...)
	}
	add("Node", "Name", "Address", "For", "Playing", "Key")
	for _, one := range sessions {
		listed = append(listed, sessionJSON{one.Name, one.From.String(), stamp(one.Began), one.Game, one.Mode, one.Key, one.Node})
		add(cmp.Or(one.Node, "-"), one.Name, one.From.String(), time.Since(one.Began).Round(time.Second).String(), cmp.Or(one.Playing(), "-"), cmp.Or(one.Key, "-"))
	}
	if s.json() {
		return cmp.Or(cmdline.WriteJSON(&s.out, listed), incomplete)
	}
	s.out.Say("%s", rows)
	return incomplete
}

func announce(s *session, a service.Admin) error {
	text, err := service.CleanLine("an announcement", s.call.Text())
	if err != nil {
		return misuse(err)
	}
	return s.confirm(a.Announce(text), "Announced.")
}

func motd(s *session, a service.Admin) error {
	switch given := len(s.call.Operands) > 0; {
	case given && s.call.Has(clearFlag):
		return cmdline.Usage("give a message or --clear, not both")
	case s.call.Has(clearFlag):
		return s.confirm(a.SetMessage(""), "There is no message of the day now.")
	case !given:
		return s.confirm(nil, "%s", cmp.Or(a.Message(), "There is no message of the day."))
	}
	text, err := service.CleanLine("a message of the day", s.call.Text())
	if err != nil {
		return misuse(err)
	}
	return s.confirm(a.SetMessage(text), "The lobby and the site now show it.")
}

func restartIn(s *session, a service.Admin) error {
	if given := len(s.call.Operands) > 0; given == s.call.Has(clearFlag) {
		return cmdline.Usage("admin restart-in needs a time such as 5m, or else --clear")
	} else if !given {
		return s.confirm(a.RestartIn(0), "The restart is off.")
	}
	wait, err := cmdline.ParseDuration("DURATION", s.call.Text())
	if err != nil {
		return err
	}
	return s.confirm(a.RestartIn(wait), "Everyone is warned, and no new duel or contest starts. Restart the arcade yourself in %s.", phrase.Length(wait))
}
