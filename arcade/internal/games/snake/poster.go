package snake

import (
	"example.com/arcade/arcade/internal/term"
	"example.com/arcade/engine/snake"
)

// poster shows a snake winding towards its food, on as much board as the canvas holds.
func poster(c *term.Canvas) {
	f := field{Theme: c.Theme, c: c, scale: textScale, chequered: true}
	if c.Width >= 8*spriteScale && c.Height >= 5*spriteScale/2 && c.Color() && !c.ASCII() {
		f.scale = spriteScale
	}
	f.width, f.height = c.Width/f.scale, 2*c.Height/f.scale
	f.board, f.x, f.y = term.Size{Width: f.width, Height: f.height}, (c.Width-f.columns())/2, (c.Height-f.rows())/2
	c.Paper(0, 0, c.Width, c.Height, term.Ground)
	f.drawGround()

	right, top, bottom := int16(f.width-1), int16(1), int16(f.height-2)
	corners := []snake.Point{{X: right - 3, Y: top}, {X: right / 2, Y: top}, {X: right / 2, Y: bottom}, {X: 1, Y: bottom}, {X: 1, Y: top}}
	if f.width > 10 && f.height > 6 {
		middle := int16(f.height / 2)
		corners = []snake.Point{{X: right - 3, Y: top}, {X: 3, Y: top}, {X: 3, Y: middle}, {X: right - 2, Y: middle}, {X: right - 2, Y: bottom}, {X: 1, Y: bottom}}
	}
	body := corners[:1:1]
	for _, corner := range corners[1:] {
		for at := body[len(body)-1]; at != corner; body = append(body, at) {
			at.X += max(-1, min(corner.X-at.X, 1))
			at.Y += max(-1, min(corner.Y-at.Y, 1))
		}
	}
	f.drawFood(snake.Point{X: right - 1, Y: top})
	f.drawSnake(serpent{body: body, heading: snake.Right, skin: ownSkin})
}
