package domain

import (
	"net/netip"
	"strings"
	"time"
)

// Stats say how many play, and whether they come back. Scripts read them as JSON.
type Stats struct {
	// Players have keys.
	Players int      `json:"players"`
	Guests  int      `json:"guests"`
	Runs    int      `json:"runs"`
	Today   Activity `json:"today"`
	Week    Activity `json:"week"`
	// Games has the runs of each.
	Games map[string]int `json:"games"`
}

// Activity counts those who have played in a period. Players are New in it, or Returning.
type Activity struct {
	Players   int `json:"players"`
	New       int `json:"new"`
	Returning int `json:"returning"`
	Guests    int `json:"guests"`
	Runs      int `json:"runs"`
}

// Bulletin is what admins have posted for everyone. It is stored as JSON, so its fields keep their names.
type Bulletin struct {
	Message string `json:"message,omitempty"`
	// Restart is when the arcade is to be restarted, and RestartPosted when that was said.
	Restart       time.Time `json:"restart,omitzero"`
	RestartPosted time.Time `json:"restart_posted,omitzero"`
}

// Dossier is all that an admin may know of a player.
type Dossier struct {
	Player
	Keys []Key
	// Runs are the latest, of RunCount.
	Runs     []Run
	RunCount int
	Ratings  map[string]int
	Bans     []Ban
}

// Record is a run that took the top of an all-time board, and the score that it beat.
type Record struct {
	Run    Run
	Beaten int
}

// Session is a visit as an admin sees it.
type Session struct {
	Name string
	// Key is "" for a guest.
	Key   string
	From  netip.Addr
	Began time.Time
	// Game and Mode are "" unless a game is in play.
	Game, Mode string
	// Node is the address of the node that serves it, if that has one.
	Node string
}

// Playing is like "snake classic", or "".
func (s Session) Playing() string { return strings.TrimSpace(s.Game + " " + s.Mode) }
