package tui

import (
	"slices"
	"strconv"

	"example.com/arcade/arcade/internal/domain"
	"example.com/arcade/arcade/internal/game"
	"example.com/arcade/arcade/internal/phrase"
	"example.com/arcade/arcade/internal/term"
	"example.com/arcade/engine"
)

func (b *boards) Draw(c *term.Canvas) {
	size := b.size(b.board)
	who := phrase.Count(size, "player", "players")
	if b.board.Bots {
		who = phrase.Count(size, "bot", "bots")
	}
	if b.arcade.BoardsLoading() {
		who = ""
	}
	title := "Leaderboards"
	if b.league.ID != 0 {
		title = "Boards · " + b.league.Name
	}
	term.Header(c, title, who)
	current := slices.IndexFunc(b.arcade.Games, func(def *game.Definition) bool { return def.Name == b.board.Game })
	switch body := term.Body(c); {
	case term.Roomy(c):
		b.drawRoomy(body, current)
	case term.Narrow(c):
		b.drawNarrow(body, current)
	default:
		b.drawUsual(body, current)
	}
	term.Keys(c, b.hints(c)...)
}

// hints leave to the help what does not fit.
func (b *boards) hints(c *term.Canvas) []string {
	const roomForAll = 130
	hints := []string{"←→ board", "Tab period", "[] past", "o bots", "Enter replay", "p player", "? more", "q back"}
	switch {
	case c.Width < roomForAll && c.Tappable():
		// A touch screen gets a button for each hint, whether or not it fits.
		hints = append(hints, "d date", "l league", "m me", "c challenge")
	case c.Width >= roomForAll:
		games := "1-" + strconv.Itoa(min(9, len(b.arcade.Games))) + " game"
		hints = []string{"←→ board", games, "Tab period", "[] past", "d date", "o bots", "l league", "m me", "Enter replay", "c challenge", "p player", "q back"}
	}
	if b.arcade.Local() {
		return slices.DeleteFunc(hints, func(hint string) bool { return hint == "l league" || hint == "p player" })
	}
	return hints
}

// periodName is short enough for a tab.
func (b *boards) periodName(period domain.Period) string {
	board := b.board
	switch board.Period = period; {
	case !board.Past(b.calendar().DayOf(b.now)):
		return period.Words()
	case period == domain.ThisWeek:
		return board.Date.First(period).Date().Format("week of 2 Jan")
	}
	return board.Date.Date().Format("2 Jan 2006")
}

const periodTabsWidth, kindTabsWidth = 40, 14

func (b *boards) drawNarrow(c *term.Canvas, current int) {
	def := b.arcade.Games[current]
	b.drawGameTabs(c, current, func(def *game.Definition) string { return phrase.Capital(def.Name) })
	y := 1 + b.drawModes(c.Part(0, 1, c.Width, 3), def)
	b.drawPeriods(c, 0, y)
	c.Fill(0, y+1, c.Width, 1, inkOf(def), '─')
	c.Center(y+1, inkOf(def).Heavy(), " "+term.Clip(boardTitle(b.board), c.Width-4)+" ")
	b.drawPodiumAndTable(c.Part(0, y+2, c.Width, c.Height-y-2), def)
}

func (b *boards) drawUsual(c *term.Canvas, current int) {
	def := b.arcade.Games[current]
	c = c.Middle(110, c.Height)
	c.Text(1, 0, term.Dim, "GAME")
	c.Text(1, 1, term.Dim, "MODE")
	b.drawGameTabs(c.Part(6, 0, c.Width-6, 1), current, func(def *game.Definition) string { return def.Title })
	y := 1 + b.drawModes(c.Part(6, 1, c.Width-6, 3), def)
	c.Box(0, y, c.Width, c.Height-y, inkOf(def))
	b.drawPeriods(c, 2, y)
	b.drawKinds(c, c.Width-2-kindTabsWidth, y)
	mode, _ := def.Mode(b.board.Mode)
	c.Center(c.Height-1, term.Dim, " "+phrase.Capital(mode.Summary)+" ")
	b.drawPodiumAndTable(c.Part(1, y+1, c.Width-2, c.Height-y-2), def)
}

func (b *boards) drawPodiumAndTable(c *term.Canvas, def *game.Definition) {
	const leastRows = 11
	y := 0
	if c.Height >= smallPodium+leastRows && b.size(b.board) > 0 {
		y = smallPodium + 1
		drawPodium(c.Part(0, 0, c.Width, smallPodium), b.entries(b.board, 0, 3), b.player.ID)
	}
	b.drawTable(c.Part(0, y, c.Width, c.Height-y), def, b.board)
}

