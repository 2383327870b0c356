package cli

import (
	"regexp"
	"slices"
	"strings"
	"testing"

	"example.com/arcade/arcade/internal/term"
)

func heard(k keyboard, data []byte, packet int) (inputs []input) {
	for chunk := range slices.Chunk(data, packet) {
		k.feed(chunk, func(in input) { inputs = append(inputs, in) })
	}
	return inputs
}

func FuzzPipe(f *testing.F) {
	f.Add("a\r\nb\rc\n\n\r\rQuit\nrest", uint8(1))
	f.Add(strings.Repeat("x", 1024)+"\r\n"+strings.Repeat("y", 1025)+"\r\nz\n"+strings.Repeat("w", 3000), uint8(200))
	endings := regexp.MustCompile("\r\n|\r|\n")
	f.Fuzz(func(t *testing.T, data string, packet uint8) {
		var want []input
		lines := endings.Split(data, -1)
		for i, line := range lines {
			if len(line) > term.MaxLine {
				want = append(want, input{kind: overlong})
			} else if i < len(lines)-1 {
				want = append(want, lineOf([]byte(line)))
			}
		}
		var p pipe
		if got := heard(&p, []byte(data), int(packet)+1); !slices.Equal(got, want) {
			t.Errorf("got %v, want %v", got, want)
		}
		if last := lines[len(lines)-1]; len(last) <= term.MaxLine && string(p.rest()) != last || cap(p.line) > 2*term.MaxLine {
			t.Errorf("%q is left in %d bytes, want %q", p.rest(), cap(p.line), last)
		}
	})
}

func TestEditor(t *testing.T) {
	const rub = "\b \b"
	for _, c := range []struct {
		keys, echo string
		want       []input
	}{
		{"12\x7f3\r\n", "12" + rub + "3\n", []input{{text: "13"}}},
		{"\x7f山\b\n", "山" + rub + rub + "\n", []input{{}}},
		{"a bc \x17d\r", "a bc " + rub + rub + rub + "d\n", []input{{text: "a d"}}},
		{"ab\x15ＱＵＩＴ\r", "ab" + rub + rub + "ＱＵＩＴ\n", []input{{kind: quit}}},
		{"a\x03\x04", "a\n\n", []input{{kind: quit}, {kind: quit}}},
		{"\x1b[200~1\t2\x1b[201~\r", "1 2\n", []input{{text: "1 2"}}},
		{"\x1b[Ax\x1bOB\r", "up\nx\n", []input{{text: "up"}, {text: "x"}}},
		{strings.Repeat("x", 5000) + "\ry\r", strings.Repeat("x", 1024) + "\ny\n", []input{{kind: overlong}, {text: "y"}}},
	} {
		var echo strings.Builder
		if got := heard(&editor{echo: &echo, arrows: true}, []byte(c.keys), 1); !slices.Equal(got, c.want) || echo.String() != c.echo {
			t.Errorf("%.40q gave %v and echoed %.40q", c.keys, got, echo.String())
		}
	}
}

func TestEditorShowsTheLineAgainAfterAnInterruption(t *testing.T) {
	var screen strings.Builder
	e := &editor{echo: &screen}
	heard(e, []byte("8/3"), 1)
	for _, line := range []string{"Time is up.\n", "Hand 1.\n"} {
		e.stepAside()
		screen.WriteString(line)
	}
	e.comeBack()
	if got := screen.String(); got != "8/3\nTime is up.\nHand 1.\n8/3" {
		t.Errorf("the screen is %q", got)
	}
}

func FuzzEditor(f *testing.F) {
	f.Add([]byte("12\x7f\x1b[A\x17\x1b[200~\xe5\xb1\xb1\x1b[201~\x9b\r"))
	f.Fuzz(func(t *testing.T, keys []byte) {
		var echo strings.Builder
		e := &editor{echo: &echo, arrows: true}
		heard(e, keys, 7)
		if len(e.line) > term.MaxLine || strings.ContainsAny(echo.String(), "\x1b\u009b\r\a") {
			t.Errorf("%q left %d bytes and echoed %q", keys, len(e.line), echo.String())
		}
	})
}
