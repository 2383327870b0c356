package tui

import (
	"fmt"
	"slices"

	"example.com/arcade/arcade/internal/feed"
	"example.com/arcade/arcade/internal/front/tui/ui"
	"example.com/arcade/arcade/internal/hall"
	"example.com/arcade/arcade/internal/live"
	"example.com/arcade/arcade/internal/term/canvas"
	"example.com/arcade/arcade/internal/term/terminal"
)

// liveList picks a game to watch.
type liveList struct {
	ui.Base
	*app
	listings []live.Listing
	list     ui.List
}

func (l *liveList) Signals() []*feed.Signal { return []*feed.Signal{&l.hall.Floor.Changed} }

// Update keeps the cursor on the same game while the scores reorder the list.
func (l *liveList) Update() {
	fresh := l.hall.Floor.Listings()
	if l.list.Cursor < len(l.listings) {
		chosen := l.listings[l.list.Cursor].Show
		if i := slices.IndexFunc(fresh, func(listing live.Listing) bool { return listing.Show == chosen }); i >= 0 {
			l.list.Cursor = i
		}
	}
	l.listings = fresh
}

func (l *liveList) Key(key terminal.Key) {
	switch {
	case l.list.Key(key, len(l.listings)):
	case ui.IsBack(key):
		l.Pop()
	case key.Code == terminal.Enter && len(l.listings) > 0:
		show := l.listings[l.list.Cursor].Show
		if leave, err := l.Visit.WatchShow(show); !l.Failed(err) {
			l.Push(newWatching(l.app, show, leave))
		}
	}
}

func (l *liveList) Draw(c *canvas.Canvas) {
	ui.Header(c, "Watch", fmt.Sprintf("%d here, %d playing", l.hall.Visitors(), len(l.listings)))
	width, height := min(c.Width, 56), ui.BodyEnd(c)-3
	x := (c.Width - width) / 2
	ui.Panel(c, x, 1, width, height+2, "Playing now")
	if len(l.listings) == 0 {
		c.Center(height/2+1, canvas.Dim, "Nobody is playing right now.")
	}
	from, to := l.list.Window(len(l.listings), height)
	for i := from; i < to; i++ {
		drawListing(c, x+1, 2+i-from, width-2, l.listings[i], i == l.list.Cursor)
	}
	ui.Keys(c, "↑↓ choose", "Enter watch", "? help", "q back")
}

func drawListing(c *canvas.Canvas, x, y, width int, listing live.Listing, selected bool) {
	main, lesser := ui.Row(c, x, y, width, selected)
	c.Text(x+1, y, main, canvas.Clip(listing.Name(), width-21))
	c.Text(x+width-19, y, lesser, listing.Show.Game.Name+" "+listing.Show.Mode)
	c.Right(x+width-1, y, main, fmt.Sprint(listing.Score))
}

func (l *liveList) Help() ui.Help {
	return ui.Help{Title: "Watch", Text: []string{
		"You see what the player sees, and never a secret. They see how many are watching, and can turn it off.",
		"",
		"Today's daily can be watched once you have played it yourself.",
	}}
}

// watching shows someone else's game, and then their next.
type watching struct {
	ui.Base
	*app
	show  *live.Show
	leave func()
	title string
	// ended is set between the player's games; refused is one that may not be watched.
	ended   bool
	refused *live.Show
}

func newWatching(a *app, show *live.Show, leave func()) *watching {
	return &watching{app: a, show: show, leave: leave, title: title(show.Game, show.Mode)}
}

func (w *watching) Signals() []*feed.Signal {
	if w.ended {
		return []*feed.Signal{&w.show.Frames.Signal, &w.hall.Floor.Changed}
	}
	return []*feed.Signal{&w.show.Frames.Signal, &w.show.Audience}
}

func (w *watching) Needs() terminal.Size         { return w.needs(w.show.Game.Name, w.show.Mode) }
func (w *watching) Help() ui.Help                { return w.rules(w.show.Game, w.show.Mode) }
func (w *watching) KeyTooSmall(key terminal.Key) { w.Key(key) }
func (w *watching) Close()                       { w.leave() }

func (w *watching) Key(key terminal.Key) {
	if ui.IsBack(key) {
		w.Pop()
	}
}

func (w *watching) Update() {
	switch {
	case w.show.Private():
		w.Pop()
		w.Failed(hall.ErrPrivate)
	case w.ended:
		w.followPlayer()
	case w.show.Frames.Get().Ended:
		between := newWatching(w.app, w.show, func() {})
		between.ended = true
		w.Replace(between)
	}
}

func (w *watching) followPlayer() {
	player := w.show.Account.Player().ID
	for _, listing := range w.hall.Floor.Listings() {
		if listing.Player != player || listing.Show == w.refused || listing.Show.Frames.Get().Ended {
			continue
		}
		if leave, err := w.Visit.WatchShow(listing.Show); !w.Failed(err) {
			w.Replace(newWatching(w.app, listing.Show, leave))
			return
		}
		w.refused = listing.Show
	}
}

func (w *watching) Draw(c *canvas.Canvas) {
	w.cabinets[w.show.Game.Name].Draw(c, w.Scene(w.show.Frames.Get()))
	ui.Header(c, "Watching "+w.show.Account.Player().Name, w.title)
	if w.ended {
		ui.Keys(c, " Game over; their next will show here.", "q back")
	} else {
		ui.Keys(c, "? rules", "q back")
	}
}
