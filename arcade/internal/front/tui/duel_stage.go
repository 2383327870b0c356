package tui

import (
	"strconv"

	"example.com/arcade/arcade/internal/game"
	"example.com/arcade/arcade/internal/service"
	"example.com/arcade/arcade/internal/term"
	"example.com/arcade/engine"
)

// contender is one side of the versus screen.
type contender struct {
	*figure
	color       term.Style
	name, about string
}

func (s *session) ownContender(def *game.Definition) contender {
	me := contender{playerFigure, term.Blue, s.player.Name, "not rated yet"}
	if mine := s.visit.Standing(service.BoardOf(def.Name, engine.Duel)); mine.Rank > 0 {
		me.about = "rating " + strconv.Itoa(mine.Score)
	} else if s.player.Guest || s.arcade.Local() {
		me.about = "player one"
	}
	return me
}

func botContender(strength engine.Strength) contender {
	return map[engine.Strength]contender{
		engine.Easy:   {easyBotFigure, term.Green, "Easy bot", "★ · ·"},
		engine.Medium: {mediumBotFigure, term.Orange, "Medium bot", "★ ★ ·"},
		engine.Hard:   {hardBotFigure, term.Red, "Hard bot", "★ ★ ★"},
	}[strength]
}

func strangerContender(about string) contender {
	return contender{strangerFigure, term.Purple, "Anyone", about}
}

func friendContender(about string) contender {
	return namedFriend("A friend", about)
}

func namedFriend(name, about string) contender {
	return contender{friendFigure, term.Pink, name, about}
}

// leastStage is the rows of a figure, its name and a line about it.
const leastStage = figureSide/2 + 2

// drawVersus fills a canvas with two contenders face to face, as large as they fit.
func drawVersus(c *term.Canvas, left, right contender) {
	scale := max(1, min((c.Height-4)/(figureSide/2), c.Width/(4*figureSide)))
	rows, plate := scale*figureSide/2, max(18, scale*figureSide+6)
	apart := max(plate/2+2, min(c.Width/4, plate+2))
	y := (c.Height - rows - 1) / 2
	c.Paper(0, 0, c.Width, c.Height, term.Surface)
	drawSlash(c, scale)
	for i, side := range [...]contender{left, right} {
		outward := 2*i - 1
		middle := c.Width/2 + outward*apart
		drawSpeedLines(c, middle+outward*(scale*figureSide/2+3), outward, 2*y, scale, side.color)
		side.draw(c, middle-scale*figureSide/2, y, scale)
		c.Fill(middle-plate/2, y+rows, plate, 1, side.color.Filled(), ' ')
		c.Around(middle, y+rows, side.color.Filled().Heavy(), term.Clip(side.name, plate))
		c.Around(middle, y+rows+1, term.Plain, term.Clip(side.about, plate))
	}
	drawVS(c, y+rows/2, 2*apart-scale*figureSide-4)
}

// drawSlash parts the two sides with a slanting band.
func drawSlash(c *term.Canvas, scale int) {
	if term.Narrow(c) {
		return
	}
	width := 4 * (1 + scale)
	for y := range 2 * c.Height {
		c.Dots((c.Width-width)/2+(c.Height-y)/3, y, width, 1, term.Raised)
	}
}

// drawSpeedLines streaks from a column toward an edge. Without colour they would only be clutter.
func drawSpeedLines(c *term.Canvas, from, outward, top, scale int, color term.Style) {
	room := min(from, c.Width-from) - 1
	if !c.Color() || c.ASCII() || room < 4 {
		return
	}
	for i, streak := range [...]struct{ start, end int }{{2, 7}, {0, 10}, {3, 8}, {0, 5}} {
		near, far := from+outward*room*streak.start/10, from+outward*room*streak.end/10
		c.Dots(min(near, far), top+(1+3*i)*scale, (far-near)*outward, (scale+1)/2, color)
	}
}

