package tui

import (
	"math"
	"slices"
	"strconv"

	"example.com/arcade/arcade/internal/game"
	"example.com/arcade/arcade/internal/term"
)

// leastChart is the smallest canvas in which a chart shows more than its title.
var leastChart = term.Size{Width: 20, Height: 4}

// drawChart fills a canvas with a chart under its title.
func drawChart(c *term.Canvas, ink term.Style, chart game.Chart) {
	if !c.Size().Holds(leastChart) {
		return
	}
	end := c.Text(0, 0, term.Bold, term.Clip(chart.Title, c.Width))
	plot := below(c, 1+min(1, c.Height/14))
	switch {
	case len(chart.Values) == 0:
		plot.Center(plot.Height/2, term.Dim, "Nothing to show yet.")
	case len(chart.Labels) == len(chart.Values):
		drawDistribution(plot, ink, chart)
	default:
		if latest := amount(chart.Values[len(chart.Values)-1], chart.Unit); end+len("  latest ")+term.Width(latest) <= c.Width {
			line := term.Say(term.Dim, "latest ").And(ink, latest)
			line.Draw(c, c.Width-line.Width(), 0, line.Width())
		}
		drawSeries(plot, ink, chart)
	}
}

// amount has a decimal only where that tells something.
func amount(value float64, unit string) string {
	if value >= 100 {
		value = math.Round(value)
	}
	return strconv.FormatFloat(math.Round(value*10)/10, 'f', -1, 64) + unit
}

// scaleTop is a round number, with a round half, that is at least a value.
func scaleTop(most float64, unit string) float64 {
	if unit == "%" {
		return 100
	}
	most = max(most, 2)
	power := math.Pow(10, math.Floor(math.Log10(most)))
	for _, step := range []float64{1, 1.2, 1.6, 2, 3, 4, 5, 6, 8} {
		if top := step * power; top >= most && math.Mod(top, 2) == 0 {
			return top
		}
	}
	return 10 * power
}

// drawSeries draws upright bars against a scale, for as many of the latest values as fit.
func drawSeries(c *term.Canvas, ink term.Style, chart game.Chart) {
	const labelledAxis = 6
	margin := term.Width(amount(scaleTop(slices.Max(chart.Values), chart.Unit), chart.Unit)) + 1
	width, rows := c.Width-margin-1, c.Height-1
	if c.Height >= labelledAxis {
		rows--
	}
	if rows > 4 && rows%2 == 1 {
		c, rows = below(c, 1), rows-1 // so that half the scale has a row
	}
	values := chart.Values[max(0, len(chart.Values)-width/2):]
	if len(values) == 0 {
		return
	}
	top, slot := scaleTop(slices.Max(values), chart.Unit), min(width/len(values), max(6, width/8))
	gap := max(1, slot/3)

	mark := func(y int, value float64, line rune) {
		c.Right(margin-1, y, term.Dim, amount(value, chart.Unit))
		c.Fill(margin, y, width+1, 1, term.Faint, line)
	}
	mark(0, top, '╌')
	if rows >= 4 {
		mark(rows/2, top/2, '╌')
	}
	mark(rows, 0, '─')
	for i, value := range values {
		bar := c.Part(margin+1+i*slot, 0, slot-gap, rows+1)
		switch above := drawUpright(bar, ink, value/top*float64(rows)); {
		case bar.Width <= margin || rows < 6: // no room for its value
		case above >= 0:
			bar.Center(above, term.Plain, amount(value, chart.Unit))
		default:
			bar.Center(1, ink.Filled(), amount(value, chart.Unit))
		}
	}
	if c.Height >= labelledAxis && len(values) > 1 {
		end := max(len(values)*slot-gap, len("older newer"))
		c.Text(margin+1, rows+1, term.Dim, "older")
		c.Right(margin+1+end, rows+1, term.Dim, "newer")
	}
}

// drawUpright stands a bar of some rows on the line through the middle of a
// canvas's last row, and returns the row above the bar. Anything over zero shows.
func drawUpright(c *term.Canvas, ink term.Style, rows float64) (above int) {
	// A terminal with few colours, such as Linux's own, may lack the finer blocks.
	foot, steps := '▀', []rune("▄█")
	if c.ASCII() {
		foot, steps = '#', []rune("#")
	} else if c.Rich() {
		steps = []rune("▁▂▃▄▅▆▇█")
	}
	if rows > 0 {
		c.Fill(0, c.Height-1, c.Width, 1, ink.Solid(), foot)
	}
	above = c.Height - 2
	for left := int(math.Round((rows - 0.5) * float64(len(steps)))); left > 0; above, left = above-1, left-len(steps) {
		c.Fill(0, above, c.Width, 1, ink.Solid(), steps[min(left, len(steps))-1])
	}
	return above
}

// drawDistribution draws a level bar for each label, with the longest in
// colour. Labels that outnumber the rows go on in another column.
func drawDistribution(c *term.Canvas, ink term.Style, chart game.Chart) {
	count, most := len(chart.Values), slices.Max(chart.Values)
	columns := (count + c.Height - 1) / c.Height
	rows := (count + columns - 1) / columns
	pitch := 1
	if 2*rows-1 <= c.Height {
		pitch = 2
	}
	labelWidth, countWidth := 0, 0
	for i, label := range chart.Labels {
		labelWidth, countWidth = max(labelWidth, term.Width(label)), max(countWidth, term.Width(amount(chart.Values[i], chart.Unit)))
	}
	block := '■'
	if c.Rich() && !c.ASCII() {
		block = []rune("▇█")[pitch-1]
	}
	for i, value := range chart.Values {
		column, y := gridCell(c, columns, 1, i/rows), i%rows*pitch
		margin := min(labelWidth, column.Width/2)
		longest, length := column.Width-margin-countWidth-2, 0
		if longest < 1 {
			return
		}
		bar, text := term.Dim.Solid(), term.Dim
		if value > 0 {
			length, text = max(1, int(math.Round(value/most*float64(longest)))), term.Plain
		}
		if value > 0 && value == most {
			bar, text = ink.Solid(), ink.Heavy()
		}
		column.Right(margin, y, text, term.Clip(chart.Labels[i], margin))
		column.Fill(margin+1, y, length, 1, bar, block)
		if length == 0 {
			length = column.Text(margin+1, y, term.Faint, "·") - margin - 1
		}
		column.Text(margin+2+length, y, text, amount(value, chart.Unit))
	}
}
