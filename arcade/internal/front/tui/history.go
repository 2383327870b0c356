package tui

import (
	"strings"

	tea "charm.land/bubbletea/v2"

	"fmt"

	"example.com/arcade/arcade/internal/domain"
	"example.com/arcade/arcade/internal/game"
	"example.com/arcade/arcade/internal/phrase"
	"example.com/arcade/arcade/internal/service"
	"example.com/arcade/arcade/internal/term/canvas"
	"example.com/arcade/arcade/internal/term/terminal"
	"example.com/arcade/arcade/internal/term/ui"
)

// historyPage is how many runs are held at once.
const historyPage = 15

// history lists the player's runs, a page at a time.
type history struct {
	still
	*session
	historyMsg
	list ui.List
}

// historyMsg is a page of runs. runs is nil until one has been read.
type historyMsg struct {
	page  int
	runs  []game.ListedRun
	older bool
}

func (h *history) Init() tea.Cmd { return h.turnTo(h.page) }

func (h *history) turnTo(page int) tea.Cmd {
	return h.await(func() (tea.Msg, error) {
		runs, err := h.visit.History(page*historyPage, historyPage+1)
		return historyMsg{page, runs[:min(len(runs), historyPage)], len(runs) > historyPage}, err
	})
}

func (h *history) Update(msg tea.Msg) tea.Cmd {
	switch msg := msg.(type) {
	case terminal.Key:
		return h.key(msg)
	case historyMsg:
		if msg.page > h.page {
			h.list = ui.List{}
		} else if msg.page < h.page {
			h.list = ui.List{Cursor: historyPage}
		}
		h.historyMsg, h.list.Cursor = msg, max(0, min(h.list.Cursor, len(msg.runs)-1))
	}
	return nil
}

func (h *history) key(key terminal.Key) tea.Cmd {
	switch at := h.list.Cursor; {
	case ui.IsBack(key):
		return h.pop()
	case len(h.runs) == 0:
	case h.older && (key.Code == terminal.Right || key.Code == terminal.Down && at == len(h.runs)-1):
		return h.turnTo(h.page + 1)
	case h.page > 0 && (key.Code == terminal.Left || key.Code == terminal.Up && at == 0):
		return h.turnTo(h.page - 1)
	case h.list.Key(key, len(h.runs)):
	case key.Code == terminal.Enter:
		return h.openReplay(h.runs[at].ID)
	case key.Letter() == 'c':
		return h.play(service.Request{Challenge: h.runs[at].ID})
	case key.Code == terminal.Tab:
		return h.openReview(h.runs[at].ID)
	}
	return nil
}

func summary(run game.ListedRun) string {
	if run.Opponent != "" {
		return "Against " + run.Opponent
	}
	var verdicts []string
	for _, answer := range run.Answers {
		verdicts = append(verdicts, answer.Verdict)
	}
	return strings.Join(verdicts, " ")
}

func (h *history) Draw(c *canvas.Canvas) {
	const detailRows = 4
	ui.Header(c, "History", h.player.Name)
	height := ui.BodyEnd(c) - 3 - detailRows
	ui.Panel(c, 0, 1, c.Width, height+2, fmt.Sprintf("Your runs, page %d", h.page+1))
	if len(h.runs) == 0 {
		if h.runs != nil {
			c.Center(height/2+1, canvas.Dim, "No runs yet. Go and play one!")
		}
		ui.Keys(c, "? help", "q back")
		return
	}
	from, to := h.list.Window(len(h.runs), height)
	for i := from; i < to; i++ {
		drawRun(c, 2+i-from, h.runs[i].Run, i == h.list.Cursor)
	}
	detail := ui.Paragraph(canvas.Plain, summary(h.runs[h.list.Cursor]), c.Width-4)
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
	c.Right(x+23, y, main, fmt.Sprint(run.Score))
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
		"Your runs, the newest first, with times in UTC. Under a run of answers is its record, in order:",
		"",
		"   right right timeout wrong",
		"",
		"Enter replays a run, Tab has the coach go through it, and c plays its seed against its ghost.",
	}}
}
