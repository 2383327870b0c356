// Package arcadetest starts real arcades on loopback and plays against them
// over real SSH, for tests. It knows no game and no screen.
//
//	server := arcadetest.Start(t)
//	ada := server.Connect(t, arcadetest.NewKey(t))
//	ada.Run("name Ada", "")
//	game := ada.Lines("guess --json")
//	game.Send("1234")
//	game.Await("feedback")
//	lobby := ada.Screen("")
//	lobby.WaitFor("Snake")
//
// Whatever is opened is closed when its test ends. A failure is fatal, so
// other goroutines than the test's use [Endpoint.Dial].
package arcadetest

import (
	"bytes"
	"strings"
	"sync"
	"testing"
	"time"
)

// Patience is how long anything is waited for. Only a failing test takes it.
const Patience = 30 * time.Second

// Eventually waits for a condition that nothing announces.
func Eventually(t testing.TB, what string, holds func() bool) {
	t.Helper()
	for giveUp := time.Now().Add(Patience); !holds(); time.Sleep(5 * time.Millisecond) {
		if time.Now().After(giveUp) {
			t.Fatalf("gave up waiting for %s", what)
		}
	}
}

// Output collects text from any goroutine.
type Output struct {
	mu   sync.Mutex
	text bytes.Buffer
}

func (o *Output) Write(p []byte) (int, error) {
	o.mu.Lock()
	defer o.mu.Unlock()
	return o.text.Write(p)
}

func (o *Output) String() string {
	o.mu.Lock()
	defer o.mu.Unlock()
	return o.text.String()
}

// WaitFor waits until the output contains some text.
func (o *Output) WaitFor(t testing.TB, text string) {
	t.Helper()
	for giveUp := time.Now().Add(Patience); !strings.Contains(o.String(), text); time.Sleep(5 * time.Millisecond) {
		if time.Now().After(giveUp) {
			t.Fatalf("gave up waiting for %q in:\n%s", text, o)
		}
	}
}
