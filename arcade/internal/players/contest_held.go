package players

import (
	"context"
	"fmt"
	"time"

	"example.com/arcade/arcade/internal/domain"
)

// contestGrace is how long after a contest's end a run that is still in play can only have been lost with its node.
const contestGrace = 30 * time.Second

// ErrAllPlayed answers an entrant whose one run has come to its own end.
const ErrAllPlayed = domain.Refusal("you have played all that this contest has")

// Hold takes up the place's held run, or else begins a new one, for which held
// has no ID. If the place has only one run, there is no new one after it.
func (e *Entry) Hold(ctx context.Context, onlyOne bool) (hold *Hold, held domain.HeldRun, err error) {
	from := e.account.registry.store.Reader
	row, err := from.HeldInContest(ctx, e.ID)
	switch {
	case err != nil:
		return nil, held, err
	case row.ID != "" && !e.account.registry.backlog.ends(row.ID):
		return e.account.Resume(ctx, row.ID)
	}
	if hold = e.account.NewHold(nil); onlyOne {
		// The ID is fixed for the place, so a second run collides with the first, or with the blank row that it leaves.
		hold.id = fmt.Sprint(e.ID.Contest, " ", e.ID.Number)
		if row, err = from.HeldRun(ctx, hold.id); err == nil && row.ID != "" {
			err = ErrAllPlayed
		}
	}
	return hold, held, err
}
