package tui

import (
	"strconv"

	"example.com/arcade/arcade/internal/domain"
	"example.com/arcade/arcade/internal/term"
)

// The least rows of a podium with plain scores, and of one with large scores and a trophy.
const smallPodium, largePodium = 5, 14

// drawPodium stands the first three of a board on the bottom edge of a canvas.
func drawPodium(c *term.Canvas, top []domain.Entry, me domain.PlayerID) {
	width, lowest, rise := min(c.Width/3, 20), 1, 1
	large := c.Height >= largePodium
	if large {
		width, lowest, rise = c.Width/3, 4, 1+(c.Height-largePodium)/4
	}
	width-- // a gap keeps the steps apart where they have one colour
	for i, rank := range [...]int{2, 1, 3} {
		place := c.Part((c.Width-3*width-2)/2+i*(width+1), 0, width, c.Height)
		height := lowest + (3-rank)*rise
		if rank <= len(top) {
			height = lowest + max(0, 3-top[rank-1].Rank)*rise // a league's ranks can be shared
		}
		y := c.Height - height
		if rank > len(top) {
			place.Fill(0, y, width, height, term.Faint, '░')
			continue
		}
		entry, medal := top[rank-1], term.Medal(top[rank-1].Rank)
		place.Fill(0, y, width, height, medal.Filled(), ' ')
		if large && c.Color() {
			term.Big(place, width/2, y+1, width, medal.Filled(), strconv.Itoa(entry.Score))
		} else {
			place.Center(y+(height-1)/2, medal.Filled().Heavy(), strconv.Itoa(entry.Score))
		}
		ink := medal.Heavy()
		if entry.Player == me {
			ink = term.Good
		}
		place.Center(y-1, ink, term.Clip(entry.Name, width-1))
		switch {
		case entry.Rank != 1:
		case large:
			trophy.draw(place, (width-figureSide)/2, y-1-figureSide/2, 1)
		default:
			place.Center(y-2, term.Gold, "★ ★ ★")
		}
	}
}
