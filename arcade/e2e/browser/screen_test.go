package browser_test

import (
	"math"
	"strings"
	"testing"

	"github.com/chromedp/cdproto/input"
	"github.com/chromedp/chromedp/kb"

	"example.com/arcade/arcade/internal/arcadetest"
	"example.com/arcade/arcade/internal/arcadetest/chromium"
)

// gapsInLine counts the rows of pixels that have no ink, down the first column of upright lines.
const gapsInLine = `(() => {
  const canvas = document.querySelector("canvas"), top = canvas.getBoundingClientRect();
  const cells = [...document.querySelectorAll("#text .shape")].filter((span) => span.textContent[0] === "│").map((span) => span.getBoundingClientRect());
  const line = cells.filter((cell) => cell.left === cells[0].left), width = line[0].height / 2;
  const { data, height } = canvas.getContext("2d").getImageData(line[0].left - top.left, line[0].top - top.top, width, line.at(-1).bottom - line[0].top);
  const inked = new Set([...data.keys()].filter((i) => i %% 4 === 3 && data[i] === 255).map((i) => Math.floor(i / 4 / width)));
  return line.length < 5 ? -1 : height - inked.size;
})()`

func TestThePageIsSmallAndDrawsCellsExactly(t *testing.T) {
	t.Parallel()
	server := arcadetest.Start(t)
	tab := chromium.New(t, chromium.Desktop).Visit(server.Web + "/play").Shows("No scores yet")
	const entries = `[...performance.getEntriesByType("navigation"), ...performance.getEntriesByType("resource")]`
	for _, measure := range []string{"transferSize", "decodedBodySize"} {
		if size := chromium.Eval[int](tab, entries+`.reduce((sum, entry) => sum + entry.%s, 0)`, measure); size < 5000 || size >= 50_000 {
			t.Errorf("the page's %s is %d bytes", measure, size)
		} else {
			t.Logf("the page's %s is %d bytes", measure, size)
		}
	}
	if gaps := chromium.Eval[int](tab, gapsInLine); gaps != 0 {
		t.Errorf("a panel's side has %d gaps", gaps)
	}

	// An input method's wide characters take two cells each, whatever the font makes of them.
	tab.Press("pn").Shows("New name").Compose("小明同学").Press("42").Shows("小明同学42").Picture("wide")
	cell := tab.Locate("#text div", "42").Width / 2
	tab.Press(kb.Enter).Shows("Profile · 小明同学42")
	if cells := (tab.Locate("#text div", "42").X - tab.Locate("#text div", "Profile").X) / cell; math.Abs(cells-float64(len("Profile . ")+8)) > 0.2 {
		t.Errorf("the digits after the name are %.1f cells along", cells)
	}

	title := tab.Locate("#text div", "Profile · 小明同学42")
	for _, step := range []input.DispatchMouseEventParams{
		{Type: input.DispatchMouseEventTypeMousePressed, X: title.X + 1, ClickCount: 1},
		{Type: input.DispatchMouseEventTypeMouseMoved, X: title.X + title.Width},
		{Type: input.DispatchMouseEventTypeMouseReleased, X: title.X + title.Width},
	} {
		step.Y, step.Button = title.Y+title.Height/2, input.MouseButtonLeft
		chromium.Call(tab, input.DispatchMouseEvent, step)
	}
	if selected := chromium.Eval[string](tab, "String(getSelection())"); selected != "Profile · 小明同学42" {
		t.Errorf("dragging over the title selects %q", selected)
	}
}

func TestTheCopyKeyCopiesAndThePageFollowsTheTheme(t *testing.T) {
	t.Parallel()
	server := arcadetest.Start(t)
	tab := chromium.New(t, chromium.Desktop).Visit(server.Web + "/play/24?room=tea").Button("Enter the room")
	tab.Tap("c copy").Shows("Copied").Press("q").Shows("Hello").Press("pn").Shows("New name")
	chromium.Call(tab, input.DispatchKeyEvent, input.DispatchKeyEventParams{Type: input.DispatchKeyEventTypeKeyDown, Commands: []string{"paste"}})
	// What was copied is too long for a name, which shows that it was pasted.
	tab.Shows("Too long")

	background := func(want string) {
		t.Helper()
		tab.Until("a "+want+" page", func(string) bool {
			return chromium.Eval[string](tab, "document.documentElement.dataset.theme") == want
		})
	}
	background("light")
	tab.Become(chromium.Device{Width: 800, Height: 600, Dark: true})
	background("dark")
	tab.Press(kb.Escape).Tap("Settings").Shows("Theme").Until("the light theme", func(text string) bool {
		chosen := strings.Contains(text, "light ")
		if !chosen {
			before := tab.Find(`Theme.*`)
			tab.Press(kb.Enter).Until("another theme", func(text string) bool { return !strings.Contains(text, before) })
		}
		return chosen
	})
	background("light")
}

func TestAFingerFindsItsWayAround(t *testing.T) {
	t.Parallel()
	server := arcadetest.Start(t)
	tab := chromium.New(t, chromium.Phone).Visit(server.Web + "/play").Shows("Hello")
	fits := func() {
		t.Helper()
		screen, pad := tab.Locate("#screen", ""), tab.Locate("#pad", "")
		apart := screen.Y+screen.Height <= pad.Y || screen.X+screen.Width <= pad.X
		if screen.X < 0 || screen.Y < 0 || !apart || pad.X+pad.Width > float64(tab.Width) || pad.Y+pad.Height > float64(tab.Height) {
			t.Errorf("in %+v the screen is at %+v, and the pad at %+v", tab.Device, screen, pad)
		}
	}
	fits()
	tab.Tap("2:24").Tap("practice").Shows("Step 1/3")
	tab.Tap("4♠").Button("×").Tap("5♥").Button("+").Tap("3♣").Button("+").Tap("A♦").Shows("= 24").Picture("guide").Button("answer").Shows("Step 2/3")
	tab.Button("skip to the game").Shows("24 · practice")
	// The answer's box takes typing too.
	box := tab.Locate("#text div", "╭")
	tab.TapAt(box.X+100, box.Y+1.5*box.Height).Locate("#field", "")
	tab.Compose("(1+2)").Shows("│ (1+2) ").Picture("typing").Button("×").Shows("(1+2)*").Compose("8").Shows("│ (1+2)*8 ")

	tab.Become(chromium.Device{Width: 640, Height: 360, Touch: true}).Until("the pad to move", func(string) bool { return tab.Locate("#pad", "").X > 0 })
	tab.Button("quit").Shows("End this run?").Button("quit").Shows("Hello").Picture("lobby")
	fits()
	// The board's last row lies just above the keys, and must not be hidden with them.
	tab.Become(chromium.Device{Width: 740, Height: 340, Touch: true}).Visit(server.Web + "/play/snake").Shows("▀ Score 0 ▀").Picture("snake")
	tab.Become(chromium.Phone).Visit(server.Web + "/play").Tap("Duel").Picture("duels").Button("back").Tap("Daily").Picture("dailies").Button("back")
	tab.Tap("Leaderboards").Shows("all time").Tap("Snake").Tap("maze").Shows("Snake maze").Tap("today").Shows("▐today▌").Picture("boards").Button("back")
	tab.Tap("Friends").Tap("Invitations").Shows("▐Invitations▌").Button("back")

	// One tap moves a list's cursor, and so does a swipe.
	tab.Tap("Profile").Tap("Settings").Tap("Steering keys").Shows("► Steering keys").Picture("settings")
	tab.Swipe(0, 40).Shows("► Theme")
}
