package tui

import (
	"cmp"
	"fmt"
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
	// lastLook is how long the end of a game stays up before its result.
	lastLook = 900 * time.Millisecond
	// clockStep is how often a running clock is redrawn.
	clockStep = 500 * time.Millisecond
	// longAgo is an age at which every effect is over.
	longAgo = time.Hour
)

// playing is the frame around any game that the player is in.
type playing struct {
	*session
	seat game.Seat
	// again is what the result's "play again" asks for.
	again service.Request
	// room is set in a contest, and is the screen below. headline is its news, as of the last message.
	room     *contestRoom
	headline string

	terms        game.Terms
	controls     game.Controls
	best, record int
	bestsWanted  bool
	// scene is the run as of the last message.
	scene game.Scene
	// drawn is the view on the terminal, if a patch could follow it.
	drawn engine.View
	// animation is when an effect of the controls next changes; zero if none shows.
	animation time.Time
	// awaited is the last Frame.Stored that was waited for.
	awaited <-chan struct{}

	asking bool
	// endedAt is when the game was seen to end, or was quit.
	endedAt, lastKey time.Time
	result           *game.Result
}

// finish gives a seat up. Its message is the game.Result.
func (s *session) finish(seat game.Seat) tea.Cmd {
	return s.load(func() (tea.Msg, error) { return seat.Finish(), nil })
}

func (p *playing) Init() tea.Cmd {
	p.terms, p.unreported = p.seat.Terms(), true
	p.controls = p.terms.Game.Screen.Controls(func(action game.Action, text string) error {
		return p.seat.Send(game.Input{Action: action, Text: text, At: cmp.Or(p.lastKey, p.now)})
	})
	p.bestsWanted = p.terms.Unranked == ""
	return p.follow()
}

// readBests notes the scores to beat, as soon as the boards have them.
func (p *playing) readBests() {
	if !p.bestsWanted || p.arcade.BoardsLoading() {
		return
	}
	board := service.BoardOf(p.terms.Game.Name, p.terms.Mode)
	p.best, p.bestsWanted, p.drawn = p.visit.Standing(board).Score, false, nil
	for _, leader := range p.arcade.Entries(board, 0, 1) {
		p.record = leader.Score
	}
}

func (p *playing) Signals() []*feed.Signal {
	return []*feed.Signal{&p.visit.LiveGame().Audience, p.seat.Changed(), p.lag.Changed()}
}

func (p *playing) Help() term.Help {
	if p.room != nil {
		return p.room.Help()
	}
	return rules(p.terms.Game, p.terms.Mode)
}

// Running implements clocked. A pause would give time to think, and others cannot wait.
func (p *playing) Running() (news string, left time.Duration) {
	switch scene := p.scene; {
	case p.room != nil && !scene.Ended:
		return "The contest goes on", 0
	case scene.Ended || scene.Phase != game.Running:
		return "", 0
	case !p.due().IsZero():
		return "The clock is running", p.due().Sub(scene.Now)
	case p.terms.Mode == engine.Duel || p.terms.Mode == engine.Arena:
		return "The game goes on", 0
	}
	return "", 0
}

// due is when the player's own time for an answer runs out, if it does.
func (p *playing) due() time.Time {
	def, scene := p.terms.Game, p.scene
	if def.Pacing == game.Ticked {
		return time.Time{}
	}
	if def.Screen.OwnClock != nil {
		switch left, own := def.Screen.OwnClock(scene); {
		case own && left == 0:
			return time.Time{}
		case own:
			return scene.At.Add(left)
		}
	}
	return scene.Due
}

func (p *playing) Update(msg tea.Msg) (cmd tea.Cmd) {
	switch msg := msg.(type) {
	case tickMsg:
		p.send(game.Tick)
	case coveredMsg:
		p.send(game.Pause)
	case term.Key:
		cmd = p.key(msg)
	case smallWindowKey:
		key := term.Key(msg)
		if p.asking && key.Yes() {
			cmd = p.end()
		}
		p.asking = key.Letter() == 'q' || key.Code == term.Escape
	case game.Result:
		p.result = &msg
	default:
		p.drawn = nil // the score, the header or the audience may have changed
	}
	return tea.Batch(cmd, p.follow())
}

// send is for the inputs that only an ended run refuses.
func (p *playing) send(action game.Action) { _ = p.seat.Send(game.Input{Action: action, At: p.now}) }

