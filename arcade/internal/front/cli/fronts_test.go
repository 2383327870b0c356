package cli

import (
	"io"
	"net/netip"
	"path/filepath"
	"reflect"
	"strings"
	"testing"

	"charm.land/log/v2"

	"example.com/arcade/arcade/internal/domain"
	"example.com/arcade/arcade/internal/front/cli/narrate"
	"example.com/arcade/arcade/internal/hall"
	"example.com/arcade/arcade/internal/metrics"
	"example.com/arcade/arcade/internal/play"
	"example.com/arcade/arcade/internal/players"
	"example.com/arcade/arcade/internal/store"
	"example.com/arcade/arcade/internal/term/terminal"
	"example.com/arcade/engine/guess"
	"example.com/arcade/engine/snake"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func openHall(t testing.TB, address string) *hall.Hall {
	records := must(store.OpenSQLite(t.Context(), filepath.Join(t.TempDir(), "arcade.db")))
	members := must(players.Open(t.Context(), records, players.Options{NoRateLimits: true}))
	t.Cleanup(func() {
		members.Close()
		_ = records.Close()
	})
	return hall.New(hall.Options{
		Club: members, Log: log.New(io.Discard), Metrics: metrics.New(), Address: address,
		Games: []play.Game{{Rules: snake.Rules(), Title: "Snake", Stepped: true}, {Rules: guess.Rules(), Title: "Guess"}},
	})
}

// onScreen runs a guest's command on a terminal that can draw, with screen as the full-screen front.
func onScreen(t testing.TB, h *hall.Hall, command string, screen func(*hall.Visit, hall.Opening) error) (status int, output string) {
	account := h.Club.Enter(t.Context(), "")
	defer account.Leave()
	visit := must(h.Enter(account, netip.Addr{}))
	defer visit.Close()
	var out strings.Builder
	term := &terminal.Terminal{In: strings.NewReader(""), Out: &out, Err: &out, TTY: true}
	term.Env.Set("TERM", "xterm")
	status = New(Options{
		Narrators:  map[string]func() narrate.Narrator{"snake": narrate.Snake, "guess": narrate.Guess},
		FullScreen: func(v *hall.Visit, _ *terminal.Terminal, o hall.Opening) error { return screen(v, o) },
	}).Run(visit, term, command)
	return status, out.String()
}

func TestATerminalOpensTheFullScreenUnlessAFlagSaysOtherwise(t *testing.T) {
	h := openHall(t, "arcade.test")
	for command, want := range map[string]*hall.Opening{
		"":                                   {},
		" \r":                                {},
		"SNAKE --mode Wrap --speed 9":        {Solo: &hall.Choice{Game: "snake", Mode: "wrap", Speed: 9}},
		"guess --digits 3 --seed 0":          {Solo: &hall.Choice{Game: "guess", Mode: "custom", Digits: 3, Seed: new(uint64(0))}},
		"daily snake":                        {Solo: &hall.Choice{Game: "snake", Mode: "daily"}},
		"guess --mode daily":                 {Solo: &hall.Choice{Game: "guess", Mode: "daily"}},
		"replay abc":                         {Replay: "abc"},
		"challenge abc":                      {Challenge: "abc"},
		"watch Ada":                          {Watch: "Ada"},
		"watch -- --ada":                     {Watch: "--ada"},
		`duel Guess --room "Tea Time"`:       {Duel: "guess", Room: "tea-time"},
		"snake --mode duel":                  {Duel: "snake"},
		"arena":                              {Arena: true},
		"snake --plain":                      nil,
		"--json guess":                       nil,
		"--plain":                            nil,
		"top":                                nil,
		"snake --mode daily --seed 1 --help": nil,
	} {
		var got *hall.Opening
		status, output := onScreen(t, h, command, func(_ *hall.Visit, opening hall.Opening) error {
			got = &opening
			return nil
		})
		if status != 0 || !reflect.DeepEqual(got, want) || (output == "") != (want != nil) {
			t.Errorf("%q opened %+v, with status %d and output %q", command, got, status, output)
		}
	}
}

func TestWhatEndsTheFullScreenIsReported(t *testing.T) {
	h := openHall(t, "arcade.test")
	status, output := onScreen(t, h, "replay x", func(*hall.Visit, hall.Opening) error { return domain.Refusal("no such run") })
	if status != 1 || output != "arcade: no such run\r\n" {
		t.Errorf("a refusal gave %d and %q", status, output)
	}
	status, output = onScreen(t, h, "", func(*hall.Visit, hall.Opening) error { return io.ErrUnexpectedEOF })
	if status != 1 || strings.Contains(output, "EOF") {
		t.Errorf("an internal error gave %d and %q", status, output)
	}
}

func TestAGuestWhoIsSentAwayInMidRunGetsACodeExceptInLocalPlay(t *testing.T) {
	for address, wantCode := range map[string]bool{"arcade.test": true, "": false} {
		status, output := onScreen(t, openHall(t, address), "", func(visit *hall.Visit, _ hall.Opening) error {
			defer visit.End(hall.ErrKicked)
			return must(visit.Start(hall.Choice{Game: "guess", Mode: "marathon", Seed: new(uint64(1))}, play.Screen)).Input("7356")
		})
		if status != 1 || strings.Contains(output, " link ") != wantCode || !strings.HasSuffix(output, hall.ErrKicked.Error()+"\r\n") {
			t.Errorf("at %q the status is %d and the output %q", address, status, output)
		}
	}
}

func TestLocalPlaySaysWhatNeedsOtherPeople(t *testing.T) {
	h := openHall(t, "")
	for _, command := range []string{"live", "watch Ada", "link", "unlink x", "duel guess --room x"} {
		if status, output := onScreen(t, h, command, nil); status != 1 || !strings.Contains(output, "local play has none") {
			t.Errorf("%s gave %d and %q", command, status, output)
		}
	}
	if status, output := onScreen(t, h, "duel guess --plain", nil); status != 0 || !strings.Contains(output, "duel against bot-") {
		t.Errorf("a duel gave %d and %q", status, output)
	}
}

func BenchmarkParse(b *testing.B) {
	h := openHall(b, "arcade.test")
	s := &session{visit: &hall.Visit{Hall: h}}
	b.ReportAllocs()
	for b.Loop() {
		must(parse(s.commands(), split("snake --mode wrap --json")))
	}
}
