package cli

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"example.com/arcade/arcade/internal/cmdline"
	"example.com/arcade/arcade/internal/game"
	"example.com/arcade/arcade/internal/phrase"
	"example.com/arcade/arcade/internal/service"
	"example.com/arcade/engine"
)

type (
	spec  = cmdline.Command
	flags = []cmdline.Flag
)

var (
	modeFlag   = cmdline.Flag{Name: "mode", Value: "M", Summary: "which mode; classic by default"}
	seedFlag   = cmdline.Flag{Name: "seed", Value: "N", Summary: "play a chosen seed, any 64-bit unsigned number; unranked"}
	periodFlag = cmdline.Flag{Name: "period", Value: "all|week|day", Summary: "all time, since Monday or since midnight"}
	limitFlag  = cmdline.Flag{Name: "limit", Value: "N", Summary: "how many to list"}
	roomFlag   = cmdline.Flag{Name: "room", Value: "CODE", Summary: "meet whoever gives the same code; unrated"}
	botFlag    = cmdline.Flag{Name: "bot", Value: "easy|medium|hard", Summary: "play a bot at once; unrated"}
	botsFlag   = cmdline.Flag{Name: "bots", Summary: "the programs' boards"}
	csvFlag    = cmdline.Flag{Name: "csv", Summary: "for a spreadsheet"}
	yesFlag    = cmdline.Flag{Name: "yes", Summary: "really do it"}

	inJSON = flags{cmdline.JSON}
	fronts = flags{cmdline.Plain, cmdline.JSON}
)

type command struct {
	spec
	run func(*session) error
	// reads marks those that may take input, and social those that local play lacks.
	reads, social bool
}

type table struct {
	specs  []spec
	byName map[string]command
}

func newTable(commands []command) table {
	t := table{byName: map[string]command{}}
	for _, c := range commands {
		t.specs, t.byName[c.Name] = append(t.specs, c.spec), c
	}
	return t
}

// check finds a game's command or option that would be taken for another.
func (t table) check() error {
	seen, takesValue := map[string]bool{}, map[string]bool{cmdline.Help.Name: false}
	for _, c := range t.specs {
		if seen[c.Name] {
			return fmt.Errorf("two commands are named %q", c.Name)
		}
		seen[c.Name] = true
		for _, f := range c.Flags {
			takes, known := takesValue[f.Name]
			if known && takes != (f.Value != "") || seen[c.Name+" --"+f.Name] {
				return fmt.Errorf("the flag --%s has two meanings, one of them in %s", f.Name, c.Name)
			}
			takesValue[f.Name], seen[c.Name+" --"+f.Name] = f.Value != "", true
		}
	}
	return nil
}

// notOffered refuses a line whose command is missing only because the host has shelved its game.
func (s *session) notOffered(words []string) error {
	if s.visit == nil || len(s.arcade.Shelved) == 0 {
		return nil
	}
	whole := newTable(allCommands(slices.Concat(s.arcade.Games, s.arcade.Shelved)))
	call, _ := cmdline.Parse(whole.specs, words) // only the command matters
	if call.Command == nil {
		return nil
	}
	if _, offered := s.table.byName[call.Command.Name]; offered {
		return nil
	}
	return misuse(s.arcade.NotOffered(call.Command.Name))
}

// allCommands are in the order of the help.
func allCommands(games []*game.Definition) (list []command) {
	aboutDaily := []string{"There is one attempt a day, so line mode needs --plain or --json."}
	for _, def := range games {
		if list = append(list, gameCommand(def)); def.Pacing == game.Ticked && def.Has(engine.Daily) {
			aboutDaily = append(aboutDaily, def.Title+"'s needs a terminal.")
		}
	}
	list = append(list,
		command{run: daily, reads: true, spec: spec{Name: "daily", Operands: "[GAME]", Flags: fronts, Summary: "play today's challenge, or see my day", Details: strings.Join(aboutDaily, " ")}},
		command{run: duel, reads: true, spec: spec{Name: "duel", Operands: "GAME", Flags: flags{roomFlag, botFlag, cmdline.Plain, cmdline.JSON}, Summary: "play against someone else",
			Details: "While you wait in line mode, type bot easy, bot medium or bot hard to play a bot instead."}},
	)
	if arenas := game.With(games, engine.Arena); len(arenas) > 0 {
		list = append(list, command{reads: true, spec: spec{Name: "arena", Flags: fronts, Summary: "join the shared " + arenas[0].Title + " field"},
			run: func(s *session) error { return play(s, service.Request{Game: arenas[0].Name, Mode: engine.Arena}) }})
	}
	return slices.Concat(list, []command{
		{run: resume, reads: true, spec: spec{Name: "resume", Flags: fronts, Summary: "go on with a run after being cut off",
			Details: "A run is held for ten minutes, and a daily until its day ends. This also takes a run over from another connection of yours."}},
		{run: challenge, reads: true, spec: spec{Name: "challenge", Operands: "RUN", Flags: fronts, Summary: "play a run's seed against its ghost"}},
		{run: replay, reads: true, spec: spec{Name: "replay", Operands: "RUN", Flags: fronts, Summary: "play a run back"}},
		{run: live, social: true, spec: spec{Name: "live", Flags: inJSON, Summary: "see who is playing"}},
		{run: watch, reads: true, social: true, spec: spec{Name: "watch", Operands: "NAME", Flags: fronts, Summary: "watch a player"}},
		topCommand(),
		{run: history, spec: spec{Name: "history", Flags: flags{limitFlag, csvFlag, cmdline.JSON}, Summary: "list my runs, newest first",
			Details: "It lists 100 runs, and at most 10,000."}},
	}, friendCommands(), contestCommands(), leagueCommands(), ownCommands(games, false), []command{
		{run: me, spec: spec{Name: "me", Flags: inJSON, Summary: "show my name, bests, ranks and keys"}},
		{run: rename, spec: spec{Name: "name", Operands: "NEW", Loose: true, Summary: "change my name",
			Details: "A name is 2 to 16 letters, digits, - or _, in one writing system."}},
		{run: settings, spec: spec{Name: "settings", Operands: "[SETTING] [VALUE]", Flags: inJSON, Summary: "show or change my settings", Details: settingsHelp()}},
		{run: link, social: true, spec: spec{Name: "link", Operands: "[CODE]", Loose: true, Flags: inJSON, Summary: "be the same player on another device",
			Details: "Without a code it prints one. Enter that on the other device, and never share it.\nEnter only a code of your own: it makes you and its owner one player, under the older name. For a week, unlink undoes that."}},
		{run: unlink, social: true, spec: spec{Name: "unlink", Operands: "FINGERPRINT", Summary: "remove one of my keys",
			Details: "The me command lists the keys. For a week after a link, this undoes it, and each side leaves with what it brought.\nAfter that, only a key that is newer than the one in use can go, and the runs stay."}},
		{run: forget, spec: spec{Name: "forget", Flags: flags{yesFlag}, Summary: "delete my player and runs",
			Details: "Links of the last week are undone first, and their other sides remain."}},
		{run: admin, reads: true, spec: spec{Name: "admin", Operands: "ACTION ...", Verbatim: true, Summary: "run the arcade (admins only)", Details: "With no action, on a terminal, it opens the admin page.\n" + adminActions().help()}},
		{run: help, spec: spec{Name: "help", Operands: "[COMMAND]", Loose: true, Summary: "explain a command"}},
	})
}

