// Package games is the one list of the arcade's games. It binds each engine to
// its screen and its narrator, and holds no logic of its own.
package games

import (
	"example.com/arcade/arcade/internal/front/cli"
	"example.com/arcade/arcade/internal/front/cli/narrate"
	"example.com/arcade/arcade/internal/front/tui"
	"example.com/arcade/arcade/internal/front/tui/guessscreen"
	"example.com/arcade/arcade/internal/front/tui/snakescreen"
	"example.com/arcade/arcade/internal/front/tui/twentyfourscreen"
	"example.com/arcade/arcade/internal/front/tui/ui"
	"example.com/arcade/arcade/internal/play"
)

type entry struct {
	game     play.Game
	cabinet  ui.Cabinet
	narrator func() narrate.Narrator
}

// list is in the lobby's order.
func list() []entry {
	return []entry{
		{snakescreen.Game(), snakescreen.Cabinet(), narrate.Snake},
		{twentyfourscreen.Game(), twentyfourscreen.Cabinet(), narrate.TwentyFour},
		{guessscreen.Game(), guessscreen.Cabinet(), narrate.Guess},
	}
}

// All returns the games.
func All() []play.Game {
	var all []play.Game
	for _, entry := range list() {
		all = append(all, entry.game)
	}
	return all
}

// Shell returns the front door to all the games.
func Shell() *cli.Shell {
	cabinets, narrators := tui.Cabinets{}, map[string]func() narrate.Narrator{}
	for _, entry := range list() {
		cabinets[entry.game.Name], narrators[entry.game.Name] = entry.cabinet, entry.narrator
	}
	return cli.New(cli.Options{Narrators: narrators, FullScreen: cabinets.Run})
}
