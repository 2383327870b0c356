package tui

import (
	"cmp"
	"time"

	tea "charm.land/bubbletea/v2"

	"example.com/arcade/arcade/internal/domain"
	"example.com/arcade/arcade/internal/feed"
	"example.com/arcade/arcade/internal/game"
	"example.com/arcade/arcade/internal/service"
	"example.com/arcade/arcade/internal/term"
	"example.com/arcade/engine"
)

const (
	// keyGuard is the silence after which keys are no longer meant for the game.
	keyGuard = 600 * time.Millisecond
	// enterGuard lets Enter through for a player who will not stop pressing it.
	enterGuard = 2 * time.Second
	// reviewWidth fits both the right-hand panel and a phone.
	reviewWidth = 36
)

// result is the screen after a game.
type result struct {
	*session
	game.Result
	seat  game.Seat
	game  *game.Definition
	again service.Request

	shown, lastKey time.Time
	acceptsKeys    bool
	// naming is set while the player is asked, once, about their name.
	naming *term.Field

	// beaten is the arcade record that the run broke, if any.
	beaten int
	// cheered is when the celebration began.
	cheered time.Time

	// card is the day's share card, after a daily.
	card *daily

	review reviewMsg
	pager  term.Pager
	// reviewing swaps the score, or the card, for the review, where both do not fit.
	reviewing bool

	// attempts is the challenged run's table, after a challenge.
	attempts      service.Attempts
	attemptsAsked bool
	invitation    invitationBar
}

func (r *result) Signals() []*feed.Signal {
	return []*feed.Signal{r.arcade.BoardsChanged(), r.seat.Changed(), &r.visit.News}
}

func (r *result) Init() tea.Cmd {
	var ask, review, card tea.Cmd
	if !r.acceptsKeys && r.visit.ShouldAskName(r.Run) {
		r.naming, ask = &term.Field{Limit: maxName}, r.load(func() (tea.Msg, error) {
			r.visit.MarkNameAsked()
			return nil, nil
		})
	}
	if r.game.Screen.Review != nil && r.review.lines == nil {
		ended := r.View
		review = r.load(func() (tea.Msg, error) { return coach(r.game, ended), nil })
	}
	if r.Run.Mode == engine.Daily && r.Run.Day == r.calendar().DayOf(r.now) && r.seat.Terms().Attempt {
		card = r.load(func() (tea.Msg, error) { return r.visit.Today() })
	}
	r.attemptsAsked = false
	return tea.Batch(ask, review, card, r.Update(refreshMsg{}))
}

func (r *result) Update(msg tea.Msg) tea.Cmd {
	if frame := r.seat.Frame(); frame.Result != nil {
		r.Result = *frame.Result // a save may come late
	} else if frame.Rematch != game.Gone {
		return r.replace(&playing{session: r.session, seat: r.seat, again: r.again})
	}
	if beaten, broken := r.arcade.RecordBrokenBy(r.Run); broken {
		r.beaten = beaten
	}
	if r.cheered.IsZero() && r.mood().confetti > 0 {
		r.cheered = r.now
	}
	if key, blind := msg.(unseenKey); blind {
		r.lastKey = key.At
	}
	r.acceptsKeys = r.acceptsKeys || r.now.Sub(r.lastKey) >= keyGuard && !r.unseen()
	switch msg := msg.(type) {
	case term.Key:
		if r.acceptsKeys = r.acceptsKeys || msg.Code == term.Enter && r.now.Sub(r.shown) >= enterGuard; r.acceptsKeys {
			return r.key(msg)
		}
		r.lastKey = msg.At
	case reviewMsg:
		r.review = msg
	case service.Today:
		r.card = &daily{session: r.session, games: game.With(r.arcade.Games, engine.Daily), today: msg, cardAlone: true}
	case service.Attempts:
		r.attempts = msg
	case doneMsg:
		r.naming = nil
	}
	r.invitation.follow(r.session)
	next := r.nextConfetti()
	if !r.acceptsKeys && !r.unseen() {
		next = game.Earliest(next, r.lastKey.Add(keyGuard))
	}
	return tea.Batch(r.timer.at(next), r.readAttempts(), r.tellOfChallenge())
}

// tellOfChallenge passes on one that came during the game, once no stray key will wipe it away.
func (r *result) tellOfChallenge() tea.Cmd {
	if !r.acceptsKeys || r.naming != nil || r.invitation.shown != nil || !r.inSight(r) {
		return nil
	}
	challenge, found := r.visit.TakeChallenge()
	if !found {
		return nil
	}
	r.say(term.Warn, service.ChallengeNews(challenge))
	return r.later(func() { r.visit.MarkTold(challenge) })
}

