package arcade_test

import (
	"go/token"
	"os/exec"
	"reflect"
	"slices"
	"strings"
	"testing"

	"example.com/arcade/arcade/internal/service"
)

const (
	module   = "example.com/arcade/"
	internal = "arcade/internal/"
)

// layers go from the bottom up, without the internal prefix. A package, with
// those below its folder, may import only from lower layers and from its own folder.
var layers = [][]string{
	{"engine", "hostkeys", "domain", "feed", "alarm", "admins", "phrase", "memory", "webhook", "freeport"},
	{"names", "metrics", "leaderboard", "term", "lag", "gate"},
	{"store", "cmdline"},
	{"players", "backup", "game", "nodes"},
	{"run"},
	{"service"},
	{"front/tui", "front/cli", "front/sshd", "front/web", "front/relay", "games"},
	{"arcade"},
	{"cmd", "docs", "arcadetest", "arcade/e2e"},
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

// eachImport goes through the imports of all but tests. Our own packages are named as in layers.
func eachImport(t *testing.T, check func(pkg, imported string, ours bool)) {
	out, err := exec.CommandContext(t.Context(), "go", "list", "-f", `{{.ImportPath}} {{join .Imports " "}}`, module+"...").Output()
	if err != nil {
		t.Fatal(err)
	}
	short := func(path string) string { return strings.TrimPrefix(strings.TrimPrefix(path, module), internal) }
	for line := range strings.Lines(string(out)) {
		fields := strings.Fields(line)
		for _, path := range fields[1:] {
			check(short(fields[0]), short(path), strings.HasPrefix(path, module))
		}
	}
}

func TestImportsPointOneWay(t *testing.T) {
	eachImport(t, func(pkg, imported string, ours bool) {
		layer, folder := place(pkg)
		if otherLayer, otherFolder := place(imported); layer < 0 || ours && otherLayer >= layer && otherFolder != folder {
			t.Errorf("%s, in layer %d, imports %s, which is not below it", pkg, layer, imported)
		}
	})
}

func TestTheTerminalToolkitKnowsNoArcade(t *testing.T) {
	eachImport(t, func(pkg, imported string, ours bool) {
		if _, folder := place(pkg); folder == "term" && ours && imported != "feed" && imported != "term" {
			t.Errorf("%s imports %s", pkg, imported)
		}
	})
}

func TestEnginesArePure(t *testing.T) {
	eachImport(t, func(pkg, imported string, ours bool) {
		root, _, _ := strings.Cut(imported, "/")
		impure := strings.Contains(root, ".") || imported == "crypto/rand" || slices.Contains([]string{"os", "io", "net", "log", "syscall"}, root)
		if _, folder := place(pkg); folder == "engine" && pkg != "engine/enginetest" && !ours && impure {
			t.Errorf("%s imports %s: engines have no I/O, no outside chance and no libraries", pkg, imported)
		}
	})
}

func TestOnlyAGamesOwnFolderKnowsIt(t *testing.T) {
	eachImport(t, func(pkg, imported string, ours bool) {
		engine, isEngine := strings.CutPrefix(imported, "engine/")
		// The benchmark is no part of the arcade: it has a Snake of its own, to compare with.
		if ours && isEngine && !strings.HasPrefix(engine, "internal/") && pkg != "games/"+engine && !strings.HasPrefix(pkg, "cmd/arcade-bench/") {
			t.Errorf("%s imports %s", pkg, imported)
		}
		if ours && strings.HasPrefix(imported, "games/") && pkg != "games" {
			t.Errorf("%s imports %s, which only the list may", pkg, imported)
		}
	})
}

// behindService are the packages that fronts and games reach only through the service.
var behindService = []string{"store", "leaderboard", "players", "run", "metrics"}

func TestFrontsAndGamesKeepToTheService(t *testing.T) {
	eachImport(t, func(pkg, imported string, ours bool) {
		_, folder := place(pkg)
		isGame := folder == "game" || folder == "games" || folder == "term"
		if ours && (isGame || strings.HasPrefix(folder, "front/")) && slices.Contains(behindService, imported) || ours && isGame && imported == "service" {
			t.Errorf("%s imports %s", pkg, imported)
		}
	})
}

// A front could use a value without importing its package, so the service must hand none out.
func TestTheServiceHandsOutNothingThatIsBehindIt(t *testing.T) {
	seen := map[reflect.Type]bool{}
	var walk func(path string, typ reflect.Type)
	walk = func(path string, typ reflect.Type) {
		pkg, ours := strings.CutPrefix(typ.PkgPath(), module+internal)
		if seen[typ] || !ours && typ.PkgPath() != "" {
			return
		}
		if seen[typ] = true; slices.Contains(behindService, pkg) {
			t.Errorf("%s is a %s", path, typ)
			return
		}
		switch typ.Kind() {
		case reflect.Pointer, reflect.Slice, reflect.Array, reflect.Map, reflect.Chan:
			walk(path, typ.Elem())
		case reflect.Func:
			for _, passed := range slices.Concat(slices.Collect(typ.Ins()), slices.Collect(typ.Outs())) {
				walk(path+"()", passed)
			}
		case reflect.Struct:
			for _, field := range reflect.VisibleFields(typ) {
				if token.IsExported(field.Name) {
					walk(path+"."+field.Name, field.Type)
				}
			}
		}
		for method := range typ.Methods() {
			walk(path+"."+method.Name, method.Type)
		}
	}
	walk("Service", reflect.TypeFor[*service.Service]())
	if !seen[reflect.TypeFor[service.Admin]()] {
		t.Error("the walk did not get from the service to a visit's admin")
	}
}
