package term

// Style says what a cell means; the theme says how that looks.
type Style uint8

// The styles. From Selected to the last shade they colour the whole cell, blanks included.
const (
	Plain Style = iota
	Dim
	Bold
	Accent
	Good
	Bad
	Warn
	Own
	Prize
	Wall
	Red
	Selected
	Alarm
	Rival
	rival2
	rival3
	rival4
	firstShade
	firstEdge  = firstShade + shades
	styleCount = firstEdge + shades
)

// RivalFor gives other players a few different colours.
func RivalFor(seat int) Style { return Rival + Style(seat)%(firstShade-Rival) }

const shades = 11

// Shade is a step on a scale from cool to hot: a filled style, and its colour for
// half blocks. Without colour all steps are alike, so text must say the same.
func Shade(step int) (fill, edge Style) {
	n := Style(max(0, min(step, shades-1)))
	return firstShade + n, firstEdge + n
}

func (s Style) fills() bool { return s >= Selected && s < firstEdge }

// Palette holds the SGR parameters of each style.
//
// Palettes use only the terminal's own 16 colours on its own background, which
// its owner has made readable, whether light or dark. Text is never yellow or
// blue, each of which fails on one of the two, unless the style fills its cell.
type Palette [styleCount]string

// The palettes.
var (
	Standard = &Palette{
		Dim: "2", Bold: "1", Accent: "1;36", Good: "1;32", Bad: "1;31", Warn: "1;35",
		Own: "32", Prize: "1;31", Wall: "36", Red: "31", Selected: "7;36", Alarm: "7;31",
		Rival: "7;35", rival2: "7;36", rival3: "30;43", rival4: "37;44",
		firstShade: "30;47", "30;106", "30;46", "97;44", "30;102", "30;42", "30;103", "30;43", "97;41", "97;45", "30;105",
		firstEdge: "37", "96", "36", "34", "92", "32", "93", "33", "31", "35", "95",
	}
	// ColorBlind never sets red against green.
	ColorBlind = &Palette{
		Dim: "2", Bold: "1", Accent: "1", Good: "1;36", Bad: "1;35", Warn: "1;4",
		Own: "36", Prize: "1", Selected: "7;36", Alarm: "30;43",
		Rival: "30;43", rival2: "7", rival3: "37;44", rival4: "7;35",
		firstShade: "30;47", "30;106", "30;46", "97;44", "30;104", "97;45", "30;105", "30;43", "30;103", "7", "7",
		firstEdge: "37", "96", "36", "34", "94", "35", "95", "33", "93",
	}
	// Contrast has nothing faint, and only the terminal's own two colours.
	Contrast = &Palette{
		Bold: "1", Accent: "1", Good: "1", Bad: "1;4", Warn: "1;4", Own: "1", Prize: "1",
		Selected: "1;7", Alarm: "1;7", Rival: "7", rival2: "7", rival3: "7", rival4: "7",
		firstShade: "7", "7", "7", "7", "7", "7", "7", "7", "7", "7", "7",
	}
	// Mono is for terminals without colour, and people who asked for none.
	Mono = &Palette{
		Bold: "1", Accent: "1", Good: "1", Bad: "1", Warn: "1", Prize: "1",
		Selected: "7", Alarm: "7", Rival: "7", rival2: "7", rival3: "7", rival4: "7",
		firstShade: "7", "7", "7", "7", "7", "7", "7", "7", "7", "7", "7",
	}
)

// Theme is how one terminal shows a canvas.
type Theme struct {
	Palette *Palette
	Charset Charset
}
