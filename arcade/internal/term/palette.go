package term

import (
	"image/color"
	"math"

	"github.com/charmbracelet/x/ansi"
)

// Theme is how one terminal shows a canvas.
type Theme struct {
	Palette *Palette
	Charset Charset
}

// Palette says how each ink looks.
type Palette struct {
	// text is an ink on the terminal's own background, and onPaper on one of ours.
	text, onPaper [inkCount]pen
	// fill is its colour as a paper or a block, and label that of text upon it.
	fill, label [inkCount]colorCode
	// rich palettes have 256 colours, and distinct ones have hues that can be told apart.
	rich, distinct bool
	colorBlind     *Palette
	// background is "dark" or "light", if the palette is made for one.
	background string
}

// The palettes.
var (
	Dark  = richPalette(onDark)
	Light = richPalette(onLight)
	// Either is for a background that is not known. Its text reads on both, and its surfaces are dark.
	Either = richPalette(onEither)
	// Basic uses the terminal's own 16 colours, which its owner has made readable.
	Basic = basicPalette()
	// Contrast has nothing faint, and only the terminal's own two colours.
	Contrast = plainPalette(map[Style]attributes{Bad: bold | underline, Warn: bold | underline, Own: bold})
	// Mono is for terminals without colour, and people who asked for none.
	Mono = plainPalette(nil)
)

// ColorBlind is the palette changed so that it never sets red against green.
func (p *Palette) ColorBlind() *Palette { return p.colorBlind }

type background int

const (
	onDark background = iota
	onLight
	onEither
)

// swatches has each ink's colours. They are all among xterm's 256, since ssh
// seldom says that a terminal has more, and those take twice the bytes.
var swatches = [inkCount]struct {
	// text goes by background, and so does fill, with onEither as onDark.
	text [3]colorCode
	fill [2]colorCode
	// With 16 colours text is never yellow or blue, each of which fails on one background.
	basicText, basicFill colorCode
}{
	Plain:  {},
	Dim:    {[3]colorCode{246, 241, 244}, [2]colorCode{242, 249}, 0, white},
	Faint:  {[3]colorCode{240, 250, 243}, [2]colorCode{239, 251}, 0, white},
	Bold:   {[3]colorCode{}, [2]colorCode{255, 238}, 0, white},
	Accent: {[3]colorCode{81, 25, 32}, [2]colorCode{81, 25}, cyan, cyan},
	Good:   {[3]colorCode{84, 28, 28}, [2]colorCode{78, 28}, green, green},
	Bad:    {[3]colorCode{203, 160, 167}, [2]colorCode{203, 160}, red, red},
	Warn:   {[3]colorCode{215, 130, 166}, [2]colorCode{215, 215}, magenta, yellow},
	Gold:   {[3]colorCode{220, 136, 136}, [2]colorCode{220, 220}, magenta, yellow + bright},
	Silver: {[3]colorCode{152, 66, 66}, [2]colorCode{152, 152}, 0, white},
	Bronze: {[3]colorCode{173, 130, 131}, [2]colorCode{173, 173}, 0, yellow},

	Own:   {[3]colorCode{83, 28, 28}, [2]colorCode{77, 34}, green, green},
	Prize: {[3]colorCode{203, 160, 167}, [2]colorCode{196, 196}, red, red},
	Leaf:  {[3]colorCode{35, 22, 29}, [2]colorCode{34, 28}, green, green + bright},
	Wall:  {[3]colorCode{104, 61, 103}, [2]colorCode{61, 103}, cyan, blue},

	Red:    {[3]colorCode{203, 160, 167}, [2]colorCode{203, 203}, red, red},
	Orange: {[3]colorCode{215, 166, 166}, [2]colorCode{208, 208}, magenta, yellow},
	Yellow: {[3]colorCode{221, 136, 136}, [2]colorCode{221, 178}, magenta, yellow},
	Green:  {[3]colorCode{83, 28, 28}, [2]colorCode{77, 77}, green, green},
	Teal:   {[3]colorCode{44, 30, 30}, [2]colorCode{44, 37}, cyan, cyan},
	Blue:   {[3]colorCode{75, 26, 32}, [2]colorCode{69, 69}, cyan, blue + bright},
	Purple: {[3]colorCode{141, 92, 98}, [2]colorCode{141, 135}, magenta, magenta},
	Pink:   {[3]colorCode{212, 162, 169}, [2]colorCode{212, 205}, magenta, magenta + bright},
	Black:  {fill: [2]colorCode{16, 16}, basicFill: black},
	White:  {fill: [2]colorCode{231, 231}, basicFill: white + bright},

	Surface:   {fill: [2]colorCode{235, 255}},
	Raised:    {fill: [2]colorCode{237, 253}},
	Ground:    {fill: [2]colorCode{234, 194}},
	GroundAlt: {fill: [2]colorCode{235, 193}},
	Felt:      {fill: [2]colorCode{22, 151}},
	Card:      {fill: [2]colorCode{231, 231}},
	CardBlack: {text: [3]colorCode{235, 235, 235}, fill: [2]colorCode{235, 235}},
	CardRed:   {text: [3]colorCode{160, 160, 160}, fill: [2]colorCode{160, 160}, basicText: red, basicFill: red},

	firstShade:      {fill: [2]colorCode{188, 231}, basicFill: white},
	firstShade + 1:  {fill: [2]colorCode{223, 223}, basicFill: cyan + bright},
	firstShade + 2:  {fill: [2]colorCode{215, 215}, basicFill: cyan},
	firstShade + 3:  {fill: [2]colorCode{209, 209}, basicFill: blue},
	firstShade + 4:  {fill: [2]colorCode{203, 203}, basicFill: green + bright},
	firstShade + 5:  {fill: [2]colorCode{161, 161}, basicFill: green},
	firstShade + 6:  {fill: [2]colorCode{170, 170}, basicFill: yellow + bright},
	firstShade + 7:  {fill: [2]colorCode{99, 141}, basicFill: yellow},
	firstShade + 8:  {fill: [2]colorCode{75, 75}, basicFill: red},
	firstShade + 9:  {fill: [2]colorCode{43, 43}, basicFill: magenta},
	firstShade + 10: {fill: [2]colorCode{220, 220}, basicFill: magenta + bright},
}

