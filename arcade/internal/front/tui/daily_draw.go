package tui

import (
	"fmt"
	"slices"
	"strconv"
	"time"

	"example.com/arcade/arcade/internal/game"
	"example.com/arcade/arcade/internal/phrase"
	"example.com/arcade/arcade/internal/service"
	"example.com/arcade/arcade/internal/term"
	"example.com/arcade/engine"
)

const guestsUnranked = "Guests play unranked"

func (d *daily) Draw(c *term.Canvas) {
	term.Header(c, "Daily · "+string(d.calendar().DayOf(d.now)), "Streak: "+phrase.Count(d.today.Streak, "day", "days"))
	body := term.Body(c)
	switch {
	case d.asking():
		d.drawQuestion(body)
		term.Keys(c, "y start", "n not now", "? rules")
		return
	case d.cardAlone:
		d.drawCardAlone(c)
		return
	case term.Roomy(c):
		d.drawRoomy(body.Part(2, 1, body.Width-4, body.Height-2))
	case term.Narrow(c):
		d.drawNarrow(body)
	default:
		d.drawWide(body.Part(1, 0, body.Width-2, body.Height))
	}
	action := map[attemptState]string{attemptFinished: "Enter replay", attemptHeld: "Enter go on"}[d.state(d.chosen())]
	if action == "" {
		action = "Enter play"
	}
	hints := slices.Concat([]string{"↑↓ choose", action}, d.cardHints(), []string{"s card", "b board"})
	if !term.Narrow(c) {
		hints = append(hints, "? rules")
	}
	term.Keys(c, append(hints, "q back")...)
}

func (d *daily) untilNext() time.Duration { return d.calendar().NextMidnight(d.now).Sub(d.now) }

func (d *daily) drawCountdown(c *term.Canvas) {
	term.Say(term.Dim, "New ones come in ").And(term.Gold, phrase.Until(d.untilNext())).Center(c, 0)
}

func (d *daily) drawNarrow(c *term.Canvas) {
	const boardHeight, cardHeight = 6, 14
	d.drawCountdown(c)
	list, rest := splitDown(below(c, 1), min(len(d.games), c.Height/3)+2)
	d.drawList(list)
	if rest.Height > boardHeight+cardHeight {
		var board *term.Canvas
		board, rest = splitDown(rest, boardHeight)
		d.drawBoard(board)
	} else {
		d.leader().Center(c, list.Height+1)
	}
	d.drawCard(rest, true)
}

func (d *daily) drawWide(c *term.Canvas) {
	d.drawCountdown(c)
	left, card := splitAcross(below(c, 1), max(40, c.Width/2))
	height := 2*len(d.games) + 2
	if height > left.Height/2 {
		height = min(len(d.games)+2, left.Height/2)
	}
	d.drawList(left.Part(0, 0, left.Width, height))
	d.drawBoard(below(left, height))
	d.drawCard(card, true)
}

func (d *daily) drawRoomy(c *term.Canvas) {
	const tileWidth, figuresHeight = 28, 7
	tiles, rest := splitDown(c, c.Height*2/5)
	abreast := min(len(d.games), (c.Width+2)/tileWidth)
	from, to := d.list.Window(len(d.games), abreast)
	for i := from; i < to; i++ {
		d.drawTile(gridCell(tiles, abreast, 1, i-from), i)
	}
	if from > 0 {
		c.Text(0, tiles.Height, term.Accent, "◄ more")
	}
	if to < len(d.games) {
		c.Right(c.Width, tiles.Height, term.Accent, "more ►")
	}
	figures, board := splitDown(gridCell(rest, 2, 1, 0), figuresHeight)
	minutes := phrase.MinutesLeft(d.untilNext())
	drawFigures(below(section(figures, term.Accent, "One try each", d.guestNote()), 1), term.Accent, true,
		game.Figure{Label: "Streak", Value: phrase.Count(d.today.Streak, "day", "days")},
		game.Figure{Label: "Played", Value: fmt.Sprintf("%d of %d", len(d.today.Played), len(d.games))},
		game.Figure{Label: "New ones come in", Value: fmt.Sprintf("%d h %d min", minutes/60, minutes%60)})
	d.drawBoard(board)
	d.drawCard(gridCell(rest, 2, 1, 1), false)
}

func (d *daily) guestNote() string {
	if d.player.Guest {
		return guestsUnranked
	}
	return ""
}

// status is a few words on the player's attempt at a game.
func (d *daily) status(def *game.Definition) (term.Style, string) {
	switch d.state(def) {
	case attemptFinished:
		return term.Good, "✓ scored " + strconv.Itoa(d.today.Attempts[def.Name].Score)
	case attemptHeld:
		return term.Warn, "to finish"
	case attemptGone:
		return term.Dim, "taken"
	}
	return term.Plain, "to play"
}

// detail is the player's place in a daily, or until they have one, what it is.
func (d *daily) detail(def *game.Definition) string {
	if mine := d.visit.Standing(service.BoardOf(def.Name, engine.Daily)); mine.Rank > 0 {
		return mine.RankWords()
	}
	return dailySummary(def)
}

