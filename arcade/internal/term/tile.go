package term

import "strings"

// Tile is a rectangle of dots with a number on it. Y and Height count half rows.
// Plain text is in the very middle only of a tile that has an odd number of whole rows.
type Tile struct{ X, Y, Width, Height int }

// Grown is the tile with more on every side, or less.
func (t Tile) Grown(across, down int) Tile {
	return Tile{t.X - across, t.Y - down, t.Width + 2*across, t.Height + 2*down}
}

// Row is the one in the middle.
func (t Tile) Row() int { return (t.Y + t.Height/2) / 2 }

// Fill colours the tile, and rounds a large one's corners.
func (t Tile) Fill(c *Canvas, color Style) {
	const leastRounded = 11
	if c.Rich() && !c.ASCII() && min(t.Width, t.Height) >= leastRounded {
		c.Dots(t.X, t.Y+1, 1, t.Height-2, color)
		c.Dots(t.X+t.Width-1, t.Y+1, 1, t.Height-2, color)
		t = t.Grown(-1, 0)
	}
	t.FillSquare(c, color)
}

// FillSquare leaves the corners square. ASCII has no half rows, and leaves them out.
func (t Tile) FillSquare(c *Canvas, color Style) {
	if !c.Rich() && isSurface(color) {
		return
	}
	top, end := (t.Y+1)/2, (t.Y+t.Height)/2
	if c.Color() {
		c.Paper(t.X, top, t.Width, end-top, color)
	} else {
		c.Fill(t.X, top, t.Width, end-top, color.Filled(), ' ')
	}
	if !c.ASCII() {
		c.Dots(t.X, t.Y, t.Width, 2*top-t.Y, color)
		c.Dots(t.X, 2*end, t.Width, t.Y+t.Height-2*end, color)
	}
}

// Label writes a number in the middle, as large as fits.
func (t Tile) Label(c *Canvas, style Style, number string) {
	for _, font := range tileFonts {
		if !c.ASCII() && font.fits(t, number) {
			font.draw(c, t, style, number)
			return
		}
	}
	t.Write(c, style, number)
}

// Write puts text of the usual size in the middle.
func (t Tile) Write(c *Canvas, style Style, text string) {
	// With 16 colours, many terminals show bold black as grey.
	if c.Rich() {
		style = style.Heavy()
	}
	c.Text(t.X+(t.Width-Width(text)+1)/2, t.Row(), style, text)
}

// tileFont has the tileCharacters side by side, with a space after each.
type tileFont struct {
	// margin is the dots that it needs above and below.
	margin int
	rows   []string
}

const tileCharacters = "0123456789?"

// pitch is the dots from one character to the next.
func (f tileFont) pitch() int { return (len(f.rows[0]) + 1) / len(tileCharacters) }

func (f tileFont) fits(t Tile, number string) bool {
	return !strings.ContainsFunc(number, notOnTiles) &&
		len(number)*f.pitch() < t.Width && len(f.rows)+2*f.margin <= t.Height
}

func notOnTiles(r rune) bool { return !strings.ContainsRune(tileCharacters, r) }

// draw uses characters and not dots, so that a Filled style gives them its own black or white.
func (f tileFont) draw(c *Canvas, t Tile, style Style, number string) {
	pitch := f.pitch()
	left, top := t.X+(t.Width-len(number)*pitch+1)/2, t.Y+(t.Height-len(f.rows))/2
	dot := func(column, y int) int {
		if y < top || y >= top+len(f.rows) || f.rows[y-top][column] != '#' {
			return 0
		}
		return 1
	}
	for i, r := range number {
		from := strings.IndexRune(tileCharacters, r) * pitch
		for row := top / 2; 2*row < top+len(f.rows); row++ {
			for x := range pitch - 1 {
				c.Text(left+i*pitch+x, row, style, [...]string{"", "▀", "▄", "█"}[dot(from+x, 2*row)+2*dot(from+x, 2*row+1)])
			}
		}
	}
}

// tileFonts has the largest first.
var tileFonts = [...]tileFont{
	{2, []string{
		".####. ..##.. .####. .####. ##..## ###### .####. ###### .####. .####. .####.",
		"##..## .###.. ##..## ##..## ##..## ##.... ##..## ....## ##..## ##..## ##..##",
		"##..## ####.. ....## ....## ##..## ##.... ##.... ....## ##..## ##..## ....##",
		"##..## ..##.. ....## ....## ##..## #####. ##.... ...##. ##..## ##..## ...##.",
		"##..## ..##.. ...##. ..###. ###### ....## #####. ...##. .####. .##### ..##..",
		"##..## ..##.. ..##.. ....## ....## ....## ##..## ..##.. ##..## ....## ..##..",
		"##..## ..##.. .##... ....## ....## ....## ##..## ..##.. ##..## ....## ......",
		"##..## ..##.. ##.... ##..## ....## ##..## ##..## ..##.. ##..## ##..## ..##..",
		".####. ###### ###### .####. ....## .####. .####. ..##.. .####. .####. ..##..",
	}},
	{2, []string{
		".##. ..#. .##. ###. #..# #### .##. #### .##. .##. .##.",
		"#..# .##. #..# ...# #..# #... #... ...# #..# #..# #..#",
		"#..# ..#. ...# ...# #..# ###. #... ...# #..# #..# ...#",
		"#..# ..#. ..#. .##. #### ...# ###. ..#. .##. .### ..#.",
		"#..# ..#. .#.. ...# ...# ...# #..# ..#. #..# ...# .#..",
		"#..# ..#. #... ...# ...# #..# #..# .#.. #..# ...# ....",
		".##. .### #### ###. ...# .##. .##. .#.. .##. .##. .#..",
	}},
	{1, []string{
		"### .#. ### ### #.# ### ### ### ### ### ###",
		"#.# ##. ..# ..# #.# #.. #.. ..# #.# #.# ..#",
		"#.# .#. ### .## ### ### ### ..# ### ### .##",
		"#.# .#. #.. ..# ..# ..# #.# .#. #.# ..# ...",
		"### ### ### ### ..# ### ### .#. ### ### .#.",
	}},
}
