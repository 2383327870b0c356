package tui

import (
	"cmp"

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
	// invitation is set if the wait came of one, and bar shows any other.
	invitation *service.Invitation
	bar        invitationBar
}

func (w *waiting) Signals() []*feed.Signal {
	return []*feed.Signal{w.seat.Changed(), &w.visit.News}
}

func (w *waiting) Help() term.Help { return rules(w.seat.Terms().Game, engine.Duel) }

func (w *waiting) Init() tea.Cmd {
	frame := w.seat.Frame()
	w.callBack, w.invitation = frame.View == nil, w.visit.FollowInvitation(w.seat)
	return w.Update(refreshMsg{})
}

func (w *waiting) Update(msg tea.Msg) tea.Cmd {
	if w.wait != nil {
		return nil // an invitation is being accepted, which gives this seat up
	}
	key, pressed := msg.(term.Key)
	if !pressed {
		w.bar.follow(w.session)
	}
	var unmet error
	if w.invitation != nil {
		unmet = w.invitation.Unmet()
	}
	switch bot, frame := opponentFor(key, botOpponents), w.seat.Frame(); {
	case frame.View != nil:
		if w.callBack {
			w.ring()
		}
		return w.replace(&playing{session: w.session, seat: w.seat, again: w.again})
	case key.Letter() == 'q', frame.Ended, w.failed(unmet), w.failed(checkWindow(w.seat.Terms(), w.window)):
		return tea.Batch(w.finish(w.seat), w.pop())
	case key.Yes(), key.Letter() == declineKey:
		cmd, _ := w.bar.key(w.session, key, true)
		return cmd
	case w.invitation != nil:
	case key.Letter() == 'c':
		w.copy(cmp.Or(w.joinLink(), w.joinCommand()))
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

func (w *waiting) joinCommand() string {
	terms := w.seat.Terms()
	return w.arcade.PlayCommand(terms.Game.Name, terms.Mode, terms.Room)
}

func (w *waiting) joinLink() string {
	terms := w.seat.Terms()
	return w.arcade.PlayLink(service.PlayPath(terms.Game.Name, terms.Mode, terms.Room))
}

func (w *waiting) Draw(c *term.Canvas) {
	terms, body := w.seat.Terms(), term.Body(c)
	term.Header(c, title(terms.Game, engine.Duel), w.player.Name)
	bar := w.bar.lines(c.Width)
	term.CenterLines(body, body.Height-len(bar), bar)
	if body = body.Part(0, 0, body.Width, body.Height-len(bar)); w.invitation != nil {
		w.drawInvited(body)
		term.Keys(c, "? rules", "q withdraw")
		return
	}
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
	text = append(text, term.Paragraph(term.Bold, w.joinCommand(), c.Width)...)
	if link := w.joinLink(); link != "" {
		text = append(text, term.Paragraph(term.Bold, link, c.Width)...)
	}
	text = append(text, nil, term.Say(term.Dim, "Or play a bot now, unrated"))

	stage, bots := max(leastStage, min(body.Height-11, 16)), 1
	if term.Roomy(c) {
		stage, bots = body.Height*54/100, rosterRows
	}
	if w.joinLink() != "" {
		stage = max(leastStage, min(stage, body.Height-len(text)-bots))
	}
	if stage+len(text)+bots > body.Height {
		stage = 0 // a very long command matters more than the picture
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

func (w *waiting) drawInvited(c *term.Canvas) {
	stage, name := max(leastStage, min(c.Height-7, c.Height*54/100)), w.invitation.To()
	drawVersus(c.Part(0, 0, c.Width, stage), w.ownContender(w.invitation.Game), namedFriend(name, "invited"))
	drawNote(below(c, stage), "Waiting for "+name+"…", "They have two minutes to answer. If they are in a game, they hear of it afterwards.")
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