// drawRoomy has every game's modes, a large podium, and the three periods side by side.
func (b *boards) drawRoomy(c *term.Canvas, current int) {
	def, cardRows := b.arcade.Games[current], b.drawGameCards(c, current)

	stage := c.Part(0, cardRows, c.Width, largePodium+min(4, (c.Height-38)/3))
	stage.Paper(0, 0, stage.Width, stage.Height, term.Surface)
	podium := stage.Middle(min(100, c.Width*3/5), stage.Height)
	drawPodium(podium, b.entries(b.board, 0, 3), b.player.ID)
	side := (c.Width - podium.Width) / 2
	b.drawMarquee(stage.Part(0, 0, side, stage.Height).Middle(side-2, 8), def)
	b.drawMyPlace(stage.Part(c.Width-side, 0, side, stage.Height).Middle(side-2, 8))

	top, width := cardRows+stage.Height, c.Width/3
	for i, period := range domain.Periods() {
		board, panel := b.board, c.Part(i*width+c.Width%3/2, top, width, c.Height-top)
		if board.Period = period; board == b.board {
			panel.Box(0, 0, width, panel.Height, inkOf(def))
			term.Pill(panel, 2, 0, term.Accent, b.periodName(period))
			b.drawKinds(panel, width-2-kindTabsWidth, 0)
		} else {
			panel.Box(0, 0, width, panel.Height, term.Faint)
			panel.Text(2, 0, term.Dim, " "+b.periodName(period)+" ")
		}
		b.drawTable(panel.Part(1, 1, width-2, panel.Height-2), def, board)
	}
}

func (b *boards) drawMarquee(c *term.Canvas, def *game.Definition) {
	mode, _ := def.Mode(b.board.Mode)
	term.Big(c, c.Width/2, 0, c.Width, inkOf(def), phrase.Capital(def.Name))
	c.Center(4, term.Bold, term.Clip(mode.Name+" · "+b.periodName(b.board.Period), c.Width))
	term.CenterLines(c, 5, term.Paragraph(term.Dim, phrase.Capital(mode.Summary), c.Width))
}

func (b *boards) drawMyPlace(c *term.Canvas) {
	mine, hope := b.mine(b.board), "Your name could be here."
	if b.board.Past(b.calendar().DayOf(b.now)) {
		hope = "You are not on this board."
	}
	if mine.Rank == 0 {
		term.Big(c, c.Width/2, 0, c.Width, term.Dim, "?")
		term.CenterLines(c, 4, term.Paragraph(term.Dim, b.emptyBoard(hope), c.Width))
		return
	}
	term.Big(c, c.Width/2, 0, c.Width, term.Good, strconv.Itoa(mine.Rank)+"/"+strconv.Itoa(b.size(b.board)))
	c.Center(4, term.Bold, "your place")
	if above := b.entries(b.board, max(0, mine.Rank-2), 1); mine.Rank > 1 && len(above) > 0 && !b.board.Past(b.calendar().DayOf(b.now)) {
		c.Center(5, term.Dim, "Next to beat: "+strconv.Itoa(above[0].Score))
		c.Center(6, term.Dim, term.Clip(above[0].Name, c.Width))
	}
}

// drawGameTabs has a line between games, and no numbers, since a title may be one.
func (b *boards) drawGameTabs(c *term.Canvas, current int, name func(*game.Definition) string) {
	games := b.arcade.Games
	from, to := 0, len(games)
	for to-from > 1 {
		width := 2
		for _, def := range games[from:to] {
			width += term.Width(name(def)) + 3
		}
		if width <= c.Width {
			break
		}
		if current-from >= to-current {
			from++
		} else {
			to--
		}
	}
	x := 0
	if from > 0 {
		x = c.Text(x, 0, term.Dim, "…")
	}
	for i := from; i < to; i++ {
		if i > from {
			x = c.Text(x, 0, term.Faint, "│")
		}
		if text := term.Clip(name(games[i]), c.Width-4); i == current {
			x = term.Pill(c, x, 0, inkOf(games[i]), text)
		} else {
			x = c.Text(x, 0, inkOf(games[i]), " "+text+" ")
		}
	}
	if to < len(games) {
		c.Text(x, 0, term.Dim, "…")
	}
}