func (p *playing) key(key term.Key) tea.Cmd {
	asking := p.asking
	p.asking, p.lastKey = false, key.At
	switch {
	case !p.endedAt.IsZero():
	case asking && key.Yes():
		return p.end()
	case asking && (key.Letter() == 'n' || key.Code == term.Escape):
	case key.Letter() == '!' && p.visit.LiveGame().Watchers() > 0:
		settings := p.player.Settings
		settings.Private = true
		p.say(term.Good, "Watching is off. Your profile turns it back on.")
		return p.load(func() (tea.Msg, error) { return nil, p.visit.SetSettings(settings) })
	default:
		if p.readScene(); !p.gameKey(key) {
			p.asking = true
			p.send(game.PauseToQuit)
		}
	}
	return nil
}

// gameKey reports false for a key that asks to quit.
func (p *playing) gameKey(key term.Key) (stay bool) {
	if p.hidden() {
		return p.hiddenKey(key)
	}
	return p.controls.Key(key, p.scene)
}

func (p *playing) hidden() bool { return p.scene.Hidden(p.terms.Game.Pacing) }

func (p *playing) end() tea.Cmd {
	if !p.endedAt.IsZero() {
		return nil
	}
	p.asking, p.endedAt, p.lastKey = false, p.now.Add(-lastLook), time.Time{}
	return p.finish(p.seat)
}

// follow returns the command for the game's next tick, or moves on to its result.
func (p *playing) follow() tea.Cmd {
	due := p.due()
	p.readScene()
	scene := &p.scene
	if p.help != nil && !due.IsZero() && p.due().Sub(due).Abs() > time.Second && scene.Phase == game.Running {
		// Nobody loses two lives, or a second hand, behind the rules.
		p.help, p.appeared = nil, p.now
	}
	if stored := scene.Stored; stored != p.awaited && stored != nil {
		p.awaited = stored
		return p.await(func() (tea.Msg, error) {
			<-stored
			return nil, nil
		})
	}
	if scene.Ended && p.endedAt.IsZero() {
		p.asking, p.endedAt = false, p.now
	}
	if animated, is := p.controls.(game.Animated); is {
		p.animation = animated.NextChange(p.now)
	}
	next := game.Earliest(game.Earliest(scene.Tick, p.animation), nextRedraw(p.terms.Game, *scene))
	if p.room != nil {
		next = game.Earliest(next, p.followContest())
	}
	switch p.result = cmp.Or(p.result, scene.Result); {
	case p.result == nil:
		return p.timer.at(next)
	case p.room != nil && (p.result.GoesOn() || !p.now.Before(p.endedAt.Add(lastLook))):
		p.unreported, p.room.last = false, p.result
		return p.pop()
	case p.result.GoesOn():
		// Keys that were pressed at a frozen screen may still be on their way, and must open nothing.
		return p.quit()
	case p.now.Before(p.endedAt.Add(lastLook)):
		return p.timer.at(game.Earliest(next, p.endedAt.Add(lastLook)))
	}
	if p.unreported = false; p.result.Run.ID == "" && p.result.Unsaved == "" {
		return p.pop()
	}
	return p.replace(&result{session: p.session, Result: *p.result, seat: p.seat, game: p.terms.Game, again: p.again, shown: p.now, lastKey: p.lastKey})
}

// followContest returns when to look at the contest again, unless the game's own ticks see to that.
func (p *playing) followContest() time.Time {
	if headline := p.room.headline(); headline != p.headline {
		p.headline, p.drawn = headline, nil
	}
	if phase, until := p.room.place.Phase(p.now); phase == domain.Underway && p.scene.Tick.IsZero() {
		return nextSecond(p.now, until)
	}
	return time.Time{}
}

func (p *playing) readScene() {
	p.readBests()
	scene := p.liveScene(p.seat.Frame())
	scene.Playing, scene.Ranked, scene.Best, scene.Record = true, p.terms.Unranked == "", p.best, p.record
	scene.SteeringKeys = p.player.Settings.Steering
	p.scene = scene
	p.controls.Follow(scene)
}

func (s *session) liveScene(frame game.Frame) game.Scene {
	scene := game.Scene{Frame: frame, Now: s.now, Age: max(0, s.now.Sub(frame.At)), Still: !s.effects()}
	if !frame.Due.IsZero() {
		scene.Since = scene.Age
	}
	if scene.Still {
		scene.Age = longAgo
	}
	return scene
}

