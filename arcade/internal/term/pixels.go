package term

// Dot colours half a cell, which is about square: y counts half rows. Without
// colour a dot is on or off, and a surface is off.
func (c *Canvas) Dot(x, y int, color Style) {
	if y < 0 || !c.holds(x, y/2) {
		c.clipped = true
		return
	}
	halves := c.halves(c.row(y / 2)[c.left+x])
	if halves[y%2] = color.ink(); !c.Rich() && isSurface(color) {
		halves[y%2] = Plain
	}
	c.put(x, y/2, c.join(halves[0], halves[1]))
}

// Dots colours a rectangle of them.
func (c *Canvas) Dots(x, y, width, height int, color Style) {
	for row := range height {
		for column := range width {
			c.Dot(x+column, y+row, color)
		}
	}
}

// Sprite draws rows of letters as squares of dots, scale on a side. A letter
// with no colour leaves what is there.
func (c *Canvas) Sprite(x, y, scale int, colors map[rune]Style, rows ...string) {
	for row, letters := range rows {
		for column, letter := range []rune(letters) {
			if color, drawn := colors[letter]; drawn {
				c.Dots(x+column*scale, y+row*scale, scale, scale, color)
			}
		}
	}
}

func isSurface(color Style) bool { return color.ink() >= Surface && color.ink() <= Card }

// halves are the colours of a cell's top and bottom.
func (c *Canvas) halves(value cell) [2]Style {
	style := value.style()
	is := func(block rune) bool { return style&solid != 0 && value.glyph() == cell(c.Charset.substitute(block)) }
	switch {
	case style&filled != 0, is('█'):
		return [2]Style{style.ink(), style.ink()}
	case is('▀'):
		return [2]Style{style.ink(), style.paper()}
	case is('▄'):
		return [2]Style{style.paper(), style.ink()}
	}
	return [2]Style{style.paper(), style.paper()}
}

func (c *Canvas) join(top, bottom Style) cell {
	block := func(glyph rune, ink, paper Style) cell {
		return c.newCell(cell(c.Charset.substitute(glyph)), ink.Solid().On(paper))
	}
	switch {
	case top == bottom && (top == Plain || c.Color()):
		// Paper reaches a cell's very edges, which a block does not in every font.
		return c.newCell(' ', Plain.On(top))
	case top == Plain:
		return block('▄', bottom, Plain)
	case bottom == Plain || c.Color():
		return block('▀', top, bottom)
	}
	return block('█', top, Plain)
}
