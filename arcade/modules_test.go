package arcade_test

import (
	"os/exec"
	"strings"
	"testing"
)

// SQLite is generated against one version of libc, and may misbehave with any
// other. Another dependency, such as goose, can raise it unnoticed.
func TestLibcIsTheVersionThatSQLitePins(t *testing.T) {
	ask := func(args ...string) string {
		out, err := exec.CommandContext(t.Context(), "go", args...).Output()
		if err != nil {
			t.Fatalf("go %v: %v", args, err)
		}
		return strings.TrimSpace(string(out))
	}
	used := ask("list", "-m", "modernc.org/libc")
	wanted := ask("mod", "edit", "-print", ask("list", "-m", "-f", "{{.GoMod}}", "modernc.org/sqlite"))
	if !strings.Contains(strings.Join(strings.Fields(wanted), " "), used+" ") {
		t.Errorf("the build uses %s, but modernc.org/sqlite asks for:\n%s", used, wanted)
	}
}
