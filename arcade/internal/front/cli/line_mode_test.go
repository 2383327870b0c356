package cli_test

import (
	"io"
	"net/netip"
	"testing"
	"time"

	"example.com/arcade/arcade/internal/arcadetest"
	"example.com/arcade/arcade/internal/front/cli"
	"example.com/arcade/arcade/internal/games"
	"example.com/arcade/arcade/internal/term"
)

type slowReader struct{}

func (slowReader) Write(p []byte) (int, error) {
	time.Sleep(5 * time.Second)
	return len(p), nil
}

func TestALineIsTimedByItsArrivalWhileOutputIsStuck(t *testing.T) {
	arcadetest.Simulate(t, games.All(), func(s *arcadetest.Simulation) {
		commands, _ := cli.New(games.All(), nil)
		visit, _ := s.Service.Connect(s.Context(), "SHA256:ada", netip.Addr{}).Enter()
		in, keyboard := io.Pipe()
		time.AfterFunc(time.Second, func() {
			_, _ = io.WriteString(keyboard, "7356\n")
			_ = keyboard.Close()
		})
		commands.Run(visit, &term.Terminal{In: in, Out: slowReader{}, Err: io.Discard}, "guess --seed 1 --json")
		if runs, err := visit.History(0, 1); err != nil || len(runs) != 1 || runs[0].Elapsed != time.Second {
			t.Errorf("the history is %+v, %v", runs, err)
		}
	})
}
