package snake

import (
	"slices"
	"strings"
	"testing"
)

func TestParseDirection(t *testing.T) {
	for want, texts := range map[Direction][]string{
		Straight: {"", " ", "\r\n", "\ufeff", "\u3000\u200b"},
		Up:       {"w", "W", "up", " UP\r", "ｕｐ", "\ufeffup"},
		Down:     {"s", "Down", "Ｓ", "do\u200bwn"},
		Left:     {"a", "left", "\tLeft\u00a0", "ＬＥＦＴ"},
		Right:    {"d", "right", "\u3000ｄ\u3000"},
	} {
		for _, text := range append(texts, want.Text()) {
			if got, err := ParseDirection(text); got != want || err != nil {
				t.Errorf("%q gives %v, %v; want %v", text, got, err, want)
			}
		}
	}
	for _, text := range []string{"x", "ww", "up up", "\x1b[A", "\xff", "w\x00", strings.Repeat(" ", 1024) + "w"} {
		if got, err := ParseDirection(text); err == nil {
			t.Errorf("%q gives %v, want an error", text, got)
		}
	}
}

func TestDirectionNames(t *testing.T) {
	for d, want := range map[Direction]string{Up: "up w", Down: "down s", Left: "left a", Right: "right d", Straight: "straight ", 200: "straight "} {
		if got := d.String() + " " + d.Text(); got != want {
			t.Errorf("direction %d is %q, want %q", d, got, want)
		}
	}
}

func TestSteeringFromAHeadingOfLeft(t *testing.T) {
	for name, c := range map[string]struct{ keys, want []Direction }{
		"a U-turn":                   {[]Direction{Up, Right}, []Direction{Up, Right}},
		"a repeat and a reversal":    {[]Direction{Left, Right}, nil},
		"those of the queued turn":   {[]Direction{Up, Up, Down, Left}, []Direction{Up, Left}},
		"a fourth turn":              {[]Direction{Up, Right, Down, Left}, []Direction{Up, Right, Down}},
		"values that are not a turn": {[]Direction{Straight, 9}, nil},
	} {
		var s Steering
		var accepted, taken []Direction
		for _, key := range c.keys {
			if s.Turn(Left, key) {
				accepted = append(accepted, key)
			}
		}
		for d := s.Next(); d != Straight; d = s.Next() {
			taken = append(taken, d)
		}
		if !slices.Equal(accepted, c.want) || !slices.Equal(taken, c.want) || s != (Steering{}) {
			t.Errorf("%s: accepted %v and gave %v, want %v", name, accepted, taken, c.want)
		}
	}
}
