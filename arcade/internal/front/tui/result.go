package tui

import (
	"time"

	"example.com/arcade/arcade/internal/domain"
	"example.com/arcade/arcade/internal/feed"
	"example.com/arcade/arcade/internal/front/tui/ui"
	"example.com/arcade/arcade/internal/hall"
	"example.com/arcade/arcade/internal/live"
	"example.com/arcade/arcade/internal/play"
	"example.com/arcade/arcade/internal/term/canvas"
	"example.com/arcade/arcade/internal/term/terminal"
	"example.com/arcade/engine"
)

const (
	// quiet is the silence after which keys are no longer meant for the game.
	quiet = 600 * time.Millisecond
	// impatience lets Enter through for a player who will not stop pressing it.
	impatience = 2 * time.Second
	// reviewWidth fits both the right-hand panel and a phone.
	reviewWidth = 36
)

// result is the screen after a game.
type result struct {
	ui.Base
	*app
	play.Result
	game  play.Game
	again hall.Opening
	duel  *live.Duel
	ghost *play.Tape

	shown, lastKey time.Time
	armed          bool
	// naming is set while the player is asked, once, about their name.
	naming *ui.Field

	reviewTitle string
	review      []ui.Line
	pager       ui.Pager
	// reviewing swaps the score for the review, where both do not fit.
	reviewing bool
}

func newResult(p *playing, duel *live.Duel) *result {
	r := &result{app: p.app, Result: *p.result, game: p.show.Game, again: p.again, duel: duel, ghost: p.ghost, shown: p.Now, lastKey: p.lastKey}
	if review := r.cabinets[r.game.Name].Review; review != nil {
		r.reviewTitle, r.review = review(r.View, reviewWidth)
	}
	if me := r.Player; r.Run.Ranked && !me.Guest && !me.NameAsked {
		r.naming = &ui.Field{Limit: maxName}
		r.Do(func() func() {
			_ = r.Visit.Account.MarkNameAsked(r.Visit.Context()) // at worst they are asked again
			return func() {}
		})
	}
	return r
}

func (r *result) Signals() []*feed.Signal {
	signals := []*feed.Signal{&r.hall.Club.Boards().Changed}
	if r.duel != nil {
		signals = append(signals, &r.duel.Frames().Signal)
	}
	return signals
}

func (r *result) Update() {
	if mine, _ := r.wishes(); r.duel != nil && mine != live.Gone && r.duel.Frames().Get().Result == nil {
		r.Replace(newPlaying(r.app, r.duel, r.again))
		return
	}
	if ready := r.lastKey.Add(quiet); r.Now.Before(ready) && !r.armed {
		r.WakeAt(ready)
	} else {
		r.armed = true
	}
}

func (r *result) wishes() (mine, theirs live.Wish) {
	if r.duel == nil {
		return live.Gone, live.Gone
	}
	return r.duel.Wishes()
}

func (r *result) Key(key terminal.Key) {
	if !r.armed && (key.Code != terminal.Enter || r.Now.Sub(r.shown) < impatience) {
		r.lastKey = r.Now
		return
	}
	r.armed = true
	if r.naming != nil {
		r.name(key)
		return
	}
	mine, _ := r.wishes()
	switch letter := key.Letter(); {
	case letter == 'q':
		r.leaveDuel()
		r.Pop()
	case key.Code == terminal.Enter:
		r.playAgain()
	case key.Code == terminal.Tab:
		r.reviewing = !r.reviewing
	case r.pager.Key(key), mine == live.Again:
	case letter == 'r' && r.Run.ID != "":
		r.push(hall.Opening{Replay: r.Run.ID})
	case letter == 'b':
		r.Push(newBoards(r.app, r.board()))
	case letter == 'c' && r.Run.ID != "":
		r.Copy(r.shareLine())
	}
}

func (r *result) name(key terminal.Key) {
	switch {
	case key.Code == terminal.Enter && r.naming.Empty():
		r.naming = nil
	case key.Code != terminal.Enter:
		r.naming.Edit(r.Session, key)
	case !r.Failed(r.Visit.Account.Rename(r.Visit.Context(), r.naming.Text())):
		r.naming = nil
	}
}

func (r *result) playAgain() {
	if mine, theirs := r.wishes(); mine != live.Gone && theirs != live.Gone {
		r.Failed(r.duel.Rematch())
		return
	}
	if screen, err := r.open(r.again); !r.Failed(err) {
		r.Replace(screen)
	}
}

func (r *result) leaveDuel() {
	if r.duel != nil {
		r.duel.Finish()
	}
}

// board is where this run went, or else where the game's runs usually go.
func (r *result) board() domain.Board {
	if mode, _ := r.game.Mode(r.Run.Mode); !mode.Ranked {
		return boardOf(r.game.Name, r.game.Featured, false)
	}
	return boardOf(r.game.Name, r.Run.Mode, r.Run.Bot && r.Run.Ranked)
}

func (r *result) shared() bool { return r.Run.Mode == engine.Duel || r.Run.Mode == engine.Arena }

func (r *result) shareLine() string {
	if r.shared() {
		return r.hall.Command("replay "+r.Run.ID, true)
	}
	return r.hall.Command("challenge "+r.Run.ID, true)
}

func (r *result) Help() ui.Help { return r.rules(r.game, r.Run.Mode) }

func (r *result) hints(c *canvas.Canvas) []string {
	mine, theirs := r.wishes()
	hints := []string{"Enter play again"}
	switch {
	case r.naming != nil:
		return []string{"Enter done"}
	case mine == live.Again && theirs != live.Gone:
		return []string{"q back"}
	case mine != live.Gone && theirs != live.Gone:
		hints[0] = "Enter rematch"
	case r.Run.Mode == engine.Daily && r.ghost == nil:
		hints[0] = "Enter play " + r.game.Featured
	}
	switch {
	case r.review != nil && ui.Narrow(c):
		hints = append(hints, "Tab review")
	case r.review != nil:
		hints = append(hints, "↑↓ scroll")
	}
	if r.Run.ID != "" {
		hints = append(hints, "r replay", "c copy")
	}
	return append(hints, "b boards", "q back")
}
