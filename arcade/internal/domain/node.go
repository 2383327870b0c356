package domain

// Node is one of the servers that share a database.
type Node struct {
	// ID is new at every start.
	ID string
	// Address is where other nodes reach it; "" if they cannot.
	Address string
}

// Census is who is on one node, as the others know it.
type Census struct {
	Sessions, Playing int
	// Waiting counts those who want a quick match, by game.
	Waiting map[string]int `json:",omitempty"`
	// People may leave some out. Those who are playing come first.
	People []Person `json:",omitempty"`
	// Duelling have a seat in a duel that they could come back to.
	Duelling []PlayerID `json:",omitempty"`
}

// Person is a line of a Census.
type Person struct {
	ID                                 PlayerID
	Name                               string
	Private, InvitationsOff, InContest bool `json:",omitzero"`
	Guest                              bool `json:",omitzero"`
	// The rest is set while they are in a game that is listed.
	Game, Mode      string `json:",omitzero"`
	Day             Day    `json:",omitzero"`
	Score, Watchers int    `json:",omitzero"`
}

// Identity lets one node take in a visitor whom another has let in.
type Identity struct {
	// Key is made up for a guest, whose Player no database holds.
	Key    string
	Player Player
}

// GuestState is what only the memory of a guest's node holds. It goes with them to another node, and comes back.
type GuestState struct {
	Settings Settings
	// Dailies are their attempts. One that was not saved has only its Game and Day.
	Dailies []Run
	Scored  bool
}
