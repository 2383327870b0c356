// Package gametest_test is the contract that every game in the list must pass,
// on every front and in every size of window. A game brings only the few moves
// in its testdata/contract.json.
package gametest_test

import (
	"encoding/json"
	"fmt"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"
	"unicode"

	"example.com/arcade/arcade/internal/arcadetest"
	"example.com/arcade/arcade/internal/front/web"
	"example.com/arcade/arcade/internal/game"
	"example.com/arcade/arcade/internal/games"
	"example.com/arcade/arcade/internal/term"
	"example.com/arcade/engine"
)

// script is a way to score on one seed, as lines and as keys.
type script struct {
	Game, Mode  string
	Seed, Score int
	Lines, Keys []string
	// Wait is the time after each key.
	Wait time.Duration `json:"wait_ms"`
}

func (s script) command() string {
	return fmt.Sprintf("%s --mode %s --seed %d", s.Game, s.Mode, s.Seed)
}

func scriptOf(t *testing.T, name string) script {
	paths, _ := filepath.Glob("../../games/*/testdata/contract.json")
	for _, path := range paths {
		var s script
		if text, err := os.ReadFile(path); err != nil || json.Unmarshal(text, &s) != nil {
			t.Fatalf("%s cannot be read", path)
		}
		if s.Game == name && s.Score > 0 {
			return s
		}
	}
	t.Fatalf("%s needs a testdata/contract.json in its folder, with moves that score", name)
	return script{}
}

var windows = []arcadetest.Terminal{
	{Width: 40, Height: 20}, {Width: 60, Height: 30}, {Width: 80, Height: 24}, {Width: 200, Height: 55},
	{Width: 80, Height: 24, Term: "vt100"}, {Width: 12, Height: 5},
}

func TestEveryGameKeepsTheContract(t *testing.T) {
	list := games.All()
	for _, def := range list {
		t.Run(def.Name, func(t *testing.T) { keepsContract(t, list, def, scriptOf(t, def.Name)) })
	}
}

type drawer func(*term.Canvas, game.Scene)

// inside fails a test when a drawing does not fit its window.
func inside(t *testing.T, draw drawer) drawer {
	return func(c *term.Canvas, scene game.Scene) {
		if draw(c, scene); c.Clipped() {
			t.Errorf("the game draws outside a window of %dx%d", c.Width, c.Height)
		}
	}
}

type checkedControls struct {
	game.Controls
	draw drawer
}

func (p checkedControls) Draw(c *term.Canvas, scene game.Scene) { p.draw(c, scene) }

func keepsContract(t *testing.T, list []*game.Definition, def *game.Definition, moves script) {
	own := def.Screen
	run := func(name string, test func(contract)) {
		t.Run(name, func(t *testing.T) {
			def.Screen.Draw = inside(t, own.Draw)
			def.Screen.Controls = func(send game.Send) game.Controls {
				controls := own.Controls(send)
				return checkedControls{controls, inside(t, controls.Draw)}
			}
			defer func() { def.Screen = own }()
			arcadetest.Simulate(t, list, func(s *arcadetest.Simulation) { test(contract{arcade{s}, def, moves}) })
		})
	}
	for _, window := range windows {
		name := fmt.Sprintf("%dx%d%s", window.Width, window.Height, window.Term)
		if !(term.Size{Width: window.Width, Height: window.Height}).Holds(term.Phone) {
			run("a notice at "+name, func(c contract) { c.sit(c.newPlayer(), window, def.Name).shows("small") })
			continue
		}
		run("every mode at "+name, func(c contract) { c.everyModeOnScreen(window) })
		run("a whole run at "+name, func(c contract) { c.wholeRunOnScreen(window) })
	}
	run("every mode in lines", contract.everyModeInLines)
	run("a whole run in lines", contract.wholeRunInLines)
	run("options", contract.options)
	run("daily", contract.daily)
	run("duel", contract.duel)
	run("contest", contract.contest)
	run("clock", contract.clock)
}

type contract struct {
	arcade
	game   *game.Definition
	script script
}

func (c contract) everyModeOnScreen(window arcadetest.Terminal) {
	for _, mode := range c.game.Modes {
		screen := c.sit(c.newPlayer(), window, c.game.Name+" --mode "+mode.Name)
		if mode.Name == engine.Duel {
			c.Pass(10 * time.Second)
			screen.press("b")
		}
		c.Pass(4 * time.Second)
		screen.shows(c.game.Title, mode.Name, "? rules").hasPicture()
		screen.press("?").shows("Enter close", string([]rune(c.game.Screen.Rules(mode.Name)[0])[:10])).press(arcadetest.Enter)
		screen.quit().hides("y quit")
		if window.Term == "vt100" && strings.ContainsFunc(screen.Raw(), func(r rune) bool { return r > unicode.MaxASCII || r == '\a' }) {
			c.Errorf("%s sent a vt100 more than ASCII", mode.Name)
		}
		screen.press(arcadetest.CtrlC)
	}
}

