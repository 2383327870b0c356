// Package chromium plays on an arcade's pages in a real browser, for tests. All
// of a test binary's tabs share one Chromium, and each has cookies of its own.
package chromium

import (
	"context"
	"os"
	"os/exec"
	"slices"
	"sync"
	"testing"

	"github.com/chromedp/chromedp"
)

var shared struct {
	once sync.Once
	ctx  context.Context
	stop func()
	err  error
}

// browser starts Chromium on first use.
func browser(t testing.TB) context.Context {
	t.Helper()
	program, err := exec.LookPath("chromium")
	if err != nil && os.Getenv("CI") != "true" {
		t.Skip("chromium is not on the PATH")
	}
	check(t, err)
	shared.once.Do(func() {
		options := append(slices.Clone(chromedp.DefaultExecAllocatorOptions[:]), chromedp.ExecPath(program), chromedp.DisableGPU,
			chromedp.Flag("disable-quic", true), chromedp.Flag("disable-component-update", true),
			// Nothing but the tests' own servers can be reached.
			chromedp.Flag("host-resolver-rules", "MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"), chromedp.Flag("no-proxy-server", true),
			// Without a screen, Chromium would say that there is no mouse.
			chromedp.Flag("blink-settings", "primaryPointerType=4,availablePointerTypes=4"))
		if os.Geteuid() == 0 {
			options = append(options, chromedp.NoSandbox)
		}
		allocator, release := chromedp.NewExecAllocator(context.Background(), options...)
		ctx, cancel := chromedp.NewContext(allocator)
		shared.ctx, shared.err = ctx, chromedp.Do(ctx)
		shared.stop = func() {
			cancel()
			release()
		}
	})
	check(t, shared.err)
	return shared.ctx
}

// Stop ends Chromium, if it was started. It is for TestMain.
func Stop() {
	if shared.stop != nil {
		shared.stop()
	}
}

func check(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}
