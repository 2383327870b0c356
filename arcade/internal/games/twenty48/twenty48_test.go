package twenty48_test

import (
	"regexp"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"example.com/arcade/arcade/internal/arcadetest"
	"example.com/arcade/arcade/internal/games"
)

func simulate(t *testing.T, test func(*arcadetest.Simulation, *arcadetest.Client)) {
	arcadetest.Simulate(t, games.All(), func(s *arcadetest.Simulation) { test(s, s.Connect(arcadetest.NewKey(s))) })
}

func TestAProgramGetsABoardAfterEachMoveAndInvalidForNone(t *testing.T) {
	simulate(t, func(_ *arcadetest.Simulation, ada *arcadetest.Client) {
		got := ada.Run("2048 --seed 1 --json", "\ufeffLEFT\r\na\r\nｓ\n\nquit\n").Stdout
		want := `{"event":"start","game":"2048","mode":"classic"}
{"event":"board","cells":[[0,0,0,0],[0,2,0,4],[0,0,0,0],[0,0,0,0]],"score":0}
{"event":"board","cells":[[0,0,0,0],[2,4,0,0],[2,0,0,0],[0,0,0,0]],"score":0}
{"event":"invalid","message":"nothing can slide left"}
{"event":"board","cells":[[0,0,0,0],[0,0,0,2],[0,0,0,0],[4,4,0,0]],"score":4}
{"event":"invalid","message":"that is no direction: type up, down, left, right, w, a, s or d"}
{"event":"over","score":4,`
		if !strings.HasPrefix(got, want) || !strings.Contains(got, `"cause":"quit"`) {
			t.Errorf("got:\n%s", got)
		}
	})
}

// playOut keeps to a corner, at no time a move, and counts the moves made.
func playOut(session *arcadetest.Lines) (over arcadetest.Event, moves int) {
	session.Await("board")
	for choice := 0; ; {
		// The last move's board is followed by the end, and then nothing can be sent.
		if synctest.Wait(); !strings.Contains(session.Stdout.String(), `"event":"over"`) {
			session.Send([]string{"a", "s", "d", "w", "quit"}[choice])
		}
		switch event := session.Next(); event.Name() {
		case "over":
			return event, moves
		case "board":
			choice, moves = 0, moves+1
		default:
			choice++
		}
	}
}

func TestClassicEndsStuckAndADailyAfter200Moves(t *testing.T) {
	simulate(t, func(s *arcadetest.Simulation, ada *arcadetest.Client) {
		if over, _ := playOut(ada.Lines("2048 --seed 1 --json")); over.Text("cause") != "stuck" {
			t.Errorf("classic ended with %v", over)
		}
		// Each arcade has dailies of its own, and this player lasts in about half of them.
		for range 60 {
			s.Pass(24 * time.Hour)
			ada = s.Connect(ada.Key)
			over, moves := playOut(ada.Lines("daily 2048 --json"))
			if over.Text("cause") == "moves" {
				if card := ada.Output("daily"); moves != 200 || over["ranked"] != true || !strings.Contains(card, " in 200 moves, top tile ") {
					t.Errorf("after %d moves came %v, and the card\n%s", moves, over, card)
				}
				return
			}
		}
		t.Error("no daily ran out of moves")
	})
}

func TestAListenerHearsWhatMergedWhatIsNewAndTheRows(t *testing.T) {
	simulate(t, func(_ *arcadetest.Simulation, ada *arcadetest.Client) {
		want := "Down. Made 4. Score 4. New 2 in row 2, column 4.\nRow 1: empty.\nRow 2: blank, blank, blank, 2.\nRow 3: empty.\nRow 4: 4, 4, blank, blank.\n"
		if got := ada.Run("2048 --seed 1 --plain", "left\ndown\n").Stdout; !strings.Contains(got, want) {
			t.Errorf("got:\n%s", got)
		}
		got := ada.Run("2048 --seed 1 --plain", strings.Repeat("a\ns\nd\ns\n", 50)).Stdout
		if !regexp.MustCompile(`Made \d+, \d+ and \d+\.`).MatchString(got) {
			t.Errorf("no move lists three merges:\n%s", got)
		}
	})
}

func TestTheResultShowsTheLastBoard(t *testing.T) {
	simulate(t, func(_ *arcadetest.Simulation, ada *arcadetest.Client) {
		screen := ada.Screen("2048 --seed 1")
		screen.Press("asqy")
		screen.WaitFor("The last board")
		screen.WaitUntil("its last row", regexp.MustCompile(`4 +4 +· +·`).MatchString)
	})
}

func TestTilesSlideAndSwellAndThenTheScreenRests(t *testing.T) {
	simulate(t, func(s *arcadetest.Simulation, ada *arcadetest.Client) {
		screen := ada.ScreenOn(arcadetest.Terminal{Width: 40, Height: 20}, "2048 --seed 1")
		screen.Press("as")
		pictures := map[string]bool{}
		for range 30 {
			s.Pass(10 * time.Millisecond)
			pictures[screen.Text()] = true
		}
		if len(pictures) != 4 || !regexp.MustCompile(`(?s)Score 4 \+4.*\n {33}2\n.*\n {6}4 {8}4\n`).MatchString(screen.Text()) {
			t.Errorf("%d pictures ended with:\n%s", len(pictures), screen.Text())
		}
		if two, four, slot := screen.Cell(33, 7).Style.Bg, screen.Cell(6, 15).Style.Bg, screen.Cell(6, 7).Style.Bg; two == four || two == slot || slot == nil {
			t.Errorf("a 2 is on %v, a 4 on %v, and a slot is %v", two, four, slot)
		}
		writes := screen.Writes()
		if s.Pass(time.Minute); screen.Writes() != writes {
			t.Error("the screen did not rest")
		}
		screen.Press("s" + "sssssss")
		screen.WaitFor("Nothing can slide down.")
	})
}

func TestWithoutColourTilesSayWhatChanged(t *testing.T) {
	simulate(t, func(_ *arcadetest.Simulation, ada *arcadetest.Client) {
		screen := ada.ScreenOn(arcadetest.Terminal{Term: "vt100"}, "2048 --seed 1")
		screen.Press("as")
		screen.WaitFor("2+2")
		screen.WaitFor("new")
	})
}

func TestFastKeysAreAPersons(t *testing.T) {
	simulate(t, func(s *arcadetest.Simulation, ada *arcadetest.Client) {
		screen := ada.Screen("2048")
		for range 10 {
			screen.Press("wasd")
			s.Pass(100 * time.Millisecond)
		}
		screen.Press(arcadetest.CtrlC)
		screen.Wait()
		var people, bots []arcadetest.Event
		ada.JSON("top 2048 --json", &people)
		if ada.JSON("top 2048 --bots --json", &bots); len(people) != 1 || len(bots) != 0 {
			t.Errorf("the people's board is %v, and the bots' %v", people, bots)
		}
	})
}
