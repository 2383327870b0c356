package tui_test

import (
	"fmt"
	"io"
	"net/netip"
	"strings"
	"sync/atomic"
	"testing"
	"testing/synctest"
	"time"

	tea "charm.land/bubbletea/v2"
	"charm.land/log/v2"
	"golang.org/x/crypto/ssh"

	"example.com/arcade/arcade/internal/alarm"
	"example.com/arcade/arcade/internal/arcadetest"
	"example.com/arcade/arcade/internal/front/tui"
	"example.com/arcade/arcade/internal/game"
	"example.com/arcade/arcade/internal/games"
	"example.com/arcade/arcade/internal/lag"
	"example.com/arcade/arcade/internal/service"
	"example.com/arcade/arcade/internal/term"
	"example.com/arcade/engine"
	"example.com/arcade/engine/snake"
)

func enter(s *arcadetest.Simulation) *service.Visit {
	visit, err := s.Service.Connect(s.Context(), "SHA256:ada", netip.Addr{}).Enter()
	if err != nil {
		s.Fatal(err)
	}
	return visit
}

func newTerminal(in io.Reader, out io.Writer) *term.Terminal {
	terminal := &term.Terminal{In: in, Out: out, Err: out, TTY: true}
	terminal.Window.Set(term.Full)
	return terminal
}

var endlessSnake = service.Opening{Play: &service.Request{Game: "snake", Mode: "wrap", Seed: new(uint64(6))}}

func frameOf(visit *service.Visit) game.Frame {
	watcher, err := visit.Watch(visit.LiveGame())
	if err != nil {
		panic(err)
	}
	defer watcher.Leave()
	frame, _ := watcher.Frame()
	return frame
}

func moves(visit *service.Visit) int { return frameOf(visit).View.(snake.View).Ticks }

// steered opens a model's snake and sets it going. It returns the first tick's command.
func steered(model tea.Model, starting tea.Cmd) tea.Cmd {
	first := make(chan tea.Msg, 2)
	for _, cmd := range starting().(tea.BatchMsg) {
		go func() { first <- cmd() }()
	}
	model.Update(<-first)
	_, tick := model.Update(tui.Pressed('w'))
	return tick
}

// The test is the event loop here, so nothing happens unless it runs a command and delivers its message.
func TestASnakeMovesOnlyWhenItsTickCommandsMessageReachesUpdate(t *testing.T) {
	arcadetest.Simulate(t, games.All(), func(s *arcadetest.Simulation) {
		visit := enter(s)
		model := tui.NewModel(visit, newTerminal(nil, io.Discard), endlessSnake)
		starting := model.Init()
		if s.Pass(0); visit.LiveGame() != nil {
			t.Fatal("Init took a seat itself, which may wait")
		}
		tick := steered(model, starting)
		for made := range 3 {
			msg := tick()
			if s.Pass(time.Second); moves(visit) != made {
				t.Fatalf("the snake has made %d moves on %d messages", moves(visit), made)
			}
			if _, tick = model.Update(msg); moves(visit) != made+1 {
				t.Fatalf("the snake has made %d moves on %d messages", moves(visit), made+1)
			}
		}

		// A pause and its end leave the tick from before it on its way.
		old := tick
		model.Update(tui.Pressed('p'))
		for _, tick = model.Update(tui.Pressed('w')); moves(visit) < 4; {
			_, tick = model.Update(tick())
		}
		s.Pass(time.Second)
		if _, again := model.Update(old()); again != nil || moves(visit) != 4 {
			t.Fatalf("an old tick made a move or another tick: %d moves", moves(visit))
		}
		if model.Update(tick()); moves(visit) != 5 {
			t.Fatalf("after an old tick, the new one left %d moves", moves(visit))
		}
	})
}

