package cli

import (
	"cmp"
	"errors"
	"net/netip"
	"runtime"
	"slices"
	"strings"
	"time"
	"unicode/utf8"

	"example.com/arcade/arcade/internal/domain"
	"example.com/arcade/arcade/internal/hall"
	"example.com/arcade/arcade/internal/names"
	"example.com/arcade/arcade/internal/phrase"
	"example.com/arcade/arcade/internal/players"
)

// maxAnnouncement is the most characters of an announcement.
const maxAnnouncement = 200

func actions() []command {
	return []command{
		{name: "status", summary: "show how this server is doing", run: (*session).status},
		{name: "who", summary: "list the sessions on this server", run: (*session).who},
		{name: "kick", operands: "NAME", summary: "end a player's sessions", run: (*session).kick},
		{name: "ban", operands: "NAME|CIDR", summary: "keep a player's keys, or addresses, out", run: (*session).ban},
		{name: "unban", operands: "NAME|CIDR", summary: "lift a ban", run: (*session).unban},
		{name: "bans", summary: "list the bans", run: (*session).bans},
		{name: "rename", operands: "OLD NEW", summary: "change a player's name", run: (*session).renameOther},
		{name: "remove", operands: "RUN", summary: "delete a run", run: (*session).remove},
		{name: "announce", operands: "TEXT", summary: "show a line to everyone on this server", loose: true, run: (*session).announce},
	}
}

func (s *session) listActions() {
	var rows table
	for _, action := range actions() {
		rows.add("", action.short(), action.summary)
	}
	s.say("\nActions:")
	s.print(rows)
}

func (s *session) admin() error {
	if !s.visit.Admin() {
		// Counted and not logged, or anybody could fill the log.
		s.visit.Hall.Metrics.Refused("admin")
		return domain.Refusal("admin commands are only for the keys in the host's --admins file")
	}
	account := s.visit.Account
	log := s.visit.Hall.Log.With("player", account.Player().Name, "key", account.Fingerprint())
	typed := names.Printable(s.call.text())
	if err := s.act(); err != nil {
		log.Warn("admin action failed", "action", typed, "err", err)
		return err
	}
	log.Info("admin action", "action", typed)
	return nil
}

func (s *session) act() error {
	if len(s.call.operands) == 0 {
		return usage("admin needs an action: help admin lists them")
	}
	if name, _, _ := cutFlag(s.call.operand(0)); name == helpFlag.name {
		s.call.operands = []string{s.call.command.name}
		return s.help()
	}
	action, err := find(actions(), s.call.operand(0), "admin action")
	if err != nil {
		return err
	}
	s.call.operands = s.call.operands[1:]
	if err := action.count(s.call.operands); err != nil {
		return err
	}
	return action.run(s)
}

func (s *session) status() error {
	h := s.visit.Hall
	saving := "working"
	if err := h.Club.Health(s.ctx()); err != nil {
		saving = "failing: " + names.Printable(err.Error())
	}
	var rows table
	rows.add("Uptime", time.Since(h.Opened).Round(time.Second).String())
	rows.add("Sessions", number(h.Visitors()))
	rows.add("Playing", number(len(h.Floor.Listings())))
	rows.add("Saving", saving)
	rows.add("Goroutines", number(runtime.NumGoroutine()))
	s.print(rows)
	return nil
}

func (s *session) who() error {
	visits := s.visit.Hall.Visits()
	slices.SortFunc(visits, func(a, b *hall.Visit) int { return a.Began.Compare(b.Began) })
	var rows table
	rows.add("Name", "Address", "For", "Playing", "Key")
	for _, visit := range visits {
		playing := "-"
		if show := visit.Show(); show != nil && !show.Frames.Get().Ended {
			playing = show.Game.Name + " " + show.Mode
		}
		rows.add(visit.Account.Player().Name, visit.From.String(), time.Since(visit.Began).Round(time.Second).String(),
			playing, cmp.Or(visit.Account.Fingerprint(), "-"))
	}
	s.print(rows)
	return nil
}

