package service

import (
	"crypto/rand"
	"errors"
	"net/netip"
	"slices"
	"strings"
	"time"

	"example.com/arcade/arcade/internal/domain"
	"example.com/arcade/arcade/internal/game"
	"example.com/arcade/arcade/internal/names"
	"example.com/arcade/arcade/internal/phrase"
	"example.com/arcade/arcade/internal/players"
)

// Admin is a visitor who may run the arcade. All its methods may wait.
type Admin struct {
	*Service
	visit *Visit
}

// Administer runs an action if the key in use is an admin's, and logs it as it was typed.
func (v *Visit) Administer(typed string, action func(Admin) error) error {
	admin, err := v.AsAdmin()
	if err != nil {
		return err
	}
	log := v.Service.Log.With("player", v.Player().Name, "key", v.Fingerprint(), "action", names.Printable(typed))
	if err := action(admin); err != nil {
		log.Warn("admin action failed", "err", err)
		return err
	}
	log.Info("admin action")
	return nil
}

// AsAdmin is Administer for only looking, which is not logged.
func (v *Visit) AsAdmin() (Admin, error) {
	if !v.IsAdmin() {
		v.Service.Refused("admin")
		return Admin{}, domain.Refusef("admin commands are only for the keys in the host's --admins file, and %s. %s", v.keyInUse(), ChooseKey)
	}
	return Admin{v.Service, v}, nil
}

// Uptime is how long this node has been open.
func (a Admin) Uptime() time.Duration { return time.Since(a.opened) }

// Sessions lists those on all nodes, the oldest first. With an error it still lists those of the nodes that answered.
func (a Admin) Sessions() ([]domain.Session, error) {
	sessions, err := a.askAll(a.visit.ctx, askWho, "")
	sessions = append(sessions, a.describe(a.visitsHere())...)
	slices.SortFunc(sessions, func(x, y domain.Session) int { return x.Began.Compare(y.Began) })
	return sessions, err
}

func (s *Service) describe(visits []*Visit) (sessions []domain.Session) {
	for _, v := range visits {
		session := domain.Session{Name: v.Player().Name, Key: v.Fingerprint(), From: v.From, Began: v.Began, Node: s.Node().Address}
		if live := v.LiveGame(); live != nil && !live.Ended() {
			session.Game, session.Mode = live.Game.Name, live.Mode
		}
		sessions = append(sessions, session)
	}
	return sessions
}

// visitsNamed finds a player's sessions on this node.
func (s *Service) visitsNamed(name string) []*Visit {
	key := names.Key(strings.TrimSpace(name))
	return slices.DeleteFunc(s.visitsHere(), func(v *Visit) bool { return names.Key(v.Player().Name) != key })
}

// unstored finds a visitor by a name that no stored player has, or is nil. A
// generated name is not reserved, so a bystander may bear a stored player's.
// The caller must Leave the account.
func (a Admin) unstored(name string) *players.Account {
	_, err := a.players.FindPlayer(a.visit.ctx, name)
	if _, unknown := errors.AsType[domain.Refusal](err); !unknown {
		return nil
	}
	if visits := a.visitsNamed(name); len(visits) > 0 {
		return a.players.EnterAs(a.visit.ctx, visits[0].Identity())
	}
	far, _ := a.askAll(a.visit.ctx, askNamed, name)
	switch {
	case len(far) == 0:
		return nil
	case far[0].Key != "":
		return a.players.Enter(a.visit.ctx, far[0].Key)
	}
	// An admin can only look at a guest, or be refused, so a stand-in of that name will do.
	return a.players.EnterAs(a.visit.ctx, domain.Identity{Key: rand.Text(), Player: domain.Player{Name: far[0].Name, Guest: true}})
}

// Kick ends a player's sessions on all nodes, other than this one, and returns them.
func (a Admin) Kick(name string) ([]domain.Session, error) {
	kicked := a.kick(slices.DeleteFunc(a.visitsNamed(name), func(v *Visit) bool { return v == a.visit }))
	far, err := a.askAll(a.visit.ctx, askKick, name)
	if kicked = append(kicked, far...); len(kicked) == 0 && err == nil {
		err = domain.Refusef("%s is not connected", names.Quote(name))
	}
	return kicked, err
}

func (s *Service) kick(visits []*Visit) []domain.Session {
	kicked := s.describe(visits)
	for _, v := range visits {
		v.End(errKicked)
	}
	return kicked
}

