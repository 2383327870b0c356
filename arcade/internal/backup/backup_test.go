package backup

import (
	"archive/tar"
	"bytes"
	"compress/gzip"
	"context"
	"errors"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync/atomic"
	"testing"
)

var known = []string{"one", "two"}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func content(name string) string { return strings.Repeat(name+" is here\n", 100) }

func packed(t *testing.T) []byte {
	t.Helper()
	var paths []string
	for _, name := range known {
		paths = append(paths, filepath.Join(t.TempDir(), name))
		must(t, os.WriteFile(paths[len(paths)-1], []byte(content(name)), 0o644))
	}
	var archive bytes.Buffer
	must(t, Pack(t.Context(), &archive, paths, new(atomic.Int64)))
	return archive.Bytes()
}

func archiveOf(t *testing.T, headers ...tar.Header) []byte {
	t.Helper()
	var out bytes.Buffer
	zipped := gzip.NewWriter(&out)
	archive := tar.NewWriter(zipped)
	for _, header := range headers {
		must(t, archive.WriteHeader(&header))
	}
	must(t, errors.Join(archive.Close(), zipped.Close()))
	return out.Bytes()
}

// intact unpacks an archive, and fails the test if that succeeds with other content.
func intact(t *testing.T, archive []byte) error {
	t.Helper()
	dir := t.TempDir()
	names, err := Unpack(t.Context(), bytes.NewReader(archive), dir, known)
	if err != nil {
		return err
	}
	if !slices.Equal(names, known) {
		t.Fatalf("unpacked %v", names)
	}
	for _, name := range names {
		if got, _ := os.ReadFile(filepath.Join(dir, name)); string(got) != content(name) {
			t.Fatalf("%s holds %.40q", name, got)
		}
	}
	return nil
}

func TestRoundTrip(t *testing.T) { must(t, intact(t, packed(t))) }

func TestDamageIsNeverUnpackedAsGood(t *testing.T) {
	whole := packed(t)
	for i := 0; i < len(whole); i += 3 {
		if err := intact(t, whole[:len(whole)-1-i]); !errors.Is(err, errDamaged) && !errors.Is(err, errForeign) {
			t.Errorf("with %d bytes cut off: %v", i+1, err)
		}
		flipped := slices.Clone(whole)
		flipped[i] ^= 0x10
		// A few bits of gzip's header mean nothing.
		if err := intact(t, flipped); err != nil && !errors.Is(err, errDamaged) && !errors.Is(err, errForeign) {
			t.Errorf("with byte %d changed: %v", i, err)
		}
	}
}

func TestOnlyKnownPlainFilesComeOut(t *testing.T) {
	for name, archive := range map[string][]byte{
		"empty":        nil,
		"text":         []byte("SQLite format 3\x00 and so on"),
		"another name": archiveOf(t, tar.Header{Name: "three"}),
		"a way out":    archiveOf(t, tar.Header{Name: "../one"}),
		"absolute":     archiveOf(t, tar.Header{Name: "/one"}),
		"a link":       archiveOf(t, tar.Header{Name: "one", Typeflag: tar.TypeSymlink, Linkname: "two"}),
		"twice":        archiveOf(t, tar.Header{Name: "one"}, tar.Header{Name: "one"}),
	} {
		outer := t.TempDir()
		must(t, os.Mkdir(filepath.Join(outer, "inner"), 0o700))
		_, err := Unpack(t.Context(), bytes.NewReader(archive), filepath.Join(outer, "inner"), known)
		if beside, _ := os.ReadDir(outer); !errors.Is(err, errForeign) || len(beside) != 1 {
			t.Errorf("%s: %v, leaving %v", name, err, beside)
		}
	}
}

func TestAnArchiveRepackedWithTar(t *testing.T) {
	archive := archiveOf(t, tar.Header{Name: "./", Typeflag: tar.TypeDir}, tar.Header{Name: "./two"})
	if names, err := Unpack(t.Context(), bytes.NewReader(archive), t.TempDir(), known); err != nil || !slices.Equal(names, []string{"two"}) {
		t.Errorf("got %v, %v", names, err)
	}
}

func TestAnInterruptionIsNotCalledDamage(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	if _, err := Unpack(ctx, bytes.NewReader(packed(t)), t.TempDir(), known); !errors.Is(err, context.Canceled) {
		t.Errorf("got %v", err)
	}
}
