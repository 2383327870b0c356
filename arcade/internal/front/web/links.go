package web

import (
	"fmt"
	"net/http"
	"strings"

	"example.com/arcade/arcade/internal/domain"
	"example.com/arcade/arcade/internal/names"
	"example.com/arcade/arcade/internal/service"
	"example.com/arcade/engine"
)

// maxOperand is more than any name, code or run's ID.
const maxOperand = 64

// link is what an address starts.
type link struct {
	// command is split already, and its operands follow a "--".
	command            []string
	title, description string
	// tap, if set, is on a button that must be pressed first, since starting costs the player something.
	tap string
	// contest is the code of one to join, which adds a field for a nickname to that button.
	contest string
	// plays is set if the command starts a run.
	plays bool
	// about, if set, words the title and description for the run that the address names.
	about func(run domain.Run, game string) (title, description string)
}

// links are all that an address can start, by its pattern. Anybody can put an
// address under a player's finger, so nothing here changes who a player is.
var links = map[string]func(*service.Service, *http.Request) (link, error){
	"/play": func(*service.Service, *http.Request) (link, error) {
		return link{title: "Play", description: "Play in your browser. There is nothing to install, and no sign-up."}, nil
	},
	"/play/{game}": gameLink,
	"/watch/{operand}": withOperand("watch", func(name string) link {
		return link{title: "Watch " + name, description: "See " + name + " play, live."}
	}),
	"/replay/{operand}": withOperand("replay", func(string) link {
		return link{about: aboutReplay}
	}),
	"/challenge/{operand}": withOperand("challenge", func(string) link {
		return link{tap: "Start", plays: true, about: aboutChallenge}
	}),
	"/join/{operand}": withOperand("join", func(code string) link {
		return link{title: "Join the contest", description: "Its code is " + strings.ToUpper(code) + ". Choose the name that the others will see.", tap: "Join", contest: code, plays: true}
	}),
}

func aboutReplay(run domain.Run, game string) (title, description string) {
	return fmt.Sprintf("Replay: %s's %d in %s", run.Name, run.Score, game), "Watch this run, move by move."
}

func aboutChallenge(run domain.Run, game string) (title, description string) {
	return fmt.Sprintf("Beat %s's %d in %s", run.Name, run.Score, game), "Play the very same game, against their ghost. There is nothing to install."
}

func withOperand(command string, describe func(operand string) link) func(*service.Service, *http.Request) (link, error) {
	return func(_ *service.Service, r *http.Request) (link, error) {
		operand := r.PathValue("operand")
		if operand == "" || len(operand) > maxOperand || operand != names.Printable(operand) {
			return link{}, domain.Refusal("there is no such page")
		}
		to := describe(operand)
		to.command = []string{command, "--", operand}
		return to, nil
	}
}

func gameLink(arcade *service.Service, r *http.Request) (link, error) {
	query := r.URL.Query()
	request := service.Request{Game: r.PathValue("game"), Mode: query.Get("mode"), Room: query.Get("room")}
	if request.Room != "" {
		request.Mode = engine.Duel
	}
	terms, err := arcade.Check(request)
	if err != nil {
		return link{}, err
	}
	def := terms.Game
	to := link{command: []string{def.Name, "--mode", terms.Mode}, plays: true, title: def.Title, description: "Play " + def.Title + " in your browser."}
	switch {
	case terms.Attempt:
		to.title, to.description, to.tap = def.Title+": today's daily", "It is the same for everyone, and you have one try.", "Take my try"
	case terms.Room != "":
		to.command = []string{engine.Duel, def.Name, "--room=" + request.Room}
		to.title, to.description, to.tap = def.Title+": a duel", "Meet your friend in room "+terms.Room+".", "Enter the room"
	case terms.Mode == engine.Duel:
		to.command = []string{engine.Duel, def.Name}
		to.title, to.description, to.tap = def.Title+": a duel", "Play whoever comes next, for your rating.", "Find an opponent"
	}
	return to, nil
}
