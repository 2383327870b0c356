package contest

import (
	"context"
	"fmt"
	"io"
	"math/rand/v2"
	"net"
	"time"

	"example.com/arcade/cmd/arcade-bench/internal/crowd"
	"example.com/arcade/engine/twentyfour"
)

// Kind is a game, and how a crowd plays it.
type Kind struct {
	Name, Game string
	// pace is the mean time between a player's moves.
	pace time.Duration
	// One player in programEvery is a program, whose scores are timed. The others press keys on a full screen.
	programEvery int
}

// Kinds are the usual contest, and the one whose scores change most.
func Kinds() []Kind {
	return []Kind{
		{Name: "24, a hand every 2 s", Game: "24", pace: 2 * time.Second, programEvery: 1},
		{Name: "2048, 3 keys a second, four in five on screens", Game: "2048", pace: time.Second / 3, programEvery: 5},
	}
}

type playEvent struct {
	Event string
	Cards twentyfour.Hand
	Score int
}

// Enter has a player join after a delay, and play until the end.
func (r *Room) Enter(ctx context.Context, number int, delay time.Duration) error {
	if err := crowd.Sleep(ctx, delay); err != nil {
		return err
	}
	name := fmt.Sprintf("player%03d", number)
	command := "join " + r.code + " --as " + name
	if number%r.kind.programEvery == 0 {
		return r.playAsProgram(ctx, name, command+" --json")
	}
	return r.playOnScreen(ctx, command)
}

// think waits for the next move, and reports whether to make it.
func (r *Room) think(ctx context.Context) bool {
	return crowd.Sleep(ctx, r.kind.pace/2+rand.N(r.kind.pace)) == nil && !r.ending.Load()
}

func slide() string { return []string{"w", "a", "s", "d"}[rand.N(4)] }

func (r *Room) playAsProgram(ctx context.Context, name, command string) error {
	program, err := crowd.StartProgram[playEvent](ctx, r.host, nil, command)
	var sent time.Time
	for err == nil {
		var event playEvent
		if event, err = program.Next(); err != nil || event.Event == "over" {
			break
		}
		if event.Event == "start" || event.Event == "right" {
			continue
		}
		if r.note(r.made, name, score{event.Score, sent}); !r.think(ctx) {
			break
		}
		move := slide()
		if event.Event == "hand" {
			move = twentyfour.Solve(event.Cards)[0]
		}
		sent = time.Now()
		program.Send(move)
	}
	return err
}

func (r *Room) playOnScreen(ctx context.Context, command string) error {
	key, err := crowd.NewKey()
	if err != nil {
		return err
	}
	conn, err := r.host.Dial(ctx, net.Dialer{})
	if err != nil {
		return err
	}
	terminal, err := r.host.Open(conn, key, command)
	if err != nil {
		return err
	}
	go func() { _, _ = io.Copy(io.Discard, terminal.Screen) }() // a lost connection fails the next key
	select {
	case <-r.started:
	case <-ctx.Done():
	}
	for err == nil && r.think(ctx) {
		_, err = io.WriteString(terminal.Keys, slide())
	}
	return err
}
