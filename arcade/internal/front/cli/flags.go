package cli

// flag is an option. It has the same shape in every command that takes it, so
// it can be read before the command is known.
type flag struct {
	name string
	// value stands for what follows the flag; it is empty if nothing does.
	value   string
	summary string
}

var (
	modeFlag   = flag{"mode", "M", "which mode; classic by default"}
	seedFlag   = flag{"seed", "N", "play a chosen seed, any 64-bit unsigned number; unranked"}
	speedFlag  = flag{"speed", "1..30", "a fixed number of moves a second; unranked"}
	digitsFlag = flag{"digits", "1..10", "the length of the secret; implies the custom mode"}
	triesFlag  = flag{"tries", "1..20", "the tries allowed; implies the custom mode"}
	periodFlag = flag{"period", "all|week|day", "all time, since Monday or since midnight, in UTC"}
	limitFlag  = flag{"limit", "N", "how many to list"}
	botsFlag   = flag{"bots", "", "the programs' boards"}
	csvFlag    = flag{"csv", "", "for a spreadsheet"}
	allFlag    = flag{"all", "", "each of the last 1,000 runs"}
	roomFlag   = flag{"room", "CODE", "meet whoever gives the same code; unrated"}
	yesFlag    = flag{"yes", "", "really do it"}
	plainFlag  = flag{"plain", "", "short sentences, for screen readers"}
	jsonFlag   = flag{"json", "", "JSON, for programs"}
	helpFlag   = flag{"help", "", "explain the command"}
)

func allFlags() []flag {
	return []flag{
		modeFlag, seedFlag, speedFlag, digitsFlag, triesFlag, periodFlag, limitFlag, botsFlag,
		csvFlag, allFlag, roomFlag, yesFlag, plainFlag, jsonFlag, helpFlag,
	}
}

func (f flag) String() string {
	if f.value == "" {
		return "--" + f.name
	}
	return "--" + f.name + " " + f.value
}

func flagNames(flags []flag) []string {
	list := make([]string, len(flags))
	for i, f := range flags {
		list[i] = "--" + f.name
	}
	return list
}
