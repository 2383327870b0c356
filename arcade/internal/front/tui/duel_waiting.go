package tui

import (
	tea "charm.land/bubbletea/v2"

	"example.com/arcade/arcade/internal/feed"
	"example.com/arcade/arcade/internal/game"
	"example.com/arcade/arcade/internal/service"
	"example.com/arcade/arcade/internal/term"
	"example.com/arcade/engine"
)

// waiting is the wait for an opponent.
type waiting struct {
	*session
	seat  game.Seat
	again service.Request
	// callBack is set while the player waits for a person, and may be looking elsewhere.
	callBack bool
}

func (w *waiting) Signals() []*feed.Signal { return []*feed.Signal{w.seat.Changed()} }
func (w *waiting) Help() term.Help         { return rules(w.seat.Terms().Game, engine.Duel) }

func (w *waiting) Init() tea.Cmd {
	w.callBack = w.seat.Frame().View == nil
	return w.Update(refreshMsg{})
}

func (w *waiting) Update(msg tea.Msg) tea.Cmd {
	key, _ := msg.(term.Key)
	switch bot := opponentFor(key, botOpponents); {
	case w.seat.Frame().View != nil:
		if w.callBack {
			w.ring()
		}
		return w.replace(&playing{session: w.session, seat: w.seat, again: w.again})
	case key.Letter() == 'q', w.failed(checkWindow(w.seat.Terms(), w.window)):
		return tea.Batch(w.finish(w.seat), w.pop())
	case key.Letter() == 'c':
		w.copy(w.invitation())
	case key.Letter() == 'b':
		w.playBot(engine.Medium, key)
	case bot >= 0:
		w.playBot(botOpponents[bot].bot, key)
	}
	return nil
}

func (w *waiting) playBot(strength engine.Strength, key term.Key) {
	w.callBack = false
	w.failed(w.seat.Send(game.Input{Action: game.PlayBot, Bot: strength, At: key.At}))
}

func (w *waiting) invitation() string {
	terms := w.seat.Terms()
	return w.arcade.PlayCommand(terms.Game.Name, terms.Mode, terms.Room)
}

func (w *waiting) Draw(c *term.Canvas) {
	terms, body := w.seat.Terms(), term.Body(c)
	term.Header(c, title(terms.Game, engine.Duel), w.player.Name)
	heading, awaited := "Waiting for an opponent…", strangerContender("the next to come")
	if terms.Room != "" {
		heading, awaited = "Waiting for a friend…", friendContender("room "+terms.Room)
	}
	// Blank rows part the paragraphs only where there is room.
	var gap []term.Line
	if body.Height >= 22 {
		gap = []term.Line{nil}
	}
	text := []term.Line{term.Say(inkOf(terms.Game).Heavy(), heading)}
	if w.effects() && len(gap) > 0 {
		text = append(text, term.Say(term.Dim, "The bell rings when they come."))
	}
	text = append(append(text, gap...), term.Say(term.Dim, "A friend can join with"))
	text = append(text, term.Paragraph(term.Bold, w.invitation(), c.Width)...)
	text = append(text, nil, term.Say(term.Dim, "Or play a bot now, unrated"))

	stage, bots := max(leastStage, min(body.Height-11, 16)), 1
	if term.Roomy(c) {
		stage, bots = body.Height*54/100, rosterRows
	}
	if stage+len(text)+bots > body.Height {
		stage = 0 // a very long invitation matters more than the picture
	} else {
		drawVersus(body.Part(0, 0, c.Width, stage), w.ownContender(terms.Game), awaited)
	}
	y := term.CenterLines(body, stage+(body.Height-stage-len(text)-bots+1)/2, text)
	if term.Roomy(c) {
		drawRoster(body.Part(0, y, c.Width, bots), botOpponents, -1, func(o opponent) contender { return botContender(o.bot) })
	} else {
		drawBotKeys(body, y)
	}
	term.Keys(c, "e/m/h bot", "c copy", "? rules", "q back")
}

func drawBotKeys(c *term.Canvas, y int) {
	var line term.Line
	for i, o := range botOpponents {
		if i > 0 {
			line = line.And(term.Plain, "   ")
		}
		color := botContender(o.bot).color
		line = line.And(color.Filled().Heavy(), " "+string(o.key)+" ").And(color, " "+o.tab)
	}
	line.Center(c, y)
}
