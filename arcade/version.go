package arcade

import (
	"cmp"
	"fmt"
	"runtime"
	"runtime/debug"
	"strings"
)

// A release sets these with the linker's -X.
var version, commit string

// Version is one line: the version, the commit, and what it was built with and for.
func Version() string {
	var module, revision, modified string
	if build, ok := debug.ReadBuildInfo(); ok {
		if build.Main.Version != "(devel)" {
			module = strings.TrimPrefix(build.Main.Version, "v")
		}
		for _, setting := range build.Settings {
			switch {
			case setting.Key == "vcs.revision":
				revision = setting.Value
			case setting.Key == "vcs.modified" && setting.Value == "true":
				modified = ", modified"
			}
		}
	}
	return fmt.Sprintf("arcade %s (commit %.12s%s) %s %s/%s", cmp.Or(version, module, "devel"),
		cmp.Or(commit, revision, "unknown"), modified, runtime.Version(), runtime.GOOS, runtime.GOARCH)
}
