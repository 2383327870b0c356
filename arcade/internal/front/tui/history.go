package tui

import (
	"fmt"
	"slices"
	"time"

	tea "charm.land/bubbletea/v2"

	"example.com/arcade/arcade/internal/domain"
	"example.com/arcade/arcade/internal/game"
	"example.com/arcade/arcade/internal/phrase"
	"example.com/arcade/arcade/internal/service"
	"example.com/arcade/arcade/internal/term"
)

// How many runs are held at once, in a usual and in a tall window.
const shortHistoryPage, longHistoryPage = 15, 24

// history lists the player's runs, a page at a time.
type history struct {
	baseScreen
	*session
	historyMsg
	list term.List
	// pageSize stays as it began, so that a resize moves no run to another page.
	pageSize int
}

// historyMsg is a page of runs. runs is nil until one has been read.
type historyMsg struct {
	page  int
	runs  []game.ListedRun
	older bool
}

func (h *history) Init() tea.Cmd {
	if h.pageSize == 0 {
		if h.pageSize = shortHistoryPage; h.window.Height >= 30 {
			h.pageSize = longHistoryPage
		}
	}
	return h.turnTo(h.page)
}

func (h *history) turnTo(page int) tea.Cmd {
	size := h.pageSize
	return h.await(func() (tea.Msg, error) {
		runs, err := h.visit.History(page*size, size+1)
		return historyMsg{page, runs[:min(len(runs), size)], len(runs) > size}, err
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
			h.list = term.List{Cursor: h.pageSize}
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
	case key.Letter() == 's' && h.arcade.Site != "":
		h.copy(h.arcade.RunLink(h.runs[at].Run))
	case key.Letter() == 't':
		return h.openAttempts(h.runs[at].ID)
	case key.Code == term.Tab:
		return h.openReview(h.runs[at].ID)
	}
	return nil
}

func (h *history) Draw(c *term.Canvas) {
	const detailRows = term.BigHeight + 1
	term.Header(c, "History", h.player.Name)
	body := term.Body(c)
	switch {
	case len(h.runs) == 0:
		if h.runs != nil {
			drawEmptyShelf(body, joystick, "No runs yet. Go and play one!")
		}
		term.Keys(c, "? help", "q back")
		return
	case term.Roomy(c):
		list, card := splitForCard(body)
		h.drawRuns(list)
		h.drawCard(card, h.runs[h.list.Cursor])
	default:
		body = body.Middle(100, body.Height)
		h.drawRuns(body.Part(0, 0, body.Width, body.Height-detailRows))
		h.drawStrip(body.Part(0, body.Height-detailRows, body.Width, detailRows), h.runs[h.list.Cursor])
	}
	hints := []string{"←→ page", "Enter replay", "Tab coach"}
	if service.CanBeChallenged(h.runs[h.list.Cursor].Run) {
		hints = append(hints, "c challenge", "t attempts")
	}
	if h.arcade.Site != "" {
		if hints = append(hints, "s share"); term.Narrow(c) {
			hints = hints[1:] // going down turns the page too
		}
	}
	term.Keys(c, append(hints, "q back")...)
}

// runColumns are where a run's parts go; score and time end at theirs. Those with no room are 0.
type runColumns struct{ game, score, time, board, id int }

func columnsForRuns(width int) runColumns {
	if width < 58 {
		return runColumns{game: 16, score: width - 2}
	}
	spare := max(0, width-76) / 5
	columns := runColumns{game: 17 + spare, score: 38 + 2*spare, time: 45 + 3*spare, board: 47 + 4*spare}
	if width >= 76 {
		columns.board, columns.id = columns.board+2, width-3
	}
	return columns
}

func (h *history) drawRuns(c *term.Canvas) {
	term.Panel(c, 0, 0, c.Width, c.Height, fmt.Sprintf("Your runs, page %d", h.page+1))
	columns, height := columnsForRuns(c.Width), c.Height-3
	when := "WHEN"
	if h.calendar().Zone() == time.UTC { // other zones' names are too long, and are in the help
		when += " (UTC)"
	}
	c.Text(3, 1, term.Dim, when)
	c.Text(columns.game, 1, term.Dim, "GAME")
	c.Right(columns.score, 1, term.Dim, "SCORE")
	if columns.time > 0 {
		c.Right(columns.time, 1, term.Dim, "TIME")
		c.Text(columns.board, 1, term.Dim, "BOARD")
	}
	if columns.id > 0 {
		c.Right(columns.id, 1, term.Dim, "RUN")
	}
	from, to := h.list.Window(len(h.runs), height)
	step := rowStep(len(h.runs), height)
	for i := from; i < to; i++ {
		h.drawRun(c, columns, 1+step*(1+i-from), h.runs[i].Run, i == h.list.Cursor)
	}
	term.Arrows(c, c.Width-1, 2, height, from > 0 || h.page > 0, to < len(h.runs) || h.older)
}

func (h *history) drawRun(c *term.Canvas, columns runColumns, y int, run domain.Run, selected bool) {
	main, lesser := term.Row(c, 1, y, c.Width-2, selected)
	score, board := fmt.Sprint(run.Score), h.boardNote(run)
	if board.Style == term.Gold && columns.board == 0 {
		score = "★" + score
	}
	c.Text(3, y, lesser, h.calendar().Format(run.At, "Jan 02 15:04"))
	modeLine(run.Game, run.Mode, h.inkOfGame(run.Game), selected).Draw(c, columns.game, y, columns.score-columns.game-term.Width(score)-1)
	if selected {
		board.Style = main
	} else if board.Style == term.Gold {
		main = term.Gold
	}
	c.Right(columns.score, y, main.Heavy(), score)
	if columns.time > 0 {
		c.Right(columns.time, y, lesser, phrase.Minutes(run.Elapsed))
		c.Text(columns.board, y, board.Style, term.Clip(board.Text, c.Width-2-columns.board))
	}
	if columns.id > 0 {
		c.Right(columns.id, y, lesser, run.ID)
	}
}

// boardNote says what a run did for the player's place.
func (h *history) boardNote(run domain.Run) term.Span {
	switch mine := h.visit.Standing(domain.Board{Game: run.Game, Mode: run.Mode, Period: domain.AllTime}); {
	case run.Entrant.Contest != "":
		return term.Span{Style: term.Dim, Text: "contest"}
	case !run.Ranked:
		return term.Span{Style: term.Dim, Text: "unranked"}
	case run.Bot:
		return term.Span{Style: term.Dim, Text: "bots' board"}
	case mine.Run == run.ID:
		return term.Span{Style: term.Gold, Text: fmt.Sprintf("★ best, #%d", mine.Rank)}
	}
	return term.Span{Style: term.Plain, Text: "ranked"}
}

// bestBeside gives the player's best in a run's mode, if they have one.
func (h *history) bestBeside(run domain.Run, width int) []term.Line {
	switch mine := h.visit.Standing(domain.Board{Game: run.Game, Mode: run.Mode, Period: domain.AllTime}); mine.Run {
	case "":
		return nil
	case run.ID:
		return term.Paragraph(term.Gold, "★ Your best: "+mine.RankWords(), width)
	default:
		return term.Paragraph(term.Dim, fmt.Sprintf("Your best is %d: %s", mine.Score, mine.RankWords()), width)
	}
}

func (h *history) linkTo(run domain.Run, width int) []term.Line {
	if link := h.arcade.RunLink(run); link != "" {
		return term.Paragraph(term.Plain, link, width)
	}
	return nil
}

// drawStrip tells of a run under the list, beside its score if there is room.
func (h *history) drawStrip(c *term.Canvas, run game.ListedRun) {
	const scoreWidth = 22
	c.Paper(0, 0, c.Width, c.Height, term.Surface)
	x, ink := 2, h.inkOfGame(run.Game)
	if !term.Narrow(c) {
		x = 2 + max(9, min(term.BigWidth(fmt.Sprint(run.Score)), scoreWidth)) + 3
		term.Big(c, x/2, 1, x-4, ink, fmt.Sprint(run.Score))
	}
	width := c.Width - x - 2
	lines := []term.Line{modeLine(run.Game, run.Mode, ink, false).And(term.Dim, h.calendar().Format(run.At, " · Mon 2 Jan, 15:04"))}
	lines = slices.Concat(lines, h.linkTo(run.Run, width), runRecord(run, width), h.bestBeside(run.Run, width))
	if len(lines) > c.Height {
		lines = append(lines[:c.Height-1], term.Say(term.Dim, "… Tab shows it all"))
	}
	term.DrawLines(c, x, min(1, c.Height-len(lines)), width, lines)
}

func (h *history) drawCard(c *term.Canvas, run game.ListedRun) {
	def, err := h.arcade.Game(run.Game)
	if err != nil {
		return // the game has left the arcade
	}
	lines := []term.Line{term.Say(term.Plain, h.calendar().Format(run.At, "Monday 2 January, 15:04"))}
	lines = append(lines, h.bestBeside(run.Run, c.Width-4)...)
	drawScoreCard(c, def, run.Mode, run.Score, slices.Concat(lines, h.linkTo(run.Run, c.Width-4), []term.Line{nil}, runRecord(run, c.Width-4)))
}

// runRecord is a duel's opponent, or the verdict on each answer, in lines of a width.
func runRecord(run game.ListedRun, width int) (lines []term.Line) {
	if run.Opponent != "" {
		return []term.Line{term.Say(term.Dim, "Against ").And(term.Bold, run.Opponent)}
	}
	styles := map[string]term.Style{"right": term.Good, "wrong": term.Bad, "timeout": term.Warn}
	for _, answer := range run.Answers {
		if last := len(lines) - 1; last >= 0 && lines[last].Width()+1+term.Width(answer.Verdict) <= width {
			lines[last] = lines[last].And(styles[answer.Verdict], " "+answer.Verdict)
		} else {
			lines = append(lines, term.Say(styles[answer.Verdict], answer.Verdict))
		}
	}
	return lines
}

func (h *history) Help() term.Help {
	return term.Help{Title: "History", Text: []string{
		"Your runs, the newest first, with times in " + h.calendar().ZoneWords() + ". Under a run of answers is its record, in order:",
		"",
		"   right right timeout wrong",
		"",
		"Enter replays a run, Tab has the coach go through it, and c plays its seed against its ghost. t shows who else has, and how they did.",
	}}
}
