package cli

import (
	"cmp"
	"runtime"
	"strconv"
	"strings"
	"time"
	"unicode/utf8"

	"example.com/arcade/arcade/internal/cmdline"
	"example.com/arcade/arcade/internal/domain"
	"example.com/arcade/arcade/internal/names"
	"example.com/arcade/arcade/internal/phrase"
	"example.com/arcade/arcade/internal/service"
)

// maxAnnouncement is the most characters of an announcement.
const maxAnnouncement = 200

func adminActions() actions[func(*session, service.Admin) error] {
	return actions[func(*session, service.Admin) error]{
		{spec{Name: "status", Summary: "show how this server is doing"}, status},
		{spec{Name: "who", Summary: "list the sessions on this server"}, who},
		{spec{Name: "kick", Operands: "NAME", Summary: "end a player's sessions"}, kick},
		{spec{Name: "ban", Operands: "NAME|CIDR", Summary: "keep a player's keys, or addresses, out"}, ban},
		{spec{Name: "unban", Operands: "NAME|CIDR", Summary: "lift a ban"}, unban},
		{spec{Name: "bans", Summary: "list the bans"}, bans},
		{spec{Name: "rename", Operands: "OLD NEW", Summary: "change a player's name"}, renameOther},
		{spec{Name: "remove", Operands: "RUN", Summary: "delete a run"}, remove},
		{spec{Name: "announce", Operands: "TEXT", Summary: "show a line to everyone on this server", Loose: true}, announce},
	}
}

func admin(s *session) error {
	return s.visit.Administer(s.call.Text(), func(a service.Admin) error {
		if cmdline.IsHelp(s.call.Operand(0)) {
			return describe(s, s.call.Command)
		}
		run, err := adminActions().choose(s)
		if err != nil {
			return err
		}
		return run(s, a)
	})
}

func status(s *session, a service.Admin) error {
	saving := "working"
	if err := a.Health(s.visit.Context()); err != nil {
		saving = "failing: " + names.Printable(err.Error())
	}
	var rows cmdline.Table
	rows.Add("Uptime", a.Uptime().Round(time.Second).String())
	rows.Add("Sessions", strconv.Itoa(a.Visitors()))
	rows.Add("Playing", strconv.Itoa(len(a.Listings())))
	rows.Add("Saving", saving)
	rows.Add("Goroutines", strconv.Itoa(runtime.NumGoroutine()))
	s.out.Say("%s", rows)
	return nil
}

func who(s *session, a service.Admin) error {
	var rows cmdline.Table
	rows.Add("Name", "Address", "For", "Playing", "Key")
	for _, visit := range a.Visits() {
		playing := "-"
		if live := visit.LiveGame(); live != nil && !live.Ended() {
			playing = live.Game.Name + " " + live.Mode
		}
		rows.Add(visit.Player().Name, visit.From.String(), time.Since(visit.Began).Round(time.Second).String(), playing, cmp.Or(visit.Fingerprint(), "-"))
	}
	s.out.Say("%s", rows)
	return nil
}

func kick(s *session, a service.Admin) error {
	visits, err := a.Kick(s.call.Operand(0))
	if err == nil {
		s.out.Say("Kicked %s: %s.", visits[0].Player().Name, phrase.Count(len(visits), "session", "sessions"))
	}
	return err
}

func ban(s *session, a service.Admin) error {
	target := s.call.Operand(0)
	// No name holds any of these.
	if !strings.ContainsAny(names.Key(target), "./:") {
		return banPlayer(s, a, target)
	}
	addresses, err := domain.ParseRange(names.Key(target))
	if !strings.Contains(names.Key(target), "/") {
		addresses = domain.Origin(addresses.Addr()) // as every limit takes a lone address
	}
	if err != nil {
		return cmdline.Usagef("%s is no name, address or CIDR range", names.Quote(target))
	}
	return s.confirm(a.BanAddresses(addresses), "Banned %s.", addresses)
}

func banPlayer(s *session, a service.Admin, name string) error {
	banned, err := a.BanPlayer(name)
	if err != nil {
		return err
	}
	s.out.Say("Banned %s.", names.Printable(name))
	for _, other := range banned.Parted {
		s.out.Say("Undid the recent link between %s, who is banned, and %s, who is not. Either may have played under that name.", banned.Name, other)
	}
	return nil
}

func unban(s *session, a service.Admin) error {
	return s.confirm(a.Unban(s.call.Operand(0)), "Unbanned %s.", names.Printable(s.call.Operand(0)))
}

func bans(s *session, a service.Admin) error {
	list, err := a.Bans()
	if len(list) == 0 {
		return s.confirm(err, "Nobody is banned.")
	}
	var rows cmdline.Table
	rows.Add("Banned", "Since (UTC)")
	for _, ban := range list {
		rows.Add(ban.Target, date(ban.At))
	}
	return s.confirm(err, "%s", rows)
}

func renameOther(s *session, a service.Admin) error {
	from, to := s.call.Operand(0), s.call.Operand(1)
	return s.confirm(a.Rename(from, to), "Renamed %s to %s.", names.Printable(from), names.Printable(to))
}

func remove(s *session, a service.Admin) error {
	return s.confirm(a.RemoveRun(s.call.Operand(0)), "Removed run %s.", names.Key(s.call.Operand(0)))
}

func announce(s *session, a service.Admin) error {
	text := strings.TrimSpace(names.Printable(s.call.Text()))
	if length := utf8.RuneCountInString(text); length == 0 || length > maxAnnouncement {
		return cmdline.Usagef("an announcement is 1 to %d characters, not %d", maxAnnouncement, length)
	}
	a.Announce(text)
	s.out.Say("Announced.")
	return nil
}