func TestOnlyATickOnTimeIsPaintedAheadOfViewAndItsPingFollows(t *testing.T) {
	var frames, pings, pingsBefore atomic.Int32
	var updating atomic.Bool
	def := game.With(games.All(), "wrap")[0]
	patch := def.Screen.Patch
	def.Screen.Patch = func(screen term.Viewport, before, after engine.View) (term.Patch, bool) {
		frames.Add(1)
		if synctest.Wait(); updating.Load() && pings.Load() != pingsBefore.Load() {
			t.Error("a ping went ahead of its frame")
		}
		return patch(screen, before, after)
	}
	arcadetest.Simulate(t, []*game.Definition{def}, func(s *arcadetest.Simulation) {
		visit := enter(s)
		visit.Lag = lag.NewMeter(func() error { pings.Add(1); return nil })
		model := tui.NewModel(visit, newTerminal(nil, io.Discard), endlessSnake)
		tick := steered(model, model.Init())
		model.View()
		deliver := func(what string, msg tea.Msg, wantEarly int32) (cmd tea.Cmd) {
			s.Pass(0)
			frames.Store(0)
			pingsBefore.Store(pings.Load())
			updating.Store(true)
			_, cmd = model.Update(msg)
			updating.Store(false)
			s.Pass(0)
			early := frames.Load()
			if model.View(); early != wantEarly || frames.Load() != 1 {
				t.Errorf("%s made %d frames in Update and %d in all, want %d and 1", what, early, frames.Load(), wantEarly)
			}
			return cmd
		}
		s.Pass(0)
		pings.Store(0)
		for range 6 {
			tick = deliver("a tick on time", tick(), 1)
		}
		if pings.Load() == 0 {
			t.Error("no tick sent a ping")
		}
		late := tick()
		s.Pass(alarm.BehindAfter + time.Millisecond)
		if deliver("a late tick", late, 0) == nil {
			t.Error("the late tick did not count")
		}
		deliver("a key", tui.Pressed('a'), 0)
	})
}

func TestAClientThatStopsReadingSkipsToTheLatestFrame(t *testing.T) {
	arcadetest.Simulate(t, games.All(), func(s *arcadetest.Simulation) {
		in, keyboard := io.Pipe()
		display, out := io.Pipe()
		visit := enter(s)
		go func() { out.CloseWithError(tui.Run(visit, newTerminal(in, out), endlessSnake)) }()
		s.Pass(0)
		_, _ = io.WriteString(keyboard, "a")
		if s.Pass(time.Minute); moves(visit) < 200 {
			t.Errorf("the game waited for its reader: %d moves", moves(visit))
		}
		time.AfterFunc(time.Millisecond, func() { _ = keyboard.Close() })
		frames, frame := 0, make([]byte, 1<<16)
		for n, err := display.Read(frame); err == nil && string(frame[:n]) != term.LeaveScreen; n, err = display.Read(frame) {
			frames++
		}
		if _, _ = io.Copy(io.Discard, display); frames != 2 {
			t.Errorf("got %d frames, want the first and the last", frames)
		}
	})
}

func TestAPanicEndsTheSessionWithItsTerminalRestoredAndItsRunKept(t *testing.T) {
	for cause, sabotage := range map[string]func(*game.Screen){
		"in Update": func(s *game.Screen) { s.Controls = func(game.Send) game.Controls { panic("in Update") } },
		"in View":   func(s *game.Screen) { s.Verdict = func(engine.View) string { panic("in View") } },
		"in a command": func(s *game.Screen) {
			s.Review = func(engine.View, int) (string, []term.Line) { panic("in a command") }
		},
	} {
		def := game.With(games.All(), "marathon")[0]
		sabotage(&def.Screen)
		arcadetest.Simulate(t, []*game.Definition{def}, func(s *arcadetest.Simulation) {
			var logged, shown arcadetest.Output
			s.Service.Log = log.New(&logged)
			in, keyboard := io.Pipe()
			defer func() { _ = keyboard.Close() }()
			time.AfterFunc(100*time.Millisecond, func() { _, _ = io.WriteString(keyboard, "7356\r") })
			visit := enter(s)
			err := tui.Run(visit, newTerminal(in, &shown), service.Opening{Play: &service.Request{Game: def.Name, Seed: new(uint64(1))}})
			taken, restored := strings.LastIndex(shown.String(), term.EnterScreen), strings.LastIndex(shown.String(), term.LeaveScreen)
			if err == nil || taken > restored || !strings.Contains(logged.String(), cause) || frameOf(visit).Result == nil {
				t.Errorf("a panic %s ended with %v, showed %q and logged %q", cause, err, &shown, &logged)
			}
		})
	}
}

