package e2e_test

import (
	"slices"
	"strings"
	"testing"
	"time"

	"example.com/arcade/arcade/internal/arcadetest"
	"example.com/arcade/arcade/internal/game"
	"example.com/arcade/arcade/internal/term"
	"example.com/arcade/engine/guess"
)

// guesses types each, and thinks between them.
func (s seated) guesses(all string) seated {
	for typed := range strings.FieldsSeq(all) {
		s.v.Pass(3 * time.Second)
		s.press(typed + arcadetest.Enter)
	}
	return s
}

// hunt plays ada's solo secret to its end, with guesses that fit the feedback.
func (s seated) hunt() seated {
	const name = "ada"
	round := len(s.v.scene(name).View.(guess.View).Rounds) - 1
	for {
		now := s.v.scene(name).View.(guess.View).Rounds[round]
		if now.Secret != "" {
			return s
		}
		s.guesses(firstThatFits(now.Tries))
	}
}

func firstThatFits(tries []guess.Try) string {
search:
	for _, secret := range newDeduction() {
		for _, try := range tries {
			if !try.Missed && guess.Compare(secret, try.Guess) != try.Feedback {
				continue search
			}
		}
		return secret
	}
	return ""
}

func TestGuessScreens(t *testing.T) {
	pinScreens(t, "guess", func(g *gallery) {
		ada := g.pin(g.open(g.player("ada"), "guess --mode marathon --seed 1"), "start")
		ada.guesses("1289 5236 3756 7356")
		g.Pass(250 * time.Millisecond)
		g.pin(ada, "found").hunt().guesses("1234 5678 9012").press("\t1277\t", "48")
		g.pin(ada, "marathon")
		g.pin(g.open(g.player("bob"), "watch ada"), "watched")

		cy := g.player("cy")
		lost := g.open(cy, "guess --seed 1").guesses("1234 5678 3567 6357 7365")
		g.Pass(500 * time.Millisecond)
		g.pin(lost, "lost")
		g.Pass(time.Second)
		dee := g.open(g.player("dee"), "challenge "+g.list(cy, "history")[0].Text("run"))
		g.pin(dee.guesses("9012 3456 1123"), "ghost")

		long := g.open(g.player("eve"), "guess --digits 10 --tries 20 --seed 1")
		g.pin(long.guesses("1234567890 2345678901 3456789012 9876543210").press("5512"), "custom")
	})
}

func TestGuessDuelScreens(t *testing.T) {
	pinScreens(t, "guess-duel", func(g *gallery) {
		ada, bob := g.open(g.player("ada"), "duel guess"), g.open(g.player("bob"), "duel guess")
		g.Pass(4 * time.Second)
		bob.guesses("1234 5678")
		g.Pass(55 * time.Second)
		bob.guesses("9012")
		ada.guesses("2468 1357").press("90")
		g.Pass(20 * time.Second)
		g.pin(ada, "playing")
		g.pin(g.open(g.player("cy"), "watch ada"), "watched")
	})
}

// slides keeps the largest tile in a corner for some rounds of keys.
func (s seated) slides(rounds int) seated {
	s.press(strings.Repeat("asasds", rounds))
	s.v.Pass(time.Second)
	return s
}

func Test2048Screens(t *testing.T) {
	pinScreens(t, "2048", func(g *gallery) {
		ada := g.player("ada")
		ada.Run("2048 --plain", strings.Repeat("a\ns\nd\ns\n", 10))
		g.pin(g.pin(g.open(ada, "2048"), "start").slides(24), "playing")
		g.pin(g.open(g.player("bob"), "daily 2048").slides(12), "daily")

		cy := g.player("cy")
		cy.Run("2048 --seed 1 --plain", strings.Repeat("a\ns\nd\ns\n", 40))
		ghost := g.open(g.player("dee"), "challenge "+g.list(cy, "history")[0].Text("run")).slides(15).press("d")
		g.Pass(100 * time.Millisecond)
		g.pin(ghost, "ghost")
	})
}

// pageAsControls puts a page where a game would be, to pin a drawing apart from the screen that frames it.
type pageAsControls struct{ page game.Page }

func (pageAsControls) Follow(game.Scene)                     {}
func (pageAsControls) Hints(game.Scene) []string             { return nil }
func (p pageAsControls) Key(key term.Key, _ game.Scene) bool { return p.page.Key(key) }
func (p pageAsControls) Draw(c *term.Canvas, _ game.Scene)   { p.page.Draw(c) }

func (g *gallery) screenOf(name string) *game.Screen {
	return &g.Service.Games[slices.IndexFunc(g.Service.Games, func(def *game.Definition) bool { return def.Name == name })].Screen
}

func (g *gallery) openPage(name string, page game.Page) seated {
	g.screenOf("guess").Controls = func(game.Send) game.Controls { return pageAsControls{page} }
	return g.open(g.player(name), "guess")
}

// posterWall has some posters side by side, in each size that fits.
type posterWall []func(*term.Canvas)

func (posterWall) Key(term.Key) bool { return true }

func (w posterWall) Draw(c *term.Canvas) {
	y := 1
	for _, size := range []term.Size{{Width: 16, Height: 5}, {Width: 19, Height: 7}, {Width: 36, Height: 14}, {Width: 46, Height: 20}} {
		if y+size.Height >= c.Height || len(w)*(size.Width+1) > c.Width {
			return
		}
		for i, poster := range w {
			part := c.Part(i*(size.Width+1), y, size.Width, size.Height)
			part.Paper(0, 0, size.Width, size.Height, term.Surface)
			poster(part)
		}
		y += size.Height + 1
	}
}

// reviews has what two games say of a run, side by side where there is room.
type reviews [2][]term.Line

func (reviews) Key(term.Key) bool { return true }

func (r reviews) Draw(c *term.Canvas) {
	for i, lines := range r[:min(len(r), c.Width/40)] {
		term.DrawLines(c, 2+40*i, 1, 36, lines[:min(len(lines), term.BodyEnd(c)-1)])
	}
}

func TestGuessAnd2048Reviews(t *testing.T) {
	pinScreens(t, "digits-reviews", func(g *gallery) {
		g.open(g.player("ada"), "guess --tries 7 --seed 1").guesses("1234 5678 5687 3567").hunt()
		g.open(g.player("bob"), "2048").slides(5)
		var page reviews
		_, page[0] = g.screenOf("guess").Review(g.scene("ada").View, 36)
		_, page[1] = g.screenOf("2048").Review(g.scene("bob").View, 36)
		g.pin(g.openPage("cy", page), "last")
	})
}

func TestGuessPages(t *testing.T) {
	pinScreens(t, "guess-pages", func(g *gallery) {
		guide := g.pin(g.open(g.player("ada"), "").press("3"), "asking")
		g.pin(guide.guesses("5236"), "explaining")
		g.pin(guide.press(arcadetest.Enter), "hiding")
		g.pin(g.openPage("bob", posterWall{g.screenOf("guess").Poster, g.screenOf("2048").Poster}), "posters")
	})
}
