package e2e_test

import (
	"regexp"
	"slices"
	"strings"
	"time"

	"github.com/charmbracelet/x/ansi"

	"example.com/arcade/arcade/internal/arcadetest"
	"example.com/arcade/arcade/internal/term"
)

// seated is a person at a terminal, who knows only what the screen shows.
type seated struct {
	*arcadetest.Screen
	v *venue
}

func (v *venue) sit(client *arcadetest.Client, command string) seated {
	return v.sitAt(arcadetest.Terminal{}, client, command)
}

func (v *venue) sitAt(terminal arcadetest.Terminal, client *arcadetest.Client, command string) seated {
	s := seated{client.ScreenOn(terminal, command), v}
	v.Pass(0)
	return s
}

// press sends each packet of keys and lets the arcade answer, in no time at all
// unless the last is an Escape, which could still be the start of an arrow.
func (s seated) press(packets ...string) seated {
	s.v.Helper()
	for _, packet := range packets {
		s.Press(packet)
		s.v.Pass(0)
	}
	if len(packets) > 0 && packets[len(packets)-1] == arcadetest.Escape {
		s.v.Pass(term.EscapeWait)
	}
	return s
}

func (s seated) shows(texts ...string) seated {
	s.v.Helper()
	for _, text := range texts {
		if !strings.Contains(s.Text(), text) {
			s.v.Fatalf("the screen does not show %q:\n%s", text, s.Text())
		}
	}
	return s
}

func (s seated) hides(text string) seated {
	s.v.Helper()
	if strings.Contains(s.Text(), text) {
		s.v.Fatalf("the screen shows %q:\n%s", text, s.Text())
	}
	return s
}

func (s seated) find(pattern string) string {
	s.v.Helper()
	match := regexp.MustCompile(pattern).FindStringSubmatch(s.Text())
	if match == nil {
		s.v.Fatalf("the screen has no %s:\n%s", pattern, s.Text())
	}
	return match[1]
}

// spot is a screen position.
type spot struct{ x, y int }

// piece is what a cell of Snake's board shows, on a terminal of 256 colours that has not named its background.
func (s seated) piece(at spot) string {
	left, right := s.Cell(at.x, at.y), s.Cell(at.x+1, at.y)
	switch text := left.Content + right.Content; {
	case left.Style.Bg == ansi.IndexedColor(196):
		return "food"
	case text == "xx":
		return "crash"
	case text == "░░":
		return "shadow"
	case left.Style.Bg == ansi.IndexedColor(77) && text != "  ":
		return "head"
	case left.Style.Bg == ansi.IndexedColor(77) || left.Style.Bg == ansi.IndexedColor(34):
		return "body"
	case left.Style.Bg == ansi.IndexedColor(234) || left.Style.Bg == ansi.IndexedColor(235):
		return "ground"
	}
	return ""
}

// locate finds a piece on a board of 20×20 in the usual window, or returns false.
func (s seated) locate(piece string) (spot, bool) {
	for i := range 20 * 20 {
		if at := cell(i%20, i/20); s.piece(at) == piece {
			return at, true
		}
	}
	return spot{}, false
}

func (s seated) sees(piece string) bool {
	_, found := s.locate(piece)
	return found
}

func (s seated) head() spot {
	s.v.Helper()
	head, found := s.locate("head")
	if !found {
		s.v.Fatalf("no snake:\n%s", s.Text())
	}
	return head
}

// eat steers to the food until the snake has eaten some, and stops just after a tick.
func (s seated) eat(pieces int) {
	s.v.Helper()
	steps := map[string]spot{"w": {0, -1}, "s": {0, 1}, "a": {-2, 0}, "d": {2, 0}}
	for pieces > 0 {
		head := s.head()
		food, _ := s.locate("food")
		best, nearest := "", 1000
		for _, key := range []string{"w", "a", "s", "d"} {
			to := spot{head.x + steps[key].x, head.y + steps[key].y}
			distance := max(to.x-food.x, food.x-to.x)/2 + max(to.y-food.y, food.y-to.y)
			if slices.Contains([]string{"ground", "food", "shadow"}, s.piece(to)) && to.y > 1 && to.y < 22 && distance < nearest {
				best, nearest = key, distance
			}
		}
		for s.press(best); s.head() == head; {
			s.v.Pass(60 * time.Millisecond)
		}
		if s.head() == food {
			pieces--
		}
	}
}

// toResult waits out the last look at a game, and the guard on the result's keys.
func (s seated) toResult() seated {
	s.v.Pass(2 * time.Second)
	return s
}
