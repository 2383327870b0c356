package e2e_test

import (
	"fmt"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"golang.org/x/crypto/ssh"

	"example.com/arcade/arcade/internal/arcadetest"
	"example.com/arcade/arcade/internal/game"
	"example.com/arcade/arcade/internal/games"
	"example.com/arcade/arcade/internal/term"
)

// venue is an arcadetest.Simulation, with shorthand for checking what it answers.
type venue struct {
	*arcadetest.Simulation
	// scenes has the latest game.Scene of each player on a screen, by name.
	scenes sync.Map
	// drawnForOthers counts the whole frames of watchers and replays.
	drawnForOthers atomic.Int64
}

func atVenue(t *testing.T, test func(v *venue)) {
	t.Helper()
	v, all := new(venue), games.All()
	for _, def := range all {
		controls := def.Screen.Controls
		def.Screen.Controls = func(send game.Send) game.Controls { return overlooked{controls(send), v} }
		draw := def.Screen.Draw
		def.Screen.Draw = func(c *term.Canvas, scene game.Scene) {
			v.drawnForOthers.Add(1)
			draw(c, scene)
		}
	}
	arcadetest.Simulate(t, all, func(s *arcadetest.Simulation) {
		v.Simulation = s
		test(v)
	})
}

// overlooked are controls with the venue looking over their player's shoulder.
type overlooked struct {
	game.Controls
	v *venue
}

func (o overlooked) Follow(scene game.Scene) {
	if o.Controls.Follow(scene); int(scene.Seat) < len(scene.Names) {
		o.v.scenes.Store(scene.Names[scene.Seat], scene)
	}
}

// scene is what a player's screen was last given to draw, for a test that must work on any terminal.
func (v *venue) scene(name string) game.Scene {
	v.Helper()
	scene, found := v.scenes.Load(name)
	if !found {
		v.Fatalf("%s has not played on a screen", name)
	}
	return scene.(game.Scene)
}

func (v *venue) must(err error) {
	v.Helper()
	if err != nil {
		v.Fatal(err)
	}
}

// player is a new one with a key and a name.
func (v *venue) player(name string) *arcadetest.Client {
	v.Helper()
	client := v.Connect(arcadetest.NewKey(v))
	client.Output("name " + name)
	return client
}

func (v *venue) admin() *arcadetest.Client {
	admin := v.player("Host")
	v.Service.SetAdmins([]string{ssh.FingerprintSHA256(admin.Key.PublicKey())})
	return admin
}

// has checks some fields of an event, given as "name=value"; "name=" means that it is absent.
func (v *venue) has(event arcadetest.Event, fields ...string) arcadetest.Event {
	v.Helper()
	for _, field := range fields {
		name, want, _ := strings.Cut(field, "=")
		got := ""
		if value, present := event[name]; present {
			got = fmt.Sprint(value)
		}
		if got != want {
			v.Errorf("%s is %q, want %q, in %v", name, got, want, event)
		}
	}
	return event
}

// ends checks a session's last event and its exit status.
func (v *venue) ends(session *arcadetest.Lines, status int, fields ...string) arcadetest.Event {
	v.Helper()
	over := v.has(session.Await("over"), fields...)
	if got := session.Wait(); got != status {
		v.Errorf("the exit status is %d, want %d; stderr: %s", got, status, session.Stderr.String())
	}
	return over
}

// refuses checks that a command exits 1, with a reason and no output.
func (v *venue) refuses(client *arcadetest.Client, command, reason string) {
	v.Helper()
	if got := client.Run(command, ""); got.Status != 1 || got.Stdout != "" || !strings.Contains(got.Stderr, reason) {
		v.Errorf("%s gave %+v, want a refusal with %q", command, got, reason)
	}
}

func (v *venue) list(client *arcadetest.Client, command string) (rows []arcadetest.Event) {
	v.Helper()
	client.JSON(command+" --json", &rows)
	return rows
}

func (v *venue) object(client *arcadetest.Client, command string) (fields arcadetest.Event) {
	v.Helper()
	client.JSON(command+" --json", &fields)
	return fields
}

func (o overlooked) NextChange(now time.Time) (next time.Time) {
	if animated, is := o.Controls.(game.Animated); is {
		next = animated.NextChange(now)
	}
	return next
}
