package tui

import (
	"fmt"
	"slices"

	tea "charm.land/bubbletea/v2"

	"example.com/arcade/arcade/internal/domain"
	"example.com/arcade/arcade/internal/service"
	"example.com/arcade/arcade/internal/term"
)

const (
	chartRuns   = 15
	chartHeight = 4
)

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
	const width = 38
	if len(t.bests) == 0 {
		c.Center(c.Height/2-1, term.Dim, "Score a point to get on a board.")
		return []string{"n rename"}
	}
	rows := term.BodyEnd(c) - profileTop - 2
	x, y := width+4, profileTop+1
	if term.Narrow(c) {
		rows -= chartHeight + 3
		x, y = 2, profileTop+rows+1
	}
	c.Text(3, profileTop, term.Dim, fmt.Sprintf("%-21s%6s%8s", "Board", "Best", "Rank"))
	from, to := t.list.Window(len(t.bests), rows)
	for i := from; i < to; i++ {
		placing, row := t.bests[i], profileTop+1+i-from
		style, _ := term.Row(c, 1, row, width, i == t.list.Cursor)
		c.Text(3, row, style, fmt.Sprintf("%-21s%6d%8s", term.Clip(boardTitle(placing.Board), 21), placing.Score, fmt.Sprintf("#%d", placing.Rank)))
	}
	rival(t.bests[t.list.Cursor]).Draw(c, x, y, width-2)
	c.Text(x, y+2, term.Dim, "Recent scores")
	drawChart(c, x, y+3, t.chart.scores)
	return []string{"↑↓ choose", "Enter replay", "n rename"}
}

func rival(mine service.Standing) term.Line {
	if mine.Rival.Rank > 0 {
		return term.Say(term.Dim, "Rival: ").And(term.Warn, mine.Rival.Name).And(term.Plain, fmt.Sprintf(" with %d", mine.Rival.Score))
	}
	return term.Say(term.Good, "Nobody is above you.")
}

// drawChart draws bars in half rows, the newest on the right.
func drawChart(c *term.Canvas, x, y int, scores []int) {
	if len(scores) == 0 {
		return
	}
	most := max(1, slices.Max(scores))
	c.Right(x+5, y, term.Dim, fmt.Sprint(most))
	c.Right(x+5, y+chartHeight-1, term.Dim, "0")
	for i, score := range scores {
		halves, column := (score*2*chartHeight+most-1)/most, x+6+2*i
		c.Text(column, y+chartHeight-1, term.Dim, "_")
		c.Fill(column, y+chartHeight-halves/2, 1, halves/2, term.Accent, '█')
		if halves%2 == 1 {
			c.Text(column, y+chartHeight-halves/2-1, term.Accent, "▄")
		}
	}
}
