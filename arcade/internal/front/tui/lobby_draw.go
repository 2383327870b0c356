package tui

import (
	"fmt"

	"example.com/arcade/arcade/internal/game"
	"example.com/arcade/arcade/internal/phrase"
	"example.com/arcade/arcade/internal/term"
)

const (
	// phoneLobbyWidth is the most that a lobby with one machine in sight spreads to.
	phoneLobbyWidth = 68
	// lobbyPanelHeight is the least for the panels under the machines.
	lobbyPanelHeight = 11
)

// lobbyPlan is what the arrow keys and the drawing must agree on.
type lobbyPlan struct {
	// single shows one machine at a time, and roomy the menu as a list beside two panels.
	single, roomy bool
	// width is that of everything but the bars, and holds a number of machines.
	width, machines int
	menu            [][]buttonPlace
}

func (l *lobby) plan(window term.Size) lobbyPlan {
	plan := lobbyPlan{single: !window.Holds(term.Full), roomy: window.Holds(term.Large), width: min(window.Width, term.MaxWidth)}
	if plan.single {
		plan.width = min(plan.width, phoneLobbyWidth)
	} else {
		least := narrowestMachine
		if plan.roomy {
			least = narrowestRoomyMachine
		}
		plan.machines = min(len(l.machines), plan.width/least)
		plan.width = min(plan.width, max(plan.machines, 4)*widestMachine)
	}
	if plan.roomy {
		plan.menu = l.menu.stack(plan.width/3 - 2)
	} else {
		plan.menu = l.menu.arrange(plan.width)
	}
	return plan
}

func (l *lobby) Draw(c *term.Canvas) {
	plan := l.plan(c.Size())
	top := l.drawSign(c, plan)
	headline := l.headline(c.Width)
	end := term.BodyEnd(c) - len(headline)
	term.CenterLines(c, end, headline)

	body := c.Part((c.Width-plan.width)/2, top, plan.width, end-top)
	if len(l.offers.all) > 0 {
		l.offers.draw(body.Part(0, 0, body.Width, 1), l.offers.arrange(plan.width), l.zone == atOffers, drawButton)
		body = below(body, 1)
	}
	switch {
	case plan.single:
		l.drawSingle(body, plan)
	case plan.roomy:
		l.drawRoomy(body, plan)
	default:
		l.drawRow(body, plan)
	}
	if l.zone == atMachines {
		term.Keys(c, "←→ game", "↑↓ mode, menu", "Enter play", "? rules", "q quit")
	} else {
		term.Keys(c, "←↑↓→ choose", "Enter go", "Tab games", "? help", "q quit")
	}
}

// drawSingle has tabs for the games, over the cursor's machine.
func (l *lobby) drawSingle(c *term.Canvas, plan lobbyPlan) {
	const others = 2 // the tabs and the blurb
	menu := max(1, min(len(plan.menu), 4, c.Height-others-wideMachineTrim-leastWidePoster))
	height := min(c.Height-others-menu, wideMachineTrim+game.LargestPoster.Height, c.Width/3+wideMachineTrim)
	gap := min(1, (c.Height-others-menu-height)/2)
	c = c.Middle(c.Width, others+height+menu+2*gap)
	l.drawGameTabs(c)
	l.drawWideMachine(c.Part(0, 1+gap, c.Width, height), l.machine())
	l.drawBlurb(c, 1+gap+height, c.Width)
	l.menu.draw(below(c, c.Height-menu), plan.menu, l.zone == atMenu, drawButton)
}

func (l *lobby) drawGameTabs(c *term.Canvas) {
	const tabWidth = 10
	from, to := l.row.Window(len(l.machines), c.Width/tabWidth)
	for i, m := range l.machines[from:to] {
		tab := c.Part(i*c.Width/(to-from), 0, c.Width/(to-from), 1)
		key, name := m.keyText(), term.Clip(phrase.Capital(m.Name), tab.Width-4)
		if key != "" {
			key += ":"
		}
		if x := (tab.Width - term.Width(key+name) - 2) / 2; m == l.machine() {
			term.Pill(tab, x, 0, m.color(), key+name)
		} else {
			term.Say(term.Dim, key).And(m.color().Heavy(), name).Draw(tab, x+1, 0, tab.Width-x-1)
		}
	}
	if from > 0 {
		c.Text(0, 0, term.Accent, "◄")
	}
	if to < len(l.machines) {
		c.Right(c.Width, 0, term.Accent, "►")
	}
}

