package names

import "example.com/arcade/engine"

// DuelBot is the name of a duel's bot, like "bot-hard", which nobody can choose.
func DuelBot(strength engine.Strength) string { return botPrefix + string(strength) }
