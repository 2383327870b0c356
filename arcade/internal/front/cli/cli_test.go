package cli

import (
	"io"
	"net/netip"
	"path/filepath"
	"reflect"
	"strings"
	"testing"
	"unicode"

	"charm.land/log/v2"

	"example.com/arcade/arcade/internal/cmdline"
	"example.com/arcade/arcade/internal/domain"
	"example.com/arcade/arcade/internal/game"
	"example.com/arcade/arcade/internal/games"
	"example.com/arcade/arcade/internal/metrics"
	"example.com/arcade/arcade/internal/players"
	"example.com/arcade/arcade/internal/service"
	"example.com/arcade/arcade/internal/store"
	"example.com/arcade/arcade/internal/term"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func openArcade(t testing.TB, address string) *service.Service {
	records := must(store.OpenSQLite(t.Context(), filepath.Join(t.TempDir(), "arcade.db")))
	registry := must(players.Open(t.Context(), records, players.Options{NoRateLimits: true}))
	t.Cleanup(func() {
		registry.Close()
		_ = records.Close()
	})
	return must(service.New(registry, metrics.New(), service.Options{Games: games.All(), Log: log.New(io.Discard), Address: address}))
}

// onScreen runs a guest's command on a terminal that can draw, with screen as the full-screen front.
func onScreen(t testing.TB, arcade *service.Service, command string, screen func(*service.Visit, service.Opening) error) (status int, output string) {
	client := arcade.Connect(t.Context(), "", netip.Addr{})
	defer client.Close()
	visit := must(client.Enter())
	defer visit.Close()
	var out strings.Builder
	terminal := &term.Terminal{In: strings.NewReader(""), Out: &out, Err: &out, TTY: true}
	terminal.Env.Set("TERM", "xterm")
	commands := must(New(arcade.Games, func(v *service.Visit, _ *term.Terminal, o service.Opening) error { return screen(v, o) }))
	return commands.Run(visit, terminal, command), out.String()
}

func TestATerminalOpensTheFullScreenUnlessAFlagSaysOtherwise(t *testing.T) {
	arcade := openArcade(t, "arcade.test")
	for command, want := range map[string]*service.Opening{
		"":                                   {},
		" \r":                                {},
		"SNAKE --mode Wrap --speed 9":        {Play: &service.Request{Game: "snake", Mode: "Wrap", Options: map[string]int{"speed": 9}}},
		"guess --digits 3 --seed 0":          {Play: &service.Request{Game: "guess", Options: map[string]int{"digits": 3}, Seed: new(uint64(0))}},
		"daily snake":                        {Play: &service.Request{Game: "snake", Mode: "daily"}},
		"guess --mode daily":                 {Play: &service.Request{Game: "guess", Mode: "daily", Options: map[string]int{}}},
		"replay abc":                         {Replay: "abc"},
		"challenge abc":                      {Play: &service.Request{Challenge: "abc"}},
		"watch Ada":                          {Watch: "Ada"},
		"watch -- --ada":                     {Watch: "--ada"},
		`duel Guess --room "Tea Time"`:       {Play: &service.Request{Game: "Guess", Mode: "duel", Room: "Tea Time"}},
		"snake --mode duel":                  {Play: &service.Request{Game: "snake", Mode: "duel", Options: map[string]int{}}},
		"arena":                              {Play: &service.Request{Game: "snake", Mode: "arena"}},
		"snake --plain":                      nil,
		"--json guess":                       nil,
		"--plain":                            nil,
		"top":                                nil,
		"snake --mode daily --seed 1 --help": nil,
	} {
		var got *service.Opening
		status, output := onScreen(t, arcade, command, func(_ *service.Visit, opening service.Opening) error {
			got = &opening
			return nil
		})
		if status != 0 || !reflect.DeepEqual(got, want) || (output == "") != (want != nil) {
			t.Errorf("%q opened %+v, with status %d and output %q", command, got, status, output)
		}
	}
}

func TestWhatEndsTheFullScreenIsReported(t *testing.T) {
	arcade := openArcade(t, "arcade.test")
	status, output := onScreen(t, arcade, "replay x", func(*service.Visit, service.Opening) error { return domain.Refusal("no such run") })
	if status != 1 || output != "arcade: no such run\r\n" {
		t.Errorf("a refusal gave %d and %q", status, output)
	}
	status, output = onScreen(t, arcade, "", func(*service.Visit, service.Opening) error { return io.ErrUnexpectedEOF })
	if status != 1 || strings.Contains(output, "EOF") {
		t.Errorf("an internal error gave %d and %q", status, output)
	}
}

func TestAGuestWhoIsSentAwayInMidRunGetsACodeExceptInLocalPlay(t *testing.T) {
	for address, wantCode := range map[string]bool{"arcade.test": true, "": false} {
		arcade := openArcade(t, address)
		status, output := onScreen(t, arcade, "", func(visit *service.Visit, _ service.Opening) error {
			defer visit.End(service.ErrClosing)
			return must(visit.Play(service.Request{Game: "guess", Mode: "marathon", Seed: new(uint64(1))}, game.FullScreen)).Send(game.Input{Text: "7356"})
		})
		if status != 1 || strings.Contains(output, " link ") != wantCode || !strings.HasSuffix(output, service.ErrClosing.Error()+"\r\n") {
			t.Errorf("at %q the status is %d and the output %q", address, status, output)
		}
	}
}

func TestLocalPlaySaysWhatNeedsOtherPeople(t *testing.T) {
	arcade := openArcade(t, "")
	for _, command := range []string{"live", "watch Ada", "link", "unlink x", "duel guess --room x"} {
		if status, output := onScreen(t, arcade, command, nil); status != 1 || !strings.Contains(output, "local play has none") {
			t.Errorf("%s gave %d and %q", command, status, output)
		}
	}
	if status, output := onScreen(t, arcade, "duel guess --plain", nil); status != 0 || !strings.Contains(output, "duel against bot-") {
		t.Errorf("a duel gave %d and %q", status, output)
	}
}

func TestAGameCannotTakeTheNameOfACommandOrAFlag(t *testing.T) {
	for want, change := range map[string]func(*game.Definition){
		`"top"`:  func(def *game.Definition) { def.Name = "top" },
		`"help"`: func(def *game.Definition) { def.Commands = []game.Command{{Command: spec{Name: "help"}}} },
		"--bots": func(def *game.Definition) { def.Options = []game.Option{{Name: "bots", Most: 3}} },
		"--seed": func(def *game.Definition) { def.Options = []game.Option{{Name: "seed", Most: 3}} },
	} {
		list := games.All()
		change(list[0])
		if _, err := New(list, nil); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want an error about %s", err, want)
		}
	}
}

