package cli

func leagueCommands() []command { return nil }
