package chromium

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
	"time"

	"github.com/chromedp/cdproto/cdp"
	"github.com/chromedp/cdproto/emulation"
	"github.com/chromedp/cdproto/input"
	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"

	"example.com/arcade/arcade/internal/arcadetest"
)

// Device is a window, in the page's pixels.
type Device struct {
	Width, Height int64
	Touch, Dark   bool
}

// The usual devices.
var (
	Phone   = Device{Width: 360, Height: 640, Touch: true}
	Desktop = Device{Width: 1280, Height: 720}
)

// Tab is one player's page. A complaint in its console fails the test.
type Tab struct {
	Device
	// Expected, if set, is part of a complaint that the test means to cause.
	Expected string

	t   testing.TB
	ctx context.Context
}

// New opens an empty tab, until the test ends.
func New(t testing.TB, device Device) *Tab {
	t.Helper()
	ctx, cancel := chromedp.NewContext(browser(t), chromedp.WithNewBrowserContext())
	t.Cleanup(cancel)
	check(t, chromedp.Do(ctx))
	tab := &Tab{t: t, ctx: ctx}
	var complaints arcadetest.Output
	messages := chromedp.Console(ctx)
	go func() {
		for message, err := range messages {
			// A socket that a test has cut is reported too.
			if err == nil && !strings.HasPrefix(message.Text, "WebSocket connection") {
				fmt.Fprintln(&complaints, message)
			}
		}
	}()
	t.Cleanup(func() {
		for line := range strings.Lines(complaints.String()) {
			if tab.Expected == "" || !strings.Contains(line, tab.Expected) {
				t.Errorf("the browser complains: %s", line)
			}
		}
	})
	Call(tab, emulation.SetFocusEmulationEnabled, emulation.SetFocusEmulationEnabledParams{Enabled: true})
	return tab.Become(device)
}

// Call sends a command of Chromium's own protocol.
func Call[P, R any](tab *Tab, command cdp.Command[P, R], params P) R {
	tab.t.Helper()
	ctx, cancel := context.WithTimeout(tab.ctx, arcadetest.Patience)
	defer cancel()
	result, err := chromedp.Call(ctx, command, params)
	check(tab.t, err)
	return result
}

func run[T any](tab *Tab, action chromedp.Action[T]) T {
	tab.t.Helper()
	ctx, cancel := context.WithTimeout(tab.ctx, arcadetest.Patience)
	defer cancel()
	result, err := chromedp.Run(ctx, action)
	check(tab.t, err)
	return result
}

// Eval is the value of a JavaScript expression, or of its promise.
func Eval[T any](tab *Tab, format string, args ...any) T {
	tab.t.Helper()
	return run(tab, chromedp.Evaluate[T](fmt.Sprintf(format, args...), chromedp.EvalAwaitPromise))
}

// Become changes the window or its colour scheme.
func (tab *Tab) Become(device Device) *Tab {
	tab.t.Helper()
	tab.Device = device
	density, scheme := 1.0, "light"
	if device.Touch {
		density = 2
	}
	if device.Dark {
		scheme = "dark"
	}
	Call(tab, emulation.SetDeviceMetricsOverride, emulation.SetDeviceMetricsOverrideParams{Width: device.Width, Height: device.Height, DeviceScaleFactor: density, Mobile: device.Touch})
	Call(tab, emulation.SetTouchEmulationEnabled, emulation.SetTouchEmulationEnabledParams{Enabled: device.Touch, MaxTouchPoints: 2})
	Call(tab, emulation.SetEmulatedMedia, emulation.SetEmulatedMediaParams{Features: []*emulation.MediaFeature{{Name: "prefers-color-scheme", Value: scheme}}})
	return tab
}

// Visit loads a page.
func (tab *Tab) Visit(url string) *Tab {
	tab.t.Helper()
	run(tab, chromedp.Navigate(url))
	return tab
}

// Reload loads the page again.
func (tab *Tab) Reload() *Tab {
	tab.t.Helper()
	run(tab, chromedp.Reload())
	return tab
}

// Text is all that the page shows: the screen's rows, and then the buttons and messages.
func (tab *Tab) Text() string {
	tab.t.Helper()
	return Eval[string](tab, `document.body?.innerText ?? ""`)
}

// Until waits for a condition on the page's text, and returns that text.
func (tab *Tab) Until(what string, holds func(text string) bool) string {
	tab.t.Helper()
	for giveUp := time.Now().Add(arcadetest.Patience); ; time.Sleep(20 * time.Millisecond) {
		switch text := tab.Text(); {
		case holds(text):
			return text
		case time.Now().After(giveUp):
			tab.Picture("failed-" + strings.ReplaceAll(tab.t.Name(), "/", "-"))
			tab.t.Fatalf("gave up waiting for %s in:\n%s", what, text)
		}
	}
}

// Find waits for a pattern, and returns its last group.
func (tab *Tab) Find(pattern string) string {
	tab.t.Helper()
	wanted := regexp.MustCompile(pattern)
	match := wanted.FindStringSubmatch(tab.Until(pattern, wanted.MatchString))
	return match[len(match)-1]
}

// Shows waits for some text.
func (tab *Tab) Shows(text string) *Tab {
	tab.t.Helper()
	tab.Find(regexp.QuoteMeta(text))
	return tab
}

