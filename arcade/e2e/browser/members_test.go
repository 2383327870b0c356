package browser_test

import (
	"os"
	"path/filepath"
	"testing"

	"golang.org/x/crypto/ssh"

	"example.com/arcade/arcade"
	"example.com/arcade/arcade/internal/arcadetest"
	"example.com/arcade/arcade/internal/arcadetest/chromium"
)

func TestABrowserPlaysAtAPrivateArcadeOnceLinked(t *testing.T) {
	t.Parallel()
	key, members := arcadetest.NewKey(t), filepath.Join(t.TempDir(), "members")
	check(t, os.WriteFile(members, ssh.MarshalAuthorizedKey(key.PublicKey()), 0o600))
	server := arcadetest.Start(t, func(c *arcade.Config) { c.Members, c.Contact = members, "it@example.com" })
	open(t, server, "/play/guess", headerFor(server.Web)).hears("not linked to a member")

	var link arcadetest.Event
	server.Connect(t, key).JSON("link --json", &link)
	tab := chromium.New(t, chromium.Phone).Visit(server.Web + "/play/2048").Shows("it@example.com")
	tab.Expected = "status of 403"
	enter := func(code string) *chromium.Tab { return tab.TapIn("input", "").Compose(code).Button("Let me in") }
	enter("wrong").Shows("wrong, used or out of date").Picture("stranger-phone")
	enter(link.Text("code")).Shows("Slide equal")

	check(t, os.WriteFile(members, nil, 0o600))
	server.Reload()
	tab.Shows("not linked to a member")
}
