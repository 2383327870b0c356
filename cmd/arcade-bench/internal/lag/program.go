package lag

import (
	"encoding/json"

	"example.com/arcade/cmd/arcade-bench/internal/crowd"
	"example.com/arcade/engine/twentyfour"
)

// event has those fields of docs/programs.md that the duellists read.
type event struct {
	Event   string
	Winner  string
	Forfeit bool
	Cards   twentyfour.Hand
	Snake   [][2]int
	Food    [2]int
	// Opponent is a name in the first event, and a snake in a board.
	Opponent json.RawMessage
}

type program = crowd.Program[event]