// Press presses real keys, as chromedp's kb package names them.
func (tab *Tab) Press(keys string) *Tab {
	tab.t.Helper()
	// chromedp's own KeyEvent types a character even if the page has taken its key.
	for _, r := range keys {
		key := kb.Keys[r]
		for _, kind := range []input.DispatchKeyEventType{input.DispatchKeyEventTypeKeyDown, input.DispatchKeyEventTypeKeyUp} {
			Call(tab, input.DispatchKeyEvent, input.DispatchKeyEventParams{Type: kind, Key: key.Key, Code: key.Code, Text: key.Text, WindowsVirtualKeyCode: key.Windows})
		}
	}
	return tab
}

// Compose enters text as a soft keyboard or an input method does: with no key.
func (tab *Tab) Compose(text string) *Tab {
	tab.t.Helper()
	Call(tab, input.ImeSetComposition, input.ImeSetCompositionParams{Text: "nǐ", SelectionStart: 2, SelectionEnd: 2})
	Call(tab, input.InsertText, input.InsertTextParams{Text: text})
	return tab
}

// Box is a rectangle of the page.
type Box struct {
	X      float64 `json:"x"`
	Y      float64 `json:"y"`
	Width  float64 `json:"width"`
	Height float64 `json:"height"`
}

// findText gives the box of the first of some elements' texts that has a piece.
const findText = `((selector, piece) => {
  for (const holder of document.querySelectorAll(selector)) {
    const start = holder.textContent.indexOf(piece), range = new Range();
    if (start < 0 || !holder.checkVisibility()) continue;
    const walker = document.createTreeWalker(holder, NodeFilter.SHOW_TEXT);
    for (let passed = 0, node; (node = walker.nextNode()); passed += node.length) {
      if (passed <= start) range.setStart(node, Math.min(start - passed, node.length));
      if (passed < start + piece.length) range.setEnd(node, Math.min(start + piece.length - passed, node.length));
    }
    return (piece ? range : holder).getBoundingClientRect().toJSON();
  }
  return null;
})(%q, %q)`

// Locate waits for a piece of text in the elements that a selector finds, or with "" for such an element.
func (tab *Tab) Locate(selector, piece string) Box {
	tab.t.Helper()
	var box *Box
	tab.Until(fmt.Sprintf("%q in %s", piece, selector), func(string) bool {
		box = Eval[*Box](tab, findText, selector, piece)
		return box != nil
	})
	return *box
}

// TapAt taps a point, or without a touch screen clicks it.
func (tab *Tab) TapAt(x, y float64) *Tab {
	tab.t.Helper()
	if tab.Touch {
		run(tab, chromedp.TapXY(x, y))
	} else {
		run(tab, chromedp.MouseClickXY(x, y))
	}
	return tab
}

// TapIn taps what Locate finds.
func (tab *Tab) TapIn(selector, piece string) *Tab {
	tab.t.Helper()
	box := tab.Locate(selector, piece)
	return tab.TapAt(box.X+box.Width/2, box.Y+box.Height/2)
}

// Tap taps some text on the arcade's screen.
func (tab *Tab) Tap(text string) *Tab {
	tab.t.Helper()
	return tab.TapIn("#text div", text)
}

// Button taps the button that has some words.
func (tab *Tab) Button(words string) *Tab {
	tab.t.Helper()
	return tab.TapIn("button", words)
}

// Swipe moves a finger from the middle of the screen, and turns it without lifting for each further pair of distances.
func (tab *Tab) Swipe(distances ...float64) *Tab {
	tab.t.Helper()
	finger := input.TouchPoint{X: float64(tab.Width) / 2, Y: float64(tab.Height) / 3}
	touch := func(kind input.DispatchTouchEventType, points ...*input.TouchPoint) {
		Call(tab, input.DispatchTouchEvent, input.DispatchTouchEventParams{Type: kind, TouchPoints: append([]*input.TouchPoint{}, points...)})
	}
	touch(input.DispatchTouchEventTypeTouchStart, &finger)
	for i := 0; i < len(distances); i += 2 {
		finger.X, finger.Y = finger.X+distances[i], finger.Y+distances[i+1]
		touch(input.DispatchTouchEventTypeTouchMove, &finger)
	}
	touch(input.DispatchTouchEventTypeTouchEnd)
	return tab
}

// Screenshot is a PNG of the window.
func (tab *Tab) Screenshot() []byte {
	tab.t.Helper()
	return run(tab, chromedp.CaptureScreenshot())
}

// Picture saves a screenshot, if ARCADE_TEST_PICTURES names a folder.
func (tab *Tab) Picture(name string) *Tab {
	tab.t.Helper()
	if dir := os.Getenv("ARCADE_TEST_PICTURES"); dir != "" {
		time.Sleep(250 * time.Millisecond) // for the last key's frame
		name = fmt.Sprintf("browser-%s-%dx%d-%s.png", name, tab.Width, tab.Height, map[bool]string{false: "light", true: "dark"}[tab.Dark])
		check(tab.t, os.MkdirAll(dir, 0o755))
		check(tab.t, os.WriteFile(filepath.Join(dir, name), tab.Screenshot(), 0o644))
	}
	return tab
}
