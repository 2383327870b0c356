package tui

import (
	"fmt"

	"example.com/arcade/arcade/internal/phrase"
	"example.com/arcade/arcade/internal/term"
)

// signWords is the room that the greeting needs beside the arcade's name.
const signWords = 40

// drawSign tops the lobby with the arcade's name, the greeting and who is here. It returns the row after them.
func (l *lobby) drawSign(c *term.Canvas, plan lobbyPlan) int {
	name, hello, advice := l.arcade.Name, l.hello(), l.advice()
	switch {
	case plan.single:
		here := ""
		if !l.arcade.Local() {
			here = fmt.Sprintf("%d here", l.arcade.Visitors())
		}
		term.Header(c, name, here)
		if term.BigWidth(name) > 0 && len(name) < c.Width-2 {
			for i, letter := range name {
				c.Text(1+i, 0, rainbow(i).Heavy(), string(letter))
			}
		}
		greeting := hello.And(term.Plain, " ").And(advice.Style, advice.Text)
		if greeting.Width() > c.Width && (len(l.offers.all) > 0 || l.player.Guest) {
			greeting = term.Line{advice}
		}
		greeting.Center(c, 1)
		return 2
	case plan.roomy && c.Height >= 50:
		c.Paper(0, 0, c.Width, term.HugeHeight+2, term.Surface)
		sign := c.Part((c.Width-plan.width)/2, 1, plan.width, term.HugeHeight)
		side := max(signWords, (sign.Width-2*term.BigWidth(name))/2-2)
		drawName(sign.Part(side, 0, sign.Width-2*side, sign.Height), name)
		words := append([]term.Line{hello}, term.Paragraph(advice.Style, advice.Text, side-4)...)
		term.DrawLines(sign, 2, 1, side-4, words[:min(len(words), 4)])
		drawRightLines(sign.Part(sign.Width-side, 1, side-2, 2), l.presence(side-2))
		drawBulbs(c, 0)
		drawBulbs(c, term.HugeHeight+1)
		return term.HugeHeight + 3
	}
	c.Paper(0, 0, c.Width, term.BigHeight, term.Surface)
	sign := c.Part((c.Width-plan.width)/2, 0, plan.width, term.BigHeight)
	width := min(max(term.BigWidth(name), term.Width(name)+4)+2, sign.Width-signWords)
	if c.ASCII() {
		width = min(width, term.Width(name)+8)
	}
	drawName(sign.Part(0, 0, width, sign.Height), name)
	side := sign.Part(width+1, 0, sign.Width-width-2, sign.Height)
	words := append([]term.Line{hello}, term.Paragraph(advice.Style, term.Clip(advice.Text, 2*side.Width-10), side.Width)...)
	var here term.Line
	for _, line := range l.presence(side.Width) {
		if here == nil {
			here = line
		} else if both := append(append(line, term.Span{Style: term.Dim, Text: " · "}), here...); both.Width() <= side.Width {
			here = both
		}
	}
	if len(words) > 2 && hello.Width()+here.Width()+2 <= side.Width {
		here.Draw(side, 0, 0, side.Width)
	}
	drawRightLines(side, append(words, here)[:sign.Height])
	return term.BigHeight
}

func drawRightLines(c *term.Canvas, lines []term.Line) {
	for y, line := range lines {
		line.Draw(c, max(0, c.Width-line.Width()), y, c.Width)
	}
}

func rainbow(n int) term.Style {
	colors := [...]term.Style{term.Red, term.Orange, term.Yellow, term.Green, term.Blue, term.Purple, term.Pink}
	return colors[n%len(colors)]
}

// drawName fills a canvas with letters of many colours, as large as they fit.
func drawName(c *term.Canvas, name string) {
	width, scale, y, write := term.BigWidth(name), 1, (c.Height-term.BigHeight)/2, term.Big
	switch {
	case width == 0 || width > c.Width || c.ASCII():
		plaque := c.Middle(min(term.Width(name)+8, c.Width), term.BigHeight)
		plaque.Box(0, 0, plaque.Width, plaque.Height, term.Pink)
		plaque.Center(1, term.Accent, term.Clip(name, plaque.Width-2))
		return
	case c.Height >= term.HugeHeight && 2*width <= c.Width:
		scale, y, write = 2, 0, term.Huge
	}
	x := (c.Width - scale*width) / 2
	for i, letter := range name {
		width := scale * term.BigWidth(string(letter))
		write(c, x+width/2, y, width, rainbow(i).Solid(), string(letter))
		x += width + scale
	}
}

func drawBulbs(c *term.Canvas, y int) {
	const step = 4
	for x := c.Width % step / 2; x+1 < c.Width; x += step {
		c.Text(x+1, y, rainbow(x/step), "•")
	}
}

func (l *lobby) hello() term.Line {
	return term.Say(term.Plain, "Hello, ").And(term.Bold, l.player.Name).And(term.Plain, ".")
}

func (l *lobby) advice() term.Span {
	switch {
	case len(l.offers.all) > 0:
		return term.Span{Style: term.Good, Text: "Your run is waiting."}
	case l.arcade.RestartNews() != "":
		return term.Span{Style: term.Warn, Text: l.arcade.RestartNews()}
	case l.arcade.Message() != "":
		return term.Span{Style: term.Warn, Text: l.arcade.Message()}
	case l.arcade.Welcome != "":
		return term.Span{Style: term.Plain, Text: l.arcade.Welcome}
	case l.player.Guest && l.terminal.Browser:
		return term.Span{Style: term.Dim, Text: "No cookie, so you are a guest."}
	case l.player.Guest:
		return term.Span{Style: term.Dim, Text: "No SSH key, so you are a guest."}
	case l.today.Streak > 0:
		return term.Span{Style: term.Orange, Text: fmt.Sprintf("Daily streak: %d.", l.today.Streak)}
	case l.terminal.Browser:
		return term.Span{Style: term.Dim, Text: "Pick a game to play."}
	}
	return term.Span{Style: term.Dim, Text: "Press 1 to play."}
}

// presence is how many are here and, if anyone is playing, the highest score in play.
func (l *lobby) presence(width int) []term.Line {
	if l.arcade.Local() {
		return []term.Line{term.Say(term.Dim, "On this computer")}
	}
	listings := l.arcade.Listings()
	lines := []term.Line{term.Say(term.Good, "● ").And(term.Dim, fmt.Sprintf("%d here, %d playing", l.arcade.Visitors(), l.arcade.Playing()))}
	if len(listings) > 0 {
		top := listings[0]
		lines = append(lines, term.Say(term.Plain, term.Clip(top.Player().Name, width/3)).And(term.Dim, fmt.Sprintf(" has %d in %s", top.Score, phrase.Capital(top.Game.Name))))
	}
	return lines
}
