package service

import (
	"cmp"
	"context"
	"net/netip"
	"slices"
	"strings"
	"time"

	"example.com/arcade/arcade/internal/domain"
	"example.com/arcade/arcade/internal/feed"
	"example.com/arcade/arcade/internal/phrase"
	"example.com/arcade/arcade/internal/players"
)

const (
	// memberTimeout bounds asking the records whether a browser is linked to a member.
	memberTimeout = 3 * time.Second
	// browserCheckGap is the least time between two checks of all browsers.
	browserCheckGap = time.Second
)

// SetAdmins replaces the fingerprints of the keys that may use admin commands.
// Like SetMembers, it leaves the open visits to EnforceAccess.
func (s *Service) SetAdmins(fingerprints []string) { s.admins.Store(&fingerprints) }

// SetMembers makes the arcade private, for these keys and the admins'.
func (s *Service) SetMembers(fingerprints []string) {
	members := make(map[string]bool, len(fingerprints))
	for _, fingerprint := range fingerprints {
		members[fingerprint] = true
	}
	if s.members.Swap(&members) == nil {
		go s.keepCheckingBrowsers()
	}
}

// Private reports whether only members get in.
func (s *Service) Private() bool { return s.members.Load() != nil }

func (s *Service) isAdminKey(fingerprint string) bool {
	admins := s.admins.Load()
	return admins != nil && fingerprint != "" && !strings.HasPrefix(fingerprint, BrowserKey) && slices.Contains(*admins, fingerprint)
}

// IsAdmin reports whether the key in use is an admin's.
func (v *Visit) IsAdmin() bool { return v.Service.isAdminKey(v.Fingerprint()) }

// isMember is true for anyone in an open arcade. A browser is a member while it is linked to one. It may wait.
func (s *Service) isMember(account *players.Account) (bool, error) {
	members := s.members.Load()
	if members == nil {
		return true, nil
	}
	listed := func(fingerprint string) bool { return (*members)[fingerprint] || s.isAdminKey(fingerprint) }
	if !strings.HasPrefix(account.Fingerprint(), BrowserKey) {
		return listed(account.Fingerprint()), nil
	}
	ctx, cancel := context.WithTimeout(s.closing, memberTimeout)
	defer cancel()
	return account.HasKeyAmong(ctx, listed)
}

// WhomToAsk is for a stranger at a private arcade.
func (s *Service) WhomToAsk() string { return cmp.Or(s.Contact, "whoever runs "+s.Name) }

// checkAccess says why somebody may not be here, if they may not. reason is for the
// metrics, and is "" with an error if the records did not answer. It spares admins,
// so that a ban can always be lifted. It may wait.
func (s *Service) checkAccess(account *players.Account, from netip.Addr) (reason string, err error) {
	key := account.Fingerprint()
	if s.isAdminKey(key) {
		return "", nil
	}
	terms, banned := account.Ban()
	if !banned && from.IsValid() {
		terms, banned = s.players.AddressBan(from)
	}
	if banned {
		return "banned", errBanned(terms)
	}
	switch member, err := s.isMember(account); {
	case err != nil:
		return "", domain.Refusal("the arcade cannot check its members just now; try again in a moment")
	case member && (key != "" || !s.NoGuests):
		return "", nil
	case member:
		return "no_key", domain.Refusal("this arcade has no guests: make an SSH key with ssh-keygen, or in a browser allow its cookie, and come again")
	case strings.HasPrefix(key, BrowserKey):
		return "not_member", domain.Refusef("this arcade is private, and this browser is not linked to a member; see %s", s.Link("/"))
	case key == "":
		return "not_member", domain.Refusef("this arcade is private, and you came without an SSH key. Make one with ssh-keygen, and send its .pub file to %s", s.WhomToAsk())
	}
	return "not_member", domain.Refusef("this arcade is private. To get in, send the .pub file of your key to %s.\nYou came with %s\n%s", s.WhomToAsk(), key, ChooseKey)
}

func errBanned(terms domain.BanTerms) error {
	message := "you are banned from this arcade"
	if !terms.Until.IsZero() {
		message += " for another " + phrase.Until(max(time.Second, time.Until(terms.Until)))
	}
	if terms.Reason != "" {
		message += ": " + terms.Reason
	}
	return domain.Refusal(message)
}

// EnforceAccess ends the visits that may no longer be here. A private arcade's
// browsers take the database to check, so theirs end a moment later.
func (s *Service) EnforceAccess() {
	for _, visit := range s.allVisits() {
		if !s.Private() || !visit.hasBrowserKey() {
			visit.endIfKeptOut()
		}
	}
	s.browsersToCheck.Notify()
}

// endIfKeptOut reports false if the records did not answer. It may wait.
func (v *Visit) endIfKeptOut() (checked bool) {
	reason, err := v.Service.checkAccess(v.account, v.From)
	if reason != "" {
		v.End(err)
	}
	return reason != "" || err == nil
}

// keepCheckingBrowsers sends away each browser whose member has been removed, or
// has unlinked it, until the arcade closes.
func (s *Service) keepCheckingBrowsers() {
	changes, stop := feed.Wakes(&s.browsersToCheck, &s.players.KeysChanged)
	defer stop()
	for s.closing.Err() == nil {
		unchecked := func(v *Visit) bool { return v.hasBrowserKey() && !v.endIfKeptOut() }
		if slices.ContainsFunc(s.allVisits(), unchecked) {
			s.browsersToCheck.Notify()
		}
		select {
		case <-time.After(browserCheckGap):
		case <-s.closing.Done():
		}
		select {
		case <-changes:
		case <-s.closing.Done():
		}
	}
}

// MayLook reports whether a browser may see a private arcade's names, boards
// and runs. It fails if the records do not answer. It may wait.
func (s *Service) MayLook(ctx context.Context, fingerprint string, from netip.Addr) (bool, error) {
	if fingerprint == "" {
		return false, nil
	}
	client := s.Connect(ctx, fingerprint, from)
	defer client.Close()
	reason, err := s.checkAccess(client.account, from)
	if reason != "" {
		return false, nil
	}
	return err == nil, err
}

// LinkBrowser enters a member's link code for a browser that cannot yet get in to do so itself. It may wait.
func (s *Service) LinkBrowser(ctx context.Context, fingerprint string, from netip.Addr, code string) error {
	client := s.Connect(ctx, fingerprint, from)
	defer client.Close()
	if reason, err := s.checkAccess(client.account, from); reason != "not_member" {
		return err
	}
	if fingerprint == "" {
		return domain.Refusal("this browser did not keep the arcade's cookie: allow it, and enter the code again")
	}
	if _, err := client.account.Link(ctx, code, client.account.Origin); err != nil {
		return err
	}
	if member, err := s.isMember(client.account); err != nil || member {
		return err
	}
	return domain.Refusef("that code was not a member's; ask %s", s.WhomToAsk())
}