// nextRedraw is when a live scene's clock or animation next changes, if ever.
func nextRedraw(def *game.Definition, scene game.Scene) (next time.Time) {
	if !scene.Due.IsZero() && scene.Due.Sub(scene.Now) > clockStep {
		next = scene.Due.Add(-(scene.Due.Sub(scene.Now) - 1) / clockStep * clockStep)
	}
	if scene.OpponentUntil.After(scene.Now) {
		next = game.Earliest(next, scene.OpponentUntil.Add(-(scene.OpponentUntil.Sub(scene.Now)-1)/time.Second*time.Second))
	}
	for _, after := range def.Screen.RedrawAfter {
		if after > scene.Age {
			return game.Earliest(next, scene.At.Add(after))
		}
	}
	return next
}

// patchable is the frame's view if nothing else on the screen can have changed with it.
func (p *playing) patchable() engine.View {
	if p.asking || !p.endedAt.IsZero() || !p.animation.IsZero() {
		return nil
	}
	return patchableView(p.terms.Game, &p.scene.Frame)
}

// Patch implements patcher.
func (p *playing) Patch(screen term.Viewport) (term.Patch, bool) {
	before := p.drawn
	p.drawn = p.patchable()
	return patchBetween(p.terms.Game, screen, before, p.drawn)
}

func (p *playing) Draw(c *term.Canvas) {
	scene, hints := p.scene, hiddenHints
	if p.drawn = p.patchable(); p.hidden() {
		drawHidden(c, scene)
	} else if hints = p.controls.Hints; scene.View != nil {
		p.controls.Draw(c, scene)
	}
	p.drawHeader(c)
	if until := scene.OpponentUntil; !until.IsZero() {
		drawFlash(c, term.Span{Style: term.Warn, Text: game.OpponentAway(scene.Name(1-scene.Seat), until.Sub(scene.Now))})
	}
	switch {
	case p.asking:
		p.drawQuestion(c)
	case p.endedAt.IsZero():
		term.Keys(c, hints(scene)...)
	case p.result == nil:
		term.Keys(c, " Saving…")
	}
}

// drawHeader has on its right the watchers or the name, and the round trip, as far as there is room.
func (p *playing) drawHeader(c *term.Canvas) {
	title, roundTrip := title(p.terms.Game, p.terms.Mode), p.lag.Status().Shown
	style, aside, distance := term.Dim, p.player.Name, fmt.Sprintf("%d ms", roundTrip.Milliseconds())
	if p.room != nil {
		title, aside = p.headline, p.terms.Nickname
	}
	if watchers := p.visit.LiveGame().Watchers(); watchers > 0 {
		style, aside = term.Warn, fmt.Sprintf("%d watching (! stops)", watchers)
	}
	watched := style == term.Warn
	if warning := service.LagWarning(roundTrip); warning != "" && term.Narrow(c) {
		style, distance = term.Warn, "Slow link: "+distance
	} else if warning != "" {
		style, distance = term.Warn, warning
	}
	switch both := aside + " · " + distance; {
	case roundTrip == 0:
	case term.Width(title)+term.Width(both)+3 <= c.Width:
		aside = both
	case !watched:
		aside = distance
	}
	if style != term.Dim {
		title = term.Clip(title, c.Width-term.Width(aside)-3)
	}
	term.Header(c, "", "")
	if end := c.Text(1, 0, inkOf(p.terms.Game).Heavy(), term.Clip(title, c.Width-2)); end+term.Width(aside)+1 < c.Width {
		c.Right(c.Width-1, 0, style, aside)
	}
}

func (p *playing) drawQuestion(c *term.Canvas) {
	question, cost := "End this run?", "Your score is kept."
	switch {
	case p.terms.Mode == engine.Duel:
		question, cost = "Leave the duel?", "Unfinished, it is a forfeit."
	case p.terms.Mode == engine.Arena:
		question, cost = "Leave the arena?", "Your longest life is kept."
	case p.room != nil && p.terms.Game.Contest != nil:
		question, cost = "Stop for now?", "You can go on until it ends."
	case p.room != nil:
		question, cost = "End this attempt?", "Your best attempt counts."
	case p.terms.Attempt:
		cost = "There is no second try today."
	}
	term.Keys(c, drawYesNo(c, question, cost, "y quit", "n go on")...)
}

// drawYesNo puts a question over the screen, and passes its keys' hints on.
func drawYesNo(c *term.Canvas, question, cost string, hints ...string) []string {
	term.Banner(c, c.Height/2-3, term.Say(term.Warn, question), term.Say(term.Plain, cost), nil,
		term.Say(term.Bold, "y").And(term.Plain, " yes   ").And(term.Bold, "n").And(term.Plain, " no"))
	return hints
}
