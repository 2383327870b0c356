package e2e_test

import (
	"strings"
	"testing"
)

func TestABanSparesTheOtherSideOfARecentLink(t *testing.T) {
	atVenue(t, func(v *venue) {
		admin := v.admin()
		pest, victim := v.player("pest"), v.player("victim")
		victim.Output("link " + v.object(pest, "link").Text("code"))
		if said := admin.Output("admin ban pest"); !strings.Contains(said, "between pest, who is banned, and victim, who is not") {
			v.Errorf("the admin was told %q", said)
		}
		v.has(v.object(v.Connect(victim.Key), "me"), "name=victim")
	})
}
