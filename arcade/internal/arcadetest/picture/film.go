package picture

import (
	"cmp"
	"image"
	"image/color"
	"image/gif"
	"io"
	"maps"
	"slices"
	"time"
)

// Film is an animation. Each frame holds only the pixels that have changed.
type Film struct {
	gif  gif.GIF
	last *image.RGBA
}

// Add shows a picture for a time, which a GIF counts in hundredths of a second.
func (f *Film) Add(next *image.RGBA, shown time.Duration) {
	changed := func(x, y int) bool { return f.last == nil || f.last.RGBAAt(x, y) != next.RGBAAt(x, y) }
	var box image.Rectangle
	counts := map[color.RGBA]int{}
	for y := range next.Rect.Dy() {
		for x := range next.Rect.Dx() {
			if changed(x, y) {
				box = box.Union(image.Rect(x, y, x+1, y+1))
				counts[next.RGBAAt(x, y)]++
			}
		}
	}
	if !box.Empty() {
		frame := image.NewPaletted(box, commonest(counts))
		indexes := map[color.RGBA]uint8{}
		for c := range counts {
			indexes[c] = uint8(1 + frame.Palette[1:].Index(c))
		}
		for y := box.Min.Y; y < box.Max.Y; y++ {
			for x := box.Min.X; x < box.Max.X; x++ {
				if changed(x, y) {
					frame.SetColorIndex(x, y, indexes[next.RGBAAt(x, y)])
				}
			}
		}
		f.gif.Image, f.gif.Delay, f.last = append(f.gif.Image, frame), append(f.gif.Delay, 0), next
	}
	f.gif.Delay[len(f.gif.Delay)-1] += int(shown / (10 * time.Millisecond))
}

// commonest is a palette whose first colour is transparent.
func commonest(counts map[color.RGBA]int) color.Palette {
	colors := slices.SortedFunc(maps.Keys(counts), func(a, b color.RGBA) int {
		return cmp.Or(counts[b]-counts[a], cmp.Compare(a.R, b.R), cmp.Compare(a.G, b.G), cmp.Compare(a.B, b.B))
	})
	palette := color.Palette{color.Transparent}
	for _, c := range colors[:min(len(colors), 255)] {
		palette = append(palette, c)
	}
	return palette
}

// Encode writes a GIF that loops.
func (f *Film) Encode(w io.Writer) error { return gif.EncodeAll(w, &f.gif) }
