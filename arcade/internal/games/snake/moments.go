package snake

import (
	"slices"
	"time"

	"example.com/arcade/arcade/internal/game"
	"example.com/arcade/arcade/internal/term"
	"example.com/arcade/engine/snake"
)

const (
	pointTime = 450 * time.Millisecond
	newsTime  = 1300 * time.Millisecond
	// After a crash the snake goes grey in fadeSteps, one each fadeStep.
	fadeSteps = 6
	fadeStep  = 90 * time.Millisecond
)

// moments are the effects that a solo player's own screen adds. The zero value
// has none, and is what a watcher or a replay gets.
type moments struct {
	// score, speed and length are as last seen.
	score, speed, length int
	meals                []snake.Point
	// A point is shown beside the last meal from scoredAt, and news in the caption from newsAt.
	scoredAt, newsAt, crashedAt time.Time
	news                        term.Span
}

func (m *moments) follow(scene game.Scene, view snake.View) {
	was, speed := *m, speedOf(view)
	m.score, m.speed, m.length = scene.Score, speed, len(view.Body)
	if scene.Still || was.length == 0 {
		return
	}
	if m.length > was.length {
		m.meals = append(m.meals, view.Body[0])
	}
	if len(m.meals) > 0 && (m.length < was.length || !slices.Contains(view.Body, m.meals[0])) {
		m.meals = m.meals[1:]
	}
	if m.score > was.score {
		m.scoredAt = scene.Now
	}
	passes := func(mark int) bool { return mark > 0 && was.score <= mark && m.score > mark }
	switch {
	case passes(scene.Record) && scene.Record > scene.Best:
		m.news, m.newsAt = term.Span{Style: term.Gold, Text: "★ Top of the board! ★"}, scene.Now
	case passes(scene.Best):
		m.news, m.newsAt = term.Span{Style: term.Gold, Text: "★ New best! ★"}, scene.Now
	case speed > was.speed:
		m.news, m.newsAt = term.Span{Style: term.Accent, Text: "►► Faster! ►►"}, scene.Now
	}
	if view.End == "" {
		m.crashedAt = time.Time{} // a late turn may take a crash back
	} else if m.crashedAt.IsZero() {
		m.crashedAt = scene.Now
	}
}

// nextChange is zero once every effect is over.
func (m *moments) nextChange(now time.Time) (next time.Time) {
	ends := []time.Time{m.scoredAt.Add(pointTime), m.newsAt.Add(newsTime)}
	if step := now.Sub(m.crashedAt) / fadeStep; step < fadeSteps {
		ends = append(ends, m.crashedAt.Add((step+1)*fadeStep))
	}
	for _, end := range ends {
		if end.After(now) {
			next = game.Earliest(next, end)
		}
	}
	return next
}

// faded is how many cells of a crashed snake have gone grey.
func (m *moments) faded(now time.Time, length int) int {
	return length * int(min(now.Sub(m.crashedAt)/fadeStep, fadeSteps)) / fadeSteps
}

// drawPoint goes under everything else, so that it hides nothing.
func (m *moments) drawPoint(f *field, now time.Time, view snake.View) {
	if now.Sub(m.scoredAt) >= pointTime || len(m.meals) == 0 || f.scale == tinyScale {
		return
	}
	for _, way := range [...]snake.Direction{snake.Up, snake.Right, snake.Down, snake.Left} {
		if at := next(m.meals[len(m.meals)-1], way); f.sees(at) && !slices.Contains(view.Body, at) && !slices.Contains(view.Walls, at) {
			f.label(at, term.Gold, "+1")
			return
		}
	}
}
