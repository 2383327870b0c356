package e2e_test

import (
	"os"
	"testing"

	"example.com/arcade/arcade"
)

func TestAnEmptiedMembersFileIsWarnedOf(t *testing.T) {
	t.Parallel()
	server, member := privateArcade(t, func(*arcade.Config) {})
	succeed(t, os.WriteFile(server.Config.Members, []byte("# nobody\n"), 0o600))
	server.Reload()
	server.Log.WaitFor(t, "the file lists no key, so there are no members")
	expectExit(t, member.Run("me", ""), 1, "private")
}
