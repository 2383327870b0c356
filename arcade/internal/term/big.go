package term

import (
	"strconv"
	"unicode"
)

// BigHeight is the rows that large text takes.
const BigHeight = 3

// Big draws large text centred on a column. Text that is too wide, or has a
// character that the font lacks, is drawn at its usual size, as it is in ASCII.
func Big(c *Canvas, middle, y, limit int, style Style, text string) {
	width, drawable := -1, !c.ASCII()
	for _, r := range text {
		glyph, known := bigGlyph(r)
		width, drawable = width+Width(glyph[0])+1, drawable && known
	}
	if !drawable || width > limit {
		text = Clip(text, limit)
		c.Text(middle-Width(text)/2, y+1, style, text)
		return
	}
	for row := range BigHeight {
		x := middle - width/2
		for _, r := range text {
			glyph, _ := bigGlyph(r)
			x = c.Text(x, y+row, style, glyph[row]) + 1
		}
	}
}

// BigNumber is Big for a number.
func BigNumber(c *Canvas, middle, y int, style Style, n int) {
	Big(c, middle, y, c.Width, style, strconv.Itoa(n))
}

func bigGlyph(r rune) (glyph [BigHeight]string, known bool) {
	if r >= '0' && r <= '9' {
		return bigDigits[r-'0'], true
	}
	glyph, known = bigLetters[unicode.ToUpper(r)]
	return glyph, known
}

var bigDigits = [10][BigHeight]string{
	{"█▀█", "█ █", "▀▀▀"},
	{"▄█ ", " █ ", "▀▀▀"},
	{"▀▀█", "█▀▀", "▀▀▀"},
	{"▀▀█", " ▀█", "▀▀▀"},
	{"█ █", "▀▀█", "  ▀"},
	{"█▀▀", "▀▀█", "▀▀▀"},
	{"█▀▀", "█▀█", "▀▀▀"},
	{"▀▀█", " ▄▀", " ▀ "},
	{"█▀█", "█▀█", "▀▀▀"},
	{"█▀█", "▀▀█", "▀▀▀"},
}

var bigLetters = map[rune][BigHeight]string{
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
