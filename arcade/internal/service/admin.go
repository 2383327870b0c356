package service

import (
	"errors"
	"net/netip"
	"slices"
	"time"

	"example.com/arcade/arcade/internal/domain"
	"example.com/arcade/arcade/internal/names"
	"example.com/arcade/arcade/internal/players"
)

// Admin is a visitor who may run the arcade. All its methods may wait.
type Admin struct {
	*Service
	visit *Visit
}

// Administer runs an action if the key in use is an admin's, and logs it as it was typed.
func (v *Visit) Administer(typed string, action func(Admin) error) error {
	if !v.isAdmin() {
		v.Service.Refused("admin")
		return domain.Refusef("admin commands are only for the keys in the host's --admins file, and %s. %s", v.keyInUse(), ChooseKey)
	}
	log := v.Service.Log.With("player", v.Player().Name, "key", v.Fingerprint(), "action", names.Printable(typed))
	if err := action(Admin{v.Service, v}); err != nil {
		log.Warn("admin action failed", "err", err)
		return err
	}
	log.Info("admin action")
	return nil
}

// Uptime is how long this node has been open.
func (a Admin) Uptime() time.Duration { return time.Since(a.opened) }

// Visits lists the sessions on this node, the oldest first.
func (a Admin) Visits() []*Visit {
	return slices.SortedFunc(slices.Values(a.allVisits()), func(x, y *Visit) int { return x.Began.Compare(y.Began) })
}

// visitsOf finds a player's sessions. Someone who has not yet played is here and nowhere else.
func (a Admin) visitsOf(name string) []*Visit {
	key := names.Key(name)
	return slices.DeleteFunc(a.allVisits(), func(v *Visit) bool { return names.Key(v.Player().Name) != key })
}

// unstored finds a visitor by a name that no stored player has, or is nil. A
// generated name is not reserved, so a bystander may bear a stored player's.
func (a Admin) unstored(name string) *players.Account {
	_, err := a.players.FindPlayer(a.visit.ctx, name)
	if _, unknown := errors.AsType[domain.Refusal](err); unknown {
		if visits := a.visitsOf(name); len(visits) > 0 {
			return visits[0].account
		}
	}
	return nil
}

// Kick ends a player's sessions, other than this one, and returns them.
func (a Admin) Kick(name string) ([]*Visit, error) {
	visits := slices.DeleteFunc(a.visitsOf(name), func(v *Visit) bool { return v == a.visit })
	if len(visits) == 0 {
		return nil, domain.Refusef("%s is not connected to this server", names.Quote(name))
	}
	for _, v := range visits {
		v.End(errKicked)
	}
	return visits, nil
}

// BanPlayer keeps all of a player's keys out, after undoing their links of the last week.
func (a Admin) BanPlayer(name string) (domain.Banned, error) {
	if account := a.unstored(name); account != nil {
		return a.players.BanKey(a.visit.ctx, account.Player().Name, account.Fingerprint())
	}
	return a.players.BanPlayer(a.visit.ctx, name)
}

// BanAddresses keeps a range out.
func (a Admin) BanAddresses(addresses netip.Prefix) error {
	return a.players.BanAddress(a.visit.ctx, addresses)
}

// Unban lifts the ban on a player, an address or a range.
func (a Admin) Unban(target string) error { return a.players.Unban(a.visit.ctx, target) }

// Bans lists the bans, oldest first.
func (a Admin) Bans() ([]domain.Ban, error) { return a.players.Bans(a.visit.ctx) }

// Rename changes any player's name.
func (a Admin) Rename(from, to string) error {
	if account := a.unstored(from); account != nil {
		return account.RenameByForce(a.visit.ctx, to)
	}
	return a.players.RenamePlayer(a.visit.ctx, from, to)
}

// RemoveRun deletes a run.
func (a Admin) RemoveRun(id string) error { return a.players.RemoveRun(a.visit.ctx, id) }

// Announce shows a line to everyone on this node.
func (a Admin) Announce(text string) {
	for _, v := range a.allVisits() {
		v.Notice.Set(Notice{Text: names.Printable(text), At: time.Now()})
	}
}
