package tui

import (
	"fmt"
	"slices"

	tea "charm.land/bubbletea/v2"

	"example.com/arcade/arcade/internal/feed"
	"example.com/arcade/arcade/internal/game"
	"example.com/arcade/arcade/internal/phrase"
	"example.com/arcade/arcade/internal/service"
	"example.com/arcade/arcade/internal/term"
	"example.com/arcade/engine"
)

// opponent is whom a duel can be against.
type opponent struct {
	// tab names it in a narrow window, and key asks for it at once.
	tab  string
	key  rune
	note string
	bot  engine.Strength
}

var (
	anyOpponent     = opponent{tab: "anyone", note: "Quick match. Rated if both have keys."}
	friendOpponent  = opponent{tab: "friend", key: 'r', note: "Agree on a word, and meet. Unrated."}
	invitedOpponent = opponent{note: "Choose the game to invite them to."}
	botOpponents    = []opponent{
		{"easy", 'e', "Slow, and often slips. Unrated.", engine.Easy},
		{"medium", 'm', "Steady, but can be beaten. Unrated.", engine.Medium},
		{"hard", 'h', "Quick, and seldom slips. Unrated.", engine.Hard},
	}
)

// opponentFor is the index of the one that a key asks for, or -1.
func opponentFor(key term.Key, among []opponent) int {
	return slices.IndexFunc(among, func(o opponent) bool { return o.key != 0 && o.key == key.Letter() })
}

// duelMenu chooses a game and an opponent.
type duelMenu struct {
	*session
	games []*game.Definition
	list  term.List

	opponents []opponent
	against   int
	// invited, if set, names the only opponent.
	invited string
}

func (d *duelMenu) Signals() []*feed.Signal {
	return []*feed.Signal{&d.arcade.PresenceChanged, d.arcade.BoardsChanged()}
}

func (d *duelMenu) Help() term.Help { return rules(d.games[d.list.Cursor], engine.Duel) }

func (d *duelMenu) Init() tea.Cmd {
	switch {
	case d.opponents != nil:
	case d.invited != "":
		d.opponents = []opponent{invitedOpponent}
	case d.arcade.Local():
		d.opponents, d.against = botOpponents, 1
	default:
		d.opponents = append([]opponent{anyOpponent, friendOpponent}, botOpponents...)
	}
	return nil
}

func (d *duelMenu) Update(msg tea.Msg) tea.Cmd {
	key, _ := msg.(term.Key)
	switch asked := opponentFor(key, d.opponents); {
	case term.IsBack(key):
		return d.pop()
	case asked >= 0:
		d.against = asked
		return d.start()
	case d.list.Choose(key, len(d.games)):
		return d.start()
	}
	d.against = term.Cycle(d.against, term.Sideways(key), len(d.opponents))
	return nil
}

func (d *duelMenu) start() tea.Cmd { return d.guideFirst(d.games[d.list.Cursor], engine.Duel, d.join) }

func (d *duelMenu) join() tea.Cmd {
	chosen := d.opponents[d.against]
	request := service.Request{Game: d.games[d.list.Cursor].Name, Mode: engine.Duel, Bot: chosen.bot}
	if name := d.invited; name != "" {
		return d.open(service.Opening{Play: &request, Invite: name}, true)
	}
	if chosen != friendOpponent {
		return d.play(request)
	}
	return d.ask("Room code", "Agree on any word with a friend, and both type it.", service.MaxRoom, func(code string) tea.Cmd {
		request := request
		request.Room = code
		return d.open(service.Opening{Play: &request}, true)
	})
}

func (d *duelMenu) contender(o opponent) contender {
	switch waiting := d.arcade.Waiting(d.games[d.list.Cursor].Name); {
	case o.bot != "":
		return botContender(o.bot)
	case o == invitedOpponent:
		return namedFriend(d.invited, "an unrated duel")
	case o == friendOpponent:
		return friendContender("in a room")
	case waiting > 0:
		return strangerContender(fmt.Sprintf("%d waiting", waiting))
	}
	return strangerContender("the next to come")
}

func (d *duelMenu) Draw(c *term.Canvas) {
	term.Header(c, "Duel", d.player.Name)
	body, def, chosen := term.Body(c), d.games[d.list.Cursor], d.opponents[d.against]
	stage := min(max(leastStage, body.Height-11), 16)
	if term.Roomy(c) {
		stage = body.Height * 43 / 100
	}
	drawVersus(body.Part(0, 0, c.Width, stage), d.ownContender(def), d.contender(chosen))

	y := stage + 1
	switch {
	case d.invited != "":
	case term.Roomy(c):
		drawRoster(body.Part(0, y, c.Width, rosterRows), d.opponents, d.against, d.contender)
		y += rosterRows
	default:
		d.drawOpponentTabs(body, y)
		y++
	}
	body.Center(y, term.Dim, chosen.note)
	if y++; body.Height-y > 6 {
		y++
	}
	if rest := body.Part(0, y, c.Width, body.Height-y); term.Roomy(c) {
		d.drawGamesAndRatings(rest.Middle(150, rest.Height), def)
	} else {
		d.drawGames(rest.Middle(term.Full.Width-4, 2*len(d.games)+3))
	}
	hints := []string{"↑↓ game", "←→ opponent", "Enter play", "e/m/h bot"}
	if d.invited != "" {
		hints = []string{"↑↓ game", "Enter invite"}
	} else if !d.arcade.Local() {
		hints = append(hints, "r room")
	}
	term.Keys(c, append(hints, "? rules", "q back")...)
}

