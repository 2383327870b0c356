package e2e_test

import (
	"fmt"
	"strings"
	"testing"

	"golang.org/x/crypto/ssh"

	"example.com/arcade/arcade/internal/arcadetest"
	"example.com/arcade/arcade/internal/games"
)

// venue is an arcadetest.Simulation, with shorthand for checking what it answers.
type venue struct{ *arcadetest.Simulation }

func atVenue(t *testing.T, test func(v *venue)) {
	t.Helper()
	arcadetest.Simulate(t, games.All(), func(s *arcadetest.Simulation) { test(&venue{s}) })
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
