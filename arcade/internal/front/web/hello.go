package web

import (
	"errors"
	"fmt"
	"slices"
	"time"

	"example.com/arcade/arcade/internal/cmdline"
	"example.com/arcade/arcade/internal/domain"
	"example.com/arcade/arcade/internal/phrase"
	"example.com/arcade/arcade/internal/service"
	"example.com/arcade/arcade/internal/term"
	"example.com/arcade/engine"
)

// command is what a session runs. If stopped is set, it runs nothing, and the player has been told why.
func (h hello) command(visit *service.Visit, terminal *term.Terminal, to link) (command []string, stopped closing) {
	switch {
	case h.Typed != "":
		command = cmdline.Split(h.Typed)
	case h.Busy && to.command == nil:
		command = h.resume(visit, terminal)
	case to.contest != "":
		command, stopped = h.join(visit, terminal, to)
	case to.plays && !h.Sure && askAboutHeld(visit, terminal):
		stopped = closeAsking
	default:
		command = to.command
	}
	if h.Plain && len(command) > 0 {
		command = append([]string{"--plain"}, command...)
	}
	return command, stopped
}

// join enters a contest. Of one that is over it shows the results, which a phone may have slept through.
func (h hello) join(visit *service.Visit, terminal *term.Terminal, to link) (command []string, stopped closing) {
	contest, err := visit.OpenContest(to.contest)
	if refusal, is := errors.AsType[domain.Refusal](err); is {
		fmt.Fprintln(terminal.Out, "arcade:", refusal)
		return nil, closeWrongCode
	}
	// If the records could not be read, the command tries again, and reports that.
	if err == nil {
		defer contest.Close()
		if contest.Standings().Over(time.Now()) {
			return []string{"contest", "show", "--", contest.Code}, 0
		}
	}
	if !h.Sure && askAboutHeld(visit, terminal) {
		return nil, closeAsking
	}
	return slices.Insert(slices.Clone(to.command), 1, "--as="+h.Nickname), 0
}

// resume goes on with the run that this page had, and with no other. If that is over, it says so and opens the lobby.
func (h hello) resume(visit *service.Visit, terminal *term.Terminal) []string {
	var err error = domain.Refusal("that game could not wait for you, so it ended with the score that you had")
	if h.Held == engine.Duel && visit.DuelElsewhere() != nil {
		err = nil // the command goes to the node that has the duel
	} else if h.Held != "" {
		_, err = visit.NextToResume(h.Held)
	}
	// If the records could not be read, the command tries again, and reports that.
	if over, is := errors.AsType[domain.Refusal](err); is {
		fmt.Fprintln(terminal.Out, "arcade:", over)
		return nil
	}
	terminal.Held = h.Held
	return []string{"resume"}
}

// askAboutHeld reports whether a new run would end a held one. Any site can
// send a browser to an address, so that needs the player's word.
func askAboutHeld(visit *service.Visit, terminal *term.Terminal) bool {
	runs, _ := visit.Resumable(visit.Context()) // games go on while the records are away
	i := slices.IndexFunc(runs, domain.HeldRun.GivesWay)
	if i < 0 {
		return false
	}
	terminal.Mark(term.Bookmark{Busy: true, Held: runs[i].ID})
	fmt.Fprintf(terminal.Out, "Your %s run is waiting, with a score of %d. A new game would end it.\n", phrase.Capital(runs[i].Game), runs[i].Score)
	return true
}
