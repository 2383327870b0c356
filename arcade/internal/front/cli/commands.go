package cli

import (
	"slices"
	"strings"

	"example.com/arcade/arcade/internal/names"
	"example.com/arcade/arcade/internal/play"
)

// command is a row of the table from which both parsing and help come.
type command struct {
	name string
	// operands is their usage, from which they are counted: [optional] ones come last.
	operands string
	flags    []flag
	summary  string
	// details, if set, adds to the command's own help.
	details func(*session)
	run     func(*session) error

	// loose commands take any number of words for their operands.
	loose bool
	// verbatim commands get the rest of the line unparsed.
	verbatim bool
	// reads marks those that may take input, and social those that local play lacks.
	reads, social bool
}

func (s *session) commands() []command {
	offline := []command{
		{name: "solve", operands: "C C C C", flags: []flag{jsonFlag}, summary: "list all solutions of a hand of 24", loose: true, run: (*session).solve,
			details: says("Cards are 1 to 13, or A, T, J, Q and K. The exit status is 1 if there is no solution.")},
		{name: "check", operands: "ANSWER C C C C", flags: []flag{jsonFlag}, summary: "judge an answer to a hand of 24", loose: true, run: (*session).check,
			details: says("The exit status is 0 if it is right, 1 if it is wrong and 2 if it is malformed.")},
	}
	if s.visit == nil {
		return offline
	}
	var games []command
	for _, game := range s.visit.Hall.Games {
		games = append(games, gameCommand(game))
	}
	return slices.Concat(games, playCommands(), queryCommands(), offline, playerCommands())
}

func gameCommand(game play.Game) command {
	flags := []flag{modeFlag, seedFlag}
	if game.Stepped {
		flags = append(flags, speedFlag)
	}
	if _, ok := game.Mode(customMode); ok {
		flags = append(flags, digitsFlag, triesFlag)
	}
	return command{
		name: game.Name, flags: append(flags, plainFlag, jsonFlag), summary: "play " + game.Title, reads: true,
		run:     func(s *session) error { return s.game(game) },
		details: func(s *session) { s.listModes(game) },
	}
}

func playCommands() []command {
	fronts := []flag{plainFlag, jsonFlag}
	return []command{
		{name: "daily", operands: "[GAME]", flags: fronts, summary: "play today's challenge, or see my day", reads: true, run: (*session).daily,
			details: says("There is one attempt a day, so line mode needs --plain or --json. Snake's needs a terminal.")},
		{name: "duel", operands: "GAME", flags: []flag{roomFlag, plainFlag, jsonFlag}, summary: "play against someone else", reads: true, run: (*session).duel,
			details: says("While you wait in line mode, type bot to play a bot instead.")},
		{name: "arena", flags: fronts, summary: "join the shared Snake field", reads: true, run: (*session).arena},
		{name: "challenge", operands: "RUN", flags: fronts, summary: "play a run's seed against its ghost", reads: true, run: (*session).challenge},
		{name: "replay", operands: "RUN", flags: fronts, summary: "play a run back", reads: true, run: (*session).replay},
		{name: "live", flags: []flag{jsonFlag}, summary: "see who is playing", social: true, run: (*session).live},
		{name: "watch", operands: "NAME", flags: fronts, summary: "watch a player", reads: true, social: true, run: (*session).watch},
	}
}

func queryCommands() []command {
	return []command{
		{name: "top", operands: "[GAME]", flags: []flag{modeFlag, periodFlag, limitFlag, botsFlag, jsonFlag}, summary: "show the boards", run: (*session).top,
			details: says("It lists 10 entries a board, and at most 1,000. The daily board is today's unless --period says otherwise.")},
		{name: "history", flags: []flag{limitFlag, csvFlag, jsonFlag}, summary: "list my runs, newest first", run: (*session).history,
			details: says("It lists 100 runs, and at most 10,000.")},
		{name: "toplist", flags: []flag{allFlag}, summary: "list everyone's best answers in classic 24", run: (*session).toplist},
	}
}

func playerCommands() []command {
	return []command{
		{name: "me", flags: []flag{jsonFlag}, summary: "show my name, bests, ranks and keys", run: (*session).me},
		{name: "name", operands: "NEW", summary: "change my name", loose: true, run: (*session).rename,
			details: says("A name is 2 to 16 letters, digits, - or _, in one writing system.")},
		{name: "settings", operands: "[SETTING] [VALUE]", flags: []flag{jsonFlag}, summary: "show or change my settings", run: (*session).settings, details: (*session).listSettings},
		{name: "link", operands: "[CODE]", flags: []flag{jsonFlag}, summary: "be the same player on another device", loose: true, social: true, run: (*session).link,
			details: says("Without a code it prints one. Enter that on the other device, and never share it.")},
		{name: "unlink", operands: "FINGERPRINT", summary: "remove one of my keys", social: true, run: (*session).unlink,
			details: says("The me command lists the keys. Only one that is newer than the key in use can go.")},
		{name: "forget", flags: []flag{yesFlag}, summary: "delete my player and runs", run: (*session).forget},
		{name: "admin", operands: "ACTION ...", summary: "run the arcade (admins only)", verbatim: true, run: (*session).admin, details: (*session).listActions},
		{name: "help", operands: "[COMMAND]", summary: "explain a command", loose: true, run: (*session).help},
	}
}

func says(text string) func(*session) { return func(s *session) { s.say("%s", text) } }

// accepted adds the flags that do no harm anywhere.
func (c *command) accepted() []flag { return append(slices.Clone(c.flags), plainFlag, helpFlag) }

func (c *command) short() string { return strings.TrimSpace(c.name + " " + c.operands) }

func (c *command) synopsis() string {
	words := []string{c.short()}
	for _, f := range c.flags {
		words = append(words, "["+f.String()+"]")
	}
	return strings.Join(words, " ")
}

// count checks the number of operands.
func (c *command) count(operands []string) error {
	wanted := strings.Fields(c.operands)
	least := len(wanted) - strings.Count(c.operands, "[")
	switch {
	case c.loose && len(operands) > 0:
	case len(operands) < least:
		return usagef("%s needs %s; usage: %s", c.name, strings.Join(wanted[len(operands):least], " "), c.synopsis())
	case len(operands) > len(wanted):
		extra := operands[len(wanted)]
		hint := "; usage: " + c.synopsis()
		if strings.HasPrefix(extra, "-") {
			hint = suggest(names.Key(extra), flagNames(c.flags), hint)
		}
		return usagef("%s did not expect %s%s", c.name, quote(extra), hint)
	}
	return nil
}
