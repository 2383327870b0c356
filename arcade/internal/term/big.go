package term

import (
	"strconv"
	"unicode"
)

// The rows that large text takes.
const (
	BigHeight  = 3
	HugeHeight = 5
)

// BigWidth is the columns that Big takes, and Huge twice as many; 0 if the font lacks a character.
func BigWidth(text string) int {
	width := -1
	for _, r := range text {
		glyph, known := bigGlyph(r)
		if !known {
			return 0
		}
		width += Width(glyph[0]) + 1
	}
	return max(0, width)
}

// Huge is Big at twice the size. What does not fit is drawn as Big, in the middle of its rows.
func Huge(c *Canvas, middle, y, limit int, style Style, text string) {
	width := 2 * BigWidth(text)
	if width == 0 || width > limit || c.ASCII() {
		Big(c, middle, y+1, limit, style, text)
		return
	}
	x := middle - width/2
	for _, r := range text {
		glyph, _ := bigGlyph(r)
		for row, blocks := range glyph {
			for column, block := range []rune(blocks) {
				if block == '█' || block == '▀' {
					c.Text(x+2*column, y+2*row, style, "██")
				}
				if block == '█' || block == '▄' {
					c.Text(x+2*column, y+2*row+1, style, "██")
				}
			}
		}
		x += 2 * (Width(glyph[0]) + 1)
	}
}

// Big draws large text centred on a column. Text that is too wide, or has a
// character that the font lacks, is drawn at its usual size, as it is in ASCII.
func Big(c *Canvas, middle, y, limit int, style Style, text string) {
	width := BigWidth(text)
	if width == 0 || width > limit || c.ASCII() {
		c.Around(middle, y+1, style, Clip(text, limit))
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
	'+': {" ▄ ", "▀█▀", "   "},
	'!': {"█", "▀", "▀"},
	'?': {"▀▀█", " ▀ ", " ▀ "},
	'*': {"▄ ▄", "▄▀▄", "   "},
	'(': {"▄▀", "█ ", " ▀"},
	')': {"▀▄", " █", "▀ "},
	'/': {"  █", "▄▀ ", "▀  "},
}
