package cli

import (
	"cmp"
	"errors"
	"time"

	"golang.org/x/time/rate"

	"example.com/arcade/arcade/internal/domain"
	"example.com/arcade/arcade/internal/game"
	"example.com/arcade/arcade/internal/service"
	"example.com/arcade/arcade/internal/term"
)

// Relay has another node run a task on the visitor's terminal.
type Relay func(*service.Visit, *term.Terminal, domain.Node, service.Task) (service.Outcome, error)

// quickMoves is how often a session may move in a row. After that it may once a second.
const quickMoves = 5

// RunTask serves a session on this node, until it ends or must move to another.
func (c *CLI) RunTask(visit *service.Visit, terminal *term.Terminal, task service.Task) service.Outcome {
	s := c.newSession(visit, terminal)
	var err error
	if task.Opening != nil {
		err = open(s, *task.Opening, nil)
	} else {
		err = s.run(task.Args)
	}
	if onward, moves := errors.AsType[service.Elsewhere](err); moves {
		s.exit(nil)
		onward.Draws = s.front() == game.FullScreen
		return service.Outcome{Onward: &onward}
	}
	return service.Outcome{Status: s.exit(err)}
}

// runOnAnyNode takes a session from node to node. Its connection stays here, so no relay is longer than one hop.
func (c *CLI) runOnAnyNode(visit *service.Visit, terminal *term.Terminal, args []string) int {
	input, moves := term.NewHandover(terminal.In), rate.NewLimiter(rate.Every(time.Second), quickMoves)
	terminal.In = input.Next()
	outcome := c.RunTask(visit, terminal, service.Task{Args: args})
	for outcome.Onward != nil {
		to, task := *outcome.Onward, service.Task{Args: args, Opening: outcome.Onward.Opening}
		terminal.In = input.Next()
		var err error
		switch {
		case !moves.Allow():
			err = domain.Refusal("that keeps moving between this arcade's servers; try again in a moment")
		case to.Node.ID == visit.Service.Node().ID:
			outcome = c.RunTask(visit, terminal, task)
			continue
		default:
			outcome, err = c.Relay(visit, terminal, to.Node, task)
		}
		hasLobby := errors.Is(err, service.ErrNodeLost) && to.Draws || to.Opening != nil && to.Opening.OverLobby
		if err != nil && hasLobby && visit.Context().Err() == nil {
			terminal.In = input.Next()
			outcome = c.RunTask(visit, terminal, service.Task{Opening: &service.Opening{News: err.Error()}})
		} else if outcome.Onward == nil {
			s := c.newSession(visit, terminal)
			offerPartingCode(s)
			return cmp.Or(s.exit(err), outcome.Status)
		} else if err != nil {
			return c.newSession(visit, terminal).exit(err)
		}
	}
	return outcome.Status
}
