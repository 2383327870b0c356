package cli

import (
	"io"
	"net/netip"
	"testing"

	"example.com/arcade/arcade/internal/term/terminal"
)

func TestBanPrefersTheStoredPlayerToANamesake(t *testing.T) {
	h := openHall(t, "arcade.test")
	bystander, pest := h.Club.Enter(t.Context(), "SHA256:bystander"), h.Club.Enter(t.Context(), "SHA256:pest")
	visit := must(h.Enter(bystander, netip.Addr{}))
	defer visit.Close()
	name := bystander.Player().Name
	if err := pest.Rename(t.Context(), name); err != nil {
		t.Fatal(err)
	}
	s := &session{visit: visit, term: &terminal.Terminal{Out: io.Discard}, call: call{operands: []string{name}}}
	if err := s.ban(); err != nil || !pest.Banned() || bystander.Banned() {
		t.Errorf("error %v; pest banned: %t; bystander banned: %t", err, pest.Banned(), bystander.Banned())
	}
}
