package service_test

import (
	"net/netip"
	"testing"
	"time"

	"example.com/arcade/arcade/internal/service"
)

// linkedBrowser makes the arcade private, for ada, and brings in a browser of hers.
func (r rig) linkedBrowser() (ada, browser *service.Visit) {
	r.Service.SetMembers([]string{"SHA256:ada"})
	ada = r.named("ada")
	code, err := ada.LinkCode()
	r.ok(err)
	from := netip.MustParseAddr("192.0.2.2")
	r.ok(r.Service.LinkBrowser(r.Context(), "browser:laptop", from, code))
	browser, err = r.Service.Connect(r.Context(), "browser:laptop", from).Enter()
	r.ok(err)
	r.Pass(time.Minute)
	r.ok(browser.Dismissal())
	return ada, browser
}

func TestABrowserThatIsPartedFromItsMemberIsSentAway(t *testing.T) {
	for name, part := range map[string]func(*service.Visit) error{
		"unlink": func(ada *service.Visit) error { _, err := ada.Unlink("browser:laptop"); return err },
		"forget": func(ada *service.Visit) error { _, err := ada.Forget(); return err },
	} {
		t.Run(name, func(t *testing.T) {
			withRig(t, func(r rig) {
				ada, browser := r.linkedBrowser()
				r.ok(part(ada))
				r.Pass(2 * time.Second)
				r.refused(browser.Dismissal(), "not linked to a member")
				r.ok(ada.Dismissal())
			})
		})
	}
}

func TestAMemberWhoIsRemovedDuringAnOutageLosesTheirBrowserAfterIt(t *testing.T) {
	withRig(t, func(r rig) {
		ada, browser := r.linkedBrowser()
		r.SQL(`ALTER TABLE player_keys RENAME TO away`)
		r.Service.SetMembers(nil)
		r.Service.EnforceAccess()
		r.refused(ada.Dismissal(), "private")
		r.Pass(10 * time.Second)
		r.ok(browser.Dismissal())
		r.SQL(`ALTER TABLE away RENAME TO player_keys`)
		r.Pass(2 * time.Second)
		r.refused(browser.Dismissal(), "not linked to a member")
	})
}
