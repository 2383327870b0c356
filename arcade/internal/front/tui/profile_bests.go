package tui

import (
	"fmt"
	"slices"

	"example.com/arcade/arcade/internal/domain"
	"example.com/arcade/arcade/internal/front/tui/ui"
	"example.com/arcade/arcade/internal/hall"
	"example.com/arcade/arcade/internal/term/canvas"
	"example.com/arcade/arcade/internal/term/terminal"
)

const (
	chartRuns   = 15
	chartHeight = 4
)

// bestsTab is the player's places, and for the chosen one a rival and a chart.
type bestsTab struct {
	*app
	placings []domain.Placing
	list     ui.List
	charted  domain.Board
	scores   []int
}

func (t *bestsTab) name() string { return "Bests" }

func (t *bestsTab) update() {
	t.placings = t.hall.Club.Boards().Placings(t.Player.ID)
	if t.list.Cursor = min(t.list.Cursor, max(0, len(t.placings)-1)); len(t.placings) == 0 {
		return
	}
	if board := t.placings[t.list.Cursor].Board; board != t.charted {
		scores, err := t.Visit.Account.Scores(t.Visit.Context(), board.Game, board.Mode, chartRuns)
		t.Failed(err)
		t.charted, t.scores = board, scores
	}
}

func (t *bestsTab) key(key terminal.Key) bool {
	if key.Code == terminal.Enter && len(t.placings) > 0 && t.placings[t.list.Cursor].Run != "" {
		t.push(hall.Opening{Replay: t.placings[t.list.Cursor].Run})
		return true
	}
	return t.list.Key(key, len(t.placings))
}

func (t *bestsTab) draw(c *canvas.Canvas) []string {
	const width = 38
	if len(t.placings) == 0 {
		c.Center(c.Height/2-1, canvas.Dim, "Score a point to get on a board.")
		return []string{"n rename"}
	}
	rows := ui.BodyEnd(c) - profileTop - 2
	x, y := width+4, profileTop+1
	if ui.Narrow(c) {
		rows -= chartHeight + 3
		x, y = 2, profileTop+rows+1
	}
	c.Text(3, profileTop, canvas.Dim, fmt.Sprintf("%-22s%5s%8s", "Board", "Best", "Rank"))
	from, to := t.list.Window(len(t.placings), rows)
	for i := from; i < to; i++ {
		placing, row := t.placings[i], profileTop+1+i-from
		style, _ := ui.Row(c, 1, row, width, i == t.list.Cursor)
		c.Text(3, row, style, fmt.Sprintf("%-22s%5d%8s", boardTitle(placing.Board), placing.Score, fmt.Sprintf("#%d", placing.Rank)))
	}
	t.rival(t.placings[t.list.Cursor]).Draw(c, x, y, width-2)
	c.Text(x, y+2, canvas.Dim, "Recent scores")
	drawChart(c, x, y+3, t.scores)
	return []string{"↑↓ choose", "Enter replay", "n rename"}
}

func (t *bestsTab) rival(mine domain.Placing) ui.Line {
	if mine.Rank > 1 {
		if above := t.hall.Club.Boards().Page(mine.Board, mine.Rank-2, 1); len(above) > 0 {
			return ui.Say(canvas.Dim, "Rival: ").And(canvas.Warn, above[0].Name).And(canvas.Plain, fmt.Sprintf(" with %d", above[0].Score))
		}
	}
	return ui.Say(canvas.Good, "Nobody is above you.")
}

// drawChart draws bars in half rows, the newest on the right.
func drawChart(c *canvas.Canvas, x, y int, scores []int) {
	if len(scores) == 0 {
		return
	}
	most := max(1, slices.Max(scores))
	c.Right(x+4, y, canvas.Dim, fmt.Sprint(most))
	c.Right(x+4, y+chartHeight-1, canvas.Dim, "0")
	for i, score := range scores {
		halves, column := (score*2*chartHeight+most-1)/most, x+5+2*i
		c.Text(column, y+chartHeight-1, canvas.Dim, "_")
		c.Fill(column, y+chartHeight-halves/2, 1, halves/2, canvas.Accent, '█')
		if halves%2 == 1 {
			c.Text(column, y+chartHeight-halves/2-1, canvas.Accent, "▄")
		}
	}
}