// drawVS centres the letters on a row, within a width.
func drawVS(c *term.Canvas, y, width int) {
	letters := []string{
		"###  ###        ",
		"###  ###   #####",
		"###  ###  ######",
		"###  ###  ###   ",
		"###  ###  ##### ",
		" ######    #####",
		"  ####       ###",
		"   ##     ######",
		"          ##### ",
	}
	if c.ASCII() {
		c.Center(y, term.Gold, "V S")
		return
	}
	scale := min(width/(len(letters[0])+2), c.Height/8)
	if scale == 0 {
		c.Sprite(c.Width/2-4, 2*y-3, 1, map[rune]term.Style{'#': term.Orange}, "# #     ", "# #  ###", "# #  #  ", "# #  ###", " #     #", "     ###")
		return
	}
	x, top := (c.Width-len(letters[0])*scale)/2, 2*y-5*scale
	if c.Color() {
		c.Sprite(x+1, top+1, scale, map[rune]term.Style{'#': term.CardRed}, letters...)
	}
	c.Sprite(x, top, scale, map[rune]term.Style{'#': term.Gold}, letters...)
}

var playerFigure = &figure{body: term.Yellow, trim: term.Blue, dots: [...]string{
	"   +++++    ",
	"  +++++++   ",
	"  ++++++++++",
	"  ########  ",
	"  ###o##o#  ",
	" #########  ",
	"  ###o##o#  ",
	"  ####oo##  ",
	"   ######   ",
	" ++++##++++ ",
	"++++++++++++",
	"            ",
}, ascii: []string{`  ____   `, ` /____\__`, ` | o o|  `, ` | \_/|  `, `/'----'\ `}}

var friendFigure = playerFigure.facingLeft(term.Pink, `   ____  `, `__/____\ `, `  |o o | `, `  |\_/ | `, ` /'----'\`)

var strangerFigure = &figure{body: term.Purple, trim: term.Purple, dots: [...]string{
	"   ######   ",
	"  ########  ",
	" ###oooo### ",
	" ######o### ",
	" ####ooo### ",
	" ####o##### ",
	"  ########  ",
	"  ###o####  ",
	"   ######   ",
	" ++++++++++ ",
	"++++++++++++",
	"            ",
}, ascii: []string{`  .---.  `, ` /     \ `, ` |  ?  | `, ` \     / `, `/ '---' \`}}

var easyBotFigure = &figure{body: term.Green, trim: term.Silver, dots: [...]string{
	"     ##     ",
	"     ++     ",
	"   ######   ",
	"  ########  ",
	" +#oo##oo#+ ",
	" +#oo##oo#+ ",
	"  ########  ",
	"  #o####o#  ",
	"  ##oooo##  ",
	"   ######   ",
	"  ++++++++  ",
	"            ",
}, ascii: []string{`    o    `, `  .-'-.  `, ` ( ^ ^ ) `, ` ( \_/ ) `, `  '---'  `}}

var mediumBotFigure = &figure{body: term.Orange, trim: term.Silver, dots: [...]string{
	"  +      +  ",
	"  +      +  ",
	" ########## ",
	" #oooooooo# ",
	"+#o++oo++o#+",
	"+#oooooooo#+",
	" ########## ",
	" ##oooooo## ",
	" ########## ",
	"    ++++    ",
	" ++++++++++ ",
	"            ",
}, ascii: []string{`  |   |  `, ` .-----. `, `[| o o |]`, ` | === | `, ` '-----' `}}

var hardBotFigure = &figure{body: term.Red, trim: term.Silver, dots: [...]string{
	"+          +",
	"++        ++",
	" +########+ ",
	" #o######o# ",
	" #ooo##ooo# ",
	" ##oo##oo## ",
	" ########## ",
	"  #oooooo#  ",
	"  #o#oo#o#  ",
	"++ ###### ++",
	"++++++++++++",
	"            ",
}, ascii: []string{`|\     /|`, ` \-----/ `, ` | \ / | `, ` |vVVVv| `, ` '-----' `}}