// BanPlayer keeps all of a player's keys out and hides the player, after undoing their links of the last week.
func (a Admin) BanPlayer(name string, terms domain.BanTerms) (domain.Banned, error) {
	if account := a.unstored(name); account != nil {
		defer account.Leave()
		return a.players.BanKey(a.visit.ctx, account.Player().Name, account.Fingerprint(), terms)
	}
	return a.players.BanPlayer(a.visit.ctx, name, terms)
}

// BanAddresses keeps a range out.
func (a Admin) BanAddresses(addresses netip.Prefix, terms domain.BanTerms) error {
	return a.players.BanAddress(a.visit.ctx, addresses, terms)
}

// Unban lifts the ban on a player, an address or a range.
func (a Admin) Unban(target string) error { return a.players.Unban(a.visit.ctx, target) }

// Bans lists the bans, oldest first.
func (a Admin) Bans() ([]domain.Ban, error) { return a.players.Bans(a.visit.ctx) }

// Rename changes any player's name.
func (a Admin) Rename(from, to string) error {
	if account := a.unstored(from); account != nil {
		defer account.Leave()
		return account.RenameByForce(a.visit.ctx, to)
	}
	return a.players.RenamePlayer(a.visit.ctx, from, to)
}

// RemoveRun deletes a run.
func (a Admin) RemoveRun(id string) error { return a.players.RemoveRun(a.visit.ctx, id) }

// Announce shows a line, which is safe to print, to everyone on all nodes.
func (a Admin) Announce(text string) error {
	a.announce(text)
	_, err := a.askAll(a.visit.ctx, askAnnounce, text)
	return err
}

// dossierRuns is how many of a player's runs an admin is shown.
const dossierRuns = 100

// Dossier is a player as an admin sees them, and their latest runs as a history lists them.
func (a Admin) Dossier(name string) (domain.Dossier, []game.ListedRun, error) {
	if account := a.unstored(name); account != nil {
		defer account.Leave()
		keys, err := account.Keys(a.visit.ctx)
		return domain.Dossier{Player: account.Player(), Keys: keys, Ratings: map[string]int{}}, nil, err
	}
	dossier, err := a.players.Dossier(a.visit.ctx, name, dossierRuns)
	var runs []game.ListedRun
	for _, stored := range dossier.Runs {
		runs = append(runs, a.listed([]domain.Run{stored}, a.visit.maySeeMoves(stored) == nil)...)
	}
	dossier.Runs = nil
	return dossier, runs, err
}

// Purge deletes a player's runs and ratings, and counts the runs.
func (a Admin) Purge(name string) (domain.Player, int, error) {
	return a.players.Purge(a.visit.ctx, name)
}

// PurgeGuests deletes the runs that guests have made in the last stretch of time.
func (a Admin) PurgeGuests(last time.Duration) (guests, runs int, err error) {
	return a.players.PurgeGuests(a.visit.ctx, time.Now().Add(-last))
}

// BlockedNames lists the players whose names hold a blocked word.
func (a Admin) BlockedNames() ([]string, error) { return a.players.BlockedNames(a.visit.ctx) }

// TopRuns lists the runs in the first ten of each all-time board of people, the newest first.
func (a Admin) TopRuns() (top []domain.Placing) {
	for _, def := range a.Games {
		for _, mode := range def.Modes {
			board := domain.Board{Game: def.Name, Mode: mode.Name, Period: domain.AllTime}
			for _, entry := range a.Entries(board, 0, UsualEntries) {
				if entry.Run != "" {
					top = append(top, domain.Placing{Board: board, Entry: entry})
				}
			}
		}
	}
	slices.SortStableFunc(top, func(x, y domain.Placing) int { return y.At.Compare(x.At) })
	return top
}

// SetBlockedWords replaces them, and tells the log and the admins who are here which names now match.
func (s *Service) SetBlockedWords(words names.Blocklist) {
	s.players.SetBlocklist(words)
	go s.reportBlockedNames()
}

func (s *Service) reportBlockedNames() {
	const mostNamed = 20
	blocked, err := s.players.BlockedNames(s.closing)
	if err != nil && s.closing.Err() == nil {
		s.Log.Error("cannot check the players' names against the blocked words", "err", err)
	}
	if len(blocked) == 0 {
		return
	}
	s.Log.Warn("some players' names hold a blocked word; admin blocked lists them all", "count", len(blocked), "names", strings.Join(blocked[:min(len(blocked), mostNamed)], " "))
	for _, v := range s.allVisits() {
		if v.IsAdmin() {
			v.Notice.Set(Notice{Text: phrase.Count(len(blocked), "name holds", "names hold") + " a blocked word: see the admin page.", At: time.Now()})
		}
	}
}