// playOnScreen presses the script's keys, and quits if the game is still going.
func (c contract) playOnScreen(s screen, meanwhile func()) {
	for _, key := range c.script.Keys {
		s.press(key)
		c.Pass(c.script.Wait * time.Millisecond)
	}
	stepped := s.Text()
	if s.press(arcadetest.CtrlL).Text() != stepped {
		c.Errorf("the moves left\n%s\nand a redraw\n%s", stepped, s.Text())
	}
	meanwhile()
	s.quit()
	c.Pass(2 * time.Second)
}

func (c contract) wholeRunOnScreen(window arcadetest.Terminal) {
	ada, bob := c.named("Ada"), c.named("Bob")
	player := c.sit(ada, window, c.script.command())
	watcher := c.sit(bob, window, "watch Ada").shows("Watching Ada").hasPicture()
	before := watcher.Text()
	c.playOnScreen(player, func() {
		if watcher.Text() == before {
			c.Errorf("the watcher saw no move:\n%s", before)
		}
	})
	id := c.latestRun(ada)
	player.shows("SCORE", "you chose the seed", id, "Enter play again")
	watcher.shows("Game over").press(arcadetest.CtrlC)

	replay := c.sit(bob, window, "replay "+id).shows("Replay: Ada").hasPicture()
	c.Pass(time.Minute)
	replay.shows(" end ").hasPicture().press("c")
	if !strings.Contains(strings.ToLower(replay.Text()), "ghost") {
		c.Errorf("a challenge shows no ghost:\n%s", replay.Text())
	}
	c.playOnScreen(replay, func() {})
	replay.shows("Level with Ada")
	c.sit(ada, window, "").press("h").shows(c.game.Name + " " + c.script.Mode)
	if page := c.runPage(id); strings.Contains(page, "nothing to show") {
		c.Errorf("the run's page has no picture:\n%s", page)
	}
}

// latestRun checks that the player's last run has the script's score.
func (c contract) latestRun(player *arcadetest.Client) (id string) {
	var runs []arcadetest.Event
	if player.JSON("history --json", &runs); len(runs) == 0 || runs[0].Int("score") != c.script.Score || runs[0].Text("game") != c.game.Name {
		c.Fatalf("the history is %v, and the script should score %d", runs, c.script.Score)
	}
	return runs[0].Text("run")
}

// runPage also checks the other pages that the game has a part in.
func (c contract) runPage(id string) string {
	site, err := web.Public(c.Service, "", nil)
	if err != nil {
		c.Fatal(err)
	}
	get := func(path, want string) string {
		page := httptest.NewRecorder()
		site.ServeHTTP(page, httptest.NewRequest(http.MethodGet, path, nil))
		body := page.Body.String()
		if page.Code != http.StatusOK || !strings.Contains(body, want) || strings.Contains(body, "ZgotmplZ") {
			c.Errorf("%s gave %d:\n%s", path, page.Code, body)
		}
		return body
	}
	get("/?game="+c.game.Name, c.game.Title)
	get("/static/games.css", c.game.Picture.CSS)
	return get("/run/"+id, c.game.Title)
}

// events checks that output is JSON events, from start to over, and returns them.
func (c contract) events(output string) (events []arcadetest.Event) {
	for line := range strings.Lines(output) {
		var event arcadetest.Event
		if err := json.Unmarshal([]byte(line), &event); err != nil || event.Name() == "" {
			c.Fatalf("%q is no event", line)
		}
		events = append(events, event)
	}
	if len(events) < 3 || events[0].Name() != "start" || events[0].Text("game") != c.game.Name || events[len(events)-1].Name() != "over" {
		c.Fatalf("the events are:\n%s", output)
	}
	return events
}

func (c contract) everyModeInLines() {
	for _, mode := range c.game.Modes {
		for _, flag := range []string{"--plain", "--json"} {
			session := c.newPlayer().Lines(fmt.Sprint(c.game.Name, " --mode ", mode.Name, " ", flag))
			if mode.Name == engine.Daily && c.game.Pacing == game.Ticked {
				if session.Wait() != 1 {
					c.Errorf("the daily can be played with no clock: %s", &session.Stdout)
				}
				continue
			}
			if mode.Name == engine.Duel {
				session.Send("bot")
			}
			c.Pass(4 * time.Second)
			session.Send("\x00 no move \x1b[2J")
			session.Send("quit")
			status, output := session.Wait(), session.Stdout.String()
			if flag == "--json" {
				c.events(output)
			}
			if status != 0 || strings.ContainsAny(output, "\x00\x1b") || flag == "--plain" && !strings.Contains(output, "Game over.") {
				c.Errorf("%s %s gave status %d and:\n%s", mode.Name, flag, status, output)
			}
		}
	}
}

