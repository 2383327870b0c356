package hall

// Opening is where a full-screen session starts. At most one field is set;
// the zero value is the lobby.
type Opening struct {
	Solo *Choice
	// Replay and Challenge are run IDs, and Watch is a player's name.
	Replay, Challenge, Watch string
	// Duel is a game; Room may come with it.
	Duel, Room string
	Arena      bool
}
