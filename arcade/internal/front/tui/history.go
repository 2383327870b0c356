package tui

import (
	"fmt"

	"example.com/arcade/arcade/internal/domain"
	"example.com/arcade/arcade/internal/front/tui/ui"
	"example.com/arcade/arcade/internal/hall"
	"example.com/arcade/arcade/internal/phrase"
	"example.com/arcade/arcade/internal/term/canvas"
	"example.com/arcade/arcade/internal/term/terminal"
)

// historyPage is how many runs are held at once.
const historyPage = 15

// history lists the player's runs, a page at a time.
type history struct {
	ui.Base
	*app
	page   int
	runs   []domain.Run
	older  bool
	list   ui.List
	detail struct{ run, text string }
}

func newHistory(a *app) *history {
	h := &history{app: a}
	h.turnTo(0)
	return h
}

func (h *history) turnTo(page int) {
	runs, err := h.Visit.Account.History(h.Visit.Context(), page*historyPage, historyPage+1)
	if !h.Failed(err) {
		h.page, h.runs, h.older = page, runs[:min(len(runs), historyPage)], len(runs) > historyPage
		h.list = ui.List{}
	}
}

func (h *history) Key(key terminal.Key) {
	before := h.list.Cursor
	switch {
	case ui.IsBack(key):
		h.Pop()
	case len(h.runs) == 0:
	case h.older && (key.Code == terminal.Right || key.Code == terminal.Down && before == len(h.runs)-1):
		h.turnTo(h.page + 1)
	case h.page > 0 && (key.Code == terminal.Left || key.Code == terminal.Up && before == 0):
		h.turnTo(h.page - 1)
		h.list.Cursor = max(0, len(h.runs)-1)
	case h.list.Key(key, len(h.runs)):
	case key.Code == terminal.Enter:
		h.push(hall.Opening{Replay: h.runs[before].ID})
	case key.Letter() == 'c':
		h.push(hall.Opening{Challenge: h.runs[before].ID})
	case key.Code == terminal.Tab:
		h.openReview(h.runs[before])
	}
}

func (h *history) Update() {
	if len(h.runs) == 0 || h.runs[h.list.Cursor].ID == h.detail.run {
		return
	}
	run := h.runs[h.list.Cursor]
	h.detail.run, h.detail.text = run.ID, ""
	if run.Opponent != "" {
		h.detail.text = "Against " + run.Opponent
	} else if record := h.cabinets[run.Game].Record; record != nil {
		if tape, err := h.hall.Tape(run); !h.Failed(err) {
			h.detail.text = record(tape.End())
		}
	}
}

func (h *history) Draw(c *canvas.Canvas) {
	const detailRows = 4
	ui.Header(c, "History", h.Player.Name)
	height := ui.BodyEnd(c) - 3 - detailRows
	ui.Panel(c, 0, 1, c.Width, height+2, fmt.Sprintf("Your runs, page %d", h.page+1))
	if len(h.runs) == 0 {
		c.Center(height/2+1, canvas.Dim, "No runs yet. Go and play one!")
		ui.Keys(c, "? help", "q back")
		return
	}
	from, to := h.list.Window(len(h.runs), height)
	for i := from; i < to; i++ {
		drawRun(c, 2+i-from, h.runs[i], i == h.list.Cursor)
	}
	detail := ui.Paragraph(canvas.Plain, h.detail.text, c.Width-4)
	if len(detail) > detailRows {
		detail = append(detail[:detailRows-1], ui.Say(canvas.Dim, "… Tab shows it all"))
	}
	ui.DrawLines(c, 2, height+3, c.Width-4, detail)
	ui.Keys(c, "↑↓ choose", "←→ page", "Enter replay", "Tab coach", "c challenge", "q back")
}

func drawRun(c *canvas.Canvas, y int, run domain.Run, selected bool) {
	main, lesser := ui.Row(c, 1, y, c.Width-2, selected)
	x := c.Text(3, y, lesser, run.At.UTC().Format("Jan 02 15:04"))
	c.Text(x+2, y, main, run.Game+" "+run.Mode)
	c.Right(x+22, y, main, fmt.Sprint(run.Score))
	if ui.Narrow(c) {
		return
	}
	c.Right(x+31, y, lesser, phrase.Minutes(run.Elapsed))
	switch {
	case !run.Ranked:
		c.Text(x+35, y, lesser, "unranked")
	case run.Bot:
		c.Text(x+35, y, lesser, "bots' board")
	default:
		c.Text(x+35, y, main, "ranked")
	}
	c.Right(c.Width-3, y, lesser, run.ID)
}

func (h *history) Help() ui.Help {
	return ui.Help{Title: "History", Text: []string{
		"Your runs, the newest first, with times in UTC. Under a run of 24 is its record, in order:",
		"",
		"   right right timeout wrong",
		"",
		"Enter replays a run, Tab has the coach go through it, and c plays its seed against its ghost.",
	}}
}
