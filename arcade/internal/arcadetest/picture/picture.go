// Package picture draws a terminal emulator's screen as a terminal would, for
// looking at tests and for the manual. It knows no arcade.
package picture

import (
	"fmt"
	"image"
	"image/color"
	"image/draw"
	"os"
	"path/filepath"
	"unicode/utf8"

	uv "github.com/charmbracelet/ultraviolet"
	"github.com/charmbracelet/x/ansi"
	"github.com/charmbracelet/x/vt"
	"golang.org/x/image/font"
	"golang.org/x/image/font/opentype"
	"golang.org/x/image/math/fixed"
)

// The size of a cell in pixels, and of its text.
const (
	cellWidth, cellHeight = 9, 18
	fontSize, baseline    = 15, 14
	margin                = 8
)

// fonts is where Debian's fonts-dejavu-core puts them.
const fonts = "/usr/share/fonts/truetype/dejavu"

// Scheme is a terminal's own colours.
type Scheme struct {
	Text, Background color.RGBA
	basic            [16]uint32
}

// Two schemes like those that terminals come with.
var (
	Dark = Scheme{rgb(0xd4d4d4), rgb(0x1a1a1e), [16]uint32{
		0x000000, 0xcd3131, 0x0dbc79, 0xe5e510, 0x2472c8, 0xbc3fbc, 0x11a8cd, 0xe5e5e5,
		0x666666, 0xf14c4c, 0x23d18b, 0xf5f543, 0x3b8eea, 0xd670d6, 0x29b8db, 0xffffff}}
	Light = Scheme{rgb(0x24292f), rgb(0xffffff), [16]uint32{
		0x000000, 0xcc0000, 0x4e9a06, 0xc4a000, 0x3465a4, 0x75507b, 0x06989a, 0xd3d7cf,
		0x555753, 0xef2929, 0x8ae234, 0xfce94f, 0x729fcf, 0xad7fa8, 0x34e2e2, 0xeeeeec}}
)

func rgb(hex uint32) color.RGBA {
	return color.RGBA{uint8(hex >> 16), uint8(hex >> 8), uint8(hex), 255}
}

func (s Scheme) color(c color.Color, otherwise color.RGBA) color.RGBA {
	switch c := c.(type) {
	case nil:
		return otherwise
	case ansi.BasicColor:
		return rgb(s.basic[c])
	default:
		return color.RGBAModel.Convert(c).(color.RGBA)
	}
}

// Camera takes pictures, for one goroutine.
type Camera struct{ regular, bold font.Face }

// NewCamera loads DejaVu Sans Mono.
func NewCamera() (*Camera, error) {
	var faces [2]font.Face
	for i, name := range []string{"DejaVuSansMono.ttf", "DejaVuSansMono-Bold.ttf"} {
		file, err := os.ReadFile(filepath.Join(fonts, name))
		if err != nil {
			return nil, fmt.Errorf("pictures need the package fonts-dejavu-core: %w", err)
		}
		parsed, err := opentype.Parse(file)
		if err != nil {
			return nil, err
		}
		if faces[i], err = opentype.NewFace(parsed, &opentype.FaceOptions{Size: fontSize, DPI: 72}); err != nil {
			return nil, err
		}
	}
	return &Camera{faces[0], faces[1]}, nil
}

// Take draws a screen.
func (c *Camera) Take(screen *vt.Emulator, scheme Scheme) *image.RGBA {
	out := image.NewRGBA(image.Rect(0, 0, screen.Width()*cellWidth+2*margin, screen.Height()*cellHeight+2*margin))
	fill(out, out.Rect, scheme.Background)
	for y := range screen.Height() {
		for x := range screen.Width() {
			if cell := screen.CellAt(x, y); cell != nil && cell.Width > 0 {
				corner := image.Pt(margin+x*cellWidth, margin+y*cellHeight)
				c.drawCell(out, image.Rect(0, 0, cell.Width*cellWidth, cellHeight).Add(corner), cell, scheme)
			}
		}
	}
	return out
}

func (c *Camera) drawCell(out *image.RGBA, box image.Rectangle, cell *uv.Cell, scheme Scheme) {
	style := cell.Style
	ink, paper := scheme.color(style.Fg, scheme.Text), scheme.color(style.Bg, scheme.Background)
	if style.Attrs&uv.AttrReverse != 0 {
		ink, paper = paper, ink
	}
	if style.Attrs&uv.AttrFaint != 0 {
		ink = mix(paper, ink, 0.55)
	}
	fill(out, box, paper)
	if style.Underline != 0 {
		fill(out, image.Rect(box.Min.X, box.Max.Y-2, box.Max.X, box.Max.Y-1), ink)
	}
	if r, _ := utf8.DecodeRuneInString(cell.Content); drawShape(out, box, r, ink, paper) {
		return
	}
	pen := font.Drawer{Dst: out, Src: image.NewUniform(ink), Face: c.regular, Dot: fixed.P(box.Min.X, box.Min.Y+baseline)}
	if style.Attrs&uv.AttrBold != 0 {
		pen.Face = c.bold
	}
	pen.DrawString(cell.Content)
}

// Sheet lays pictures out in rows.
func Sheet(rows ...[]*image.RGBA) *image.RGBA {
	var places []image.Rectangle
	var all image.Rectangle
	for _, row := range rows {
		corner := image.Pt(0, all.Max.Y)
		for _, one := range row {
			place := one.Rect.Add(corner)
			places, all, corner.X = append(places, place), all.Union(place), place.Max.X+margin
		}
	}
	out := image.NewRGBA(all)
	fill(out, all, rgb(0x808080))
	for _, row := range rows {
		for _, one := range row {
			draw.Draw(out, places[0], one, image.Point{}, draw.Src)
			places = places[1:]
		}
	}
	return out
}