// drawGameCards puts each game's modes in a box, and returns the rows that they take.
func (b *boards) drawGameCards(c *term.Canvas, current int) (rows int) {
	const leastWidth = 30
	shown := min(len(b.arcade.Games), c.Width/leastWidth)
	from, width := max(0, min(current-shown/2, len(b.arcade.Games)-shown)), c.Width/shown
	games := b.arcade.Games[from : from+shown]
	for i, def := range games {
		rows = max(rows, 2+b.drawModes(c.Part(i*width+1, 1, width-2, 2), def))
	}
	for i, def := range games {
		card, name := c.Part(i*width, 0, width, rows), term.Clip(def.Title, width-14)
		if from+i == current {
			card.Box(0, 0, width, rows, inkOf(def))
			term.Pill(card, 2, 0, inkOf(def), name)
		} else {
			card.Box(0, 0, width, rows, term.Faint)
			card.Text(2, 0, inkOf(def).Heavy(), " "+name+" ")
		}
		if from+i < 9 {
			card.Right(width-2, 0, term.Dim, " key "+strconv.Itoa(from+i+1)+" ")
		}
	}
	if from > 0 {
		c.Text(0, 1, term.Accent, "◄")
	}
	if from+shown < len(b.arcade.Games) {
		c.Text(shown*width-1, 1, term.Accent, "►")
	}
	return rows
}

// drawModes lists a game's boards on as many rows as they need, and returns how many that is.
func (b *boards) drawModes(c *term.Canvas, def *game.Definition) (rows int) {
	x, y, modes, current := 0, 0, rankedModes(def), -1
	if def.Name == b.board.Game {
		current = slices.Index(modes, b.board.Mode)
	}
	for i, mode := range modes {
		if x+term.Width(mode)+2 > c.Width {
			x, y = 0, y+1
		}
		switch {
		case y == c.Height:
			c.Paper(0, y-1, c.Width, 1, term.Plain)
			term.Tabs(c, 0, y-1, c.Width, current, modes...)
			return y
		case i == current:
			x = term.Pill(c, x, y, term.Bold, mode)
		default:
			x = c.Text(x, y, term.Dim, " "+mode+" ")
		}
	}
	return y + 1
}

func (b *boards) drawPeriods(c *term.Canvas, x, y int) {
	term.Tabs(c, x, y, periodTabsWidth, slices.Index(domain.Periods(), b.board.Period),
		b.periodName(domain.AllTime), b.periodName(domain.ThisWeek), b.periodName(domain.Today))
}

func (b *boards) drawKinds(c *term.Canvas, x, y int) {
	term.Tabs(c, x, y, kindTabsWidth, slices.Index([]bool{false, true}, b.board.Bots), "people", "bots")
}

// drawTable lists a board under its headings. Only the chosen board scrolls.
func (b *boards) drawTable(c *term.Canvas, def *game.Definition, board domain.Board) {
	const barsFrom, scoreBeforeBars = 70, 36
	size, height, columns := b.listed(board), c.Height-1, columnsForEntries(0, c.Width)
	if size == 0 {
		drawEmptyShelf(c, trophy, b.whyEmpty(board))
		return
	}
	// Ratings all lie close together, so bars would say nothing of them.
	bars, leader := 0, 1
	if c.Width >= barsFrom && board.Mode != engine.Duel {
		bars, columns.score = columns.score-scoreBeforeBars-2, scoreBeforeBars
		for _, entry := range b.entries(board, 0, 1) {
			leader = max(leader, entry.Score)
		}
	}
	drawRow := func(y int, entry domain.Entry, selected bool) {
		b.drawEntryIn(c, columns, y, entry, selected)
		ink := inkOf(def)
		if selected {
			ink = term.Selected
		}
		c.Fill(columns.score+2, y, min(bars, (bars*entry.Score+leader-1)/leader), 1, ink, '━')
	}
	columns.drawHeadings(c, 0, board)
	// Whoever is below the first page keeps their neighbourhood in sight.
	if around := b.neighbourhood(board); len(around) > 0 && around[len(around)-1].Rank > height {
		height -= len(around) + 1
		c.Fill(1, 1+height, c.Width-2, 1, term.Faint, '╌')
		for i, entry := range around {
			drawRow(2+height+i, entry, false)
		}
	}
	from, to := 0, height
	if board == b.board {
		from, to = b.list.Window(size, height)
	}
	for i, entry := range b.entries(board, from, to-from) {
		drawRow(1+i, entry, board == b.board && from+i == b.list.Cursor)
	}
}