func TestAHeldDatabaseFreezesNoScreen(t *testing.T) {
	arcadetest.Simulate(t, games.All(), func(s *arcadetest.Simulation) {
		ada, admin := s.Connect(arcadetest.NewKey(s)), s.Connect(arcadetest.NewKey(s))
		s.Service.SetAdmins([]string{ssh.FingerprintSHA256(admin.Key.PublicKey())})
		screen := ada.Screen("")
		screen.Press("d")
		screen.WaitFor("One try each")

		screen.Press(arcadetest.Enter)
		s.Pass(time.Second)
		release := s.HoldDatabase()
		began := time.Now()
		screen.Press("y")
		screen.WaitFor("Waiting for the arcade's records")
		admin.Output("admin announce Hello")
		screen.WaitFor("Hello")
		admin.Output("admin who")
		screen.Press(arcadetest.CtrlC)
		if s.Pass(0); screen.AltScreen() || time.Since(began) > time.Second {
			t.Errorf("after %v and Ctrl-C the screen is:\n%s", time.Since(began), screen.Text())
		}

		release()
		s.Pass(time.Second)
		ada.Screen("daily snake").WaitFor("Steer to start")
	})
}

func TestKeysTypedAheadSurviveAShortWaitButNotALongOne(t *testing.T) {
	for wait, kept := range map[time.Duration]bool{100 * time.Millisecond: true, 2 * time.Second: false} {
		arcadetest.Simulate(t, games.All(), func(s *arcadetest.Simulation) {
			time.AfterFunc(wait, s.HoldDatabase())
			screen := s.Connect(arcadetest.NewKey(s)).Screen("daily snake")
			screen.Press("w")
			if s.Pass(wait); strings.Contains(screen.Text(), "Steer to start") == kept {
				t.Errorf("after a wait of %v the screen is:\n%s", wait, screen.Text())
			}
		})
	}
}

func TestTheEndOfInputWaitsForTheOpeningAndItsKeys(t *testing.T) {
	arcadetest.Simulate(t, games.All(), func(s *arcadetest.Simulation) {
		var shown arcadetest.Output
		time.AfterFunc(100*time.Millisecond, s.HoldDatabase())
		daily := service.Opening{Play: &service.Request{Game: "2048", Mode: engine.Daily}}
		visit := enter(s)
		if err := tui.Run(visit, newTerminal(strings.NewReader("wasdwasdwasd"), &shown), daily); err != nil || frameOf(visit).Score == 0 {
			t.Errorf("the keys were not played: %v, %q", err, &shown)
		}
		if !strings.Contains(shown.String(), term.EnterScreen) {
			t.Errorf("the daily was never shown: %q", &shown)
		}
		time.AfterFunc(100*time.Millisecond, holdAll(s))
		if err := tui.Run(enter(s), newTerminal(strings.NewReader(""), &shown), service.Opening{Replay: "nosuchrun"}); err == nil {
			t.Error("the refusal was lost")
		}
	})
}

func TestASecondWaitDoesNotEndTheFirst(t *testing.T) {
	arcadetest.Simulate(t, games.All(), func(s *arcadetest.Simulation) {
		s.Pass(24*time.Hour - 2*time.Second)
		screen := s.Connect(arcadetest.NewKey(s)).Screen("")
		screen.Press("d")
		screen.WaitFor("One try each")
		screen.Press("4")
		s.Pass(time.Second)
		release := s.HoldDatabase()
		screen.Press("y")
		// At midnight the screen reads the new day's dailies.
		if s.Pass(1500 * time.Millisecond); !strings.Contains(screen.Text(), "Waiting for the arcade's records") {
			t.Errorf("the screen is:\n%s", screen.Text())
		}
		release()
	})
}

