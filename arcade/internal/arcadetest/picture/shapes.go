package picture

import (
	"image"
	"image/color"
	"image/draw"
	"strings"
)

// Terminals draw blocks and lines themselves, so that they join. Each block
// has a bit for each quarter: top left, top right, bottom left, bottom right.
var blocks = map[rune]uint8{
	'█': 0b1111, '▀': 0b1100, '▄': 0b0011, '▌': 0b1010, '▐': 0b0101, '▘': 0b1000, '▝': 0b0100, '▖': 0b0010,
	'▗': 0b0001, '▛': 0b1110, '▜': 0b1101, '▙': 0b1011, '▟': 0b0111, '▚': 0b1001, '▞': 0b0110,
}

// lines has the arms that leave a cell's middle: left, right, up and down.
var lines = map[rune]string{'─': "lr", '━': "lr", '│': "ud", '┃': "ud", '├': "udr", '┤': "udl", '╭': "rd", '╮': "ld", '╰': "ru", '╯': "lu"}

var (
	shades  = map[rune]float64{'░': 0.25, '▒': 0.5, '▓': 0.75}
	squares = map[rune]uint32{
		'🟩': 0x78b159, '🟨': 0xfdcb58, '🟥': 0xdd2e44, '🟧': 0xf4900c, '🟦': 0x55acee, '🟪': 0xaa8ed6, '🟫': 0xc1694f,
		'⬛': 0x31373d, '⬜': 0xe6e7e8,
	}
)

// drawShape reports false for a character that the font should draw.
func drawShape(out *image.RGBA, box image.Rectangle, r rune, ink, paper color.RGBA) bool {
	low, high := box.Min, box.Max
	middle := low.Add(box.Size().Div(2))
	switch {
	case blocks[r] != 0:
		for quarter, corner := range []image.Point{high, {low.X, high.Y}, {high.X, low.Y}, low} {
			if blocks[r]&(1<<quarter) != 0 {
				fill(out, image.Rectangle{middle, corner}.Canon(), ink)
			}
		}
	case r >= '▁' && r <= '▇':
		fill(out, image.Rect(low.X, high.Y-int(r-'▁'+1)*cellHeight/8, high.X, high.Y), ink)
	case r >= '▉' && r <= '▏':
		fill(out, image.Rect(low.X, low.Y, low.X+int('▏'-r+1)*cellWidth/8, high.Y), ink)
	case lines[r] != "":
		dot := image.Rect(0, 0, 1, 1).Add(middle)
		if r == '━' || r == '┃' {
			dot = dot.Inset(-1)
		}
		ends := []image.Point{{low.X - middle.X, 0}, {high.X - middle.X, 0}, {0, low.Y - middle.Y}, {0, high.Y - middle.Y}}
		for _, arm := range lines[r] {
			fill(out, dot.Union(dot.Add(ends[strings.IndexRune("lrud", arm)])).Intersect(box), ink)
		}
	case shades[r] != 0:
		fill(out, box, mix(paper, ink, shades[r]))
	case squares[r] != 0:
		fill(out, box.Inset(1), rgb(squares[r]))
	default:
		return false
	}
	return true
}

func fill(out *image.RGBA, box image.Rectangle, c color.RGBA) {
	draw.Draw(out, box, image.NewUniform(c), image.Point{}, draw.Src)
}

func mix(from, to color.RGBA, share float64) color.RGBA {
	channel := func(a, b uint8) uint8 { return uint8(float64(a)*(1-share) + float64(b)*share) }
	return color.RGBA{channel(from.R, to.R), channel(from.G, to.G), channel(from.B, to.B), 255}
}
