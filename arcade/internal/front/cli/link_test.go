package cli

import (
	"net/netip"
	"strings"
	"testing"

	"example.com/arcade/arcade/internal/domain"
	"example.com/arcade/arcade/internal/term/terminal"
)

func TestLinkSaysHowLongTheCodeLasts(t *testing.T) {
	h := openHall(t, "arcade.test")
	for key, want := range map[string]string{"": "seven days", "SHA256:ada": "ten minutes"} {
		account := h.Club.Enter(t.Context(), key)
		must(account.Save(t.Context(), domain.Run{Game: "snake", Mode: "classic", Score: 1}, nil))
		visit := must(h.Enter(account, netip.Addr{}))
		var out strings.Builder
		New(Options{}).Run(visit, &terminal.Terminal{Out: &out, Err: &out}, "link")
		visit.Close()
		if !strings.Contains(out.String(), want) {
			t.Errorf("key %q was told %q, want %s", key, out.String(), want)
		}
	}
}
