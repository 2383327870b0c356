package term

import "strconv"

// colorCode is 0 for the terminal's own colour, 16 to 255 for one of xterm's, or one of the basic 16 below.
type colorCode uint16

const (
	black colorCode = 256 + iota
	red
	green
	yellow
	blue
	magenta
	cyan
	white
	// bright is added to a basic colour, as in its SGR code.
	bright = 60
)

// attributes has the bit of each one's SGR code.
type attributes uint8

const (
	bold      attributes = 1 << 1
	faint     attributes = 1 << 2
	underline attributes = 1 << 4
	reverse   attributes = 1 << 7
)

// pen is what a terminal writes with.
type pen struct {
	ink, paper colorCode
	attributes attributes
}

// blankLike reports whether a blank looks the same from both pens.
func (p pen) blankLike(other pen) bool {
	return p == other || p.paper == other.paper && (p.attributes|other.attributes)&(underline|reverse) == 0
}

// forBlank is the pen nearest to p that writes a blank as another does.
func (p pen) forBlank(other pen) pen {
	if p.blankLike(other) {
		return p
	}
	if p.paper = other.paper; other.paper != 0 && p.blankLike(other) {
		return p
	}
	return other
}

// changeTo appends the SGR sequence that says only what differs.
func (p pen) changeTo(out []byte, to pen) []byte {
	switch to {
	case p:
		return out
	case pen{}:
		return append(out, "\x1b[m"...)
	}
	out = append(out, "\x1b["...)
	// Old terminals can turn things off only all at once.
	if p.attributes&^to.attributes != 0 || p.ink != 0 && to.ink == 0 || p.paper != 0 && to.paper == 0 {
		p, out = pen{}, append(out, "0;"...)
	}
	for code := range byte(8) {
		if to.attributes&^p.attributes&(1<<code) != 0 {
			out = append(out, '0'+code, ';')
		}
	}
	if to.ink != p.ink {
		out = to.ink.appendTo(out, 30)
	}
	if to.paper != p.paper {
		out = to.paper.appendTo(out, 40)
	}
	out[len(out)-1] = 'm'
	return out
}

// appendTo writes the colour as an ink, whose codes start at 30, or as a paper, at 40.
func (c colorCode) appendTo(out []byte, first int64) []byte {
	if c >= black {
		return append(strconv.AppendInt(out, first+int64(c-black), 10), ';')
	}
	out = append(strconv.AppendInt(out, first+8, 10), ";5;"...)
	return append(strconv.AppendInt(out, int64(c), 10), ';')
}
