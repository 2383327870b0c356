package e2e_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	"example.com/arcade/arcade/internal/arcadetest"
	"example.com/arcade/engine/guess"
	"example.com/arcade/engine/snake"
)

// veteran is a player who builds up a past, at a person's pace and mostly in line mode, which is quickest.
type veteran struct {
	*arcadetest.Client
	v    *venue
	name string
}

func (v *venue) veteran(name string) veteran { return veteran{v.player(name), v, name} }

func (r veteran) finish(session *arcadetest.Lines) {
	session.EndInput()
	session.Wait()
	r.v.Pass(time.Second)
}

// solves answers some hands of 24, each after about some seconds, and skips the next.
func (r veteran) solves(mode string, hands, seconds int) {
	session := r.Lines("24 --plain --mode " + mode)
	for n := range hands {
		answer := answerAloud(session)
		r.v.Pass(time.Duration(seconds)*time.Second + time.Duration(n*7%5)*700*time.Millisecond)
		session.Send(answer)
	}
	session.Send("")
	r.finish(session)
}

// deduces plays one secret of Guess, always with a guess that is still possible.
func (r veteran) deduces(mode string, tries int) {
	session, possible := r.Lines("guess --plain --mode "+mode), slices.Clone(everySecret)
	for range tries {
		guessed := possible[len(possible)/(1+len(r.name))]
		r.v.Pass(3 * time.Second)
		session.Send(guessed)
		_, heard, _ := strings.Cut(session.WaitFor(guessed+": "), ": ")
		if strings.HasPrefix(heard, "0B4A") {
			break
		}
		possible = slices.DeleteFunc(possible, func(secret string) bool { return guess.Compare(secret, guessed).String() != heard[:4] })
	}
	r.finish(session)
}

var everySecret = newDeduction()

// slides plays some moves of 2048, round and round.
func (r veteran) slides(mode string, rounds int) {
	session := r.Lines("2048 --plain --mode " + mode)
	session.Send(strings.Repeat("a\ns\nd\ns\n", rounds) + "quit")
	r.finish(session)
}

// eats steers a snake to some food, and quits.
func (r veteran) eats(mode string, pieces int) {
	screen := r.v.sitAt(arcadetest.Terminal{Term: "vt100"}, r.Client, "snake --mode "+mode)
	for range 40 * pieces {
		view := r.v.scene(r.name).View.(snake.View)
		if view.Score >= pieces || view.End != "" {
			break
		}
		screen.press(keyToFood(view))
		r.v.Pass(view.Tick + 5*time.Millisecond)
	}
	screen.press(arcadetest.CtrlC).Wait()
	r.v.Pass(time.Second)
}

// keyToFood starts the shortest way, which it finds by spreading out from the food.
func keyToFood(view snake.View) string {
	for reached, i := []snake.Point{view.Food}, 0; i < len(reached); i++ {
		at := reached[i]
		for way, from := range []snake.Point{{X: at.X, Y: at.Y + 1}, {X: at.X + 1, Y: at.Y}, {X: at.X, Y: at.Y - 1}, {X: at.X - 1, Y: at.Y}} {
			if from == view.Body[0] {
				return "wasd"[way : way+1]
			}
			inside := from.X >= 0 && from.Y >= 0 && int(from.X) < view.Width && int(from.Y) < view.Height
			if inside && !slices.Contains(reached, from) && !slices.Contains(view.Body, from) && !slices.Contains(view.Walls, from) {
				reached = append(reached, from)
			}
		}
	}
	return "w"
}

func TestProfileScreens(t *testing.T) {
	pinScreens(t, "profile", func(g *gallery) {
		ada := g.veteran("ada")
		fresh := g.pin(g.open(ada.Client, "").press("p"), "bests-empty")
		g.pin(fresh.press("\t"), "progress-empty").press(arcadetest.CtrlC).Wait()

		for i, name := range []string{"grace", "linus", "margaret"} {
			g.veteran(name).solves("classic", 8-3*i, 4)
		}
		for i, hands := range []int{1, 2, 1, 3, 4, 2, 6, 5} {
			ada.solves("classic", hands, 10-i)
			ada.deduces("classic", 5)
		}
		for _, n := range []int{1, 3, 2, 4} {
			ada.eats("small", n)
			ada.slides("classic", 6*n)
		}
		profile := g.pin(g.open(g.Connect(ada.Key), "").press("p", arcadetest.Down), "bests").press("\t")
		for n := range 4 {
			g.pin(profile, fmt.Sprint("progress-", n+1)).press(arcadetest.Down)
		}
		g.pin(profile.press(arcadetest.Up, arcadetest.Up, arcadetest.Enter), "progress-next-chart")
		g.pin(profile.press("\t"), "settings")
		g.pin(profile.press("\t"), "keys")
		g.pin(profile.press("x"), "keys-remove").press("n")
		code := g.object(g.player("laptop"), "link").Text("code")
		g.pin(profile.press("e", code, arcadetest.Enter), "keys-link")
	})
}

func TestDailyScreens(t *testing.T) {
	pinScreens(t, "daily", func(g *gallery) {
		ada := g.veteran("ada")
		g.pin(g.open(ada.Client, "").press("d"), "new").press(arcadetest.CtrlC).Wait()
		for _, day := range []string{"1999-12-30", "1999-12-31"} {
			g.SQL(`INSERT INTO attempts (player, day, game, at, run) SELECT id, '` + day + `', '24', 0, '' FROM players`)
		}
		for i, name := range []string{"grace", "linus", "margaret"} {
			rival := g.veteran(name)
			rival.solves("daily", 8-3*i, 4)
			rival.slides("daily", 9-2*i)
		}
		ada.eats("daily", 3)
		ada.solves("daily", 6, 5)
		ada.deduces("daily", 7)
		daily := g.pin(g.open(ada.Client, "").press("d", arcadetest.Down), "played")
		g.pin(daily.press("\t"), "other-form").press("\t")
		g.pin(daily.press("s"), "card").press("q")
		g.pin(daily.press("4"), "question")
	})
}