func gameCommand(def *game.Definition) command {
	taken := flags{modeFlag, seedFlag}
	for _, option := range def.Options {
		taken = append(taken, optionFlag(option))
	}
	var modes cmdline.Table
	for _, mode := range def.Modes {
		modes.Add("", mode.Name, mode.Summary)
	}
	return command{
		spec: spec{Name: def.Name, Flags: append(taken, fronts...), Summary: "play " + def.Title, Details: "\nModes:\n" + modes.String()},
		run:  func(s *session) error { return playGame(s, def) }, reads: true,
	}
}

func optionFlag(option game.Option) cmdline.Flag {
	if option.Mode != "" {
		option.Summary += "; implies the " + option.Mode + " mode"
	}
	return cmdline.Flag{Name: option.Name, Value: fmt.Sprint("1..", option.Most), Summary: option.Summary}
}

// ownCommands are those that the games bring.
func ownCommands(games []*game.Definition, offlineOnly bool) (list []command) {
	for _, def := range games {
		for _, own := range def.Commands {
			if own.Offline || !offlineOnly {
				list = append(list, command{spec: own.Command, run: func(s *session) error { return own.Run(&s.call, &s.out, s.visit) }})
			}
		}
	}
	return list
}

func help(s *session) error {
	if len(s.call.Operands) == 0 {
		return overview(s)
	}
	command, err := cmdline.Find(s.table.specs, s.call.Operand(0), "command")
	if err != nil {
		return cmp.Or(s.notOffered(s.call.Operands[:1]), err)
	}
	return describe(s, command)
}

func overview(s *session) error {
	s.out.Say("%s", strings.TrimSpace(s.arcade.Name+"\n"+s.arcade.Welcome))
	if message := s.arcade.Message(); message != "" {
		s.out.Say("%s", message)
	}
	s.out.Say("\nUsage: %s\n", s.line("[COMMAND]"))
	var rows cmdline.Table
	for _, command := range s.table.specs {
		if needsServer := s.table.byName[command.Name].social || command.Name == "admin"; !needsServer || !s.arcade.Local() {
			rows.Add("", command.Short(), command.Summary)
		}
	}
	if s.out.Say("%s", rows); s.terminal.Browser {
		s.out.Say("Games are played line by line, until you type quit.")
		return nil
	}
	s.out.Say("\nOn a terminal, no command opens the lobby, and games fill the screen:\n  %s", s.arcade.Command(s.arcade.Games[0].Name, true))
	s.out.Say("Anywhere else they are played line by line, until you type quit.")
	s.out.Say("Add --plain for a screen reader, or --json for a program.")
	if link := s.arcade.PlayLink("/play"); link != "" {
		s.out.Say("In a browser, on a phone too: %s", link)
	} else if link := s.arcade.Link("/"); link != "" {
		s.out.Say("The boards are also on the web: %s", link)
	}
	return nil
}

func describe(s *session, command *cmdline.Command) error {
	s.out.Say("Usage: %s\n\n%s", s.line(command.Synopsis()), phrase.Sentence(command.Summary))
	if command.Details != "" {
		s.out.Say("%s", command.Details)
	}
	if len(command.Flags) > 0 {
		var rows cmdline.Table
		for _, f := range command.Flags {
			rows.Add("", f.String(), f.Summary)
		}
		s.out.Say("\nFlags:\n%s", rows)
	}
	return nil
}