func TestASlowCoachDoesNotHoldUpTheResult(t *testing.T) {
	def := game.With(games.All(), "climb")[0]
	def.Screen.Review = func(engine.View, int) (string, []term.Line) {
		time.Sleep(30 * time.Second)
		return "", []term.Line{term.Say(term.Plain, "At last")}
	}
	arcadetest.Simulate(t, []*game.Definition{def}, func(s *arcadetest.Simulation) {
		screen := s.Connect(nil).Screen("24")
		if s.Pass(47 * time.Second); !strings.Contains(screen.Text(), "SCORE") {
			t.Fatalf("the screen is:\n%s", screen.Text())
		}
		// The first answer comes while another screen is on top.
		screen.Press("b")
		s.Pass(time.Minute)
		screen.Press("q")
		s.Pass(30 * time.Second)
		screen.WaitFor("At last")
	})
}

func TestASettingDoesNotUndoAnotherDevices(t *testing.T) {
	arcadetest.Simulate(t, games.All(), func(s *arcadetest.Simulation) {
		ada := s.Connect(arcadetest.NewKey(s))
		screen := ada.Screen("")
		screen.Press("p\t\t")
		s.Pass(time.Minute)
		ada.Output("settings watchers off")
		screen.Press(arcadetest.Enter)
		screen.WaitFor("high contrast")
		if got := ada.Output("settings"); !strings.Contains(got, "watchers     off") {
			t.Errorf("after a change of theme the settings are:\n%s", got)
		}
	})
}

func TestTypingPastAFieldsEndSaysSo(t *testing.T) {
	arcadetest.Simulate(t, games.All(), func(s *arcadetest.Simulation) {
		screen := s.Connect(arcadetest.NewKey(s)).Screen("")
		screen.Press("pn" + strings.Repeat("a", 25))
		screen.WaitFor("Too long: at most 24 characters")
	})
}

func TestAResultIgnoresTheReviewOfAnEarlierRun(t *testing.T) {
	def := game.With(games.All(), "marathon")[0]
	def.Screen.Review = func(last engine.View, _ int) (string, []term.Line) {
		time.Sleep(10 * time.Second)
		return "", []term.Line{term.Say(term.Plain, fmt.Sprint("Review of ", last.Standing().Score))}
	}
	arcadetest.Simulate(t, []*game.Definition{def}, func(s *arcadetest.Simulation) {
		screen := s.Connect(nil).Screen("guess --seed 1")
		for _, keys := range []string{"7356\r", "\r", "1234\r7356\r"} {
			screen.Press(keys)
			s.Pass(2 * time.Second)
		}
		if shown := screen.WaitFor("Review of"); !strings.Contains(shown, "Review of 4") {
			t.Errorf("the screen is:\n%s", shown)
		}
	})
}

func TestNewsOfBeingOvertakenWaitsForTheLobby(t *testing.T) {
	arcadetest.Simulate(t, games.All(), func(s *arcadetest.Simulation) {
		ada := s.Connect(arcadetest.NewKey(s))
		ada.Run("2048 --plain", strings.Repeat("a\ns\nd\n", 4))
		s.Pass(time.Second)
		s.Connect(arcadetest.NewKey(s)).Run("2048 --plain", strings.Repeat("a\ns\nd\nw\n", 50))
		release := holdAll(s)
		screen := ada.Screen("")
		screen.Press("b")
		screen.WaitFor("Leaderboards")
		s.Pass(0)
		release()
		s.Pass(time.Second)
		screen.Press("q")
		screen.WaitFor("You were overtaken")
	})
}