func (c contract) wholeRunInLines() {
	ada, bob, lines := c.named("Ada"), c.named("Bob"), strings.Join(c.script.Lines, "\r\n")+"\r\n"
	ending := fmt.Sprintf("Game over. Score %d.", c.script.Score)
	if plain := ada.Run(c.script.command()+" --plain", lines); !strings.Contains(plain.Stdout, ending) {
		c.Errorf("--plain gave %+v", plain)
	}
	player := ada.Lines(c.script.command() + " --json")
	player.Await("start")
	watcher := bob.Lines("watch Ada --json")
	watcher.Await("start")
	player.Send(lines + "quit")
	player.Wait()
	watcher.Wait()
	id := c.latestRun(ada)
	played := c.events(player.Stdout.String())
	for what, output := range map[string]string{
		"the watcher":   watcher.Stdout.String(),
		"the replay":    bob.Output("replay --json " + id),
		"the challenge": bob.Run("challenge --json "+id, lines).Stdout,
	} {
		events := c.events(output)
		over := events[len(events)-1]
		if over.Int("score") != c.script.Score || what != "the watcher" && len(events) != len(played) || what == "the challenge" && over.Int("ghost") != c.script.Score {
			c.Errorf("%s got:\n%s\nand the player:\n%s", what, output, &player.Stdout)
		}
	}
	if told := bob.Output("replay --plain " + id); !strings.Contains(told, ending) || strings.Contains(told, "You") {
		c.Errorf("the replay says:\n%s", told)
	}
}

func (c contract) options() {
	ada, own := c.named("Ada"), map[string]bool{}
	for _, option := range c.game.Options {
		own[option.Name] = true
		command := fmt.Sprint(c.game.Name, " --json --", option.Name, " ")
		if over := c.events(ada.Output(command + fmt.Sprint(option.Most))); !strings.HasPrefix(over[len(over)-1].Text("note"), "unranked") {
			c.Errorf("with --%s the end is %v", option.Name, over[len(over)-1])
		}
		if past := ada.Run(command+fmt.Sprint(option.Most+1), ""); past.Status != 2 {
			c.Errorf("past its limit, --%s gave %+v", option.Name, past)
		}
	}
	for _, other := range c.Service.Games {
		for _, option := range other.Options {
			if got := ada.Run(c.game.Name+" --json --"+option.Name+" 1", ""); !own[option.Name] && got.Status != 2 {
				c.Errorf("--%s, which is %s's, gave %+v", option.Name, other.Name, got)
			}
		}
	}
}

func (c contract) daily() {
	ada, command := c.named("Ada"), "daily "+c.game.Name
	if !c.game.Has(engine.Daily) {
		if got := ada.Run(command+" --json", ""); got.Status != 2 || strings.Contains(ada.Output("daily"), c.game.Title) {
			c.Errorf("a game with no daily gave %+v and\n%s", got, ada.Output("daily"))
		}
		return
	}
	c.playOnScreen(c.sit(ada, arcadetest.Terminal{}, command), func() {})
	var today arcadetest.Event
	ada.JSON("daily --json", &today)
	_, summary, _ := strings.Cut(today.Text("card"), "\n"+c.game.Title+": ")
	if summary, _, _ = strings.Cut(summary, "\n"); summary == "" || strings.HasSuffix(summary, "played") {
		c.Errorf("the card is %q", today.Text("card"))
	}
	c.sit(ada, arcadetest.Terminal{}, command).shows("your one try")
}

func (c contract) duel() {
	ada := c.named("Ada")
	if !c.game.Has(engine.Duel) {
		c.sit(ada, arcadetest.Terminal{}, "").press("v", "\x1b[F").hides(c.game.Title)
		if got := ada.Run("duel --json "+c.game.Name, ""); got.Status != 2 || !strings.Contains(got.Stderr, "has no duel") {
			c.Errorf("a game with no duel gave %+v", got)
		}
		return
	}
	first := c.sit(ada, arcadetest.Terminal{}, "duel "+c.game.Name).shows("Waiting")
	second := c.named("Bob").Lines("duel --json " + c.game.Name)
	c.Pass(4 * time.Second)
	c.sit(c.named("Cy"), arcadetest.Terminal{}, "watch Ada").hasPicture()
	first.quit()
	over := second.Await("over")
	if over.Text("winner") != "you" || over["forfeit"] != true {
		c.Errorf("the one who stayed got %v", over)
	}
	c.runPage(over.Text("run"))
}

// clock leaves a game that has one alone, on a screen. The run must end by itself.
func (c contract) clock() {
	state, err := c.game.New(engine.Setup{Game: c.game.Name, Mode: engine.Classic, Version: c.game.Version})
	if err != nil {
		c.Fatal(err)
	}
	s := c.sit(c.named("Ada"), arcadetest.Terminal{}, c.game.Name)
	if c.game.Pacing == game.Ticked {
		s.press(c.script.Keys[0])
	}
	c.Pass(5 * time.Second)
	sent := len(s.Raw())
	if c.Pass(10 * time.Minute); state.Clock() > 0 {
		s.shows("SCORE", "Enter ")
	} else if len(s.Raw()) != sent {
		c.Errorf("a game with no clock sent %q while idle", s.Raw()[sent:])
	}
}
