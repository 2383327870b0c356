package service

import (
	"fmt"
	"net/netip"
	"slices"
	"strings"
	"time"

	"example.com/arcade/arcade/internal/domain"
	"example.com/arcade/arcade/internal/names"
	"example.com/arcade/arcade/internal/phrase"
)

// longestBan keeps the end of a ban within the dates that can be stored.
const longestBan = 100 * 365 * 24 * time.Hour

// BanTarget is a player's name, or else a range of addresses.
type BanTarget struct {
	name      string
	addresses netip.Prefix
}

// ParseBanTarget reads a name, an address or a CIDR range.
func ParseBanTarget(typed string) (BanTarget, error) {
	typed = strings.TrimSpace(typed)
	text := names.Key(typed)
	// No name holds any of these.
	if !strings.ContainsAny(text, "./:") {
		return BanTarget{name: typed}, nil
	}
	addresses, err := domain.ParseRange(text)
	if err != nil {
		return BanTarget{}, domain.Refusef("%s is no name, address or CIDR range", names.Quote(typed))
	}
	if !strings.Contains(text, "/") {
		addresses = domain.Origin(addresses.Addr()) // as every limit takes a lone address
	}
	return BanTarget{addresses: addresses}, nil
}

func (t BanTarget) String() string {
	if t.addresses.IsValid() {
		return t.addresses.String()
	}
	return names.Printable(t.name)
}

// Ban keeps a target out for a time, or with 0 for ever, and says in sentences what it did.
func (a Admin) Ban(target BanTarget, length time.Duration, reason string) (report []string, err error) {
	terms, lasts := domain.BanTerms{Reason: reason}, "ever"
	if length = min(length, longestBan); length > 0 {
		terms.Until, lasts = time.Now().Add(length), phrase.Length(max(length, time.Second))
	}
	if target.addresses.IsValid() {
		report = []string{fmt.Sprintf("Banned %s for %s.", target, lasts)}
		if target.addresses.Contains(a.visit.From.Unmap().WithZone("")) {
			report = append(report, "Your own address is in it. Only admins can still come from there.")
		}
		return report, a.BanAddresses(target.addresses, terms)
	}
	banned, err := a.BanPlayer(target.name, terms)
	if err != nil {
		return nil, err
	}
	report = []string{fmt.Sprintf("Banned %s for %s.", banned.Name, lasts)}
	for _, other := range banned.Parted {
		report = append(report, fmt.Sprintf("Undid the recent link between %s, who is banned, and %s, who is not. Either may have played under that name.", banned.Name, other))
	}
	if a.hasAdminKey(banned.Name) {
		report = append(report, "They are hidden, but no ban keeps an admin's key out.")
	}
	return report, nil
}

func (a Admin) hasAdminKey(name string) bool {
	dossier, _, err := a.Dossier(name)
	return err == nil && slices.ContainsFunc(dossier.Keys, func(key domain.Key) bool { return a.isAdminKey(key.Fingerprint) })
}
