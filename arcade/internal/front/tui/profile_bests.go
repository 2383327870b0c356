package tui

import (
	"fmt"
	"strconv"
	"time"

	tea "charm.land/bubbletea/v2"

	"example.com/arcade/arcade/internal/domain"
	"example.com/arcade/arcade/internal/game"
	"example.com/arcade/arcade/internal/phrase"
	"example.com/arcade/arcade/internal/service"
	"example.com/arcade/arcade/internal/term"
)

// chartRuns is as many as the widest chart shows well.
const chartRuns = 40

// bestsTab is the player's places, and for the chosen one a rival and a chart.
type bestsTab struct {
	*session
	bests []service.Standing
	list  term.List
	chart chartMsg
}

// chartMsg is the player's latest scores on a board.
type chartMsg struct {
	board  domain.Board
	scores []int
}

func (t *bestsTab) name() string { return "Bests" }

func (t *bestsTab) show() tea.Cmd { return nil }

func (t *bestsTab) init() tea.Cmd {
	t.chart = chartMsg{}
	return t.update(refreshMsg{})
}

func (t *bestsTab) update(msg tea.Msg) tea.Cmd {
	if chart, ok := msg.(chartMsg); ok && chart.board == t.chart.board {
		t.chart = chart
	}
	t.bests = t.visit.Bests()
	if t.list.Cursor = min(t.list.Cursor, max(0, len(t.bests)-1)); len(t.bests) == 0 || t.bests[t.list.Cursor].Board == t.chart.board {
		return nil
	}
	board := t.bests[t.list.Cursor].Board
	t.chart = chartMsg{board: board}
	return t.load(func() (tea.Msg, error) {
		scores, err := t.visit.Scores(board, chartRuns)
		return chartMsg{board, scores}, err
	})
}

func (t *bestsTab) key(key term.Key) (tea.Cmd, bool) {
	if key.Code == term.Enter && len(t.bests) > 0 && t.bests[t.list.Cursor].Run != "" {
		return t.openReplay(t.bests[t.list.Cursor].Run), true
	}
	if t.list.Key(key, len(t.bests)) {
		return t.update(key), true
	}
	return nil, false
}

func (t *bestsTab) draw(c *term.Canvas) []string {
	if len(t.bests) == 0 {
		advice := []string{"Score a point to get on a board.", "Then see who is just above you."}
		if t.arcade.BoardsLoading() {
			advice = []string{loadingBoards}
		}
		drawEmptyShelf(section(c, term.Accent, "Your bests", ""), trophy, advice[0], advice[1:]...)
		return []string{"n rename"}
	}
	const boardHeight = 6
	mine := t.bests[t.list.Cursor]
	height := min(len(t.bests)+2, c.Height-10, c.Height/2)
	list, detail := c.Part(0, 0, c.Width, height), below(c, height)
	if c.Size().Holds(wideTab) {
		list, detail = splitAcross(c, max(36, c.Width*3/8))
		if height := max(len(t.bests)+3, c.Height/3); list.Height-height >= boardHeight {
			board := below(list, height)
			list = list.Part(0, 0, list.Width, height)
			inside := section(board, t.inkOfGame(mine.Board.Game), "Top scores", phrase.Count(mine.Of, "player", "players"))
			t.drawStandings(board, 1, board.Width-2, inside.Height, mine.Board)
		}
	}
	t.drawList(list)
	t.drawDetail(detail, mine)
	return []string{"↑↓ choose", "Enter replay", "n rename"}
}

// inkOfGame is inkOf by name, for a game that may have left the arcade.
func (s *session) inkOfGame(name string) term.Style {
	if def, err := s.arcade.Game(name); err == nil {
		return inkOf(def)
	}
	return term.Accent
}

func (t *bestsTab) drawList(c *term.Canvas) {
	const scoreWidth = 7
	rankWidth := 7
	for _, mine := range t.bests {
		rankWidth = max(rankWidth, len(fmt.Sprintf(" #%d", mine.Rank)))
	}
	rows := section(c, term.Accent, "Board", fmt.Sprintf("Best%*s", rankWidth, "Rank")).Height
	from, to := t.list.Window(len(t.bests), rows)
	for i := from; i < to; i++ {
		mine, y, end := t.bests[i], 1+i-from, c.Width-2
		term.Row(c, 1, y, c.Width-2, i == t.list.Cursor)
		name, score, rank := t.inkOfGame(mine.Board.Game), term.Bold, term.Medal(mine.Rank)
		if i == t.list.Cursor {
			name = name.Filled().Heavy()
			score, rank = name, name
			c.Fill(1, y, c.Width-2, 1, name, ' ')
			c.Text(1, y, name, "►")
		}
		c.Text(3, y, name, term.Clip(boardTitle(mine.Board), end-rankWidth-scoreWidth-3))
		c.Right(end-rankWidth, y, score, strconv.Itoa(mine.Score))
		c.Right(end, y, rank, fmt.Sprintf("#%d", mine.Rank))
	}
	term.Arrows(c, c.Width-1, 1, rows, from > 0, to < len(t.bests))
}

func (t *bestsTab) drawDetail(c *term.Canvas, mine service.Standing) {
	const figuresFrom, summaryHeight = 15, term.BigHeight + 4
	ink, aside := t.inkOfGame(mine.Board.Game), mine.RankWords()
	if c.Height >= figuresFrom {
		aside = "set " + t.calendar().Format(mine.At, time.DateOnly)
	}
	inside := section(c, ink, boardTitle(mine.Board), aside)
	summary, rest := inside.Part(0, 0, inside.Width, 1), below(inside, 1)
	if def, err := t.arcade.Game(mine.Board.Game); err == nil && c.Width >= 70 && c.Height >= roomyTab.Height {
		var picture *term.Canvas
		summary, rest = splitDown(below(inside, 1), inside.Height/3)
		picture, summary = splitAcross(summary, summary.Width*3/8)
		drawPosterOf(picture, def)
		summary = summary.Middle(summary.Width, summaryHeight)
	} else if c.Height >= figuresFrom {
		summary, rest = splitDown(inside, summaryHeight)
	}
	if summary.Height > 1 {
		drawFigures(below(summary, 1), ink, true, bestFigures(mine, summary.Width >= 60)...)
	}
	rivalLine(mine).Center(summary, summary.Height-1)
	chart := game.Chart{Title: "Recent scores"}
	for _, score := range t.chart.scores {
		chart.Values = append(chart.Values, float64(score))
	}
	if len(chart.Values) > 0 {
		drawChart(rest, ink, chart)
	}
}

func bestFigures(mine service.Standing, wide bool) []game.Figure {
	figures := []game.Figure{{Label: "Your best", Value: strconv.Itoa(mine.Score)}, {Label: "Rank", Value: fmt.Sprintf("#%d of %d", mine.Rank, mine.Of)}}
	if wide && mine.RankToday > 0 {
		figures = append(figures, game.Figure{Label: "Today", Value: fmt.Sprintf("#%d", mine.RankToday)})
	}
	return figures
}

func rivalLine(mine service.Standing) term.Line {
	if mine.Rival.Rank > 0 {
		return term.Say(term.Dim, "Rival: ").And(term.Warn, mine.Rival.Name).And(term.Plain, fmt.Sprintf(" with %d", mine.Rival.Score))
	}
	return term.Say(term.Gold, "★ Nobody is above you.")
}
