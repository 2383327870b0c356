package main

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/signal"
	"strings"
	"syscall"

	"golang.org/x/term"

	"example.com/arcade/arcade"
)

type playCommand struct {
	Args []string `arg:"" optional:"" name:"command" help:"A game and its flags, or any other command of the arcade; and --data-dir DIR."`
}

// Validate is called by kong, which makes a bad value a usage error.
func (c *playCommand) Validate() error {
	_, _, err := takeDataDir(c.Args)
	return err
}

func (c *playCommand) Run(ctx context.Context) error {
	dir, args, _ := takeDataDir(c.Args)
	// A closed window or pipe must also save the run and restore the terminal.
	ctx, stop := signal.NotifyContext(ctx, syscall.SIGHUP, syscall.SIGQUIT, syscall.SIGPIPE)
	defer stop()
	return arcade.Play(ctx, dir, args)
}

// takeDataDir finds the one flag that is the binary's among those that are the arcade's.
func takeDataDir(args []string) (dir string, rest []string, err error) {
	dir = os.Getenv("ARCADE_DATA_DIR")
	for i := 0; i < len(args); i++ {
		flag, value, joined := strings.Cut(args[i], "=")
		if flag != "--data-dir" {
			rest = append(rest, args[i])
			continue
		}
		if !joined && i+1 < len(args) && !strings.HasPrefix(args[i+1], "-") {
			i++
			value = args[i]
		}
		if dir = value; dir == "" {
			return "", nil, errors.New("--data-dir needs a directory")
		}
	}
	return dir, rest, nil
}

type solveCommand struct {
	Args []string `arg:"" optional:"" name:"cards"`
}

func (c *solveCommand) Run(context.Context) error { return arcade.Solve(c.Args, os.Stdout, os.Stderr) }

type checkCommand struct {
	Args []string `arg:"" optional:"" name:"answer-and-cards"`
}

func (c *checkCommand) Run(context.Context) error { return arcade.Check(c.Args, os.Stdout, os.Stderr) }

// dataFlags are shared by the commands that work on a server's records.
type dataFlags struct {
	DataDir  string `env:"ARCADE_DATA_DIR" placeholder:"DIR" help:"The data directory, as for serve."`
	Database string `env:"ARCADE_DATABASE" placeholder:"URL" help:"The postgres:// URL, if the arcade is served from one."`
}

func (f dataFlags) data() arcade.Data {
	data := arcade.Data{Dir: f.DataDir, Database: f.Database, Report: os.Stdout, Warnings: os.Stderr}
	if term.IsTerminal(int(os.Stderr.Fd())) && os.Getenv("TERM") != "dumb" {
		data.Progress = os.Stderr
	}
	return data
}

// Validate is called by kong, which makes a bad value a usage error.
func (f dataFlags) Validate() error {
	config := arcade.DefaultConfig()
	config.Database = f.Database
	return config.Validate()
}

type backupCommand struct {
	dataFlags
	File      string `arg:"" help:"The file to write, or - for standard output."`
	Force     bool   `help:"Replace the file if it exists."`
	OldSQLite bool   `name:"old-sqlite" help:"Back up the SQLite file although the arcade has moved to PostgreSQL."`
}

// Validate is called by kong, which makes a bad value a usage error.
func (c *backupCommand) Validate() error {
	if c.File == "-" && term.IsTerminal(int(os.Stdout.Fd())) {
		return errors.New("standard output is a terminal: send it to a file or a pipe")
	}
	return c.dataFlags.Validate()
}

func (c *backupCommand) Run(ctx context.Context) error {
	data := c.data()
	data.OldSQLite = c.OldSQLite
	if c.File == "-" {
		data.Report = os.Stderr
		// A reader that goes away must not leave a copy of the database behind.
		signal.Ignore(syscall.SIGPIPE)
	}
	return arcade.Backup(ctx, data, c.File, c.Force)
}

type restoreCommand struct {
	dataFlags
	File string `arg:"" help:"The file that backup wrote, or - for standard input."`
}

func (c *restoreCommand) Run(ctx context.Context) error {
	return arcade.Restore(ctx, c.data(), c.File)
}

type copyCommand struct {
	dataFlags
	To string `required:"" placeholder:"URL" help:"The postgres:// URL of an empty database."`
}

// Validate is called by kong, which makes a bad value a usage error.
func (c *copyCommand) Validate() error {
	if c.To == "" || (dataFlags{Database: c.To}).Validate() != nil {
		return errors.New("--to must be a postgres:// URL")
	}
	return c.dataFlags.Validate()
}

func (c *copyCommand) Run(ctx context.Context) error { return arcade.Copy(ctx, c.data(), c.To) }

type verifyCommand struct{ dataFlags }

func (c *verifyCommand) Run(ctx context.Context) error { return arcade.Verify(ctx, c.data()) }

type healthCommand struct {
	Listen string `env:"ARCADE_LISTEN" default:"${listen}" help:"The address that the server listens on."`
}

// Validate is called by kong, which makes a bad value a usage error.
func (c *healthCommand) Validate() error {
	config := arcade.DefaultConfig()
	config.Listen = c.Listen
	return config.Validate()
}

func (c *healthCommand) Run(ctx context.Context) error {
	if err := arcade.Health(ctx, c.Listen); err != nil {
		return err
	}
	fmt.Println("ok")
	return nil
}

type versionCommand struct{}

func (versionCommand) Run(context.Context) error {
	_, err := fmt.Println(arcade.Version())
	return err
}
