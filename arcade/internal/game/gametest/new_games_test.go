package gametest_test

import (
	"errors"
	"fmt"
	"reflect"
	"strings"
	"testing"
	"time"

	"example.com/arcade/arcade/internal/arcadetest"
	"example.com/arcade/arcade/internal/game"
	"example.com/arcade/arcade/internal/games"
	"example.com/arcade/arcade/internal/service"
	"example.com/arcade/arcade/internal/term"
	"example.com/arcade/engine"
)

// tap is the least that a game can be: each x scores, and running out of time ends it.
type tap struct {
	view  tapView
	clock time.Duration
	worth int
}

type tapView engine.Standing

func (v tapView) Standing() engine.Standing { return engine.Standing(v) }

func (g *tap) View() engine.View    { return g.view }
func (g *tap) Clock() time.Duration { return g.clock }

func (g *tap) Apply(move engine.Move) error {
	switch {
	case g.view.Over:
		return engine.ErrOver
	case move.Kind == engine.Timeout:
		g.view.Over, g.clock = true, 0
	case move.Text != "x":
		return errors.New("type x")
	default:
		g.view.Score += g.worth
	}
	return nil
}

type tapControls struct{ send game.Send }

func drawTap(c *term.Canvas, scene game.Scene) {
	c.Center(5, term.Plain, fmt.Sprint("Taps: ", scene.Score))
	if scene.Ghost != nil {
		c.Center(6, term.Plain, "Ghost")
	}
}

func (tapControls) Follow(game.Scene)                     {}
func (tapControls) Draw(c *term.Canvas, scene game.Scene) { drawTap(c, scene) }
func (tapControls) Hints(game.Scene) []string             { return []string{"? rules", "q quit"} }
func (p tapControls) Key(key term.Key, _ game.Scene) bool {
	_ = p.send(game.Move, string(key.Rune))
	return key.Rune != 'q'
}

type tapVoice struct {
	*game.Story
	told int
}

func (*tapVoice) HowTo() string                        { return "Type x." }
func (*tapVoice) Conclude(engine.View) game.Conclusion { return game.Conclusion{} }
func (v *tapVoice) Follow(frame game.Frame) game.Turn {
	for ; v.told <= frame.Score; v.told++ {
		v.Emit(v.Event("tap", "Tap."))
	}
	return game.Turn{}
}

// tapGame has only the required parts, and a mode named like one of Guess's.
func tapGame(name string, pacing game.Pacing, clock time.Duration) *game.Definition {
	return &game.Definition{
		Title: "Tap " + strings.ToUpper(name), Featured: engine.Classic, Pacing: pacing,
		Rules: engine.Rules{
			Name: name, Version: 1, Modes: []engine.Mode{{Name: engine.Classic, Ranked: true}, {Name: "custom"}},
			New: func(setup engine.Setup) (engine.Game, error) {
				return &tap{clock: clock, worth: max(1, setup.Option("worth"))}, nil
			},
		},
		Screen: game.Screen{
			Rules: func(string) []string { return []string{"Press x to score."} }, Draw: drawTap,
			Verdict:  func(engine.View) string { return "No more taps." },
			Controls: func(send game.Send) game.Controls { return tapControls{send} },
		},
		Narration: game.Narration{Voice: func(s *game.Story, _ engine.View) game.Voice { return &tapVoice{Story: s} }},
		Picture:   game.Picture{Template: "<p>{{.}}</p>", Data: func(_ engine.View, last game.Frame) (any, string) { return last.Score, "" }},
	}
}

func simulate(t *testing.T, list []*game.Definition, test func(arcade)) {
	arcadetest.Simulate(t, list, func(s *arcadetest.Simulation) { test(arcade{s}) })
}

func TestAGameWithOnlyTheRequiredPartsKeepsTheContract(t *testing.T) {
	for _, def := range []*game.Definition{tapGame("quick", game.Reflex, 0), tapGame("timed", game.Puzzle, time.Minute)} {
		moves := script{Game: def.Name, Mode: engine.Classic, Lines: []string{"x", "x"}, Keys: []string{"x", "x"}, Score: 2}
		t.Run(def.Name, func(t *testing.T) { keepsContract(t, append(games.All(), def), def, moves) })
	}
}

func TestAMissingPartStopsTheStartWithItsName(t *testing.T) {
	for _, part := range []string{
		"Name", "Title", "Featured", "Pacing", "Picture", "Share", "Steering", "Arena",
		"Screen.Rules", "Screen.Draw", "Screen.Controls", "Screen.Verdict", "Narration.Voice",
	} {
		def := games.All()[0]
		field := reflect.ValueOf(def).Elem()
		for name := range strings.SplitSeq(part, ".") {
			field = field.FieldByName(name)
		}
		field.SetZero()
		if _, err := service.New(nil, nil, service.Options{Games: []*game.Definition{def}}); err == nil || !strings.Contains(err.Error(), "lacks "+part) {
			t.Errorf("without %s the error is %v", part, err)
		}
	}
	if _, err := service.New(nil, nil, service.Options{Games: append(games.All(), games.All()[0])}); err == nil {
		t.Error("a game is in the list twice")
	}
}

