package service

import (
	"cmp"
	"context"
	"slices"
	"strings"
	"sync"
	"time"

	"example.com/arcade/arcade/internal/domain"
	"example.com/arcade/arcade/internal/feed"
	"example.com/arcade/arcade/internal/game"
	"example.com/arcade/arcade/internal/names"
	"example.com/arcade/arcade/internal/phrase"
	"example.com/arcade/arcade/internal/players"
	"example.com/arcade/engine"
)

// ContestRequest is a contest as its host asks for it.
type ContestRequest struct {
	// Mode is the game's usual one if empty.
	Game, Mode string
	Length     time.Duration
	NoSpeed    bool
	// League is the code of the league whose members alone may come, if any.
	League string
}

// CheckContest reports what is wrong with a request, or gives the contest that it asks for.
func (s *Service) CheckContest(request ContestRequest) (domain.Contest, error) {
	def, err := s.Game(request.Game)
	if err != nil {
		return domain.Contest{}, err
	}
	var modes []string
	for _, mode := range def.ContestModes() {
		modes = append(modes, mode.Name)
	}
	contest := domain.Contest{Game: def.Name, Mode: cmp.Or(names.Key(request.Mode), modes[0]), Length: request.Length, NoSpeed: request.NoSpeed}
	switch {
	case !slices.Contains(modes, contest.Mode):
		err = domain.Refusef("a contest of %s has no mode %s: it has %s", def.Name, names.Quote(request.Mode), strings.Join(modes, ", "))
	case contest.Length < domain.ShortestContest || contest.Length > domain.LongestContest:
		err = domain.Refusal("a contest lasts from 10 seconds to 2 hours")
	}
	return contest, err
}

// CreateContest makes one, with the visitor as its host. It may wait.
func (v *Visit) CreateContest(request ContestRequest) (domain.Contest, error) {
	contest, err := v.Service.CheckContest(request)
	if err = cmp.Or(err, v.Service.checkNoRestart()); err != nil {
		return contest, err
	}
	if request.League != "" {
		league, err := v.account.League(v.ctx, request.League)
		if err != nil {
			return contest, err
		}
		contest.League = league.ID
	}
	return v.account.CreateContest(v.ctx, contest, v.Service.runs.NewSeed())
}

// Contests lists the visitor's latest, those still to end first. It may wait.
func (v *Visit) Contests() ([]domain.ListedContest, error) {
	contests, err := v.account.Contests(v.ctx)
	return onOffer(v.Service, contests, func(contest domain.ListedContest) string { return contest.Game }), err
}

// Contest is a contest that a visitor has open.
type Contest struct {
	Game *game.Definition
	Code string
	// Hosted is set for its host, and Entered if the visitor had a place when they opened it.
	Hosted, Entered bool
	// Close stops following it. The end of the visit does so too.
	Close func()
	// AllowIdling is for once it is over. Until then the visitor is never idle.
	AllowIdling func()

	visit *Visit
	live  *players.LiveContest
}

// OpenContest finds a contest by its code as it was typed. It may wait.
func (v *Visit) OpenContest(code string) (*Contest, error) {
	found, err := v.account.FindContest(v.ctx, code)
	if err != nil {
		return nil, err
	}
	c := &Contest{Code: found.Code, Hosted: found.Hosted, Entered: found.Entered, visit: v}
	if c.Game, err = v.Service.Game(found.Game); err != nil {
		return nil, err
	}
	if c.live, err = v.Service.players.FollowContest(v.ctx, found.Code); err != nil {
		return nil, err
	}
	v.idle.watching.Add(1)
	c.AllowIdling = sync.OnceFunc(func() {
		v.Touch()
		v.idle.watching.Add(-1)
	})
	c.Close = v.atEnd(func() {
		c.AllowIdling()
		c.live.Unfollow()
	})
	return c, nil
}

// atEnd has release called once: by the function that it returns, or else when the visit ends.
func (v *Visit) atEnd(release func()) func() {
	release = sync.OnceFunc(release)
	stop := context.AfterFunc(v.ctx, release)
	return func() { stop(); release() }
}

// Standings are at most a moment behind, on every node.
func (c *Contest) Standings() *domain.Standings { return c.live.Standings.Get() }

// Changed fires for new Standings, a few times a second at most.
func (c *Contest) Changed() *feed.Signal { return &c.live.Standings.Signal }

// Results are the Standings with nothing missing. Just after the end, it waits for the last scores. It may wait.
func (c *Contest) Results() (*domain.Standings, error) {
	v := c.visit
	refresh := func() error { return v.inTurn(c.live.Refresh) }
	if err := refresh(); err != nil {
		return nil, err
	}
	if phase, until := c.Standings().Phase(time.Now()); phase == domain.Settling {
		select {
		case <-time.After(time.Until(until)):
		case <-v.ctx.Done():
		}
		if err := refresh(); err != nil {
			return nil, err
		}
	}
	return c.Standings(), nil
}

// Start begins the countdown. It is for the host, and may wait.
func (c *Contest) Start() error {
	if err := c.visit.Service.checkNoRestart(); err != nil {
		return err
	}
	return c.visit.account.StartContest(c.visit.ctx, c.Code)
}

// End ends the contest now. It is for the host, and may wait.
func (c *Contest) End() error {
	defer c.visit.Service.runs.EndHeldSoon()
	return c.visit.account.EndContest(c.visit.ctx, c.Code)
}

// Remove takes a nickname out for good, and returns it as it was shown. It is for the host, and may wait.
func (c *Contest) Remove(nickname string) (string, error) {
	defer c.visit.Service.runs.EndHeldSoon()
	return c.visit.account.RemoveEntrant(c.visit.ctx, c.Code, nickname)
}

// Watch joins the audience of an entrant. It is for the host, and may wait.
func (c *Contest) Watch(entrant domain.Entrant) (Watcher, error) {
	for _, live := range c.visit.Service.inContests() {
		if live.Entrant == entrant.EntrantID {
			return c.visit.Watch(live)
		}
	}
	return Watcher{}, domain.Refusef("%s is not playing on this server right now", entrant.Name)
}

// JoinCommand is the line that joins a contest, under a nickname unless that is "".
func (s *Service) JoinCommand(code, nickname string, terminal bool) string {
	if nickname != "" {
		code += " --as " + nickname
	}
	return s.Command("join "+code, terminal)
}

// JoinLink is the page that joins a contest; "" if the site has none.
func (s *Service) JoinLink(code string) string { return s.PlayLink("/join/" + code) }

// ContestTitle names a contest's game, and its mode unless that is the usual one.
func (s *Service) ContestTitle(contest domain.Contest) string {
	title := contest.Game
	if def, err := s.Game(contest.Game); err == nil {
		title = def.Title
	}
	if contest.Mode != engine.Classic {
		title += " (" + contest.Mode + ")"
	}
	if contest.League != 0 {
		title += ", league only"
	}
	return title
}

// ContestNews says in a few words how far a contest has come.
func ContestNews(contest domain.Contest, now time.Time) string {
	switch phase, _ := contest.Phase(now); {
	case phase == domain.Gathering:
		return "not started"
	case phase == domain.CountingDown:
		return "starting"
	case phase == domain.Underway:
		return TimeLeft(contest, now) + " left"
	case contest.Starts.IsZero():
		return "never started"
	}
	return "ended"
}

// TimeLeft writes what is left of a contest that has started, like 4:07.
func TimeLeft(contest domain.Contest, now time.Time) string {
	return phrase.Minutes(min(contest.Length, max(0, contest.Ends.Sub(now)+time.Second-1)))
}
