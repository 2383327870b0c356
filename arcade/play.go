package arcade

import (
	"bytes"
	"context"
	"errors"
	"io"
	"net/netip"
	"os"
	"path/filepath"
	"sync"

	"charm.land/log/v2"

	"example.com/arcade/arcade/internal/front/cli"
	"example.com/arcade/arcade/internal/front/tui"
	"example.com/arcade/arcade/internal/games"
	"example.com/arcade/arcade/internal/metrics"
	"example.com/arcade/arcade/internal/players"
	"example.com/arcade/arcade/internal/service"
	"example.com/arcade/arcade/internal/store"
	"example.com/arcade/arcade/internal/term/console"
)

const (
	localFile = "local.db"
	// localKey stands in for a fingerprint, so that the local player is no guest.
	localKey   = "local"
	maxHeldLog = 16 << 10
)

// Play is the arcade on this process's own terminal, with no server. The args
// are any command that the arcade takes over SSH; with none it opens the lobby.
// Scores go in a file of their own in dir, which is as DataDir in [Config].
// When ctx is done the run in play is saved and the terminal is restored. A
// command that fails returns an [ExitStatus].
func Play(ctx context.Context, dir string, args []string) (err error) {
	if dir, err = dataDir(dir); err != nil {
		return err
	}
	if err := os.MkdirAll(dir, 0o700); err != nil {
		return unwritable(dir, err)
	}
	records, err := store.OpenSQLite(ctx, filepath.Join(dir, localFile))
	if err != nil {
		return err
	}
	defer func() { err = alongside(err, records.Close()) }()
	var held heldLog
	defer held.release(os.Stderr)
	logger := log.NewWithOptions(&held, log.Options{Level: log.WarnLevel})
	registry, err := players.Open(ctx, records, players.Options{Log: logger, NoRateLimits: true})
	if err != nil {
		return err
	}
	defer registry.Close()
	local, err := service.New(registry, metrics.New(), service.Options{Games: games.All(), Log: logger, Name: DefaultConfig().Name})
	if err != nil {
		return err
	}
	defer func() { err = alongside(err, local.Close(context.WithoutCancel(ctx))) }()
	commands, err := cli.New(local.Games, tui.Run)
	if err != nil {
		return err
	}
	client := local.Connect(ctx, localKey, netip.Addr{})
	defer client.Close()
	visit, err := client.Enter()
	if err != nil {
		return err
	}
	defer visit.Close()
	defer context.AfterFunc(ctx, func() { visit.End(nil) })()

	term, restore, err := console.Open()
	if err != nil {
		return err
	}
	defer func() { err = alongside(err, restore()) }()
	return exitStatus(commands.RunArgs(visit, term, args))
}

// Solve prints every different solution of a hand of 24. The args are those of
// the solve command. A hand with none, or bad usage, returns an [ExitStatus].
func Solve(args []string, stdout, stderr io.Writer) error {
	return exitStatus(cli.Offline(games.All(), append([]string{"solve"}, args...), stdout, stderr))
}

// Check judges an answer to a hand of 24. The args are those of the check
// command. Anything but a right answer returns an [ExitStatus].
func Check(args []string, stdout, stderr io.Writer) error {
	return exitStatus(cli.Offline(games.All(), append([]string{"check"}, args...), stdout, stderr))
}

func exitStatus(status int) error {
	if status == 0 {
		return nil
	}
	return ExitStatus(status)
}

// alongside adds a failure to close. An ExitStatus gives way to it, as it would hide it.
func alongside(err, closing error) error {
	if _, explained := errors.AsType[ExitStatus](err); explained && closing != nil {
		return closing
	}
	return errors.Join(err, closing)
}

// heldLog keeps the start of the log off the screen until the game is over.
type heldLog struct {
	mu   sync.Mutex
	text bytes.Buffer
}

func (l *heldLog) Write(line []byte) (int, error) {
	l.mu.Lock()
	defer l.mu.Unlock()
	if l.text.Len() < maxHeldLog {
		l.text.Write(line)
	}
	return len(line), nil
}

func (l *heldLog) release(to io.Writer) {
	l.mu.Lock()
	defer l.mu.Unlock()
	_, _ = l.text.WriteTo(to) // there is nowhere left to complain
}
