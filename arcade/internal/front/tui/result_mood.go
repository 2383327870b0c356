package tui

import (
	"math/rand/v2"
	"time"

	"example.com/arcade/arcade/internal/game"
	"example.com/arcade/arcade/internal/term"
)

const (
	confettiTime  = 1200 * time.Millisecond
	confettiFrame = 80 * time.Millisecond
)

// mood is how a result is put to the player.
type mood struct {
	color term.Style
	// ribbon is the news in a line, and shout in a word or two for large letters.
	ribbon, shout string
	// proud fills the ribbon with the colour.
	proud  bool
	emblem *figure
	// confetti is the pieces to throw for each thousand cells.
	confetti int
}

var medal = &figure{body: term.Gold, trim: term.Blue, dots: [...]string{
	"            ",
	" +++    +++ ",
	"  +++  +++  ",
	"   ++++++   ",
	"    ++++    ",
	"    ####    ",
	"   ######   ",
	"  ###++###  ",
	"  ###++###  ",
	"   ######   ",
	"    ####    ",
	"            ",
}, ascii: []string{`\\   //`, ` \\_// `, ` / * \ `, ` \___/ `}}

var seedling = &figure{body: term.Green, trim: term.Bronze, dots: [...]string{
	"            ",
	"        ### ",
	" ###   #### ",
	" #### ####  ",
	"  #####     ",
	"     ##     ",
	"     ##     ",
	"  ++++++++  ",
	"   ++++++   ",
	"   ++++++   ",
	"    ++++    ",
	"            ",
}, ascii: []string{`(\ /)`, `  Y  `, `-----`, `\___/`}}

func (r *result) mood() mood {
	switch {
	case r.Outcome == game.Won:
		return mood{term.Good, "You beat " + r.Run.Opponent + "!", "You win", true, trophy, 40}
	case r.Outcome == game.Lost:
		return mood{color: term.Bad, ribbon: r.Run.Opponent + " wins this one", shout: "You lose"}
	case r.Outcome != "":
		return mood{color: term.Accent, ribbon: "Level with " + r.Run.Opponent, shout: "A draw"}
	case r.beaten > 0:
		return mood{term.Gold, "★ New arcade record! ★", "New record!", true, trophy, 60}
	case r.NewBest && r.Previous.Rank == 0:
		return mood{color: term.Good, ribbon: "Your first score is on the board", shout: "On the board"}
	case r.NewBest:
		return mood{term.Good, "New personal best!", "New best!", true, medal, 25}
	case r.scoreless():
		return mood{color: term.Accent, ribbon: "Just warming up", shout: "Try again", emblem: seedling}
	}
	return mood{color: inkOf(r.game), ribbon: "Game over", shout: "Game over"}
}

// confettiAge is how long the confetti has been falling, while it is.
func (r *result) confettiAge() (age time.Duration, falling bool) {
	age = r.now.Sub(r.cheered).Truncate(confettiFrame)
	return age, r.effects() && !r.cheered.IsZero() && age < confettiTime
}

func (r *result) nextConfetti() time.Time {
	if age, falling := r.confettiAge(); falling {
		return r.cheered.Add(age + confettiFrame)
	}
	return time.Time{}
}

// drawConfetti throws it up and out from the middle. It goes under everything else, so it hides nothing.
func (r *result) drawConfetti(c *term.Canvas, density int) {
	age, falling := r.confettiAge()
	if !falling {
		return
	}
	const mostPieces = 260
	glyphs, t := []rune("■•◆*▀▄"), float64(age+confettiFrame)/float64(confettiTime)
	if c.ASCII() {
		glyphs, density = []rune("*.+."), density/2
	}
	// Each frame must throw the same pieces.
	chance := rand.New(rand.NewPCG(1, 2))
	for i := range min(mostPieces, c.Width*c.Height*density/1000) {
		across, up := chance.Float64()-0.5, 1.7*chance.Float64()-0.2
		x := int(float64(c.Width) * (0.5 + 1.3*across*t*(2-t)))
		y := int(float64(c.Height) * (0.45 - up*t + 1.9*t*t))
		if x >= 0 && x < c.Width && y >= 0 && y < c.Height {
			c.Text(x, y, term.Hue(i).Solid(), string(glyphs[(i+int(age/confettiFrame)/2)%len(glyphs)]))
		}
	}
}
