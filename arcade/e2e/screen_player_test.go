package e2e_test

import (
	"regexp"
	"slices"
	"strings"
	"time"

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

// locate finds a snake's cell below the header, or returns false.
func (s seated) locate(cell string) (spot, bool) {
	for y, row := range strings.Split(s.Text(), "\n") {
		if before, _, found := strings.Cut(row, cell); found && y > 0 {
			return spot{len([]rune(before)), y}, true
		}
	}
	return spot{}, false
}

func (s seated) head() spot {
	s.v.Helper()
	head, found := s.locate("██")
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
		food, _ := s.locate("()")
		best, nearest := "", 1000
		for _, key := range []string{"w", "a", "s", "d"} {
			to := spot{head.x + steps[key].x, head.y + steps[key].y}
			distance := max(to.x-food.x, food.x-to.x)/2 + max(to.y-food.y, food.y-to.y)
			if content := s.Cell(to.x, to.y).Content; slices.Contains([]string{" ", "(", "░"}, content) && distance < nearest {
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
