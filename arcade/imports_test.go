package arcade_test

import (
	"os/exec"
	"slices"
	"strings"
	"testing"
)

const module = "example.com/arcade/"

// layers go from the bottom up. A package, with those below its folder, may
// import only from lower layers and from its own folder.
var layers = [][]string{
	{"engine", "hostkeys", "arcade/internal/domain", "arcade/internal/feed", "arcade/internal/term/canvas", "arcade/internal/metrics", "arcade/internal/admins", "arcade/internal/phrase"},
	{"arcade/internal/names", "arcade/internal/leaderboard", "arcade/internal/term/terminal"},
	{"arcade/internal/store", "arcade/internal/term/console"},
	{"arcade/internal/players", "arcade/internal/backup"},
	{"arcade/internal/play"},
	{"arcade/internal/live"},
	{"arcade/internal/hall"},
	{"arcade/internal/front"},
	{"arcade/internal/games"},
	{"arcade"},
	{"cmd", "docs", "arcade/internal/arcadetest", "arcade/e2e"},
}

// place finds the layer of a package, and the folder that puts it there.
func place(pkg string) (layer int, folder string) {
	layer = -1
	for i, folders := range layers {
		for _, candidate := range folders {
			if pkg == candidate || candidate != "arcade" && strings.HasPrefix(pkg, candidate+"/") {
				layer, folder = i, candidate
			}
		}
	}
	return layer, folder
}

func TestImportsPointOneWay(t *testing.T) {
	out, err := exec.CommandContext(t.Context(), "go", "list", "-f", `{{.ImportPath}} {{join .Imports " "}}`, module+"...").Output()
	if err != nil {
		t.Fatal(err)
	}
	for line := range strings.Lines(string(out)) {
		fields := strings.Fields(line)
		pkg := strings.TrimPrefix(fields[0], module)
		layer, folder := place(pkg)
		if layer < 0 {
			t.Errorf("%s is in no layer", pkg)
		}
		for _, path := range fields[1:] {
			imported, ours := strings.CutPrefix(path, module)
			if otherLayer, otherFolder := place(imported); ours && otherLayer >= layer && otherFolder != folder {
				t.Errorf("%s imports %s, which is not below it", pkg, imported)
			}
			if folder == "engine" && pkg != "engine/enginetest" && !ours && !pure(path) {
				t.Errorf("%s imports %s: engines have no I/O, no outside chance and no libraries", pkg, path)
			}
		}
	}
}

func pure(path string) bool {
	root, _, _ := strings.Cut(path, "/")
	return !strings.Contains(root, ".") && path != "crypto/rand" && !slices.Contains([]string{"os", "io", "net", "log", "syscall"}, root)
}
