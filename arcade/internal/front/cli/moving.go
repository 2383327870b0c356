package cli

import (
	"cmp"
	"errors"
	"time"

	"golang.org/x/time/rate"

	"example.com/arcade/arcade/internal/domain"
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
		return service.Outcome{Onward: &onward}
	}
	if s.drew && visit.OutlastsNode() {
		return service.BackToLobby(service.ErrNodeStopped)
	}
	return service.Outcome{Status: s.exit(err)}
}

// runOnAnyNode takes a session from node to node. Its connection stays here, so no relay is longer than one hop.
func (c *CLI) runOnAnyNode(visit *service.Visit, terminal *term.Terminal, args []string) int {
	input, moves := term.NewHandover(terminal.In), rate.NewLimiter(rate.Every(time.Second), quickMoves)
	terminal.In = input.Next()
	outcome := c.RunTask(visit, terminal, service.Task{Args: args})
	for outcome.Onward != nil {
		to, task := outcome.Onward.Node, service.Task{Args: args, Opening: outcome.Onward.Opening}
		terminal.In = input.Next()
		err := visit.Context().Err()
		switch {
		case err != nil:
		case to.ID == "" || to.ID == visit.Service.Node().ID:
			outcome = c.RunTask(visit, terminal, task)
			continue
		case !moves.Allow():
			err = domain.Refusal("your session keeps moving between this arcade's servers; try again in a moment")
		default:
			outcome, err = c.Relay(visit, terminal, to, task)
		}
		if err != nil && task.Opening != nil && task.Opening.OverLobby {
			outcome = service.BackToLobby(err)
		} else if err != nil || outcome.Onward == nil {
			s := c.newSession(visit, terminal)
			offerPartingCode(s)
			return cmp.Or(s.exit(err), outcome.Status)
		}
	}
	return outcome.Status
}
