// Arcade-notices gathers the licences and notices of all that is linked into a
// binary, for shipping beside it. Run it in the checkout that built the binary:
//
//	arcade-notices BINARY OUTPUT
package main

import (
	"bytes"
	"debug/buildinfo"
	"errors"
	"fmt"
	"maps"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
)

var (
	licenceName = regexp.MustCompile(`(?i)licen[cs]e|^copying`)
	noticeName  = regexp.MustCompile(`(?i)notice|^(patents|copyright|authors)`)
)

func main() {
	if len(os.Args) != 3 {
		fmt.Fprintln(os.Stderr, "usage: arcade-notices BINARY OUTPUT")
		os.Exit(2)
	}
	if err := run(os.Args[1], os.Args[2]); err != nil {
		fmt.Fprintln(os.Stderr, "arcade-notices:", err)
		os.Exit(1)
	}
}

func run(binary, output string) error {
	build, err := buildinfo.ReadFile(binary)
	if err != nil {
		return err
	}
	sources, err := linkedSources(build)
	if err != nil {
		return err
	}
	var text bytes.Buffer
	text.WriteString("The licences and notices of this program, and of all that is linked into it.\n")
	if err := sources[build.Main.Path].write(&text, build.Main.Path); err != nil {
		return err
	}
	// Some packages of Go leave its licence out of GOROOT. The Go project's modules have the same text.
	if err := sources["golang.org/x/sys"].write(&text, "The Go standard library "+build.GoVersion); err != nil {
		return err
	}
	for _, module := range build.Deps {
		if err := sources[module.Path].write(&text, module.Path+" "+module.Version); err != nil {
			return err
		}
	}
	if err := os.MkdirAll(filepath.Dir(output), 0o755); err != nil {
		return err
	}
	return os.WriteFile(output, text.Bytes(), 0o644)
}

// source is where a module's linked code is.
type source struct {
	root string
	// folders are those of the packages and all above them, relative to root.
	folders map[string]bool
}

// linkedSources finds each module's source, by the module's path.
func linkedSources(build *buildinfo.BuildInfo) (map[string]source, error) {
	list := exec.Command("go", "list", "-deps", "-f", "{{if .Module}}{{.Module.Path}}\t{{.Module.Dir}}\t{{.Dir}}{{end}}", build.Path)
	list.Env, list.Stderr = os.Environ(), os.Stderr
	for _, setting := range build.Settings {
		if slices.Contains([]string{"GOOS", "GOARCH", "CGO_ENABLED"}, setting.Key) {
			list.Env = append(list.Env, setting.Key+"="+setting.Value)
		}
	}
	packages, err := list.Output()
	if err != nil {
		return nil, fmt.Errorf("listing the packages: %w", err)
	}
	sources := map[string]source{}
	for line := range strings.Lines(string(packages)) {
		fields := strings.Split(strings.TrimSpace(line), "\t")
		module, root := fields[0], fields[1]
		folder, err := filepath.Rel(root, fields[2])
		if err != nil {
			return nil, err
		}
		if _, seen := sources[module]; !seen {
			sources[module] = source{root, map[string]bool{".": true}}
		}
		for ; folder != "."; folder = filepath.Dir(folder) {
			sources[module].folders[folder] = true
		}
	}
	return sources, nil
}

var errNoLicence = errors.New("no licence file was found")

func (s source) write(text *bytes.Buffer, title string) error {
	fmt.Fprintf(text, "\n==== %s ====\n", title)
	licensed := false
	for _, folder := range slices.Sorted(maps.Keys(s.folders)) {
		entries, err := os.ReadDir(filepath.Join(s.root, folder))
		if err != nil {
			return err
		}
		for _, entry := range entries {
			name := entry.Name()
			isLicence := licenceName.MatchString(name)
			if entry.IsDir() || filepath.Ext(name) == ".go" || !isLicence && !noticeName.MatchString(name) {
				continue
			}
			content, err := os.ReadFile(filepath.Join(s.root, folder, name))
			if err != nil {
				return err
			}
			licensed = licensed || isLicence
			fmt.Fprintf(text, "\n---- %s ----\n\n%s\n", filepath.ToSlash(filepath.Join(folder, name)), content)
		}
	}
	if !licensed {
		return fmt.Errorf("%s: %w", title, errNoLicence)
	}
	return nil
}