func TestLinkSaysHowLongTheCodeLasts(t *testing.T) {
	arcade := openArcade(t, "arcade.test")
	for key, want := range map[string]string{"": "seven days", "SHA256:ada": "ten minutes"} {
		visit := must(arcade.Connect(t.Context(), key, netip.Addr{}).Enter())
		must(visit.Play(service.Request{Game: "guess"}, game.Plain)).Finish()
		var out strings.Builder
		must(New(arcade.Games, nil)).Run(visit, &term.Terminal{Out: &out, Err: &out}, "link")
		visit.Close()
		if !strings.Contains(out.String(), want) {
			t.Errorf("key %q was told %q, want %s", key, out.String(), want)
		}
	}
}

func FuzzOfflineCommands(f *testing.F) {
	for _, seed := range []string{"check 8/(3-8/3) 3,3,8,8", "solve --json=\x1b 1", "check --\u202e -- --json", "solve a j q k -h", "\x9b"} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, line string) {
		var stdout, stderr strings.Builder
		status := Offline(games.All(), cmdline.Split(line), &stdout, &stderr)
		if status < 0 || status > 2 || status == 2 && stderr.Len() == 0 {
			t.Errorf("%q gave status %d and %q", line, status, stderr.String())
		}
		if text := stdout.String() + stderr.String(); strings.ContainsFunc(text, func(r rune) bool { return r != '\n' && !unicode.IsGraphic(r) }) {
			t.Errorf("%q printed %q", line, text)
		}
	})
}

func TestACommandHasAtMost4096Bytes(t *testing.T) {
	padded := func(size int) []string {
		return []string{"solve", "3388" + strings.Repeat(" ", size-len("solve 3388"))}
	}
	if within, past := Offline(games.All(), padded(4096), io.Discard, io.Discard), Offline(games.All(), padded(4097), io.Discard, io.Discard); within != 0 || past != 2 {
		t.Errorf("the statuses are %d and %d", within, past)
	}
}

func TestNoCellCanActAsAFormula(t *testing.T) {
	for cell, want := range map[string]string{
		"=1+1": "'=1+1", "+1": "'+1", "-1": "'-1", "@A1": "'@A1", "＝1": "'＝1", "\t=1": "' =1", "\u200b=1": "'=1",
		"": "", "8/(3-8/3)=24": "8/(3-8/3)=24",
	} {
		if got := inert(cell); got != want {
			t.Errorf("inert(%q) = %q, want %q", cell, got, want)
		}
	}
}
