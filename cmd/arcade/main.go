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
	Version versionCommand `cmd:"" help:"Print the version and commit."`
}

func main() { os.Exit(run(os.Args[1:])) }

func run(args []string) int {
	unsetEmptyVariables()
	parser := kong.Must(&commands{},
		kong.Name("arcade"),
		kong.Description("An arcade of games, played over SSH."),
		kong.ConfigureHelp(kong.HelpOptions{Compact: true}),
		serveDefaults(),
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
	command.BindTo(ctx, (*context.Context)(nil))
	err = command.Run()
	if status, explained := errors.AsType[arcade.ExitStatus](err); explained {
		return int(status)
	}
	if err != nil {
		fmt.Fprintln(os.Stderr, "arcade:", err)
		return exitFailure
	}
	return 0
}

// tidy lets a command come in any letter case, and "help" stand for --help.
func tidy(args []string) []string {
	if len(args) == 0 {
		return args
	}
	if strings.EqualFold(args[0], "help") {
		return append(tidy(args[1:]), "--help")
	}
	args = slices.Clone(args)
	if !strings.HasPrefix(args[0], "-") {
		args[0] = strings.ToLower(args[0])
	}
	return args
}

// unsetEmptyVariables gives the default to a variable that a unit or a Compose file leaves blank.
func unsetEmptyVariables() {
	for _, variable := range os.Environ() {
		name, value, _ := strings.Cut(variable, "=")
		if strings.HasPrefix(name, "ARCADE_") && strings.TrimSpace(value) == "" {
			_ = os.Unsetenv(name)
		}
	}
}
