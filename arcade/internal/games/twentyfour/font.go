package twentyfour

import (
	"strings"

	"example.com/arcade/arcade/internal/term"
)

// font has a picture, in rows of dots, for each character and for the whole word "10".
type font map[string][]string

const fontHeight = 7

var (
	boldFont = newFont("0 1 2 3 4 5 6 7 8 9 10 A J Q K T + - * / ( ) =",
		".#####. .## .#####. .#####. ...###. ####### ..####. ####### .#####. .#####. ##..####. ..###.. ...#### .#####. ##...## ###### ..... ..... ..... ...## .## ##. .....",
		"##...## ### ##...## ##...## ..####. ##..... .##.... .....## ##...## ##...## ##.##..## .##.##. .....## ##...## ##..##. ..##.. ..#.. ..... #...# ...## ##. .## .....",
		"##...## .## .....## .....## .##.##. ######. ##..... ....##. ##...## ##...## ##.##..## ##...## .....## ##...## ##.##.. ..##.. ..#.. ..... .#.#. ..##. ##. .## #####",
		"##...## .## ...###. ...###. ##..##. .....## ######. ...##.. .#####. .###### ##.##..## ##...## .....## ##...## ####... ..##.. ##### ##### ..#.. ..#.. ##. .## .....",
		"##...## .## .###... .....## ####### .....## ##...## ..##... ##...## .....## ##.##..## ####### ##...## ##.#.## ##.##.. ..##.. ..#.. ..... .#.#. .##.. ##. .## #####",
		"##...## .## ##..... ##...## ....##. ##...## ##...## ..##... ##...## ....##. ##.##..## ##...## ##...## ##..##. ##..##. ..##.. ..#.. ..... #...# ##... ##. .## .....",
		".#####. .## ####### .#####. ....##. .#####. .#####. ..##... .#####. .####.. ##..####. ##...## .#####. .###.## ##...## ..##.. ..... ..... ..... ##... .## ##. .....")
	thinFont = newFont("0 1 2 3 4 5 6 7 8 9 10 A J Q K T + - * / ( ) =",
		".##. .# .##. ###. #..# #### .##. #### .##. .##. #..##. .##. ..## .##. #..# ### ... ... ... ..# .# #. ...",
		"#..# ## #..# ...# #..# #... #... ...# #..# #..# #.#..# #..# ...# #..# #..# .#. ... ... ... ..# #. .# ...",
		"#..# .# ...# ...# #..# ###. #... ...# #..# #..# #.#..# #..# ...# #..# #.#. .#. .#. ... #.# .#. #. .# ###",
		"#..# .# ..#. .##. #### ...# ###. ..#. .##. .### #.#..# #### ...# #..# ##.. .#. ### ### .#. .#. #. .# ...",
		"#..# .# .#.. ...# ...# ...# #..# .#.. #..# ...# #.#..# #..# ...# #..# #.#. .#. .#. ... #.# .#. #. .# ###",
		"#..# .# #... ...# ...# ...# #..# .#.. #..# ...# #.#..# #..# #..# #.#. #..# .#. ... ... ... #.. #. .# ...",
		".##. .# #### ###. ...# ###. .##. .#.. .##. .##. #..##. #..# .##. .#.# #..# .#. ... ... ... #.. .# #. ...")
	suitFont = newFont("♠ ♥ ♣ ♦",
		"...#... .##.##. ..###.. ...#...",
		"..###.. ####### ..###.. ..###..",
		".#####. ####### ##.#.## .#####.",
		"####### ####### ####### #######",
		"####### .#####. ##.#.## .#####.",
		"...#... ..###.. ...#... ..###..",
		"..###.. ...#... ..###.. ...#...")
	smallSuitFont = newFont("♠ ♥ ♣ ♦",
		"..#.. ##.## .###. ..#..",
		".###. ##### .###. .###.",
		"##### ##### ##### #####",
		"##### .###. ##### .###.",
		"..#.. ..#.. ..#.. ..#..")
)

func newFont(names string, rows ...string) font {
	f, order := font{}, strings.Fields(names)
	for _, row := range rows {
		for i, dots := range strings.Fields(row) {
			f[order[i]] = append(f[order[i]], dots)
		}
	}
	return f
}

// lettering is text in large type. With no rows, it cannot be drawn.
type lettering struct {
	rows  []string
	scale int
}

// set gives no rows if the font lacks a character.
func (f font) set(text string, scale int) lettering {
	if whole, known := f[text]; known || text == "" {
		return lettering{whole, scale}
	}
	rows := make([]string, fontHeight)
	for i, r := range text {
		glyph, known := f[string(r)]
		if !known {
			return lettering{}
		}
		for row := range rows {
			rows[row] += strings.Repeat(".", min(i, 1)) + glyph[row]
		}
	}
	return lettering{rows, scale}
}

// largest sets text as large as fits a width, up to a scale. Scale 0 is the thin font.
func largest(text string, scale, width int) lettering {
	for ; scale > 0; scale-- {
		if l := boldFont.set(text, scale); l.width() <= width {
			return l
		}
	}
	if l := thinFont.set(text, 1); l.width() <= width {
		return l
	}
	return lettering{}
}

func (l lettering) width() int {
	if l.rows == nil {
		return 0
	}
	return len(l.rows[0]) * l.scale
}

// height is in dots, of which a row has two. In ASCII a dot takes a whole row.
func (l lettering) height(c *term.Canvas) int {
	if c.ASCII() {
		return 2 * len(l.rows) * ((l.scale + 1) / 2)
	}
	return len(l.rows) * l.scale
}

// draw starts at a dot, so y counts half rows.
func (l lettering) draw(c *term.Canvas, x, y int, ink term.Style) {
	if painted(c) {
		c.Sprite(x, y, l.scale, map[rune]term.Style{'#': ink}, l.rows...)
		return
	}
	// Blocks that are drawn as text take the terminal's own ink, which reads on any background.
	height := l.height(c)
	dot := func(column, at int) int {
		if at < y || at >= y+height || l.rows[(at-y)*len(l.rows)/height][column/l.scale] != '#' {
			return 0
		}
		return 1
	}
	for row := y / 2; 2*row < y+height; row++ {
		for column := range l.width() {
			top, bottom := dot(column, 2*row), dot(column, 2*row+1)
			if c.ASCII() && bottom == 1 {
				c.Text(x+column, row, ink, "#")
			} else if !c.ASCII() && top+bottom > 0 {
				c.Text(x+column, row, ink, [...]string{1: "▀", "▄", "█"}[top+2*bottom])
			}
		}
	}
}

// painted reports whether felt and cards are surfaces. Otherwise they are outlines.
func painted(c *term.Canvas) bool { return c.Rich() && !c.ASCII() }
