package service_test

import (
	"errors"
	"net/netip"
	"strings"
	"testing"
	"time"

	"example.com/arcade/arcade/internal/arcadetest"
	"example.com/arcade/arcade/internal/domain"
	"example.com/arcade/arcade/internal/game"
	"example.com/arcade/arcade/internal/games"
	"example.com/arcade/arcade/internal/service"
	"example.com/arcade/engine/twentyfour"
)

// rig asks the service directly, as a front would.
type rig struct{ *arcadetest.Simulation }

func withRig(t *testing.T, test func(rig)) {
	arcadetest.Simulate(t, games.All(), func(s *arcadetest.Simulation) {
		s.Service.SetAdmins([]string{"SHA256:admin"})
		test(rig{s})
	})
}

func (r rig) ok(err error) {
	r.Helper()
	if err != nil {
		r.Fatal(err)
	}
}

func (r rig) refused(err error, words string) {
	r.Helper()
	if _, is := errors.AsType[domain.Refusal](err); !is || !strings.Contains(err.Error(), words) {
		r.Errorf("got %v, want a refusal with %q", err, words)
	}
}

func (r rig) tryEnter(key, address string) (*service.Visit, error) {
	return r.Service.Connect(r.Context(), "SHA256:"+key, netip.MustParseAddr(address)).Enter()
}

func (r rig) enter(key string) *service.Visit {
	r.Helper()
	visit, err := r.tryEnter(key, "192.0.2.1")
	r.ok(err)
	return visit
}

func (r rig) named(name string) *service.Visit {
	visit := r.enter(name)
	r.ok(visit.Rename(name))
	return visit
}

// score starts a game of 24, and solves some hands at a person's pace.
func (r rig) score(visit *service.Visit, mode string, hands int) game.Seat {
	r.Helper()
	seat, err := visit.Play(service.Request{Game: "24", Mode: mode}, game.Plain)
	r.ok(err)
	for range hands {
		r.Pass(3 * time.Second)
		r.ok(seat.Send(game.Input{Text: twentyfour.Solve(seat.Frame().View.(twentyfour.View).Hand)[0], At: time.Now()}))
	}
	return seat
}

func (r rig) administer(action func(service.Admin) error) {
	r.Helper()
	admin := r.enter("admin")
	defer admin.Close()
	r.ok(admin.Administer("test", action))
	r.Pass(0)
}
