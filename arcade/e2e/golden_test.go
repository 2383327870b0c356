package e2e_test

import (
	"fmt"
	"hash/fnv"
	"image"
	"image/png"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	uv "github.com/charmbracelet/ultraviolet"
	"github.com/charmbracelet/x/vt"
	"github.com/rogpeppe/go-internal/diff"
	"github.com/rogpeppe/go-internal/txtar"

	"example.com/arcade/arcade/internal/arcadetest"
	"example.com/arcade/arcade/internal/arcadetest/picture"
)

// A golden test plays one story on each of these terminals, and pins what they
// show in testdata/screens. ARCADE_WRITE_GOLDEN=1 rewrites that, and
// ARCADE_TEST_PICTURES=DIR draws every pinned screen there. With -short, a story
// that is only checked is played on the first terminal alone.
var goldenTerminals = []arcadetest.Terminal{
	{Term: "xterm-256color", Width: 40, Height: 20},
	{Term: "xterm-256color", Width: 80, Height: 24},
	{Term: "xterm-256color", Width: 200, Height: 55},
	{Term: "xterm", Width: 80, Height: 24},
	{Term: "vt100", Width: 80, Height: 24},
	{Term: "vt100", Width: 40, Height: 20},
}

// What a terminal answers when it is asked for its background.
const (
	darkBackground  = "\x1b]11;rgb:1a1a/1a1a/1e1e\a"
	lightBackground = "\x1b]11;rgb:ffff/ffff/ffff\x1b\\"
)

// gallery is a venue whose every game and daily comes out the same each time.
type gallery struct {
	*venue
	terminal arcadetest.Terminal
	pinned   *txtar.Archive
	camera   *picture.Camera
	// pictures has, for each screen, a dark and a light one on each terminal.
	pictures map[string][][2]*image.RGBA
}

func pinScreens(t *testing.T, name string, story func(g *gallery)) {
	t.Helper()
	t.Parallel()
	g := &gallery{pinned: new(txtar.Archive), pictures: map[string][][2]*image.RGBA{}}
	folder := os.Getenv("ARCADE_TEST_PICTURES")
	if folder != "" {
		var err error
		if g.camera, err = picture.NewCamera(); err != nil {
			t.Fatal(err)
		}
	}
	path, terminals := filepath.Join("testdata", "screens", name+".txtar"), goldenTerminals
	short := testing.Short() && folder == "" && os.Getenv("ARCADE_WRITE_GOLDEN") == ""
	if short {
		terminals = terminals[:1]
	}
	for _, g.terminal = range terminals {
		atVenue(t, func(v *venue) {
			g.venue = v
			story(g)
		})
	}
	for screen, taken := range g.pictures {
		const dark, light = 0, 1
		save := func(suffix string, rows ...[]*image.RGBA) {
			savePNG(t, filepath.Join(folder, name+"-"+screen+suffix+".png"), picture.Sheet(rows...))
		}
		if len(taken) != len(goldenTerminals) {
			t.Fatalf("%s is pinned %d times, and not once on each terminal", screen, len(taken))
		}
		save("", []*image.RGBA{taken[0][dark], taken[1][dark], taken[3][dark]},
			[]*image.RGBA{taken[0][light], taken[1][light], taken[3][light]}, []*image.RGBA{taken[5][dark], taken[4][dark]})
		save(".large-dark", taken[2][:1])
		save(".large-light", taken[2][1:])
	}
	if short {
		// The other terminals' screens stand as they were pinned.
		pinned, err := txtar.ParseFile(path)
		if err != nil {
			t.Fatal(err)
		}
		g.pinned.Files = append(g.pinned.Files, pinned.Files[len(pinned.Files)/len(goldenTerminals):]...)
	}
	compareGolden(t, path, txtar.Format(g.pinned))
}

func compareGolden(t *testing.T, path string, got []byte) {
	t.Helper()
	if os.Getenv("ARCADE_WRITE_GOLDEN") != "" {
		if err := os.WriteFile(path, got, 0o644); err != nil {
			t.Fatal(err)
		}
	}
	want, err := os.ReadFile(path)
	if changes := diff.Diff(path, want, "now", got); err != nil || changes != nil {
		t.Errorf("the screens have changed (%v); if that is meant, run with ARCADE_WRITE_GOLDEN=1:\n%.6000s", err, changes)
	}
}

func savePNG(t *testing.T, path string, sheet image.Image) {
	t.Helper()
	file, err := os.Create(path)
	if err != nil {
		t.Fatal(err)
	}
	defer func() { _ = file.Close() }()
	if err := png.Encode(file, sheet); err != nil {
		t.Fatal(err)
	}
}

// open sits down at the story's terminal.
func (g *gallery) open(client *arcadetest.Client, command string) seated {
	return g.sitAt(g.terminal, client, command)
}

// pin records a screen as it is at this instant, on a dark and on a light background.
func (g *gallery) pin(s seated, name string) seated {
	g.Helper()
	title := fmt.Sprintf("%s: %s %dx%d", name, g.terminal.Term, g.terminal.Width, g.terminal.Height)
	var text string
	var taken [2]*image.RGBA
	for i, scheme := range []picture.Scheme{picture.Dark, picture.Light} {
		s.press([]string{darkBackground, lightBackground}[i]).Look(func(screen *vt.Emulator) {
			var styles uint32
			text, styles = describe(screen)
			title += fmt.Sprintf(", %s %08x", []string{"dark", "light"}[i], styles)
			if g.camera != nil {
				taken[i] = g.camera.Take(screen, scheme)
			}
		})
	}
	if g.pinned.Files = append(g.pinned.Files, txtar.File{Name: title, Data: []byte(g.repeatable(text))}); g.camera != nil {
		g.pictures[name] = append(g.pictures[name], taken)
	}
	return s
}

var fingerprint = regexp.MustCompile(`SHA256:[\w+/]+`)

// repeatable hides what is different every time: keys, and the ids of runs.
func (g *gallery) repeatable(text string) string {
	for _, id := range g.RunIDs() {
		text = strings.ReplaceAll(text, id, strings.Repeat("x", len(id)))
	}
	return fingerprint.ReplaceAllString(text, "SHA256:…")
}

// describe gives a screen's text, and a checksum of how it all looks.
func describe(screen *vt.Emulator) (text string, styles uint32) {
	var all strings.Builder
	sum := fnv.New32a()
	for y := range screen.Height() {
		var row strings.Builder
		for x := range screen.Width() {
			cell := screen.CellAt(x, y)
			style := cell.Style
			if cell.Content == " " && style.Attrs&uv.AttrReverse == 0 {
				style = uv.Style{Bg: style.Bg, Underline: style.Underline} // all that a blank shows
			}
			fmt.Fprint(sum, style.String(), ";")
			row.WriteString(cell.Content)
		}
		all.WriteString(strings.TrimRight(row.String(), " ") + "\n")
	}
	return all.String(), sum.Sum32()
}

// looks is the screen's text, and the checksum of its colours.
func (s seated) looks() (looks string) {
	s.Look(func(screen *vt.Emulator) { looks = fmt.Sprint(describe(screen)) })
	return looks
}