func dailySummary(def *game.Definition) string {
	mode, _ := def.Mode(engine.Daily)
	return phrase.Capital(mode.Summary)
}

// drawList gives each game two rows if all can have them.
func (d *daily) drawList(c *term.Canvas) {
	inside, pitch := section(c, term.Accent, "One try each", d.guestNote()), 1
	if inside.Height >= 2*len(d.games) {
		pitch = 2
	}
	from, to := d.list.Window(len(d.games), inside.Height/pitch)
	for i := from; i < to; i++ {
		def, y := d.games[i], 1+(i-from)*pitch
		main := inkOf(def).Heavy()
		lesser, status := d.status(def)
		if i == d.list.Cursor {
			main, lesser = main.Filled(), inkOf(def).Filled()
			c.Fill(1, y, c.Width-2, 1, lesser, ' ')
			c.Text(1, y, main, "►")
		}
		c.Text(3, y, main, term.Clip(term.Numbered(i, def.Title), c.Width-6-term.Width(status)))
		if i != d.list.Cursor {
			c.Text(3, y, term.Dim, term.Numbered(i, ""))
		}
		c.Right(c.Width-2, y, lesser, status)
		if pitch == 2 {
			c.Text(6, y+1, term.Dim, term.Clip(d.detail(def), c.Width-7))
		}
	}
	term.Arrows(c, c.Width-1, 1, inside.Height, from > 0, to < len(d.games))
}

func (d *daily) drawTile(c *term.Canvas, i int) {
	def := d.games[i]
	inside := section(c, inkOf(def), "  "+term.Numbered(i, def.Title), "")
	c.Text(4, 0, term.Dim, term.Numbered(i, ""))
	if i == d.list.Cursor {
		c.Fill(0, 0, c.Width, 1, inkOf(def).Filled(), ' ')
		c.Text(2, 0, inkOf(def).Filled().Heavy(), term.Clip("► "+term.Numbered(i, def.Title), c.Width-4))
	}
	picture, words := splitDown(below(inside, 1), inside.Height-4)
	drawPosterOf(picture, def)
	style, status := d.status(def)
	words.Center(0, style.Heavy(), status)
	words.Center(1, term.Dim, term.Clip(d.detail(def), words.Width))
}

func (d *daily) drawBoard(c *term.Canvas) {
	aside := ""
	if size := d.arcade.BoardSize(d.board()); size > 0 {
		aside = phrase.Count(size, "player", "players")
	}
	inside := section(c, inkOf(d.chosen()), "Today's "+d.chosen().Title, aside)
	d.drawStandings(c, 1, c.Width-2, inside.Height, d.board())
}

// leader stands in for the board where that has no room.
func (d *daily) leader() term.Line {
	top := d.arcade.Entries(d.board(), 0, 1)
	if len(top) == 0 {
		return term.Say(term.Dim, d.emptyBoard("Nobody has scored in it yet."))
	}
	return term.Say(term.Dim, "Leader: ").And(term.Gold, top[0].Name).And(term.Plain, " with "+strconv.Itoa(top[0].Score))
}

func (d *daily) drawQuestion(c *term.Canvas) {
	const wordsHeight = 7
	def, question := d.chosen(), d.worded("One try: press y to start", "You have one try")
	if !term.Narrow(c) {
		var beside *term.Canvas
		c, beside = splitAcross(c.Part(1, 1, c.Width-2, c.Height-1), c.Width*11/20)
		d.drawBoard(drawRulesIfRoom(beside, def))
	}
	inside := section(c, inkOf(def), def.Title, d.guestNote())
	height := game.LargestPoster.Height + wordsHeight + 1
	if inside.Height > height+term.HugeHeight {
		inside = inside.Middle(inside.Width, height+term.HugeHeight)
		term.Huge(inside, inside.Width/2, 0, inside.Width, inkOf(def).Solid(), "Daily")
		inside = below(inside, term.HugeHeight)
	}
	inside = inside.Middle(inside.Width, height)
	picture, words := splitDown(below(inside, 1), inside.Height-wordsHeight-1)
	drawPosterOf(picture, def)
	words.Center(0, term.Bold, term.Clip(dailySummary(def), words.Width))
	d.leader().Center(words, 1)
	term.Pill(words, (words.Width-len(question)-4)/2, 3, inkOf(def), " "+question+" ")
	words.Center(5, term.Dim, "It counts even if you quit.")
}

// drawRulesIfRoom shows a daily's rules if that leaves room for a board, and returns the rest of the canvas.
func drawRulesIfRoom(c *term.Canvas, def *game.Definition) *term.Canvas {
	const boardHeight = 10
	lines := helpLines(rules(def, engine.Daily), c.Width-4)
	height := len(lines) + 4
	if height+boardHeight > c.Height {
		return c
	}
	inside := section(c.Part(0, 0, c.Width, height), inkOf(def), "Rules", "")
	term.DrawLines(inside, 0, 1, inside.Width, lines)
	return below(c, height)
}