// visitsOf finds a player's sessions. Someone who has not yet played is here and nowhere else.
func (s *session) visitsOf(name string) []*hall.Visit {
	key := names.Key(name)
	return slices.DeleteFunc(s.visit.Hall.Visits(), func(visit *hall.Visit) bool {
		return names.Key(visit.Account.Player().Name) != key
	})
}

// unstored finds a visitor by a name that no stored player has, or is nil. A
// generated name is not reserved, so a bystander may bear a stored player's.
func (s *session) unstored(name string) *players.Account {
	_, err := s.visit.Hall.Club.FindPlayer(s.ctx(), name)
	if _, unknown := errors.AsType[domain.Refusal](err); unknown {
		if visits := s.visitsOf(name); len(visits) > 0 {
			return visits[0].Account
		}
	}
	return nil
}

func (s *session) kick() error {
	visits := slices.DeleteFunc(s.visitsOf(s.call.operand(0)), func(visit *hall.Visit) bool { return visit == s.visit })
	if len(visits) == 0 {
		return domain.Refusef("%s is not connected to this server", quote(s.call.operand(0)))
	}
	for _, visit := range visits {
		visit.End(hall.ErrKicked)
	}
	s.say("Kicked %s: %s.", visits[0].Account.Player().Name, phrase.Count(len(visits), "session", "sessions"))
	return nil
}

func (s *session) ban() error {
	members, target := s.visit.Hall.Club, s.call.operand(0)
	var err error
	// No name holds any of these.
	if key := names.Key(target); strings.ContainsAny(key, "./:") {
		addresses, ok := parseRange(key)
		if !ok {
			return usagef("%s is no name, address or CIDR range", quote(target))
		}
		target, err = addresses.String(), members.BanAddress(s.ctx(), addresses)
	} else if account := s.unstored(target); account != nil {
		err = members.BanKey(s.ctx(), account.Player().Name, account.Fingerprint())
	} else {
		err = members.BanPlayer(s.ctx(), target)
	}
	return s.confirm(err, "Banned "+names.Printable(target))
}

// parseRange takes a lone IPv6 address for its /64, as every limit does.
func parseRange(text string) (netip.Prefix, bool) {
	if address, err := netip.ParseAddr(text); err == nil {
		return hall.Origin(address), true
	}
	addresses, err := netip.ParsePrefix(text)
	return addresses.Masked(), err == nil
}

func (s *session) unban() error {
	target := s.call.operand(0)
	return s.confirm(s.visit.Hall.Club.Unban(s.ctx(), target), "Unbanned "+names.Printable(target))
}

func (s *session) bans() error {
	bans, err := s.visit.Hall.Club.Bans(s.ctx())
	if err != nil || len(bans) == 0 {
		return s.confirm(err, "Nobody is banned")
	}
	var rows table
	rows.add("Banned", "Since (UTC)")
	for _, ban := range bans {
		rows.add(ban.Target, date(ban.At))
	}
	s.print(rows)
	return nil
}

func (s *session) renameOther() error {
	from, to := s.call.operand(0), s.call.operand(1)
	done := "Renamed " + names.Printable(from) + " to " + names.Printable(to)
	if account := s.unstored(from); account != nil {
		return s.confirm(account.Rename(s.ctx(), to), done)
	}
	return s.confirm(s.visit.Hall.Club.RenamePlayer(s.ctx(), from, to), done)
}

func (s *session) remove() error {
	id := s.call.operand(0)
	return s.confirm(s.visit.Hall.Club.RemoveRun(s.ctx(), id), "Removed run "+names.Key(id))
}

func (s *session) announce() error {
	text := strings.TrimSpace(names.Printable(s.call.text()))
	if length := utf8.RuneCountInString(text); length == 0 || length > maxAnnouncement {
		return usagef("an announcement is 1 to %d characters, not %d", maxAnnouncement, length)
	}
	s.visit.Hall.Announce(text)
	return s.confirm(nil, "Announced")
}

func (s *session) confirm(err error, done string) error {
	if err == nil {
		s.say("%s.", done)
	}
	return err
}