var boldInks = [...]Style{Bold, Accent, Good, Bad, Warn, Gold, Prize}

func richPalette(behind background) *Palette {
	const nearBlack, nearWhite = 16, 231
	p, surfaces := &Palette{rich: true, distinct: true, background: [...]string{"dark", "light", ""}[behind]}, behind%onEither
	for ink, swatch := range swatches {
		p.text[ink].ink, p.onPaper[ink].ink = swatch.text[behind], swatch.text[surfaces]
		if swatch.text[surfaces] == 0 {
			p.onPaper[ink].ink = [...]colorCode{254, 235}[surfaces]
		}
		if p.fill[ink], p.label[ink] = swatch.fill[surfaces], nearBlack; IsDark(ansi.IndexedColor(p.fill[ink])) {
			p.label[ink] = nearWhite
		}
	}
	return p.finish()
}

func basicPalette() *Palette {
	p := &Palette{distinct: true}
	for ink, swatch := range swatches {
		p.text[ink].ink, p.fill[ink], p.label[ink] = swatch.basicText, swatch.basicFill, black
		if fill := swatch.basicFill; fill == red || fill == blue || fill == magenta {
			p.label[ink] = white + bright
		}
	}
	p.text[Dim].attributes, p.text[Faint].attributes = faint, faint
	p.onPaper = p.text
	return p.finish()
}

func plainPalette(marks map[Style]attributes) *Palette {
	p := new(Palette)
	for ink, attributes := range marks {
		p.text[ink].attributes = attributes
	}
	return p.finish()
}

// finish adds what all palettes share.
func (p *Palette) finish() *Palette {
	for _, ink := range boldInks {
		p.text[ink].attributes |= bold
		p.onPaper[ink].attributes |= bold
	}
	safe := *p
	safe.distinct = false
	for ink, like := range map[Style]Style{Good: Blue, Own: Blue, Leaf: Teal, Green: Blue, Bad: Orange, Prize: Orange, Red: Orange, Warn: Purple} {
		safe.text[ink].ink, safe.onPaper[ink].ink = p.text[like].ink, p.onPaper[like].ink
		safe.fill[ink], safe.label[ink] = p.fill[like], p.label[like]
	}
	p.colorBlind, safe.colorBlind = &safe, &safe
	return p
}

// shown takes from a style the paper that the palette has no colour for.
func (p *Palette) shown(style Style) Style {
	if p.fill[style.paper()] == 0 {
		return style & noPaper
	}
	return style
}

// pen is how a style looks.
func (p *Palette) pen(style Style) pen {
	ink := style.ink()
	look := p.text[ink]
	switch {
	case style&filled != 0 && p.fill[ink] == 0:
		look = pen{attributes: reverse}
	case style&filled != 0:
		look = pen{ink: p.label[ink], paper: p.fill[ink]}
	case style&solid != 0:
		look = pen{ink: p.fill[ink], paper: p.fill[style.paper()]}
	case style.paper() != Plain:
		look = p.onPaper[ink]
		look.paper = p.fill[style.paper()]
	}
	if style&heavy != 0 {
		look.attributes = look.attributes&^faint | bold
	}
	return look
}

// IsDark reports whether white reads better than black on a colour.
func IsDark(c color.Color) bool { return luminance(c) < 0.179 }

// luminance is as WCAG 2 defines it: 0 for black, and 1 for white.
func luminance(c color.Color) float64 {
	linear := func(channel uint32) float64 {
		v := float64(channel) / math.MaxUint16
		if v <= 0.04045 {
			return v / 12.92
		}
		return math.Pow((v+0.055)/1.055, 2.4)
	}
	r, g, b, _ := c.RGBA()
	return 0.2126*linear(r) + 0.7152*linear(g) + 0.0722*linear(b)
}
