package metrics

import (
	"io/fs"
	"os"
	"regexp"
	"strings"
	"testing"
)

// A counter that appears only with its first event hides that event from increase().
func TestEveryRefusalIsCountedFromTheStart(t *testing.T) {
	families, err := New().Registry.Gather()
	if err != nil {
		t.Fatal(err)
	}
	shown := map[string]bool{}
	for _, family := range families {
		if family.GetName() == "arcade_refusals_total" {
			for _, series := range family.GetMetric() {
				shown[series.GetLabel()[0].GetValue()] = true
			}
		}
	}
	use := regexp.MustCompile(`(?:\.Refused\(|\.drop\(|refusal\{)"(\w+)"|return "(\w+)", domain\.Refus`)
	internal, uses := os.DirFS(".."), 0
	err = fs.WalkDir(internal, ".", func(path string, _ fs.DirEntry, err error) error {
		if err != nil || !strings.HasSuffix(path, ".go") || strings.HasSuffix(path, "_test.go") {
			return err
		}
		code, err := fs.ReadFile(internal, path)
		for _, found := range use.FindAllStringSubmatch(string(code), -1) {
			uses++
			if reason := found[1] + found[2]; !shown[reason] {
				t.Errorf("%s counts %q: add it to refusalReasons", path, reason)
			}
		}
		return err
	})
	if err != nil || uses == 0 {
		t.Fatalf("found %d reasons in the code: %v", uses, err)
	}
}