func TestADuelOrAnOptionThatCannotWorkStopsTheStart(t *testing.T) {
	for want, spoil := range map[string]func(*game.Definition){
		"GradedMatch":   func(d *game.Definition) { d.Modes = append(d.Modes, engine.Mode{Name: engine.Duel, Shared: true}) },
		"one-word Name": func(d *game.Definition) { d.Options = []game.Option{{Name: "board size", Most: 6}} },
		"a Most":        func(d *game.Definition) { d.Options = []game.Option{{Name: "size"}} },
		"unknown Mode":  func(d *game.Definition) { d.Options = []game.Option{{Name: "size", Most: 6, Mode: "huge"}} },
	} {
		def := tapGame("tap", game.Reflex, 0)
		if spoil(def); def.Check() == nil || !strings.Contains(def.Check().Error(), want) {
			t.Errorf("got %v, want an error with %q", def.Check(), want)
		}
	}
}

func TestOnlyAPuzzleTakesQuickKeysForAProgram(t *testing.T) {
	for pacing, wantBot := range map[game.Pacing]bool{game.Reflex: false, game.Puzzle: true} {
		simulate(t, []*game.Definition{tapGame("tap", pacing, 0)}, func(a arcade) {
			ada := a.named("Ada")
			s := a.sit(ada, arcadetest.Terminal{}, "tap")
			for range 20 {
				a.Pass(500 * time.Millisecond)
				s.press("x")
			}
			var runs []arcadetest.Event
			s.quit()
			if ada.JSON("history --json", &runs); runs[0]["bot"] != wantBot || runs[0]["ranked"] != true {
				t.Errorf("with pacing %d the run is %v", pacing, runs[0])
			}
		})
	}
}

func TestAGamesOwnOptionIsAFlagAndAFormAndIsReplayed(t *testing.T) {
	def := tapGame("tap", game.Reflex, 0)
	def.Options = []game.Option{{Name: "worth", Most: 9, Mode: "custom", Usual: 3}}
	simulate(t, []*game.Definition{def}, func(a arcade) {
		ada := a.named("Ada")
		a.sit(ada, arcadetest.Terminal{}, "").press(arcadetest.Down, arcadetest.Enter).shows("Worth ◄ 3 ►").
			press(arcadetest.Right, arcadetest.Enter, "x").shows("Taps: 4")
		session := ada.Lines("tap --worth 7 --json")
		session.Send("x\nquit")
		id := session.Await("over").Text("run")
		a.Restart()
		if replay := a.newPlayer().Output("replay " + id); !strings.Contains(replay, "custom") || strings.Count(replay, "Tap.") != 8 {
			t.Errorf("the replay is:\n%s", replay)
		}
	})
}

// twelveGames is the first three, and copies of 24, which have dailies, duels and a tool each.
func twelveGames() []*game.Definition {
	list := games.All()[:3]
	for n := len(list) + 1; n <= 12; n++ {
		def := games.All()[1]
		def.Name, def.Title, def.Commands = fmt.Sprint("copy", n), fmt.Sprintf("Copy number %02d", n), nil
		list = append(list, def)
	}
	return list
}

func TestMenusReachAllOfTwelveGames(t *testing.T) {
	for _, window := range windows[:4] {
		simulate(t, twelveGames(), func(a arcade) {
			s := a.sit(a.Connect(nil), window, "")
			// walk checks that the cursor is in sight on each game in turn, above the keys.
			walk := func(list []*game.Definition, keys string) {
				a.Helper()
				for i, def := range list {
					number := fmt.Sprint(i+1, " ")
					if i >= 9 {
						number = ""
					}
					if i > 0 {
						s.press(arcadetest.Down)
					}
					s.shows("► "+number+def.Title, keys)
				}
			}
			for i, def := range a.Service.Games {
				if i > 0 {
					s.press(arcadetest.Right)
				}
				if s.shows("q quit"); window.Width <= 80 {
					s.shows(def.Title) // a larger one has it in large letters
				}
			}
			s.press(arcadetest.Enter).shows("how to play").press(arcadetest.Escape).shows("Copy number 12 · classic").quit().press("\t")
			for _, title := range []string{"d Daily 12 to play", "v Duel", "c Contest", "a Arena", "f Friends", "l League", "w Watch", "b Leaderboards", "h History", "p Profile", "m 24 drill", "s 24 solver", " 24 drill"} {
				s.shows("►"+title, "q quit").press(arcadetest.Right)
			}
			s.press("\x1b[F", arcadetest.Enter).shows("Four cards").press(arcadetest.Escape, "d")

			walk(a.Service.Games, "q back")
			s.shows("New ones come", "Guests play").press(arcadetest.Enter)
			a.Pass(time.Second)
			s.press("y").shows("Copy number 12 · daily").quit()
			s.press("q").shows("Copy number 12", "✓ scored 0").press("q", "v")

			walk(game.With(a.Service.Games, engine.Duel), "q back")
			s.press(arcadetest.Enter).shows("Copy number 12 · duel", "Waiting").press("q", "q", "b", arcadetest.Left)
			if window.Width < 80 {
				s.shows("Copy11 easy")
			} else {
				s.shows("11▌", "▐easy▌", "▐all time▌")
			}
		})
	}
}
