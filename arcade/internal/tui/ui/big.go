package ui

import (
	"strconv"
	"unicode"

	"example.com/arcade/arcade/internal/canvas"
)

// BigHeight is the rows that large text takes.
const BigHeight = 3

// Big draws large text centred on a column. Text that is too wide, or has a
// character that the font lacks, is drawn at its usual size, as it is in ASCII.
func Big(c *canvas.Canvas, middle, y, limit int, style canvas.Style, text string) {
	width, drawable := -1, !c.ASCII()
	for _, r := range text {
		glyph, known := bigFont[unicode.ToUpper(r)]
		width, drawable = width+canvas.Width(glyph[0])+1, drawable && known
	}
	if !drawable || width > limit {
		text = canvas.Clip(text, limit)
		c.Text(middle-canvas.Width(text)/2, y+1, style, text)
		return
	}
	for row := range BigHeight {
		x := middle - width/2
		for _, r := range text {
			x = c.Text(x, y+row, style, bigFont[unicode.ToUpper(r)][row]) + 1
		}
	}
}

// BigNumber is Big for a number, without an allocation.
func BigNumber(c *canvas.Canvas, middle, y int, style canvas.Style, n int) {
	var buffer [20]byte
	digits := strconv.AppendInt(buffer[:0], int64(max(n, 0)), 10)
	if c.ASCII() {
		c.Number(middle-len(digits)/2, y+1, style, n)
		return
	}
	const pitch = 4
	for i, digit := range digits {
		for row, text := range bigFont[rune(digit)] {
			c.Text(middle-len(digits)*pitch/2+1+i*pitch, y+row, style, text)
		}
	}
}

var bigFont = map[rune][BigHeight]string{
	'0': {"█▀█", "█ █", "▀▀▀"},
	'1': {"▄█ ", " █ ", "▀▀▀"},
	'2': {"▀▀█", "█▀▀", "▀▀▀"},
	'3': {"▀▀█", " ▀█", "▀▀▀"},
	'4': {"█ █", "▀▀█", "  ▀"},
	'5': {"█▀▀", "▀▀█", "▀▀▀"},
	'6': {"█▀▀", "█▀█", "▀▀▀"},
	'7': {"▀▀█", " ▄▀", " ▀ "},
	'8': {"█▀█", "█▀█", "▀▀▀"},
	'9': {"█▀█", "▀▀█", "▀▀▀"},
	'A': {"▄▀▀▄", "█▀▀█", "▀  ▀"},
	'B': {"█▀▀▄", "█▀▀▄", "▀▀▀ "},
	'C': {"▄▀▀▀", "█   ", " ▀▀▀"},
	'D': {"█▀▀▄", "█  █", "▀▀▀ "},
	'E': {"█▀▀▀", "█▀▀ ", "▀▀▀▀"},
	'F': {"█▀▀▀", "█▀▀ ", "▀   "},
	'G': {"▄▀▀▀", "█ ▀█", " ▀▀▀"},
	'H': {"█  █", "█▀▀█", "▀  ▀"},
	'I': {"▀█▀", " █ ", "▀▀▀"},
	'J': {"  █", "▄ █", " ▀ "},
	'K': {"█ ▄▀", "█▀▄ ", "▀  ▀"},
	'L': {"█   ", "█   ", "▀▀▀▀"},
	'M': {"█▄ ▄█", "█ ▀ █", "▀   ▀"},
	'N': {"█▄ █", "█ ▀█", "▀  ▀"},
	'O': {"▄▀▀▄", "█  █", " ▀▀ "},
	'P': {"█▀▀▄", "█▀▀ ", "▀   "},
	'Q': {"▄▀▀▀▄", "█  ▄▀", " ▀▀ ▀"},
	'R': {"█▀▀▄", "█▀█ ", "▀  ▀"},
	'S': {"▄▀▀▀", " ▀▀▄", "▀▀▀ "},
	'T': {"▀▀█▀▀", "  █  ", "  ▀  "},
	'U': {"█  █", "█  █", " ▀▀ "},
	'V': {"█   █", "▀▄ ▄▀", "  ▀  "},
	'W': {"█   █", "█▄▀▄█", "▀   ▀"},
	'X': {"▀▄ ▄▀", " ▄▀▄ ", "▀   ▀"},
	'Y': {"▀▄ ▄▀", "  █  ", "  ▀  "},
	'Z': {"▀▀▀█", "▄▀▀ ", "▀▀▀▀"},
	' ': {"  ", "  ", "  "},
	'-': {"   ", "▀▀▀", "   "},
}
