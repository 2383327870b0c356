package cli

func friendCommands() []command { return nil }
