package main

import (
	"bytes"
	"errors"
	"os"
	"strings"
	"testing"
	"testing/fstest"
)

func TestLicencesAndNoticesOfLinkedFoldersAreGathered(t *testing.T) {
	root := t.TempDir()
	err := os.CopyFS(root, fstest.MapFS{
		"LICENSE.md":         {Data: []byte("the licence")},
		"NOTICE":             {Data: []byte("the notice")},
		"license.go":         {Data: []byte("unwanted code")},
		"linked/SUB-LICENCE": {Data: []byte("a part's licence")},
		"other/LICENSE":      {Data: []byte("unwanted part")},
		"bare/NOTICE":        {Data: []byte("unwanted notice")},
	})
	if err != nil {
		t.Fatal(err)
	}
	var text bytes.Buffer
	if err := (source{root, map[string]bool{".": true, "linked": true}}).write(&text, "module v1"); err != nil {
		t.Fatal(err)
	}
	for _, want := range []string{"module v1", "the licence", "the notice", "a part's licence"} {
		if !strings.Contains(text.String(), want) || strings.Contains(text.String(), "unwanted") {
			t.Errorf("want %q and nothing unwanted in:\n%s", want, &text)
		}
	}
	if err := (source{root, map[string]bool{"bare": true}}).write(&text, "module v1"); !errors.Is(err, errNoLicence) {
		t.Errorf("with only a notice: %v", err)
	}
}
