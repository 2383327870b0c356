package tui

import (
	"fmt"
	"slices"

	tea "charm.land/bubbletea/v2"

	"example.com/arcade/arcade/internal/feed"
	"example.com/arcade/arcade/internal/game"
	"example.com/arcade/arcade/internal/service"
	"example.com/arcade/arcade/internal/term"
	"example.com/arcade/engine"
)

// liveList picks a game to watch.
type liveList struct {
	*session
	listings []service.Listing
	list     term.List
}

func (l *liveList) Signals() []*feed.Signal { return []*feed.Signal{&l.arcade.PresenceChanged} }

func (l *liveList) Init() tea.Cmd { return l.Update(refreshMsg{}) }

func (l *liveList) Update(msg tea.Msg) tea.Cmd {
	switch key, pressed := msg.(term.Key); {
	case !pressed:
		l.relist()
	case l.list.Key(key, len(l.listings)):
	case term.IsBack(key):
		return l.pop()
	case key.Code == term.Enter && len(l.listings) > 0:
		return l.watch(l.listings[l.list.Cursor].LiveGame, false)
	case key.Letter() == 'p' && len(l.listings) > 0:
		return l.openPlayer(l.listings[l.list.Cursor].Player().Name)
	}
	return nil
}

// relist keeps the cursor on the same game while the scores reorder the list.
func (l *liveList) relist() {
	fresh, chosen := l.arcade.Listings(), -1
	if l.list.Cursor < len(l.listings) {
		chosen = slices.IndexFunc(fresh, func(listing service.Listing) bool { return listing.LiveGame == l.listings[l.list.Cursor].LiveGame })
	}
	if chosen < 0 {
		chosen = max(0, min(l.list.Cursor, len(fresh)-1))
	}
	l.listings, l.list.Cursor = fresh, chosen
}

func (s *session) watch(live *service.LiveGame, replaces bool) tea.Cmd {
	return s.awaitOpening(service.Opening{Watch: live.Player().Name}, func() (tea.Msg, error) {
		watcher, err := s.visit.Watch(live)
		return openMsg{&watching{session: s, live: watcher}, replaces}, err
	})
}

func (l *liveList) Draw(c *term.Canvas) {
	term.Header(c, "Watch", fmt.Sprintf("%d here, %d playing", l.arcade.Visitors(), l.arcade.Playing()))
	list := term.Body(c)
	if len(l.listings) == 0 {
		drawEmptyShelf(list, television, l.arcade.NobodyListed(), l.waysIn()...)
		term.Keys(c, "? help", "q back")
		return
	}
	if !term.Narrow(c) {
		var card *term.Canvas
		list, card = splitForCard(list)
		drawLiveCard(card, l.listings[l.list.Cursor])
	}
	term.Panel(list, 0, 0, list.Width, list.Height, "Playing now")
	list.Right(list.Width-2, 0, term.Bad, " ● LIVE ")
	width, height := list.Width-2, list.Height-3
	gameAt, scoreEnd := listingColumns(1, width)
	list.Text(3, 1, term.Dim, "PLAYER")
	list.Text(gameAt, 1, term.Dim, "GAME")
	list.Right(scoreEnd, 1, term.Dim, "SCORE")
	if width >= listingWithWatchers {
		list.Right(width, 1, term.Dim, "WATCHING")
	}
	from, to := l.list.Window(len(l.listings), height)
	step := rowStep(len(l.listings), height)
	for i := from; i < to; i++ {
		drawListing(list, 1, 1+step*(1+i-from), width, l.listings[i], i == l.list.Cursor)
	}
	term.Arrows(list, list.Width-1, 2, height, from > 0, to < len(l.listings))
	term.Keys(c, "↑↓ choose", "Enter watch", "p player", "? help", "q back")
}

func drawLiveCard(c *term.Canvas, listing service.Listing) {
	lines := []term.Line{term.Say(term.Bold, term.Clip(listing.Player().Name, c.Width-4)), nil}
	if listing.Private() {
		lines[1] = term.Say(term.Warn, "has watching off")
	} else if watchers := listing.Watchers(); watchers > 0 {
		lines[1] = term.Say(term.Dim, fmt.Sprintf("%d watching", watchers))
	}
	drawScoreCard(c, listing.Game, listing.Mode, listing.Score, lines)
}

// listingWithWatchers is the width from which a listing also counts its watchers.
const listingWithWatchers = 60

func listingColumns(x, width int) (gameAt, scoreEnd int) {
	if width >= listingWithWatchers {
		return x + width*2/5, x + width - 13
	}
	return x + width - 20 - max(0, min(width-40, 10))*2/3, x + width - 1
}

