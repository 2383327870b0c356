package tui

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"rsc.io/qr"

	"example.com/arcade/arcade/internal/domain"
	"example.com/arcade/arcade/internal/term"
)

// qrMargin is the white around a QR code, in its own dots. The standard asks for four, which 24 rows cannot spare.
const qrMargin = 2

// drawInvitation is the projector's screen before the start: how to join, and who has.
func (s *contestShow) drawInvitation(c *term.Canvas) {
	const leastText = 40
	code, link := s.contest.Code, s.arcade.JoinLink(s.contest.Code)
	side := 0
	if s.qr == nil && link != "" {
		s.qr, _ = qr.Encode(link, qr.L) // a link that is too long goes without
	}
	if s.qr != nil && c.Color() && !c.ASCII() {
		side = s.qr.Size + 2*qrMargin
	}
	scale := min((c.Width-leastText-2)/max(1, side), 2*(c.Height-term.BigHeight-1)/max(1, side+1))
	if side == 0 {
		scale = 0
	}
	qrRows := (side*scale + 1) / 2
	c = below(c, drawCode(c.Part(0, 0, c.Width, c.Height-max(qrRows, c.Height/2)), code))
	if scale > 0 {
		drawQR(c.Part(c.Width-side*scale-1, 0, side*scale, qrRows), s.qr, scale)
		c = c.Part(0, 0, c.Width-side*scale-2, c.Height)
	}
	lines := append([]term.Line{term.Say(term.Dim, "To join, type")}, term.Paragraph(term.Bold, s.arcade.JoinCommand(code, "", true), c.Width)...)
	if link != "" {
		lines = append(append(lines, term.Say(term.Dim, "or open")), term.Paragraph(term.Bold, link, c.Width)...)
	}
	drawArrivals(below(c, term.CenterLines(c, 0, lines)+1), s.contest.Standings().Entrants)
}

// drawCode makes a code as large as fits, and returns the rows that it took.
func drawCode(c *term.Canvas, code string) (rows int) {
	ink, blocks := term.Gold.Heavy(), strings.Split(code, "-")
	switch width := term.BigWidth(code); {
	case c.ASCII():
		c.Center(1, ink, strings.Join(strings.Split(code, ""), " "))
		return 3
	case 2*width <= c.Width && c.Height >= term.HugeHeight+2:
		term.Huge(c, c.Width/2, 1, c.Width, ink, code)
		return term.HugeHeight + 2
	case width <= c.Width:
		term.Big(c, c.Width/2, 1, c.Width, ink, code)
		return term.BigHeight + 1
	}
	for i, block := range blocks {
		term.Big(c, c.Width/2, i*term.BigHeight, c.Width, ink, block)
	}
	return len(blocks) * term.BigHeight
}

func drawQR(c *term.Canvas, code *qr.Code, scale int) {
	for y := range code.Size + 2*qrMargin {
		for x := range code.Size + 2*qrMargin {
			color := term.White
			if code.Black(x-qrMargin, y-qrMargin) {
				color = term.Black
			}
			c.Dots(x*scale, y*scale, scale, scale, color)
		}
	}
}

// drawArrivals has the latest first, so that everyone sees their own name come.
func drawArrivals(c *term.Canvas, entrants []domain.Entrant) {
	if len(entrants) == 0 {
		c.Center(c.Height/3, term.Dim, "Names appear here as they arrive.")
		return
	}
	entrants = slices.SortedFunc(slices.Values(entrants), func(a, b domain.Entrant) int { return cmp.Compare(b.Number, a.Number) })
	rows := []term.Line{nil}
	for i, entrant := range entrants {
		color := term.Hue(entrant.Number)
		tag := term.Say(color.Solid(), "▐").And(color.Filled().Heavy(), entrant.Name).And(color.Solid(), "▌")
		if !entrant.Present {
			tag = term.Say(term.Dim, " "+entrant.Name+" ")
		}
		if last := len(rows) - 1; rows[last].Width()+tag.Width() <= c.Width-2 {
			rows[last] = append(rows[last], tag...)
		} else if len(rows) < c.Height-1 {
			rows = append(rows, tag)
		} else {
			rows = append(rows, term.Say(term.Dim, fmt.Sprintf("and %d more", len(entrants)-i)))
			break
		}
	}
	for i, row := range rows[:min(len(rows), c.Height)] {
		row.Center(c, i*max(1, min(2, c.Height/len(rows))))
	}
}
