package cli

import (
	"cmp"
	"maps"
	"slices"
	"strconv"
	"strings"
	"time"

	"example.com/arcade/arcade/internal/cmdline"
	"example.com/arcade/arcade/internal/domain"
	"example.com/arcade/arcade/internal/names"
	"example.com/arcade/arcade/internal/phrase"
	"example.com/arcade/arcade/internal/service"
)

func kick(s *session, a service.Admin) error {
	kicked, err := a.Kick(s.call.Operand(0))
	if err == nil {
		s.out.Say("Kicked %s: %s.", kicked[0].Name, phrase.Count(len(kicked), "session", "sessions"))
	}
	return err
}

// banLength is 0 for ever.
func banLength(s *session) (time.Duration, error) {
	if word := names.Key(s.call.Value(forFlag)); word == "ever" || word == "forever" {
		return 0, nil
	}
	return s.call.Duration(forFlag, 0)
}

func banReason(s *session) (string, error) {
	// The player's own shell has taken the quotes off a reason, so its words come as operands.
	more := s.call.Operands[1:]
	switch {
	case s.call.Has(reasonFlag):
		return service.CleanLine("a reason", s.call.Value(reasonFlag)+" "+strings.Join(more, " "))
	case len(more) > 0:
		return "", cmdline.Usagef("admin ban did not expect %s; a reason follows --reason", names.Quote(more[0]))
	}
	return "", nil
}

func ban(s *session, a service.Admin) error {
	length, lengthErr := banLength(s)
	reason, reasonErr := banReason(s)
	target, targetErr := service.ParseBanTarget(s.call.Operand(0))
	if err := cmp.Or(lengthErr, reasonErr, targetErr); err != nil {
		return misuse(err)
	}
	report, err := a.Ban(target, length, reason)
	return s.confirm(err, "%s", strings.Join(report, "\n"))
}

func unban(s *session, a service.Admin) error {
	return s.confirm(a.Unban(s.call.Operand(0)), "Unbanned %s.", names.Printable(s.call.Operand(0)))
}

type banJSON struct {
	Target string `json:"target"`
	At     string `json:"at"`
	Until  string `json:"until,omitempty"`
	Reason string `json:"reason,omitempty"`
}

func (s *session) listBans(bans []domain.Ban) (listed []banJSON, rows cmdline.Table) {
	listed = []banJSON{}
	rows.Add("Banned", s.dateHeading("Since"), "Until", "Reason")
	for _, ban := range bans {
		one, until := banJSON{Target: ban.Target, At: stamp(ban.At), Reason: ban.Reason}, "for ever"
		if !ban.Until.IsZero() {
			one.Until, until = stamp(ban.Until), s.date(ban.Until)
		}
		listed = append(listed, one)
		rows.Add(ban.Target, s.date(ban.At), until, ban.Reason)
	}
	return listed, rows
}

func bans(s *session, a service.Admin) error {
	list, err := a.Bans()
	switch listed, rows := s.listBans(list); {
	case err == nil && s.json():
		return cmdline.WriteJSON(&s.out, listed)
	case len(list) == 0:
		return s.confirm(err, "Nobody is banned.")
	default:
		return s.confirm(err, "%s", rows)
	}
}

func showDossier(s *session, a service.Admin) error {
	dossier, runs, err := a.Dossier(s.call.Operand(0))
	if err != nil {
		return err
	}
	bans, banRows := s.listBans(dossier.Bans)
	keys, listed, rows := []string{}, []runJSON{}, cmdline.Table{}
	for _, key := range dossier.Keys {
		keys = append(keys, key.Fingerprint)
	}
	rows.Add("Run", "Game", "Mode", "Score", "Took", "Ranked", s.dateHeading("When"))
	for _, run := range runs {
		listed = append(listed, s.jsonOfRun(run))
		rows.Add(run.ID, run.Game, run.Mode, strconv.Itoa(run.Score), phrase.Minutes(run.Elapsed), rankedWord(run.Run), s.date(run.At))
	}
	if s.json() {
		return cmdline.WriteJSON(&s.out, struct {
			Name     string         `json:"name"`
			Guest    bool           `json:"guest"`
			Keys     []string       `json:"keys"`
			RunCount int            `json:"run_count"`
			Runs     []runJSON      `json:"runs"`
			Ratings  map[string]int `json:"ratings"`
			Bans     []banJSON      `json:"bans"`
		}{dossier.Name, dossier.Guest, keys, dossier.RunCount, listed, dossier.Ratings, bans})
	}
	s.out.Say("%s has %s.\nKeys: %s", dossier.Name, phrase.Count(dossier.RunCount, "run", "runs"), cmp.Or(strings.Join(keys, "\n      "), "none"))
	for _, game := range slices.Sorted(maps.Keys(dossier.Ratings)) {
		s.out.Say("Rating in %s: %d", game, dossier.Ratings[game])
	}
	if len(bans) > 0 {
		s.out.Say("\n%s", banRows)
	}
	if len(runs) > 0 {
		s.out.Say("\n%s", rows)
	}
	if dossier.RunCount > len(runs) {
		s.out.Say("These are the latest %d.", len(runs))
	}
	return nil
}

func renameOther(s *session, a service.Admin) error {
	from, to := s.call.Operand(0), s.call.Operand(1)
	return s.confirm(a.Rename(from, to), "Renamed %s to %s.", names.Printable(from), names.Printable(to))
}

func blockedNames(s *session, a service.Admin) error {
	blocked, err := a.BlockedNames()
	if err == nil && s.json() {
		return cmdline.WriteJSON(&s.out, append([]string{}, blocked...))
	}
	return s.confirm(err, "%s", cmp.Or(strings.Join(blocked, "\n"), "No name holds a blocked word."))
}

func remove(s *session, a service.Admin) error {
	return s.confirm(a.RemoveRun(s.call.Operand(0)), "Removed run %s.", names.Key(s.call.Operand(0)))
}

func purge(s *session, a service.Admin) error {
	named, guests := len(s.call.Operands) > 0, s.call.Has(guestsFlag)
	if named == guests || guests != s.call.Has(sinceFlag) {
		return cmdline.Usage("admin purge needs a NAME, or else --guests --since DURATION")
	}
	if named {
		player, runs, err := a.Purge(s.call.Operand(0))
		return s.confirm(err, "Deleted %s's ratings and %s.", player.Name, phrase.Count(runs, "run", "runs"))
	}
	last, err := s.call.Duration(sinceFlag, 0)
	if err != nil {
		return err
	}
	count, runs, err := a.PurgeGuests(last)
	return s.confirm(err, "Deleted %s of %s.", phrase.Count(runs, "run", "runs"), phrase.Count(count, "guest", "guests"))
}
