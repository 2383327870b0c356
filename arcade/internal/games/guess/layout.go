package guess

import (
	"strconv"

	"example.com/arcade/arcade/internal/term"
)

const (
	leastPanel, mostPanel = 19, 34
	// footerRows are under a grid that has no panel, for the news and the notes.
	footerRows = 2
)

// layout is where the parts of a sheet go. Beside the grid is a panel; where
// there is no room for one, a line goes above the grid and a footer below.
type layout struct {
	grid
	// rows is the tries in sight, which are fewer than allowed only in a long custom game.
	rows int
	// numbered is for rows that touch, which are hard to count.
	numbered bool
	panel    *term.Canvas
	// newsRow is under the grid and the panel.
	newsRow int
}

// layOut finds the largest tiles with which some tries are all in sight.
func layOut(c *term.Canvas, digits, tries int) layout {
	numbers := len(strconv.Itoa(tries)) + 1
	for rows := tries; rows > 0; rows-- {
		for _, size := range tileSizes {
			for form := inWords; form <= inShort && size.suits(c); form++ {
				// Large tiles are not worth the words.
				if form == inShort && size.pitch > 2 || form == inColumns && size.large() {
					continue
				}
				l := layout{grid: grid{c: c, tileSize: size, form: form, digits: digits}, rows: rows}
				if l.placeWithPanel(numbers) || l.placeAlone(numbers) {
					return l
				}
			}
		}
	}
	return layout{grid: grid{c: c}}
}

// headings is the rows that the feedback needs above the grid.
func (l *layout) headings() int {
	if l.form == inColumns {
		return 1
	}
	return 0
}

func (l *layout) placeWithPanel(numbers int) bool {
	const leastHeight = 17
	if l.numbered = l.pitch == 1; !l.numbered {
		numbers = 0
	}
	c, gap := l.c, max(2, l.pitch-1)
	width := min(mostPanel, c.Width-2-numbers-l.fullWidth()-gap)
	height := l.height(l.rows)
	if width < leastPanel || height+1 > c.Height || l.form != inWords {
		return false
	}
	width -= (width + 1) % 5 // the pad has five keys in a row
	panelHeight := min(c.Height-1, max(height, leastHeight))
	top := (c.Height - panelHeight - 1) / 2
	l.x, l.y = (c.Width+numbers-l.fullWidth()-gap-width)/2, top+(panelHeight-height)/2
	l.panel = c.Part(l.x+l.fullWidth()+gap, top, width, panelHeight)
	l.newsRow = min(top+panelHeight+1, c.Height-1)
	return true
}

func (l *layout) placeAlone(numbers int) bool {
	c, height := l.c, 1+l.headings()+l.height(l.rows)+footerRows
	if l.fullWidth() > c.Width || height > c.Height {
		return false
	}
	l.x, l.y = (c.Width-l.fullWidth()+1)/2, (c.Height-height)/2+1+l.headings()
	if l.numbered = l.pitch == 1 && l.fullWidth()+numbers <= c.Width; l.numbered {
		l.x = (c.Width - l.fullWidth() + numbers) / 2
	}
	return true
}
