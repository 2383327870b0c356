package tui

import (
	tea "charm.land/bubbletea/v2"

	"example.com/arcade/arcade/internal/domain"
	"example.com/arcade/arcade/internal/feed"
	"example.com/arcade/arcade/internal/game"
	"example.com/arcade/arcade/internal/service"
	"example.com/arcade/arcade/internal/term"
	"example.com/arcade/engine"
)

// roomTaken is for a third player in a duel's room.
type roomTaken struct {
	*session
	game  *game.Definition
	taken domain.RoomTaken
	again service.Request
	// live is nil while there is nothing to watch.
	live *service.LiveGame
}

func (r *roomTaken) Signals() []*feed.Signal { return []*feed.Signal{&r.arcade.PresenceChanged} }
func (r *roomTaken) Help() term.Help         { return rules(r.game, engine.Duel) }
func (r *roomTaken) Init() tea.Cmd           { return r.Update(refreshMsg{}) }

func (r *roomTaken) Update(msg tea.Msg) tea.Cmd {
	r.live = r.arcade.RoomGame(r.taken)
	switch key, _ := msg.(term.Key); {
	case term.IsBack(key):
		return r.pop()
	case key.Letter() == 't':
		return r.open(service.Opening{Play: &r.again}, true)
	case r.live != nil && (key.Letter() == 'w' || key.Code == term.Enter):
		return r.watch(r.live, true)
	}
	return nil
}

func (r *roomTaken) Draw(c *term.Canvas) {
	term.Header(c, title(r.game, engine.Duel), r.player.Name)
	body := term.Body(c)
	stage := max(leastStage, min(body.Height-9, body.Height*54/100))
	drawVersus(body.Part(0, 0, c.Width, stage), contender{playerFigure, term.Blue, r.taken.Players[0], ""}, namedFriend(r.taken.Players[1], ""))
	advice, hints := "Choose another code, or try again when they have left.", []string{"t try again", "? rules", "q back"}
	if r.live != nil {
		advice, hints = r.worded("A room holds two. Press Enter to watch them.", "A room holds two, but you can watch them."), append([]string{"Enter watch"}, hints...)
	}
	drawNote(below(body, stage), "The room "+r.taken.Room+" is taken.", advice)
	term.Keys(c, hints...)
}
