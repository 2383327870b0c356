package term

// Style says what a cell means; a Palette says how that looks. It has an ink,
// which is one of the constants below, and may have another as its paper.
type Style uint16

// The inks.
const (
	Plain Style = iota
	Dim
	// Faint is for lines and dots, and too weak for words.
	Faint
	Bold
	Accent
	Good
	Bad
	Warn
	Gold
	Silver
	Bronze

	// Own is the player's piece, and Prize what it is after. Leaf is a darker Own.
	Own
	Prize
	Leaf
	Wall

	// Hues mean nothing by themselves.
	Red
	Orange
	Yellow
	Green
	Teal
	Blue
	Purple
	Pink
	// Black and White are for dots, and not for text.
	Black
	White

	// Surfaces are papers that only a Rich canvas shows. Ground and GroundAlt make a
	// chequered board. A Card is white in every palette, and has two inks of its own.
	Surface
	Raised
	Ground
	GroundAlt
	Felt
	Card
	CardBlack
	CardRed

	firstShade
	inkCount = firstShade + shades
)

const (
	inkBits       = 6
	inkMask Style = 1<<inkBits - 1
	filled  Style = 1 << (2 * inkBits)
	solid         = filled << 1
	heavy         = filled << 2
	noPaper       = ^(inkMask << inkBits)
	shades        = 11
)

// Styles that colour the whole cell, blanks included.
const (
	Selected = Accent | filled
	Alarm    = Bad | filled
)

// On gives a style a paper. Text that has none keeps the paper under it.
func (s Style) On(paper Style) Style { return s&noPaper | paper.ink()<<inkBits }

// Filled colours the whole cell with the ink, under black or white text.
// Without colour it is reverse video.
func (s Style) Filled() Style { return s&noPaper | filled }

// Solid gives block characters the very colour of a Filled cell, to join up with one.
func (s Style) Solid() Style { return s&^filled | solid }

// Heavy is the style in bold.
func (s Style) Heavy() Style { return s | heavy }

func (s Style) ink() Style   { return s & inkMask }
func (s Style) paper() Style { return s >> inkBits & inkMask }

// fills reports whether a blank in this style can be seen.
func (s Style) fills() bool { return s&filled != 0 || s.paper() != Plain }

// Hue goes round the colours, such that neighbours differ clearly.
func Hue(n int) Style {
	hues := [...]Style{Pink, Blue, Yellow, Purple, Teal, Orange, Green, Red}
	return hues[Cycle(n, 0, len(hues))]
}

// RivalFor gives other players colours that are neither Own's nor Prize's.
func RivalFor(seat int) Style { return Hue(seat % 6) }

// Medal is the colour of a rank, which is Plain from the fourth on.
func Medal(rank int) Style {
	if rank < 1 || rank > 3 {
		return Plain
	}
	return Gold + Style(rank-1)
}

// Shade is a step on a scale that ends in gold: a filled style, and its colour for
// half blocks. Without colour all steps are alike, so text must say the same.
func Shade(step int) (fill, edge Style) {
	ink := firstShade + Style(max(0, min(step, shades-1)))
	return ink.Filled(), ink.Solid()
}