func drawListing(c *term.Canvas, x, y, width int, listing service.Listing, selected bool) {
	main, lesser := term.Row(c, x, y, width, selected)
	gameAt, scoreEnd := listingColumns(x, width)
	score := fmt.Sprint(listing.Score)
	c.Text(x+2, y, main, term.Clip(listing.Player().Name, gameAt-x-3))
	modeLine(listing.Game.Name, listing.Mode, inkOf(listing.Game), selected).Draw(c, gameAt, y, scoreEnd-gameAt-len(score)-1)
	c.Right(scoreEnd, y, main.Heavy(), score)
	if watchers := listing.Watchers(); width >= listingWithWatchers && watchers > 0 {
		c.Right(x+width-1, y, lesser, fmt.Sprint(watchers))
	}
}

// modeLine names a game, in its colour, and a mode for a row of a list.
func modeLine(name, mode string, ink term.Style, selected bool) term.Line {
	if selected {
		return term.Say(term.Selected.Heavy(), name).And(term.Selected, " "+mode)
	}
	return term.Say(ink.Heavy(), name).And(ink, " "+mode)
}

func (l *liveList) Help() term.Help {
	return term.Help{Title: "Watch", Text: []string{
		"You see what the player sees, and never a secret. They see how many are watching, and can turn it off.",
		"",
		"Today's daily can be watched once you have played it yourself.",
	}}
}

// watching shows someone else's game, and then their next.
type watching struct {
	*session
	live  service.Watcher
	frame game.Frame
	// between is set between the player's games; tried are those asked for since.
	between bool
	tried   []*service.LiveGame
	// invitation is shown among the keys, so that it hides nothing of the game.
	invitation invitationBar
	// drawn is the view on the terminal, if a patch could follow it, and drawnName the name over it.
	drawn     engine.View
	drawnName string
}

func (w *watching) Signals() []*feed.Signal {
	if w.between {
		return []*feed.Signal{w.live.Changed(), &w.arcade.PresenceChanged, &w.visit.News}
	}
	return []*feed.Signal{w.live.Changed(), &w.live.Audience, &w.visit.News}
}

func (w *watching) Help() term.Help { return rules(w.live.Game, w.live.Mode) }
func (w *watching) Init() tea.Cmd   { return w.Update(refreshMsg{}) }

func (w *watching) Update(msg tea.Msg) tea.Cmd {
	key, _ := msg.(term.Key)
	if hidden, ok := msg.(smallWindowKey); ok {
		key = term.Key(hidden)
	}
	if w.wait != nil {
		return nil
	}
	if cmd, answered := w.answerInvitation(key); answered {
		return cmd
	}
	var err error
	switch w.frame, err = w.live.Frame(); {
	case term.IsBack(key), w.failed(err):
		w.live.Leave()
		return w.pop()
	case !w.between && w.frame.Ended:
		w.live.Leave()
		return w.replace(&watching{session: w.session, live: w.live, between: true, invitation: w.invitation})
	case w.between:
		for _, next := range w.arcade.Listings() {
			if next.Player().ID == w.live.Player().ID && !slices.Contains(w.tried, next.LiveGame) && !next.Ended() {
				w.tried = append(w.tried, next.LiveGame)
				return w.watch(next.LiveGame, true)
			}
		}
	}
	return w.timer.at(nextRedraw(w.live.Game, w.liveScene(w.frame)))
}

// answerInvitation shows none over a contest, which may be on a projector.
func (w *watching) answerInvitation(key term.Key) (cmd tea.Cmd, answered bool) {
	if w.live.InContest() {
		return nil, false
	}
	if invitation := w.invitation.shown; invitation != nil && key.Yes() {
		w.live.Leave()
		return tea.Batch(w.pop(), w.accept(invitation, false)), true
	}
	w.invitation.key(w.session, key, false)
	w.invitation.follow(w.session)
	return nil, false
}

func (w *watching) patchable() engine.View {
	if w.invitation.shown != nil {
		return nil
	}
	return patchableView(w.live.Game, &w.frame)
}

// Patch implements patcher.
func (w *watching) Patch(screen term.Viewport) (term.Patch, bool) {
	if w.live.Name() != w.drawnName {
		return term.Patch{}, false
	}
	before := w.drawn
	w.drawn = w.patchable()
	return patchBetween(w.live.Game, screen, before, w.drawn)
}

func (w *watching) Draw(c *term.Canvas) {
	w.drawn, w.drawnName = w.patchable(), w.live.Name()
	if scene := w.liveScene(w.frame); scene.Hidden(w.live.Game.Pacing) {
		drawHidden(c, scene)
	} else {
		w.live.Game.Screen.Draw(c, scene)
	}
	term.Header(c, "Watching "+w.live.Name(), title(w.live.Game, w.live.Mode))
	if invitation := w.invitation.shown; invitation != nil {
		term.Keys(c, " "+shortInvitation(invitation, c.Width-2), "y accept", "n decline", "q back")
	} else if result := w.frame.Result; result != nil && result.GoesOn() {
		term.Keys(c, " Cut off; waiting for them here.", "q back")
	} else if w.between {
		term.Keys(c, " Game over; their next will show here.", "q back")
	} else {
		term.Keys(c, "? rules", "q back")
	}
}