func (d *duelMenu) drawOpponentTabs(c *term.Canvas, y int) {
	names, width := make([]string, len(d.opponents)), 0
	for i, o := range d.opponents {
		if names[i] = o.tab; !term.Narrow(c) {
			names[i] = " " + d.contender(o).name + " "
		}
		width += term.Width(names[i]) + 2
	}
	x := c.Text((c.Width-width)/2-2, y, term.Accent, "◄ ")
	for i, o := range d.opponents {
		if i == d.against {
			x = term.Pill(c, x, y, d.contender(o).color, names[i])
		} else {
			x = c.Text(x, y, term.Plain, " "+names[i]+" ")
		}
	}
	c.Text(x, y, term.Accent, " ►")
}

const rosterRows = figureSide/2 + 2

// drawRoster lines opponents up, each with its key. None need be current.
func drawRoster(c *term.Canvas, opponents []opponent, current int, contenderOf func(opponent) contender) {
	const width = 22
	for i, o := range opponents {
		card, who := c.Part((c.Width-width*len(opponents))/2+i*width, 0, width, rosterRows), contenderOf(o)
		name := term.Say(term.Plain, " "+who.name+" ")
		if o.key != 0 {
			name = append(term.Say(term.Accent, " "+string(o.key)), name...)
		}
		who.draw(card, (width-figureSide)/2, 1, 1)
		if i != current {
			card.Box(0, 0, width, rosterRows, term.Faint)
			name.Center(card, rosterRows-1)
			continue
		}
		card.Box(0, 0, width, rosterRows, who.color)
		term.Pill(card, (width-term.Width(who.name))/2-1, rosterRows-1, who.color, who.name)
	}
}

func (d *duelMenu) drawGamesAndRatings(c *term.Canvas, def *game.Definition) {
	const width = 42
	d.drawGames(c.Part(0, 0, c.Width-width-1, c.Height))
	ratings, board := c.Part(c.Width-width, 0, width, c.Height), service.BoardOf(def.Name, engine.Duel)
	term.Panel(ratings, 0, 0, width, c.Height, def.Title+" ratings")
	if d.arcade.BoardSize(board) == 0 {
		drawEmptyShelf(ratings.Middle(width-2, c.Height-2), trophy, d.emptyBoard("Nobody is rated yet."))
		return
	}
	columnsForEntries(1, width-2).drawHeadings(ratings, 1, board)
	d.drawStandings(ratings, 2, width-2, c.Height-3, board)
}

// bannerRows is the height of a game's row with its name in large letters.
const bannerRows = term.BigHeight + 2

func (d *duelMenu) drawGames(c *term.Canvas) {
	term.Panel(c, 0, 0, c.Width, c.Height, "Choose a game")
	height := c.Height - 2
	step, rows := max(1, min(3, (height+1)/len(d.games))), 1
	if height >= bannerRows*len(d.games) && c.Width >= 90 {
		step, rows = bannerRows, bannerRows
	}
	from, to := d.list.Window(len(d.games), height)
	term.Arrows(c, c.Width-1, 1, height, from > 0, to < len(d.games))
	top := 1 + (height-step*(to-from-1)-rows)/2
	for i := from; i < to; i++ {
		d.drawGame(c.Part(1, top+step*(i-from), c.Width-2, rows), i)
	}
}

func (d *duelMenu) drawGame(c *term.Canvas, i int) {
	def, y := d.games[i], c.Height/2
	main, lesser, news := inkOf(def), term.Dim, term.Good
	if i == d.list.Cursor {
		main, lesser, news = main.Filled(), main.Filled(), main.Filled().Heavy()
		c.Fill(0, 0, c.Width, c.Height, main, ' ')
		c.Text(0, y, main, "►")
	}
	if waiting := d.arcade.Waiting(def.Name); waiting > 0 {
		c.Right(c.Width-1, y, news, fmt.Sprintf("%d waiting", waiting))
	} else if mine := d.visit.Standing(service.BoardOf(def.Name, engine.Duel)); mine.Rank > 0 {
		c.Right(c.Width-1, y, lesser, fmt.Sprintf("rating %d", mine.Score))
	}
	x, end, summaryAt := c.Text(2, y, lesser, term.Numbered(i, "")), c.Width-len(" rating 1200 "), 24
	if c.Height == bannerRows {
		summaryAt = 42
		term.Big(c, (x+summaryAt)/2-1, 1, summaryAt-x-2, main, phrase.Capital(def.Name))
	} else {
		x = c.Text(x, y, main.Heavy(), term.Clip(def.Title, end-x))
	}
	mode, _ := def.Mode(engine.Duel)
	if x = max(summaryAt, x+2); x+term.Width(mode.Summary) <= end {
		c.Text(x, y, lesser, phrase.Capital(mode.Summary))
	}
}
