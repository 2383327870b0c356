package term

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/width"
)

// Charset is the characters that a terminal is sent.
type Charset uint8

const (
	// Unicode sends everything.
	Unicode Charset = iota
	// ASCIIDrawing keeps letters, but draws in ASCII: in some East Asian
	// locales box and block characters are twice as wide.
	ASCIIDrawing
	// ASCIIOnly is for terminals that know nothing else.
	ASCIIOnly
)

func (s Charset) substitute(r rune) rune {
	if s == Unicode || r < utf8.RuneSelf {
		return r
	}
	if plain, ok := asciiFor[r]; ok {
		return plain
	}
	if s == ASCIIDrawing {
		return r
	}
	// The stand-in is as wide as the original, which keeps tables aligned.
	return [...]rune{0, '?', wideUnknown}[runeWidth(r)]
}

// wideUnknown is two cells wide, and is sent as "??".
const wideUnknown = '？'

var asciiFor = map[rune]rune{
	'─': '-', '╌': '.', '│': '|', '╎': ':', '╭': '+', '╮': '+', '╰': '+', '╯': '+', '━': '=',
	'█': '@', '▓': 'o', '▒': '#', '░': ':', '▀': '"', '▄': '_', '●': '*', '○': 'o', '·': '-',
	'…': '.', '←': '<', '→': '>', '↑': '^', '↓': 'v', '◄': '<', '►': '>', '▲': '^', '▼': 'v',
	'♥': '*', '♡': '.', '♠': '^', '♦': '+', '♣': '&', '×': 'x', '÷': '/', '✓': '+', '✗': 'x',
	'★': '*', '▐': '[', '▌': ']', '■': '#', '□': '.', '◆': '*', '•': '.', '°': '\'', '┃': '|', '├': '+', '┤': '+',
}

// isDrawing reports the characters that every UTF-8 terminal shows in one cell.
func isDrawing(r rune) bool {
	return r >= ' ' && r < 0x7f || r >= '─' && r <= '◯' || r == '·' || r == '°' || r == '•'
}

func isMark(r rune) bool { return unicode.In(r, unicode.Mn, unicode.Me) }

func runeWidth(r rune) int {
	if isDrawing(r) {
		return 1
	}
	return lookUpWidth(r)
}

func lookUpWidth(r rune) int {
	if r >= '←' && r <= '↓' {
		return 1
	}
	if isMark(r) || !unicode.IsGraphic(r) {
		return 0
	}
	if kind := width.LookupRune(r).Kind(); kind == width.EastAsianWide || kind == width.EastAsianFullwidth {
		return 2
	}
	return 1
}

// Visible puts "?" for each typed character that a terminal may not be able to
// show, such as a private one, so that the player can see it and rub it out.
func Visible(typed string) string {
	return strings.Map(func(r rune) rune {
		if !unicode.IsGraphic(r) {
			return '?'
		}
		return r
	}, typed)
}

// Width is how many cells text takes.
func Width(text string) int {
	total := 0
	for _, r := range text {
		total += runeWidth(r)
	}
	return total
}

// Clip cuts text to at most a width, and shows that it did.
func Clip(text string, limit int) string {
	if len(text) <= limit || Width(text) <= limit {
		return text
	}
	if limit < 1 {
		return ""
	}
	head, _ := cut(text, limit-1)
	return head + "…"
}

func cut(text string, limit int) (head, rest string) {
	for i, r := range text {
		if limit -= runeWidth(r); limit < 0 {
			return text[:i], text[i:]
		}
	}
	return text, ""
}

// Wrap breaks text into lines of at most a width, at spaces where it can.
func Wrap(text string, limit int) []string {
	var lines []string
	for {
		head, rest := cut(text, max(limit, 2))
		if rest == "" {
			return append(lines, head)
		}
		if space := strings.LastIndexByte(head, ' '); space > 0 && rest[0] != ' ' {
			head, rest = text[:space], text[space:]
		}
		lines, text = append(lines, strings.TrimRight(head, " ")), strings.TrimLeft(rest, " ")
	}
}

// clusters are the glyphs that one terminal has been sent and that do not fit a cell.
type clusters []string

const maxClusterBytes = 16

func (cs *clusters) glyphOf(r rune) cell {
	if cell(r) <= glyphMask {
		return cell(r)
	}
	return cs.add(string(r), '?')
}

func (cs *clusters) extend(glyph cell, mark rune) cell {
	base := cs.appendGlyph(nil, glyph)
	if len(base) >= maxClusterBytes {
		return glyph
	}
	return cs.add(string(utf8.AppendRune(base, mark)), glyph)
}

func (cs *clusters) add(text string, ifFull cell) cell {
	i := slices.Index(*cs, text)
	if i < 0 && firstCluster+cell(len(*cs)) > lastCluster {
		return ifFull
	}
	if i < 0 {
		i, *cs = len(*cs), append(*cs, text)
	}
	return firstCluster + cell(i)
}

func (cs *clusters) appendGlyph(out []byte, glyph cell) []byte {
	switch {
	case glyph == 0:
		return append(out, ' ')
	case glyph >= firstCluster && glyph <= lastCluster:
		return append(out, (*cs)[glyph-firstCluster]...)
	}
	return utf8.AppendRune(out, rune(glyph))
}