func (r *result) votes() (mine, theirs game.RematchVote) {
	frame := r.seat.Frame()
	return frame.Rematch, frame.OpponentRematch
}

func (r *result) key(key term.Key) tea.Cmd {
	mine, theirs := r.votes()
	switch letter, enter := key.Letter(), key.Code == term.Enter; {
	case r.naming != nil && !enter:
		r.edit(r.naming, key)
	case r.naming != nil && r.naming.Empty():
		r.naming = nil
	case r.naming != nil:
		if r.readable(r.naming.Text()) {
			return r.rename(r.naming.Text())
		}
	case r.invitation.shown != nil && (key.Yes() || letter == declineKey):
		cmd, _ := r.invitation.key(r.session, key, true)
		return cmd
	case letter == 'q':
		return tea.Batch(r.finish(r.seat), r.pop())
	case enter && mine != game.Gone && theirs != game.Gone:
		r.failed(r.seat.Send(game.Input{Action: game.Rematch, At: key.At}))
	case enter:
		return r.open(service.Opening{Play: &r.again}, true)
	case key.Code == term.Tab:
		r.reviewing = !r.reviewing
	case r.pager.Key(key), mine == game.Again:
	case letter == 'r' && r.Run.ID != "":
		return r.openReplay(r.Run.ID)
	case letter == 't' && r.ownAttempt() >= 0:
		return r.openAttempts(r.Run.Challenged)
	case letter == 'b':
		return r.push(&boards{session: r.session, board: r.board()})
	case letter == 'e' && r.gentlerMode() != "":
		return r.open(service.Opening{Play: &service.Request{Game: r.game.Name, Mode: r.gentlerMode()}}, true)
	case letter == 's' && r.card != nil:
		alone := *r.card
		return r.push(&alone)
	case letter == 'c' && r.card != nil:
		r.copy(r.card.card())
	case letter == 'c' && r.shareable():
		line, _ := r.arcade.ShareCommand(r.Run)
		r.copy(cmp.Or(r.arcade.RunLink(r.Run), line))
	}
	return nil
}

// scoreless is a run that needs encouragement. A duel has its outcome instead.
func (r *result) scoreless() bool { return r.Run.Score == 0 && r.Outcome == "" }

func (r *result) shareable() bool { return r.Run.ID != "" && !r.scoreless() }

// gentlerMode is what to suggest after a zero; "" if the game has nothing gentler.
func (r *result) gentlerMode() (gentler string) {
	for _, mode := range []string{"practice", "easy"} {
		if !r.scoreless() || mode == r.Run.Mode {
			break
		}
		if r.game.Has(mode) {
			gentler = mode
		}
	}
	return gentler
}

func (r *result) showsCard() bool {
	return r.card != nil && (!r.reviewing || r.game.Screen.Review == nil)
}

func (r *result) board() domain.Board { return service.BoardFor(r.game, r.Run) }

func (r *result) Help() term.Help { return rules(r.game, r.Run.Mode) }

func (r *result) hints(c *term.Canvas) []string {
	mine, theirs := r.votes()
	hints := []string{"Enter play again"}
	switch {
	case r.naming != nil:
		return []string{"Enter done"}
	case mine == game.Again && theirs != game.Gone:
		return []string{"q back"}
	case mine != game.Gone && theirs != game.Gone:
		hints[0] = "Enter rematch"
	case r.seat.Terms().Attempt:
		hints[0] = "Enter play " + r.game.Featured
	}
	if gentler := r.gentlerMode(); gentler != "" {
		hints = append(hints, "e "+gentler)
	}
	switch {
	case r.review.lines != nil && (term.Narrow(c) || r.showsCard() && !term.Roomy(c)):
		hints = append(hints, "Tab review")
	case r.review.lines != nil:
		hints = append(hints, "↑↓ scroll")
	}
	if r.Run.ID != "" {
		hints = append(hints, "r replay")
	}
	if r.card != nil && term.Narrow(c) {
		hints = append(hints, "s card")
	} else if r.card != nil || r.shareable() {
		hints = append(hints, "c copy")
	}
	if r.ownAttempt() >= 0 {
		return append(hints, "t attempts", "q back")
	}
	return append(hints, "b boards", "q back")
}
