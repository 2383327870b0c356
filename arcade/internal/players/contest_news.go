package players

import (
	"cmp"
	"context"
	"maps"
	"slices"
	"sync"
	"time"

	"example.com/arcade/arcade/internal/domain"
	"example.com/arcade/arcade/internal/store"
)

// Scores in contests change far too often for a commit each. They are gathered
// and written together, and every node then reads the standings that it shows.

const (
	// newsGap is how long scores are gathered, and the least time between two readings of a contest.
	newsGap = 200 * time.Millisecond
	// A node that dies leaves its places occupied for at most leaseTime.
	leaseTime, renewEvery = 10 * time.Second, 3 * time.Second
)

// contests is this node's part in all contests.
type contests struct {
	// node tells this process from any other, even an earlier one on the same machine.
	node string

	mu   sync.Mutex
	live map[string]*LiveContest
	news contestNews
	// occupied counts the entries. writing and renewing are set while either is due or under way.
	occupied          int
	writing, renewing bool
}

// contestNews is what is still to be written. Writing it twice does no harm.
type contestNews struct {
	scores map[domain.EntrantID]domain.ContestScore
	left   []departure
}

type departure struct {
	place domain.EntrantID
	join  int
}

func (n *contestNews) offer(id domain.EntrantID, score domain.ContestScore) {
	if n.scores == nil {
		n.scores = map[domain.EntrantID]domain.ContestScore{}
	}
	if held, isHeld := n.scores[id]; isHeld {
		score = held.Best(score)
	}
	n.scores[id] = score
}

func (n contestNews) empty() bool { return len(n.scores)+len(n.left) == 0 }

func (n contestNews) write(ctx context.Context, tx *store.Tx, change *store.Change) error {
	ends, inTime := map[string]time.Time{}, map[domain.EntrantID]domain.ContestScore{}
	for id, score := range n.scores {
		if _, read := ends[id.Contest]; !read {
			contest, err := tx.Contest(ctx, id.Contest)
			if err != nil {
				return err
			}
			ends[id.Contest], change.Contests = contest.Ends, append(change.Contests, id.Contest)
		}
		// A node that has not heard of an early end plays on.
		if score.Reached.After(ends[id.Contest].Add(domain.ContestSettling)) {
			score.Score = 0
		}
		inTime[id] = score
	}
	for _, gone := range n.left {
		change.Contests = append(change.Contests, gone.place.Contest)
		if err := tx.Vacate(ctx, gone.place, gone.join); err != nil {
			return err
		}
	}
	return tx.OfferContestScores(ctx, inTime)
}

func (c *contests) peek() contestNews {
	c.mu.Lock()
	defer c.mu.Unlock()
	return contestNews{maps.Clone(c.news.scores), slices.Clone(c.news.left)}
}

// post adds to the news, and has it written soon.
func (r *Registry) post(add func(*contestNews)) {
	c := &r.contests
	c.mu.Lock()
	defer c.mu.Unlock()
	if add(&c.news); !c.writing {
		c.writing = true
		time.AfterFunc(newsGap, r.keepWritingNews)
	}
}

func (r *Registry) keepWritingNews() {
	_ = r.writeNews(r.life) // what fails stays for the next try
	c := &r.contests
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.writing = !c.news.empty() && r.life.Err() == nil; c.writing {
		time.AfterFunc(newsGap, r.keepWritingNews)
	}
}

// writeNews returns once all that was posted before it is stored.
func (r *Registry) writeNews(ctx context.Context) error {
	c := &r.contests
	news := c.peek()
	if news.empty() {
		return nil
	}
	if err := r.write(ctx, news.write); err != nil {
		return err
	}
	c.mu.Lock()
	defer c.mu.Unlock()
	maps.DeleteFunc(c.news.scores, func(id domain.EntrantID, score domain.ContestScore) bool { return score == news.scores[id] })
	c.news.left = slices.DeleteFunc(c.news.left, func(gone departure) bool { return slices.Contains(news.left, gone) })
	return nil
}

func (r *Registry) countOccupied(by int) {
	c := &r.contests
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.occupied += by; !c.renewing {
		c.renewing = true
		time.AfterFunc(renewEvery, r.keepRenewing)
	}
}

func (r *Registry) keepRenewing() {
	c := &r.contests
	_ = r.write(r.life, func(ctx context.Context, tx *store.Tx, _ *store.Change) error { // the next try may be in time
		return tx.RenewLeases(ctx, c.node, time.Now().Add(leaseTime))
	})
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.renewing = c.occupied > 0 && r.life.Err() == nil; c.renewing {
		time.AfterFunc(renewEvery, r.keepRenewing)
	}
}

// leaveContestsAtClose comes after the writer has ended. If it fails, the places' leases lapse, and held runs bring their scores back.
func (r *Registry) leaveContestsAtClose() {
	c := &r.contests
	c.mu.Lock()
	idle := c.occupied == 0 && c.news.empty()
	c.mu.Unlock()
	if !idle {
		_ = r.writeAtClose(func(ctx context.Context, tx *store.Tx, change *store.Change) error {
			return cmp.Or(c.peek().write(ctx, tx, change), tx.VacateNode(ctx, c.node))
		})
	}
}

// scoreContestRuns keeps the standings level with saved runs, even those whose node has died.
func scoreContestRuns(ctx context.Context, tx *store.Tx, change *store.Change, runs []domain.Run) error {
	var news contestNews
	for _, run := range runs {
		if run.Entrant.Contest != "" {
			news.offer(run.Entrant, domain.ContestScore{Score: run.Score, Reached: run.At, Bot: run.Bot})
		}
	}
	return news.write(ctx, tx, change)
}
