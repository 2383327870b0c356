package crowd

import (
	"bytes"
	"context"
	"fmt"
	"image"
	"slices"
	"sync"
	"time"

	"github.com/charmbracelet/x/vt"
)

// enoughReads is the least output by which a sample is judged, so that a slow
// machine is not taken for a broken server.
const enoughReads = 8

// tape keeps a client's output. Emulating it later costs the measurement nothing.
type tape struct {
	mu    sync.Mutex
	reads [][]byte
	// from is the first read that is judged.
	from int
}

func (t *tape) record(output []byte) {
	t.mu.Lock()
	defer t.mu.Unlock()
	t.reads = append(t.reads, bytes.Clone(output))
}

func (t *tape) begin() {
	t.mu.Lock()
	defer t.mu.Unlock()
	t.from = len(t.reads)
}

func (t *tape) split() (before, judged [][]byte) {
	t.mu.Lock()
	defer t.mu.Unlock()
	return t.reads[:t.from], t.reads[t.from:]
}

// Witness returns an error unless the sampled clients' terminals have shown a
// moving snake since Begin. On a shared field, where snakes die often, half of
// the samples will do; alive is the share of their reads that showed one at all.
func (c *Crowd) Witness(ctx context.Context) (alive float64, err error) {
	ctx, cancel := context.WithTimeout(ctx, patience)
	defer cancel()
	var failures []error
	var sampled, reads, sightings int
	for i, p := range c.players {
		if p.tape == nil {
			continue
		}
		sampled++
		before, judged := p.tape.split()
		for len(judged) < enoughReads && Sleep(ctx, 50*time.Millisecond) == nil {
			before, judged = p.tape.split()
		}
		seen, err := witness(before, judged)
		reads, sightings = reads+len(judged), sightings+seen
		if err != nil {
			failures = append(failures, fmt.Errorf("client %d: %w", i+1, err))
		}
	}
	if len(failures) > 0 && (!c.script.shared || len(failures) > sampled/2) {
		return 0, fmt.Errorf("%d of %d sampled clients saw no moving snake; %w", len(failures), sampled, failures[0])
	}
	return float64(sightings) / float64(max(1, reads)), nil
}

// witness wants the snake to move in a third of the reads: not all, since a
// frame can come in parts, and a view that follows a straight snake holds it still.
func witness(before, judged [][]byte) (sightings int, err error) {
	screen, release := NewEmulator()
	defer release()

	if _, err := screen.Write(bytes.Join(before, nil)); err != nil {
		return 0, err
	}
	moves, last := 0, findSnake(screen)
	for _, output := range judged {
		if _, err := screen.Write(output); err != nil {
			return 0, err
		}
		if now := findSnake(screen); now != nil {
			if last != nil && !slices.Equal(now, last) {
				moves++
			}
			last = now
			sightings++
		}
	}
	if moves == 0 || moves*3 < len(judged) {
		return sightings, fmt.Errorf("a snake moved in only %d of %d reads, and the screen ended as:\n%s", moves, len(judged), screen.String())
	}
	return sightings, nil
}

// neighbours are the steps to the next cells, which are two columns wide.
var neighbours = []image.Point{{X: -2}, {X: 2}, {Y: -1}, {Y: 1}}

// findSnake returns the columns that a head and body fill, or nil unless they
// touch: big digits are drawn with the glyph of the baselines' head too.
func findSnake(screen *vt.Emulator) []image.Point {
	var head, body []image.Point
	for y := range Rows {
		for x := range Columns {
			switch cell, piece := screen.CellAt(x, y), PieceAt(screen, x, y); {
			case cell == nil:
			case piece == Head, cell.Content == headGlyph && cell.Style.Bg == nil:
				head = append(head, image.Pt(x, y))
			case piece == Body, cell.Content == bodyGlyph && cell.Style.Bg == nil:
				body = append(body, image.Pt(x, y))
			}
		}
	}
	head = slices.DeleteFunc(head, func(h image.Point) bool {
		return !slices.ContainsFunc(neighbours, func(step image.Point) bool { return slices.Contains(body, h.Add(step)) })
	})
	if len(head) == 0 {
		return nil
	}
	return append(head, body...)
}
