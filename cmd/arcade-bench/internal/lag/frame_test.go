package lag

import (
	"image"
	"reflect"
	"testing"
	"time"

	"example.com/arcade/cmd/arcade-bench/internal/crowd"
)

func TestReadFrame(t *testing.T) {
	// The board's first cell is in row 3 and column 21. A big digit stands left of it.
	for output, want := range map[string]frame{
		"\x1b[3;9H█▀█\x1b[3;21H\x1b[48;5;77m   :\x1b[22;59H\x1b[48;5;196m▝ ": {alive: true, head: image.Pt(1, 0), body: []image.Point{{}}, food: new(image.Pt(19, 19))},
		"\x1b[4;21H░░\x1b[48;5;77m>:":                                        {alive: true, head: image.Pt(1, 1)},
		"\x1b[3;21H\x1b[48;5;34m  \x1b[mxx":                                  {crashed: true, body: []image.Point{{}}},
		"\x1b[3;9H█▀█\x1b[12;38HPaused":                                      {},
	} {
		screen, release := crowd.NewEmulator()
		_, err := screen.WriteString(output)
		if got := readFrame(screen, time.Time{}); err != nil || !reflect.DeepEqual(got, want) {
			t.Errorf("%q: got %+v, %v", output, got, err)
		}
		release()
	}
}
