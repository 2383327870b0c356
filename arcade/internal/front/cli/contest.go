package cli

func contestCommands() []command { return nil }
