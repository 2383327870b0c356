package tui

import (
	"fmt"
	"strings"

	tea "charm.land/bubbletea/v2"

	"example.com/arcade/arcade/internal/domain"
	"example.com/arcade/arcade/internal/game"
	"example.com/arcade/arcade/internal/phrase"
	"example.com/arcade/arcade/internal/service"
	"example.com/arcade/arcade/internal/term"
	"example.com/arcade/engine"
)

// historyPage is how many runs are held at once.
const historyPage = 15

// history lists the player's runs, a page at a time.
type history struct {
	baseScreen
	*session
	historyMsg
	list term.List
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
	case term.Key:
		return h.key(msg)
	case historyMsg:
		if msg.page > h.page {
			h.list = term.List{}
		} else if msg.page < h.page {
			h.list = term.List{Cursor: historyPage}
		}
		h.historyMsg, h.list.Cursor = msg, max(0, min(h.list.Cursor, len(msg.runs)-1))
	}
	return nil
}

func (h *history) key(key term.Key) tea.Cmd {
	switch at := h.list.Cursor; {
	case term.IsBack(key):
		return h.pop()
	case len(h.runs) == 0:
	case h.older && (key.Code == term.Right || key.Code == term.Down && at == len(h.runs)-1):
		return h.turnTo(h.page + 1)
	case h.page > 0 && (key.Code == term.Left || key.Code == term.Up && at == 0):
		return h.turnTo(h.page - 1)
	case h.list.Key(key, len(h.runs)):
	case key.Code == term.Enter:
		return h.openReplay(h.runs[at].ID)
	case key.Letter() == 'c':
		return h.play(service.Request{Challenge: h.runs[at].ID})
	case key.Code == term.Tab:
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

func (h *history) Draw(c *term.Canvas) {
	const detailRows = 4
	term.Header(c, "History", h.player.Name)
	height := term.BodyEnd(c) - 3 - detailRows
	term.Panel(c, 0, 1, c.Width, height+2, fmt.Sprintf("Your runs, page %d", h.page+1))
	if len(h.runs) == 0 {
		if h.runs != nil {
			c.Center(height/2+1, term.Dim, "No runs yet. Go and play one!")
		}
		term.Keys(c, "? help", "q back")
		return
	}
	from, to := h.list.Window(len(h.runs), height)
	for i := from; i < to; i++ {
		drawRun(c, 2+i-from, h.runs[i].Run, i == h.list.Cursor)
	}
	detail := term.Paragraph(term.Plain, summary(h.runs[h.list.Cursor]), c.Width-4)
	if len(detail) > detailRows {
		detail = append(detail[:detailRows-1], term.Say(term.Dim, "… Tab shows it all"))
	}
	term.DrawLines(c, 2, height+3, c.Width-4, detail)
	term.Keys(c, "↑↓ choose", "←→ page", "Enter replay", "Tab coach", "c challenge", "q back")
}

func drawRun(c *term.Canvas, y int, run domain.Run, selected bool) {
	main, lesser := term.Row(c, 1, y, c.Width-2, selected)
	x := c.Text(3, y, lesser, run.At.UTC().Format("Jan 02 15:04"))
	score := fmt.Sprint(run.Score)
	c.Text(x+2, y, main, term.Clip(run.Game+" "+run.Mode, 20-len(score)))
	c.Right(x+23, y, main, score)
	if term.Narrow(c) {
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

func (h *history) Help() term.Help {
	return term.Help{Title: "History", Text: []string{
		"Your runs, the newest first, with times in UTC. Under a run of answers is its record, in order:",
		"",
		"   right right timeout wrong",
		"",
		"Enter replays a run, Tab has the coach go through it, and c plays its seed against its ghost.",
	}}
}

// review is the coach's word on a stored run.
type review struct {
	baseScreen
	*session
	reviewMsg
	about term.Help
	pager term.Pager
}

// reviewMsg is what a game's Review said.
type reviewMsg struct {
	title string
	lines []term.Line
}

func coach(def *game.Definition, last engine.View) reviewMsg {
	title, lines := def.Screen.Review(last, reviewWidth)
	return reviewMsg{title, lines}
}

func (s *session) openReview(id string) tea.Cmd {
	return s.await(func() (tea.Msg, error) {
		tape, err := s.visit.Replay(id)
		if err != nil {
			return nil, err
		}
		if tape.Game.Screen.Review == nil {
			return nil, domain.Refusal("this game has no coach; Enter replays the run.")
		}
		return openMsg{screen: &review{session: s, reviewMsg: coach(tape.Game, tape.End()), about: rules(tape.Game, tape.Run.Mode)}}, nil
	})
}

func (r *review) Help() term.Help { return r.about }

func (r *review) Update(msg tea.Msg) tea.Cmd {
	if key, pressed := msg.(term.Key); pressed && !r.pager.Key(key) && (term.IsBack(key) || key.Code == term.Tab) {
		return r.pop()
	}
	return nil
}

func (r *review) Draw(c *term.Canvas) {
	x := (c.Width - reviewWidth) / 2
	term.Header(c, r.about.Title, "")
	term.Panel(c, x-2, 1, reviewWidth+4, term.BodyEnd(c)-1, r.title)
	r.pager.Draw(c, x, 2, reviewWidth, term.BodyEnd(c)-3, r.lines)
	term.Keys(c, "↑↓ scroll", "? rules", "q back")
}
