// Arcade is a games server that players reach with ssh. This command holds
// its flags and signals, and leaves all else to package arcade.
package main

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/signal"
	"slices"
	"strings"
	"syscall"

	"github.com/alecthomas/kong"

	"example.com/arcade/arcade"
)

const (
	exitFailure = 1
	exitUsage   = 2
)

type commands struct {
	Serve   serveCommand   `cmd:"" help:"Serve the arcade over SSH."`
	Play    playCommand    `cmd:"" passthrough:"" help:"Play in this terminal, with no server: play [GAME] [game flags] [--data-dir DIR]."`
	Solve   solveCommand   `cmd:"" passthrough:"" help:"List every solution of a hand of 24."`
	Check   checkCommand   `cmd:"" passthrough:"" help:"Judge an answer to a hand of 24."`
	Backup  backupCommand  `cmd:"" help:"Write the database and host keys to one file; safe while serving."`
	Restore restoreCommand `cmd:"" help:"Fill an empty data directory from a backup."`
	Copy    copyCommand    `cmd:"" help:"Copy the data into an empty PostgreSQL database."`
	Verify  verifyCommand  `cmd:"" help:"Replay every stored run and check its score."`
	Health  healthCommand  `cmd:"" help:"Exit 0 if the server answers."`
	Version versionCommand `cmd:"" help:"Print the version and commit; so does --version."`
}

func main() { os.Exit(run(os.Args[1:])) }

func run(args []string) int {
	unsetEmptyVariables()
	parser := kong.Must(&commands{},
		kong.Name("arcade"),
		kong.Description("An arcade of games, played over SSH."),
		kong.ConfigureHelp(kong.HelpOptions{Compact: true}),
		serveDefaults(),
		durations(),
	)
	command, err := parser.Parse(tidy(args))
	if err != nil {
		fmt.Fprintf(os.Stderr, "arcade: %v\nRun \"arcade --help\" for the commands and their flags.\n", err)
		return exitUsage
	}

	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	defer stop()
	// A second signal ends the process at once.
	context.AfterFunc(ctx, stop)
	unknown := unknownVariables(parser.Model, os.Environ())
	// A server puts them in its log, which may be JSON.
	if command.Command() != "serve" {
		for _, warning := range unknown {
			fmt.Fprintln(os.Stderr, "arcade:", warning)
		}
	}
	command.Bind(unknown)
	command.BindTo(ctx, (*context.Context)(nil))
	err = command.Run()
	if status, explained := errors.AsType[arcade.ExitStatus](err); explained {
		return int(status)
	}
	if ctx.Err() != nil && errors.Is(err, context.Canceled) {
		err = errors.New("interrupted before the end")
	}
	if err != nil {
		fmt.Fprintln(os.Stderr, "arcade:", err)
		return exitFailure
	}
	return 0
}

// tidy lets a command come in any letter case, "help" or nothing stand for
// --help, and --version for "version".
func tidy(args []string) []string {
	if len(args) == 0 {
		return []string{"--help"}
	}
	if strings.EqualFold(args[0], "help") {
		return tidy(slices.Concat(args[1:], []string{"--help"}))
	}
	args = slices.Clone(args)
	if strings.EqualFold(args[0], "--version") {
		args[0] = "version"
	}
	if !strings.HasPrefix(args[0], "-") {
		args[0] = strings.ToLower(args[0])
	}
	return args
}
