package tui

import (
	"fmt"
	"slices"

	tea "charm.land/bubbletea/v2"

	"example.com/arcade/arcade/internal/game"
	"example.com/arcade/arcade/internal/phrase"
	"example.com/arcade/arcade/internal/term"
)

// progressCard is the least room for one game where several are shown at once.
var progressCard = term.Size{Width: 76, Height: 16}

// progressTab is what the player's latest runs of each game say of their play.
type progressTab struct {
	*session
	games []*game.Definition
	list  term.List
	// chart is the one on show, where a game's do not all fit.
	chart int
	// asked is set once the runs are being read. That costs replays, so it waits until the tab is shown.
	asked bool
	read  progressMsg
}

// progressMsg has an entry for each of the tab's games, or an error.
type progressMsg struct {
	games []gameProgress
	err   error
}

type gameProgress struct {
	game.Progress
	runs int
}

func (t *progressTab) name() string { return "Progress" }

func (t *progressTab) init() tea.Cmd {
	t.asked = false
	return nil
}

func (t *progressTab) show() tea.Cmd {
	if t.asked {
		return nil
	}
	t.asked = true
	return t.await(func() (tea.Msg, error) { return t.readRuns(), nil })
}

// readRuns may wait. Its error goes in the message, to be shown in the tab and not over another.
func (t *progressTab) readRuns() progressMsg {
	all := make([]gameProgress, len(t.games))
	for i, def := range t.games {
		ends, err := t.visit.LatestEnds(def)
		if err != nil {
			return progressMsg{err: err}
		}
		if len(ends) > 0 {
			all[i] = gameProgress{def.Progress(ends), len(ends)}
		}
	}
	return progressMsg{games: all}
}

func (t *progressTab) update(msg tea.Msg) tea.Cmd {
	if read, ok := msg.(progressMsg); ok {
		if t.read.games == nil && t.list.Cursor == 0 {
			t.list.Cursor = max(0, slices.IndexFunc(read.games, func(g gameProgress) bool { return g.runs > 0 }))
		}
		t.read, t.asked = read, read.err == nil
	}
	return nil
}

func (t *progressTab) key(key term.Key) (tea.Cmd, bool) {
	switch {
	case key.Code == term.Enter || key.Rune == ' ':
		t.chart++
	case t.list.Key(key, len(t.games)):
		t.chart = 0
	default:
		return nil, false
	}
	return nil, true
}

func (t *progressTab) draw(c *term.Canvas) (hints []string) {
	switch {
	case t.read.err != nil:
		drawNote(c, "Your runs could not be read.", phrase.Sentence(t.visit.Explain(t.read.err)))
		return nil
	case t.read.games == nil:
		c.Center(c.Height/2, term.Dim, "Reading your runs…")
		return nil
	}
	columns := max(1, min(c.Width/progressCard.Width, len(t.games)))
	rows := max(1, min((c.Height-1)/(progressCard.Height+1), (len(t.games)+columns-1)/columns, 2))
	from := t.list.Cursor - t.list.Cursor%(columns*rows)
	if len(t.games) > columns*rows {
		hints = append(hints, "↑↓ game")
	}
	hidesChart := false
	for i := from; i < min(from+columns*rows, len(t.games)); i++ {
		hidesChart = t.drawGame(gridCell(c, columns, rows, i-from), i, len(hints) > 0) || hidesChart
	}
	if hidesChart {
		hints = append(hints, "Enter next chart")
	}
	return hints
}

// drawGame reports whether a chart had no room.
func (t *progressTab) drawGame(c *term.Canvas, i int, paged bool) (hidesChart bool) {
	def, progress := t.games[i], t.read.games[i]
	title, aside := def.Title, ""
	if progress.runs > 0 {
		aside = "last " + phrase.Count(progress.runs, "run", "runs")
	}
	if paged && i == t.list.Cursor {
		title = fmt.Sprintf("► %s (%d/%d)", title, i+1, len(t.games))
	}
	inside := section(c, inkOf(def), title, aside)
	if paged {
		term.Arrows(c, c.Width-1, 1, c.Height-2, i == t.list.Cursor && i > 0, i == t.list.Cursor && i < len(t.games)-1)
	}
	if len(progress.Figures)+len(progress.Charts) == 0 {
		picture, words := splitDown(below(inside, 1), max(0, inside.Height-6))
		drawPosterOf(picture, def)
		drawNote(words, "Nothing here yet.", "Play, and watch yourself get better.")
		return false
	}
	large := inside.Size().Holds(term.Size{Width: 56, Height: 14})
	if large {
		inside = below(inside, 1)
	}
	inside = below(inside, drawFigures(inside, inkOf(def), large, progress.Figures...)+1)
	return t.drawCharts(inside, inkOf(def), progress.Charts)
}

func (t *progressTab) drawCharts(c *term.Canvas, ink term.Style, charts []game.Chart) (hidesChart bool) {
	const width, height = 32, 8
	columns, rows := 1, 1
	switch n := len(charts); {
	case n == 0:
	case c.Width >= n*width:
		columns = n
	case c.Height >= n*(height+1)-1:
		rows = n
	default:
		hidesChart, charts = n > 1, charts[t.chart%n:][:1]
	}
	for i, chart := range charts {
		cell := gridCell(c, columns, rows, i)
		if i%columns < columns-1 {
			cell = cell.Part(0, 0, cell.Width-2, cell.Height)
		}
		drawChart(cell, ink, chart)
	}
	return hidesChart
}