// drawRow has the machines over the menu's buttons, and in a tall window the panels too.
func (l *lobby) drawRow(c *term.Canvas, plan lobbyPlan) {
	// Several statuses at once need a third row, for which the usual window has room.
	const usualHeight = 19
	menu := min(len(plan.menu), 2+c.Height/usualHeight)
	shape := l.shapeFor(c.Width/plan.machines, c.Height-1-menu)
	spare := c.Height - shape.height() - 1 - menu
	if spare < lobbyPanelHeight-3 {
		c, spare = c.Middle(c.Width, c.Height-spare), 0
	}
	y := l.drawMachines(c, plan, shape)
	l.menu.draw(c.Part(0, y, c.Width, menu), plan.menu, l.zone == atMenu, drawButton)
	if spare > 0 {
		l.drawPanels(below(c, y+menu+1))
	}
}

func (l *lobby) drawRoomy(c *term.Canvas, plan lobbyPlan) {
	shape := l.shapeFor(c.Width/plan.machines, c.Height-1-max(lobbyPanelHeight, min(len(plan.menu)+2, c.Height*2/5)))
	c = below(c, l.drawMachines(c, plan, shape))
	third := c.Width / 3
	term.Panel(c, 0, 0, third, c.Height, "More")
	l.menu.draw(c.Part(1, 1, third-2, c.Height-2), plan.menu, l.zone == atMenu, drawMenuLine)
	l.drawPanels(c.Part(third, 0, c.Width-third, c.Height))
}

// drawMachines puts the blurb under them, and returns the row after that.
func (l *lobby) drawMachines(c *term.Canvas, plan lobbyPlan, shape machineShape) int {
	from, to := l.row.Window(len(l.machines), plan.machines)
	left, y := (c.Width-plan.machines*shape.pitch)/2, shape.height()
	for i, m := range l.machines[from:to] {
		l.drawMachine(c.Part(left+i*shape.pitch+shape.gap, 0, shape.pitch-2*shape.gap, y), m, shape)
	}
	l.drawBlurb(c, y, c.Width-22)
	if from > 0 {
		c.Text(1, y, term.Accent, fmt.Sprintf("◄ %d more", from))
	}
	if to < len(l.machines) {
		c.Right(c.Width-1, y, term.Accent, fmt.Sprintf("%d more ►", len(l.machines)-to))
	}
	return y + 1
}

func (l *lobby) drawBlurb(c *term.Canvas, y, width int) {
	style := term.Accent
	if l.zone == atMachines {
		style = l.machine().color()
	}
	c.Center(y, style, term.Clip(l.blurb(), width))
}

// drawPanels is the featured board beside who is playing.
func (l *lobby) drawPanels(c *term.Canvas) {
	half, board := c.Width/2, l.board()
	term.Panel(c, 0, 0, half, c.Height, boardTitle(board))
	l.drawStandings(c, 1, half-2, c.Height-2, board)

	c = c.Part(half, 0, c.Width-half, c.Height)
	heading, listings := "Playing now", l.arcade.Listings()
	var words []term.Line
	switch {
	case l.arcade.Local():
		heading, listings = "On this computer", nil
		words = term.Paragraph(term.Dim, "These scores are your own, and are kept apart from any server's.", c.Width-4)
	case len(listings) == 0 && l.arcade.Playing() > 0:
		words = term.Paragraph(term.Dim, l.arcade.NobodyListed(), c.Width-4)
	case len(listings) == 0:
		words = append(term.Paragraph(term.Dim, "Nobody is playing. Ask a friend:", c.Width-4), term.Paragraph(term.Plain, l.arcade.Command("", false), c.Width-4)...)
		if link := l.arcade.PlayLink("/play"); link != "" {
			words = append(words, term.Paragraph(term.Plain, link, c.Width-4)...)
		}
	}
	term.Panel(c, 0, 0, c.Width, c.Height, heading)
	words = words[:min(len(words), c.Height-2)]
	term.CenterLines(c, (c.Height-len(words))/2, words)
	for i, listing := range listings[:min(len(listings), c.Height-2)] {
		drawListing(c, 1, 1+i, c.Width-2, listing, false)
	}
}

// headline is an invitation or the player's own news, or else the latest record. It takes at least a row.
func (l *lobby) headline(width int) []term.Line {
	const mostNewsRows = 3
	if bar := l.invitation.lines(width); bar != nil {
		return bar
	}
	if news := l.news.lines(width); news != nil {
		return news[:min(len(news), mostNewsRows)]
	}
	lines := []term.Line{nil}
	if hint := l.visit.NewKeyHint(); hint != "" {
		lines = term.Paragraph(term.Dim, hint, width)
	} else if record, ok := l.arcade.LatestRecord(); ok {
		text := fmt.Sprintf("★ New record: %d by %s in %s", record.Score, record.Name, boardTitle(record.Board))
		if term.Width(text) > width {
			text = fmt.Sprintf("★ New record: %s %d, %s", phrase.Capital(record.Board.Game), record.Score, record.Name)
		}
		lines = term.Paragraph(term.Gold, text, width)
	}
	return lines[:min(len(lines), 1+(term.Full.Width-1)/width)]
}
