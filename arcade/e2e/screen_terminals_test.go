package e2e_test

import (
	"fmt"
	"math/rand/v2"
	"regexp"
	"strings"
	"testing"
	"time"
	"unicode"

	"example.com/arcade/arcade/internal/arcadetest"
	"example.com/arcade/arcade/internal/domain"
	"example.com/arcade/arcade/internal/game"
)

// stillScreens are the ways from the lobby to each screen that has no clock.
var stillScreens = []string{"", "1", "1ap", "2", "3", "3?", "3\x1b0123\rqy", "v", "vr", "w", "b", "h", "p", "p\t", "p\t\t", "p\t\t\t", "pn", "s", "m"}

func TestEveryScreenIsSilentWhenIdleHasHelpRedrawsAndLeavesCleanly(t *testing.T) {
	for _, keys := range stillScreens {
		t.Run(fmt.Sprintf("%q", keys), func(t *testing.T) {
			atVenue(t, func(v *venue) {
				screen := v.sit(v.player("ada"), "").press(strings.Split(keys, "")...)
				v.Pass(5 * time.Second)
				text, sent := screen.Text(), len(screen.Raw())
				if v.Pass(10 * time.Minute); len(screen.Raw()) != sent {
					t.Errorf("an idle screen was sent %q", screen.Raw()[sent:])
				}
				if screen.press(arcadetest.CtrlL); screen.Text() != text || !strings.Contains(screen.Raw()[sent:], "\x1b[2J") {
					t.Errorf("Ctrl-L turned\n%s\ninto\n%s", text, screen.Text())
				}
				if !strings.HasSuffix(keys, "?") {
					screen.press("?")
				}
				screen.shows("Enter close").press(arcadetest.CtrlC)
				if status := screen.Wait(); status != 0 || screen.AltScreen() || screen.CursorHidden() {
					t.Errorf("Ctrl-C left status %d, alternate screen %t, cursor hidden %t", status, screen.AltScreen(), screen.CursorHidden())
				}
			})
		})
	}
}

func TestLookingAroundStoresNothing(t *testing.T) {
	atVenue(t, func(v *venue) {
		client := v.Connect(arcadetest.NewKey(v))
		lobby := v.sit(client, "").press("1", "q", "y", "2", arcadetest.Escape, arcadetest.Escape, "y", "3", arcadetest.Escape, "q", "y", "d", "q", "b", "q", "h", "q", "p", "q")
		name := lobby.find(`Hello, ([\w-]+)`)
		lobby.press("q").Wait()
		if _, err := v.Players.FindPlayer(v.Context(), name); err == nil {
			t.Errorf("%s was stored", name)
		}
	})
}

func TestColourAndCharactersFollowTheClient(t *testing.T) {
	colour := regexp.MustCompile(`\x1b\[(\d+;)*[34]\d(;\d+)*m`)
	for _, client := range []struct {
		terminal      arcadetest.Terminal
		theme         string
		colour, ascii bool
	}{
		{terminal: arcadetest.Terminal{Term: "xterm-256color"}, colour: true},
		{terminal: arcadetest.Terminal{Term: "linux"}, colour: true},
		{terminal: arcadetest.Terminal{Term: "vt100"}, ascii: true},
		{terminal: arcadetest.Terminal{Env: map[string]string{"NO_COLOR": "1"}}},
		{terminal: arcadetest.Terminal{Env: map[string]string{"NO_COLOR": "1"}}, theme: "colorblind"},
		{terminal: arcadetest.Terminal{Env: map[string]string{"LANG": "ja_JP.eucJP"}}, colour: true, ascii: true},
		{theme: "contrast"},
		{theme: "ascii", colour: true, ascii: true},
	} {
		atVenue(t, func(v *venue) {
			ada := v.player("ada")
			if client.theme != "" {
				ada.Output("settings theme " + client.theme)
			}
			var raw string
			for _, keys := range append([]string{"2u+i", "a", "s3 3 8 8"}, stillScreens...) {
				screen := v.sitAt(client.terminal, ada, "").press(strings.Split(keys, "")...)
				v.Pass(500 * time.Millisecond)
				raw += screen.press(arcadetest.CtrlC).Raw()
			}
			ascii := !strings.ContainsFunc(raw, func(r rune) bool { return r > unicode.MaxASCII })
			if colour.MatchString(raw) != client.colour || ascii != client.ascii {
				t.Errorf("%+v got colour %t, ASCII %t", client, colour.MatchString(raw), ascii)
			}
			rich := client.terminal.Term != "linux" && client.terminal.Term != "vt100" && client.terminal.Env["NO_COLOR"] == ""
			if strings.Contains(raw, "\x1b]11;?") != rich || strings.Contains(raw, "8;5;") != (rich && client.colour) {
				t.Errorf("%+v: only a terminal of 256 colours gets them, and is asked for its background", client)
			}
		})
	}
}

func TestRandomKeysAndWindowsBreakNoScreen(t *testing.T) {
	keys := strings.Split("1 2 3 d v a w b h p s r c m o t e l x n y ? ! u i + * / 8 0 q q é 漢 \t \r \r \r \x7f \x1b \x15 \x17 \x1b[A \x1b[B \x1b[C \x1b[D \x1b[F \x1b[H \x1b[6~ \x1b[3~", " ")
	sizes := [][2]int{{80, 24}, {80, 24}, {80, 24}, {40, 20}, {79, 30}, {100, 20}, {1, 1}, {12, 5}}
	for seed := range uint64(thorough(3, 12)) {
		atVenue(t, func(v *venue) {
			chance := rand.New(rand.NewPCG(seed, 0))
			clients := []*arcadetest.Client{v.player("ada"), v.player("山田"), v.Connect(nil)}
			screens := make([]seated, len(clients))
			for range 1200 {
				i := chance.IntN(len(clients))
				if screens[i].Screen == nil || !screens[i].AltScreen() {
					screens[i] = v.sit(clients[i], "")
				}
				switch chance.IntN(40) {
				case 0:
					size := sizes[chance.IntN(len(sizes))]
					screens[i].Resize(size[0], size[1])
				case 1, 2:
					v.Pass(time.Duration(chance.IntN(3000)) * time.Millisecond)
				default:
					screens[i].press(keys[chance.IntN(len(keys))])
				}
			}
			// The venue fails the test if the log holds a panic; every run must also replay.
			v.must(v.Store.EachRun(v.Context(), func(run domain.Run) error {
				def, _ := v.Service.Game(run.Game)
				tape, err := game.NewTape(def, run)
				if err == nil && tape.End().Standing().Score != run.Score {
					err = fmt.Errorf("a %s %s run scored %d, and its replay %d", run.Game, run.Mode, run.Score, tape.End().Standing().Score)
				}
				return err
			}))
		})
	}
}
