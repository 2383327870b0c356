package term

import (
	"encoding/json"
	"hash/maphash"
	"strconv"
)

// A browser is sent what a terminal is, and two things more, each as an OSC
// string. Its script has no table of widths, so a character that may not be one
// cell wide comes with its width. And a frame's controls come as JSON, when they change.
const (
	sizedText   = "\x1b]66;w="
	newControls = "\x1b]7700;"
	endOfString = "\a"
)

var controlsSeed = maphash.MakeSeed()

func (p *Painter) appendSized(out []byte, glyph cell) []byte {
	text := p.clusters.appendGlyph(nil, glyph)
	out = strconv.AppendInt(append(out, sizedText...), int64(Width(string(text))), 10)
	return append(append(append(out, ';'), text...), endOfString...)
}

func (p *Painter) appendControls(out []byte, c *Canvas) []byte {
	marked := c.controls
	marked.tapRows()
	marked.Background = c.Palette.background
	text, _ := json.Marshal(marked) // it has only text and numbers
	if hash := maphash.Bytes(controlsSeed, text); hash != p.controlsHash {
		p.controlsHash = hash
		out = append(append(append(out, newControls...), text...), endOfString...)
	}
	return out
}
